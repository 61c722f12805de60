"""How a command ends when something is wrong: a message in the user's language, and a status."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from abgui.explain.language import Language, language, system_language
from abgui.support.message import Message, Refusal, formula, msg
from abgui.support.progress import watched_by

_PATIENCE = 0.3  # seconds


def speaker(code: str | None = None) -> Language:
    return language(code or system_language())


def tell(say: Language, message: Message) -> None:
    click.echo(f"abgui: {say(message)}", err=True)


def tell_about(say: Language, file: str, cause: Message) -> None:
    source = msg("standard input") if file == "-" else click.format_filename(file)
    tell(say, msg("{source}: {cause}", source=source, cause=cause))


def name_of(parameter: click.Parameter) -> str:
    return parameter.opts[0] if isinstance(parameter, click.Option) else parameter.human_readable_name


class Misuse(click.UsageError):
    def __init__(self, said: Message) -> None:
        super().__init__(said.template, click.get_current_context(silent=True))
        self.said = said


@contextmanager
def reporting(say: Language, file: str | None = None) -> Iterator[None]:
    """Bad input ends the command with status 1, never a traceback."""
    try:
        yield
    except Refusal as refusal:
        if file:
            tell_about(say, file, refusal.message)
        else:
            tell(say, refusal.message)
        raise SystemExit(1) from None
    except ImportError as error:
        if not (error.name or "").startswith(("Qt", "PySide6")):
            raise
        from abgui.gui.app.system import why_no_window

        tell(say, why_no_window(str(error)))
        raise SystemExit(1) from None


@contextmanager
def showing_progress(say: Language) -> Iterator[None]:
    """On a terminal, long work says how far it has got, on a line that it then wipes."""
    line, due = "", time.monotonic() + _PATIENCE

    def show(done: int, total: int) -> None:
        nonlocal line, due
        if total and time.monotonic() > due:
            line = f"abgui: {say(msg('{percent}% done', percent=100 * done // total))} "
            click.echo("\r" + line, nl=False, err=True)
            due = time.monotonic() + _PATIENCE

    try:
        with watched_by(show if sys.stderr and sys.stderr.isatty() else None):
            yield
    finally:
        if line:
            click.echo("\r" + " " * len(line) + "\r", nl=False, err=True)


@contextmanager
def printing(say: Language) -> Iterator[None]:
    """Standard output that cannot be written, as on a full disk, ends the command with status 1 too."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        from abgui.formats.disk import cause_of

        # Python would try what is left once more on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        reader_has_left = error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL)
        if not reader_has_left:
            tell(say, msg("{source}: {cause}", source=msg("standard output"), cause=cause_of(error)))
        raise SystemExit(1) from None


def print_text(say: Language, text: str) -> None:
    with printing(say):
        click.echo(text)


def report_misuse(error: click.UsageError) -> None:
    """click words its own errors in English only, so the usual ones are worded here."""
    context = error.ctx
    code = context.params.get("lang") if context else None
    say = speaker(code if isinstance(code, str) else None)
    tell(say, _cause(error))
    click.echo(say(msg("For help: {command} --help", command=context.command_path if context else "abgui")), err=True)


def _cause(error: click.UsageError) -> Message:
    if isinstance(error, Misuse):
        return error.said
    if isinstance(error, click.NoSuchOption):
        return msg("There is no option {option}.", option=error.option_name)
    if isinstance(error, click.BadOptionUsage) and "requires" in error.message:
        return msg("{option} needs a value.", option=error.option_name)
    if isinstance(error, click.BadParameter) and (parameter := error.param):
        name = name_of(parameter)
        if isinstance(error, click.MissingParameter):
            return msg("{option} is missing.", option=name)
        if isinstance(parameter.type, click.Choice):
            choices = ", ".join(map(str, parameter.type.choices))
            return msg("{option} takes one of: {choices}.", option=name, choices=choices)
        if isinstance(parameter.type, click.IntRange):
            return msg("{option} takes a whole number, {lowest} or more.", option=name, lowest=parameter.type.min or 0)
    if isinstance(group := error.ctx.command if error.ctx else None, click.Group):
        return msg("Give one of these commands: {choices}.", choices=", ".join(group.commands))
    if "extra argument" in error.message:
        return msg("There is an extra argument, or the command’s name is misspelt.")
    return formula("{said}", said=error.format_message())
