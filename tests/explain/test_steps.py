import operator
import re
from dataclasses import replace
from decimal import Decimal

import pytest

from abgui.explain.language import language
from abgui.explain.steps import step_text, step_title
from abgui.search.solving import solve
from abgui.search.steps import Backup
from abgui.tree import edits
from abgui.tree.players import Player
from abgui.tree.tree import Node, Tree
from abgui.tree.values import INF, parse_value
from tests.support import textbook
from tests.support.trees import WORDING_SEEDS, lesson, node_of, random_tree, regular, steps_and_leaves_read, tree_of

NUMBER = r"([−+]?(?:∞|\d+(?:[./]\d+)?))"
NAME = r"\b([A-Z]{1,2})\b"


def texts(tree, code="en"):
    trace = solve(tree)
    return [language(code)(step_text(trace, step)) for step in trace.steps]


def test_a_cut_names_both_bounds_and_what_is_skipped():
    assert texts(lesson())[18] == (
        "MIN plays at D. I is worth 2. So MIN can hold the score to 2 or less here: β ≤ 2. "
        "At A, MAX is already sure of 3 by playing B (α ≥ 3). "
        "MAX will therefore not play D. We skip J and its 2 leaves."
    )


def test_the_lesson_opens_on_alpha_and_beta_and_closes_on_its_promise():
    opening, *_, closing = texts(lesson())
    assert "starts at −∞ and only rises" in opening
    assert "starts at +∞ and only falls" in opening
    for part in (
        "A is worth 3",
        "A–B–E–L",
        "at least 3 whatever MIN replies",
        "6 of the 11 leaves",
        "Thanks to 3 cuts, we read only 6 of the 11",
    ):
        assert part in closing


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        (tree_of([5, [[[4, 9], 7], 8]]), "MIN plays at F. H is worth 4. So F has β ≤ 4. At A, MAX is already sure"),
        (tree_of([5, [[[4, 9], 7], 8]]), "A ceiling promises MAX nothing: F could be worth less. So D has no bound"),
        (tree_of([[3, 5], [3, 1]]), "For MAX, C at best ties with that, which is enough to cut"),
        (tree_of([[3, 5], [3, 1]], cut="gt"), "only ties with α ≥ 3 at A, which does not cut. We go on with G"),
        (tree_of([[1, 1], [5, 3], [4, 3, 2]]), "For MAX, D is no better than C, and may be worse"),
        (tree_of([4, 4]), "the same as B. On a tie, MAX keeps the first"),
        (tree_of([4, 1, 2]), "We still have α ≥ 4"),
        (tree_of([4, [5, 1]]), "The bound at A (α ≥ 4) would cut here, but there is nothing left to skip"),
        (tree_of([5, [[2, [4, 9]], 8]]), "after the cuts we only know that 2 ≤ D ≤ 4"),
        (tree_of([INF, 1]), "No value is above +∞, so A = +∞. MAX cannot do better"),
        (tree_of([INF, 1], cut="gt"), "Still, the rule cuts only when α > β"),
        (lesson(), "MIN cannot do better. That is one reason to cut, and the bound at A (α ≥ 3) is another."),
        (tree_of([4, 1], algorithm="minimax"), "A ≥ 4. Minimax looks at every child"),
        (
            tree_of([5, [[3, [2, 9]], 8]], notation="window"),
            "α = 5 is inherited from A, where MAX guarantees it by playing B. As α ≥ β, we cut.",
        ),
        (tree_of([5, [[3, [2, 9]], 8]], notation="window"), "G returns 2, only a bound"),
        (
            tree_of([5, [[3, [2, 9]], 8]], notation="window", returns="hard"),
            "Fail-hard made D return 5: the window is now (5, 5)",
        ),
        (tree_of([[1], 2], root="min"), "By playing B, then playing well, MIN holds the score to 1 or less"),
        (tree_of([1, 2]), "By playing C, MAX gets 2. MIN has no move on that line."),
        (lesson(), "This α is I’s own: at A we still have α ≥ 3."),
        (tree_of([4, 1], notation="window"), "A ≥ 4. α rises: the window is now (4, +∞)."),
        (tree_of([4, 1], root="min", notation="window"), "A ≤ 4. β falls: the window is now (−∞, 4)."),
        (tree_of([3, [5, 4]]), "β ≤ 5. That is still above the bound at A (α ≥ 3)"),
        (tree_of([5, [3, 4]], root="min"), "α ≥ 3. That is still below the bound at A (β ≤ 5)"),
        (tree_of(7), "It is a leaf, so there is no move to choose"),
        (tree_of([[INF, 3], 1]), "is worth +∞. Nothing is worse for MIN, so that sets no bound on B."),
        (tree_of([[INF], 1]), "MAX gets +∞ whatever MIN replies"),
        (tree_of([[-INF, 3]]), "Against the best replies, every move gives MAX −∞."),
        (tree_of([1, 2]), "No cut was possible: we read both leaves."),
        (tree_of([1, 2, 3], algorithm="minimax"), "Minimax read all 3 leaves."),
        (tree_of([5, [1, 2, 3, 4, 5]]), "We skip the other 4 leaves."),
        (tree_of([5, [1, [2, 3], 4, 5, 6]]), "We skip the other 4 children (5 leaves)."),
        (tree_of([5, [1, [2, 3], 4]]), "We skip E and F (3 leaves)."),
    ],
)
def test_each_situation_has_its_own_words(tree, words):
    assert words in " ".join(texts(tree))


def test_french_uses_the_decimal_comma():
    assert "elle vaut −0,25" in texts(tree_of([Decimal("-0.25")]), "fr")[1]


def test_every_step_can_be_said_in_both_languages_and_minimax_has_no_alpha():
    for seed in WORDING_SEEDS:
        trace = solve(random_tree(seed))
        for step in trace.steps:
            for say in map(language, ("en", "fr")):
                said = say(step_title(trace, step)) + say(step_text(trace, step))
                assert "{" not in said
                assert trace.tree.settings.prunes or not step.number or not re.search("[αβ]", said)


def test_what_the_sentences_themselves_claim_is_true():
    """The claims are read back from the English, so a wrong word is caught as well as a wrong fact."""
    relations = {"=": operator.eq, "is worth": operator.eq, "≥": operator.ge, "≤": operator.le}
    checked = 0
    for seed in range(180):
        trace = solve(tree := random_tree(seed))
        paths = {trace.names.shown(path): path for path, _ in tree.root.walk()}
        for step, read in steps_and_leaves_read(trace):
            if not isinstance(step, Backup):
                continue
            text = language("en")(step_text(trace, step))

            def possible(name, tree=tree, paths=paths, read=read):
                return textbook.interval(tree, paths[name], read)

            claims = re.findall(f"{NAME} (=|is worth|≥|≤) {NUMBER}", text)
            claims += [
                (name, "≥", value) for name, value in re.findall(f"[Aa]t {NAME}, MAX is already sure of {NUMBER}", text)
            ]
            claims += [
                (name, "≤", value)
                for name, value in re.findall(f"[Aa]t {NAME}, MIN can already [a-z ]+ {NUMBER}", text)
            ]
            for name, relation, value in claims:
                assert all(relations[relation](end, parse_value(value)) for end in possible(name)), text
                checked += 1
            for new, verdict, player, old in re.findall(
                f"worth {NUMBER}, which is (better|worse) for (...) than the {NUMBER}", text
            ):
                larger = (verdict == "better") == (player == "MAX")
                assert (operator.gt if larger else operator.lt)(parse_value(new), parse_value(old)), text
            for player, old in re.findall(f"see that (...) prefers the {NUMBER}", text):
                least, most = possible(trace.names.shown(step.child.path))
                assert most < parse_value(old) if player == "MAX" else least > parse_value(old), text
            for letter, value, holder in re.findall(f"([αβ]) = {NUMBER} is inherited from {NAME}", text):
                assert textbook.alpha_beta(tree)[1][step.visit.path][0]["αβ".index(letter)] == parse_value(value), text
                assert possible(holder)["αβ".index(letter)] == parse_value(value), text
            assert "As α < β" not in text or step.window.alpha < step.window.beta
    assert checked > 5000


def test_in_window_notation_a_cut_has_one_reason_and_no_false_tie():
    (cut, *_) = (text for text in texts(tree_of([3, [[1, [1, 9]], 8]], notation="window")) if "skip" in text)
    assert cut == (
        "MIN plays at G. H is worth 1. So G ≤ 1. β falls: the window is now (3, 1). "
        "α = 3 is inherited from A, where MAX guarantees it by playing B. As α ≥ β, we cut. "
        "We skip the leaf I. G returns 1, only a bound."
    )


def test_in_window_notation_a_deep_cut_says_that_its_bound_is_inherited():
    said = " ".join(texts(tree_of([5, [[[4, 9], 7], 8]], notation="window")))
    assert "α = 5 is inherited from A" in said
    assert "We call it a deep cut: D, the nearest MAX node, did not set this bound." in said
    assert "strong enough" not in said


def test_where_the_test_comes_first_a_cut_leaves_the_window_alone():
    said = texts(tree_of([[3, 5], [2, 9]], notation="window", test="before"))
    assert "v ≥ β at a MAX node or v ≤ α at a MIN node" in said[0]
    assert said[3].endswith(
        "Here v = 3. As v > α, there is no cut. β falls: the window is now (−∞, 3). We go on with E."
    )
    assert said[5].endswith("No child is left, so B = 3. The window stays (−∞, 3). B returns 3.")
    assert said[9] == (
        "MIN plays at C. F is worth 2. So C ≤ 2. Here v = 2. "
        "α = 3 is inherited from A, where MAX guarantees it by playing B. As v ≤ α, we cut before β is updated. "
        "We skip the leaf G. C returns 2, only a bound."
    )


def nim():
    def heap(name, move, *children, value=None):
        return Node(children, value, name, move)

    four = heap("4", "take 1", heap("x", "take 1", value=-1), heap("y", "take 2", value=1))
    three = heap("3", "take 2", heap("2", "take 1", value=-2), heap("1", "take 2", value=1))
    return Tree(heap("5", "", four, three))


def test_a_player_plays_the_label_of_an_edge():
    said = " ".join(texts(nim()))
    assert "After “take 1” and “take 1”, we read the leaf x" in said
    assert "We go on with “take 2”" in said
    assert "sure of −1 by playing “take 1” (α ≥ −1). MAX will therefore not play “take 2”." in said
    assert "The best line is “take 1”, “take 1”. By playing “take 1”, then" in said
    assert "MAX plays “take 2”: we go down to “3”" in " ".join(texts(edits.change_settings(nim(), notation="window")))


@pytest.mark.parametrize("name", ["5", "-2,5", "1/3", "inf", "+∞", "1e3", "2.1.3"])
def test_a_name_that_looks_like_a_number_is_quoted(name):
    trace = solve(edits.rename(nim(), (), name))
    title = step_title(trace, trace.steps[-1])
    assert language("en")(title) == f"Result: value(“{name}”) = −1"
    assert language("fr")(title).replace("\u00a0", " ") == f"Résultat : valeur(« {name} ») = −1"


def varied_trees():
    """The second kind has many ties, and cuts that are deep and skip several children."""
    for seed in (*range(65), 134, 261):  # The last two bring out rare sentences.
        tree = random_tree(seed, depth=6)
        yield tree
        if seed < 12:
            yield replace(
                tree,
                root=node_of(regular([2, 2, 2, 4, 3], seed, range(4))),
                settings=replace(tree.settings, range=None),
            )
    yield tree_of(regular([1] * 100))


def test_no_step_is_long_repeats_the_one_before_or_has_a_phrase_that_misleads():
    misleading = re.compile(r"\bBut\b|\bOr\b|(at least|au moins) [+−]∞|every one of|∞ or less")
    for tree in varied_trees():
        for code in ("en", "fr"):
            before = set()
            for text in texts(tree, code)[1:]:
                assert len(text.split()) <= 70, text
                assert not misleading.search(text), text
                long_sentences = {sentence for sentence in text.split(". ") if len(sentence.split()) > 10}
                assert not long_sentences & before, text
                before = long_sentences


@pytest.mark.parametrize(
    ("values", "levels", "words"),
    [
        ([5, [[1, 9], 8]], "max min min", "The same bound from A makes a cut at C. We skip the leaf E."),
        ([5, [[[[1, 9], 8]]]], "max min max min min", "The same bound from A makes a deep cut at E."),
        ([5, [7, [1, 9]]], "max min min", "The bound from A is reached at C too, with nothing left to skip."),
    ],
)
def test_an_argument_that_was_just_made_is_only_recalled(values, levels, words):
    assert words in " ".join(texts(Tree(node_of(values), tuple(map(Player, levels.split())))))
