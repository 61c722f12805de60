"""The list of commands, and the window's own options."""

import sys
from contextlib import nullcontext

import click

from abgui import __version__
from abgui.cli import analysis, exports, making, programs, sheets
from abgui.cli.options import common_options, one_file
from abgui.cli.usage import printing, report_misuse, speaker
from abgui.support.message import msg

_ANSWERED_BY_CLICK = ("--version", "-h", "--help")


@click.command(help=speaker()(msg("Open the window on FILE, or on the lesson.")))
@click.argument("file", required=False, callback=one_file)
@common_options
def window(file: str | None, lang: str | None) -> int:
    from abgui.gui.app.start import start

    return start(file, lang)


@click.group(
    commands=[
        analysis.solve,
        exports.convert,
        exports.figure,
        exports.solution,
        exports.slides,
        making.generate,
        sheets.sheet,
        sheets.worksheet,
        analysis.what_if,
        analysis.check,
        programs.check_code,
        making.game,
        analysis.deepen,
    ],
    subcommand_metavar="[FILE] | COMMAND [ARGS]...",
    help=speaker()(msg("Without a command, opens the window on FILE, or on the lesson. The commands need no display.")),
)
@click.version_option(__version__, message="abgui %(version)s", help=speaker()(msg("Show the version.")))
@click.help_option("-h", "--help", help=speaker()(msg("Show this help.")))
def commands() -> None:
    pass


def run() -> None:
    # Anything that does not start with a command is for the window.
    is_command = len(sys.argv) > 1 and sys.argv[1] in (*commands.commands, *_ANSWERED_BY_CLICK)
    command = commands if is_command else window
    click_prints = not set(_ANSWERED_BY_CLICK).isdisjoint(sys.argv)
    try:
        with printing(speaker()) if click_prints else nullcontext():
            status = command.main(prog_name="abgui", standalone_mode=False, windows_expand_args=False)
    except click.UsageError as error:
        report_misuse(error)
        status = 2
    except click.Abort:
        status = 130
    sys.exit(status)
