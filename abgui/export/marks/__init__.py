"""What comes out of marking: grades, a file for a gradebook, and a page of feedback for each student."""
