import operator
import re
from fractions import Fraction

import pytest

from abgui.explain.description import about_node, node_state
from abgui.explain.language import language
from abgui.explain.steps import step_text, step_title
from abgui.explain.table import trace_columns, trace_rows
from abgui.search.solving import solve
from abgui.search.steps import Backup
from abgui.tree.edits import set_level
from abgui.tree.players import CHANCE
from abgui.tree.values import parse_value
from tests.support import chance
from tests.support.chance import TWO_COINS, random_chance_tree, typed
from tests.support.games import game
from tests.support.trees import steps_and_leaves_read

SAY = language("en")
NUMBER = r"[−+]?(?:∞|\d+(?:[./]\d+)?)"
NAME = r"\b[A-Z]{1,2}\b"
FACTOR = rf"\(?{NUMBER}\)?"
SUM = rf"(?:{NUMBER} \+ )?{NUMBER} × {FACTOR}(?: \+ {NUMBER} × {FACTOR})*"
THREE_DICE = "max(chance(10, 8, 3), chance(2, 15, 7), chance(6, 5, 4))"
MIRRORED = "min(chance(0.5: max(-2, -2), max(-1, -2)), chance(0.5: max(0, -2), max(1, 0)))"


def told(tree, code="en"):
    trace = solve(tree)
    return " ".join(language(code)(step_text(trace, step)) for step in trace.steps).replace("\u00a0", " ")


def number(text):
    return chance.exact(parse_value(text.strip("()")))


def worked_out(text):
    terms = [list(map(number, term.split(" × "))) for term in text.split(" + ")]
    return sum(term[0] * term[1] if len(term) == 2 else term[0] for term in terms)


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        (typed(THREE_DICE), "The weighted sum so far is 1/3 × 10 = 10/3 (about 3.33). We go on with F."),
        (typed(THREE_DICE), "No outcome is left, so C = 1/3 × 2 + 1/3 × 15 + 1/3 × 7 = 8."),
        (
            typed(THREE_DICE),
            "MAX already has 7 at A, yet we cannot cut. "
            "One unread leaf could still move the average at C anywhere, unless the values are bounded.",
        ),
        (typed(THREE_DICE), "MAX gets at least 8 on average. It is an average over many games"),
        (typed(THREE_DICE, algorithm="minimax"), "Expectimax read all 9 leaves."),
        (typed(TWO_COINS, algorithm="minimax"), "Expectiminimax read all 8 leaves."),
        (typed(TWO_COINS), "F has β ≤ 0. MAX already has 1.5 at A, yet we cannot cut. One unread outcome could"),
        (typed(TWO_COINS), "G is the last outcome of C, so C ≤ 0.5 × 0 + 0.5 × (−1) = −0.5."),
        (typed(TWO_COINS, range=(-2, parse_value("inf"))), "no upper bound, so one unread outcome could still raise"),
        (typed(MIRRORED, range=(parse_value("-inf"), 2)), "no lower bound, so one unread outcome could still lower"),
        (
            typed(TWO_COINS, range=(-2, 2)),
            "No value is above 2. Even if all the rest is 2, we have C ≤ 0.5 × 0 + 0.5 × 2 = 1. "
            "At A, MAX already has 1.5 by playing B. "
            "MAX will therefore not play C. We skip the leaf M. "
            "C is a chance node. F has probability 0.5, and we only know that F ≤ 0. So C ≤ 1. "
            "The same bound from A makes a cut at C. We skip G and its 2 leaves.",
        ),
        (
            typed(MIRRORED, range=(-2, 2)),
            "Even if all the rest is −2, we have C ≥ 0.5 × 0 + 0.5 × (−2) = −1. At A, MIN already has −1.5",
        ),
        (typed(MIRRORED), "MIN holds the score to −1.5 or less on average."),
        (typed(TWO_COINS, range=(-2, 4)), "= 2. For MAX, that could still beat the 1.5 at A, so there is no cut."),
        (typed(TWO_COINS, range=(-2, 3)), "That can at best tie, and a tie is enough to cut."),
        (typed(TWO_COINS, range=(-2, 3), cut="gt"), "could still tie with the 1.5 at A, and a tie does not cut."),
        (typed(TWO_COINS, range=(-2, 2), notation="window"), "needs F to reach α = (1.5 − 0.5 × 2) / 0.5 = 1."),
        (typed(MIRRORED, range=(-2, 2), notation="window"), "needs F to fall to β = (−1.5 − 0.5 × (−2)) / 0.5 = −1."),
        (typed(TWO_COINS, range=(-2, 2), notation="window"), "at their highest, an average of 1.5 needs F to reach"),
        (typed(MIRRORED, range=(-2, 2), notation="window"), "at their lowest, an average of −1.5 needs F to fall"),
        (typed(TWO_COINS, notation="window"), "could make up for any result here, so α = −∞."),
        (
            typed("max(5, chance(4, max(min(1, 9), 20)))"),
            "If the players head for F, the average at C is at most 1/2 × 4 + 1/2 × 1 = 5/2 = 2.5.",
        ),
        (
            typed("min(5, chance(6, min(max(9, 1), 0)))"),
            "If the players head for F, the average at C is at least 1/2 × 6 + 1/2 × 9 = 15/2 = 7.5.",
        ),
        (typed("max(5, chance(1, 2))"), "By playing B, MAX leaves nothing to chance, and gets at least 5"),
        (typed("min(max(1, 2), chance(5, 6))"), "By playing B, MIN leaves nothing to chance, and holds the score to 2"),
        (typed("max(min(3, chance(5, 6)), 1)"), "at least 3 on average. Chance has a say on other lines."),
        (typed(THREE_DICE), "MAX plays for the largest value. At a chance node"),
        (typed("min(chance(1, 2), 3)"), "MIN plays for the smallest value. At a chance node"),
        (set_level(game("tictactoe", "XO./.X./O..", depth=2), 1, CHANCE), "By playing c1, X wins at once."),
        (typed("chance(3, 12, 8)"), "The root A is worth 23/3 (about 7.67). It is an average over many games"),
        (typed("chance(1, 2, 3, 4, 5, 6, 7, 8)"), "A = 7/2 + 1/8 × 8 = 9/2 = 4.5."),
    ],
)
def test_each_situation_has_its_own_words(tree, words):
    assert words in told(tree)


def test_the_proof_of_a_cut_in_french():
    assert "le reste vaut 2, on a C ≤ 0,5 × 0 + 0,5 × 2 = 1. En A, MAX a déjà 1,5" in told(
        typed(TWO_COINS, range=(-2, 2)), "fr"
    )


def test_everything_can_be_said_in_both_languages_and_nothing_is_called_sure():
    for seed in chance.WORDING_SEEDS:
        trace = solve(tree := random_chance_tree(seed))
        messages = [say(trace, step) for step in trace.steps for say in (step_title, step_text)]
        messages += [cell for row in trace_rows(trace) for cell in row]
        for path, _ in tree.root.walk():
            for at in (trace.last // 2, trace.last):
                messages += [
                    about_node(tree, trace.names, trace, at, path, False),
                    node_state(tree, trace, at, path, False),
                ]
        assert all("{" not in language("fr")(message) for message in messages)
        assert not re.search(r"\bsure\b|guarantee", " ".join(map(SAY, messages)))


def test_what_the_sentences_themselves_claim_is_true():
    """The claims and the sums are read back from the English, so a wrong word is caught as well as a wrong fact."""
    relations = {"=": operator.eq, "is worth": operator.eq, "≥": operator.ge, "≤": operator.le}
    checked = 0
    for seed in sorted({*range(145), *chance.WORDING_SEEDS}):
        trace = solve(tree := random_chance_tree(seed))
        paths = {trace.names.shown(path): path for path, _ in tree.root.walk()}
        for step, read in steps_and_leaves_read(trace):
            if not isinstance(step, Backup):
                continue
            text = SAY(step_text(trace, step))
            for working, result in re.findall(f"({SUM}) = ({NUMBER})", text):
                assert worked_out(working) == number(result), text
            for fraction, near in re.findall(rf"({NUMBER}) \(about ({NUMBER})", text):
                assert 0 < abs(number(fraction) - number(near)) <= Fraction(1, 200), text
            claims = re.findall(f"({NAME}) (=|is worth|≥|≤) ({NUMBER})", re.sub(f"{SUM} = ", "", text))
            for node, player, value in re.findall(f"At ({NAME}), (MAX|MIN) already has ({NUMBER})", text):
                claims.append((node, "≥" if player == "MAX" else "≤", value))
            for node, relation, value in claims:
                assert all(
                    relations[relation](end, number(value)) for end in chance.interval(tree, paths[node], read)
                ), text
                checked += 1
            if found := re.search(
                f"= ({NUMBER})(?: [=≈] {NUMBER})?\\. For (...), that could still beat the ({NUMBER})", text
            ):
                assert (operator.gt if found[2] == "MAX" else operator.lt)(number(found[1]), number(found[3])), text
    assert checked > 5000


def test_the_trace_table_shows_the_sum_and_the_bound_worked_out_for_an_outcome():
    trace = solve(typed(TWO_COINS, range=(-2, 2)))
    headings = [SAY(column.heading) for column in trace_columns(trace)]
    rows = {SAY(row[0]): dict(zip(headings, map(SAY, row), strict=True)) for row in trace_rows(trace)}
    assert rows["10"]["Weighted sum"] == "1 + 0.5 × 1 = 1.5"
    assert (rows["13"]["α"], rows["13"]["Cut made"]) == ("1 via C", "α cut: M")
    assert (rows["14"]["Weighted sum"], rows["14"]["Value"], rows["14"]["Cut made"]) == (
        "≤ 0.5 × 0 + 0.5 × 2",
        "≤ 1",
        "α cut: G",
    )
