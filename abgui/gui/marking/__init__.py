"""Marking a class, in the window of its sheet."""
