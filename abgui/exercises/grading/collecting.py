"""Gathers marks from what a teacher is given: files of answers, a folder or a zip of them, tables, and marks files.

Students' files are read in memory, under limits. No name in a zip is ever used as a path.
"""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from abgui.exercises.grading.answers_file import MOST_BYTES, read_answers
from abgui.exercises.grading.answers_table import read_answers_table
from abgui.exercises.grading.class_list import MOST_STUDENTS
from abgui.exercises.grading.marks import ClassMarks, QuestionMark, Script, questions_of
from abgui.exercises.grading.marks_file import read_marks
from abgui.exercises.grading.merging import merged
from abgui.exercises.questions.mark_question import why_unreadable
from abgui.exercises.questions.question import QuestionKind
from abgui.exercises.sheets.fingerprints import sheet_fingerprint
from abgui.exercises.sheets.sheet import Sheet
from abgui.formats.disk import cause_of, read_file
from abgui.formats.sheet_format import TABLE_SUFFIXES, is_a_marks_file
from abgui.formats.tables import read_table
from abgui.support.message import Count, Message, Refusal, excerpt, msg
from abgui.support.progress import report
from abgui.support.text import on_one_line

_MOST_FILES = 2 * MOST_STUDENTS
_MOST_IN_ALL = 100 * 2**20  # bytes, of a zip, and of all that is read from a zip or a folder
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # With the others, Python unpacks without a limit.
_LEFT_BY_SYSTEMS = ("__macosx", "thumbs.db", "desktop.ini")


class _HandedIn(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


class Collected(NamedTuple):
    marks: ClassMarks
    scripts_read: int
    notices: list[Message]


def collect(sheet: Sheet, marks: ClassMarks, paths: Sequence[Path], *, alone: bool = False) -> Collected:
    """Add all that these files hold to the marks.

    A student's file that cannot be used is named, and the rest go on. Any other, or a whole zip, is refused.
    Where the marks stand `alone`, with no choice of the teacher's behind them, a marks file brings its own rule
    on follow-through.
    """
    collector = _Collector(sheet, marks, alone)
    for path in paths:
        try:
            collector.add(path)
        except Refusal as refusal:
            raise Refusal(_about(str(path), refusal.message)) from None
    return collector.finish()


def _about(name: str, cause: Message) -> Message:
    return msg("{source}: {cause}", source=excerpt(on_one_line(name), 200), cause=cause)


class _Collector:
    def __init__(self, sheet: Sheet, marks: ClassMarks, alone: bool) -> None:
        self._sheet, self._marks, self._alone = sheet, marks, alone
        self._fingerprint = sheet_fingerprint(sheet)
        self._count = 0
        self._notices: list[Message] = []
        self._handed_in: list[tuple[str, Script]] = []  # with the names of their files
        self._from_tables: list[str] = []  # identifiers

    def add(self, path: Path) -> None:
        suffix = path.suffix.lower()
        try:
            if path.is_dir():
                self._add_files(list(_in_folder(path)))
            elif suffix == ".zip":
                self._add_zip(path)
            elif is_a_marks_file(path):
                self._add_marks(path)
            elif suffix in TABLE_SUFFIXES:
                self._add_table(path)
            else:
                self._add_files([_HandedIn(str(path), path.stat().st_size, partial(read_file, path))])
        except OSError as error:
            raise Refusal(cause_of(error)) from None

    def _add_marks(self, path: Path) -> None:
        theirs = read_marks(read_file(path), self._sheet)
        if self._alone:
            self._marks = replace(self._marks, follow_through=self._marks.follow_through or theirs.follow_through)
        if theirs.follow_through != self._marks.follow_through:
            said = msg("It was marked under the other rule on follow-through, so some of its totals may change.")
            self._notices.append(_about(str(path), said))
        self._merge(theirs, path)

    def _add_table(self, path: Path) -> None:
        scripts, notices = read_answers_table(read_table(read_file(path)), self._sheet, self._marks.class_list)
        self._notices += [_about(str(path), notice) for notice in notices]
        for script in scripts:
            self._point_out_unreadable(str(path), script)
        self._from_tables += [script.student for script in scripts]
        self._merge(ClassMarks(scripts=tuple(scripts)), path)

    def _merge(self, theirs: ClassMarks, path: Path) -> None:
        self._marks, notices = merged(self._sheet, self._marks, theirs)
        self._notices += [_about(str(path), notice) for notice in notices]
        self._count += len(theirs.scripts)

    def _add_zip(self, path: Path) -> None:
        if path.stat().st_size > _MOST_IN_ALL:
            raise _too_much()
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise Refusal(msg("It is damaged, or is not a zip file.")) from None
        with archive:
            members = sorted(archive.infolist(), key=lambda member: member.filename)
            self._add_files(
                [
                    _HandedIn(member.filename, member.file_size, partial(_unpacked, archive, member))
                    for member in members
                    if not (member.filename.endswith("/") or any(map(_is_hidden, member.filename.split("/"))))
                ]
            )

    def _add_files(self, files: Sequence[_HandedIn]) -> None:
        if len(files) > _MOST_FILES or sum(file.size for file in files if file.size <= MOST_BYTES) > _MOST_IN_ALL:
            raise _too_much()
        for done, file in enumerate(files):
            report(done, len(files))
            try:
                if file.size > MOST_BYTES:
                    said = msg("It is too large to be a file of answers, which holds at most {limit} KiB.")
                    raise Refusal(said.fill(limit=MOST_BYTES // 2**10))
                self._handed_in.append((file.name, read_answers(file.read(), self._sheet, self._fingerprint)))
            except Refusal as refusal:
                self._notices.append(_about(file.name, refusal.message))

    def _point_out_unreadable(self, source: str, script: Script) -> None:
        questions = questions_of(self._sheet, script.variant_index or 0)
        for label, mark in script.marks.items():
            if cause := why_unreadable(questions[label], mark.boxes):
                said = msg("The answer of “{student}” to question {label} counts as wrong. {cause}", cause=cause)
                self._notices.append(_about(source, said.fill(student=excerpt(script.student), label=label)))

    def finish(self) -> Collected:
        """Place the students' files, now that any list is known, and count a table's missing rows as unanswered."""
        marks, sources = self._marks, dict[str, str]()
        scripts = dict(marks.by_key)
        for name, script in self._handed_in:
            student = marks.class_list.find(script.student)
            script = replace(script, student=student.identifier) if student else script
            earlier = scripts.get(script.key)
            if earlier is None or earlier.is_absent:
                scripts[script.key], sources[script.key] = script, name
                self._count += 1
                self._point_out_unreadable(name, script)
            elif script.key in sources:
                said = msg("It is a second file from {name}. Only the first is marked: {first}.")
                first = excerpt(on_one_line(sources[script.key]), 200)
                self._notices.append(_about(name, said.fill(name=marks.name_of(script), first=first)))
            elif _written_in(earlier) != _written_in(script):
                said = msg("{name} already has a script, which is kept. To mark this one, remove that first.")
                self._notices.append(_about(name, said.fill(name=marks.name_of(script))))
        for identifier in self._from_tables:
            student = marks.class_list.find(identifier)
            key = Script(student.identifier if student else identifier, 0).key
            scripts[key] = _with_the_rest_unanswered(scripts[key], self._sheet)
        return Collected(replace(marks, scripts=tuple(scripts.values())), self._count, self._notices)


def _written_in(script: Script) -> object:
    return script.variant_index, {label: mark.boxes for label, mark in script.marks.items()}


def _with_the_rest_unanswered(script: Script, sheet: Sheet) -> Script:
    """The teacher's own questions stay unmarked, since their answers are likely to be on paper."""
    for label, question in questions_of(sheet, script.variant_index or 0).items():
        if label not in script.marks and label not in script.disputes and question.spec.kind is not QuestionKind.TEXT:
            script = script.with_mark(label, QuestionMark(("",) * len(question.blanks)))
    return script


def _too_much() -> Refusal:
    said = msg("A folder or a zip of answers can hold at most {files} files, and {size} MiB.")
    return Refusal(said.fill(files=Count(_MOST_FILES), size=_MOST_IN_ALL // 2**20))


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name.lower() in _LEFT_BY_SYSTEMS


def _in_folder(folder: Path) -> Iterator[_HandedIn]:
    """The files of a folder and of those inside it. A link is not followed."""
    count = 0
    for parent, folders, names in os.walk(folder):
        report(0)
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        count += len(folders) + len(names)
        if count > 2 * _MOST_FILES:
            raise _too_much()
        for path in (Path(parent, name) for name in sorted(names) if not _is_hidden(name)):
            is_plain = path.is_file() and not path.is_symlink()
            size, read = (path.stat().st_size, partial(read_file, path)) if is_plain else (0, bytes)
            yield _HandedIn(str(path.relative_to(folder)), size, read)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        if member.compress_type in _BOUNDED_METHODS:
            with archive.open(member) as stream:
                return stream.read(MOST_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        pass
    raise Refusal(msg("It cannot be unpacked. Unpack the zip yourself, and give abgui the folder."))
