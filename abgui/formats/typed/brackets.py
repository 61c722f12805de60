"""Scans nested brackets into groups of words and values, without yet saying which of them are nodes."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from abgui.formats.typed.faults import (
    Fault,
    check_ahead,
    check_count,
    never_closed,
    one_value_or_two,
    second_tree,
    unexpected,
)
from abgui.formats.typed.lines import Page, check_commas, check_spaces
from abgui.formats.typed.words import BLOCK_COMMENT, QUOTED, SIGN, SPACE, leaf_of, unquoted
from abgui.support import progress
from abgui.support.limits import MAX_LEVELS, too_deep
from abgui.support.message import msg
from abgui.tree.tree import Node


class Word(NamedTuple):
    text: str
    quoted: bool


@dataclass(slots=True)
class Group:
    """What is between two brackets. In `A(3, 5)`, A is the prefix; in `{"A": 3}`, it is the key of item 0."""

    offset: int
    prefix: str
    items: list["Item"]
    offsets: list[int]
    keys: dict[int, str]


Item = Node | Word | Group

# A semicolon starts a Lisp comment only where it cannot be separating two items.
_LISP_COMMENT = r";;|(?<=\s);(?=[^\S\n]*+(?!(?i:inf|none|null|nil))[^\W\d][^\n;=()\[\]{}]*+(?:\n|\Z))"
_GAP = rf"[{SPACE}]*+(?:(?:(?:#(?!\()|//|(?<!\S)%|{_LISP_COMMENT})[^\n]*+|{BLOCK_COMMENT})[{SPACE}]*+)*+"
_PLAIN = rf"""[^{SPACE},;:=#()\[\]{{}}"“”«»/]"""
_AFTER = re.compile(rf"{_GAP}(?:[;.,]{_GAP})?(?:;[^\n\[({{]*+{_GAP})*+")
_CLOSING = {"[": "]", "(": ")", "{": "}"}
_OPEN, _CLOSE, _WORD, _KEY = 1, 2, 3, 4
_PLAINLY_DECIMAL = re.compile(rf"[0-9],[0-9]++\s*+;|;\s*+{SIGN}?[0-9]++,[0-9]")


def _tokens(decimals: str) -> re.Pattern[str]:
    """Each token takes the comma after it, which halves their number."""
    bare = rf"(?!['‘’])(?:{SIGN}[^\S\n])?{decimals}{_PLAIN}{{1,1000}}+(?!{_PLAIN})(?:\s?/\s?[0-9]++)?"
    return re.compile(
        rf"{_GAP}(?:(?!{SIGN}?float\()(?:['’‘`#]|[^\W\d][\w.]{{0,1000}}+'?)?([\[({{])"
        rf"|(?:([\])}}])|({QUOTED}|{SIGN}?float\([^()]{{0,20}}\)|{bare})(?:\s*+(=>|[:=]))?)(?(4)|{_GAP}[,;]?)|(?s:.)|\Z)"
    )


_TOKENS = {False: _tokens(""), True: _tokens(rf"(?:{SIGN}?[0-9]++,(?=[0-9])(?:[0-9]++,(?=[0-9]))*+)?")}
_SKIP = re.compile(_GAP)
# What is a node however the rest is read: a number that is no key and follows none but "value", and a bracket with
# no name before it that opens on a number, on a bracket, or on a name and two numbers. Anything unusual ends the count.
_NUMBER = r"[-+]?[0-9][0-9./]*+(?:\s?/\s?[0-9]++)?+"
_BETWEEN = r"[\s,\])}]*+"
_UNCOUNTED = (
    rf'"value": ?|"(?:[^"\\\n]++|\\.)*+"|[:=]\s*+(?:{_NUMBER})?'
    rf"|[\[({{](?![\[({{]|{_NUMBER}[\s,\])}}]|\w++ {_NUMBER} {_NUMBER}[ )])"
    rf"|[^\W\d][\w.]*+(?![-+])[\[({{]?|'\w*+'|{_NUMBER}\s*+(?=[:=])|(?:#(?!\()|//)[^\n]*+"
)
_SURE_NODE = re.compile(
    rf"{_BETWEEN}(?:(?:{_UNCOUNTED}){_BETWEEN}){{0,1000}}+"
    rf"(?:(?!{_UNCOUNTED})([\[({{]|{_NUMBER}(?=[\s,\])}}]))|(?s:.*+))"
)
_PREFIX = re.compile(r"[^\W\d][\w.]*+'?")


class _Semicolons(Exception):
    """Semicolons separate the items, so commas between digits are decimal marks."""


def scan(page: Page) -> Group:
    # With semicolons, `1,5` is one value.
    if page.text.find(";", page.start, page.end) < 0:
        check_ahead(_SURE_NODE, page.text, page.start, page.end)
    try:
        group, end = _scan(page, decimal_commas=False)
    except _Semicolons:
        group, end = _scan(page, decimal_commas=True)
    end = _past(_AFTER, page, end)
    if end < page.end:
        raise second_tree(end) if page.text[end] in "[({" else unexpected(page.text, end)
    return group


def _past(pattern: re.Pattern[str], page: Page, offset: int) -> int:
    match = pattern.match(page.text, offset, page.end)
    return match.end() if match else offset


def _scan(page: Page, *, decimal_commas: bool) -> tuple[Group, int]:
    text = page.text
    # Without commas, `(A(B 1 2))` is Lisp short of a space; with them, it is a call of A.
    calls = text[page.start].isalpha() or text.find(",", page.start, page.end) >= 0
    group = Group(page.start, "", [], [], {})
    trail: list[Group] = []
    known: dict[str, Node | Word] = {}
    values = groups = 0
    only_values = False
    for count, token in enumerate(_TOKENS[decimal_commas].finditer(text, page.start, page.end)):
        kind = token.lastindex
        if not count % 4096:
            progress.report(token.start(), page.end)
            # A node takes at most one value, two groups and 16 tokens.
            check_count(max(values, groups // 2, count // 16, len(group.items) - 3), token.start())
        if kind == _WORD:
            word, offset = token[_WORD], token.start(_WORD)
            item = known.get(word)
            if item is None:
                item = known[word] = _item(word, offset)
            group.items.append(item)
            group.offsets.append(offset)
            if isinstance(item, Node):
                values += 1
            else:
                only_values = False
        elif kind == _KEY and len(group.items) not in group.keys:
            word = token[_WORD]
            item = known.get(word)
            if item is None:
                item = known[word] = _item(word, token.start(_WORD))
            group.keys[len(group.items)] = item.text if isinstance(item, Word) else word
            only_values = False
            continue
        elif kind == _OPEN:
            offset, prefix = token.start(_OPEN), ""
            if offset > token.start() and (found := _PREFIX.match(text, _past(_SKIP, page, token.start()), offset)):
                if calls or group.items or text[group.offset] != text[offset]:
                    prefix = found[0]
                else:
                    group.items.append(_item(found[0], found.start()))
                    group.offsets.append(found.start())
            trail.append(group)
            group = Group(offset, prefix, [], [], {})
            groups += 1
            only_values = True
            if len(trail) > 2 * MAX_LEVELS + 2:
                raise Fault(offset, too_deep().message)
            continue
        elif kind == _CLOSE and trail and len(group.items) not in group.keys:
            _check_closed(page, group, token.start(_CLOSE), only_values, decimal_commas)
            inner, group = group, trail.pop()
            if not trail:
                return inner, token.end(_CLOSE)
            group.items.append(inner)
            group.offsets.append(inner.offset)
            only_values = False
        else:
            offset = _past(_SKIP, page, token.start())
            raise never_closed(text, group.offset) if offset == page.end and trail else unexpected(text, offset)
        if not trail:
            break
        if not decimal_commas and text[token.end() - 1] == ";":
            raise _Semicolons
    raise unexpected(text, page.start)


def _item(word: str, offset: int) -> Node | Word:
    if word[0] in "\"'“”„‘’«":
        return Word(unquoted(word), True)
    return leaf_of(word, offset) or Word(word, False)


def _check_closed(page: Page, group: Group, end: int, only_values: bool, decimal_commas: bool) -> None:
    text = page.text
    if text[end] != _CLOSING[text[group.offset]]:
        cause = msg("A “{missing}” is missing before this “{found}”.")
        raise Fault(end, cause.fill(missing=_CLOSING[text[group.offset]], found=text[end]))
    if not only_values:
        return
    has_comment = text.find("#", group.offset, end) >= 0 or text.find("//", group.offset, end) >= 0
    if len(group.items) > 1 and not has_comment:
        if not decimal_commas:
            check_commas(text, group.offset + 1, end)
        if decimal_commas or text.find(";", group.offset, end) < 0:  # Else the semicolon starts a Lisp comment.
            check_spaces(text, group.offset + 1, end)
    elif (
        decimal_commas
        and len(group.items) == 1
        and "," in (inside := text[group.offset + 1 : end].strip(" ,"))
        and not page.has(_PLAINLY_DECIMAL)
    ):
        # `[[1,2];[3,4]]` is as likely two pairs as two decimals, unless a decimal elsewhere settles it.
        raise one_value_or_two(inside, group.offset + 1)
