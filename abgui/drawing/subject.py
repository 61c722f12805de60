"""What a picture shows: a tree, at a step of its search or blank, and how."""

from dataclasses import dataclass

from abgui.core.names import Names
from abgui.core.trace import Step, Trace
from abgui.core.tree import Tree
from abgui.drawing.theme import Theme
from abgui.explain.language import Language


@dataclass(frozen=True, eq=False)
class Subject:
    tree: Tree
    names: Names
    theme: Theme
    say: Language
    trace: Trace | None = None
    number: int = 0

    @property
    def step(self) -> Step | None:
        return self.trace.steps[self.number] if self.trace else None
