"""Messages, progress and limits, which every other package uses. Internal."""
