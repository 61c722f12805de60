"""Scans nested brackets into groups of words and values, without yet saying which of them are nodes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from abgui.formats.typed import errors, words
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.source import NODE_IN_BRACKETS, Source, check_ahead
from abgui.support import progress
from abgui.support.limits import MAX_LEVELS, too_deep
from abgui.support.message import msg
from abgui.tree import Node, Value


class Word(NamedTuple):
    text: str
    quoted: bool


@dataclass(slots=True)
class Group:
    """What is between two brackets. In `A(3, 5)`, A is the prefix; in `{"A": 3}`, it is the key of item 0."""

    offset: int
    bracket: str
    prefix: str = ""
    items: list["Item"] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)
    keys: dict[int, str] = field(default_factory=dict)
    end: int = 0
    is_flat: bool = True  # It holds only values.


Item = Node | Word | Group

# A semicolon starts a Lisp comment only where it cannot be separating two items.
_LISP_COMMENT = r";;|(?<=\s);(?=[^\S\n]*+(?!(?i:inf|none|null|nil))[^\W\d][^\n;=()\[\]{}]*+(?:\n|\Z))"
_LINE_COMMENT = rf"(?:#(?!\()|//|(?<!\S)%|{_LISP_COMMENT})[^\n]*+"
GAP = rf"[{words.SPACE}]*+(?:(?:{_LINE_COMMENT}|{words.BLOCK_COMMENT})[{words.SPACE}]*+)*+"
_LETTER = rf"""[^{words.SPACE},;:=#()\[\]{{}}"“”«»/]"""
_SPACED_CALL = r"(?i:max|min|chance|avg) (?=\()"
_PYTHON_FLOAT = rf"{words.SIGN}?float\("


def _token_pattern(whole_part: str) -> re.Pattern[str]:
    """Each token takes the separator after it, which halves their number. Anything else matches with no group."""
    bare = rf"(?!['‘’])(?:{words.SIGN}[^\S\n])?{whole_part}{_LETTER}{{1,1000}}+(?!{_LETTER})(?:\s?/\s?[0-9]++)?"
    word = rf"(?P<word>{words.QUOTED}|{_PYTHON_FLOAT}[^()]{{0,20}}\)|{bare})"
    opening = rf"(?!{_PYTHON_FLOAT})(?:['’‘`#]|(?P<prefix>{_SPACED_CALL}|[^\W\d][\w.]{{0,1000}}+'?))?(?P<open>[\[({{])"
    separator = rf"{GAP}[,;]?"
    return re.compile(
        rf"{GAP}(?:{opening}|(?P<close>[\])}}]){separator}|{word}(?:\s*+(?P<key>=>|[:=])|{separator})|(?s:.)|\Z)"
    )


_TOKENS = _token_pattern("")
_TOKENS_WITH_DECIMAL_COMMAS = _token_pattern(rf"(?:{words.SIGN}?[0-9]++,(?=[0-9])(?:[0-9]++,(?=[0-9]))*+)?")
_GAP = re.compile(GAP)
_PLAINLY_DECIMAL = re.compile(rf"[0-9],[0-9]++\s*+;|;\s*+{words.SIGN}?[0-9]++,[0-9]")


class _Semicolons(Exception):
    """Semicolons separate the items, so commas between digits are decimal marks."""


def scan(source: Source) -> Group:
    """Scan the group of brackets that the source starts with."""
    if source.text.find(";", source.start, source.end) < 0:  # With semicolons, `1,5` is one value.
        check_ahead(NODE_IN_BRACKETS, source.text, source.start, source.end)
    try:
        return _Scanner(source, has_decimal_commas=False).top()
    except _Semicolons:
        return _Scanner(source, has_decimal_commas=True).top()


class _Scanner:
    def __init__(self, source: Source, *, has_decimal_commas: bool) -> None:
        self._source, self._text = source, source.text
        self._has_decimal_commas = has_decimal_commas
        # Without commas, `(A(B 1 2))` is Lisp short of a space; with them, it is a call of A.
        self._has_calls = source.text[source.start].isalpha() or source.text.find(",", source.start, source.end) >= 0
        self._open: list[Group] = []
        self._known: dict[str, Node | Word] = {}
        self._values = self._groups = 0

    def top(self) -> Group:
        source, tokens = self._source, _TOKENS_WITH_DECIMAL_COMMAS if self._has_decimal_commas else _TOKENS
        for count, token in enumerate(tokens.finditer(self._text, source.start, source.end)):
            if not count % 4096:
                self._check_size(count, token.start())
            kind, group = token.lastgroup, self._open[-1] if self._open else None
            if kind == "open":
                self._enter(token, group)
                continue
            if group is None or kind is None or (kind != "word" and len(group.items) in group.keys):
                raise self._out_of_place(token, group)
            if kind == "word":
                self._add(group, self._item(token["word"], token.start("word")), token.start("word"))
            elif kind == "key":
                item = self._item(token["word"], token.start("word"))
                group.keys[len(group.items)] = item.text if isinstance(item, Word) else token["word"]
                group.is_flat = False
            else:
                self._leave(group, token.start("close"))
                if not self._open:
                    return group
            if not self._has_decimal_commas and self._text[token.end() - 1] == ";":
                raise _Semicolons
        raise errors.unexpected(self._text, source.start)

    def _out_of_place(self, token: re.Match[str], group: Group | None) -> ParseError:
        gap = _GAP.match(self._text, token.start(), self._source.end)
        offset = gap.end() if gap else token.start()
        if group and offset == self._source.end:
            return errors.never_closed(self._text, group.offset)
        return errors.unexpected(self._text, offset)

    def _check_size(self, tokens: int, offset: int) -> None:
        """Refuse too many nodes, knowing that a node takes at most one value, two groups and 16 tokens."""
        progress.report(offset, self._source.end)
        widest = len(self._open[-1].items) - 3 if self._open else 0
        errors.check_count(max(self._values, self._groups // 2, tokens // 16, widest), offset)

    def _item(self, word: str, offset: int) -> Node | Word:
        if word not in self._known:
            if word[0] in "\"'“”„‘’«":
                self._known[word] = Word(words.unquoted(word), quoted=True)
            else:
                self._known[word] = words.leaf_of(word, offset) or Word(word, quoted=False)
        return self._known[word]

    def _add(self, group: Group, item: Item, offset: int) -> None:
        group.items.append(item)
        group.offsets.append(offset)
        if isinstance(item, Node):
            self._values += 1
        else:
            group.is_flat = False

    def _enter(self, token: re.Match[str], outer: Group | None) -> None:
        prefix = token["prefix"] or ""
        group = Group(token.start("open"), token["open"], prefix.rstrip())
        if prefix and outer and self._is_a_word(prefix, group, outer):
            self._add(outer, self._item(group.prefix, token.start("prefix")), token.start("prefix"))
            group.prefix = ""
        self._open.append(group)
        self._groups += 1
        if len(self._open) > 2 * MAX_LEVELS + 2:
            raise ParseError(group.offset, too_deep().message)

    def _is_a_word(self, prefix: str, group: Group, outer: Group) -> bool:
        """Whether what stands before a bracket is an item of the outer list, as in Lisp, and not a call."""
        if prefix.endswith(" "):
            return not (self._has_calls and (outer.prefix or outer.items))
        return not (self._has_calls or outer.items or outer.bracket != group.bracket)

    def _leave(self, group: Group, end: int) -> None:
        if self._text[end] != errors.CLOSING[group.bracket]:
            cause = msg("A “{missing}” is missing before this “{found}”.")
            raise ParseError(end, cause.fill(missing=errors.CLOSING[group.bracket], found=self._text[end]))
        if group.is_flat:
            self._check_separators(group, end)
        group.end = end + 1
        self._open.pop()
        if self._open:
            self._add(self._open[-1], group, group.offset)

    def _check_separators(self, group: Group, end: int) -> None:
        text, start = self._text, group.offset + 1
        if len(group.items) == 1 and self._has_decimal_commas:
            # `[[1,2];[3,4]]` is as likely two pairs as two decimals, unless a decimal elsewhere settles it.
            if "," in (inside := text[start:end].strip(" ,")) and not self._source.has(_PLAINLY_DECIMAL):
                raise errors.one_value_or_two(inside, start)
        elif len(group.items) > 1 and text.find("#", start, end) < 0 and text.find("//", start, end) < 0:
            words.check_separators(text, start, end, has_decimal_commas=self._has_decimal_commas)
            if self._has_decimal_commas or text.find(";", start, end) < 0:  # Else the semicolon starts a Lisp comment.
                words.check_spaces(text, start, end)


def groups_in(top: Group) -> Iterator[Group]:
    """Yield a group and all those in it, outermost first. One that a program uses twice comes once."""
    waiting, seen = [top], {id(top)}
    while waiting:
        group = waiting.pop()
        yield group
        for item in () if group.is_flat else reversed(group.items):
            if isinstance(item, Group) and id(item) not in seen:
                seen.add(id(item))
                waiting.append(item)


def value_from(item: Item, offset: int) -> Value | None:
    if isinstance(item, Group):
        raise errors.not_a_value("[…]", offset)
    return item.value if isinstance(item, Node) else words.value_of(item.text, offset)


def is_nothing(item: Item) -> bool:
    """Whether an item is `None` or an empty list."""
    return (isinstance(item, Node) and item.value is None) or (isinstance(item, Group) and not item.items)
