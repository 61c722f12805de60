"""Finds where the tree starts in a text and which syntax it has, reads it, and takes in the words around it."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from abgui.formats.doubts import Doubt, DoubtKind, Unsettled, advice, shaped
from abgui.formats.exact_json import at_offset
from abgui.formats.typed import (
    berkeley,
    declarations,
    dot,
    errors,
    first_lines,
    mermaid,
    nested,
    python,
    tables_and_outlines,
)
from abgui.formats.typed.builder import ParsedTree, build
from abgui.formats.typed.directives import SETTING, Directives, comments_in, is_a_directive
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.first_lines import MOST_HEADING_LINES, RESULT, ROW, is_parent, is_prose, opening_of
from abgui.formats.typed.payoffs import disguised, undisguised
from abgui.formats.typed.source import Source, SourceLine, check_length
from abgui.formats.typed.words import LONGEST_LABEL
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.support.progress import collector_paused
from abgui.tree import Player, Seat, Tree
from abgui.tree.bulk_edits import with_each_node
from abgui.tree.edits import change_settings
from abgui.tree.probabilities import with_its_number_reduced

_A_FRACTION = re.compile(r"/ *[0-9]")


class Syntax(NamedTuple):
    name: Message  # It follows "Read as".
    starts: Callable[[Source, list[SourceLine]], bool]  # Whether a tree starts on the first of these lines.
    read: Callable[[Source, SourceLine, ParsedTree], None]  # From that line on.
    comment: str = "#"
    holds_more: bool = False  # than the tree, so that writing the tree over it would lose work


# These have a grammar of their own, and are tried first.
_LANGUAGES = [
    Syntax(msg("a CS188 test"), berkeley.starts, berkeley.read, holds_more=True),
    Syntax(msg("a Graphviz graph"), dot.starts, dot.read, "//"),
    Syntax(msg("a Mermaid flowchart"), mermaid.starts, mermaid.read, "%%"),
    Syntax(msg("a Python program"), python.starts, python.read, holds_more=True),
    Syntax(msg("a declaration in a program"), declarations.starts, declarations.read, "//", holds_more=True),
]
_ROW = Syntax(msg("a row of leaves"), tables_and_outlines.starts_a_row, tables_and_outlines.read_row)
_NOTATIONS = [
    Syntax(msg("a nested list"), nested.starts, nested.read),
    _ROW,
    Syntax(msg("a table"), tables_and_outlines.starts_a_table, tables_and_outlines.read_table),
    Syntax(msg("an outline"), tables_and_outlines.starts_an_outline, tables_and_outlines.read_outline),
]
# What is not read, with a pattern that gives it away. It is looked for only to explain a refusal.
_LOOKALIKES = [
    (msg("a LaTeX forest"), r"\\begin\{forest\}|\\Forest\b"),
    (errors.QTREE, r"\\Tree\s*+\[|\[\.\S++\s"),
    (msg("a TikZ picture"), r"\\begin\{tikzpicture\}|\\node\b|\bchild\s*+\{\s*+node\b"),
    (msg("Prolog facts"), r"(?m)^[a-z]\w*+\([^\n]*\)\.\s++[a-z]\w*+\(|:-\s"),
    (msg("a tree drawn with slashes"), r"(?m)^[ \t_|]*+[/\\][ \t_|/\\]*+$"),
    (msg("constructor calls"), r"\b[A-Z][a-z]{3,}+ ++[\[(]\s*+[A-Z][a-z]{3,}+ ++[-\[(0-9]"),
    (
        msg("a list of parents in CSV"),
        r"(?im)^\W?(?:\w++\W?[,;\t]\W?){0,3}(?:parent|père|from|source)\W?[,;\t]|[,;]parent$",
    ),
    (errors.EDGES, r"[{\[]\s*+(?:\(\s*+['\"]?[A-Za-z]\w*+['\"]?\s*+,\s*+['\"]?[A-Za-z]\w*+['\"]?\s*+\)[,\s]*+){2}"),
    (errors.EDGES, r"(?m)(?:^[^\W\d]\w?[ \t]++[^\W\d]\w?\n){3}"),
    (errors.OTHER_TABLE, r"(?im)^\|\s*+(?:leaf|feuille)s?\s*+\||^\|[^|\n]*+\|\s*+(?:player|joueur)\s*+\||\A\t\w++\t\w"),
    (msg("XML"), r"(?m)^\s*+<(?:\?xml|\w++[ >][^\n]*+\n\s*+<)"),
    (
        msg("a program in another language"),
        r"(?m)^[^\S\n]*+(?:end$|local \w|(?:pub )?fu?n \w++[(<]|func "
        r"|\w++ (?:<-|:=|::) |let (?:mut|rec) |\(def(?:ine \(|un )|<\?php)",
    ),
]
_LOOKED_AT = 20_000  # characters, for a lookalike
_LONGEST_SEEN = 2 * LONGEST_LABEL
_FEWEST_TO_SHAPE = 4  # Fewer values make only one tree.
_COLUMNS = re.compile(r"(?i)\W*+(?:parent|node|nœud|noeud|père)s?\W++(?:child|children|fils|enfants)\b[^0-9]*+")
# Most syntaxes would take it for the start of a comment.
_SPREADSHEET_ERROR = re.compile(r"#(?<![^\s,;|\[({]#)(?:N/A\b|DIV/0!|[A-Z]{3,8}[!?])")
_MARKDOWN_LINE = re.compile(r"(?m)^[#%/> \t]*+(?![-=*_ ]++$)(\S[^\n]*+)")
_A_LIST = re.compile(r"\[\s*+[-−]?[0-9.]++[,; ]++[-−]?[0-9]")
_MANY_NUMBERS = re.compile(r"(?:[0-9]\W{1,3}+){3}[0-9]")
_LEAVES_ALONE = msg("If these are the leaves, put them on a line of their own, with only spaces between them.")
_A_SENTENCE = re.compile(r"(?:\b[^\W\d]{2,}+ ){3}")
_A_PAIR = re.compile(r"\(\s*+[-−]?[0-9.]++[,; ]++[-−]?[0-9.]++\s*+\)")


def read_typed(
    text: str, start: int, end: int, shape: Sequence[int] | None, settled: Collection[DoubtKind]
) -> tuple[Tree, Syntax]:
    """Read the tree between `start` and `end`. Outside them is the prose around a code fence, if there is one."""
    check_length(text)
    parsed = ParsedTree()
    try:
        with collector_paused():
            if disguise := disguised(text[start:end]):
                text, end = text[:start] + disguise.text + text[end:], start + len(disguise.text)
            tree, syntax = _read(Source(text, start, end), parsed)
            tree, doubts = _as_directed(tree, parsed, shape)
            if _A_FRACTION.search(text):
                tree = replace(tree, root=with_each_node(tree.root, with_its_number_reduced))
            if disguise:  # Its players are named, and follow in turn.
                tree = undisguised(tree, disguise)
                doubts = [doubt for doubt in doubts if doubt.kind not in (DoubtKind.PAYOFFS, DoubtKind.FIRST_PLAYER)]
            elif seated := [node for node in parsed.nodes.values() if isinstance(node.player, Seat)]:
                raise errors.not_a_player(str(seated[0].player), seated[0].offset)
    except ParseError as error:
        raise Refusal(at_offset(text, error.offset, error.cause)) from None
    doubts = sorted((doubt for doubt in doubts if doubt.kind not in settled), key=lambda doubt: doubt.kind.value)
    if doubts:
        said = at_offset(text, doubts[0].offset, advice(doubts[0], tree, syntax.comment))
        lines = {doubt.kind: _line_at(text, doubt.offset) for doubt in reversed(doubts)}
        raise Unsettled(said, tree, syntax.name, lines)
    return tree, syntax


def _line_at(text: str, offset: int) -> str:
    start = text.rfind("\n", 0, offset) + 1
    return excerpt(text[start : start + LONGEST_LABEL].partition("\n")[0].strip(), 300)


def _read(source: Source, parsed: ParsedTree) -> tuple[Tree, Syntax]:
    syntax = None
    try:
        _read_above_the_fence(source, parsed.directives)
        syntax, own_source, line = _find_the_start(source, parsed.directives)
        if not syntax.holds_more and (cell := _SPREADSHEET_ERROR.search(source.text, line.offset, source.end)):
            raise errors.not_a_value(cell[0], cell.start())
        parsed.start = line.offset
        syntax.read(own_source, line, parsed)
        _read_after(source, own_source, parsed)
        _read_below_the_fence(source, parsed.directives)
        if parsed.directives.players and (pair := _A_PAIR.search(source.text, line.offset, source.end)):
            parsed.directives.doubt(DoubtKind.PAYOFFS, pair.start())
        return build(parsed), _ROW if parsed.is_only_a_row and syntax in _NOTATIONS else syntax
    except ParseError as error:
        raise _best_explanation(error, source, syntax) from None


def _best_explanation(error: ParseError, source: Source, syntax: Syntax | None) -> ParseError:
    """Name the syntax instead, if the text is in one that is not read: blaming one of its tokens would not help."""
    if syntax in _LANGUAGES and syntax.read is not declarations.read:  # Other languages have its keywords too.
        return error
    for name, sign in _LOOKALIKES:
        if found := re.compile(sign).search(source.text, source.start, min(source.end, source.start + _LOOKED_AT)):
            return errors.not_read(name, found.start())
    return (None if syntax in _LANGUAGES else python.syntax_error(source)) or error


def _find_the_start(source: Source, directives: Directives) -> tuple[Syntax, Source, SourceLine]:
    """Find the tree's syntax, its source less any directives below, and its first line. Those above are taken in."""
    lines, own_source = _top_lines(source), _without_its_last_directives(source)
    own_lines = _top_lines(own_source)
    if not lines:
        raise Refusal(msg("It is empty: there is no tree in it."))
    for rank, line in enumerate(own_lines[: MOST_HEADING_LINES + 1]):
        if _COLUMNS.fullmatch(line.text):
            continue
        if not SETTING.match(line.text):
            for syntax in _LANGUAGES:
                if syntax.starts(source, lines[rank:]):
                    return syntax, source, line
            # “root MIN” is the first line of an outline, if others hang from it.
            could_be_a_node = not is_a_directive(line.text) or is_parent(own_lines[rank:])
            for syntax in _NOTATIONS if could_be_a_node else ():
                if syntax.starts(own_source, own_lines[rank:]):
                    return syntax, own_source, line
        _add_prose(directives, line, rank)
    rows = [line for line in lines if _MANY_NUMBERS.search(line.text)]
    raise ParseError(rows[0].offset, _LEAVES_ALONE) if len(rows) == 1 else _no_tree(lines[0])


def _top_lines(source: Source) -> list[SourceLine]:
    """The first few lines. A very long one is cut down to its two ends, which are enough to tell its kind."""
    return [
        line._replace(text=line.text[:_LONGEST_SEEN] + line.text[-10:])
        if len(line.text) > _LONGEST_SEEN + 10 and not SETTING.match(line.text)
        else line
        for line in islice(source.lines(), MOST_HEADING_LINES + 3)
    ]


def _without_its_last_directives(source: Source) -> Source:
    first = next(source.lines(), None)
    for _ in range(MOST_HEADING_LINES):
        start = source.text.rfind("\n", source.start, source.end_of_last_line())
        last = next(Source(source.text, start, source.end).lines(), None) if start > 0 else None
        if not (first and last and last.offset > first.offset and last.indent == first.indent):
            break
        if not (is_a_directive(last.text) or (RESULT.fullmatch(last.text) and not ROW.match(first.text))):
            break
        source = Source(source.text, source.start, start)
    return source


def _add_prose(directives: Directives, line: SourceLine, rank: int) -> None:
    if rank == MOST_HEADING_LINES or not (is_prose(line) or is_a_directive(line.text)):
        raise _no_tree(line)
    directives.add_line(line.text, line.offset)


def _no_tree(line: SourceLine) -> ParseError:
    if _A_LIST.search(line.text):
        cause = msg(
            "This line has a list among other words. Put the tree on lines of its own, with no quotes around it, "
            "and # before any other line that has a list."
        )
        return ParseError(line.offset, cause)
    if _MANY_NUMBERS.match(line.text):
        return ParseError(line.offset, _LEAVES_ALONE)
    cause = msg(
        "This is not the start of a tree. Write a nested list such as [[3, 5], [2, 9]], a table, an outline or DOT."
    )
    return ParseError(line.offset, cause)


def _read_after(source: Source, own_source: Source, parsed: ParsedTree) -> None:
    """Take in the comments, and the lines that follow the tree."""
    text, directives = source.text, parsed.directives
    tree = range(parsed.start, parsed.end or own_source.end_of_last_line())
    comments_end = parsed.start if parsed.has_own_comments else source.end
    directives.add_comments(comments_in(text, source.start, comments_end), text, tree)
    for line in Source(text, parsed.rest or own_source.end, source.end).lines():
        is_on_the_trees_line = "\n" not in text[tree.stop : line.offset]
        if RESULT.fullmatch(line.text):
            continue
        is_a_row = ROW.match(line.text) and not _A_SENTENCE.search(line.text)
        if is_a_directive(line.text) or (not (is_on_the_trees_line or is_a_row or opening_of(line)) and is_prose(line)):
            directives.add_line(line.text, line.offset, may_be_the_title=False)
        elif opening_of(line) or first_lines.DOT_START.match(line.text):
            raise ParseError(line.offset, errors.SECOND_TREE)
        else:
            raise errors.unexpected(text, line.offset)


def _read_above_the_fence(source: Source, directives: Directives) -> None:
    end = source.text.rfind("\n", 0, source.start) + 1
    for rank, found in enumerate(_MARKDOWN_LINE.finditer(source.text, 0, end)):
        _add_prose(directives, SourceLine("", found[1].rstrip(), found.start(1)), rank)


def _read_below_the_fence(source: Source, directives: Directives) -> None:
    start = source.text.find("\n", source.end + 1)
    if start < 0:
        return
    if found := first_lines.TREE_LIKE.search(source.text, start):
        raise ParseError(found.start(), errors.SECOND_TREE)
    for found in islice(_MARKDOWN_LINE.finditer(source.text, start), LONGEST_LABEL):
        directives.add_comment(found[1], found.start(1))
    if below := source.text[start:].strip():
        directives.add_note(below)


def _as_directed(tree: Tree, parsed: ParsedTree, shape: Sequence[int] | None) -> tuple[Tree, list[Doubt]]:
    """The tree with its shape, its order and its depth, and the doubts that nothing in the text has settled."""
    directives, doubts = parsed.directives, parsed.directives.doubts
    is_a_row = shape is not None or _is_a_row(tree, parsed)
    if directives.order:
        tree = change_settings(tree, order=directives.order)
    if directives.depth and directives.depth < tree.root.height:
        tree = change_settings(tree, depth=directives.depth)
    shape = shape or (_stated_shape(tree.root.leaves, directives) if is_a_row else None)
    marks = [node.player for node in parsed.nodes.values() if node.children]

    def is_open(doubt: Doubt) -> bool:
        match doubt.kind:
            case DoubtKind.FIRST_PLAYER:
                return not (directives.first or directives.levels or Player.MAX in marks or Player.MIN in marks)
            case DoubtKind.CHANCE:
                return not (directives.levels or tree.has_chance or (all(marks) and not is_a_row))
            case DoubtKind.ORDER:
                return not directives.order
            case DoubtKind.DEPTH:
                return not (directives.depth or is_a_row) and max(doubt.depth, 1) < tree.root.height
        return doubt.kind is DoubtKind.PAYOFFS

    left = list(filter(is_open, doubts))
    if shape:
        return shaped(tree, shape), left
    if is_a_row:
        left.append(Doubt(DoubtKind.SHAPE, parsed.start, directives.depth or directives.height or 0))
    return tree, left


def _is_a_row(tree: Tree, parsed: ParsedTree) -> bool:
    """Whether the root's leaves may stand for those of a deeper tree."""
    directives = parsed.directives
    if tree.root.height != 1:
        return False
    if tree.root.leaves < _FEWEST_TO_SHAPE:
        return parsed.is_only_a_row and parsed.has_own_comments  # In a program, so short a list may be anything.
    is_spoken_of = any(doubt.kind in (DoubtKind.SHAPE, DoubtKind.DEPTH) for doubt in directives.doubts)
    return bool(parsed.is_only_a_row or is_spoken_of or directives.depth or directives.height or directives.branching)


def _stated_shape(count: int, directives: Directives) -> list[int] | None:
    branching, depth = directives.branching or [], directives.depth or directives.height
    if len(branching) > 1 or branching == [count]:
        return branching
    for levels in [depth] if depth else range(1, count.bit_length() if branching else 0):
        children = branching[0] if branching else round(count ** (1 / levels))
        if children**levels == count:
            return [children] * levels
    return None
