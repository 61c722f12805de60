"""The trees of File > Examples. Each teaches one thing."""

from dataclasses import replace

from abgui.core.message import msg
from abgui.core.tree import Tree
from abgui.explain.language import Language
from abgui.formats.disk import read_file
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import SUFFIX
from abgui.resources import resource

EXAMPLES = {
    "lesson": msg("The lesson: alpha-beta step by step"),
    "deep-cut": msg("A deep cut"),
    "ties": msg("Ties: α ≥ β or α > β?"),
    "good-order": msg("Good order: best moves first"),
    "bad-order": msg("Bad order: the same tree, with no cut"),
    "min-first": msg("MIN plays first"),
    "bound": msg("A bound is not a value"),
}


def example(name: str, say: Language) -> Tree:
    return replace(read_tree(read_file(resource("examples", name + SUFFIX))), title=say(EXAMPLES[name]))
