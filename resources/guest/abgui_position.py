"""A tree of nested lists, dressed as whatever a student's program expects: a position, a game, or the lists themselves.

Each notes the leaves that are read.
"""

from __future__ import annotations

import ast
import sys
from typing import Any, Callable, List, Tuple, Union

from abgui_guest import Unsuitable, UserFile

Nested = Union[int, List["Nested"]]
Path = Tuple[int, ...]

# The closed table of names. Each may be used as a method or as an attribute, in either spelling: `is_over`, `isOver`.
_NAMES = {
    "children": "children childs child_nodes successors next_states subtrees enfants fils successeurs",
    "moves": "moves legal_moves possible_moves available_moves valid_moves all_moves actions legal_actions "
    "available_actions possible_actions valid_actions legal_pacman_actions coups coups_possibles",
    "after": "next_state generate_successor generate_child generate_pacman_successor pacman_next_state successor "
    "child result after forecast_move",
    "play": "push make_move play play_move do_move apply_move apply_action apply move jouer",
    "undo": "pop undo undo_move unmake_move take_back annuler",
    "over": "is_game_over game_over is_over is_terminal terminal terminal_test is_leaf is_end is_finished is_win "
    "est_feuille est_terminal est_fini",
    "never": "is_lose is_draw is_tie is_stalemate is_checkmate",
    "value": "value score evaluate evaluation eval utility heuristic heuristic_value valeur evaluer",
    "turn": "turn is_max is_maximizing is_max_turn maximizing",
    "copy": "copy clone",
    "key": "key hash fen name label nom",
    "agents": "num_agents",
}
_MEANINGS = {name.replace("_", ""): meaning for meaning, names in _NAMES.items() for name in names.split()}


def meaning_of(name: str) -> str | None:
    plain = name.replace("_", "").lower()
    return (
        None if name.startswith("_") else _MEANINGS.get(plain) or _MEANINGS.get(plain[3:] if plain[:3] == "get" else "")
    )


class UnknownName(Unsuitable, AttributeError):
    """It is an AttributeError too, so that `hasattr` works."""


class Habits:
    """What the program's text tells of the names that programs use in two ways."""

    def __init__(self, source: bytes, aliases: dict[str, str]) -> None:
        self.aliases = aliases
        nodes = list(ast.walk(ast.parse(source)))
        calls = [node for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)]
        alone = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        self.called = {call.func.attr for call in calls}  # type: ignore[attr-defined]
        tests = [node for node in nodes if isinstance(node, ast.Compare) and isinstance(node.left, ast.Attribute)]
        with_none = [test for test in tests if getattr(test.comparators[0], "value", 0) is None]
        self.may_be_none = {"value", *(test.left.attr for test in with_none)}  # type: ignore[attr-defined]
        # `new = state.make_move(move)` wants another position, where `board.make_move(move)` changes this one.
        self.with_a_result = {call.func.attr for call in calls if id(call) not in alone}  # type: ignore[attr-defined]


class Log:
    """What a program does to one tree."""

    def __init__(self, tree: Nested, file: UserFile, habits: Habits) -> None:
        self.tree, self.habits, self._file = tree, habits, file
        self.is_touched = False
        self.reads: list[tuple[Path, list[int]]] = []  # each with the lines of the two innermost calls
        self.words: set[str] = set()  # the names in the functions that read
        self._codes: set[object] = set()

    def read(self, path: Path) -> None:
        self.is_touched = True
        frames = self._file.frames(sys._getframe(), 2)
        self.reads.append((path, [frame.f_lineno for frame in frames]))
        for code in {frame.f_code for frame in frames} - self._codes:
            self._codes.add(code)
            self.words.update(code.co_varnames, code.co_freevars, code.co_names, [code.co_name])


class _Listed(List[Any]):
    def __call__(self, *_: object, **__: object) -> list[Any]:
        return list(self)


class _Number(int):
    def __call__(self, *_: object, **__: object) -> int:
        return int(self)


class _Truth(int):
    def __call__(self, *_: object, **__: object) -> bool:
        return bool(self)


class _Text(str):
    def __call__(self) -> str:
        return str(self)


class Move(str):
    """It is a string, as Pacman's are. Its number counts from 1."""


class Position:
    def __init__(self, log: Log, path: Path = ()) -> None:
        self._log, self._path = log, path
        self._children: dict[Path, list[Position]] = {}  # A program may keep its own notes on them.

    def _node(self) -> Nested:
        node = self._log.tree
        self._log.is_touched = True
        for index in self._path:
            node = node[index]  # type: ignore[index]
        return node

    def _moves(self) -> list[Move]:
        node = self._node()
        return [Move(f"move {rank + 1}") for rank in range(len(node))] if isinstance(node, list) else []

    def _after(self, *arguments: object) -> Position:
        """The move comes last: Pacman gives the agent first."""
        move = arguments[-1] if arguments else None
        if isinstance(move, Position) and move._path and move._path[:-1] == self._path:
            return Position(self._log, move._path)
        if move not in self._moves():
            raise ValueError(f"{move!r} is not a move of this position")
        return Position(self._log, (*self._path, self._moves().index(move)))

    def _play(self, move: object, *_: object) -> None:
        self._path = self._after(move)._path

    def _undo(self, *_: object) -> Move:
        if not self._path:
            raise IndexError("there is no move to take back")
        self._path, last = self._path[:-1], self._path[-1]
        return self._moves()[last]

    def _value(self) -> int:
        """An unfinished position is estimated at 0."""
        node = self._node()
        self._log.read(self._path)
        return 0 if isinstance(node, list) else node

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        habits, node = self._log.habits, self._node()
        meaning = meaning_of(habits.aliases.get(name, name))
        if meaning == "children":
            fresh = [self._after(move) for move in self._moves()]
            return _Listed(self._children.setdefault(self._path, fresh))
        if meaning == "value" and name in habits.may_be_none - habits.called and isinstance(node, list):
            return None  # That is how such programs tell a leaf.
        if meaning == "value":
            return (lambda *_, **__: self._value()) if name in habits.called else _Number(self._value())
        if meaning == "turn":
            return (_Truth if name in habits.called else bool)(len(self._path) % 2 == 0)
        answers: dict[str | None, Callable[[], Any]] = {
            "moves": lambda: _Listed(self._moves()),
            "after": lambda: self._after,
            "play": lambda: (lambda move, *_: self._after(move)) if name in habits.with_a_result else self._play,
            "undo": lambda: self._undo,
            "over": lambda: _Truth(not isinstance(node, list)),
            "never": _Truth,
            "copy": lambda: self.__copy__,
            "key": lambda: _Text(self),
            "agents": lambda: _Number(2),
        }
        if meaning not in answers:
            raise UnknownName("unknown-name", name)
        return answers[meaning]()

    def __copy__(self) -> Position:
        return Position(self._log, self._path)

    def __deepcopy__(self, _: object) -> Position:
        return self.__copy__()

    def __repr__(self) -> str:
        """Equal subtrees on one level are one position, reached twice."""
        return f"<level {len(self._path)}: {self._node()}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __getitem__(self, _: object) -> None:
        raise Unsuitable("indexed")


def evaluate(position: Position, *_: object, **__: object) -> int:
    return position._value() if isinstance(position, Position) else position


class Game:
    """A game as Russell and Norvig write one."""

    def __init__(self, log: Log) -> None:
        self.initial = Position(log)

    def to_move(self, state: Position) -> str:
        return "MIN" if len(state._path) % 2 else "MAX"

    def actions(self, state: Position) -> list[Move]:
        return state._moves()

    def result(self, state: Position, move: Move) -> Position:
        return state._after(move)

    def is_terminal(self, state: Position) -> bool:
        return not state._moves()

    terminal_test = is_terminal

    def utility(self, state: Position, player: str = "MAX") -> int:
        return -state._value() if player == "MIN" else state._value()

    def __getattr__(self, name: str) -> Any:
        raise UnknownName("unknown-in-game", name)


class WatchedLeaf(int):
    """A leaf of nested lists. It counts as read when it is compared or reckoned with."""

    log: Log
    path: Path

    __hash__ = int.__hash__

    def __deepcopy__(self, _: object) -> WatchedLeaf:
        return self


def _noting(name: str) -> Callable[..., Any]:
    def method(*numbers: Any) -> Any:
        for number in numbers:
            if isinstance(number, WatchedLeaf):
                number.log.read(number.path)
        if not all(isinstance(number, (int, float)) for number in numbers):
            return NotImplemented
        if all(isinstance(number, int) for number in numbers):
            return getattr(int, name)(*numbers)
        return getattr(float, name)(*map(float, numbers))

    return method


for _name in ("lt", "le", "gt", "ge", "neg", "mul", "rmul"):
    setattr(WatchedLeaf, f"__{_name}__", _noting(f"__{_name}__"))


def lists_of(node: Nested, log: Log | None, path: Path = ()) -> Nested:
    """A copy of the tree, for the program to keep. With a `log`, its leaves are watched."""
    if isinstance(node, list):
        return [lists_of(child, log, (*path, index)) for index, child in enumerate(node)]
    if log is None:
        return node
    leaf = WatchedLeaf(node)
    leaf.log, leaf.path = log, path
    return leaf
