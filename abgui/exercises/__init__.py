"""Making exercises and helping with them. Internal."""
