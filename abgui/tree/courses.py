"""The conventions of some courses, by name. docs/conventions.md says what each was checked against."""

from typing import NamedTuple

from abgui.support.message import Message, formula, msg
from abgui.tree.settings import CutRule, CutTest, NotationName, Settings


class Course(NamedTuple):
    name: Message
    meaning: Message
    settings: Settings
    uses_range: bool = False  # Whether a player stops at the end of the values' range, if the tree has one.

    def is_followed_by(self, settings: Settings) -> bool:
        return settings.for_another_tree() == self.settings and (self.uses_range or settings.range is None)


COURSES = {
    "lesson": Course(msg("This lesson"), msg("Each node has its own bound. A tie cuts."), Settings(), uses_range=True),
    "russell-norvig": Course(
        msg("Russell and Norvig, 3rd edition"),
        msg("A window is handed down. The test comes before the update, and a tie cuts."),
        Settings(notation=NotationName.WINDOW, test=CutTest.BEFORE),
    ),
    "berkeley": Course(
        formula("Berkeley CS188"),
        msg("A window is handed down. The test comes before the update, and a tie does not cut."),
        Settings(notation=NotationName.WINDOW, cut=CutRule.GT, test=CutTest.BEFORE),
    ),
    "mit": Course(
        formula("MIT 6.034"),
        msg("A window is handed down. The test comes after the update, and a tie cuts."),
        Settings(notation=NotationName.WINDOW),
    ),
}
