"""The sheet of exercises: what it holds, its file, and its variants."""
