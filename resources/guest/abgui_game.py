"""Plays the user's game for abgui, which knows each position by a number, and builds the tree itself."""

from __future__ import annotations

import copy
import time
import types
from typing import Any, Hashable

from abgui_guest import Json, Server, Unsuitable
from abgui_styles import Cs50, EasyAi, Textbook, in_order, made, only_game, style_of
from abgui_variable import TreeText, spelt, with_a_root

_CS50 = ("initial_state", "player", "actions", "result", "terminal", "utility")
_SECONDS_A_BATCH = 0.1
_LONGEST_PRINT = 4000  # characters


class Table:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._states: list[Any] = []
        self._keys: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}
        self._players: list[object] = []  # MAX, then MIN
        self._described: list[list[object]] = []  # the states that abgui has not yet been told of

    def open(self, name: str, estimate: str, wants_estimates: bool, load_seconds: float, seconds: float) -> Json:
        names = self._server.load(load_seconds)
        self._seconds, self._wants_estimates = seconds, wants_estimates
        self._estimate = self._named(estimate, names) if estimate else None
        if not name and all(callable(names.get(each)) for each in _CS50):
            self._game: Textbook = Cs50(names)
        else:
            name = name or only_game(names)
            thing = self._named(name, names)
            style = style_of(thing)
            if style is None and (callable(thing) or isinstance(thing, (str, types.ModuleType))):
                raise Unsuitable("not-a-game", name)
            if style is None:
                return {"name": name, "tree": TreeText().of(with_a_root(thing))}
            thing = made(thing) if isinstance(thing, type) else thing
            if style is Textbook and not hasattr(thing, "initial"):
                raise Unsuitable("not-a-game", name)
            self._game = style(thing)
        self._find_who_starts()
        self._number_of(self._game.start)
        has_an_estimate = bool(self._estimate) or isinstance(self._game, EasyAi)
        return {"name": name, "has_an_estimate": has_an_estimate, "positions": self._news()}

    def _named(self, name: str, names: dict[str, Any]) -> Any:
        """A name of the file's, or an expression such as `Nim(piles=[1, 2])`."""
        if name.isidentifier() and name not in names:
            raise Unsuitable("no-such-name", name)
        return eval(name, dict(names))

    def _find_who_starts(self) -> None:
        game, state = self._game, self._game.start
        while _is_chance(game.mover(state)) and not game.is_over(state):
            state = game.after(state, in_order(game.moves(state))[0])
        self._players.append(game.mover(state))

    def _kind_of(self, mover: object) -> str:
        if _is_chance(mover):
            return "chance"
        if mover not in self._players:
            self._players.append(mover)
        if len(self._players) > 2:
            raise Unsuitable("third-player", ", ".join(map(str, self._players))[:100])
        return "max" if mover == self._players[0] else "min"

    def _number_of(self, state: Any) -> int:
        game, first = self._game, self._players[0]
        key = game.key(state)
        if key not in self._numbers:
            self._numbers[key] = len(self._states)
            self._states.append(state)
            self._keys.append(key)
            is_over = game.is_over(state)
            value = estimate = kind = None
            if is_over:
                value = spelt(game.value(state, first))
            else:
                kind = self._kind_of(game.mover(state))
            if self._wants_estimates and not is_over:
                estimate = spelt(self._estimate(state) if self._estimate else game.estimate(state, first))
            self._described.append([kind, value, estimate, game.text(state)[:_LONGEST_PRINT]])
        return self._numbers[key]

    def _news(self) -> list[list[object]]:
        news, self._described = self._described, []
        return news

    def expand(self, positions: list[int]) -> Json:
        """The moves of as many of these positions as take a moment."""
        game, end, expanded = self._game, time.monotonic() + _SECONDS_A_BATCH, []
        for number in positions:
            self._server.allow(self._seconds)
            state = self._states[number]
            moves, is_chance = in_order(game.moves(state)), _is_chance(game.mover(state))
            if not moves:
                raise Unsuitable("no-moves", " ".join(game.text(state).split())[:60])
            shares = [spelt(game.probability(state, move)) if is_chance else None for move in moves]
            states = [game.after(state, move) for move in moves]
            if not isinstance(game, EasyAi) and game.key(state) != self._keys[number]:
                raise Unsuitable("changes-its-state")
            expanded.append(list(zip(map(str, moves), map(self._number_of, states), shares)))
            if time.monotonic() > end:
                break
        return {"moves": expanded, "positions": self._news()}

    def choose(self, position: int, load_seconds: float, seconds: float) -> Json:
        """Ask a CS50 module's `minimax` for its move, with the file loaded afresh."""
        minimax, state = self._server.load(load_seconds)["minimax"], self._states[position]
        self._server.allow(seconds)
        self._server.note_printing()
        move, moves = minimax(copy.deepcopy(state)), in_order(self._game.moves(state))
        index = moves.index(move) if move in moves else None
        return {"text": repr(move)[:60], "move": index, "printing_line": self._server.file.printing_line}


def _is_chance(mover: object) -> bool:
    name = getattr(mover, "name", mover)
    return isinstance(name, str) and name.lower() == "chance"


if __name__ == "__main__":
    own = Server()
    table = Table(own)
    own.serve({"open": table.open, "expand": table.expand, "choose": table.choose})
