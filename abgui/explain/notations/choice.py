"""The words that go with a tree's notation."""

from typing import assert_never

from abgui.explain.notations.handed_down import WindowWording
from abgui.explain.notations.minimax import MinimaxWording
from abgui.explain.notations.own_bounds import BoundsWording
from abgui.explain.notations.wording import Wording
from abgui.search.notations import BoundsNotation, MinimaxNotation, WindowNotation, notation_of
from abgui.tree.settings import Settings


def wording_of(settings: Settings) -> Wording:
    notation = notation_of(settings)
    match notation:
        case MinimaxNotation():
            return MinimaxWording()
        case BoundsNotation():
            return BoundsWording()
        case WindowNotation():
            return WindowWording()
        case _:
            assert_never(notation)
