"""The canvas: its view of the tree, and the gestures on it."""
