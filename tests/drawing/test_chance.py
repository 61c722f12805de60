from dataclasses import replace

import pytest

from abgui.drawing.layout import Layout, measure
from abgui.drawing.levels import GUTTER
from abgui.drawing.number_line import number_line
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Box, Line, Polygon, Rect, Text
from abgui.drawing.theme import LIGHT, PRINT, THEMES
from abgui.drawing.tree_artist import draw
from abgui.explain.language import language
from abgui.search.solving import solve
from abgui.tree.names import Names
from tests.drawing.test_scene import assert_no_overlap, drawn
from tests.support import chance
from tests.support.chance import TWO_COINS, random_chance_tree, typed


def unsolved(tree, **looks):
    scene = replace(Scene(tree, Names(tree), LIGHT, language("en")), **looks)
    layout = Layout(measure(scene), x=GUTTER, y=60)
    return draw(scene, layout, layout.extent(tree)._replace(left=0, top=0))


def words(shapes):
    return [shape.text for shape in shapes if isinstance(shape, Text)]


def line_at(tree, number):
    trace = solve(tree)
    return number_line(trace, trace.steps[number], LIGHT, language("en"), Rect(0, 0, 330, 98))


@pytest.mark.parametrize("theme", [*THEMES.values(), PRINT])
@pytest.mark.parametrize("squares", [False, True])
def test_the_three_kinds_differ_in_shape_and_in_colour(theme, squares):
    layers = unsolved(typed("max(chance(min(1, 2), 3), 4)"), theme=theme, squares=squares)

    def form(shape):
        if isinstance(shape, Polygon):
            return len(shape.points), shape.points[0][1] < shape.points[1][1]
        return shape.radius == shape.rect.height / 2

    top, middle, bottom = layers.nodes[:3]
    assert len({form(shape) for shape in (top, middle, bottom)}) == 3
    assert [shape.stroke.colour for shape in (top, middle, bottom)] == [theme.max, theme.chance, theme.min]
    assert len({theme.max, theme.chance, theme.min}) == 3
    assert isinstance(middle, Polygon if squares else Box)


def test_probabilities_are_on_the_edges_of_chance_nodes_only():
    layers = unsolved(typed('max({"probability": 0.7, "value": 1}, chance(0.5: 4, 5, 6))'))
    assert set(layers.probability_rects) == {(1, 0), (1, 1), (1, 2)}
    assert [text for text in words(layers.labels) if "." in text] == ["0.5", "0.25", "0.25"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("chance(1/2: 1, 2/3: 2)", {"Σ 7/6", "1/6 too much"}),
        ("chance(0.5: 1, 0.4: 2)", {"Σ 0.9", "0.1 missing"}),
        ("chance(0.5: 1, 0.5: 2, 3)", {"Σ 1", "none left to share", "0"}),
    ],
)
def test_a_wrong_sum_shows_on_its_node(text, shown):
    assert shown <= set(words(unsolved(typed(text)).labels))


def test_a_fraction_has_its_decimal_beside_it():
    assert {"23/3", "(7,67)"} <= set(words(drawn(typed("chance(3, 12, 8)"))[-1].labels))


def test_the_sum_so_far_stands_beside_its_node():
    assert "Σ 5" in words(drawn(typed("chance(3, 12, 8)"))[4].labels)


def test_at_every_step_no_labels_overlap_and_at_the_end_the_best_strategy_is_thick():
    for seed in (*range(23), 38):  # The last is the first to draw something rare.
        tree = random_chance_tree(seed, depth=3)
        pictures = drawn(tree)
        for number, layers in enumerate(pictures):
            assert_no_overlap(layers)
            assert line_at(tree, number)
        thick = {edge.end for edge in pictures[-1].edges if isinstance(edge, Line) and edge.stroke.colour == LIGHT.best}
        places = [pictures[-1].spots[path].place for path in chance.best_strategy(tree) if path]
        assert thick == {(place.x, place.body.top) for place in places}


def test_the_number_line_shows_where_the_average_can_end_against_alpha():
    tree = typed(TWO_COINS, range=(-2, 2))
    assert {"1 needed here", "for C to reach α"} <= set(words(line_at(tree, 13)))
    assert {"α = 1", "worked out at C"} <= set(words(line_at(typed(TWO_COINS, range=(-2, 2), notation="window"), 18)))
    at_the_cut = line_at(tree, 14)
    assert {"C ≤ 1", "α = 1.5 at A", "average at B", "The average cannot beat α"} <= set(words(at_the_cut))
    bars = {shape.stroke.colour: shape for shape in at_the_cut if isinstance(shape, Line) and shape.stroke.width == 5}
    assert bars[LIGHT.chance].start[0] < bars[LIGHT.chance].end[0] < bars[LIGHT.max].start[0] < bars[LIGHT.max].end[0]
