"""Real games, and their expansion into a tree."""
