"""Finds numbers for a tree that give it a wanted difficulty, and spreads them over a class."""
