"""The three ways of writing a game that abgui knows, each behind the methods of the first."""

from __future__ import annotations

import contextlib
import copy
import enum
import inspect
import io
import marshal
import types
from typing import Any, Hashable

from abgui_guest import Unsuitable

_PLAIN = (int, float, str, bytes, bool, type(None))
_OF_EASYAI = ("players", "current_player", "nplayer", "nmove")


def key_of(thing: Any, within: tuple[int, ...] = ()) -> Hashable:
    """Something that is equal for equal states, whatever they are made of."""
    kind = type(thing)
    if kind in _PLAIN or isinstance(thing, (enum.Enum, type, types.FunctionType, types.ModuleType)):
        return thing  # type: ignore[no-any-return]
    if id(thing) in within:
        return within.index(id(thing))
    within = (*within, id(thing))
    if isinstance(thing, (list, tuple)):
        return tuple(thing) if _are_plain(thing) else tuple([key_of(each, within) for each in thing])
    if isinstance(thing, dict):
        values = thing.values() if _are_plain(thing.values()) else [key_of(each, within) for each in thing.values()]
        return frozenset(zip(thing, values))
    if isinstance(thing, (set, frozenset)):
        return frozenset(thing)
    if hasattr(thing, "tobytes") and getattr(thing, "dtype", None) != object:  # noqa: E721 - it is numpy's
        return getattr(thing, "shape", ()), thing.tobytes()
    if kind.__hash__ is not None and _defines(thing, "__eq__"):
        return thing  # type: ignore[no-any-return]
    fields = {**getattr(thing, "__dict__", {}), **{name: getattr(thing, name, None) for name in _slots_of(kind)}}
    return (id(kind), key_of(fields, within)) if fields or hasattr(thing, "__dict__") else object()


def _are_plain(things: Any) -> bool:
    """True for numbers, strings and tuples of them. Both tests run in C, which matters: every state comes here."""
    try:
        hash(tuple(things))
        marshal.dumps(tuple(things))
    except (TypeError, ValueError):
        return False
    return True


def _slots_of(kind: type) -> list[str]:
    return [name for each in kind.__mro__ for name in getattr(each, "__slots__", ())]


def _defines(thing: object, method: str) -> bool:
    return getattr(type(thing), method) is not getattr(object, method)


def _printed(show: Any, *arguments: object) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as text:
        returned = show(*arguments)
    return returned if isinstance(returned, str) else text.getvalue()


def _as_text(state: Any) -> str:
    """A grid comes as its rows. An object with no words of its own comes as its fields."""
    rows = state.tolist() if hasattr(state, "tolist") else state
    if isinstance(rows, (list, tuple)) and len(rows) > 1 and all(isinstance(row, (list, tuple)) for row in rows):
        marks = {None: ".", "": ".", " ": ".", 0: "."}
        cells = [[marks.get(cell, str(cell)) if type(cell) in _PLAIN else "??" for cell in row] for row in rows]
        if any("-1" in row for row in cells):
            cells = [[{"1": "X", "-1": "O"}.get(cell, cell) for cell in row] for row in cells]
        if len(set(map(len, cells))) == 1 and all(len(cell) == 1 for row in cells for cell in row):
            return "\n".join(map(" ".join, cells))
    if isinstance(state, tuple) and not _defines(state, "__str__"):
        return "(" + ", ".join(map(str, state)) + ")"
    if not _defines(state, "__str__") and not _defines(state, "__repr__"):
        fields = {name: each for name, each in getattr(state, "__dict__", {}).items() if name not in _OF_EASYAI}
        return _as_text(fields["board"]) if "board" in fields else ", ".join(map(str, fields.values()))
    return str(state)


def in_order(moves: Any) -> list[Any]:
    if not isinstance(moves, (set, frozenset)):
        return list(() if moves is None else moves)
    try:
        return sorted(moves)
    except TypeError:
        return sorted(moves, key=repr)


class Textbook:
    """A game in the style of Russell and Norvig."""

    def __init__(self, game: Any) -> None:
        self.game, self.start = game, game.initial
        self.is_over = game.terminal_test if hasattr(game, "terminal_test") else game.is_terminal
        self.mover, self.moves, self.after = game.to_move, game.actions, game.result

    def value(self, state: Any, first: object) -> Any:
        return self.game.utility(state, first)

    def probability(self, state: Any, move: object) -> Any:
        if not hasattr(self.game, "probability"):
            raise Unsuitable("no-probability")
        return self.game.probability(state, move)

    def estimate(self, state: Any, first: object) -> Any:
        return 0

    def key(self, state: Any) -> Hashable:
        return key_of(state)

    def text(self, state: Any) -> str:
        shown = _printed(self.game.display, state) if hasattr(self.game, "display") else ""
        says_more = "\n" in shown.strip() or shown.strip() not in ("", str(state))
        return shown if says_more else _as_text(state)


class Cs50(Textbook):
    """Its utility is 1 where X wins, and X starts."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.game, self.start, self._utility = None, names["initial_state"](), names["utility"]
        self.is_over, self.mover, self.moves, self.after = (
            names[each] for each in ("terminal", "player", "actions", "result")
        )

    def value(self, state: Any, first: object) -> Any:
        return self._utility(state)


class EasyAi(Textbook):
    """The game is its own state, and scores for the player to move."""

    def __init__(self, game: Any) -> None:
        self.game, self.start = None, game
        self._turn = "current_player" if hasattr(game, "current_player") else "nplayer"
        self.is_over, self.moves = (lambda state: state.is_over()), (lambda state: state.possible_moves())
        self.mover, self.after = (lambda state: getattr(state, self._turn)), self._after

    def _after(self, state: Any, move: object) -> Any:
        state = copy.deepcopy(state)
        state.make_move(move)
        if hasattr(state, "switch_player"):
            state.switch_player()
        else:
            setattr(state, self._turn, 3 - self.mover(state))
        return state

    def value(self, state: Any, first: object) -> Any:
        if not hasattr(state, "scoring"):
            raise Unsuitable("no-scoring")
        return state.scoring() if self.mover(state) == first else -state.scoring()

    estimate = value

    def key(self, state: Any) -> Hashable:
        players = [{**vars(player), "AI_algo": None} for player in getattr(state, "players", None) or ()]
        return key_of({**vars(state), "players": players, "nmove": None})

    def text(self, state: Any) -> str:
        return _printed(state.show) if hasattr(state, "show") else _as_text(state)


def style_of(thing: Any) -> type[Textbook] | None:
    if all(hasattr(thing, name) for name in ("possible_moves", "make_move", "is_over")):
        return EasyAi
    has_an_end = hasattr(thing, "terminal_test") or hasattr(thing, "is_terminal")
    return (
        Textbook
        if has_an_end and all(hasattr(thing, name) for name in ("to_move", "actions", "result", "utility"))
        else None
    )


def made(kind: Any) -> Any:
    """An object of a class that needs nothing but, perhaps, easyAI's two players."""
    parameters = inspect.signature(kind).parameters
    given = {"players": [types.SimpleNamespace(name=name) for name in "12"]} if "players" in parameters else {}
    try:
        inspect.signature(kind).bind(**given)
    except TypeError:
        raise Unsuitable("needs-arguments", kind.__name__) from None
    return kind(**given)


def _is_a_mere_base(kind: type) -> bool:
    code = getattr(getattr(kind, "actions", None), "__code__", None)
    return inspect.isabstract(kind) or kind.__name__ == "Game" or "NotImplementedError" in getattr(code, "co_names", ())


def only_game(names: dict[str, Any]) -> str:
    """The name of the file's one game. One that it makes or defines comes before those that it only imports."""
    games = {
        name: thing for name, thing in names.items() if not isinstance(thing, types.ModuleType) and style_of(thing)
    }
    classes = [name for name, thing in games.items() if isinstance(thing, type) and not _is_a_mere_base(thing)]
    own = [name for name in classes if games[name].__module__ == names["__name__"]]
    found = [name for name, thing in games.items() if not isinstance(thing, type)] or own or classes
    if len(found) != 1:
        raise Unsuitable("several-games" if found else "no-game", ", ".join(found))
    return found[0]
