"""Variants and worksheets, from the window."""
