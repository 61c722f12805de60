"""What many searches of one tree show: what-if, move order, deepening, and the check of a program. Internal."""
