"""What is said of chance nodes, and of the nodes under them."""
