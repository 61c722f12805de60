"""What is said differently in each notation, a file for each."""
