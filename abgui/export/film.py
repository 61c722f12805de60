"""The pictures of a search's steps as one SVG. Most shapes last for many steps, and are written only once."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise, repeat
from operator import sub

from abgui.drawing.shapes import Shape
from abgui.export.picture import Picture, Plan
from abgui.export.svg import element, frame_attributes
from abgui.search.steps import Step
from abgui.support.progress import report


class _Ranks:
    """Numbers the shapes in the order that they first appear."""

    def __init__(self) -> None:
        self.by_shape: dict[Shape, int] = {}
        # Most shapes are the very objects of the frame before, which are much quicker to find by their identity.
        self._by_identity: dict[int, int] = {}
        self._seen: list[Shape] = []  # While they live, no other object takes that identity.

    def of(self, shapes: list[Shape]) -> list[int]:
        """The ranks of these shapes from back to front. One that is drawn twice is listed only where it is foremost."""
        ranks = list(map(self._by_identity.get, map(id, shapes), repeat(-1)))
        for at in [at for at, rank in enumerate(ranks) if rank < 0]:
            self._seen.append(shapes[at])
            ranks[at] = self._by_identity[id(shapes[at])] = self.by_shape.setdefault(shapes[at], len(self.by_shape))
        return list(dict.fromkeys(reversed(ranks)))[::-1]


class Film:
    """An SVG whose frames each list their shapes by rank, from back to front: `0-12 15`. The first is on show."""

    def __init__(self, pictures: Iterable[Picture]) -> None:
        ranks, frames = _Ranks(), []
        for picture in pictures:
            report(0)
            self.width, self.height = picture.width, picture.height
            frames.append(ranks.of(picture.shapes))
        elements, shown = list(map(element, ranks.by_shape)), len(frames[0])
        self.svg = (
            f'<svg class="film" aria-hidden="true" {frame_attributes(self.width, self.height)} '
            f'data-frames="{";".join(map(_runs, frames))}">'
            f"{''.join(elements[:shown])}<defs>{''.join(elements[shown:])}</defs></svg>"
        )


class TreeFilm(Film):
    """A film of a tree, with the place of the search at each step, for a view that has been zoomed in."""

    def __init__(self, plan: Plan, steps: Sequence[Step]) -> None:
        super().__init__(plan.frames(step.number for step in steps))
        self.leaves = plan.scene.laid_out.root.leaves
        place_of = cache(plan.place_of)
        places = (place_of(step.visit.path) for step in steps)
        self.places = ";".join(f"{place.x:.0f} {place.y:.0f}" for place in places)


def _runs(ranks: list[int]) -> str:
    gaps = map(sub, ranks[1:], ranks)
    starts = [at for at, gap in enumerate(gaps, 1) if gap != 1]
    runs = pairwise([0, *starts, len(ranks)])
    return " ".join(
        [f"{ranks[start]}-{ranks[end - 1]}" if end - start > 1 else str(ranks[start]) for start, end in runs]
    )
