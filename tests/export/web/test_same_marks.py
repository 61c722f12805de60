"""On random trees and random answers, the page gives the marks that Python gives."""

import random
import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import inf

import pytest

from abgui.exercises.marking.rule import in_order
from abgui.exercises.marking.typed_answers import (
    Interval,
    is_a_dash,
    parse_intervals,
    parse_number,
    parse_value_answer,
    parse_window_end,
)
from abgui.exercises.questions.catalogue import can_be_asked, new_question
from abgui.exercises.questions.mark_question import share_earned
from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, Sheet, letter_of
from abgui.exercises.sheets.variant import variant_of
from abgui.export.sheets.outputs import export_sheet
from abgui.export.sheets.practice.checks import spelt_intervals, spelt_number, spelt_value_answer
from abgui.export.templates import script
from abgui.search.bounds import Relation, Sign
from abgui.support.message import Refusal
from abgui.tree.players import Player
from abgui.tree.tree import dotted
from tests.support.chance import random_chance_tree
from tests.support.student import Student
from tests.support.trees import random_position, random_tree

POINTS = 840
# These keep back values that the others show. Their marks on the page are tested with the exams that ask them.
ASKED_APART = (QuestionKind.PRUNABLE, QuestionKind.CHOOSE_VALUES, QuestionKind.ESTIMATES)
SIGNS = {Sign.NONE: [""], Sign.EQUAL: ["=", "= "], Sign.AT_LEAST: [">=", "≥ ", "=>"], Sign.AT_MOST: ["<= ", "≤"]}


def exercises(seeds):
    for seed in seeds:
        tree = (random_tree, random_chance_tree, random_position)[seed % 3](seed, depth=3)
        if 3 <= tree.searched.root.leaves <= 12:
            kinds = [kind for kind in QuestionKind if kind not in ASKED_APART]
            questions = [QuestionSpec(kind, POINTS) for kind in kinds if can_be_asked(QuestionSpec(kind), tree)]
            try:
                questions.append(replace(new_question(QuestionKind.UNKNOWN, tree), points=POINTS))
            except Refusal:
                questions.append(QuestionSpec(QuestionKind.VALUE, POINTS, {"order": tree.settings.order}))
            yield Exercise((tree,), tuple(questions))


class Guesser:
    """Gives the key's answer, or one near it, and types it in any of the usual ways."""

    def __init__(self, student, seed):
        self.student, self.random = student, random.Random(seed)

    def errs(self):
        return self.random.random() < 0.4

    def near(self, value):
        if not self.errs():
            return value
        if value in (inf, -inf):
            return self.random.choice([-value, 0])
        return self.random.choice([-value, Fraction(value) + 1, Decimal(f"{float(value):.2f}")])

    def typed(self, value):
        if value in (inf, -inf):
            return self.random.choice(["", "+"] if value > 0 else "-−") + self.random.choice(["inf", "∞", "oo"])
        exact = Fraction(value)
        forms = [str(exact), f"{exact.numerator * 2} / {exact.denominator * 2}"]
        if (exact * 1000).denominator == 1:
            forms += [f"{float(exact):.3f}", f"{float(exact):.3f}".replace(".", ",").replace("-", "−")]
        return self.random.choice(forms)

    def fill(self, letter, name, text):
        self.student.tree(letter).locator(f'[name="{name}"]').fill(text)

    def answer(self, letter, question):
        if question.grid:
            return self.for_each_node(letter, question)
        key, block = question.key[None], self.student.question(letter)
        if question.spec.kind in (QuestionKind.BEST_MOVE, QuestionKind.BEST_LINE):
            given = self.random.choice(list(question.options)) if self.errs() else key
            block.locator("[type=radio]").nth(list(question.options).index(given)).check()
        elif question.spec.kind is QuestionKind.READ:
            given = tuple(self.random.sample(key, len(key))) if self.errs() else key
            for leaf in given:
                block.locator("button").nth(list(question.options).index(leaf)).click()
        elif question.spec.kind is QuestionKind.SKIPPED:
            given = self.cut(letter, question)
        elif question.spec.kind is QuestionKind.UNKNOWN:
            given = tuple(map(self.near_interval, key))
            self.fill(letter, letter, " or ".join(map(self.typed_interval, given)) or "none")
        else:
            given = self.near(key)
            self.fill(letter, letter, self.typed(given))
        return {None: given}

    def for_each_node(self, letter, question):
        answer = {}
        for path in question.grid.nodes:
            if question.spec.kind is QuestionKind.WINDOWS:
                for player in ("max", "min"):
                    if ((path, player) in question.key) != (self.random.random() < 0.1):
                        answer[path, player] = self.near(question.key.get((path, player), 0))
                        self.fill(letter, f"{letter}-{player}-{dotted(path)}", self.typed(answer[path, player]))
            elif (path in question.key) != (self.random.random() < 0.1):
                known = question.key.get(path, [Relation(Sign.EQUAL, 1)])
                if self.errs():
                    known = [Relation(self.random.choice(list(Sign)), known[0].value)]
                answer[path] = tuple(Relation(sign, self.near(value)) for sign, value in known)
                parts = (self.random.choice(SIGNS[sign]) + self.typed(value) for sign, value in answer[path])
                self.fill(letter, f"value-{dotted(path)}", " ".join(parts))
        return answer

    def cut(self, letter, question):
        """The leaves of the key one by one, and perhaps one more with the siblings that come after it."""
        leaves, tree = set(question.key[None]), question.tree.searched
        crossed = set(leaves)
        if self.errs():
            extra = self.random.choice(list(question.options))
            crossed.add(extra)
            later = range(extra[-1], len(tree[extra[:-1]].children)) if tree.settings.way > 0 else range(extra[-1] + 1)
            leaves |= {
                leaf for leaf in question.options if leaf[: len(extra)] in [(*extra[:-1], each) for each in later]
            }
        for leaf in crossed:
            box = self.student.tree(letter).locator(f'[name="cut-{dotted(leaf)}"]')
            self.student.touch_at(*self.student.middle_of(box))
        if not crossed:
            self.student.say_no_cut(letter)
        return tuple(sorted(leaves))

    def near_interval(self, interval):
        if interval.low == interval.high:
            return interval
        if interval.high is None:
            return Interval(interval.low, interval.low_included != self.errs(), None, False)
        return interval._replace(high_included=interval.high_included != self.errs())

    def typed_interval(self, interval):
        low, high = (self.typed(end) if end is not None else None for end in (interval.low, interval.high))
        if low and interval.low == interval.high:
            return f"x = {low}"
        if self.errs():
            opening, closing = "[" if interval.low_included else "]", "]" if interval.high_included else "["
            return f"{opening}{low or '-inf'} ; {high or 'inf'}{closing}"
        before = f"{low} {'<=' if interval.low_included else '<'} " if low else ""
        after = f" {'≤' if interval.high_included else '<'} {high}" if high else ""
        return f"{before}x{after}" if low or high else "all"


PIECES = [*"xCαé≤≥<>=≈~()[];,./-−+∪e01337 ", "23/3", "7.67", "7,7", "inf", "oo", "<=", ">=", "=<", "or", " et "]
FORMS = [
    "{n}",
    "{n} {n}",
    "x{s}{n}",
    "{n}{s}x{s}{n}",
    "{s}{n} {s}{n}",
    "]{n} ; {n}]",
    "x{s}{n} or x{s}{n}",
    "{n} ({n})",
]


def random_text(rng):
    if rng.random() < 0.4:
        return "".join(rng.choices(PIECES, k=rng.randint(1, 6)))
    numbers, signs = ["3", "-2,5", "23/3", "7.67", "≈7.67", "-inf", "+∞", "1e2", "0"], ["<", " ≤ ", "=", ">=", "≈", ">"]
    return re.sub("{(.)}", lambda found: rng.choice(numbers if found[1] == "n" else signs), rng.choice(FORMS))


def as_python_reads(text):
    readers = [
        lambda: spelt_number(parse_number(text)),
        lambda: spelt_value_answer(in_order(parse_value_answer(text))),
        lambda: spelt_number(parse_window_end(text, Player.MAX)),
        lambda: spelt_intervals(parse_intervals(text)),
    ]
    for read in readers:
        try:
            yield read()
        except Refusal:
            yield None


def test_the_script_reads_any_text_as_python_does(browser):
    rng = random.Random(1)
    texts = [text for text in (random_text(rng) for _ in range(6000)) if not is_a_dash(text)]
    read_all = "return texts.map((text) => ['number', 'claim', 'max', 'intervals'].map((kind) => READERS[kind](text)));"
    page = browser.new_page()
    theirs = page.evaluate(f"(texts) => {{ {script('typed.js')} {read_all} }}", texts)
    page.close()
    ours = [list(as_python_reads(text)) for text in texts]
    assert [each for each in zip(texts, ours, theirs, strict=True) if each[1] != each[2]][:5] == []
    assert all(sum(read[kind] is not None for read in ours) > 300 for kind in range(4))


def test_the_page_gives_the_marks_that_python_gives(qapp, tmp_path, visit):
    shares = set()
    for number, exercise in enumerate(exercises(range(45))):
        export_sheet(Sheet((exercise,)), tmp_path / "page.html", None)
        student, expected = Student(visit(tmp_path / "page.html", ("phone", "desktop")[number % 2])), {}
        guesser = Guesser(student, number)
        for index, question in enumerate(variant_of(exercise, 0).questions):
            share = share_earned(question, guesser.answer(letter_of(index), question))
            expected[letter_of(index)] = pytest.approx(float(share * POINTS), abs=0.0051)
            shares.add((question.spec.kind, share == 1))
        earned = {letter: float(re.search(r"Points: (\S+)", said)[1]) for letter, said in student.check().items()}
        assert earned == expected, (number, student.result)
        student.page.close()
        if len(shares) == 18:
            break
    assert len(shares) == 18  # Each kind that is marked, both right and wrong.
