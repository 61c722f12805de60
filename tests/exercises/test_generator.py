import itertools
import random

import pytest

from abgui import __version__
from abgui.exercises.generating import generator
from abgui.exercises.generating.generator import generate
from abgui.exercises.generating.reach import reach_of, with_preset
from abgui.exercises.generating.request import PRESETS, Request, parse_tree_shape, shape_of
from abgui.explain.language import language
from abgui.search.reasons import reason_to_stop
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree import edits
from abgui.tree.players import Player
from abgui.tree.settings import Settings
from tests.support import textbook
from tests.support.trees import lesson, nested, regular, tree_of


def request(shape, values=(0, 20), **demands):
    return Request(parse_tree_shape(shape), values, **demands)


def assert_met(asked, trees):
    """Everything is worked out again with the textbook search."""
    counts, signatures = set(), set()
    for tree in trees:
        read, calls = textbook.alpha_beta(tree)
        reached = {leaf[:depth] for leaf in read for depth in range(len(leaf) + 1)}
        cut = [path for path in calls if any((*path, i) not in reached for i in range(len(tree[path].children)))]
        values = [node.value for _, node in tree.root.walk() if not node.children]
        moves = [textbook.minimax(tree, (index,)) for index in range(len(tree.root.children))]
        both = [textbook.alpha_beta(edits.change_settings(tree, cut=rule))[0] for rule in ("ge", "gt")]
        assert all(asked.values[0] <= value <= asked.values[1] for value in values)
        assert (tree.levels, tree.settings) == (asked.levels, asked.settings)
        assert len(cut) == asked.cuts if asked.cuts is not None else cut or asked.leaves_read == len(values)
        assert asked.leaves_read in (None, len(read))
        assert asked.deep_cuts in (None, sum(textbook.is_deep(tree, path, read) for path in cut))
        assert moves.count(textbook.minimax(tree)) == 1
        assert (both[0] != both[1]) == asked.tie
        assert not asked.distinct or len(set(values)) == len(values)
        counts.add((len(read), len(cut)))
        columns = [path for path, node in tree.root.walk() if not node.children]
        signatures.add((textbook.minimax(tree), frozenset(map(columns.index, read))))
    assert len({str(nested(tree.root)) for tree in trees}) == len(trees) == asked.count
    if asked.spread:
        first = len(textbook.alpha_beta(trees[0])[0])
        assert len({cuts for _, cuts in counts}) == 1
        assert all(abs(read - first) <= 1 for read, _ in counts)
    else:
        assert (len(counts), len(signatures)) == (1, asked.count)


@pytest.mark.usefixtures("impatient")
def test_random_requests_are_met_in_full():
    rng = random.Random(6)
    for seed in range(30):
        rule = rng.choice(["plain", "tie", "distinct"])
        known = rng.choice([None, None, (-15, 15)])
        asked = request(
            rng.choice(["2,2,2", "3,3", "2-3,2-3,2", "3,1-3,2", "2,2,2,2"]),
            (-15, 15),
            levels=(rng.choice(list(Player)),),
            settings=Settings(cut=rng.choice(["ge", "gt"]), order=rng.choice(["ltr", "rtl"]), range=known),
            cuts=rng.choice([None, 1]),
            tie=rule == "tie",
            distinct=rule == "distinct",
            count=rng.choice([1, 4]),
            seed=seed,
            spread=seed % 10 == 0,
        )
        assert_met(asked, generate(asked))


@pytest.mark.parametrize(
    "asked",
    [
        request("2,2,2,3", (-20, 20), cuts=4, deep_cuts=1, count=30, seed=5),
        request("3,3,3,3", (0, 9), leaves_read=17),
        request("3,3,3", leaves_read=27),
        request("2-3,2-3,2-3", leaves_read=27),
        request("4,4,4", (0, 9), count=3, spread=True),
        request("3,3,2", (0, 10**30), tie=True, count=3, spread=True),
        request("3,3,3", (0, 2), settings=Settings(range=(0, 2)), cuts=6, count=5, spread=True),
        request("2,2,2,2,2", deep_cuts=3, count=3),
        request("2,2,2", (1, 8), distinct=True, cuts=0),
        *(with_preset(request(preset.shape, preset.values, count=10), preset) for preset in PRESETS.values()),
        with_preset(request("3,3"), PRESETS["hard"]),
    ],
    ids=Request.as_command,
)
@pytest.mark.usefixtures("impatient")
def test_rare_requests_and_presets_are_met(asked):
    assert_met(asked, generate(asked))


def test_the_shape_of_a_drawn_tree_is_kept():
    asked = Request(shape_of(lesson()), (0, 20), cuts=3, count=5)
    trees = generate(asked)
    assert_met(asked, trees)
    assert all([path for path, _ in tree.root.walk()] == [path for path, _ in lesson().root.walk()] for tree in trees)


@pytest.mark.usefixtures("impatient")
def test_trees_made_one_by_one_differ_in_shape_and_spread_ones_do_not():
    def shapes(**how):
        trees = generate(request("2-3,2-3,2", cuts=2, count=8, seed=3, **how))
        return {tuple(path for path, _ in tree.root.walk()) for tree in trees}

    assert (len(shapes(spread=False)) > 2, len(shapes(spread=True))) == (True, 1)


def test_the_notes_hold_the_request_unless_it_would_make_other_trees():
    (tree,) = generate(request("2,2-3,2", (-9, 9), cuts=2, seed=2026))
    assert tree.notes.splitlines() == [
        "abgui generate --shape 2,2-3,2 --values -9:9 --cuts 2 --count 1 --seed 2026",
        f"# abgui {__version__}",
    ]
    (tree,) = generate(request("2,2,2", levels=(Player.MAX, Player.MAX, Player.MIN)))
    assert tree.notes == ""


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (request("3,3,3,3", leaves_read=16), "with this shape it is from 17 to 81"),
        (request("2,2,2", cuts=4), "allows at most 2"),
        (request("5"), "No cut is possible"),
        (request("3,3,3", deep_cuts=1), "No deep cut is possible"),
        (request("2,2,2,2", cuts=1, deep_cuts=2), "at most 1"),
        (request("3,3,3", (0, 9), distinct=True), "27 leaves cannot all be distinct with only 10 values"),
        (request("2,2", tie=True, distinct=True), "A tie needs two equal values"),
        (request("2,2,2", cuts=2, leaves_read=7), "at most 6 leaves are read"),
        (
            request("2,2,2", cuts=1, leaves_read=5),
            "None found, though one may exist. In the nearest tree, the number of",
        ),
        (request("2,2", (0, 3), count=30), "Only 3 equally hard, different variants were found, of 30"),
    ],
)
@pytest.mark.usefixtures("impatient")
def test_an_impossible_request_says_what_fails(asked, words, monkeypatch):
    monkeypatch.setattr(generator, "_EFFORT", 100_000)  # To find nothing, a tenth of the search will do.
    with pytest.raises(Refusal) as caught:
        generate(asked)
    assert words in language("en")(caught.value.message)


def test_no_tree_goes_beyond_what_is_called_impossible():
    for shape, known in itertools.product([(2, 2, 2), (3, 2), (2, 2, 2, 2), (2, 1, 2, 3)], [None, (0, 3)]):
        reach = reach_of(request(",".join(map(str, shape)), (0, 3), settings=Settings(range=known)))
        for seed in range(100):
            trace = solve(tree_of(regular(shape, seed, range(4)), range=known))
            assert len(trace.leaves_read) >= reach.fewest_read
            assert len(trace.cuts) <= reach.most_cuts
            assert sum(reason_to_stop(cut).deep for cut in trace.cuts) <= reach.most_deep_cuts
    assert reach_of(request("4,4,4")).fewest_read == 4**2 + 4 - 1
