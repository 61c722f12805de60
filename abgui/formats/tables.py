"""Tables as spreadsheets and course sites save them, CSV or .xlsx. What is text in them stays text."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from abgui.formats.disk import decode
from abgui.support.message import Count, Refusal, msg
from abgui.support.progress import report
from abgui.support.text import for_xml, printable

Cell = str | int | float | Decimal | None

_MOST_BYTES, _MOST_ROWS, _MOST_COLUMNS = 64 * 2**20, 200_000, 1000
_ROWS_TO_TELL_THE_SEPARATOR = 200
_WHOLE = re.compile(r"^([0-9]+)\.0+$")  # as programs write a whole number in a column that has gaps
_OLD_EXCEL = bytes.fromhex("d0cf11e0")
# Where a spreadsheet would start a formula. In French it takes a semicolon for the end of a cell, even within quotes.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@＝＋－＠])""")


class TableRow(NamedTuple):
    line: int  # from 1
    cells: list[str]  # All the rows of a table have as many.


def read_table(data: bytes, encoding: str = "") -> list[TableRow]:
    """The rows that hold something. An `encoding` is for a CSV file in one that cannot be told from its bytes."""
    if len(data) > _MOST_BYTES:
        raise _too_large()
    if data.startswith(_OLD_EXCEL):
        raise Refusal(msg("It is in an old or locked Excel format. Save it as .xlsx or CSV, with no password."))
    rows = _from_workbook(data) if data.startswith(b"PK\3\4") else _from_text(data, encoding)
    rows = [TableRow(line, [_WHOLE.sub(r"\1", printable(cell)) for cell in cells]) for line, cells in rows]
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        raise Refusal(msg("It is empty: there is no table in it."))
    width = max(len(row.cells) for row in rows)
    if width > _MOST_COLUMNS or width * len(rows) > 50 * _MOST_ROWS:
        raise _too_large()
    return [TableRow(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _too_large() -> Refusal:
    said = msg("A table can have at most {rows} rows and {columns} columns, and hold {size} MiB.")
    return Refusal(said.fill(rows=Count(_MOST_ROWS), columns=Count(_MOST_COLUMNS), size=_MOST_BYTES // 2**20))


def _from_text(data: bytes, encoding: str) -> list[TableRow]:
    text = data.decode(encoding, "replace") if encoding else decode(data)
    if text.count("\n") > _MOST_ROWS:
        raise _too_large()
    separator = max("\t;,|", key=lambda each: _regularity(text, each))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=False)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(TableRow(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(msg("Line {line}: a cell is too long, or its quotes are not closed.", line=line)) from None
    return rows


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into one same number of cells, above 1."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        widths = Counter(len(cells) for cells in islice(reader, _ROWS_TO_TELL_THE_SEPARATOR) if len(cells) > 1)
    except csv.Error:
        return 0
    return max(widths.values(), default=0)


def _from_workbook(data: bytes) -> list[TableRow]:
    from openpyxl import load_workbook

    rows = []
    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MOST_BYTES:
            raise _too_large()
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            for table in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                table.reset_dimensions()  # Some programs state a wrong size.
                for line, cells in enumerate(islice(table.iter_rows(), _MOST_ROWS), 1):
                    report(0)
                    texts = [_text_of(cell.value, cell.number_format) for cell in cells[:_MOST_COLUMNS]]
                    rows += [TableRow(line, texts)] if any(texts) else []
                if rows:
                    break
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, LookupError, SyntaxError, TypeError, ValueError):
        raise Refusal(msg("It is damaged, or is not an .xlsx workbook. Save it as .xlsx or CSV.")) from None
    return rows


def _text_of(value: object, number_format: str | None) -> str:
    """A cell as its spreadsheet shows it: a number keeps the zeros that its format puts in front."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and number_format and set(number_format) == {"0"}:
        return str(value).zfill(len(number_format))
    return "" if value is None else str(value)


def as_text(words: str) -> str:
    """Put an apostrophe wherever a spreadsheet that opens a CSV file would start a formula."""
    return _FORMULA_START.sub("'", words)


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """The rows as they are. Users' words go through `as_text` first."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8", "backslashreplace")


def xlsx_bytes(rows: Iterable[Sequence[Cell]], widths: Sequence[int]) -> bytes:
    """A workbook whose first row stays in view. Text is stored as text, so 1/3 is no date and =A1 no formula."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book = Workbook()
    table = book.worksheets[0]
    for line, row in enumerate(rows, 1):
        for column, content in enumerate(row, 1):
            cell = table.cell(line, column, for_xml(content) if isinstance(content, str) else content)
            if isinstance(content, str):
                cell.data_type, cell.number_format = "s", "@"
    table.freeze_panes = "A2"
    for column, width in enumerate(widths, 1):  # in characters
        table.column_dimensions[get_column_letter(column)].width = width
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
