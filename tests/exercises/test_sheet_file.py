import json
import random
import re
from contextlib import suppress
from decimal import Decimal

import pytest

from abgui.exercises.sheets.sheet_file import read_sheet, write_sheet
from abgui.explain.language import language
from abgui.export.sheets.key import key_csv
from abgui.formats.reading import read_any
from abgui.support.message import Refusal
from tests.support.sheets import SAMPLE, rows_of
from tests.support.trees import LESSON, nested

TREE = {"format": "abgui-tree", "version": 1, "tree": {"children": [1, 2]}}


def refusal_of(data, read=None):
    with pytest.raises(Refusal) as caught:
        (read or read_sheet)(data)
    assert language("fr")(caught.value.message) != language("en")(caught.value.message)
    return language("en")(caught.value.message)


def file_with(exercise=None, question=None, **top):
    first = {"questions": [question or {"ask": "value"}], "variants": [TREE]} | (exercise or {})
    return json.dumps({"format": "abgui-sheet", "version": 1, "exercises": [first]} | top, indent=1).encode()


def test_the_sample_of_version_1_opens_whole_and_is_written_back_as_it_was():
    sheet = read_sheet(SAMPLE.read_bytes())
    assert (sheet.title, sheet.instructions) == ("Partiel « jeux »", "Une heure.\nSans document.")
    assert (sheet.language, sheet.paper, sheet.landscape, sheet.key, sheet.seed) == ("fr", "letter", True, "trees", 7)
    game, varied, _ = sheet.exercises
    assert (game.title, game.statement, game.questions[0].points) == ("Allumettes", "MAX commence.", Decimal("1.5"))
    assert [nested(tree.root) for tree in varied.variants] == [[[3, 5], [2, 9]], [[4, 8], [6, 7]]]
    assert [row["answer"] for row in rows_of(key_csv(sheet)) if row["variant"] == "2"] == [
        *("3→2", "« Trois » perd."),
        *("6", "A C F", "A=6 B=4 C=6", "A=(6,inf) B=(-inf,4) C=(4,6)", "D E F G", "3", "", "x<4"),
        "1.5",
    ]
    assert write_sheet(sheet) == SAMPLE.read_bytes().replace(b"\r\n", b"\n")


def test_only_the_exercises_and_their_trees_are_needed():
    sheet = read_sheet(file_with())
    assert (sheet.points, sheet.language, sheet.paper, sheet.variant_count) == (1, "en", "a4", 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "there is no sheet in it"),
        (LESSON.read_bytes(), "not an abgui sheet file"),
        (file_with(version=3, novelty=1), "made by a newer abgui (file version 3)"),
        (file_with({"variants": [TREE | {"version": 9}]}), "made by a newer abgui (file version 9)"),
        (file_with(titel="a"), "Did you mean “title”?"),
        (file_with(language="de"), 'Expected "en" or "fr", but found "de"'),
        (file_with(seed=-1), "a whole number, 0 or more"),
        (file_with(exercises={}), "a list in brackets"),
        (file_with({"variants": []}), "no tree can have only questions of your own"),
        (file_with({"variants": [[1, 2]]}), "not an abgui tree file"),
        (file_with({"variants": [TREE | {"tree": {"children": [1, "two"]}}]}), "Line 18, column 8: Expected a number"),
        (file_with(question={"ask": "worth"}), 'Line 8, column 6: Expected "value", "best-move"'),
        (file_with(question={"points": 1}), "The key “ask” is missing"),
        (file_with(question={"ask": "value", "points": -1}), "from 0 to 1,000 points"),
        (file_with(question={"ask": "value", "points": "inf"}), "from 0 to 1,000 points"),
        (file_with(question={"ask": "value", "settings": {"ordre": "rtl"}}), "Did you mean “order”?"),
        (file_with(question={"ask": "value", "answer": "3"}), 'goes only with "ask": "text"'),
        (file_with(question={"ask": "unknown", "leaf": [0]}), "a leaf’s path in quotes"),
        (file_with({"questions": [{"ask": "unknown", "leaf": leaf} for leaf in "12"]}), "Only one leaf"),
        (file_with({"questions": [{"ask": "value"}] * 27}), "at most 26 questions"),
        (file_with(exercises=[{"variants": [TREE] * count} for count in (3, 1, 2)]), "Exercise 3 has 2 variants"),
        (file_with()[:-40], "ends too soon"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_wrong_file_is_refused_with_its_cause(data, cause):
    assert cause in refusal_of(data)


def test_a_sheet_is_not_taken_for_a_tree():
    assert refusal_of(SAMPLE.read_bytes(), read_any) == "It is a sheet of exercises, and not a tree."


def test_a_damaged_sheet_is_refused_or_gives_a_key_and_saves_again():
    rng, text, opened = random.Random(0), SAMPLE.read_text(encoding="utf-8"), 0
    tokens = list(re.finditer(r'"[^"\n]*"|[0-9.]+|true', text))
    others = [*(token[0] for token in tokens), "null", "[]", "{}", "-1", '{"children": [1]}', "1e999", '"9.9"']
    for _ in range(250):
        token = rng.choice(tokens)
        with suppress(Refusal):
            sheet = read_sheet((text[: token.start()] + rng.choice(others) + text[token.end() :]).encode())
            assert write_sheet(read_sheet(write_sheet(sheet))) == write_sheet(sheet)
            key_csv(sheet)
            opened += 1
    assert opened > 20
