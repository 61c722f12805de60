"""The tree as a student gets it."""

from abgui.drawing.layout import ROW
from abgui.drawing.scene import Scene
from abgui.drawing.theme import Theme
from abgui.explain.language import Language
from abgui.tree.edits import set_score
from abgui.tree.names import Names
from abgui.tree.tree import NodePath, Tree

_SHORT_ROW, _MOST_LEAVES_FOR_SHORT_ROWS = 115, 18


def blank_scene(tree: Tree, unknown: NodePath | None, theme: Theme, say: Language, squares: bool) -> Scene:
    """The width of x must not hint at its value."""
    is_in_sight = unknown is not None and tree.searched.has(unknown)
    shown = set_score(tree, unknown, 0) if unknown is not None and is_in_sight else tree
    return Scene(shown, Names(tree), theme, say, squares=squares, unknown=unknown, large_letters=True)


def blank_row(scene: Scene) -> float:
    """A small tree with bare edges needs less height."""
    root = scene.laid_out.root
    is_small = root.leaves <= _MOST_LEAVES_FOR_SHORT_ROWS
    is_bare = is_small and not (scene.tree.has_chance or any(node.move for _, node in root.walk()))
    return _SHORT_ROW if is_bare else ROW
