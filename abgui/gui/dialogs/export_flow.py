"""The steps that every export takes, from a tree or a sheet: choose the file, write it, and say how it went."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from abgui.gui.widgets.host import Host, ask, open_label
from abgui.support.message import Message, joined, msg

T = TypeVar("T")

_FOR_LOOKING_AT = (".pdf", ".html", ".svg", ".png", ".gif", ".xlsx")  # Most systems have a program for each.


FORMAT_NAMES: dict[str, Message | str] = {
    ".svg": "SVG",
    ".png": "PNG",
    ".pdf": "PDF",
    ".tex": "LaTeX",
    ".html": "HTML",
    ".md": "Markdown",
    ".gif": msg("Animated GIF"),
    ".abtree": msg("Tree files"),
    ".txt": msg("Nested list"),
    ".dot": "Graphviz",
    ".csv": "CSV",
    ".xlsx": msg("Spreadsheet"),
    ".xml": "Moodle XML",
}


def attempt_export(host: Host, work: Callable[[], T]) -> T | None:
    return host.attempt(msg("Exporting…"), work, msg("Nothing was exported."))


def choose_export(host: Host, title: Message, proposal: Path) -> Path | None:
    return host.choose_where_to_save(title, FORMAT_NAMES[proposal.suffix], proposal)


def may_write_beside(host: Host, export: Path, others: Iterable[Path]) -> bool:
    """Ask before replacing the files that go with an export, since the chooser has asked only about its own."""
    question = msg("It goes with “{name}”. Do you want to replace it?", name=export.name)
    return all(host.may_replace(other, question) for other in others)


def write_export(host: Host, paths: Sequence[Path], write: Callable[[], list[Message]]) -> bool:
    """`write` makes these files, and gives what the user should know about them. False if it did not finish."""
    notices = attempt_export(host, write)
    if notices is None:
        return False
    done = msg("Exported: {names}", names=[path.name for path in paths])
    to_open = [path for path in paths if path.suffix.lower() in _FOR_LOOKING_AT]
    if notices:
        choices = {str(path): open_label(path) for path in to_open}
        details = joined("\n\n", notices)
        if chosen := ask(host.window, host.say, done, details, choices, way_out=msg("Close"), is_good_news=True):
            host.open_outside(Path(chosen))
    host.tell(done, [] if notices else to_open)
    return True
