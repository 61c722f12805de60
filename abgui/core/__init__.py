"""The tree, its edits, the search and its trace. Internal."""
