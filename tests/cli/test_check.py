import json
import re

import pytest

from tests.support.commands import abgui
from tests.support.trees import LESSON

DEEP = "[5, [[[4, 9], 6], 8]]"  # The 9 is skipped because of the 5, three levels up.


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        (["--read", "5 4 6 8"], [True, None, [], None]),
        (["--read", "5 4 9 6 8"], [False, 2, ["algorithm", "parent-only", "root-not-updated"], None]),
        (["--read", "5 4"], [False, 2, [], None]),
        (["--read", "5 4 6 8\nOptimal value: 6"], [True, None, [], True]),
        (["--read", "5 4 6 8\nOptimal value: 99"], [False, None, [], False]),
        (["--read", "5 4 9 6 8", "--algorithm", "minimax"], [True, None, [], None]),
    ],
)
def test_the_json(options, answer):
    done = abgui("check", "-", *options, "--json", stdin=DEEP)
    keys = "agrees", "first_difference", "explained_by", "result_agrees"
    assert (done.returncode, json.loads(done.stdout)) == (0, dict(zip(keys, answer, strict=True)))


def test_a_bug_is_named_on_the_lesson_though_the_program_knows_no_range():
    printed = "2 3 5 0 7 2 1 5"  # With α = −∞ at C, H is searched until its 7 passes β = 0.
    done = abgui("check", LESSON, "--read", printed, "--json")
    assert json.loads(done.stdout)["explained_by"] == ["root-not-updated"]
    words = abgui("check", LESSON, "--read", printed, "--lang", "en").stdout
    assert "The root might never tighten its own bound" in words
    assert "This supposes that your program does not use the known range" in words


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_advice_of_a_refusal_works_when_it_is_followed(code):
    tree, printed = "[[3, 5], [3, 9]]", "3\n5\n3"  # The last 3 is a leaf, or the result.
    refused = abgui("check", "-", "--read", printed, "--lang", code, stdin=tree)
    assert (refused.returncode, refused.stdout) == (1, "")
    label = re.findall("[“«](.*?)[”»]", refused.stderr)[-1]
    for leaves, agrees in (("3 5 3", True), ("3 5", False), ("3", False)):
        answer = json.loads(abgui("check", "-", "--read", f"{leaves}\n{label} 3", "--json", stdin=tree).stdout)
        assert (answer["agrees"], answer["result_agrees"]) == (agrees, True)


def test_a_program_can_be_piped_in_and_is_answered_in_either_language():
    english, french = (
        abgui("check", LESSON, "--read", "-", "--lang", code, stdin="K\nL\nM\nN\n") for code in ("en", "fr")
    )
    assert english.stdout.splitlines()[:2] == [
        "4 leaves were found in the text: K L M N",
        "Your program leaves the right run at leaf number 4.",
    ]
    assert "Il lit N = 9, là où la recherche lit O = 0." in french.stdout


def test_bad_input_and_wrong_usage_are_told_apart():
    stray, both = abgui("check", LESSON, "--read", "-77 3"), abgui("check", "-", "--read", "-")
    assert (stray.returncode, "--read: Line 1: “-77” is neither" in stray.stderr) == (1, True)
    assert (both.returncode, abgui("check", LESSON).returncode) == (2, 2)
