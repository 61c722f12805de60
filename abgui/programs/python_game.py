"""A game that runs in the user's own Python, and the ordinary tree that is built from it."""

import math
import random
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from operator import mul
from pathlib import Path
from typing import NamedTuple, Self

from abgui.explain.language import Language
from abgui.formats.reading import read_text
from abgui.games.expansion import Expansion
from abgui.games.game import Game, Move
from abgui.programs.guest import SECONDS_A_CALL, SECONDS_TO_LOAD, Guest, GuestFailure, Json
from abgui.programs.printed_boards import board_in
from abgui.support.limits import MAX_LEVELS, MAX_NODES
from abgui.support.message import Count, Message, Refusal, excerpt, msg
from abgui.support.progress import collector_paused, report
from abgui.support.text import on_one_line
from abgui.tree import CHANCE, GameRules, Kind, Node, Player, Tree, Value
from abgui.tree.edits import change_settings
from abgui.tree.values import as_decimal, parse_value

_LONGEST_LABEL = 24  # characters, of a move or of a state that is no board
_BATCH = 2000
_PROBES = 5
_LARGEST_DENOMINATOR = 50_000  # That of six dice is below it.
_KINDS: dict[str | None, Kind | None] = {"max": Player.MAX, "min": Player.MIN, "chance": CHANCE, None: None}
_UNSUITABLE = {
    "no-game": msg("No game was found in it. Name a class, an object, or a variable that holds a tree."),
    "several-games": msg("It has several games: {text}. Name one of them."),
    "no-such-name": msg("It has nothing called “{text}”."),
    "not-a-game": msg(
        "“{text}” is not a game that abgui knows how to play. It needs initial, to_move, actions, result, "
        "terminal_test and utility; or easyAI’s possible_moves, make_move, is_over and scoring."
    ),
    "needs-arguments": msg("{text} needs arguments. Give them after its name, as in {text}(3)."),
    "no-probability": msg("Chance moves in this game, so it needs a method probability(state, action)."),
    "no-scoring": msg("This game has no method scoring, so its positions have no value."),
    "not-a-number": msg("The game gives {text} where a value, an estimate or a probability is needed."),
    "third-player": msg("The game has more than two players: {text}."),
    "no-moves": msg("The game is not over at “{text}”, but it has no move there."),
    "changes-its-state": msg(
        "Playing a move changes the state that it is given. result must return a new one, as from copy.deepcopy."
    ),
    "not-a-node": msg("A {text} in the tree has neither children nor a value, under a name that abgui knows."),
    "tree-too-large": msg("That tree leads back into itself, or has more than {text} parts."),
}


class GameSource(NamedTuple):
    file: Path
    name: str = ""  # of a class, an object or a variable. Empty for the file's only game.
    estimate: str = ""  # the name of a function
    python: str | None = None


class _Label(str):
    """A node's board or name, which remembers its position for as long as the tree is in memory."""

    game: "PythonGame"
    position: int


class _Known(NamedTuple):
    kind: Kind | None  # None once the game is over
    leaf: Node


class PythonGame(Game[int]):
    is_irregular = True

    def __init__(self, source: GameSource, depth: int | None, say: Language) -> None:
        """Start the user's Python on their file. Its start is position 0. Close the game when it is done with."""
        super().__init__(GameRules("", depth))
        self._say, self._known, self._moves = say, list[_Known](), dict[int, list[Move[int]]]()
        self._guest = Guest("abgui_game.py", source.file, source.python)
        try:
            limits = {"load_seconds": SECONDS_TO_LOAD, "seconds": SECONDS_A_CALL}
            wanted = {"name": source.name, "estimate": source.estimate, "wants_estimates": depth is not None}
            opened = self.ask("open", SECONDS_TO_LOAD, **wanted, **limits)
        except BaseException:
            self.close()
            raise
        self.title = on_one_line(opened["name"].partition("(")[0]) or source.file.stem
        self.has_an_estimate: bool = opened.get("has_an_estimate", False)
        self.held_tree: str | None = opened.get("tree")  # as text, if the name is that of a tree and not of a game
        if self.held_tree is not None:
            self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._guest.close()

    @property
    def is_running(self) -> bool:
        return self._guest.is_running

    def ask(self, do: str, most_seconds: float, **arguments: object) -> Json:
        if not self.is_running:
            raise Refusal(msg("Your game has been stopped. Load its file again to go on with it."))
        try:
            answer = self._guest.ask(do, most_seconds, **arguments)
            self._known += [
                self._described(len(self._known) + rank, *each) for rank, each in enumerate(answer.get("positions", ()))
            ]
        except Refusal as refusal:
            self.close()  # It may know of positions that were never told.
            if isinstance(refusal, GuestFailure) and (said := _UNSUITABLE.get(refusal.failure.kind)):
                raise Refusal(said.fill(text=refusal.failure.text)) from None
            raise
        return answer

    def _label(self, text: str, position: int) -> _Label:
        label = _Label(text)
        label.game, label.position = self, position
        return label

    def _described(self, position: int, kind: str | None, value: str | None, estimate: str | None, text: str) -> _Known:
        board = board_in(text)
        name = "" if board else excerpt(on_one_line(text), _LONGEST_LABEL)
        leaf = Node(
            value=None if value is None else _value_of(value),
            estimate=None if estimate is None else _value_of(estimate),
            board=self._label(board, position) if board else "",
            name="" if board else self._label(name, position),
        )
        return _Known(_KINDS[kind], leaf)

    def prepare(self, positions: Iterable[int]) -> None:
        waiting = [each for each in positions if each not in self._moves and self._known[each].kind]
        while waiting:
            report(0)
            expanded = self.ask("expand", 2 * SECONDS_A_CALL, positions=waiting[:_BATCH])["moves"]
            for position, moves in zip(waiting, expanded, strict=False):
                self._moves[position] = [
                    Move(excerpt(on_one_line(name), _LONGEST_LABEL), after, share and _value_of(share))
                    for name, after, share in moves
                ]
            del waiting[: len(expanded)]

    def moves(self, position: int) -> list[Move[int]]:
        if position not in self._moves:
            self.prepare([position])
        return self._moves.get(position, [])

    def leaf(self, position: int, mover: Kind) -> Node:
        return self._known[position].leaf

    def turn(self, position: int) -> Kind | None:
        return self._known[position].kind

    def position_at(self, node: Node) -> int | None:
        labels = (each for each in (node.board, node.name) if isinstance(each, _Label) and each.game is self)
        return next((label.position for label in labels), None)

    def repeated(self, position: int) -> Node:
        leaf = self._known[position].leaf
        name = msg("{state} (repeat)", state=leaf.name) if leaf.name else msg("repeat")
        return Node(value=0, board=leaf.board, name=self._label(self._say(name), position))

    def tree(self) -> Tree:
        if self.held_tree is not None:
            return self._read(self.held_tree)
        self._refuse_a_vast_tree()
        shape = Tree(levels=self._levels(), title=self.title)
        with collector_paused():
            return replace(shape, root=Expansion(self, shape.level).subtree(0, shape.level(0), 0, self.rules.depth))

    def _read(self, text: str) -> Tree:
        try:
            tree = replace(read_text(text).tree, title=self.title)
        except Refusal as refusal:
            cause = refusal.message.fields.get("cause", refusal.message)  # Its place is in a text that nobody has seen.
            raise Refusal(msg("{source}: {cause}", source=self.title, cause=cause)) from None
        limited = change_settings(tree, depth=self.rules.depth) if self.rules.depth else tree
        if limited.limit and limited.searched.root.empty:
            said = msg("“{name}” is a finished tree, with no estimates at depth {depth}. Build it with no depth.")
            raise Refusal(said.fill(name=self.title, depth=limited.limit))
        return limited

    def notices(self, tree: Tree) -> list[Message]:
        """What the user should know about a tree that has been built."""
        if self.held_tree is None and tree.root.horizon is not None and not self.has_an_estimate:
            return [msg("No estimate was named, so every unfinished position is estimated at 0.")]
        return []

    def _line(self, choose: random.Random | None) -> list[int]:
        """The positions of one line of play, by the first moves or at random."""
        line = [0]
        while len(line) <= (self.rules.depth or MAX_LEVELS) and (moves := self.moves(line[-1])):
            position = (choose.choice(moves) if choose else moves[0]).position
            if position in line:
                break
            line.append(position)
        return line

    def _levels(self) -> tuple[Kind, ...]:
        """Who plays on each level of a long line, without those at its end that only alternate."""
        line = max((self._line(each) for each in (None, random.Random(0))), key=len)
        levels = tuple(filter(None, map(self.turn, line))) or (Player.MAX,)
        while len(levels) > 1 and Tree(levels=levels[:-1]).level(len(levels) - 1) is levels[-1]:
            levels = levels[:-1]
        return levels

    def _refuse_a_vast_tree(self) -> None:
        """Counting would take hours where each move is played in Python. Knuth's estimate takes a few lines."""
        sizes = []
        for line in (self._line(random.Random(seed))[:-1] for seed in range(_PROBES)):
            sizes.append(list(accumulate((len(self.moves(position)) for position in line), mul)))
        if min(map(sum, sizes)) > 5 * MAX_NODES:
            depth = max(sum(size <= 5000 for size in sizes[0]), 1)
            said = msg("That tree would have far more than {limit} nodes. Give a smaller depth, such as {depth}.")
            raise Refusal(said.fill(limit=Count(MAX_NODES), depth=depth))


def _value_of(text: str) -> Value:
    """A float is the simple fraction that it stands for, as 1/6 for 0.1666…, or else is taken to 12 digits."""
    if "." not in text and "e-" not in text:
        return parse_value(text)
    simple = Fraction(float(text)).limit_denominator(_LARGEST_DENOMINATOR)
    if simple.denominator > 1 and math.isclose(simple, float(text), rel_tol=1e-14):
        return as_decimal(simple)
    return parse_value(f"{float(text):.12g}")
