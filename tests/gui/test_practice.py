import re
from itertools import combinations
from math import inf

import pytest
from PySide6.QtCore import QPoint

from abgui.drawing.shapes import Curve, Line, Text
from tests.support import textbook
from tests.support.sheets import HARD
from tests.support.tree_answers import sit
from tests.support.trees import tree_of
from tests.support.user import click, qpoint


def begin(user, keys=""):
    with user.answering(lambda form: user.press(f"{keys} Return")):
        user.press("Ctrl+Shift+P")
    user.focus()
    return user.window.panels.page_on_top.tutor, user.window.panels.page_on_top.view


def click_node(view, path):
    click(view, qpoint(view.layers.spots[path].place.body.centre))


def click_edge(view, path):
    edge = view.edge(path)
    click(view, qpoint(edge.at_height((edge.start[1] + 2 * edge.end[1]) / 3)))


def said(tutor):
    return tutor.text.toPlainText().replace("\u00a0", " ")


# The lesson, worked by hand: a leaf to click, numbers to type, and whether to go on or to cut.
IN_BOUNDS = "K 2 on 3 <=3 on M >=5 cut 3 on O 0 0 cut on R 2 on 2 2 cut"
IN_WINDOWS = "K 2 on 3 3 on M 5 cut 3 on O 3 0 cut on R 3 on 3 2 cut"
# Where the test comes first, so does its question, and a node that stops keeps its window.
TESTED_FIRST = "K on 2 3 on 3 M cut -oo on 3 O 3 cut inf on R on 3 3 cut inf"


@pytest.mark.parametrize(
    ("notation", "test", "answers"),
    [("bounds", "after", IN_BOUNDS), ("window", "after", IN_WINDOWS), ("window", "before", TESTED_FIRST)],
    ids=["bounds", "window", "tested-first"],
)
def test_guided_practice_from_start_to_summary(user, notation, test, answers):
    user.window.editor.change_settings(notation=notation, test=test)
    tree = user.document.tree
    tutor, view = begin(user)
    click_node(view, (0, 0, 1))
    assert "Not L: an unread leaf comes before it." in said(tutor)
    for _ in range(3):
        click(tutor.hint)
    assert "it is worth 2" in said(tutor)
    leaves = {"K": (0, 0, 0), "M": (0, 1, 0), "O": (1, 0, 0), "R": (2, 0, 0)}
    for answer in answers.split():
        rank, node = tutor.rank, view.document.current
        if answer in leaves:
            click_node(view, leaves[answer])
        elif answer in ("cut", "on"):
            shows_a_childs_cut = view.playback.step.visit.path != node
            assert shows_a_childs_cut or not any(isinstance(shape, Curve) for shape in view.layers.shapes)
            assert not any(spot.skipped for path, spot in view.layers.spots.items() if path[:-1] == node)
            if answer == "cut":
                click_edge(view, (*node, 1))
            else:
                user.press("Return")
        else:
            user.type(answer + "\n")
        assert tutor.rank == rank + 1, (answer, said(tutor))
    assert f"of {len(tutor.prompts)} were right first time" in tutor.asking.toPlainText()
    click(tutor.back)
    assert tutor.prompt is tutor.prompts[-1]
    with user.answering("Give Up"):
        click(tutor.leave)
    assert (user.document.tree, user.canvas.isVisible()) == (tree, True)


def test_an_exam_is_marked_shows_a_counter_example_and_is_put_right(user):
    user.document.load(tree_of([[2, 4], [7, 1]]))
    user.press("Ctrl+End F6")
    tutor, view = begin(user, "Down")
    panels, tree = user.window.panels, user.document.tree
    assert not any(
        part.isVisible() for part in (panels.side, panels.transport, panels.status, panels.outline, user.canvas)
    )
    assert not any(action.isEnabled() for action in user.window.commands.named.values())
    assert not any(spot.visit for spot in view.layers.spots.values())

    click(tutor.check)
    assert said(tutor).startswith("3 nodes are neither filled in nor cut.")
    click_edge(view, (1, 1))
    user.focus()
    click_node(view, (0,))
    user.type("2\n7\n7\n\n")
    assert said(tutor).startswith("Mistake 1 of 1, at G")
    assert "Score: 0 / 3, or 2 / 3 with mistakes carried forward.\n2 other answers, marked →" in said(tutor)
    click(tutor.worlds[1])
    assert "100" in [shape.text for shape in view.layers.shapes if isinstance(shape, Text)]
    click(view, QPoint(120, 20))

    click_edge(view, (1, 1))
    click_node(view, (1,))
    user.type("1\n2\n\n")
    assert said(tutor).startswith("Everything is right.\nScore: 3 / 3.\nIt took 2 checks.")
    user.press("Return")
    assert (panels.page_on_top.view.document.tree.root.leaves, user.document.tree) == (18, tree)


def written_on(view, path):
    """The words beside a node."""
    badge = view.layers.badge_rects.get(path)
    texts = [shape for shape in view.layers.shapes if isinstance(shape, Text)]
    return "".join(text.text for text in texts if badge and badge.contains(text.rect.centre)).replace(" ", "")


@pytest.mark.parametrize("decides_only", [False, True])
@pytest.mark.parametrize(
    "settings",
    [{}, {"algorithm": "minimax"}, {"notation": "window", "order": "rtl"}, {"notation": "window", "test": "before"}],
    ids=["bounds", "minimax", "window", "tested-first"],
)
def test_no_guided_question_has_its_answer_on_screen(user, settings, decides_only):
    values = iter([41, 57, 38, 69, 72, 15, 86, 24, 33, 90, 12, 64, 47, 28, 75, 53])
    tree = tree_of([[[[next(values) for _ in "ab"] for _ in "ab"] for _ in "ab"] for _ in "ab"], **settings)
    answers = [(kind, right) for kind, right in textbook.guided_answers(tree) if kind == "cut" or not decides_only]
    user.document.load(tree)
    if not answers:
        with user.answering(lambda form: (user.press("Down Down Return"), form.close())) as dialogs:
            user.press("Ctrl+Shift+P")
        assert (user.window.panels.page_on_top, len(dialogs)) == (None, 1)
        return
    tutor, view = begin(user, "Down Down" if decides_only else "")
    calls, has_windows = textbook.alpha_beta(tree)[1], tree.settings.notation == "window"
    windows = {}  # of each node, as the answers so far leave it
    for kind, right in answers:
        node, panel = view.document.current, said(tutor) + " " + tutor.asking.toPlainText()
        words = re.findall(r"\w+", panel)
        if kind == "leaf":
            assert (view.playback.names.shown(right) in words, node == right) == (False, False)
            assert view.layers.spots[right].visit is None
            click_node(view, right)
        elif kind == "cut":
            later = [(*node, index) for index in tutor.prompt.step.remaining]
            assert [path for path in later if view.playback.names.shown(path) in words] == []
            assert not any(view.layers.spots[path].skipped or view.layers.spots[path].visit for path in later)
            assert f"cut at {view.playback.names.shown(node)}" not in said(tutor)
            click(tutor.cut if right else tutor.go_on)
        else:
            (number,), is_max = right, tree.player(node) == "max"
            say, (alpha, beta) = (
                view.appearance.say,
                windows.setdefault(node, calls[node][0] if has_windows else (-inf, inf)),
            )
            windows[node] = (number, beta) if is_max else (alpha, number)
            if windows[node] != (alpha, beta):  # What has not changed is on the tree, as it should be.
                assert not re.search(f"{'α' if is_max else 'β'}[=≥≤]{number}", written_on(view, node))
                assert not re.search(rf"\b{view.playback.names.shown(node)} [=≥≤] {number}", panel)
                assert "({}, {})".format(*map(say, windows[node])) not in panel
            assert tutor.fields[tree.player(node)].edit.text() == ""
            user.type(f"{number}\n")
    assert f"{len(answers)} answers of {len(answers)} were right first time" in tutor.asking.toPlainText()


def test_the_end_that_cannot_change_is_filled_in_and_another_convention_is_explained_once(user):
    user.document.load(tree_of([3, [2, 9], [1, 8]], notation="window", test="before"))
    tutor, view = begin(user)
    click_node(view, (0,))
    user.type("\n3\n")
    click_node(view, (1, 0))
    click(tutor.cut)
    alpha = tutor.fields["max"].edit
    assert (alpha.text(), alpha.isEnabled(), "Type inf for ∞." in tutor.asking.toPlainText()) == ("3", False, True)
    user.type("2\n")
    assert said(tutor).startswith("Right in another course")
    assert "set “Test for the cut” to “After the update”" in said(tutor)
    user.type("oo\n\n")
    click_node(view, (2, 0))
    click(tutor.cut)
    user.type("1\n")
    assert said(tutor) == "Not quite.\nIt is the same difference as before. The test and the update in the other order."
    user.type("inf\n")
    assert "9 answers of 10" in tutor.asking.toPlainText()


def test_an_exam_has_undo_and_redo_and_closing_the_window_asks(user):
    user.document.load(tree_of([[3, 8, 5], [2, 9, 6]]))
    tutor, view = begin(user, "Down")

    def on_the_tree():
        texts = {shape.text for shape in view.layers.shapes if isinstance(shape, Text)}
        return sorted(texts & {"33", "≤2"}), [path for path, spot in view.layers.spots.items() if spot.skipped]

    user.type("33\n<=2")
    click_edge(view, (1, 1))
    click_edge(view, (1, 2))
    assert on_the_tree() == (["33", "≤2"], [(1, 1), (1, 2)])
    user.press("Ctrl+Z")
    assert on_the_tree() == (["33", "≤2"], [])
    click_node(view, (1,))
    user.press("Ctrl+Z")
    assert (on_the_tree(), tutor.value.text()) == ((["33"], []), "")
    click(tutor.back)
    assert (on_the_tree(), view.document.current, tutor.back.isEnabled()) == (([], []), (0,), False)
    user.press("Ctrl+Shift+Z")
    assert (on_the_tree(), tutor.value.text()) == ((["33"], []), "33")
    with user.answering(lambda _: user.press("Return")) as asked:
        user.window.close()
    assert (user.window.isVisible(), "Give up this exercise?" in asked[0], tutor.value.text()) == (True, True, "33")


@pytest.mark.parametrize("notation", ["bounds", "window"])
def test_on_a_small_screen_an_exam_of_24_leaves_hides_no_name(user, notation):
    tree = tree_of(HARD, notation=notation)
    user.document.load(tree)
    user.menu("View", "Language", "Français")
    user.resize(1024, 560)
    tutor, view = begin(user, "Down")
    user.resize(1024, 560)
    paper = sit(tree)
    for path in (path for path, _ in tree.root.walk()):
        click_node(view, path)
        assert view.document.current == path
    for path in paper.cuts:
        click_edge(view, path)
    for path, ((_, value),) in paper.values.items():
        click_node(view, path)
        user.type("\n".join(map(str, [value, *(end for (at, _), end in paper.ends.items() if at == path)])))
    click(tutor.check)
    layers = view.layers
    assert (said(tutor).startswith("Tout est juste"), user.window.width()) == (True, 1024)
    assert written_on(view, ()) == ("α=−5β=+∞" if notation == "window" else "")
    assert set(layers.name_rects) == {path for path, _ in tree.root.walk()}
    texts = [shape for shape in layers.shapes if isinstance(shape, Text)]
    assert [(one.text, other.text) for one, other in combinations(texts, 2) if one.rect.overlaps(other.rect)] == []
    assert not any(badge.overlaps(name) for badge in layers.badge_rects.values() for name in layers.name_rects.values())
    marks = [shape for shape in layers.nodes if isinstance(shape, Line)]
    crossed = {path for path in layers.spots if path and any(crosses(mark, view.edge(path)) for mark in marks)}
    assert crossed == paper.cuts


def crosses(one, other):
    def side(line, point):
        (x0, y0), (x1, y1) = line.start, line.end
        return (x1 - x0) * (point[1] - y0) > (y1 - y0) * (point[0] - x0)

    return side(one, other.start) != side(one, other.end) and side(other, one.start) != side(other, one.end)
