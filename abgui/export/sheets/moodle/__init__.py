"""A sheet as a question bank in Moodle XML."""
