"""What the result of a search is worth: an estimate, a value, or a proof of how a game ends."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from abgui.explain.language import Mark
from abgui.explain.terms import about, estimated, statement
from abgui.games.proof import Ending, proven_ending
from abgui.search.trace import Trace, rests_on_estimates


class Standing(NamedTuple):
    ending: Ending | None  # if it is proven
    is_estimate: bool


# Working it out may take as long as the search, and several panels ask.
_STANDINGS: WeakKeyDictionary[Trace, Standing] = WeakKeyDictionary()


def standing(trace: Trace) -> Standing:
    if trace not in _STANDINGS:
        line = trace.best_line
        ending = proven_ending(trace.tree, trace.root.value, line[0]) if line else None
        _STANDINGS[trace] = Standing(ending, is_estimate=ending is None and rests_on_estimates(trace))
    return _STANDINGS[trace]


def result_statement(trace: Trace) -> Mark:
    """State the result as `A = 3` or, if it rests on estimates, `A ≈ 3`."""
    root = trace.root
    return estimated(trace, root) if standing(trace).is_estimate else statement(trace, root, root.known)


def result_value(trace: Trace) -> object:
    """The root's value as `3` or, if it rests on estimates, `≈ 3`."""
    return about(trace.root.value) if standing(trace).is_estimate else trace.root.value
