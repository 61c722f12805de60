"""abgui teaches alpha-beta pruning.

Every Python module here is internal and may change in any release.
The stable interfaces are the commands, their JSON and the tree file.
"""

__version__ = "0.2.0"
