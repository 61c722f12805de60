"""Marking answers, and saying what a wrong one shows."""
