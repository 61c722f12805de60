"""A sheet on paper: each student's pages, and the key."""
