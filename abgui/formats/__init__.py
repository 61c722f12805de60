"""Reading and writing trees. Internal."""
