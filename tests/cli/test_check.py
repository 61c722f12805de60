import json

import pytest

from tests.support.commands import abgui
from tests.support.trees import LESSON

DEEP = "[5, [[[4, 9], 6], 8]]"  # The 9 is skipped because of the 5, three levels up.


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        (["--read", "5 4 6 8"], [True, None, []]),
        (["--read", "5 4 9 6 8"], [False, 2, ["algorithm", "parent-only", "root-not-updated"]]),
        (["--read", "5 4"], [False, 2, []]),
        (["--read", "5 4 9 6 8", "--algorithm", "minimax"], [True, None, []]),
    ],
)
def test_the_json(options, answer):
    done = abgui("check", "-", *options, "--json", stdin=DEEP)
    assert json.loads(done.stdout) == dict(zip(("agrees", "first_difference", "explained_by"), answer, strict=True))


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
