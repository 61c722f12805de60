"""The immutable tree: nodes, values, settings, names and edits. Internal."""
