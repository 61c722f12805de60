"""What every reader gives: a list of nodes, each with the edges to its children, and what else the text says."""

from dataclasses import dataclass, field
from typing import NamedTuple

from abgui.formats.typed.faults import Fault, check_count
from abgui.formats.typed.remarks import Remarks
from abgui.support import progress
from abgui.support.message import excerpt, msg
from abgui.tree.players import Kind
from abgui.tree.settings import Settings
from abgui.tree.tree import Node
from abgui.tree.values import Value

Key = str | int  # The text's own name for a node, or else a number that the sketch gives it.


class Edge(NamedTuple):
    to: Key
    offset: int
    move: str = ""
    probability: Value | None = None


Child = Edge | Node  # A leaf that is written in its parent's list needs no entry of its own.


@dataclass(slots=True)
class Entry:
    offset: int
    name: str = ""
    move: str = ""
    player: Kind | None = None
    value: Value | None = None
    children: list[Child] = field(default_factory=list)
    estimate: Value | None = None
    board: str = ""
    probability: Value | None = None


@dataclass
class Sketch:
    entries: dict[Key, Entry] = field(default_factory=dict)
    root: Key | None = None  # If none is given, it is the one entry that has no parent.
    remarks: Remarks = field(default_factory=Remarks)
    settings: Settings = field(default_factory=Settings)
    turns: tuple[Kind, ...] = ()  # Who plays at each level, over and over, where the form itself says.
    is_only_a_row: bool = False  # The root's leaves stand for those of a tree whose shape is not written.
    has_own_comments: bool = False  # The reader has already chosen which comments speak of the tree.
    end: int | None = None  # Where the tree stops, if that is before the last line,
    rest: int | None = None  # and where the words after it start.

    def define(self, key: Key, entry: Entry) -> None:
        if self.entries.setdefault(key, entry) is not entry:
            raise Fault(entry.offset, msg("“{name}” is defined twice.", name=excerpt(str(key))))
        if not len(self.entries) % 2048:
            check_count(len(self.entries), entry.offset)
            progress.report(0)

    def add(self, entry: Entry) -> Edge:
        """For a node that is written where it belongs. Gives the edge that leads to it."""
        key = len(self.entries)
        self.define(key, entry)
        return Edge(key, entry.offset)
