"""What an export is asked for, and what it gives."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from abgui.drawing.scene import Scene, Trimmings
from abgui.drawing.theme import PRINT
from abgui.explain.code.languages import CodeLanguage
from abgui.explain.language import Language
from abgui.explain.payoffs import walkthrough_of
from abgui.explain.terms import plain_search
from abgui.explain.walkthrough import Walkthrough
from abgui.support.message import Count, Message, Refusal, msg
from abgui.tree import Names, Tree


class PaperSize(NamedTuple):
    """A sheet of paper's width and height, in points."""

    width: float
    height: float

    def turned(self) -> "PaperSize":
        return PaperSize(self.height, self.width)


PAPERS = {"a4": PaperSize(595.0, 842.0), "letter": PaperSize(612.0, 792.0)}
MARGIN = 50


@dataclass(frozen=True, eq=False)
class ExportRequest:
    tree: Tree
    say: Language
    paper: str = "a4"
    squares: bool = False
    blank: bool = False
    step: int | None = None  # None is the result.
    hides_unread: bool = False
    trimmings: Trimmings = Trimmings()  # noqa: RUF009 - it is a tuple
    names_conventions: bool = False  # in a line under a figure
    only_cuts: bool = False  # Only the cuts and the result get a slide.
    code: CodeLanguage | None = None  # beside the tree on each slide
    stem: str = "tree"  # of the file, for naming those that go with it

    @cached_property
    def walkthrough(self) -> Walkthrough:
        return walkthrough_of(self.tree)

    @property
    def page_width(self) -> float:
        """The most points across that a picture can be given, which is on a turned page."""
        return PAPERS[self.paper].height - 2 * MARGIN

    @property
    def line_width(self) -> float:
        """The points across an upright page, between its margins."""
        return PAPERS[self.paper].width - 2 * MARGIN

    @property
    def title(self) -> str:
        untitled = msg("Alpha-beta pruning") if self.tree.settings.prunes else plain_search(self.tree)
        own = "" if self.blank else " ".join(self.tree.title.split())  # It may give an exercise away.
        return own or self.say(untitled)

    def at(self, number: int) -> Scene:
        scene = self._blank(self.walkthrough.names).searched_by(self.walkthrough, number)
        return replace(scene, hides_unread=self.hides_unread)

    def _blank(self, names: Names) -> Scene:
        return Scene(self.tree, names, PRINT, self.say, squares=self.squares, trimmings=self.trimmings)

    def scene(self) -> Scene:
        if self.blank:
            return self._blank(Names(self.tree))
        if self.step is not None and not 0 <= self.step <= self.walkthrough.last:
            said = msg("There is no step {step}: the steps go from 0 to {last}.")
            raise Refusal(said.fill(step=self.step, last=self.walkthrough.last))
        return self.at(self.walkthrough.last if self.step is None else self.step)

    def require_at_most(self, steps: int) -> None:
        if self.walkthrough.last > steps:
            said = msg(
                "The search has {count} steps, and this export holds at most {limit}. Use a smaller tree, "
                "export the solved figure, or get the steps as text with “abgui solve”."
            )
            raise Refusal(said.fill(count=Count(self.walkthrough.last), limit=steps))


@dataclass
class Output:
    data: bytes
    beside: dict[str, bytes] = field(default_factory=dict)  # files that go next to it, by name
    notices: list[Message] = field(default_factory=list)
