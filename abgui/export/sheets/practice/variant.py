"""One variant of one exercise, as the page's script gets it: its markup, and what to compare its fields with."""

from typing import NamedTuple

from abgui.drawing.scene import Scene
from abgui.drawing.theme import LIGHT
from abgui.exercises.marking.typed_answers import OtherNames
from abgui.exercises.questions.about_every_node import NodeWindows
from abgui.exercises.questions.question import AnswerKind, Question, QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import letter_of
from abgui.exercises.sheets.variant import QuestionGroup, searches_of
from abgui.explain.conventions import conventions_line, legend
from abgui.explain.description import description
from abgui.explain.language import joined
from abgui.explain.terms import LETTERS
from abgui.export.film import TreeFilm
from abgui.export.picture import plan_of
from abgui.export.sheets.practice import storage
from abgui.export.sheets.practice.checks import (
    Check,
    WrongAnswer,
    checks_of,
    field_name,
    leaves_out_of_order,
    rough_work,
    wrong_branch,
)
from abgui.export.sheets.practice.words import IN_THE_MARKUP, how_to_answer
from abgui.export.sheets.practice.work_tree import Branch, WorkTree
from abgui.export.sheets.wording import Part, SheetText
from abgui.export.solution import WordedStep, worded
from abgui.export.templates import Templates
from abgui.support.message import Message, msg
from abgui.tree.navigation import leaf_paths
from abgui.tree.players import Player
from abgui.tree.tree import NodePath

Json = dict[str, object]


class _Cell(NamedTuple):
    name: str
    label: Message
    player: Player
    path: NodePath


class _Row(NamedTuple):
    node: Message
    cells: list[_Cell]


class _Question(NamedTuple):
    letter: str
    posed: Question
    prompt: list[object]
    remark: Message
    hint: Message
    rows: list[_Row]  # of α and β


class _Solution(NamedTuple):
    film: TreeFilm
    steps: list[WordedStep]
    legend: Message


class _Work:
    """One search: a tree to work on, its questions, and its solution."""

    def __init__(self, wording: SheetText, part: Part, variant: int, search: QuestionGroup) -> None:
        asks = {posed.spec.ask for posed in search.questions.values()}
        self.search = search
        self.prunes = search.tree.settings.prunes
        self.tree = WorkTree(
            search, wording.say, squares=wording.squares, can_cut=self.prunes or QuestionKind.SKIPPED in asks
        )
        self.names = OtherNames(search.tree.searched, self.tree.names)
        remarks = search.version.remarks_in_turn(search.questions)
        self.conventions = conventions_line(search.tree)
        self.description = list(map(wording.say, description(search.tree, search.version.unknown)))
        self.questions = [
            _Question(
                letter_of(index),
                posed,
                wording.prompt(part, variant, index),
                remark,
                joined(" ", how_to_answer(posed)),
                _rows(posed, letter_of(index)) if isinstance(posed, NodeWindows) else [],
            )
            for (index, posed), remark in zip(search.questions.items(), remarks, strict=True)
        ]
        self.rough_rows: list[_Row] = []
        self.solution = None
        if trace := search.trace:
            if trace.notation.hands_window_down and QuestionKind.WINDOWS not in asks:
                self.rough_rows = _rows(NodeWindows(QuestionSpec(QuestionKind.WINDOWS), search.tree), "rough")
            scene = Scene(search.tree, trace.names, LIGHT, wording.say, trace, squares=wording.squares, is_narrow=True)
            steps = [worded(trace, step) for step in trace.steps]
            self.solution = _Solution(TreeFilm(plan_of(scene, None), trace.steps), steps, legend(search.tree))

    def own_names(self, path: NodePath, player: Player | None = None) -> str:
        """Those that may stand before the answer in a field."""
        return "\t".join(sorted(self.names.own(path, player)))


def _rows(posed: NodeWindows, prefix: str) -> list[_Row]:
    rows = []
    for path in posed.grid.nodes:
        node = posed.names.spoken(path)
        labels = {player: msg("{letter} at {node}", letter=LETTERS[player], node=node) for player in Player}
        rows.append(
            _Row(
                node, [_Cell(field_name(f"{prefix}-{player}", path), labels[player], player, path) for player in Player]
            )
        )
    return rows


class VariantWriter:
    def __init__(self, wording: SheetText, templates: Templates) -> None:
        self._wording = wording
        self._templates = templates
        self.exercise_names = storage.exercise_names(wording.sheet)

    def written(self, part: Part, variant: int) -> Json:
        wording = self._wording
        works = [_Work(wording, part, variant, search) for search in searches_of(part.versions[variant])]
        markup = self._templates.filled(
            "exercise.html",
            statement=wording.statement(part, variant),
            conventions=wording.conventions(part, variant),
            works=works,
            words=IN_THE_MARKUP,
        )
        searches = {work.search: work.description for work in works}
        markings = list(map(self._marking, works))
        works.clear()  # The template still refers to them, in a cycle that only a slow collection would free.
        return {
            "name": storage.variant_name(self.exercise_names[part.number - 1], part.versions[variant].tree),
            "nameInVersion1": storage.name_in_version_1(part.number, searches, wording.say),
            "questionNames": storage.question_names(part.exercise),
            "markup": markup,
            "searches": markings,
        }

    def _marking(self, work: _Work) -> Json:
        search, trace = work.search, work.search.trace
        names = work.tree.names
        questions = [
            {
                "letter": letter_of(index),
                "entry": posed.answer_kind,
                "points": float(posed.spec.points),
                "checks": list(map(self._check, checks_of(posed, index, trace))),
            }
            for index, posed in search.questions.items()
        ]
        asks_the_order = any(posed.answer_kind is AnswerKind.LEAF_ORDER for posed in search.questions.values())
        return {
            "name": storage.search_name(search),
            "names": sorted(work.names.in_use),
            "mayBeRounded": search.tree.searched.has_chance,
            "questions": questions,
            "roughWork": list(map(self._check, rough_work(trace))) if trace else [],
            "branches": [self._branch(search, branch) for branch in work.tree.branches],
            "leaves": [self._wording.say(names.spoken(path)) for path in leaf_paths(search.tree.searched)],
            "outOfOrder": list(map(self._mistake, leaves_out_of_order(trace))) if trace and asks_the_order else [],
        }

    def _check(self, check: Check) -> Json:
        return {
            "field": check.field,
            "right": check.right,
            "mistake": check.mistake and self._mistake(check.mistake),
            "stepIfEmpty": check.step_if_empty,
        }

    def _mistake(self, mistake: WrongAnswer) -> Json:
        return {"step": mistake.step, "markup": self._templates.written(mistake.words)}

    def _branch(self, search: QuestionGroup, branch: Branch) -> Json:
        trace = search.trace
        return {
            "field": branch.name,
            "line": [round(each, 1) for each in (*branch.line.start, *branch.line.end)],
            "toALeaf": not search.tree.searched[branch.path].children,
            "under": list(branch.under),
            "skips": list(branch.skips),
            "isSkipped": trace and not trace.visit_at(branch.path, trace.last),
            "mistake": trace and self._mistake(wrong_branch(trace, branch.path)),
        }
