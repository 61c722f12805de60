"""The questions of a version, gathered by the search that answers them, so that each is worked only once."""

from dataclasses import replace
from functools import cached_property

from abgui.exercises.questions.asked import Ask
from abgui.exercises.questions.posed import Posed
from abgui.exercises.sheets.sheet import letter_of
from abgui.exercises.sheets.versions import Version
from abgui.search.solving import is_solvable, solve
from abgui.search.trace import Trace
from abgui.support.message import Message, msg_n
from abgui.tree.settings import NotationName, Settings


class Search:
    def __init__(self, version: Version, indexes: list[int]) -> None:
        self.version = version
        self.questions: dict[int, Posed] = {index: version.posed[index] for index in indexes}
        on_the_tree = [posed for posed in self.questions.values() if posed.asked.ask is not Ask.TEXT]
        in_window_notation = [posed for posed in on_the_tree if posed.asked.ask is Ask.WINDOWS]
        self.tree = next((posed.tree for posed in in_window_notation + on_the_tree), version.tree)

    @cached_property
    def trace(self) -> Trace | None:
        """None where the student cannot run it: x has no value, or a leaf is empty."""
        gives_x = any(posed.asked.ask not in (Ask.UNKNOWN, Ask.TEXT) for posed in self.questions.values())
        if (self.version.unknown is None or gives_x) and is_solvable(self.tree):
            return solve(self.tree)
        return None

    @property
    def name(self) -> Message:
        return questions_called(list(self.questions))


def searches_of(version: Version) -> list[Search]:
    """The notation changes no cut and no value. A teacher's own question stays with the one before it."""
    groups: dict[Settings, list[int]] = {}
    waiting: list[int] = []
    group = waiting
    for index, posed in enumerate(version.posed):
        if posed.asked.ask is not Ask.TEXT:
            settings = replace(posed.tree.settings, notation=NotationName.WINDOW)
            group = groups.setdefault(settings, [] if groups else waiting)
        group.append(index)
    return [Search(version, indexes) for indexes in list(groups.values()) or [waiting]]


def questions_called(indexes: list[int]) -> Message:
    return msg_n("Question {letters}", "Questions {letters}", len(indexes), letters=list(map(letter_of, indexes)))
