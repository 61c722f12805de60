"""Max^n, its words and its code, against a search of the tests' own and a published tree."""

import json
import re
from fractions import Fraction

import pytest

from abgui.explain.code.any_search import code_text
from abgui.explain.code.languages import CodeLanguage
from abgui.explain.language import language
from abgui.explain.payoffs import walkthrough_of
from abgui.formats.tree_writer import write_tree
from abgui.support.message import Refusal
from abgui.tree import CHANCE, INF, Seat
from abgui.tree.payoffs import as_payoffs
from tests.support import textbook
from tests.support.commands import abgui
from tests.support.payoffs import (
    PUBLISHED,
    PUBLISHED_VALUES,
    children_of,
    maxn,
    payoff_tree,
    random_payoff_tree,
    who_plays,
)
from tests.support.trees import random_tree

english = language("en")
TREES = [random_payoff_tree(seed) for seed in range(150)]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]


def number(text):
    return Fraction(text.replace("−", "-"))


def numbers(text):
    return tuple(map(number, text.split(", ")))


def said_at(search, step):
    return english(search.text(step)).replace("\xa0", " ")


def moments(tree, path=()):
    """Each step between the first and the last: a node, and the children that the search is back from."""
    children = children_of(tree, path)
    if not children:
        yield path, []
    for count, child in enumerate(children, 1):
        yield from moments(tree, child)
        yield path, children[:count]


def test_the_command_gives_the_published_values():
    result = abgui("solve", "-", "--json", stdin=write_tree(payoff_tree(PUBLISHED)).decode())
    report = json.loads(result.stdout)
    assert (report["value"], report["best_line"], report["cuts"]) == ([1, 2, 3], [0, 0, 0], [])
    assert [tuple(each["value"]) for each in report["values"]] == PUBLISHED_VALUES
    assert [each["node"] for each in report["values"]] == [[], [0], [1], [0, 0], [0, 1], [1, 0], [1, 1]]
    assert [step["kind"] for step in report["steps"]][:3] == ["start", "read", "return"]


@pytest.mark.parametrize("option", [["--window", "1:2"], ["--root", "min"], ["--notation", "negamax"]])
def test_an_option_that_has_no_meaning_is_refused_by_name(option):
    result = abgui("solve", "-", *option, stdin=write_tree(payoff_tree(PUBLISHED)).decode())
    assert (result.returncode, f"takes no {option[0]}" in result.stderr) == (1, True)


def test_every_node_and_the_best_line_are_those_of_the_tests_search():
    for tree in TREES:
        trace = walkthrough_of(tree).payoffs
        assert (trace.result, trace.best_line) == maxn(tree)
        assert all(trace.payoffs(path) == maxn(tree, path)[0] for path, _ in tree.root.walk())


def test_minimax_is_the_special_case():
    for seed in range(100):
        tree = random_tree(seed)
        value = textbook.minimax(tree)
        assert walkthrough_of(as_payoffs(tree, ["Ann", "Bob"])).payoffs.result == (value, -value)


def test_every_fact_in_every_step_is_true():
    seen = set()
    for tree in TREES:
        search, expected = walkthrough_of(tree), list(moments(tree))
        named = {search.names.shown(path): path for path, _ in tree.root.walk()}
        assert search.last == len(expected) + 1
        for step, (path, done) in enumerate(expected, 1):
            text, chooser = said_at(search, step), path if done else path[:-1]
            player = who_plays(tree, chooser)
            assert search.place(step) == path
            for name, payoffs in re.findall(r"\b([A-Z]+)(?: gives|: it gives| =) \((.*?)\)", text):
                assert numbers(payoffs) == maxn(tree, named[name])[0]
            if player == "chance":
                assert "Nobody chooses" in text
                if sums := re.search(r"sums so far are \((.*?)\)", text):
                    columns = zip(*(maxn(tree, child)[0] for child in done), strict=True)
                    assert numbers(sums[1]) == tuple(Fraction(sum(own), len(tree[path].children)) for own in columns)
                    seen.add("sums")
                continue
            assert re.search(rf"{tree.players[player - 1]}(, who)? chooses at {search.names.shown(chooser)}\b", text)
            assert f"the {ORDINALS[player - 1]} number" in text
            if len(done) > 1:
                seen.add(check_the_comparison(tree, text, named, done, player))
    assert seen == {"sums", "is more than", "is less than", "equals"}


def check_the_comparison(tree, text, named, done, player):
    *earlier, own = (maxn(tree, child)[0][player - 1] for child in done)
    said = re.search(r"(\S+) (is more than|is less than|equals) the (\S+) from (\w+)", text)
    kept = done[earlier.index(max(earlier))]
    assert (number(said[1]), number(said[3]), named[said[4]]) == (own, max(earlier), kept)
    assert said[2] == ("equals" if own == max(earlier) else "is more than" if own > max(earlier) else "is less than")
    pairs = zip(tree.players, maxn(tree, done[-1])[0], maxn(tree, kept)[0], strict=True)
    changes = [each for each in pairs if each[1] != each[2] and own == max(earlier)]
    told = re.findall(r"(\w+) would get (\S+) here instead of ([^\s,]*\d)", text)
    assert [(name, number(new), number(old)) for name, new, old in told] == changes
    return said[2]


def test_the_result_says_so_exactly_when_the_rule_for_ties_decides_it():
    decided = 0
    for tree in TREES:
        search, other = walkthrough_of(tree), maxn(tree, keeps_the_last=True)[0]
        said = re.search(r"A tie decides it.*?\((.*?)\)", said_at(search, search.last))
        assert (said and numbers(said[1])) == (other if other != maxn(tree)[0] else None)
        decided += bool(said)
    assert decided > 10


def test_french_parts_payoffs_so_that_a_decimal_comma_stays_clear():
    search = walkthrough_of(payoff_tree([(1, 0), (0, 3)], 2, (CHANCE, Seat.FIRST)))
    assert re.search(r"\(1/2\s;\s3/2\)", language("fr")(search.text(4)))


def test_an_empty_leaf_and_an_infinite_average_are_refused():
    with pytest.raises(Refusal, match="has no value yet"):
        walkthrough_of(payoff_tree([(1, 2, 3), ()]))
    with pytest.raises(Refusal, match="finite"):
        walkthrough_of(payoff_tree([(1, INF), (0, 0)], 2, (CHANCE, Seat.FIRST)))


def test_the_copied_python_is_a_whole_program_that_finds_the_same_payoffs():
    for tree in TREES[:60]:
        printed = []
        exec(code_text(tree, CodeLanguage.PYTHON, english), {"print": printed.append})
        assert tuple(printed[0]) == maxn(tree)[0]
