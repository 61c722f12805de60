"""Marking a class: its list, its scripts, their points, and the files that hold them."""
