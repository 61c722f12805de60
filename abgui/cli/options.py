"""The arguments and options that several commands share, and reading the tree that they apply to.

On Windows click would expand every argument, so that `tree[1].txt` read `tree1.txt` and `%OS%` in a title was
replaced. That is turned off. Only file names are expanded, and only `*`, `?` and a leading `~`.
"""

import glob
import os
import re
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

import click

from abgui.cli.usage import Misuse, name_of, speaker, tell_about
from abgui.explain.language import LOCALES
from abgui.formats.rows import parse_shape
from abgui.support.message import Message, Refusal, msg
from abgui.tree import Settings, Tree, Value, edits
from abgui.tree.settings import CHOICES, parse_settings
from abgui.tree.values import parse_value

Command = TypeVar("Command", bound=Callable[..., Any])
Callback = Callable[[click.Context, click.Parameter, Any], Any]

_SETTING_HELP = {
    "algorithm": msg("Minimax never cuts."),
    "notation": msg("Each node’s own bound, the window (α, β) handed down, or negamax."),
    "cut": msg("Cut when α ≥ β (ge), or only when α > β (gt)."),
    "order": msg("Read children left to right, or right to left."),
    "returns": msg("In window notation, hard clamps a result to its window."),
    "test": msg("Test for the cut after α or β is updated, or before."),
}
SHELL_EXPANDS = os.name != "nt"


def with_home(name: str) -> str:
    if SHELL_EXPANDS or not re.match(r"~(?:[\\/]|\Z)", name):
        return name
    return os.path.expanduser(name)  # noqa: PTH111 - a Path would respell the rest of the name


def matching(name: str) -> list[str]:
    """Expand * and ?, which no name on Windows can hold, so that they are always wildcards. Brackets never are."""
    name = with_home(name)
    if SHELL_EXPANDS or not re.search(r"[*?]", name):
        return [name]
    return sorted(glob.glob(name.replace("[", "[[]"), recursive=True)) or [name]  # noqa: PTH207 - it may be absolute


def one_file(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    first, *others = matching(name)
    if others:
        raise Misuse(msg("{name} matches several files, and this command takes one.", name=name))
    return first


def all_files(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> list[str]:
    return [found for name in names for found in matching(name)]


def option(*names: str, help: Message, **more: Any) -> Callable[[Command], Command]:
    return click.option(*names, help=speaker()(help), **more)


paper_option = option("--paper", type=click.Choice(["a4", "letter"]), default="a4", help=msg("The paper’s size."))
force_option = option("--force", is_flag=True, help=msg("Replace files that are already there."))
python_option = option(
    "--python", metavar="PROGRAM", help=msg("The Python to run it with, instead of the one on the path.")
)
json_option = option("--json", "as_json", is_flag=True, help=msg("Print JSON instead of text."))


def tree_command(words: Message) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command, with this help, whose first argument is the FILE of a tree."""
    command, file = click.command(help=speaker()(words)), click.argument("file", callback=one_file)
    return lambda function: command(file(function))


def parsed_by(parse: Callable[[str], object]) -> Callback:
    def callback(_: click.Context, parameter: click.Parameter, text: str | None) -> object:
        try:
            return None if text is None else parse(text)
        except Refusal as refusal:
            raise Misuse(msg("{source}: {cause}", source=name_of(parameter), cause=refusal.message)) from None

    return callback


def parse_range(text: str) -> tuple[Value, Value]:
    low, colon, high = text.partition(":")
    if not colon:
        raise Refusal(msg("Write the range as LOW:HIGH, such as 0:9 or 0:inf."))
    checked = Settings(range=(parse_value(low), parse_value(high)))
    return checked.low, checked.high


def parse_window(text: str) -> tuple[Value, Value]:
    alpha, colon, beta = text.partition(":")
    if not colon:
        raise Refusal(msg("Write the window as ALPHA:BETA, such as 9:14 or 9:inf."))
    window = parse_value(alpha), parse_value(beta)
    Settings(window=window)  # It refuses ends in the wrong order.
    return window


def ending_in(suffixes: Collection[str]) -> Callback:
    def parse(text: str) -> Path:
        if Path(text).suffix.lower() not in suffixes:
            raise Refusal(msg("The file’s name must end in one of: {suffixes}", suffixes=" ".join(suffixes)))
        return Path(with_home(text))

    return parsed_by(parse)


def common_options(command: Command) -> Command:
    words = msg("The language, instead of the system’s.")
    command = click.help_option("-h", "--help", help=speaker()(msg("Show this help.")))(command)
    return option("--lang", type=click.Choice(list(LOCALES)), is_eager=True, help=words)(command)


def solving_options(command: Command) -> Command:
    return depth_option(msg("Look this many moves ahead, and read estimates there."))(convention_options(command))


def reading_options(command: Command) -> Command:
    """Add the options of a command that reads a tree and solves it."""
    words = msg("Children at each level, for a file that is only a row of leaves.")
    return option("--shape", metavar="2,2,2", callback=parsed_by(parse_shape), help=words)(solving_options(command))


def depth_option(words: Message) -> Callable[[Command], Command]:
    return option("--depth", type=click.IntRange(min=1), metavar="N", help=words)


def convention_options(command: Command) -> Command:
    options = [
        option("--root", type=click.Choice(["max", "min"]), help=msg("Who starts. Swaps every player if need be.")),
        option(
            "--range", metavar="LOW:HIGH", callback=parsed_by(parse_range), help=msg("Values are known to lie in it.")
        ),
        option("--window", metavar="ALPHA:BETA", callback=parsed_by(parse_window), help=msg("α and β at the root.")),
        *(
            option(f"--{key}", type=click.Choice([choice.value for choice in CHOICES[key]]), help=text)
            for key, text in _SETTING_HELP.items()
        ),
        common_options,
    ]
    for each in reversed(options):
        command = each(command)
    return command


def _refuse_what_payoffs_lack(options: dict[str, object]) -> None:
    """The other options only choose how to cut, and a class's usual ones may well include them."""
    said = msg("A tree of payoffs takes no {option}.")
    for key, value in options.items():
        if value == "negamax":
            raise Refusal(said.fill(option=f"--{key} {value}"))
        if value and key in ("root", "range", "window", "depth"):
            raise Refusal(said.fill(option=f"--{key}"))


def overridden(tree: Tree, root: str | None, **settings: object) -> Tree:
    if tree.players:
        _refuse_what_payoffs_lack({"root": root, **settings})
    if root and root != tree.first_player:
        tree = edits.swap_players(tree)
    return edits.change_settings(tree, **parse_settings({key: value for key, value in settings.items() if value}))


def load(file: str, shape: list[int] | None, **overrides: Any) -> Tree:
    """Read a tree and apply the options. How a typed text was read goes to standard error, so a misreading shows."""
    from abgui.explain.description import understood
    from abgui.formats.doubts import DoubtKind
    from abgui.formats.reading import read_any

    options = {"root": DoubtKind.FIRST_PLAYER, "order": DoubtKind.ORDER, "depth": DoubtKind.DEPTH}
    read = read_any(read_input(file), shape, [kind for name, kind in options.items() if overrides[name]])
    tree = overridden(read.tree, **overrides)
    if read.syntax:
        say = speaker(click.get_current_context().params["lang"])
        tell_about(say, file, understood(tree, read.syntax))
    return tree


def read_input(file: str) -> bytes:
    from abgui.formats.disk import read_file, read_stream

    return read_stream(sys.stdin.buffer) if file == "-" else read_file(Path(file))


def source_of(file: str) -> Path:
    """The path of an input. For `-`, /dev/stdin leads to any file that it was redirected from, where it exists."""
    return Path("/dev/stdin" if file == "-" else file)
