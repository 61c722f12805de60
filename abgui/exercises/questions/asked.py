"""A question of a sheet, as the teacher sets it and the file holds it. It is the same on every variant."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from abgui.support.message import Count, Message, Refusal, msg, msg_n
from abgui.tree.arithmetic import spelt_like
from abgui.tree.settings import SettingChanges
from abgui.tree.tree import NodePath
from abgui.tree.values import Value


class Ask(StrEnum):
    VALUE = "value"
    BEST_MOVE = "best-move"
    BEST_LINE = "best-line"
    VALUES = "values"
    WINDOWS = "windows"
    SKIPPED = "skipped"
    READ = "read"
    BEST_ORDER = "best-order"
    UNKNOWN = "unknown"
    TEXT = "text"


MOST_POINTS = 1000


@dataclass(frozen=True)
class Asked:
    ask: Ask
    points: Value = 1
    settings: SettingChanges = field(default_factory=SettingChanges, hash=False)  # They override the tree's.
    leaf: NodePath | None = None  # For `unknown`: the leaf that is shown as x,
    skipped: NodePath | None = None  # and the one that it may cause to be skipped.
    text: str = ""  # For `text`: the teacher's own question,
    answer: str = ""  # and its answer.


def checked_points(points: Value) -> Value:
    if not 0 <= points <= MOST_POINTS:
        raise Refusal(msg("A question is worth from 0 to {limit} points.", limit=Count(MOST_POINTS)))
    return points


def total_points(questions: Iterable[Asked]) -> Value:
    points = [question.points for question in questions]
    return spelt_like(sum((Fraction(each) for each in points), Fraction()), *points)


def points_in_words(points: Value) -> Message:
    if isinstance(points, int) and points < 1000:  # Typed into Moodle, a mark of 1,000 could be read as 1.
        return msg_n("{count} point", "{count} points", points)
    # French keeps the singular below 2.
    return msg("{less_than_two} points", less_than_two=points) if points < 2 else msg("{amount} points", amount=points)
