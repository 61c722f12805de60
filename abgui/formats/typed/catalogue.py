"""The forms that are read, in the order that they are tried. To add one, write its reader and list it here."""

from collections.abc import Callable
from typing import NamedTuple

from abgui.formats.typed.forms import berkeley, declarations, dot, mermaid, nested, outline, python, row, table
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.sketch import Sketch
from abgui.support.message import Message, msg


class Form(NamedTuple):
    name: Message  # It follows "Read as".
    starts: Callable[[Page, list[Line]], bool]  # Whether a tree starts on the first of these lines.
    read: Callable[[Page, Line, Sketch], None]  # From that line on.
    is_unmistakable: bool = False  # If not, a text that it refuses may be of a form that is not read.
    holds_more: bool = False  # than the tree, so that writing the tree over it would lose work


FORMS = [
    Form(msg("a CS188 test"), berkeley.starts, berkeley.read, is_unmistakable=True, holds_more=True),
    Form(msg("a Graphviz graph"), dot.starts, dot.read, is_unmistakable=True),
    Form(msg("a Mermaid flowchart"), mermaid.starts, mermaid.read, is_unmistakable=True),
    Form(msg("a Python program"), python.starts, python.read, is_unmistakable=True, holds_more=True),
    Form(msg("a declaration in a program"), declarations.starts, declarations.read, holds_more=True),
    Form(msg("a nested list"), nested.starts, nested.read),
    Form(msg("a row of leaves"), row.starts, row.read),
    Form(msg("a table"), table.starts, table.read),
    Form(msg("an outline"), outline.starts, outline.read),
]
