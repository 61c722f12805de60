"""The user's own Python: checking their program, and building their game. It runs in another process."""
