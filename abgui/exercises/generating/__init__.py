"""Making trees to order."""
