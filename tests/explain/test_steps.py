import operator
import re
from decimal import Decimal

import pytest

from abgui.explain.language import language
from abgui.explain.steps import step_text, step_title
from abgui.search.solving import solve
from abgui.search.steps import Backup
from abgui.tree.values import INF, parse_value
from tests.support import textbook
from tests.support.trees import lesson, random_tree, tree_of

NUMBER = r"([−+]?(?:∞|\d+(?:[./]\d+)?))"
NAME = r"\b([A-Z]{1,2})\b"


def texts(tree, code="en"):
    trace = solve(tree)
    return [language(code)(step_text(trace, step)) for step in trace.steps]


def test_a_cut_names_both_bounds_and_what_is_skipped():
    assert texts(lesson())[18] == (
        "At D it is MIN’s turn, so we bring up the smallest value. I is worth 2. "
        "So MIN can hold the score to 2 or less here: β ≤ 2. "
        "But at A, MAX is already sure of at least 3 through B (α ≥ 3). "
        "MAX will therefore not play D, whatever its other leaves hold. We skip J and its 2 leaves."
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
        "spared us 5 leaves",
    ):
        assert part in closing


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        (tree_of([5, [[[4, 9], 7], 8]]), "D, the nearest MAX node above, has no bound strong enough"),
        (tree_of([5, [[[4, 9], 7], 8]]), "A ceiling promises MAX nothing: F could be worth less. So D has no bound"),
        (tree_of([[3, 5], [3, 1]]), "under the rule α ≥ β a tie is enough to cut"),
        (tree_of([[3, 5], [3, 1]], cut="gt"), "The rule cuts only when α > β, so we go on with G"),
        (tree_of([[1, 1], [5, 3], [4, 3, 2]]), "Nor is it a proven tie: D could be worth less"),
        (tree_of([4, 4]), "the same as B. On a tie, MAX keeps the first"),
        (tree_of([4, 1, 2]), "Nothing changes: we still have α ≥ 4"),
        (tree_of([4, [5, 1]]), "it comes on the last child: there is nothing left to skip"),
        (tree_of([5, [[2, [4, 9]], 8]]), "keep the exact value unknown: 2 ≤ D ≤ 4"),
        (tree_of([INF, 1]), "No value is above +∞, so the value is already certain: A = +∞. MAX cannot do better"),
        (tree_of([INF, 1], cut="gt"), "Still, the rule cuts only when α > β"),
        (lesson(), "no point in looking further. There is another reason to cut, too. At A, MAX is already sure"),
        (tree_of([4, 1], algorithm="minimax"), "A ≥ 4. Minimax looks at every child"),
        (
            tree_of([5, [[3, [2, 9]], 8]], notation="window"),
            "α = 5 handed down from A, we have α ≥ β. At D, MAX is already sure of at least 3",
        ),
        (tree_of([5, [[3, [2, 9]], 8]], notation="window"), "G returns 2, which is only a bound"),
        (
            tree_of([5, [[3, [2, 9]], 8]], notation="window", returns="hard"),
            "As D returned 5, the window is now (5, 5)",
        ),
        (tree_of([[1], 2], root="min"), "By playing B, then playing well, MIN holds the score to 1 or less"),
        (tree_of([1, 2]), "MAX makes every move on it, and so gets 2."),
        (lesson(), "This α is I’s own: at A we still have α ≥ 3."),
        (tree_of([4, 1], notation="window"), "A ≥ 4. α rises: the window is now (4, +∞)."),
        (tree_of([4, 1], root="min", notation="window"), "A ≤ 4. β falls: the window is now (−∞, 4)."),
        (tree_of([3, [5, 4]]), "β ≤ 5. That is still above the bound at A (α ≥ 3)"),
        (tree_of([5, [3, 4]], root="min"), "α ≥ 3. That is still below the bound at A (β ≤ 5)"),
        (tree_of(7), "It is a leaf, so there is no move to choose"),
    ],
)
def test_each_situation_has_its_own_words(tree, words):
    assert words in " ".join(texts(tree))


def test_french_uses_the_decimal_comma():
    assert "elle vaut −0,25" in texts(tree_of([Decimal("-0.25")]), "fr")[1]


def test_every_step_can_be_said_in_both_languages_and_minimax_has_no_alpha():
    for seed in range(250):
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
    for seed in range(500):
        trace = solve(tree := random_tree(seed))
        paths = {trace.names.shown(path): path for path, _ in tree.root.walk()}
        for step in (step for step in trace.steps if isinstance(step, Backup)):
            text = language("en")(step_text(trace, step))
            read = {leaf.path for leaf in trace.leaves_read if leaf.start <= step.number}

            def possible(name, tree=tree, paths=paths, read=read):
                return textbook.interval(tree, paths[name], read)

            claims = re.findall(f"{NAME} (=|is worth|≥|≤) {NUMBER}", text)
            claims += [
                (name, "≥", value)
                for name, value in re.findall(f"[Aa]t {NAME}, MAX is already sure of at least {NUMBER}", text)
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
            assert "As α < β" not in text or step.window.alpha < step.window.beta
    assert checked > 5000
