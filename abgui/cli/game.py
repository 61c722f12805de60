"""`abgui game`, which writes the tree of a real game."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from abgui.cli.options import convention_options, depth_option, ending_in, force_option, option, overridden
from abgui.cli.usage import Misuse, reporting, speaker, tell
from abgui.export.suffixes import SUFFIXES
from abgui.games.catalogue import GAMES
from abgui.support.message import msg
from abgui.tree.game_rules import GameRules, LastMatch
from abgui.tree.players import Player

_ENDINGS = [each.value for each in LastMatch]


@click.command(help=speaker()(msg("Write the tree of a game: tictactoe, connect4, nim or grundy.")))
@click.argument("name", metavar="NAME", type=click.Choice(list(GAMES)))
@option("--out", required=True, metavar="FILE", callback=ending_in(SUFFIXES["tree"]), help=msg("The file to write."))
@option("--from", "start", metavar="POSITION", help=msg("A board such as X../.O./..., or heaps such as 3,4,5."))
@depth_option(msg("Look this many moves ahead, instead of to the end of the game."))
@option("--symmetry", is_flag=True, help=msg("Merge symmetric moves."))
@option("--take", type=click.IntRange(min=1), metavar="N", help=msg("In Nim, take at most this many matches."))
@option("--last", type=click.Choice(_ENDINGS), help=msg("In Nim, what taking the last match does."))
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
