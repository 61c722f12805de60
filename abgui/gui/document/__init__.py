"""The open tree: its history, its search, and editing, opening and saving it."""
