"""What many searches of one tree show: what-if, and the order of moves. Internal."""
