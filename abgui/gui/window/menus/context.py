"""The context menus, which borrow the menu bar's actions by name."""

# A dash separates groups.
CONTEXT_MENUS = {
    "node": "grow continue - add-child add-sibling insert-above - value probability rename move-label board player "
    "what-if - cut copy paste duplicate - move-left move-right mirror fold - unwrap delete",
    "level": "flip swap - level-max level-min level-chance - grow-level remove-level "
    "- random clear-values fix-letters reletter",
    "canvas": "undo redo - paste - random clear-values fix-letters reletter properties - conventions fit unfold-all",
}
