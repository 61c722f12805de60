import random
from itertools import islice

import pytest

from abgui.analysis.program_check import ProgramCheck
from abgui.analysis.what_if import case_sentences, cases
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Text
from abgui.drawing.theme import PRINT
from abgui.exercises.marking.mark_tree import mark_tree
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.explain.code.any_search import code_text
from abgui.explain.code.languages import CodeLanguage
from abgui.explain.language import language
from abgui.explain.steps import step_text
from abgui.export.picture import picture_of
from abgui.formats.reading import read_text
from abgui.search import Halt
from abgui.search.solving import search_so_far, solve
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings, set_value
from abgui.tree.navigation import leaf_paths
from abgui.tree.settings import NotationName
from tests.support import chance, textbook
from tests.support.tree_answers import sit
from tests.support.trees import emptied, random_tree, regular, tree_of

EN = language("en")
# From Russell and Norvig's section on alpha-beta, where the root is worth 3.
X_AND_Y = "max(min(3, 12, 8), min(2, x, y), min(14, 5, 2))"


def trees():
    """Each with the leaves that the textbook reads. The last ones are large enough to be recorded in brief."""
    for seed in range(150):
        tree = chance.random_chance_tree(seed) if seed % 3 == 0 else random_tree(seed, depth=4)
        yield seed, tree, (chance.star1 if tree.has_chance else textbook.alpha_beta)(tree)[0]
    for seed in range(3):
        tree = tree_of(regular([4, 4, 4, 4], seed))
        yield seed, tree, textbook.alpha_beta(tree)[0]


def texts(trace):
    return [EN(step_text(trace, step)) for step in trace.steps]


def test_russell_and_norvigs_tree_is_solved_and_the_words_make_the_point():
    trace = solve(read_text(X_AND_Y).tree)
    assert trace.result == ("=", 3)
    assert "We skip the leaves x and y. So we never need the values that are missing there." in " ".join(texts(trace))
    assert texts(trace)[-1].endswith("x and y are empty, and were never read: whatever they hold, the result stands.")


@pytest.mark.parametrize(
    "text",
    ["x = 5\nmax(3, min(2, x))", "[3, [2, x]]\nwhere x = 4", "[3, [2, x, x]]", "(A (B 3 4) (x y 2))", "[3, [2, u]]"],
)
def test_a_letter_that_may_mean_something_else_is_not_taken_for_an_empty_leaf(text):
    with pytest.raises(Refusal) as refusal:
        read_text(text)
    assert "has no value" in EN(refusal.value.message)


def test_leaves_that_the_textbook_never_reads_may_be_empty():
    for _, tree, read in trees():
        trace = solve(emptied(tree, set(leaf_paths(tree)) - set(read)))
        assert [leaf.path for leaf in trace.leaves_read] == read
        assert trace.root.value == chance.expectiminimax(tree)
        assert "{" not in "".join(texts(trace))


def test_the_search_goes_as_it_would_up_to_the_first_empty_leaf_that_it_needs():
    for seed, tree, read in trees():
        rng, whole = random.Random(seed), solve(tree)
        count = rng.randrange(len(read))
        partial = emptied(tree, [read[count], *rng.sample(read[count:], (len(read) - count) // 2)])
        trace = search_so_far(partial, whole)
        assert (trace.needed, [leaf.path for leaf in trace.leaves_read]) == (read[count], read[:count])
        assert trace.columns_read() == whole.columns_read()[:count]
        assert isinstance(trace.steps[-1], Halt)
        assert texts(trace)[:-1] == texts(whole)[: trace.last]
        assert [cut.number for cut in trace.cuts] == [cut.number for cut in whole.cuts if cut.number < trace.last]
        assert search_so_far(tree, trace).columns_read() == whole.columns_read()  # Nothing made up is reused.


def test_the_last_step_before_an_empty_leaf_is_drawn_and_each_node_described(qapp):
    for seed, tree, read in islice(trees(), 60):
        needed = random.Random(seed).choice(read)
        partial = change_settings(emptied(tree, [needed]), notation=list(NotationName)[seed % 2])
        trace = search_so_far(partial)
        scene = Scene(partial, trace.names, PRINT, EN, trace, trace.last)
        assert "?" in [shape.text for shape in picture_of(scene).shapes if isinstance(shape, Text)]
        assert all(EN(scene.about(needed[:depth])) for depth in range(len(needed) + 1))


def test_solving_names_the_leaf_that_is_needed():
    with pytest.raises(Refusal) as caught:
        solve(tree_of([[3, 5], [2, None], [4, None]]))
    assert EN(caught.value.message) == "The search needs the leaf J, which has no value yet. 1 other is empty too."


def test_what_if_says_for_which_values_an_empty_leaf_is_needed():
    tree = read_text(X_AND_Y).tree
    assert list(map(EN, case_sentences(tree, (1, 0), cases(tree, (1, 0))))) == [
        "If H ≤ 3, the root is worth 3. The search chooses B. It reads 7 of the 9 leaves, and skips x and y.",
        "If H > 3, the search needs x, which is empty.",
    ]
    for seed, full, read in trees():
        if not full.has_chance and full.root.leaves < 20:
            leaf, unread = random.Random(seed).choice(read), set(leaf_paths(full)) - set(read)
            found = cases(emptied(full, unread), leaf)
            for value in filter(full.settings.allows, {full[path].value for path in read} | {-50, 50}):
                (case,) = (case for case in found if case.holds(value))
                theirs = textbook.alpha_beta(set_value(full, leaf, value))[0]
                assert case.needs == next((path for path in theirs if path in unread), None)


def test_the_python_runs_on_the_tree_with_its_empty_leaves(capsys):
    code = code_text(read_text(X_AND_Y).tree, CodeLanguage.PYTHON, EN)
    exec(code, {})
    assert ("MIN(2, None, None)" in code, capsys.readouterr().out) == (True, "3\n")


def test_practice_and_the_check_of_a_program_work_without_the_missing_values():
    for _, full, read in trees():
        if not full.has_chance and full.root.children and full.root.leaves < 20:
            trace = solve(emptied(full, set(leaf_paths(full)) - set(read)))
            assert mark_tree(trace, sit(full)).wrong == 0
            for kind in (MistakeKind.CUT_MISSED, MistakeKind.TOO_EARLY):
                for mistake in mark_tree(trace, sit(full, kind)).mistakes:
                    assert "rests on a tie" not in EN(mistake.diagnosis.words) or full.settings.cut == "gt"
    assert ProgramCheck(solve(read_text(X_AND_Y).tree)).compare("3 12 8 2 14 5 2").agrees
