"""The context menus, which borrow the menu bar's actions by name."""

# A dash separates groups.
CONTEXT_MENUS = {
    "node": "grow continue - add-child add-sibling reshape - value probability rename labels player what-if "
    "- cut copy paste duplicate - fold delete",
    "level": "flip swap - level-max level-min level-chance - grow-level remove-level "
    "- random clear-values fix-letters reletter",
    "canvas": "undo redo - paste - random clear-values fix-letters reletter properties - conventions fit unfold-all",
}
