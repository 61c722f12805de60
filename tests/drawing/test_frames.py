"""Drawing many steps with one cache gives the pictures that each step has alone."""

import pytest

from abgui.drawing.scene import Scene
from abgui.drawing.theme import LIGHT
from abgui.explain.language import language
from abgui.export.picture import plan_of
from abgui.search.solving import solve
from abgui.tree.edits import change_settings
from tests.support.games import game
from tests.support.keys import trees


@pytest.mark.parametrize("notation", ["bounds", "window"])
def test_every_frame_is_the_picture_of_its_step(notation):
    drawn = [tree for tree, _ in trees(range(6)) if tree.root.leaves <= 24]
    for tree in [*drawn, game("tictactoe", "XOX/.O./.X.", depth=2)]:
        trace = solve(change_settings(tree, notation=notation, returns="soft", test="after"))
        plan = plan_of(Scene(trace.whole, trace.names, LIGHT, language("en"), trace), None)
        for numbers in (range(trace.last + 1), [cut.number for cut in trace.cuts] + [trace.last]):
            assert list(plan.frames(numbers)) == [plan.at(number).drawn() for number in numbers]
