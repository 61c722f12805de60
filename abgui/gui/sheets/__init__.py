"""The window of a sheet: its exercises, beside the page as it will print."""
