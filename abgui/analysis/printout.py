"""Finds the leaves read, and the result, in what a student's program printed. What has two readings is refused.

The text is split into rows of numbers or of leaves' names, each with its label, and the layout then says which of them
are the leaves. The right run is not known here, so it cannot sway the reading.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from abgui.support.message import Message, Refusal, excerpt, joined, msg
from abgui.support.progress import report
from abgui.tree import INF, Names, Tree, Value
from abgui.tree.navigation import column, leaf_paths
from abgui.tree.values import parse_value

PrintedLabel = tuple[str, ...]  # in lower case


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What the words of a label tell.
_LEAF = _words("leaf feuille terminal")
_READ = _LEAF | _words("read reading visit visited visiting evaluated evaluating explored lues visitées évaluées")
_RESULT = _words("result résultat resultat answer réponse")
_VALUE = _RESULT | _words("value valeur val score utility utilité")
_MEASURE = _words("depth level alpha beta α β a b d window index step code profondeur niveau bêta fenêtre indice étape")
_TREE = _words("tree arbre")
_SKIPPED = _words("prune pruned pruning skip skipped skipping cut cutoff coupe coupure élagage élagué élaguée élaguées")
_MOVE = _words("move action path time coup chemin temps")
_FINAL = _words("best optimal final last meilleur meilleure optimale finale dernière")
_AROUND_A_RESULT = _words(": the is of for at root search minimax pruning game la le l est de du pour racine jeu")
_COUNT = _words(
    "leaves nodes count cuts cutoffs calls evaluations ms seconds feuilles nœuds noeuds coupes coupures appels secondes"
)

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
_AS_A_FLOAT_PRINTS = 1e-5  # C and C++ print six digits.

_CRASH = re.compile(r"Traceback \(most recent call last\)|Exception in thread|Segmentation fault")
_ENOUGH_TO_BE_A_COUNT = 3
_WHAT_TO_KEEP = msg("Keep only the leaves read, all on one line, then “Result:” and your result on the next.")


class PrintedItem(NamedTuple):
    """A number or a name, as it was printed."""

    line: int
    start: int
    text: str
    columns: frozenset[int]  # the leaves that it may stand for, by their rank from the left


class PrintedRun(NamedTuple):
    leaves: list[PrintedItem]
    result: PrintedItem | None


@dataclass
class _PrintedRow:
    """Items with no word, bracket or colon between them."""

    items: list[PrintedItem]
    label: PrintedLabel  # the words before it on its line, or else those of the last heading
    is_bare: bool  # No word stands before it on its line.
    is_bracketed: bool
    after: PrintedLabel = ()  # the words after it, unless they are only the label of the next row


class _Series(NamedTuple):
    """A row, or a column of rows that have the same label."""

    items: list[PrintedItem]
    row: _PrintedRow  # the first one
    is_a_column: bool = False
    by_name: bool = False

    @property
    def says_leaf(self) -> bool:
        return self.by_name or not _LEAF.isdisjoint(self.row.label)

    @property
    def lines(self) -> list[int]:
        return [item.line for item in self.items]


def _is_beside_the_point(label: PrintedLabel) -> bool:
    """True for a depth, a bound, a move or a time."""
    return not _MEASURE.isdisjoint(label[-1:]) or (not _MOVE.isdisjoint(label) and _VALUE.isdisjoint(label))


def _is_about_a_cut(label: PrintedLabel) -> bool:
    return not _SKIPPED.isdisjoint(label) and _RESULT.isdisjoint(label)


def _stem(label: PrintedLabel) -> PrintedLabel:
    """What `first leaf` and `next leaf` have in common. A `best leaf` or a `cut leaf` is something else."""
    if (_FINAL | _SKIPPED).isdisjoint(label):
        return label[next((at for at, word in enumerate(label) if word in _LEAF), 0) :]
    return label


def _is_a_result(label: PrintedLabel) -> bool:
    """True for `Value` or `Best move: B, score`, but not for `Initial value` or the value of just any node."""
    nodes = {"node"} if "root" in label or not _MOVE.isdisjoint(label) else set()
    return not _VALUE.isdisjoint(label) and set(label) <= _VALUE | _FINAL | _MOVE | _AROUND_A_RESULT | nodes


def _is_a_count(label: PrintedLabel) -> bool:
    return not _COUNT.isdisjoint(label) and (_VALUE | _FINAL).isdisjoint(label)


def _not_a_leaf(line: int, text: str) -> Refusal:
    said = msg("Line {line}: “{text}” is neither the value nor the name of a leaf. Is it the same tree?")
    return Refusal(said.fill(line=line, text=excerpt(text)))


def _counts_up(texts: list[str]) -> bool:
    return any(texts == [str(first + rank) for rank in range(len(texts))] for first in (0, 1))


class Printout:
    def __init__(self, tree: Tree, names: Names) -> None:
        self._tree = tree
        self.leaves = leaf_paths(tree.searched)
        by_value: dict[Value, set[int]] = defaultdict(set)
        for rank, leaf in enumerate(self.leaves):
            if (score := tree.searched[leaf].score) is not None:
                by_value[score].add(rank)
        self._by_value = {value: frozenset(columns) for value, columns in by_value.items()}
        self._has_fractions = any(not isinstance(value, int | float) for value in by_value)
        self._paths_called = cache(names.find)
        self._columns_worth = cache(lambda number: self._with_the_value(number, names))
        named = {node.name for _, node in tree.root.walk(lambda node: node.named) if node.name}
        phrases = sorted((name for name in named if not re.fullmatch(f"{_WORD}|{_NUMBER}", name)), key=len)
        escaped = [rf"(?<!\w){re.escape(name)}(?!\w)" for name in reversed(phrases)]
        self._token = re.compile("|".join([*escaped, _NUMBER, _WORD, r"[][(){}:]"]))

    def is_every_leaf(self, items: list[PrintedItem]) -> bool:
        return len(items) == len(self.leaves) and all(rank in item.columns for rank, item in enumerate(items))

    def lines_of(self, text: str) -> list[str]:
        """The lines without their numbering, and with each cell of a table labelled by its column's heading."""
        lines = _NUMPY.sub(r"\1", _OUT_OF.sub("", _COLOUR.sub("", text))).splitlines()
        numbered = {at: line for at, line in enumerate(lines) if _LINE_NUMBER.match(line.lstrip())}
        if _counts_up(_LINE_NUMBER.findall("\n".join(numbered.values()))):
            lines = [_LINE_NUMBER.sub("", line) if at in numbered else line for at, line in enumerate(lines)]
        headings: list[str] = []
        for at, line in enumerate(lines):
            report(0)
            cells = _cells(line)
            if not re.search(_NUMBER, line) and (_LEAF | _VALUE).intersection(re.findall(_WORD, line.lower())):
                headings = [cell if re.search(_WORD, cell) else "index" for cell in cells]
            elif len(cells) == len(headings) and self._is_in_the_table(line, headings, at + 1):
                line = " ".join(f"{heading}={cell}" for heading, cell in zip(headings, cells, strict=True))
            if (self._has_fractions or " " in line.strip()) and line.count("[") <= 1:
                line = _DECIMAL_COMMA.sub(r"\1.\2", line)
            lines[at] = _ALPHA_BETA.sub("search", line)
        return lines

    def _is_in_the_table(self, line: str, headings: list[str], number: int) -> bool:
        """Whether a line is a row, unlike `result,3`. One whose leaf cannot be read is refused, or it would be lost."""
        row = [(heading.lower(), cell) for heading, cell in zip(headings, _cells(line), strict=True)]
        filled = [heading for heading, cell in row if re.fullmatch(_NUMBER, cell) or self._paths_called(cell)]
        if len(filled) != 1 or not any(mark in line for mark in _SEPARATORS):
            return len(filled) > 1
        worded = [(heading, cell) for heading, cell in row if heading not in filled and not _NOTHING.fullmatch(cell)]
        if filled[0] not in _MEASURE:
            return filled[0] in _LEAF | _VALUE and not worded
        for heading, cell in worded:
            if heading in _LEAF | _VALUE and not _is_about_a_cut(tuple(re.findall(_WORD, line.lower()))):
                raise _not_a_leaf(number, cell)
        return False

    def rows(self, lines: list[str], *, by_name: bool) -> list[_PrintedRow]:
        rows: list[_PrintedRow] = []
        heading: PrintedLabel = ()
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
                        rows.append(row := _PrintedRow([], tuple(words) or heading, not words, is_bracketed))
                    row.items.append(PrintedItem(number, match.start(), token, columns))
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
        """Turn a token into a word of a label. A node's name changes from line to line, so it becomes "node"."""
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
        near = [each for each in self._by_value if math.isclose(each, value, rel_tol=_AS_A_FLOAT_PRINTS)]
        return called.union(*(self._by_value[each] for each in near))


def _cells(line: str) -> list[str]:
    separator = next((mark for mark in _SEPARATORS if mark in line), None)
    return [cell.strip() for cell in line.strip(" |").split(separator)]


def read_printout(printout: Printout, text: str, root: Value) -> PrintedRun:
    if _CRASH.search(text):
        raise Refusal(msg("The program stopped on an error. Put that right, and run it again."))
    lines = printout.lines_of(text)
    numbers = list(_series(printout.rows(lines, by_name=False), by_name=False))
    names = list(_series(printout.rows(lines, by_name=True), by_name=True))
    if not names and all(len(each.items) == 1 for each in numbers):  # Letters may be in lower case.
        in_capitals = _series(printout.rows([line.upper() for line in lines], by_name=True), by_name=True)
        names = [each for each in in_capitals if len(each.items) > 1]
    chosen = _the_only_list(_candidates(printout, names, numbers))
    others = [each for each in numbers if each is not chosen]
    result = _result(chosen, others, root)
    leaves = chosen.items if result else _without_the_result(chosen, others, root)
    if stray := next((item for item in leaves if not item.columns), None):
        raise _not_a_leaf(stray.line, stray.text)
    if len(leaves) == 1 < len(printout.leaves) and not (result or chosen.says_leaf):
        raise _unclear(leaves[0])
    return PrintedRun(leaves, result)


def is_worth(item: PrintedItem, value: Value) -> bool:
    """True if the item is this value, to as many decimals as it was printed with."""
    try:
        printed = parse_value(item.text)
    except Refusal:
        return False
    if printed == value or math.isinf(printed) or math.isinf(value) or not re.search("[.e]", item.text):
        return printed == value
    decimals = re.fullmatch(r".*\.([0-9]+)", item.text)
    rounding = 0.501 * 0.1 ** len(decimals[1]) if decimals else abs(float(value)) * _AS_A_FLOAT_PRINTS
    return math.isclose(printed, value, abs_tol=rounding)


def _series(rows: list[_PrintedRow], *, by_name: bool) -> Iterator[_Series]:
    alike: dict[object, list[_PrintedRow]] = defaultdict(list)
    rows_on = Counter(row.items[0].line for row in rows)
    last_line = 0
    for row in rows:
        # What follows `cut` in the middle of a line, as in `3 5 cut 2`, may well be leaves read.
        if not (_is_beside_the_point(row.label) or (_is_about_a_cut(row.label) and row.items[0].line != last_line)):
            alike[_stem(row.label), row.after, row.is_bracketed and not by_name].append(row)
            last_line = row.items[-1].line
    for group in alike.values():
        widths = [rows_on[row.items[0].line] for row in group]
        if _is_a_result(group[0].label) and widths[-1] == 1 < min(widths[:-1], default=0):
            last = group.pop()  # `value 3`, below lines such as `depth 2 value 5`
            yield _Series(last.items, last, by_name=by_name)
        first, items = group[0], [item for row in group for item in row.items]
        if by_name and not any(item.columns for item in items):
            continue
        if len(group) == 1 or (by_name and len({item.text for item in items}) == len(items)):
            yield _Series(items, first, by_name=by_name)
        elif all(len(row.items) == len(first.items) for row in group):
            for stacked in zip(*(row.items for row in group), strict=True):
                yield _Series(list(stacked), first, is_a_column=True, by_name=by_name)
        else:
            yield from (_Series(row.items, row, by_name=by_name) for row in group if len(row.items) > 1)
            if singles := [row for row in group if len(row.items) == 1]:
                yield _Series([row.items[0] for row in singles], singles[0], len(singles) > 1, by_name)


def _candidates(printout: Printout, names: list[_Series], numbers: list[_Series]) -> list[_Series]:
    """The lists that could be the leaves read. Those by name come first, since names say more."""
    named = {line for each in names for line in each.lines}
    lists = names + [each for each in numbers if not named.issuperset(each.lines)]
    alone = [each for each in lists if each.row.is_bare and not (each.row.label or each.row.after)]
    lists = [each for each in lists if len(each.items) > 1 or each.says_leaf] or alone
    lists = [each for each in lists if len(each.items) > 1 or not _is_a_count(each.row.label)]
    lists = [each for each in lists if not (_only_numbers_the_lines(each, lists) or _is_a_bound(each))]
    lists = [each for each in lists if not _is_the_tree(printout, each, lists)]
    # Beside what is called a leaf, other columns are what inner nodes print, unless they have an item for each leaf.
    lengths = {len(each.items) for each in lists if each.says_leaf and len(each.items) > 1}
    return [each for each in lists if each.says_leaf or not (each.is_a_column and lengths - {len(each.items)})]


def _only_numbers_the_lines(series: _Series, lists: list[_Series]) -> bool:
    """True for a column 1, 2, 3… before another. Two bare lines, as `1 5` and `2 7`, are too few to tell."""
    if not (series.is_a_column and _counts_up([item.text for item in series.items])):
        return False
    if series.row.is_bare and len(series.row.items) > 1 and len(series.items) < _ENOUGH_TO_BE_A_COUNT:
        return False
    lines = set(series.lines)
    return any(other.is_a_column and other.items[0] > series.items[0] and lines >= set(other.lines) for other in lists)


def _is_a_bound(series: _Series) -> bool:
    """True for a column that starts at an infinity which no leaf has, as α and β do."""
    first = series.items[0]
    return series.is_a_column and not first.columns and (is_worth(first, INF) or is_worth(first, -INF))


def _is_the_tree(printout: Printout, series: _Series, lists: list[_Series]) -> bool:
    """True for a row of all the leaves, if the labels say that it is not the run to check."""
    label = series.row.label
    if series.is_a_column or not printout.is_every_leaf(series.items):
        return False
    if "minimax" in label:
        return any("minimax" not in other.row.label for other in lists)
    is_read_elsewhere = any(_READ.intersection(other.row.label) for other in lists)
    return _READ.isdisjoint(label) and (is_read_elsewhere or not _TREE.isdisjoint(label))


def _the_only_list(lists: list[_Series]) -> _Series:
    if not lists:
        raise Refusal(msg("There is no leaf in it. Give their values or their names, in the order read."))
    first = lists[0]
    for other in lists[1:]:
        pairs = zip(first.items, other.items, strict=False)
        clashes = (ours.columns.isdisjoint(theirs.columns) for ours, theirs in pairs)
        if len(first.items) != len(other.items) or any(clashes):
            said = msg("The leaves read could be {one} or {other}.", one=_quoted(first), other=_quoted(other))
            raise Refusal(joined(" ", [said, _WHAT_TO_KEEP]))
    return first


def _quoted(series: _Series) -> Message:
    text, first, last = excerpt(" ".join(item.text for item in series.items)), series.lines[0], series.lines[-1]
    if first == last:
        return msg("“{text}” (line {line})", text=text, line=first)
    return msg("“{text}” (lines {first} to {last})", text=text, first=first, last=last)


def _result(chosen: _Series, others: list[_Series], root: Value) -> PrintedItem | None:
    """The number labelled as the result. Any other that would change the verdict, if it were that, is refused."""
    results, last_word = [], None
    for series in others:
        item, label, is_alone = series.items[-1], series.row.label, len(series.items) == 1
        is_among_the_leaves = chosen.items[0] < item < chosen.items[-1]
        if is_alone and _is_a_result(label) and not is_among_the_leaves:
            results.append(item)
        elif is_alone and _is_a_count(label + series.row.after):
            continue
        elif is_alone and (not chosen.says_leaf if is_among_the_leaves else not is_worth(item, root)):
            raise _unclear(item)
        elif series.is_a_column and item.line > chosen.items[-1].line:  # Inner nodes print it, and perhaps the root.
            if series.items[0] > chosen.items[-1] and _is_a_result(label):
                results += series.items
            last_word = max(item, last_word or item)
    if not results and last_word and not is_worth(last_word, root):
        raise _unclear(last_word)
    wrong = [item for item in results if not is_worth(item, root)]
    if wrong and len(wrong) < len(results):
        raise _unclear(wrong[0])
    return max(results, default=None)


def _without_the_result(chosen: _Series, others: list[_Series], root: Value) -> list[PrintedItem]:
    """Return the chosen list, less its last number if that is plainly the root's value printed with no label."""
    looks = chosen.row.label, chosen.row.is_bracketed
    below = [item for each in others if (each.row.label, each.row.is_bracketed) == looks for item in each.items]
    *before, last = chosen.items + (below if len(below) == 1 and below[0] > chosen.items[-1] else [])
    could_be_either = chosen.row.is_bare or _is_a_result(chosen.row.label)
    if chosen.by_name or not (could_be_either and before and is_worth(last, root)):
        return chosen.items
    one_of_them = min(last.columns, default=None)
    times = sum(1 for item in before if one_of_them in item.columns)
    if times >= len(last.columns):  # Every leaf that has this value is already in the list.
        return before
    if before[-1].line == last.line:
        return chosen.items
    if times or last is not chosen.items[-1]:  # A result is the value of a leaf that was read.
        raise _unclear(last)
    return chosen.items


def _unclear(item: PrintedItem) -> Refusal:
    said = msg("Line {line}: “{text}” could be a leaf, the result or something else.")
    return Refusal(joined(" ", [said.fill(line=item.line, text=excerpt(item.text)), _WHAT_TO_KEEP]))
