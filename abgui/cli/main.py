"""`abgui [FILE]` and its commands: their arguments, and how they end."""

import gc
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from abgui import __version__
from abgui.core.message import Refusal, msg
from abgui.core.settings import CHOICES, Settings
from abgui.core.values import Value, parse_value
from abgui.explain.language import LOCALES, Language, language, system_language

Command = TypeVar("Command", bound=Callable[..., None])

_SETTING_HELP = {
    "algorithm": "Minimax never cuts.",
    "notation": "Each node's own bound, or the window (α, β) handed down.",
    "cut": "Cut when α ≥ β (ge), or only when α > β (gt).",
    "order": "Read children left to right, or right to left.",
    "returns": "In window notation, hard clamps a result to its window.",
}


class _WindowByDefault(click.Group):
    """Anything that does not start with a command is for the window."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, "--version", *ctx.help_option_names):
            with window.make_context(ctx.info_name, args) as window_context:
                ctx.exit(window.invoke(window_context))
        return super().parse_args(ctx, args)


def _language(code: str | None) -> Language:
    return language(code or system_language())


def _parse_range(context: click.Context, _: click.Parameter, text: str | None) -> tuple[Value, Value] | None:
    if text is None:
        return None
    low, colon, high = text.partition(":")
    try:
        if not colon:
            raise Refusal(msg("Write the range as LOW:HIGH, such as 0:9 or 0:inf."))
        return Settings(range=(parse_value(low), parse_value(high))).range
    except Refusal as refusal:
        raise click.BadParameter(_language(context.params.get("lang"))(refusal.message)) from None


_language_option = click.option(
    "--lang", type=click.Choice(list(LOCALES)), is_eager=True, help="The language, instead of the system's."
)


def _solving_options(command: Command) -> Command:
    options = [
        click.option("--root", type=click.Choice(["max", "min"]), help="Who starts. Swaps every player if need be."),
        click.option("--range", metavar="LOW:HIGH", callback=_parse_range, help="Leaf values are known to lie in it."),
        *(click.option(f"--{key}", type=click.Choice(CHOICES[key]), help=text) for key, text in _SETTING_HELP.items()),
        _language_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


@contextmanager
def _reporting(file: str, say: Language) -> Iterator[None]:
    """Bad input ends the command with status 1 and a message, never a traceback."""
    try:
        yield
    except Refusal as refusal:
        source = msg("standard input") if file == "-" else click.format_filename(file)
        click.echo("abgui: " + say(msg("{source}: {cause}", source=source, cause=refusal.message)), err=True)
        raise SystemExit(1) from None


@click.group(
    cls=_WindowByDefault,
    subcommand_metavar="[FILE] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="abgui %(version)s")
def commands() -> None:
    """Draw a game tree and step through alpha-beta pruning.

    Without a command, opens the window on FILE, or on the lesson. The commands need no display.
    """


@click.command()
@click.argument("file", required=False)
@_language_option
def window(file: str | None, lang: str | None) -> int:
    """Open the window on FILE, or on the lesson."""
    from abgui.gui.start import start

    return start(file, lang)


@commands.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
@click.option("--summary", is_flag=True, help="Leave the steps out.")
@_solving_options
def solve(file: str, as_json: bool, summary: bool, lang: str | None, **overrides: Any) -> None:
    """Print the numbered explanation of FILE (- for standard input)."""
    from abgui.cli.solve import json_report, solve_file, text_report

    gc.disable()  # The process is about to end, and collecting a large trace would take as long as making it.
    say = _language(lang)
    with _reporting(file, say):
        trace = solve_file(file, **overrides)
    sys.stdout.writelines((json_report if as_json else text_report)(trace, say, summary))
    sys.stdout.flush()
    gc.freeze()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # α and β must get through whatever the locale.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    commands(prog_name="abgui")
