"""What a student is asked."""
