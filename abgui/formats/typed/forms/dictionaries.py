"""A table as a dictionary, `{"A": ["B", 4], "B": [3, 5]}`, perhaps with the leaves' values in a second one."""

from collections.abc import Callable

from abgui.formats.typed.faults import numbered, value_and_children, valueless
from abgui.formats.typed.forms.brackets import Group, Item, Word, is_nothing, leaf_from
from abgui.formats.typed.forms.objects import is_object, text_of
from abgui.formats.typed.sketch import Child, Edge, Entry, Sketch
from abgui.formats.typed.words import leaf_of


def is_dictionary(group: Group) -> bool:
    """With a key for each item, and no node's fields."""
    is_plain = not group.prefix or group.prefix == "dict"
    return is_plain and bool(group.items) and len(group.keys) == len(group.items) and not is_object(group)


def is_table(group: Group) -> bool:
    """`{"A": {"B": [3, 5]}}` is not one: its only key is the root of what is nested in it."""
    if not (is_dictionary(group) and any(isinstance(item, Group) for item in group.items)):
        return False
    first = group.items[0]
    return len(group.items) > 1 or (isinstance(first, Group) and all(map(_is_a_name, first.items)))


def _is_a_name(item: Item) -> bool:
    return isinstance(item, Word) and not leaf_of(item.text, 0)


def pairs_of(group: Group) -> list[tuple[str, Item, int]]:
    return list(zip(group.keys.values(), group.items, group.offsets, strict=True))


def read_dictionary(
    table: Group, sketch: Sketch, nested: Callable[[Item, int], Entry], values: Group | None = None
) -> None:
    """With a dictionary of values, a number in a list of children is a key too."""
    known = {key: leaf_from(item, offset).value for key, item, offset in pairs_of(values)} if values else {}
    keys = {*known, *table.keys.values()}

    def child(group: Group, rank: int) -> Child:
        """In `{"left": "B"}`, the key is the move."""
        item, offset, move = group.items[rank], group.offsets[rank], group.keys.get(rank, "")
        if _is_a_name(item) or (values and not isinstance(item, Group) and text_of(item, offset) in keys):
            return Edge(text_of(item, offset), offset, move)
        return sketch.add(nested(item, offset))._replace(move=move)

    for key, item, offset in pairs_of(table):
        if not values and leaf_of(key, offset):
            raise numbered(key, offset)
        if key in known and is_nothing(item):
            continue
        entry = Entry(offset, key)
        if key in known:
            raise value_and_children(offset)
        if not isinstance(item, Group):
            entry.value = leaf_from(item, offset).value
        elif item.items:
            entry.children = [child(item, rank) for rank in range(len(item.items))]
        else:
            raise valueless(key, offset)
        sketch.define(key, entry)
    for key, _, offset in pairs_of(values) if values else ():
        sketch.define(key, Entry(offset, key, value=known[key]))
