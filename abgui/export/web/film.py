"""The pictures of a search's steps as one SVG. Most shapes last for many steps, and are written only once."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from abgui.drawing.shapes import Shape
from abgui.export.picture import Picture, Plan
from abgui.export.svg import element, frame_attributes
from abgui.search.steps import Step
from abgui.support.progress import report


class Film:
    """Each frame lists its shapes by rank, from back to front: `0-12 15`. The first frame's are in sight."""

    def __init__(self, pictures: Iterable[Picture]) -> None:
        self._ranks: dict[Shape, int] = {}
        self._frames: list[list[int]] = []
        for picture in pictures:
            report(0)
            self.width, self.height = picture.width, picture.height
            once_each = reversed(dict.fromkeys(reversed(picture.shapes)))
            self._frames.append([self._ranks.setdefault(shape, len(self._ranks)) for shape in once_each])

    @property
    def svg(self) -> str:
        elements, shown = list(map(element, self._ranks)), len(self._frames[0])
        frames = ";".join(map(_runs, self._frames))
        return (
            f'<svg class="film" aria-hidden="true" {frame_attributes(self.width, self.height)} data-frames="{frames}">'
            f"{''.join(elements[:shown])}<defs>{''.join(elements[shown:])}</defs></svg>"
        )


class TreeFilm(Film):
    """It also knows where the search is, for a view that has been zoomed in."""

    def __init__(self, plan: Plan, steps: Sequence[Step]) -> None:
        super().__init__(plan.at(step.number).drawn() for step in steps)
        self.leaves = plan.subject.laid_out.root.leaves
        places = (plan.place_of(step.visit.path) for step in steps)
        self.places = ";".join(f"{place.x:.0f} {place.y:.0f}" for place in places)


def _runs(ranks: list[int]) -> str:
    runs = []
    for _, pairs in groupby(enumerate(ranks), lambda pair: pair[1] - pair[0]):
        first, *rest = (rank for _, rank in pairs)
        runs.append(f"{first}-{rest[-1]}" if rest else str(first))
    return " ".join(runs)
