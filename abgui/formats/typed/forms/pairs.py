"""The outcomes of a chance node written as pairs: `chance((0.9, 2), (0.1, 3))`."""

from fractions import Fraction

from abgui.formats.typed.faults import Fault
from abgui.formats.typed.forms.brackets import Group, Item
from abgui.formats.typed.forms.objects import text_of
from abgui.support.message import msg
from abgui.tree.tree import Node


def as_outcomes(group: Group, first: int) -> Group | None:
    """The same with each probability as a key, if the items from `first` on are such pairs."""
    items = group.items[first:]
    if group.keys:
        return None
    pairs = [
        item for item in items if isinstance(item, Group) and len(item.items) == 2 and not (item.prefix or item.keys)
    ]
    if len(pairs) < len(items):
        if len(items) > 2 and len(items) % 2 == 0 and 1 in (_total(items[::2]), _total(items[1::2])):
            raise _unclear(group.offset)
        return None
    totals = [_total([pair.items[side] for pair in pairs]) for side in (0, 1)]
    if totals == [None, None]:
        return None
    if totals.count(Fraction(1)) != 1:  # Both sides could be the probabilities, or neither adds up.
        raise _unclear(group.offset)
    side = totals.index(Fraction(1))
    outcomes = Group(group.offset, group.bracket)
    for rank, pair in enumerate(pairs):
        outcomes.items.append(pair.items[1 - side])
        outcomes.offsets.append(pair.offsets[1 - side])
        outcomes.keys[rank] = text_of(pair.items[side], pair.offset)
    return outcomes


def _total(items: list[Item]) -> Fraction | None:
    """If they could all be probabilities."""
    shares = [item.value for item in items if isinstance(item, Node) and item.value is not None and 0 < item.value < 1]
    return sum((Fraction(share) for share in shares), Fraction()) if len(shares) == len(items) else None


def _unclear(offset: int) -> Fault:
    cause = msg(
        "Some of these numbers could be probabilities, or leaves. Write probabilities as in chance(0.9: 2, 0.1: 3)."
    )
    return Fault(offset, cause)
