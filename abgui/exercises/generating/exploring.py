"""Looks for the patterns that one difficulty allows, for each best move in turn."""

from collections import Counter
from collections.abc import Callable, Container

from abgui.exercises.generating.climbing import Climber
from abgui.exercises.generating.difficulty import Difficulty, Pattern, Solved
from abgui.exercises.generating.refilling import Filled, Ranks, Refiller
from abgui.exercises.generating.request import SeededRandom
from abgui.support.progress import report
from abgui.tree import NodePath

# Effort is counted in searches, and not in seconds, so that every machine gives the same answer.
_LEAST_PATIENCE = 700  # with one best move, since its last new pattern
_PATIENCE_IN_NODES = 100_000  # A small tree is quick to search, and its rare patterns matter more.
_PATIENCE_OF_A_CLIMB = 100
_WALKS_BEFORE_A_CLIMB, _STEPS_OF_A_WALK = 25, 4
_FURTHEST = 2  # from the difficulty, that a walk may stray
_MOST_TRIES_OF_A_PATTERN = 12
_PLENTY = 40  # patterns for one best move. With so many, it no longer matters that some variants share theirs.


class Explorer:
    def __init__(
        self, model: Solved, refiller: Refiller, difficulty: Difficulty, suits: Callable[[Solved], bool], seed: str
    ) -> None:
        """`suits` says whether a tree of the right difficulty will do."""
        self.refiller = refiller
        self.difficulty = difficulty
        self._suits = suits
        self._random = SeededRandom(seed)
        self._climber = Climber(refiller, difficulty, self._random)
        self._model = Filled(refiller.ranks_of(model.tree), model)
        self.found: dict[Pattern, Filled] = {}  # a tree for each
        self._meetings: Counter[Pattern] = Counter()
        self._in_vain: Counter[NodePath] = Counter()  # trees searched for each best move since its last new pattern
        nodes = model.trace.tree.root.size * (2 if model.tree.has_chance else 1)
        self._patience = max(_LEAST_PATIENCE, _PATIENCE_IN_NODES // max(nodes, 20))
        moves = range(len(model.trace.tree.root.children))
        self.moves: list[NodePath] = [(index,) for index in moves] if model.pattern.best_move else [()]
        self._meet(self._model)

    def is_fit(self, solved: Solved) -> bool:
        return self.difficulty.is_met_by(solved) and self._suits(solved)

    @property
    def possible_moves(self) -> list[NodePath]:
        """The root's moves that are the best in some pattern, or may yet be found so."""
        return [move for move in self.moves if self._in_vain[move] < self._patience or self._with(move)]

    def stock_up(self, move: NodePath, wanted: int, used: Container[object] = ()) -> bool:
        """Look for this many patterns with this best move, besides those with `used` cuts. False if there are fewer."""
        while self._in_vain[move] < self._patience:
            known = self._with(move)
            if sum(pattern.read not in used for pattern in known) >= wanted or len(known) >= _PLENTY:
                return True
            self._look_for(move)
        return False

    def _with(self, move: NodePath) -> list[Pattern]:
        return [pattern for pattern in self.found if pattern.best_move == move]

    def _look_for(self, move: NodePath) -> None:
        """Look for a new pattern with this best move: by short walks from the known ones, or else by a climb."""
        known = len(self._with(move))
        for _ in range(_WALKS_BEFORE_A_CLIMB if known else 0):
            self._in_vain[move] += _STEPS_OF_A_WALK
            self._walk(self._seldom_met(move))
            if len(self._with(move)) > known:
                return
        climb = self._climber.climb(self._start_of_a_climb(move), _PATIENCE_OF_A_CLIMB, move)
        self._in_vain[move] += climb.steps
        if not climb.misses:
            self._meet(climb.nearest)

    def _start_of_a_climb(self, move: NodePath) -> Ranks:
        if self._random.fraction() < 0.5:
            return self.refiller.fresh(self._random)
        return self.refiller.changed(self._seldom_met(move), self._random)

    def _seldom_met(self, move: NodePath) -> Filled:
        """A tree whose pattern has seldom been met, since the unknown patterns lie near those."""
        patterns = self._with(move) or list(self.found)
        if not patterns:
            return self._model
        return self.found[min((self._random.pick(patterns) for _ in range(3)), key=self._meetings.__getitem__)]

    def _walk(self, here: Filled) -> None:
        report(0)
        for _ in range(_STEPS_OF_A_WALK):
            there = self.refiller.solved(self.refiller.changed(here, self._random), here)
            gap = self.difficulty.gap_in_counts(there.solved)
            if gap == 0:
                self._meet(there)
            if gap <= _FURTHEST:
                here = there

    def _meet(self, filled: Filled) -> None:
        """Keep this tree if it is fit and its pattern is new.

        A pattern that has often proved unfit is tried less and less: it may well have no fit tree.
        """
        pattern = filled.solved.pattern
        self._meetings[pattern] += 1
        is_worth_a_try = self._random.fraction() * self._meetings[pattern] < _MOST_TRIES_OF_A_PATTERN
        if pattern not in self.found and is_worth_a_try and self.is_fit(filled.solved):
            self.found[pattern] = filled
            self._in_vain[pattern.best_move] = 0
