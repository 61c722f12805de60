"""The search, what it records, and the trace that everything on show reads. Internal."""
