"""Making exercises, asking questions about them, and marking the answers. Internal."""
