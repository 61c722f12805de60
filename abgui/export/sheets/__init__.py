"""A sheet as a PDF, in LaTeX, as a practice page and for Moodle, and its key. Start with `printed.py`."""
