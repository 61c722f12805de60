"""Starting and ending, the open windows, appearance and recovery."""
