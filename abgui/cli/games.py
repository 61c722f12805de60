"""The commands for real games: `game` and `deepen`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from abgui.cli.file_names import one_file
from abgui.cli.options import (
    convention_options,
    depth_option,
    ending_in,
    force_option,
    load,
    option,
    overridden,
    reading_options,
)
from abgui.cli.usage import Misuse, printing, reporting, speaker, tell
from abgui.export.suffixes import SUFFIXES
from abgui.games.catalogue import GAMES
from abgui.support.message import msg
from abgui.tree.game_rules import GameRules, LastMatch
from abgui.tree.players import Player


@click.command(help=speaker()(msg("Write the tree of a game: tictactoe, connect4, nim or grundy.")))
@click.argument("name", metavar="NAME", type=click.Choice(list(GAMES)))
@option("--out", required=True, metavar="FILE", callback=ending_in(SUFFIXES["tree"]), help=msg("The file to write."))
@option("--from", "start", metavar="POSITION", help=msg("A board such as X../.O./..., or heaps such as 3,4,5."))
@depth_option(msg("Look this many moves ahead, instead of to the end of the game."))
@option("--symmetry", is_flag=True, help=msg("Merge symmetric moves."))
@option("--take", type=click.IntRange(min=1), metavar="N", help=msg("In Nim, take at most this many matches."))
@option(
    "--last",
    type=click.Choice([each.value for each in LastMatch]),
    help=msg("In Nim, what taking the last match does."),
)
@force_option
@convention_options
def game(
    name: str,
    out: Path,
    start: str | None,
    depth: int | None,
    symmetry: bool,
    take: int | None,
    last: str | None,
    force: bool,
    root: str | None,
    lang: str | None,
    **conventions: Any,
) -> None:
    from abgui.export.kinds import make, write
    from abgui.export.request import ExportRequest
    from abgui.games.expansion import game_tree

    for key, given in (("take", take), ("last", last)):
        if given and key not in GAMES[name].options:
            raise Misuse(msg("{game} takes no {option}.", game=name, option=f"--{key}"))
    say = speaker(lang)
    rules = GameRules(name, depth, symmetry, take, LastMatch(last or LastMatch.WINS))
    with reporting(say):
        tree = overridden(game_tree(rules, start, Player(root) if root else None), None, **conventions)
        output = make("tree", ExportRequest(replace(tree, title=say(GAMES[name].title)), say), out)
        write(output, out, force=force)
    for notice in output.notices:
        tell(say, msg("{source}: {cause}", source=str(out), cause=notice))


@click.command(help=speaker()(msg("Search at each depth in turn, and say what each pass finds and reads.")))
@click.argument("file", callback=one_file)
@option("--json", "as_json", is_flag=True, help=msg("Print JSON instead of text."))
@reading_options
def deepen(file: str, as_json: bool, lang: str | None, **overrides: Any) -> None:
    from abgui.analysis.deepening import PASS_HEADINGS, about_passes, pass_cells, passes, total_cells
    from abgui.formats.json_reading import dump

    say = speaker(lang)
    with reporting(say, file):
        tree = load(file, **overrides)
        found = passes(tree)
    if as_json:
        listed = [
            {
                "depth": each.depth,
                "value": each.trace.root.value,
                "best_line": each.trace.best_line,
                "read": each.read,
                "read_reordered": each.read_reordered,
            }
            for each in found
        ]
        text = dump({"passes": listed})
    elif found:
        rows = [PASS_HEADINGS, *map(pass_cells, found), total_cells(found)]
        text = _aligned([list(map(say, row)) for row in rows]) + "\n\n" + say(about_passes(tree))
    else:
        text = say(msg("The root is a leaf, so there is nothing to deepen."))
    with printing(say):
        click.echo(text)


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.rjust, row, widths)) for row in rows)
