"""What the marking of a paper comes to."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from abgui.exercises.marking.slips import Diagnosis, Slip
from abgui.support.message import Message
from abgui.tree.tree import NodePath


class Part(StrEnum):
    VALUE = "value"
    ALPHA = "alpha"
    BETA = "beta"
    CUT = "cut"  # of the edge into the node


class Mistake(NamedTuple):
    path: NodePath
    part: Part
    diagnosis: Diagnosis


class Consequence(NamedTuple):
    """An answer that is wrong only because an earlier one was."""

    path: NodePath
    part: Part


@dataclass
class Marks:
    right: int = 0  # values, ends of windows, and cuts
    mistakes: list[Mistake] = field(default_factory=list)  # in search order
    consequences: list[Consequence] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    has_one_cause: bool = False  # The paper is right for another search, which its only mistake tells of.
    common_slip: Slip | None = None  # of all its mistakes, if it has several

    @property
    def wrong(self) -> int:
        return len(self.mistakes) + len(self.consequences)

    @property
    def slips(self) -> set[Slip]:
        """Those that the student has been told of."""
        if self.common_slip:
            return {self.common_slip}
        return {mistake.diagnosis.slip for mistake in self.mistakes if mistake.diagnosis.slip}
