"""The pictures of a search's steps as one SVG. Most shapes last for many steps, and are written only once."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from abgui.drawing.shapes import Shape
from abgui.export.picture import Picture, Plan
from abgui.export.svg import element, frame_attributes
from abgui.search.steps import Step
from abgui.support.progress import report


class Film:
    """Each frame lists its shapes by rank, from back to front: `0-12 15`. The first frame's are in sight."""

    def __init__(self, pictures: Iterable[Picture]) -> None:
        self._ranks: dict[Shape, int] = {}
        # Most shapes are the very objects of the frame before, which are much quicker to find by their identity.
        self._by_identity: dict[int, int] = {}
        self._seen: list[Shape] = []  # While they live, no other object takes that identity.
        self._frames: list[list[int]] = []
        for picture in pictures:
            report(0)
            self.width, self.height = picture.width, picture.height
            ranks = [self._by_identity.get(id(shape)) or self._rank(shape) for shape in picture.shapes]
            self._frames.append(list(dict.fromkeys(reversed(ranks)))[::-1])  # Each once, where it is foremost.

    def _rank(self, shape: Shape) -> int:
        self._seen.append(shape)
        rank = self._by_identity[id(shape)] = self._ranks.setdefault(shape, len(self._ranks))
        return rank

    @property
    def svg(self) -> str:
        elements, shown = list(map(element, self._ranks)), max(self._frames[0]) + 1
        frames = ";".join(map(_runs, self._frames))
        return (
            f'<svg class="film" aria-hidden="true" {frame_attributes(self.width, self.height)} data-frames="{frames}">'
            f"{''.join(elements[:shown])}<defs>{''.join(elements[shown:])}</defs></svg>"
        )


class TreeFilm(Film):
    """It also knows where the search is, for a view that has been zoomed in."""

    def __init__(self, plan: Plan, steps: Sequence[Step]) -> None:
        super().__init__(plan.frames(step.number for step in steps))
        self.leaves = plan.subject.laid_out.root.leaves
        place_of = cache(plan.place_of)
        places = (place_of(step.visit.path) for step in steps)
        self.places = ";".join(f"{place.x:.0f} {place.y:.0f}" for place in places)


def _runs(ranks: list[int]) -> str:
    starts = [at for at, (before, rank) in enumerate(pairwise(ranks), 1) if rank != before + 1]
    runs = pairwise([0, *starts, len(ranks)])
    return " ".join(
        [f"{ranks[start]}-{ranks[end - 1]}" if end - start > 1 else str(ranks[start]) for start, end in runs]
    )
