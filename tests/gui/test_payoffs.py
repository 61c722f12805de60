"""Trees of payoffs, and negamax, through real clicks and keys."""

from PySide6.QtWidgets import QApplication, QComboBox

from abgui.drawing.shapes import Box, Polygon
from tests.gui.test_practice import said
from tests.support.payoffs import PUBLISHED, PUBLISHED_VALUES, has_a_tie, payoff_tree, payoffs_of
from tests.support.teacher import Teacher
from tests.support.trees import tree_of
from tests.support.user import click


def on_show(user):
    return {name for name, action in user.window.commands.named.items() if action.isVisible()}


def build(user, typed):
    def fill_in(form):
        user.type(typed)
        (players,) = (box for box in form.findChildren(QComboBox) if box.itemText(0) == "MAX and MIN")
        players.setFocus()
        user.press("Down Return")

    with user.answering(fill_in):
        user.press("Ctrl+T")


def test_a_tree_is_built_for_two_players_and_its_leaves_are_typed_and_pasted(user):
    build(user, "2,2")
    user.set_value((0, 0), "3 8")
    user.type("(8, 3)\n")
    user.press("Escape")
    QApplication.clipboard().setText("5\t5\n2\t10\n")
    user.click((1, 0))
    user.press("Ctrl+V")
    assert payoffs_of(user.document.tree.root) == [[(3, 8), (8, 3)], [(5, 5), (2, 10)]]
    user.press("Ctrl+End")
    assert "gives 3 for Ann and 8 for Bob" in user.explanation
    user.press("Ctrl+Z")
    assert user.document.tree[(1, 1)].payoffs == ()


def test_an_ordinary_tree_becomes_the_special_case_and_what_has_no_meaning_goes(user):
    user.document.load(tree_of([[3, 5], [2, 9]]))
    of_cuts = {"next-cut", "algorithm", "what-if", "swap"}
    assert of_cuts <= on_show(user)
    with user.answering("Apply"):
        user.menu("Tree", "Players and Payoffs")
    assert payoffs_of(user.document.tree.root) == [[(3, -3), (5, -5)], [(2, -2), (9, -9)]]
    assert not of_cuts & on_show(user)
    user.press("Ctrl+End")
    assert "Minimax, with Ann as MAX, finds the same 3." in user.explanation
    user.press("Ctrl+Z")
    assert (user.values, user.document.tree.settings.prunes) == ([[3, 5], [2, 9]], True)


def test_the_first_two_players_look_as_max_and_min_do(user):
    user.document.load(payoff_tree(PUBLISHED))
    theme = user.canvas.appearance.theme
    for path, colour, points_up in (((), theme.max, True), ((0,), theme.min, False)):
        body = user.canvas.place_of(path).body.grown(1)
        shapes = [shape for shape in user.canvas.layers.nodes if isinstance(shape, Polygon)]
        ((corners, _, stroke),) = (shape for shape in shapes if body.contains(shape[0][0]))
        top, middle, _ = sorted(y for _, y in corners)
        assert (stroke.colour, top < middle) == (colour, points_up)


def test_a_leaf_is_shaded_once_read_and_the_halo_gives_way_to_the_best_line(user):
    def boxes_at(path):
        body = user.canvas.place_of(path).body
        return [shape for shape in user.canvas.layers.nodes if isinstance(shape, Box) and shape.rect == body]

    user.document.load(payoff_tree([(3, 8), (1, 2)], 2))
    theme = user.canvas.appearance.theme
    user.press("PgDown")
    halo, read = boxes_at((0,))
    (unread,) = boxes_at((1,))
    assert (halo.stroke.colour, read.fill, unread.fill) == (theme.halo, theme.faint, theme.paper)
    user.press("Ctrl+End")
    assert (boxes_at((0,))[0].stroke.colour, len(boxes_at((1,)))) == (theme.best, 1)


def test_the_next_tree_is_searched_with_alpha_beta_again(user):
    user.document.load(payoff_tree(PUBLISHED))
    with user.answering(lambda _: user.type("2,2\n")):
        user.press("Ctrl+T")
    assert (user.document.tree.players, user.document.tree.settings.prunes) == ((), True)


def test_each_step_makes_the_number_of_the_player_at_work_stand_out_in_every_leaf(user):
    user.document.load(payoff_tree([[(11, 12, 13), (21, 22, 23)], (31, 32, 33)]))
    paper = user.window.appearance.theme.paper

    def standing_out():
        return {shape.text for shape in user.canvas.layers.shapes if getattr(shape, "colour", None) == paper}

    user.press("Space")
    assert ("Bob, who chooses at B" in user.explanation, standing_out()) == (True, {"12", "22", "32"})
    user.press("Space Space Space Space")
    assert ("Ann chooses at A" in user.explanation, standing_out()) == (True, {"11", "21", "31"})


def test_an_exam_names_the_mistake_and_another_tree_has_no_tie(user):
    user.document.load(payoff_tree(PUBLISHED))
    user.press("Ctrl+Shift+P")
    tutor = user.window.panels.page_on_top.tutor
    right = dict(zip("ABCDEFG", PUBLISHED_VALUES, strict=True)) | {"G": (7, 7, -1), "C": (7, 7, -1), "A": (7, 7, -1)}
    for name in "DEBFGCA":
        user.type(" ".join(map(str, right[name])) + "\n")
    click(tutor.check)
    assert "Mistake 1 of 1, at G" in said(tutor)
    assert "Score: 4 / 7, or 6 / 7 with mistakes carried forward." in said(tutor)
    click(tutor.another)
    fresh = user.window.panels.page_on_top.view.document.tree
    assert (payoffs_of(fresh.root) != PUBLISHED, has_a_tie(fresh)) == (True, False)


def test_a_sheet_offers_only_the_questions_that_have_a_meaning(user, qtbot):
    user.document.load(payoff_tree(PUBLISHED))
    user.menu("Teach", "Add This Tree")
    teacher = Teacher(user)
    click(teacher.card.questions.adder)
    menu = QApplication.activePopupWidget()
    assert len(menu.actions()) == 5
    teacher._pick(menu, ["Every node’s payoffs"])
    click(teacher.card.varied)
    teacher.set_count(4, qtbot)
    assert [spec.kind for spec in teacher.document.current.questions] == ["value", "best-move", "values"]
    assert [has_a_tie(tree) for tree in teacher.document.current.variants] == [False] * 4


def test_switching_to_negamax_keeps_the_moment_and_shows_both_numbers_of_a_leaf(user):
    user.document.load(tree_of([[[4, -1], [6, 2]], [[-3, 1], [7, 5]]], notation="window"))
    while "leaf J" not in user.explanation:
        user.press("Space")
    click(user.single_settings().buttons["negamax"])
    user.press("Escape")
    assert (user.document.tree.settings.notation, "leaf J" in user.explanation) == ("negamax", True)
    assert any("−6" in label for label in user.labels)
    assert "6" in user.labels
