"""Finds the lists of leaves in what a program printed, which may also hold labels, depths, bounds and a result."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import NamedTuple

from abgui.analysis.leaf_lookup import paths_called
from abgui.support.message import Refusal
from abgui.support.progress import report
from abgui.tree.names import Names
from abgui.tree.navigation import column, leaf_paths
from abgui.tree.tree import Tree
from abgui.tree.values import Value, parse_value

# A dash after a digit is a separator, as in 3-5-2. What only starts like a number is taken too, so as to be refused.
_NUMBER = r"(?<![\w.])[-+−–]?(?:(?i:inf(?:inity|ini)?)(?!\w)|∞|[0-9]+(?:e[-+][0-9]|[{marks}/][0-9]|\w)*)"
_WORD = r"\w+(?:\.\w+)*"
_LIKE_A_LETTER = re.compile(r"[A-Z]{1,2}")
_AS_A_FLOAT_PRINTS = 1e-5  # C and C++ print six digits.


class Item(NamedTuple):
    """One leaf, as it was printed."""

    text: str
    line: int
    columns: frozenset[int]  # the leaves that it may stand for, by their rank from the left


class _Found(NamedTuple):
    item: Item
    label: str  # the words since the last item, or since the start of the line
    follows_on: bool  # No word stands between it and the last item.


class Printout:
    def __init__(self, tree: Tree, names: Names) -> None:
        self._tree = tree
        self._names = names
        self.leaves = leaf_paths(tree.searched)
        by_value: dict[Value, set[int]] = defaultdict(set)
        for rank, leaf in enumerate(self.leaves):
            score = tree.searched[leaf].score
            assert score is not None
            by_value[score].add(rank)
        self._by_value = {value: frozenset(columns) for value, columns in by_value.items()}
        self._paths_called = cache(lambda word: paths_called(tree, names, word))

    def lists_in(self, text: str) -> Iterator[list[Item]]:
        """Every list that could be the leaves read: by name first, since names say more."""
        ways = [(self._name_pattern(), self._columns_called), (_NUMBER.format(marks="."), self._columns_worth)]
        if any(isinstance(value, Decimal | Fraction) for value in self._by_value):
            ways.append((_NUMBER.format(marks=".,"), self._columns_worth))
        for pattern, columns_of in ways:
            found = self._find(text, pattern, columns_of)
            yield from _rows(found)
            yield from _labelled(found)

    def columns_of(self, value: Value) -> frozenset[int]:
        return self._by_value.get(value, frozenset())

    def _name_pattern(self) -> str:
        named = {node.name for _, node in self._tree.root.walk(lambda node: node.named) if node.name}
        of_several_words = sorted((name for name in named if not re.fullmatch(_WORD, name)), key=len, reverse=True)
        return "|".join([*(rf"(?<!\w){re.escape(name)}(?!\w)" for name in of_several_words), _WORD])

    def _columns_called(self, word: str) -> frozenset[int] | None:
        """None for a word that is not meant as a leaf."""
        searched, paths = self._tree.searched, self._paths_called(word)
        if word.isdecimal() and not self._names.called(word):  # It is far likelier to be a value than a path.
            return None
        leaves = [path for path in paths if searched.has(path) and not searched[path].children]
        if leaves or (not paths and _LIKE_A_LETTER.fullmatch(word)):
            return frozenset(column(searched, leaf) for leaf in leaves)
        return None

    def _columns_worth(self, number: str) -> frozenset[int]:
        try:
            value = parse_value(number)
        except Refusal:
            return frozenset()
        if value in self._by_value or isinstance(value, int):
            return self.columns_of(value)
        near = [each for each in self._by_value if math.isclose(each, value, rel_tol=_AS_A_FLOAT_PRINTS)]
        return frozenset().union(*(self._by_value[each] for each in near))

    def _find(self, text: str, pattern: str, columns_of: Callable[[str], frozenset[int] | None]) -> list[_Found]:
        found: list[_Found] = []
        columns_of, is_interrupted = cache(columns_of), False
        for number, line in enumerate(text.splitlines(), 1):
            report(0)
            start = 0
            for match in re.finditer(pattern, line):
                if (columns := columns_of(match[0])) is not None:
                    label = self._label(line[start : match.start()])
                    found.append(_Found(Item(match[0], number, columns), label, not (label or is_interrupted)))
                    start, is_interrupted = match.end(), False
            is_interrupted |= bool(self._label(line[start:]))
        return found

    def _label(self, text: str) -> str:
        """Without the numbers and the nodes' names, which change from line to line."""
        words = re.findall(_WORD, text)
        return " ".join(word for word in words if not (word[0].isdecimal() or self._paths_called(word)))


def _rows(found: list[_Found]) -> Iterator[list[Item]]:
    """Items with no word between them, as in `[3, 5, 2]`: over several lines, and on each line alone."""
    rows: list[list[Item]] = []
    for item, _, follows_on in found:
        if not (rows and follows_on):
            rows.append([])
        rows[-1].append(item)
    for row in rows:
        yield row
        if row[0].line != row[-1].line:
            yield from (list(items) for _, items in groupby(row, lambda item: item.line))


def _labelled(found: list[_Found]) -> Iterator[list[Item]]:
    """Items that have the same words before them."""
    by_label: dict[tuple[str, ...], list[Item]] = defaultdict(list)
    for before, (item, label, _) in zip([None, *found], found, strict=False):
        if label:
            by_label["whole", label].append(item)
            by_label["last word", label.split()[-1]].append(item)  # `first leaf 3`, then `next leaf 5`
        if before and before.item.line == item.line:
            if before.label:
                by_label["second", before.label, label].append(item)  # the 5 of `leaf 1: 5`
        elif not label:
            by_label["none",].append(item)  # the 5 of `5 is read`
    yield from by_label.values()
