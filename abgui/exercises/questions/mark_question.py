"""Marks one question of a sheet. The practice page and Moodle must give the marks that this gives."""

import re
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

from abgui.exercises.marking.typed_answers import NameReader, is_a_dash, parse_pair
from abgui.exercises.questions.question import Answer, Question
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.tree import Player

UNREADABLE = object()

# A node's name, in quotes or not, before a sign. In `C>=2<=4` the 2 follows no gap, and in `C >= 2 <= 4` is no name.
_NAMED = re.compile(r'(?:^|(?<=[\s,;·]))("(?:[^"]|"")*+"|[^\s,;·<>=≤≥≈:"]++)\s*+(?=[<>=≤≥≈:(])')


def mark_question(question: Question, typed: Mapping[Hashable, str]) -> Fraction:
    """The share of its points that a question earns for what is typed in each blank. What cannot be read is wrong."""
    return share_earned(question, read_answer(question, typed))


def read_answer(question: Question, typed: Mapping[Hashable, str]) -> Answer:
    answer: dict[Hashable, Hashable] = {}
    for blank, text in typed.items():
        try:
            if text.strip():
                answer[blank] = question.read(blank, text)
        except Refusal:
            answer[blank] = UNREADABLE
    return answer


def why_unreadable(question: Question, boxes: Sequence[object]) -> Message | None:
    """The cause, for the first of a question's boxes that holds text which cannot be read."""
    try:
        for blank, box in zip(question.blanks, boxes, strict=False):
            if isinstance(box, str) and box.strip():
                question.read(blank, box)
    except Refusal as refusal:
        return refusal.message
    return None


def share_earned(question: Question, answer: Answer) -> Fraction:
    """Each right blank earns an equal share of the points, but a question that is left untouched earns nothing."""
    right = sum(is_right_in_blank(question, blank, answer.get(blank)) for blank in question.blanks) if answer else 0
    return Fraction(right, len(question.blanks))


def is_right_in_blank(question: Question, blank: Hashable, given: Hashable) -> bool:
    return not question.right_answers(blank) if given is None else question.accepts(blank, given)


def among_blanks(question: Question, text: str) -> dict[Hashable, str]:
    """Share a line of text among a question's blanks. For a grid it is as in the key: `A=3 B<=2`, or `A=(3,inf)`."""
    if question.grid is None:
        return {None: text}
    reader = NameReader(question.ways_to_name(question.grid.nodes))
    starts = [found for found in _NAMED.finditer(text) if not _is_part_of_a_value(found)]
    if text[: starts[0].start() if starts else None].strip():
        said = msg("“{text}” does not start with a node. Write, for example, {example}.", text=excerpt(text))
        raise Refusal(said.fill(example=question.example_line))
    typed: dict[Hashable, str] = {}
    for found, following in zip(starts, [*starts[1:], None], strict=False):
        path = reader.one(found[1][1:-1].replace('""', '"') if found[1].startswith('"') else found[1])
        answer = text[found.end() : following and following.start()].strip(" \t\n,;·:")
        bare = answer.lstrip("= ")
        own: dict[Hashable, str] = {path: bare if is_a_dash(bare) or question.tree.players else answer}
        if len(question.grid.rows) > 1:
            own = {(path, player): end for player, end in zip(Player, parse_pair(bare), strict=True)}
        if own.keys() & typed.keys():
            raise Refusal(msg("{node} is given twice.", node=question.names.spoken(path)))
        typed |= own
    return typed


def _is_part_of_a_value(found: re.Match[str]) -> bool:
    return found.string[: found.start()].rstrip().endswith(tuple("<>=≤≥≈"))
