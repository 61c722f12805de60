"""The `.test` files of Berkeley CS188's autograder for its multi-agent project."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from abgui.formats.typed.builder import Edge, ParsedNode, ParsedTree
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.source import Source, SourceLine
from abgui.formats.typed.words import value_of
from abgui.support.message import excerpt, msg
from abgui.tree import CHANCE, Algorithm, Kind, Player, Settings
from abgui.tree.settings import COURSES

_FIELD = re.compile(
    r'(?m)^[^\S\n]*+(?P<key>\w++):[^\S\n]*+(?:"""(?P<block>(?s:.*?))^[^\S\n]*+"""|"(?P<line>[^"\n]*+)")'
)
_FIRST_FIELD = re.compile(r'\w++:\s*+"')
_TELLING_FIELD = re.compile(r'(?m)^[^\S\n]*+(?:successors:\s*+"|class:\s*+"\w*Test")')
_ROW = re.compile(r"\S[^\n]*+")
_MOST_CHARACTERS = 2**24
_MOST_AGENTS = 100


class _Field(NamedTuple):
    text: str
    offset: int


def starts(source: Source, lines: list[SourceLine]) -> bool:
    is_short_enough = source.end - source.start < _MOST_CHARACTERS
    return is_short_enough and bool(_FIRST_FIELD.match(lines[0].text)) and source.has(_TELLING_FIELD)


def read(source: Source, line: SourceLine, parsed: ParsedTree) -> None:
    fields = {}
    parsed.has_own_comments = True
    for found in _FIELD.finditer(source.text, source.from_line(line).start, source.end):
        fields[found["key"]] = _Field(found[found.lastgroup or 0], found.start(found.lastgroup or 0))
    if "successors" not in fields and "Graph" not in fields.get("class", _Field("", 0)).text:
        cause = msg("This CS188 test holds no tree: it plays Pacman. Open one whose class is GraphGameTreeTest.")
        raise ParseError(line.offset, cause)
    for key in ("successors", "alg", "depth", "num_agents", "start_state", "evaluation"):
        if key not in fields:
            raise ParseError(line.offset, msg("The key “{key}” is missing.", key=key))
    _read_states(fields, parsed)
    _read_search(fields, parsed)


def _rows(field: _Field, width: int) -> Iterator[tuple[list[str], int]]:
    for row in _ROW.finditer(field.text):
        words, offset = row[0].split(), field.offset + row.start()
        if len(words) != width:
            raise ParseError(offset, msg("This line should have {count} words.", count=width))
        yield words, offset


def _read_states(fields: dict[str, _Field], parsed: ParsedTree) -> None:
    """Read the states that can be reached. One that is won or lost has a true value, and any other an estimate."""
    start = fields["start_state"]
    ended = {state for key in ("win_states", "lose_states") if key in fields for state in fields[key].text.split()}

    def state(name: str, offset: int) -> ParsedNode:
        if name not in parsed.nodes:
            parsed.define(name, ParsedNode(offset, name))
        return parsed.nodes[name]

    parsed.root = state(start.text.strip(), start.offset).name
    for (parent, action, child), offset in _rows(fields["successors"], 3):
        state(child, offset)
        if parent not in ended:
            state(parent, offset).children.append(Edge(child, offset, action))
    for (name, number), offset in _rows(fields["evaluation"], 2):
        if name in ended:
            state(name, offset).value = value_of(number, offset)
        else:
            state(name, offset).estimate = value_of(number, offset)


def _read_search(fields: dict[str, _Field], parsed: ParsedTree) -> None:
    """Read the players and the settings. The first agent is MAX, and a unit of depth is one move of every agent."""
    agents, depth, algorithm = _count(fields["num_agents"]), _count(fields["depth"]), fields["alg"]
    plain = Settings(algorithm=Algorithm.MINIMAX)
    searches: dict[str, tuple[Kind, Settings]] = {
        "MinimaxAgent": (Player.MIN, plain),
        "AlphaBetaAgent": (Player.MIN, COURSES["berkeley"].settings),
        "ExpectimaxAgent": (CHANCE, plain),
    }
    if algorithm.text not in searches:
        cause = msg("“{name}” is not an agent that abgui knows. Those are {known}.")
        raise ParseError(algorithm.offset, cause.fill(name=excerpt(algorithm.text), known=list(searches)))
    others, settings = searches[algorithm.text]
    parsed.turns = (Player.MAX, *[others] * (agents - 1))
    parsed.settings = replace(settings, depth=depth * agents)


def _count(field: _Field) -> int:
    if not (re.fullmatch("[0-9]{1,3}", field.text.strip()) and 1 <= int(field.text) <= _MOST_AGENTS):
        raise ParseError(field.offset, msg("This should be a whole number from 1 to {most}.", most=_MOST_AGENTS))
    return int(field.text)
