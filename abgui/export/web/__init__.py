"""What the exported web pages share: the steps of a search as a film, and their scripts and styles."""
