import pytest

from abgui.drawing.shapes import Box, Line
from abgui.drawing.theme import LIGHT, washed_out
from abgui.explain.language import language
from abgui.gui.document.files import example
from abgui.search.solving import solve
from abgui.tree import edits
from tests.drawing.test_scene import assert_no_overlap, drawn, texts
from tests.support.games import game
from tests.support.trees import random_position

SEEDS = [*range(8), 11, 16, 24]  # The last three are the first to draw something rare.


def inside(layers, path):
    """The crosses, noughts, marked cells and struck lines within a node."""
    body = layers.spots[path].place.body.grown(-1)
    lines = [shape for shape in layers.nodes if isinstance(shape, Line) and body.contains(shape.start)]
    boxes = [shape for shape in layers.nodes if isinstance(shape, Box) and body.contains(shape.rect[:2])]
    return {
        "X": sum(line.stroke.colour == LIGHT.max for line in lines) / 2,
        "O": sum(box.stroke is not None and box.stroke.colour == LIGHT.min for box in boxes),
        "marked": [
            ((box.rect.centre[0] - body.left) // 19, (box.rect.centre[1] - body.top) // 19)
            for box in boxes
            if box.fill == LIGHT.last_move
        ],
        "struck": sum(line.stroke.colour == LIGHT.ink for line in lines),
    }


def test_a_board_has_its_marks_its_last_move_and_its_winning_line():
    tree = game("tictactoe", "XX./OO./...", depth=1)
    (layers,) = drawn(tree, numbers=[0])
    assert inside(layers, ()) == {"X": 2, "O": 2, "marked": [], "struck": 0}
    assert inside(layers, (0,)) == {"X": 3, "O": 2, "marked": [(2, 0)], "struck": 1}
    assert inside(layers, (2,)) == {"X": 3, "O": 2, "marked": [(0, 2)], "struck": 0}
    (layers,) = drawn(edits.set_board(tree, (2,), "OO./.../..é"), numbers=[0])
    assert inside(layers, (2,)) == {"X": 0, "O": 2, "marked": [], "struck": 0}
    assert {"é", "100", "≈ 1"} <= {text.text for text in texts(layers.shapes)}


def test_boards_that_would_be_too_small_give_way_to_the_usual_shapes():
    (layers,) = drawn(game("connect4", depth=2), zoom=0.25, numbers=[0])
    assert {(len(path), spot.place.shows_board) for path, spot in layers.spots.items()} == {
        (0, True),
        (1, True),
        (2, False),
    }


def test_what_lies_beyond_the_limit_fades():
    tree = edits.change_settings(example("horizon", language("en")), depth=1)
    (layers,) = drawn(tree, "en", numbers=[5])
    colours = {text.text: text.colour for text in texts(layers.shapes)}
    assert (colours["≈1"], colours["−9"], "depth limit" in colours) == (LIGHT.ink, washed_out(LIGHT).ink, True)


@pytest.mark.parametrize("zoom", [1, 0.6])
@pytest.mark.parametrize("notation", ["bounds", "window"])
def test_no_label_overlaps_another_or_a_board(zoom, notation):
    trees = [
        game("grundy"),
        game("nim", "1,3"),
        game("tictactoe", "XO./XO./...", depth=3),
        game("connect4", depth=2, symmetry=True),
    ]
    trees += [
        random_position(seed, ("", "", "a longer name"), ("", "X../.O./...", "||/|||"), depth=3) for seed in SEEDS
    ]
    trees += [random_position(seed, depth=3) for seed in SEEDS]
    for tree in trees:
        tree = edits.change_settings(tree, notation=notation)
        for layers in drawn(tree, zoom=zoom, numbers=range(0, solve(tree).last + 1, 3)):
            assert_no_overlap(layers)
            boards = [spot.place.body for spot in layers.spots.values() if spot.place.shows_board]
            assert not any(text.rect.overlaps(body.grown(-3)) for text in texts(layers.labels) for body in boards)


def test_a_game_that_ends_early_keeps_its_board_where_its_siblings_leave_room():
    (layers,) = drawn(game("tictactoe", "XO./.X./O..", depth=3), zoom=0.3, numbers=[0])
    assert (layers.spots[(4,)].place.shows_board, layers.spots[0, 0, 0].place.shows_board) == (True, False)
    assert_no_overlap(layers)
