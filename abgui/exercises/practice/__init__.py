"""What practice remembers of a student, and the trees that it offers them."""
