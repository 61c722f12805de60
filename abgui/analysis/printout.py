"""Splits what a program printed into rows of numbers or of leaves' names, each with its label."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from abgui.analysis.leaf_lookup import paths_called
from abgui.support.message import Refusal, excerpt, msg
from abgui.support.progress import report
from abgui.tree.names import Names
from abgui.tree.navigation import column, leaf_paths
from abgui.tree.tree import Tree
from abgui.tree.values import Value, parse_value

Label = tuple[str, ...]  # in lower case


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LEAF = _words("leaf feuille terminal")
READ = LEAF | _words("read reading visit visited visiting evaluated evaluating explored lues visitées évaluées")
_RESULT = _words("result résultat resultat answer réponse")
VALUE = _RESULT | _words("value valeur val score utility utilité")
_MEASURE = _words("depth level alpha beta α β a b d window index step code profondeur niveau bêta fenêtre indice étape")
TREE = _words("tree arbre")
_SKIPPED = _words("prune pruned pruning skip skipped skipping cut cutoff coupe coupure élagage élagué élaguée élaguées")
_MOVE = _words("move action path time coup chemin temps")
_FINAL = _words("best optimal final last meilleur meilleure optimale finale dernière")
_AROUND_A_RESULT = _words(": the is of for at root search minimax pruning game la le l est de du pour racine jeu")
_COUNT = _words(
    "leaves nodes count cuts cutoffs calls evaluations ms seconds feuilles nœuds noeuds coupes coupures appels secondes"
)


def is_beside_the_point(label: Label) -> bool:
    """True for a depth, a bound, a move or a time."""
    return not _MEASURE.isdisjoint(label[-1:]) or (not _MOVE.isdisjoint(label) and VALUE.isdisjoint(label))


def is_about_a_cut(label: Label) -> bool:
    return not _SKIPPED.isdisjoint(label) and _RESULT.isdisjoint(label)


def stem(label: Label) -> Label:
    """What `first leaf` and `next leaf` have in common. A `best leaf` or a `cut leaf` is something else."""
    if (_FINAL | _SKIPPED).isdisjoint(label):
        return label[next((at for at, word in enumerate(label) if word in LEAF), 0) :]
    return label


def is_a_result(label: Label) -> bool:
    """True for `Value` or `Best move: B, score`, but not for `Initial value` or the value of just any node."""
    nodes = {"node"} if "root" in label or not _MOVE.isdisjoint(label) else set()
    return not VALUE.isdisjoint(label) and set(label) <= VALUE | _FINAL | _MOVE | _AROUND_A_RESULT | nodes


def is_a_count(label: Label) -> bool:
    return not _COUNT.isdisjoint(label) and (VALUE | _FINAL).isdisjoint(label)


# A dash after a digit is a separator, as in 3-5-2. What only starts like a number is taken too, so as to be refused.
_NUMBER = r"(?<![\w.])[-+−–]?(?:(?i:inf(?:inity|ini)?|none|nan|null)(?!\w)|∞|[0-9]+(?:e[-+][0-9]|[./][0-9]|\w)*)"
_DECIMAL_COMMA = re.compile(r"(?<![\w.,/])([0-9]+),([0-9]+)(?![.,/]?[0-9])")
_WORD = r"\w+(?:\.\w+)*"
_LIKE_A_LETTER = re.compile(r"[A-Z]{1,2}")
_LINE_NUMBER = re.compile(r"(?<!\S)([0-9]+)[.):]\s+(?=\S)")
# The algorithm's own name is neither a bound nor a cut.
_ALPHA_BETA = re.compile(r"(?i)(élagage )?alpha[- ]?b[eê]ta( pruning)?|\b(with|after|avec|après) (pruning|élagage)")
_OUT_OF = re.compile(r"\b[0-9]+ (of|out of|sur) (?=[0-9])")  # `6 of 11 leaves` is one count.
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NUMPY = re.compile(r"np\.\w+\(([^()]*)\)")
_SEPARATORS = "|;\t,"
_NOTHING = re.compile(r"(?i)n/?a|unknown|inconnue?|[-–—?]*")  # in a table's cell
AS_A_FLOAT_PRINTS = 1e-5  # C and C++ print six digits.


class Item(NamedTuple):
    """A number or a name, as it was printed."""

    line: int
    start: int
    text: str
    columns: frozenset[int]  # the leaves that it may stand for, by their rank from the left


@dataclass
class PrintedRow:
    """Items with no word, bracket or colon between them."""

    items: list[Item]
    label: Label  # the words before it on its line, or else those of the last heading
    is_bare: bool  # No word stands before it on its line.
    is_bracketed: bool
    after: Label = ()  # the words after it, unless they are only the label of the next row


def not_a_leaf(line: int, text: str) -> Refusal:
    said = msg("Line {line}: “{text}” is neither the value nor the name of a leaf. Is it the same tree?")
    return Refusal(said.fill(line=line, text=excerpt(text)))


def counts_up(texts: list[str]) -> bool:
    return any(texts == [str(first + rank) for rank in range(len(texts))] for first in (0, 1))


class Printout:
    def __init__(self, tree: Tree, names: Names) -> None:
        self._tree = tree
        self.leaves = leaf_paths(tree.searched)
        by_value: dict[Value, set[int]] = defaultdict(set)
        for rank, leaf in enumerate(self.leaves):
            score = tree.searched[leaf].score
            assert score is not None
            by_value[score].add(rank)
        self._by_value = {value: frozenset(columns) for value, columns in by_value.items()}
        self._has_fractions = any(not isinstance(value, int | float) for value in by_value)
        self._paths_called = cache(lambda word: paths_called(tree, names, word))
        self._columns_worth = cache(lambda number: self._with_the_value(number, names))
        named = {node.name for _, node in tree.root.walk(lambda node: node.named) if node.name}
        phrases = sorted((name for name in named if not re.fullmatch(f"{_WORD}|{_NUMBER}", name)), key=len)
        escaped = [rf"(?<!\w){re.escape(name)}(?!\w)" for name in reversed(phrases)]
        self._token = re.compile("|".join([*escaped, _NUMBER, _WORD, r"[][(){}:]"]))

    def is_every_leaf(self, items: list[Item]) -> bool:
        return len(items) == len(self.leaves) and all(rank in item.columns for rank, item in enumerate(items))

    def lines_of(self, text: str) -> list[str]:
        """The lines without their numbering, and with each cell of a table labelled by its column's heading."""
        lines = _NUMPY.sub(r"\1", _OUT_OF.sub("", _COLOUR.sub("", text))).splitlines()
        numbered = {at: line for at, line in enumerate(lines) if _LINE_NUMBER.match(line.lstrip())}
        if counts_up(_LINE_NUMBER.findall("\n".join(numbered.values()))):
            lines = [_LINE_NUMBER.sub("", line) if at in numbered else line for at, line in enumerate(lines)]
        headings: list[str] = []
        for at, line in enumerate(lines):
            report(0)
            cells = _cells(line)
            if not re.search(_NUMBER, line) and (LEAF | VALUE).intersection(re.findall(_WORD, line.lower())):
                headings = [cell if re.search(_WORD, cell) else "index" for cell in cells]
            elif len(cells) == len(headings) and self._is_in_the_table(line, headings, at + 1):
                line = " ".join(f"{heading}={cell}" for heading, cell in zip(headings, cells, strict=True))
            if (self._has_fractions or " " in line.strip()) and line.count("[") <= 1:
                line = _DECIMAL_COMMA.sub(r"\1.\2", line)
            lines[at] = _ALPHA_BETA.sub("search", line)
        return lines

    def _is_in_the_table(self, line: str, headings: list[str], number: int) -> bool:
        """Not so a line such as `result,3`. A row whose leaf cannot be read is refused, since it would go missing."""
        row = [(heading.lower(), cell) for heading, cell in zip(headings, _cells(line), strict=True)]
        filled = [heading for heading, cell in row if re.fullmatch(_NUMBER, cell) or self._paths_called(cell)]
        if len(filled) != 1 or not any(mark in line for mark in _SEPARATORS):
            return len(filled) > 1
        worded = [(heading, cell) for heading, cell in row if heading not in filled and not _NOTHING.fullmatch(cell)]
        if filled[0] not in _MEASURE:
            return filled[0] in LEAF | VALUE and not worded
        for heading, cell in worded:
            if heading in LEAF | VALUE and not is_about_a_cut(tuple(re.findall(_WORD, line.lower()))):
                raise not_a_leaf(number, cell)
        return False

    def rows(self, lines: list[str], *, by_name: bool) -> list[PrintedRow]:
        rows: list[PrintedRow] = []
        heading: Label = ()
        row, is_bracketed = None, False
        for number, line in enumerate(lines, 1):
            report(0)
            first, words, is_spent = len(rows), list[str](), False  # Once spent, the words give way to the next.
            row = row if is_bracketed else None
            for match in self._token.finditer(line):
                token = match[0]
                if token in "[](){}:":
                    if row and _MEASURE.intersection(words[-1:]):
                        words.pop()  # The 5 of `leaf at depth 3: 5` is no depth.
                    if row and token == ":":
                        words.append(":")
                    row, is_bracketed = None, token in "[({" or (is_bracketed and token == ":")
                elif (columns := self._columns(token, by_name)) is not None:
                    if row is None:
                        rows.append(row := PrintedRow([], tuple(words) or heading, not words, is_bracketed))
                    row.items.append(Item(number, match.start(), token, columns))
                    is_spent = True
                elif by_name and (re.fullmatch(_NUMBER, token) or self._paths_called(token)):
                    is_spent = True
                elif token.lower() not in ("max", "min"):
                    words = [*([] if is_spent else words), self._as_a_word(token)]
                    row, is_spent = None, False
                    if len(rows) > first and rows[-1].is_bare:
                        rows[-1].after = tuple(words)
            if len(rows) > first and not is_spent:
                rows[-1].after = tuple(words)
            elif line.rstrip().endswith(":") and len(rows) == first:
                heading = tuple(words)
            if line.count("[") > 1 and self.is_every_leaf([item for each in rows[first:] for item in each.items]):
                rows, heading = rows[:first], ()  # This is the tree itself.
        return rows

    def _as_a_word(self, token: str) -> str:
        """A node's name changes from line to line, so it is not kept in a label."""
        paths = self._paths_called(token)
        return "root" if paths == [()] else "node" if paths else token.lower()

    def _columns(self, token: str, by_name: bool) -> frozenset[int] | None:
        """The leaves that a token may stand for; None if it is not of the sort that is looked for."""
        if re.fullmatch(_NUMBER, token) and token.count(".") <= 1:
            return None if by_name else self._columns_worth(token)
        if not by_name:
            return None
        is_unknown = _LIKE_A_LETTER.fullmatch(token) and not self._paths_called(token)
        return self._columns_called(token) or (frozenset() if is_unknown else None)

    def _columns_called(self, word: str) -> frozenset[int]:
        searched = self._tree.searched
        paths = filter(searched.has, self._paths_called(word))
        return frozenset(column(searched, path) for path in paths if not searched[path].children)

    def _with_the_value(self, number: str, names: Names) -> frozenset[int]:
        """The leaves that have this value, or that go by this number: it may be a path, such as 2.1, or a name."""
        called = self._columns_called(number) if "." in number or names.called(number) else frozenset()
        try:
            value = parse_value(number)
        except Refusal:
            return called
        if value in self._by_value or isinstance(value, int):
            return called | self._by_value.get(value, frozenset())
        near = [each for each in self._by_value if math.isclose(each, value, rel_tol=AS_A_FLOAT_PRINTS)]
        return called.union(*(self._by_value[each] for each in near))


def _cells(line: str) -> list[str]:
    separator = next((mark for mark in _SEPARATORS if mark in line), None)
    return [cell.strip() for cell in line.strip(" |").split(separator)]
