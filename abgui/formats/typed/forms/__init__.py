"""One reader for each way of typing a tree. Each fills in a `Sketch`, and is listed in `catalogue.py`."""
