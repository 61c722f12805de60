"""The words for a script's boxes, which the window and the feedback share."""

from collections.abc import Hashable, Iterator

from abgui.exercises.grading.scoring import ScoredQuestion, Verdict
from abgui.exercises.questions.question import Question
from abgui.explain.terms import LETTERS
from abgui.support.message import Message, formula, joined, msg
from abgui.tree import NodePath, Player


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
        return str(boxes[0])
    return joined(
        " · ",
        [
            msg("{source}: {cause}", source=box_name(question, blank), cause=box)
            for blank, box in zip(question.blanks, boxes, strict=True)
            if box and isinstance(box, str)
        ],
    )


def remarks_on_boxes(scored: ScoredQuestion) -> Iterator[Message]:
    question = scored.question
    boxes: dict[Verdict, list[Message]] = {}
    for blank, verdict in zip(question.blanks, scored.verdicts, strict=False):
        boxes.setdefault(verdict, []).append(box_name(question, blank))
    if question.grid and Verdict.WRONG in boxes and len(boxes) > 1:
        yield msg("Wrong: {boxes}.", boxes=boxes[Verdict.WRONG])
    if question.grid and Verdict.FOLLOWS in boxes:
        yield msg(
            "Wrong only because of an earlier mistake, and not counted again: {boxes}.", boxes=boxes[Verdict.FOLLOWS]
        )
    elif Verdict.FOLLOWS in boxes:
        yield msg("It is wrong only because of an earlier mistake, which is not counted again.")
