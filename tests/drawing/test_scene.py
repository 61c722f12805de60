from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product
from string import ascii_letters, digits

import pytest
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QImage

from abgui.drawing.layout import Layout, measure
from abgui.drawing.levels import GUTTER
from abgui.drawing.number_line import number_line
from abgui.drawing.painter import fitted_font
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Box, Curve, Line, Polygon, Rect, Text, label
from abgui.drawing.theme import LIGHT
from abgui.drawing.tree_artist import draw
from abgui.explain.language import language
from abgui.search.solving import solve
from abgui.tree import edits
from abgui.tree.names import Names
from tests.support.trees import lesson, random_tree, regular, tree_of


def drawn(tree, code="fr", zoom=1.0, numbers=None):
    trace = solve(tree)
    blank = Scene(tree, trace.names, LIGHT, language(code), trace)
    layout = Layout(measure(blank), zoom=zoom, x=GUTTER, y=60)
    view = layout.extent(tree)._replace(left=0, top=0)
    return [draw(replace(blank, number=number), layout, view) for number in numbers or range(len(trace.steps))]


def texts(shapes):
    return [shape for shape in shapes if isinstance(shape, Text)]


def assert_no_overlap(layers):
    labels = texts(layers.shapes)
    for rank, first in enumerate(labels, 1):
        inside = first.rect.grown(-0.2)
        assert not [second for second in labels[rank:] if inside.overlaps(second.rect)], first
    for path, badge in layers.badge_rects.items():
        assert not any(badge.overlaps(spot.place.body) for other, spot in layers.spots.items() if other != path)
        assert not any(badge.overlaps(name) for name in layers.name_rects.values())


@pytest.mark.parametrize("notation", ["bounds", "window"])
@pytest.mark.parametrize("order", ["ltr", "rtl"])
@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_lessons_labels_are_whole_and_apart_at_every_step(qapp, notation, order, code):
    device = QImage(1, 1, QImage.Format.Format_RGB32)
    tree = edits.change_settings(lesson(), notation=notation, order=order)
    for layers in drawn(tree, code):
        assert_no_overlap(layers)
        for text in texts(layers.shapes):
            assert "…" not in text.text
            assert (
                QFontMetricsF(fitted_font(text, device), device).horizontalAdvance(text.text) <= text.rect.width + 1.5
            )
    assert sum(text.text.count("cut") + text.text.count("coupure") for text in texts(layers.shapes)) == len(
        solve(tree).cuts
    )


@pytest.mark.parametrize("zoom", [1, 0.45])
def test_no_label_overlaps_another_in_any_tree(zoom):
    for seed in range(20):
        labels = ("", "", "a longer name", "WW", "a name that needs two lines") if seed % 2 else ("",)
        for layers in drawn(random_tree(seed, labels, depth=4), zoom=zoom):
            assert_no_overlap(layers)


def test_exact_values_are_filled_bounds_hollow_and_skipped_nodes_dashed():
    (layers,) = drawn(lesson(), numbers=[20])

    def look(path):
        place = layers.spots[path].place
        *_, body = (
            shape for shape in layers.nodes if isinstance(shape, Polygon) and place.body.contains(shape.points[0])
        )
        words = [
            text.text
            for text in texts(layers.labels)
            if abs(text.rect.centre[0] - place.x) < 1 and place.body.contains(text.rect.centre)
        ]
        return body.fill != LIGHT.paper, body.stroke.dashed, words

    assert look((2, 0)) == (True, False, ["2"])
    assert look((0, 1)) == (False, False, ["≥5"])
    assert look((2,)) == (False, False, ["≤2"])
    assert look((2, 1)) == (False, True, [])
    assert [path for path, spot in layers.spots.items() if spot.active] == [(), (0,), (0, 0), (0, 0, 1)]


def test_the_arrow_of_a_deep_cut_reaches_the_far_ancestor():
    tree = tree_of([5, [[[4, 9], 7], 8]])
    (layers,) = drawn(tree, numbers=[solve(tree).cuts[0].number])
    *_, curve = (shape for shape in layers.shapes if isinstance(shape, Curve))
    assert layers.badge_rects[()].grown(16).contains(curve.points[-1])


def test_a_large_tree_is_drawn_with_few_shapes():
    (layers,) = drawn(tree_of(regular([6] * 6)), zoom=900 / 80 / 6**6, numbers=[5])
    assert len(layers.shapes) < 400


def test_the_number_line_credits_each_bound_to_its_leaf():
    trace = solve(lesson())
    for step in trace.steps:
        labels = texts(number_line(trace, step, LIGHT, language("fr"), Rect(0, 0, 340, 94)))
        assert not any(first.rect.overlaps(second.rect) for first, second in combinations(labels, 2))
    words = [
        text.text for text in texts(number_line(trace, trace.steps[18], LIGHT, language("en"), Rect(0, 0, 340, 94)))
    ]
    assert words[2:] == ["α > β: no value suits both players", "from leaf L", "α = 3 at A", "from leaf R", "β = 2 at D"]


@pytest.mark.parametrize("family", ["Arial", "Liberation Sans", "DejaVu Sans"])
def test_no_letter_is_drawn_smaller_than_its_neighbours(qapp, family):
    if family not in QFontDatabase.families():
        pytest.skip(f"{family} is not installed")
    device, usual = QImage(1, 1, QImage.Format.Format_RGB32), qapp.font()
    qapp.setFont(QFont(family))
    try:
        for letter, bold in product(ascii_letters + digits + "|!?", (True, False)):
            font = fitted_font(label(letter, (0, 0), 15, "#000000", 100, bold=bold), device)
            assert font.pointSizeF() * device.logicalDpiY() / 72 > 14, letter
    finally:
        qapp.setFont(usual)


def badges(layers):
    return {
        path: [(text.text, text.colour) for text in texts(layers.labels) if rect.contains(text.rect.centre)]
        for path, rect in layers.badge_rects.items()
    }


def test_a_badge_shows_each_number_under_its_own_letter_and_colour():
    (own,) = drawn(tree_of([[3, 5], [2, 9]]), numbers=[7])
    assert badges(own) == {(): [("α ≥ 3", LIGHT.max)], (1,): [("β ≤ 2", LIGHT.min)]}
    (window,) = drawn(tree_of([[3, 5], [2, 9]], notation="window"), numbers=[9])
    assert badges(window) == {
        (): [("α=3", LIGHT.max), ("β=+∞", LIGHT.min)],
        (0,): [("α=−∞", LIGHT.max), ("β=3", LIGHT.min)],
        (1,): [("α=3", LIGHT.max), ("β=2", LIGHT.min)],
    }


def test_max_points_up_and_min_down_in_the_tree_and_on_the_chips():
    (layers,) = drawn(tree_of([[3, 5], [2, 9]]), numbers=[0])

    def pointing(shapes):
        triangles = [shape for shape in shapes if isinstance(shape, Polygon)]
        heights = [sorted(y for _, y in triangle.points) for triangle in triangles]
        ways = ["up" if top < middle else "down" for top, middle, _ in heights]
        return list(zip(ways, (triangle.stroke.colour for triangle in triangles), strict=True))

    assert pointing(layers.nodes) == [("up", LIGHT.max), ("down", LIGHT.min), ("down", LIGHT.min)]
    assert pointing(layers.front) == [("up", LIGHT.max), ("down", LIGHT.min)]


def test_where_alpha_ties_with_beta_each_is_still_credited_to_its_own_leaf():
    trace = solve(tree_of([3, [3, 1]], notation="window", cut="gt"))
    shapes = number_line(trace, trace.steps[5], LIGHT, language("en"), Rect(0, 0, 340, 94))
    assert [text.text for text in texts(shapes)][3:] == ["from leaf B", "α = 3", "from leaf D", "β = 3"]


def test_the_number_returned_shows_on_its_edge_only_once_the_node_is_left():
    steps = drawn(tree_of([[3, 5], [2, 9]], notation="window"))
    returned = [[text.text for text in texts(layers.labels) if "↑" in text.text] for layers in steps]
    assert returned == [[]] * 9 + [["↑2"]] * 3


@pytest.mark.parametrize(("root", "chips"), [("max", ["MAX", "MIN"]), ("min", ["MIN", "MAX"])])
def test_each_chip_and_band_is_its_levels_players(root, chips):
    (layers,) = drawn(tree_of([[3, 5], [2, 9]], root=root), numbers=[0])
    inks, bands = {"MAX": LIGHT.max, "MIN": LIGHT.min}, {"MAX": LIGHT.max_band, "MIN": LIGHT.min_band}
    assert [(text.text, text.colour) for text in texts(layers.front)] == [(chip, inks[chip]) for chip in chips]
    assert [shape.fill for shape in layers.back[1:]] == [bands[chip] for chip in chips]


def test_with_the_other_shapes_max_is_a_square_and_min_a_circle():
    tree = tree_of([[3, 5], [2, 9]])
    scene = Scene(tree, Names(tree), LIGHT, language("en"), squares=True)
    layers = draw(scene, Layout(measure(scene), x=GUTTER, y=60), Rect(0, 0, 800, 600))
    roundness = {shape.rect: shape.radius / shape.rect.width for shape in layers.nodes}
    assert roundness[layers.spots[()].place.body] < 0.1
    assert roundness[layers.spots[(0,)].place.body] == 0.5


@pytest.mark.parametrize(("root", "words"), [("max", "MAX prefers 5 to 2"), ("min", "MIN prefers 5 to 7")])
def test_the_arrow_says_who_prefers_what(root, words):
    tree = tree_of([[5, 5, 5], [2 if root == "max" else 7, 9, 9]], root=root)
    (layers,) = drawn(tree, "en", numbers=[solve(tree).cuts[0].number])
    assert words in [text.text for text in texts(layers.labels)]


def test_a_value_is_written_in_the_wide_part_of_its_triangle():
    (layers,) = drawn(tree_of([[3, 5], [2, 9]]), numbers=[9])

    def below_the_middle(path):
        place = layers.spots[path].place
        (value,) = (text for text in texts(layers.labels) if text.text == "3" and place.body.contains(text.rect.centre))
        return value.rect.centre[1] > place.y

    assert (below_the_middle(()), below_the_middle((0,))) == (True, False)


@pytest.mark.parametrize(("beta", "alpha_is_on_the_left"), [(5, True), (2, False)])
def test_on_the_number_line_max_accepts_what_is_above_alpha_and_min_what_is_below_beta(beta, alpha_is_on_the_left):
    trace = solve(tree_of([3, [beta, 9]]))
    shapes = number_line(trace, trace.steps[4], LIGHT, language("en"), Rect(0, 0, 340, 94))
    bars = {shape.stroke.colour: shape for shape in shapes if isinstance(shape, Line) and shape.stroke.width == 5}
    (alpha_x, _), (beta_x, _) = bars[LIGHT.max].start, bars[LIGHT.min].start
    assert (alpha_x < beta_x) == alpha_is_on_the_left
    assert bars[LIGHT.max].end[0] > alpha_x
    assert bars[LIGHT.min].end[0] < beta_x


def test_in_window_notation_the_arrow_goes_to_where_the_windows_bound_came_from():
    tree = tree_of([3, [[1, [1, 9]], 8]], notation="window")
    (layers,) = drawn(tree, "en", numbers=[solve(tree).cuts[0].number])
    *_, curve = (shape for shape in layers.shapes if isinstance(shape, Curve))
    assert layers.badge_rects[()].grown(16).contains(curve.points[-1])
    assert "MAX prefers 3 to 1" in [text.text for text in texts(layers.shapes)]


def test_the_arrow_of_a_cut_passes_behind_no_other_node():
    deep = 0
    for seed in range(130):
        trace = solve(tree := random_tree(seed))
        deep += trace.deep_cut_count()
        for layers in drawn(tree, numbers=[cut.number for cut in trace.cuts]) if trace.cuts else ():
            points = [shape.at(t / 20) for shape in layers.shapes if isinstance(shape, Curve) for t in range(21)]
            others = [spot.place.body for spot in layers.spots.values() if not spot.active]
            assert not any(body.contains(point) for body in others for point in points), seed
    assert deep > 20


@pytest.mark.parametrize("value", [-20, 1000, -999, Decimal("-0.25"), Fraction(-1, 3)])
@pytest.mark.parametrize("root", ["max", "min"])
def test_a_bound_stays_inside_its_triangle(value, root):
    (layers,) = drawn(tree_of([value, value], root=root), numbers=[2])
    (text,) = (text for text in texts(layers.shapes) if text.text[0] in "≥≤")
    body = layers.spots[()].place.body
    apex = body.top if root == "max" else body.bottom
    nearest = abs(text.rect.centre[1] - apex) - 0.38 * text.size  # where its digits end, towards the tip
    assert text.rect.width <= body.width * nearest / body.height
    assert not any(isinstance(shape, Box) and shape.rect.overlaps(text.rect) for shape in layers.labels)


def test_where_the_test_comes_first_the_badge_keeps_its_window_and_the_number_line_shows_v():
    trace = solve(tree := tree_of([[3, 5], [2, 9]], notation="window", test="before"))
    (layers,) = drawn(tree, numbers=[9])
    assert [text.text for text in texts(layers.shapes) if layers.badge_rects[1,].overlaps(text.rect)] == ["α=3", "β=+∞"]
    line = texts(number_line(trace, trace.steps[9], LIGHT, language("en"), Rect(0, 0, 340, 94)))
    assert [text.text for text in line][2:] == [
        "α > v: no value suits both players",
        "from leaf D",
        "α = 3",
        "from leaf F",
        "v = 2",
    ]
