"""The words for reading a leaf: how the search got there, and where its number comes from."""

from abgui.explain import terms
from abgui.explain.language import Mark
from abgui.explain.positions import is_played, side_at, why_scored
from abgui.explain.terms import name
from abgui.search.steps import Reading
from abgui.search.trace import Trace
from abgui.search.visit import Visit
from abgui.support.message import Message, msg

_NODES_NAMED = 5  # on the way down to a leaf


def reading(trace: Trace, step: Reading) -> list[Message]:
    leaf = step.visit
    # Where descents are not steps, the reading has to say how the search got here.
    entered = [above for above in leaf.ancestors() if above.start == step.number][::-1]
    why = why_scored(trace.tree, leaf.path)
    if leaf.is_estimate:
        sentences = [_arrival(trace, leaf, entered), msg("We look no further."), why or msg("Its estimate is {value}.")]
    elif why:
        sentences = [_arrival(trace, leaf, entered), why, msg("That is worth {value}.")]
    else:
        sentences = [_plain_leaf(trace, leaf, entered)]
    fields = {"leaf": name(trace, leaf), "value": Mark(leaf.value)}
    if entered:
        fields |= {"first": name(trace, entered[0]), "last": name(trace, entered[-1])}
    return [sentence.fill(**fields) for sentence in sentences]


def _has_moves(trace: Trace, leaf: Visit, entered: list[Visit]) -> bool:
    return leaf.parent is not None and all(is_played(trace.tree, visit.path) for visit in (*entered, leaf))


def _plain_leaf(trace: Trace, leaf: Visit, entered: list[Visit]) -> Message:
    if len(entered) > _NODES_NAMED:
        return msg("We go down from {first} to {last} and read the leaf {leaf}: it is worth {value}.")
    if _has_moves(trace, leaf, entered):
        moves = [terms.move(trace, visit) for visit in (*entered, leaf)]
        return msg("After {moves}, we read the leaf {leaf}: it is worth {value}.", moves=moves)
    if entered:
        nodes = [name(trace, visit) for visit in entered]
        return msg("We go down through {nodes} and read the leaf {leaf}: it is worth {value}.", nodes=nodes)
    return msg("We read the leaf {leaf}: it is worth {value}.")


def _arrival(trace: Trace, leaf: Visit, entered: list[Visit]) -> Message:
    if len(entered) > _NODES_NAMED:
        return msg("We go down from {first} to {leaf}.")
    if _has_moves(trace, leaf, entered):
        way = [*entered, leaf]
        if any(visit.outcome for visit in way):
            return msg("After {moves}, we come to {leaf}.", moves=[terms.move(trace, visit) for visit in way])
        plays = [
            msg("{side} plays {move}", side=side_at(trace.tree, visit.path[:-1]), move=terms.move(trace, visit))
            for visit in way
        ]
        return msg("{plays}, which brings us to {leaf}.", plays=plays)
    if entered:
        return msg("We go down through {nodes} to {leaf}.", nodes=[name(trace, visit) for visit in entered])
    return msg("We come to {leaf}.")
