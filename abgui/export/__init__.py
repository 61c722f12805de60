"""Figures, worked solutions and slides, from the same shapes and sentences as the window. Internal."""
