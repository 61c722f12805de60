"""Reads and writes the sheet file. The same sheet gives the same bytes."""

import re
from collections.abc import Iterator

from abgui.exercises.questions.question import QuestionKind, QuestionSpec, checked_points
from abgui.exercises.sheets.sheet import NO_TREE, Exercise, KeyDetail, Sheet
from abgui.explain.language import LOCALES
from abgui.formats import exact_json
from abgui.formats.disk import decode
from abgui.formats.exact_json import Readers
from abgui.formats.sheet_format import SHEET_FORMAT
from abgui.formats.tree_reader import parse_trees, setting_changes_in, tree_in
from abgui.formats.tree_writer import encoded, gather, lowest_version, write_tree
from abgui.support.message import Refusal, msg
from abgui.tree import NodePath
from abgui.tree.tree import dotted
from abgui.tree.values import parse_value

NEWEST_VERSION = 2
_PATH = re.compile(r"[1-9][0-9]{0,8}(\.[1-9][0-9]{0,8})*")
_OWN_KEYS = {
    QuestionKind.UNKNOWN: ("leaf", "skipped"),
    QuestionKind.TEXT: ("text", "answer"),
    QuestionKind.WINDOWS: ("received",),
}
_SINCE_VERSION_2 = (QuestionKind.PRUNABLE, QuestionKind.CHOOSE_VALUES, QuestionKind.ESTIMATES)
_TREE_INDENT = b"\n" + 8 * b" "


def read_sheet(data: bytes) -> Sheet:
    text = decode(data)
    if not text or text.isspace():
        raise Refusal(msg("It is empty: there is no sheet in it."))
    document = parse_trees(text)
    exact_json.refuse_newer(document, SHEET_FORMAT, NEWEST_VERSION)
    if exact_json.format_of(document) != SHEET_FORMAT:
        raise Refusal(msg('It is not an abgui sheet file: it lacks "format": "abgui-sheet".'))
    with exact_json.placed_in(text):
        return _sheet(document)


def _sheet(document: object) -> Sheet:
    readers: Readers = {
        "format": exact_json.text_in,
        "version": exact_json.version_up_to(NEWEST_VERSION),
        "title": exact_json.text_in,
        "instructions": exact_json.text_in,
        "language": exact_json.one_of(*LOCALES),
        "paper": exact_json.one_of("a4", "letter"),
        "landscape": exact_json.flag_in,
        "two_sided": exact_json.flag_in,
        "key": lambda word: KeyDetail(exact_json.one_of(*KeyDetail)(word)),
        "seed": _seed,
        "exercises": exact_json.list_of(_exercise),
    }
    fields = exact_json.fields_in(document, readers)
    exact_json.require_keys(fields, "version", "exercises")
    del fields["format"], fields["version"]
    return Sheet(**fields)


def _exercise(data: object) -> Exercise:
    readers: Readers = {
        "title": exact_json.text_in,
        "statement": exact_json.text_in,
        "questions": exact_json.list_of(_question),
        "variants": exact_json.list_of(tree_in),
    }
    fields = exact_json.fields_in(data, readers)
    return Exercise(fields.pop("variants", None) or (NO_TREE,), **fields)


def _question(data: object) -> QuestionSpec:
    readers: Readers = {
        "ask": lambda word: QuestionKind(exact_json.one_of(*QuestionKind)(word)),
        "points": lambda number: checked_points(exact_json.value_in(number)),
        "settings": setting_changes_in,
        "leaf": _path,
        "skipped": _path,
        "text": exact_json.text_in,
        "answer": exact_json.text_in,
        "received": exact_json.flag_in,
    }
    fields = exact_json.fields_in(data, readers)
    exact_json.require_keys(fields, "ask")
    kind = fields.pop("ask")
    for owner, keys in _OWN_KEYS.items():
        for key in keys:
            if key in fields and kind is not owner:
                raise Refusal(msg('The key “{key}” goes only with "ask": "{ask}".', key=key, ask=owner))
    return QuestionSpec(kind, **fields)


def _seed(data: object) -> int:
    if not (isinstance(data, bytes) and data.isdigit()):
        raise exact_json.expected(msg("a whole number, 0 or more"), data)
    return int(parse_value(data.decode()))


def _path(data: object) -> NodePath:
    if not (isinstance(data, str) and _PATH.fullmatch(data)):
        raise exact_json.expected(msg('a leaf’s path in quotes, such as "2.1.3"'), data)
    return tuple(int(part) - 1 for part in data.split("."))


def write_sheet(sheet: Sheet) -> bytes:
    return gather(sheet_pieces(sheet))


def sheet_pieces(sheet: Sheet) -> Iterator[bytes]:
    """The sheet's file in pieces, so that the window can save it without freezing."""
    header = {
        "format": SHEET_FORMAT,
        "version": _lowest_version(sheet),
        "title": sheet.title,
        "instructions": sheet.instructions,
        "language": sheet.language,
        "paper": sheet.paper,
        "landscape": sheet.landscape,
        "two_sided": sheet.two_sided,
        "key": sheet.key,
        "seed": sheet.seed,
    }
    lines = [f'  "{key}": {exact_json.dump(value)},\n' for key, value in header.items()]
    yield encoded("{\n" + "".join(lines) + '  "exercises": [')
    for index, exercise in enumerate(sheet.exercises):
        if index:
            yield b","
        yield from _exercise_pieces(exercise)
    yield b"\n  ]\n}\n"


def _lowest_version(sheet: Sheet) -> int:
    """The lowest file version that holds this sheet, so that an older abgui opens whatever it can."""
    if sheet.key is KeyDetail.PAPERS:
        return 2
    for exercise in sheet.exercises:
        if not exercise.has_a_tree or any(lowest_version(tree) > 2 for tree in exercise.variants):
            return 2
        if any(
            spec.kind in _SINCE_VERSION_2 or spec.received or "window" in spec.settings for spec in exercise.questions
        ):
            return 2
    return 1


def _exercise_pieces(exercise: Exercise) -> Iterator[bytes]:
    questions = ",".join(f"\n        {exact_json.dump(_question_fields(spec))}" for spec in exercise.questions)
    lines = [
        "",
        "    {",
        f'      "title": {exact_json.dump(exercise.title)},',
        f'      "statement": {exact_json.dump(exercise.statement)},',
        f'      "questions": [{questions}',
        "      ],",
        '      "variants": [',
    ]
    yield encoded("\n".join(lines))
    for index, tree in enumerate(exercise.variants if exercise.has_a_tree else ()):
        if index:
            yield b","
        yield _TREE_INDENT + write_tree(tree).rstrip().replace(b"\n", _TREE_INDENT)
    yield b"\n      ]\n    }"


def _question_fields(spec: QuestionSpec) -> dict[str, object]:
    optional = {
        "settings": spec.settings,
        "leaf": dotted(spec.leaf) if spec.leaf else None,
        "skipped": dotted(spec.skipped) if spec.skipped else None,
        "text": spec.text,
        "answer": spec.answer,
        "received": spec.received,
    }
    return {"ask": spec.kind, "points": spec.points} | {key: item for key, item in optional.items() if item}
