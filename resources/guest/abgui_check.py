"""Calls a student's function on trees, and says what it returned and which leaves it read. abgui judges."""

from __future__ import annotations

import ast
import math
import numbers
import sys
import types
from typing import Any

from abgui_guest import Json, Server, Unsuitable
from abgui_position import Game, Habits, Log, Move, Nested, Position, evaluate, lists_of, meaning_of


class Checker:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._habits: Habits | None = None

    def prepare(self, call: str, sets: list[list[str]], load_seconds: float, seconds: float) -> Json:
        self._load_seconds, self._seconds = load_seconds, seconds
        self._call = compile(call, "<call>", "eval")
        self._sets = [(name, compile(text, "<call>", "eval")) for name, text in sets if "." not in name]
        self._aliases = {name.partition(".")[2]: text.rpartition(".")[2] for name, text in sets if "." in name}
        for meant in self._aliases.values():
            if meaning_of(meant) is None:
                raise Unsuitable("unknown-alias", meant)
        texts = [call, *(text for _, text in sets)]
        self._uses_lists = any(
            getattr(node, "id", "") == "tree" for text in texts for node in ast.walk(ast.parse(text))
        )
        return {}

    def _run(self, tree: Nested, *, is_watched: bool) -> tuple[list[Json], Log]:
        theirs = self._server.load(self._load_seconds)
        self._habits = self._habits or Habits(self._server.file.source, self._aliases)
        log, depth, node = Log(tree, self._server.file, self._habits), 0, tree
        self._log = log
        while isinstance(node, list):
            node, depth = node[0], depth + 1
        lists, game = lists_of(tree, log if is_watched else None), Game(log)
        assert isinstance(lists, list)
        children = list(lists)  # The program may take the lists apart.
        ours = {"tree": lists, "position": game.initial, "game": game, "evaluate": evaluate, "depth": depth}
        self._server.allow(self._seconds)
        for name, code in self._sets:
            theirs[name] = eval(code, {**theirs, **ours, "inf": math.inf})
        result = eval(self._call, {**theirs, **ours, "inf": math.inf})
        is_several = isinstance(result, (tuple, list, dict)) and not any(result is child for child in children)
        if is_several and not _is_a_line_of_play(result):
            things = list(result.values() if isinstance(result, dict) else result)
        else:
            things = [result]
        return [_described(thing, children) for thing in things[:5]], log

    def run(self, tree: Nested) -> Json:
        """Nested lists are run twice, since a program may notice leaves that are watched: `type(leaf) is int`."""
        things, log = self._run(tree, is_watched=False)
        has_reads = True
        if self._uses_lists:
            try:
                again, log = self._run(tree, is_watched=True)
                has_reads = again == things
            except Exception:
                has_reads = False
        return {
            "things": things,
            "reads": log.reads if has_reads else None,
            "is_touched": log.is_touched,
            "words": sorted(log.words),
            "printing_line": self._server.file.printing_line,
        }

    def follow(self, tree: Nested) -> Json:
        """Run once more, line by line. For each loop that is left early, give how many reads came before it."""
        file, exits, returns = self._server.file, [], []
        loops = [node for node in ast.walk(ast.parse(file.source)) if isinstance(node, (ast.For, ast.While))]
        leaving = {
            node.lineno for loop in loops for node in ast.walk(loop) if isinstance(node, (ast.Break, ast.Return))
        }
        last_lines: dict[int, int] = {}

        def trace(frame: types.FrameType, event: str, _: object) -> Any:
            if frame.f_code.co_filename != file.path or self._server.is_loading:
                return None
            # `if alpha >= beta: break` is one line, which has left its loop if the next is not in that loop.
            last = last_lines.get(id(frame), 0)
            spans = [
                (loop.lineno, loop.end_lineno or 0) for loop in loops if loop.lineno <= last <= (loop.end_lineno or 0)
            ]
            if last in leaving and (event == "return" or not max(spans)[0] <= frame.f_lineno <= max(spans)[1]):
                exits.append([len(self._log.reads), last])
            last_lines[id(frame)] = frame.f_lineno
            if event == "return":
                returns.append(last_lines.pop(id(frame)))
            return trace

        sys.settrace(trace)
        try:
            _, log = self._run(tree, is_watched=self._uses_lists)
        finally:
            sys.settrace(None)
        statements = [node for node in ast.walk(ast.parse(file.source)) if isinstance(node, ast.Return)]
        is_returned = returns and any(node.lineno <= returns[-1] <= (node.end_lineno or 0) for node in statements)
        return {"reads": log.reads, "exits": exits, "returning_line": returns[-1] if is_returned else None}


def _is_a_line_of_play(thing: object) -> bool:
    return (
        isinstance(thing, (list, tuple)) and bool(thing) and all(isinstance(each, (Move, Position)) for each in thing)
    )


def _described(thing: Any, children: list[Nested]) -> Json:
    """What was returned, with the number that it is, or the index of the root's child that it stands for."""
    text = repr(thing)[:60]
    if _is_a_line_of_play(thing):
        thing = next((each for each in thing if isinstance(each, Move) or each._path), thing[0])
    is_a_child = any(child is thing for child in children)
    if isinstance(thing, (list, tuple)) and thing and not is_a_child and all(type(each) is int for each in thing):
        thing = thing[0]  # a line of play, by its indexes
    if isinstance(thing, Position):
        return {"text": text, "move": thing._path[0] if len(thing._path) == 1 else None}
    if isinstance(thing, Move):
        return {"text": text, "move": int(thing.split()[1]) - 1}
    if isinstance(thing, numbers.Real) and not isinstance(thing, bool):
        return {"text": text, "number": float(thing)}
    return {"text": text, "move": next((index for index, child in enumerate(children) if child is thing), None)}


if __name__ == "__main__":
    own = Server()
    own.note_printing()
    checker = Checker(own)
    own.serve({"prepare": checker.prepare, "run": checker.run, "follow": checker.follow})
