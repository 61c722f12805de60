"""Finds where the tree starts in a text and which form it has, reads it, and takes in the words around it."""

import re
from collections.abc import Sequence
from itertools import islice

from abgui.formats.json_text import at_offset
from abgui.formats.shapes import shaped
from abgui.formats.typed.builder import build
from abgui.formats.typed.catalogue import FORMS, Form
from abgui.formats.typed.comments import read_comments
from abgui.formats.typed.counting import check_length
from abgui.formats.typed.faults import Fault, not_a_value, second_tree, unexpected
from abgui.formats.typed.flat_rows import shape_row
from abgui.formats.typed.forms import python
from abgui.formats.typed.labels import LONGEST_LABEL
from abgui.formats.typed.line_shapes import DOT_START, RESULT, opening_of
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.lookalikes import lookalike_fault
from abgui.formats.typed.remarks import SETTING, Remarks
from abgui.formats.typed.sketch import Sketch
from abgui.formats.typed.titles import MOST_HEADING_LINES, TREE_LIKE, is_prose
from abgui.support.memory import collector_paused
from abgui.support.message import Refusal, msg
from abgui.tree.tree import Tree

_LONGEST_SEEN = 2 * LONGEST_LABEL
_COLUMNS = re.compile(r"(?i)\W*+(?:parent|node|nœud|noeud|père)s?\W++(?:child|children|fils|enfants)\b[^0-9]*+")
# Most forms would take it for the start of a comment.
_SPREADSHEET_ERROR = re.compile(r"#(?<![^\s,;|\[({]#)(?:N/A\b|DIV/0!|[A-Z]{3,8}[!?])")


def read_typed(text: str, start: int, end: int, shape: Sequence[int] | None) -> tuple[Tree, Form]:
    """The tree is between `start` and `end`. Outside them is the prose around a code fence, if there is one."""
    check_length(text)
    try:
        with collector_paused():
            return _read(Page(text, start, end), shape)
    except Fault as fault:
        raise Refusal(at_offset(text, fault.offset, fault.cause)) from None


def _read(page: Page, shape: Sequence[int] | None) -> tuple[Tree, Form]:
    sketch, form = Sketch(), None
    try:
        form, line = _find_the_start(page, sketch.remarks)
        if not form.holds_more and (cell := _SPREADSHEET_ERROR.search(page.text, line.offset, page.end)):
            raise not_a_value(cell[0], cell.start())
        form.read(page, line, sketch)
        _read_around(page, line, sketch)
        tree = build(sketch)
    except Fault as fault:
        raise _best_explanation(fault, page, form) from None
    if shape:
        return shaped(tree, shape), form
    return shape_row(tree, sketch.remarks, is_only_a_row=sketch.is_only_a_row), form


def _best_explanation(fault: Fault, page: Page, form: Form | None) -> Fault:
    """If the text is of a form that is not read, blaming one of its tokens would not help."""
    if form and form.is_unmistakable:
        return fault
    return python.syntax_fault(page) or lookalike_fault(page) or fault


def _find_the_start(page: Page, remarks: Remarks) -> tuple[Form, Line]:
    """The lines before it are prose."""
    above_the_fence = Page(page.text, 0, page.text.rfind("\n", 0, page.start) + 1)
    for rank, line in enumerate(_first_lines(above_the_fence, MOST_HEADING_LINES + 1)):
        _add_prose(remarks, line, rank)
    lines = _first_lines(page, MOST_HEADING_LINES + 3)
    if not lines:
        raise Refusal(msg("It is empty: there is no tree in it."))
    for rank, line in enumerate(lines):
        is_a_setting = SETTING.match(line.text) or _COLUMNS.fullmatch(line.text)
        for form in () if is_a_setting else FORMS:
            if form.starts(page, lines[rank:]):
                return form, line
        if rank == MOST_HEADING_LINES:
            break
        _add_prose(remarks, line, rank)
    raise _no_tree(lines[0])


def _first_lines(page: Page, count: int) -> list[Line]:
    """Both ends of a very long line are enough to tell its kind."""
    return [
        line._replace(text=line.text[:_LONGEST_SEEN] + line.text[-10:])
        if len(line.text) > _LONGEST_SEEN + 10 and not SETTING.match(line.text)
        else line
        for line in islice(page.lines(), count)
    ]


def _add_prose(remarks: Remarks, line: Line, rank: int) -> None:
    if not is_prose(line) or rank == MOST_HEADING_LINES:
        raise _no_tree(line)
    if not _COLUMNS.fullmatch(line.text):
        remarks.add_prose(line.text, line.offset)


def _no_tree(line: Line) -> Fault:
    cause = msg(
        "This is not the start of a tree. Write a nested list such as [[3, 5], [2, 9]], a table, an outline or DOT."
    )
    return Fault(line.offset, cause)


def _read_around(page: Page, first: Line, sketch: Sketch) -> None:
    """The comments, what follows the tree, and the prose after its fence."""
    text, remarks = page.text, sketch.remarks
    if sketch.has_own_comments:
        read_comments(text[: first.offset], first.offset, first.offset, remarks)
    else:
        read_comments(text, first.offset, sketch.end or page.end_of_last_line(), remarks)
    for line in Page(text, sketch.rest or page.end, page.end).lines():
        is_understood = is_prose(line) and (
            remarks.understand(line.text, line.offset) or remarks.states_a_shape(line.text)
        )
        if not (is_understood or RESULT.fullmatch(line.text)):
            is_a_tree = opening_of(line) or DOT_START.match(line.text)
            raise second_tree(line.offset) if is_a_tree else unexpected(text, line.offset)
    after_fence = text.find("\n", page.end + 1)
    if after_fence > 0 and (below := text[after_fence:].strip()):
        if found := TREE_LIKE.search(below):
            raise second_tree(text.index(below, after_fence) + found.start())
        for line in islice(Page(text, after_fence, len(text)).lines(), MOST_HEADING_LINES):
            remarks.understand(line.text, line.offset)
        remarks.add_note(below)
