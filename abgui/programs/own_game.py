"""Checks a CS50 module's `minimax` on its own game, from the end backwards."""

import random
from collections.abc import Iterator
from pathlib import Path

from abgui.explain.language import language
from abgui.formats.disk import read_file
from abgui.games.expansion import Expansion
from abgui.programs.calls import is_a_cs50_module, is_unreadable, proposals, why_no_call
from abgui.programs.check_code import CodeReport, Fault, Finding, fault_of
from abgui.programs.guest import SECONDS_TO_LOAD, GuestFailure
from abgui.programs.python_game import GameSource, PythonGame
from abgui.search.solving import TrueValues
from abgui.support.limits import MAX_LEVELS
from abgui.support.message import Refusal, msg
from abgui.tree import Player, Tree

_GAMES_PLAYED = 40
_NODES_A_LEVEL = 6000  # in all the trees that start after the same number of moves
_SECONDS_A_MOVE = 6


def check_on_its_own_game(file: Path, python: str | None) -> CodeReport:
    source = read_file(file)
    if not (is_a_cs50_module(source) or is_unreadable(source)):
        for likely in proposals(source).values():
            sets = "".join(f' --set "{name}={expression}"' for name, expression in likely.sets)
            said = msg("Say how to call its function, with --call. Perhaps: {options}")
            raise Refusal(said.fill(options=f'--call "{likely.call}"{sets}'))
        raise Refusal(why_no_call(source))
    try:
        with PythonGame(GameSource(file, python=python), None, language("en")) as game:
            return _on_its_own_game(game)
    except GuestFailure as error:
        return CodeReport(Finding(fault_of(error.failure), None, error.failure), 0, 0, is_its_own_game=True)


def _on_its_own_game(game: PythonGame) -> CodeReport:
    report = CodeReport(None, 0, 0, gives_a_move=True, is_its_own_game=True)
    for position, tree in _trees_from_the_end(game):
        report = report._replace(trees=report.trees + 1, most_leaves=max(report.most_leaves, tree.root.leaves))
        try:
            limits = {"load_seconds": SECONDS_TO_LOAD, "seconds": _SECONDS_A_MOVE}
            answer = game.ask("choose", _SECONDS_A_MOVE + SECONDS_TO_LOAD, position=position, **limits)
        except GuestFailure as error:
            return report._replace(finding=Finding(fault_of(error.failure), tree, error.failure))
        report, values, index = report._replace(printing_line=answer["printing_line"]), TrueValues(tree), answer["move"]
        if index is None or values.of(tree.root.children[index], 1) != values.of(tree.root, 0):
            return report._replace(finding=Finding(Fault.MOVE, tree, move=answer["text"], move_index=index))
    if not report.trees:
        raise Refusal(msg("Its game has no position with a choice of moves, so there is nothing to try."))
    return report


def _trees_from_the_end(game: PythonGame) -> Iterator[tuple[int, Tree]]:
    """The positions of some games played at random, with their trees, the latest first and until they grow large."""
    rng, by_moves_played = random.Random(1), dict[int, dict[int, None]]()
    for _ in range(_GAMES_PLAYED):
        position = 0
        for played in range(MAX_LEVELS):
            if not (moves := game.moves(position)):
                break
            if len(moves) > 1:
                by_moves_played.setdefault(played, {})[position] = None
            position = rng.choice(moves).position
    expansions = {player: Expansion(game, Tree(levels=(player,)).level) for player in Player}
    for played in sorted(by_moves_played, reverse=True):
        trees: list[tuple[int, Tree]] = []
        for position in by_moves_played[played]:
            mover = game.turn(position)
            if isinstance(mover, Player) and sum(tree.root.size for _, tree in trees) < _NODES_A_LEVEL:
                trees.append((position, Tree(expansions[mover].subtree(position, mover, 0, None), (mover,))))
        yield from sorted(trees, key=lambda each: each[1].root.size)
        if any(tree.root.size > _NODES_A_LEVEL / 2 for _, tree in trees):
            return
