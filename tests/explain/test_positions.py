import random
import re
from dataclasses import replace

import pytest

from abgui.analysis.what_if import case_sentences, cases, find_leaf
from abgui.explain.language import language
from abgui.explain.steps import step_text
from abgui.search.solving import solve
from abgui.tree import edits
from abgui.tree.names import Names
from abgui.tree.settings import LastMatch
from tests.support.games import game
from tests.support.textbook import minimax
from tests.support.trees import random_position


def texts(tree, code="en"):
    trace = solve(tree)
    return [language(code)(step_text(trace, step)).replace("\u00a0", " ") for step in trace.steps]


def ending(tree):
    trace = solve(tree)
    return language("en")(step_text(trace, trace.steps[-1]))


def test_an_estimate_is_explained_by_the_game_and_the_result_promises_nothing():
    said = texts(game("tictactoe", depth=2, symmetry=True))
    assert said[12] == (
        "X plays b3 and O plays a3, which brings us to J. We look no further. "
        "X has 5 open lines and O has 6, so the estimate is 5 − 6 = −1."
    )
    assert "For X, b2 looks best. That rests on estimates" in said[-1]
    assert not re.search(r"\bsure\b|\bwin|guarantee|is worth", " ".join(said[1:]))
    assert "X en a 3 et O en a 0 : l’estimation est 3 − 0 = 3" in texts(game("connect4", depth=1), "fr")[1]


def test_an_edited_estimate_or_board_is_not_explained_by_the_game():
    tree = game("tictactoe", depth=1)
    for edited, value in ((edits.set_estimate(tree, (0,), 9), 9), (edits.set_board(tree, (0,), "XXX/.../..."), 3)):
        assert texts(edited)[1].endswith(f"We look no further. Its estimate is {value}.")


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        (game("tictactoe", "XX./OO./...", depth=1), "By playing c3, X wins at once."),
        (game("tictactoe", "XO./.X./O..", depth=3), "X wins whatever O replies. c1 wins at once, but scores no more"),
        (game("tictactoe", "XXX/OO./..."), "The game is over. X has 3 in a row, and wins."),
        (game("tictactoe", "XO./.X./...", depth=4, symmetry=True), "Whatever O plays, X wins by playing well."),
        (game("tictactoe", "X../.O./...", symmetry=True), "the game is a draw."),
        (game("nim", "4", take=2, last=LastMatch.LOSES), "Whatever MAX plays, MIN wins"),
        (game("nim", "1,2", depth=3), "By playing b:2→1, then playing well, MAX wins whatever MIN replies."),
        (game("nim", "4", depth=3, take=2), "MAX wins whatever MIN replies. That is proven"),
    ],
)
def test_a_proven_ending_is_named(tree, words):
    assert words in ending(tree)


def test_an_ending_that_is_not_proven_is_never_named():
    won, drawn = game("tictactoe", "XO./.X./...", depth=4), game("tictactoe", "XO./.../...", depth=2)
    only_bad_replies = edits.delete(game("tictactoe", "X../.../..."), [(3,)])
    for tree, value in (
        (game("nim", "9", depth=2, take=3), 0),
        (edits.set_estimate(game("tictactoe", depth=1), (0,), 100), 100),
        (edits.set_value(game("tictactoe", depth=1), (0,), 100), 100),
        (only_bad_replies, 1),
        (replace(won, game=None), 100),
        (edits.set_value(edits.delete(drawn, [(0, index) for index in range(6)]), (0,), 100), 100),
    ):
        assert solve(tree).root.value == value
        assert not re.search(r"\bwins?\b|\bdraw\b|proven", ending(tree)), ending(tree)


def test_whenever_a_shallow_search_names_an_ending_the_whole_game_has_it():
    rng, whole, named = random.Random(3), game("tictactoe"), 0
    for _ in range(150):
        path = ()
        for _ in range(rng.randint(3, 6)):
            if any(child.children for child in whole[path].children):
                path = (*path, rng.choice([at for at, child in enumerate(whole[path].children) if child.children]))
        said = ending(game("tictactoe", whole[path].board, depth=rng.randint(1, 4), symmetry=rng.random() < 0.5))
        if found := re.search("X wins|O wins|a draw", said):
            named += 1
            assert found[0] == {1: "X wins", -1: "O wins", 0: "a draw"}[minimax(whole, path)]
    assert named > 50


def test_no_step_about_estimates_or_games_is_long():
    trees = [random_position(seed, depth=5) for seed in (*range(40), 49, 64, 65, 100, 106)]  # The last say rare things.
    for name, start, depth in (
        ("tictactoe", "XO./.X./O..", 5),
        ("nim", "8", 6),
        ("nim", "2,2,3", None),
        ("grundy", "10", None),
        ("tictactoe", None, 3),
        ("connect4", None, 3),
    ):
        tree = game(name, start, depth=depth, symmetry=True)
        trees += [tree, edits.change_settings(tree, notation="window", test="before")]
    for tree in trees:
        for code in ("en", "fr"):
            assert [text for text in texts(tree, code)[1:] if len(text.split()) > 70] == []


def test_past_the_letters_a_position_goes_by_its_moves():
    tree = game("connect4", depth=4)
    assert Names(tree).shown((6, 6, 5, 0)) == "g1.g2.f1.a1"
    assert find_leaf(tree, "g1.g2.f1.a1") == find_leaf(tree, "7.7.6.1") == (6, 6, 5, 0)
    assert Names(edits.duplicate(tree, [(6,)])).shown((6, 6, 5, 0)) == "7.7.6.1"


def test_once_the_players_are_swapped_nothing_is_said_of_who_wins():
    tree = game("nim", "4", take=2)
    assert "1 to 2 matches from a heap. Whoever takes the last one wins. The score is 1 if MAX wins" in texts(tree)[0]
    assert not re.search("(MAX|MIN|and) (wins|loses)", " ".join(texts(edits.swap_players(tree))))


def test_the_tree_is_not_taken_for_the_game_where_moves_are_merged_deleted_or_redrawn():
    merged = " ".join(texts(game("nim", "1,1", symmetry=True)))
    assert "Symmetric moves are drawn only once." in merged
    assert "MAX has only one move" not in merged
    assert "Among the moves that are drawn, a2 is best" in ending(
        edits.delete(game("tictactoe", "XO./.../..."), [(1, 0), (0,)])
    )
    redrawn = edits.set_board(game("tictactoe", depth=2), (0, 0), "X../.../.O.")
    assert texts(redrawn)[1].startswith("We go down through B to K.")


def test_what_if_does_not_give_an_estimate_as_the_roots_worth():
    tree = game("tictactoe", depth=1)
    assert language("en")(case_sentences(tree, (0,), cases(tree, (0,)))[0]).startswith(
        "If B < 4, this depth gives the root 4."
    )


def test_nobody_hopes_for_more_than_a_win():
    assert (
        "MAX cannot score better in this game, but the search does not know"
        in texts(game("tictactoe", "XX./OO./...", depth=1))[2]
    )


def test_a_winning_board_that_no_move_leads_to_proves_nothing():
    tree = game("tictactoe", "X../.O./...", depth=1)
    forged = edits.set_value(edits.set_board(tree, (0,), "XXX/OO./..."), (0,), 100)
    assert "wins" not in ending(forged)
