"""Practice: a page of its own, on a copy of the tree, so that nothing gives the answer away."""
