"""Starting and ending, the open windows, preferences and recovery."""
