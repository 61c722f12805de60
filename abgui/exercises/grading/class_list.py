"""The list of a class, and how its names and identifiers are found among the columns of a table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from abgui.formats.tables import TableRow
from abgui.support.message import Count, Message, Refusal, excerpt, msg, msg_n
from abgui.support.text import on_one_line, plain_words

MOST_STUDENTS = 5000
LONGEST_NAME = 200  # characters, of an identifier too
CANVAS_HEADINGS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


def _headings(text: str) -> list[str]:
    return [plain_words(heading) for heading in text.split(",")]


# Headings only help: a list in another language is read by what its columns hold.
_FIRST_NAMES = _headings(
    "first name, firstname, given name, forename, prénom, prénoms, vorname, nombre, nome, voornaam"
)
_LAST_NAMES = _headings(
    "last name, lastname, surname, family name, nom de famille, nom, nachname, apellido, apellidos, apellido(s), "
    "cognome, sobrenome, achternaam, name"
)
_WHOLE_NAMES = _headings(
    "full name, student name, student, nom complet, nom et prénom, nom prénom, prénom nom, étudiant, élève"
)
# Those that students know best come first.
_IDENTIFIERS = _headings(
    "sis user id, id number, student number, student id, numéro d’identification, numéro étudiant, n° étudiant, "
    "numéro d’étudiant, matricule, matrikelnummer, number, numéro, username, login, sis login id, "
    "nom d’utilisateur, identifiant, user id, id"
)
_ADDRESSES = _headings("email, e-mail, email address, mail, courriel, adresse de courriel")
_GROUPS = _headings("group, groups, groupe, groupes, section, class, classe, department, institution, role, status")
_KNOWN = {*_FIRST_NAMES, *_LAST_NAMES, *_WHOLE_NAMES, *_IDENTIFIERS, *_ADDRESSES, *_GROUPS}

_NUMBER = re.compile(r"(?=.*[0-9]{4})[\w-]+")
_LOGIN = re.compile(r"[a-z][a-z0-9._-]+")
_ADDRESS = re.compile(r"\S+@\S+")
_ROUNDED_BY_A_SPREADSHEET = re.compile(r"[0-9][.,][0-9]+[Ee]\+[0-9]+")
_TEST_STUDENTS_LOGIN = re.compile(r"[0-9a-f]{12,}")
_ROWS_ABOVE_THE_HEADINGS = 20


def same_student(identifier: str) -> str:
    """An identifier as it is compared with another. `resources/web/hand_in.js` does the same."""
    return unicodedata.normalize("NFC", on_one_line(identifier).lower())


@dataclass(frozen=True)
class Student:
    name: str
    identifiers: tuple[str, ...]  # The first stands for the student. With none, the name does.
    cells: tuple[str, ...] = ()  # under the list's headings
    variant_index: int | None = None  # of the paper that carries their name

    @property
    def identifier(self) -> str:
        return self.identifiers[0] if self.identifiers else self.name

    @property
    def called(self) -> str:
        return self.name or self.identifier


@dataclass(frozen=True)
class ClassList:
    students: tuple[Student, ...] = ()
    headings: tuple[str, ...] = ()  # of the columns that a gradebook needs
    dealt_among: int = 0  # how many variants the named papers were dealt among; 0 if papers carry no name

    @property
    def is_from_canvas(self) -> bool:
        return self.headings == CANVAS_HEADINGS

    @cached_property
    def _by_identifier(self) -> dict[str, list[Student]]:
        found: dict[str, list[Student]] = {}
        for student in self.students:
            for text in dict.fromkeys(map(same_student, (*student.identifiers, student.name))):
                found.setdefault(text, []).append(student)
        return found

    def find(self, identifier: str) -> Student | None:
        """The student who has this number, login, address or whole name. None unless exactly one has."""
        text = same_student(identifier)
        found = self._by_identifier.get(text, [])
        found = [student for student in found if same_student(student.identifier) == text] or found
        return found[0] if len(found) == 1 else None

    def dealt(self, variant_count: int, earlier: "ClassList | None" = None) -> "ClassList":
        """The list with a variant for each student, in turn. Whoever has one in an `earlier` list keeps it."""
        earlier = earlier if earlier and earlier.dealt_among == variant_count else ClassList()
        known = [earlier.find_any(student) for student in self.students]
        uses = Counter(student.variant_index for student in known if student)
        students = []
        for student, as_known in zip(self.students, known, strict=True):
            index = as_known.variant_index if as_known else min(range(variant_count), key=uses.__getitem__)
            uses[index] += not as_known
            students.append(replace(student, variant_index=index))
        return replace(self, students=tuple(students), dealt_among=variant_count)

    def find_any(self, other: Student) -> Student | None:
        """The student of this list who is one of another list."""
        return next(filter(None, map(self.find, other.identifiers or [other.name])), None)


class ListColumns(NamedTuple):
    """How a table is read as a class list. Rows and columns count from 0."""

    first_row: int  # of a student
    has_headings: bool  # on the row above
    names: tuple[int, ...]  # They are joined in this order.
    identifiers: tuple[int, ...]  # A student goes by the first that they have.


def columns_of(table: Sequence[TableRow], has_headings: bool | None = None) -> ListColumns:
    """Find the columns of a list. Whether it has headings is found too, unless that is given."""
    top = _top_of(table)
    if has_headings is None:
        has_headings = _are_headings(table[top], table[top + 1 :])
    first_row = top + has_headings
    headings = [plain_words(cell) if has_headings else "" for cell in table[top].cells]
    rows = _student_rows(table, first_row, has_headings)
    contents = [[row.cells[column] for row in rows if row.cells[column]] for column in range(len(headings))]
    names = _named_columns(headings, contents)
    others = [column for column, cells in enumerate(contents) if cells and column not in names]
    others = [column for column in others if headings[column] not in _GROUPS]
    ranks = {column: _rank_as_identifier(headings[column], contents[column]) for column in others}
    identifiers = sorted((column for column in others if ranks[column]), key=ranks.__getitem__)
    if not names:
        names = [column for column in others if column not in identifiers and _are_names(contents[column])][:2]
    return ListColumns(first_row, has_headings, tuple(names), tuple(identifiers))


def _top_of(table: Sequence[TableRow]) -> int:
    """The row of the headings, or else of the first student. What is above it is a title."""
    first_rows = table[:_ROWS_ABOVE_THE_HEADINGS]
    filled = [sum(map(bool, row.cells)) for row in first_rows]
    known = [sum(plain_words(cell) in _KNOWN for cell in row.cells) for row in first_rows]
    best = known.index(max(known))
    if known[best] > 1 or (known[best] and filled[best] == max(filled)):
        return best
    return next(index for index, count in enumerate(filled) if 2 * count > max(filled))


def _are_headings(row: TableRow, below: Sequence[TableRow]) -> bool:
    if any(_ADDRESS.fullmatch(cell) for cell in row.cells):
        return False
    if any(plain_words(cell) in _KNOWN for cell in row.cells):
        return True
    return any(  # It has words where the other rows have numbers or addresses.
        cell and below and not pattern.fullmatch(cell) and _mostly(pattern, [each.cells[column] for each in below])
        for column, cell in enumerate(row.cells)
        for pattern in (_NUMBER, _ADDRESS)
    )


def _mostly(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    return 2 * sum(len(cell) <= LONGEST_NAME and bool(pattern.fullmatch(cell)) for cell in cells) > len(cells)


def _named_columns(headings: Sequence[str], contents: Sequence[Sequence[str]]) -> list[int]:
    def under(words: Sequence[str]) -> list[int]:
        found = [headings.index(word) for word in words if word in headings]
        return [column for column in found if not _mostly(_NUMBER, contents[column]) and contents[column]][:1]

    first, last, whole = under(_FIRST_NAMES), under(_LAST_NAMES), under(_WHOLE_NAMES)
    return first + last if first and last else whole or last or first


def _rank_as_identifier(heading: str, cells: Sequence[str]) -> int:
    """The lower, the better a column identifies students: a number, a login, an address. 0 if it does not."""
    count = len(_IDENTIFIERS)
    if cells == [str(rank) for rank in range(1, len(cells) + 1)]:  # It only counts the rows.
        return count + 4 if heading in _IDENTIFIERS else 0
    if _mostly(_ADDRESS, cells):
        return count + 3
    if heading in _IDENTIFIERS:
        return _IDENTIFIERS.index(heading) + 1
    are_distinct = 10 * len(set(cells)) >= 9 * len(cells)
    if are_distinct and _mostly(_NUMBER, cells) and not any(re.fullmatch(r"[0-9]{4}-..-..", cell) for cell in cells):
        return count + 1
    return count + 2 if are_distinct and all(map(_LOGIN.fullmatch, cells)) else 0


def _are_names(cells: Sequence[str]) -> bool:
    has_no_digits = not any(character.isdigit() or character == "@" for cell in cells for character in cell)
    return has_no_digits and 2 * len(set(cells)) > len(cells)


def _canvas_columns(headings: Sequence[str]) -> list[int] | None:
    """The columns of `CANVAS_HEADINGS`, if this is Canvas's gradebook, in whatever language."""
    words, wanted = list(map(plain_words, headings)), list(map(plain_words, CANVAS_HEADINGS))
    if set(wanted) <= set(words):
        return list(map(words.index, wanted))
    is_translated = len(words) >= 5 and words[1] == "id" and all("sis" in each.split() for each in words[2:4])
    return list(range(5)) if is_translated else None


def _student_rows(table: Sequence[TableRow], first_row: int, has_headings: bool) -> Sequence[TableRow]:
    """The rows of students. Canvas also has rows about its columns, and one for its test student."""
    canvas = _canvas_columns(table[first_row - 1].cells) if has_headings else None
    if canvas is None:
        return table[first_row:]

    def is_a_student(row: TableRow) -> bool:
        name, own_id, number, login, _ = (row.cells[column] for column in canvas)
        is_for_tests = "test" in name.lower() and not number and _TEST_STUDENTS_LOGIN.fullmatch(login)
        return bool(own_id or number or login) and not is_for_tests

    return [row for row in table[first_row:] if is_a_student(row)]


def class_list_in(table: Sequence[TableRow], columns: ListColumns) -> ClassList:
    if not (columns.names or columns.identifiers):
        raise Refusal(msg("No column holds the students’ names, numbers, logins or addresses."))
    headings = table[columns.first_row - 1].cells if columns.has_headings else None
    canvas = _canvas_columns(headings) if headings else None
    kept = canvas or sorted(columns.identifiers)
    rows = _student_rows(table, columns.first_row, columns.has_headings)
    if len(rows) > MOST_STUDENTS:
        raise Refusal(msg("A class can have at most {limit} students.", limit=Count(MOST_STUDENTS)))
    found: dict[str, tuple[int, Student]] = {}  # each with its line
    for row in rows:
        student = _student_in(row, columns, kept)
        if not plain_words(student.identifier):  # Such as a line of dashes.
            continue
        line, first = found.setdefault(same_student(student.identifier), (row.line, student))
        is_listed_twice = student.identifiers and first == student
        if line != row.line and not is_listed_twice:
            said = msg("Lines {lines} both have “{identifier}”. Each student needs an identifier of their own.")
            raise Refusal(said.fill(lines=[line, row.line], identifier=excerpt(student.identifier)))
    if not found:
        raise Refusal(msg("There is no student in it."))
    own = tuple(on_one_line(headings[column]) if headings else f"id{rank}" for rank, column in enumerate(kept, 1))
    return ClassList(tuple(student for _, student in found.values()), CANVAS_HEADINGS if canvas else own)


def _student_in(row: TableRow, columns: ListColumns, kept: Sequence[int]) -> Student:
    cells = list(map(on_one_line, row.cells))
    if any(len(cells[column]) > LONGEST_NAME for column in (*columns.names, *columns.identifiers)):
        said = msg("Line {line}: a name or an identifier has more than {limit} characters.")
        raise Refusal(said.fill(line=row.line, limit=LONGEST_NAME))
    if rounded := [
        cells[column] for column in columns.identifiers if _ROUNDED_BY_A_SPREADSHEET.fullmatch(cells[column])
    ]:
        said = msg("Line {line}: a spreadsheet has rounded an identifier to “{text}”. Download the list again.")
        raise Refusal(said.fill(line=row.line, text=rounded[0]))
    name = " ".join(filter(None, (cells[column] for column in columns.names)))
    identifiers = tuple(filter(None, (cells[column] for column in columns.identifiers)))
    return Student(name, identifiers, tuple(cells[column] for column in kept))


def how_it_was_read(class_list: ClassList) -> Message:
    first = class_list.students[0]
    said = msg_n(
        "Read as {count} student: {first}.", "Read as {count} students. The first is {first}.", len(class_list.students)
    )
    return said.fill(first=f"{first.name} ({first.identifier})" if first.name and first.identifiers else first.called)
