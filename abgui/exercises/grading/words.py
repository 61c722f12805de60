"""The words for a script's boxes, which the window and the feedback share."""

import re
from collections.abc import Hashable, Iterator

from abgui.exercises.grading.scoring import ScoredQuestion, Verdict
from abgui.exercises.marking.typed_answers import is_a_dash
from abgui.exercises.questions.question import Question
from abgui.explain.terms import LETTERS
from abgui.support.message import Message, formula, joined, msg, msg_n, some_of
from abgui.tree import NodePath, Player

_MOST_NAMED = 6


def node_of(blank: Hashable) -> NodePath:
    """The node that a blank of a grid is about."""
    assert isinstance(blank, tuple)
    node: NodePath = blank[0] if blank and isinstance(blank[-1], Player) else blank
    return node


def box_name(question: Question, blank: Hashable) -> Message:
    """`B` or `α at B` in a grid. A lone box has no name."""
    if not isinstance(blank, tuple):
        return formula("")
    node = question.names.spoken(node_of(blank))
    return node if node_of(blank) == blank else msg("{letter} at {node}", letter=LETTERS[blank[1]], node=node)


def written_in(scored: ScoredQuestion) -> Message | str:
    """What the student wrote, as far as it has been typed in. Empty if none of it has."""
    question, boxes = scored.question, scored.mark.boxes
    if not scored.mark.has_writing:
        return ""
    if not any(boxes):
        return msg("(nothing)")
    if question.grid is None:
        return msg("none") if question.options and is_a_dash(str(boxes[0])) else typeset(str(boxes[0]))
    said = [
        formula("{box}\N{NO-BREAK SPACE}{text}", box=box_name(question, blank), text=typeset(box, after_a_name=True))
        for blank, box in zip(question.blanks, boxes, strict=True)
        if box and isinstance(box, str)
    ]
    return joined(" · ", said)


def typeset(text: str, *, after_a_name: bool = False) -> str:
    """A short answer with the symbols that a keyboard lacks, as the key has them."""
    if not re.fullmatch(r"[-+<>=≤≥≈∞inf0-9x/.,;()\s]{1,40}", text):
        return text
    text = text.replace("<=", "≤").replace(">=", "≥").replace("inf", "∞").replace("-", "−").removeprefix("=").strip()
    text = re.sub(r"\s*([≤≥])\s*", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text).strip()
    return f"=\N{NO-BREAK SPACE}{text}" if after_a_name and not re.search("[<>≤≥≈=]", text) else text


def remarks_on_boxes(scored: ScoredQuestion) -> Iterator[Message]:
    question, marked = (
        scored.question,
        list(zip(scored.question.blanks, scored.verdicts, scored.mark.boxes, strict=False)),
    )
    wrong = [(box_name(question, blank), box) for blank, verdict, box in marked if verdict is Verdict.WRONG]
    following = [box_name(question, blank) for blank, verdict, _ in marked if verdict is Verdict.FOLLOWS]
    if question.grid is None:
        yield from [msg("It follows from an earlier mistake, so it earns its points.")] * len(following)
        return
    if len(wrong) < len(marked):
        if filled := [name for name, box in wrong if box != ""]:
            yield msg("Wrong: {boxes}.", boxes=filled)
        if empty := [name for name, box in wrong if box == ""]:
            yield msg("Left empty: {boxes}.", boxes=some_of(empty[:_MOST_NAMED], len(empty)))
    if following:
        said = msg_n(
            "{boxes} follows from an earlier mistake, so it earns its share.",
            "{boxes} follow from an earlier mistake, so they earn their shares.",
            len(following),
        )
        yield said.fill(boxes=following)
