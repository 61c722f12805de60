"""The commands that make trees: `game` from a real game, and `generate` from a request."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from abgui.cli import options
from abgui.cli.options import ending_in, force_option, option, parsed_by, with_home
from abgui.cli.usage import Misuse, printing, reporting, showing_progress, speaker, tell, tell_about
from abgui.exercises.generating.request import levels_of_players
from abgui.explain.language import Language
from abgui.export.suffixes import SUFFIXES
from abgui.games.catalogue import GAMES
from abgui.support.message import joined, msg
from abgui.tree import GameRules, Player, Tree
from abgui.tree.settings import Estimate, LastMatch
from abgui.tree.values import whole_range

_ENDINGS = [each.value for each in LastMatch]
_COUNT = {"type": click.IntRange(min=0), "metavar": "N"}
_NO_ESTIMATES = msg("A whole game has no estimates, so --estimate needs --depth.")
_OF_A_GAME = ("start", "symmetry", "take", "last", "sooner", "estimate", "python")
_PYTHON_FILE = re.compile(r"(?is)(.*?\.py)(?::(.*))?")


def _refuse_others(given: dict[str, Any], allowed: Iterable[str], name: str) -> None:
    for key in sorted(given.keys() - set(allowed)):
        raise Misuse(msg("{game} takes no {option}.", game=name, option="--from" if key == "start" else f"--{key}"))


def _tree_of_our_own(name: str, depth: int | None, given: dict[str, Any], root: str | None, say: Language) -> Tree:
    from abgui.games.expansion import game_tree

    if name not in GAMES:
        raise Misuse(msg("{option} takes one of: {choices}.", option="NAME", choices=", ".join([*GAMES, "FILE.py"])))
    _refuse_others(given, ["start", "symmetry", *GAMES[name].options], name)
    start, estimate = given.pop("start", None), given.pop("estimate", Estimate.OPEN_LINES)
    if estimate not in list(Estimate):
        raise Misuse(msg("{option} takes one of: {choices}.", option="--estimate", choices=", ".join(Estimate)))
    if estimate != Estimate.OPEN_LINES and depth is None:
        raise Misuse(_NO_ESTIMATES)
    rules = GameRules(
        name, depth, last=LastMatch(given.pop("last", LastMatch.WINS)), estimate=Estimate(estimate), **given
    )
    with reporting(say):
        return replace(game_tree(rules, start, Player(root) if root else None), title=say(GAMES[name].title))


def _tree_from_python(file: str, name: str, depth: int | None, given: dict[str, Any], say: Language) -> Tree:
    from abgui.programs.python_game import GameSource, PythonGame

    _refuse_others(given, ["estimate", "python"], file)
    if "estimate" in given and depth is None:
        raise Misuse(_NO_ESTIMATES)
    with (
        reporting(say, file),
        showing_progress(say),
        PythonGame(GameSource(Path(file), name, **given), depth, say) as own,
    ):
        tree = own.tree()
    for notice in own.notices(tree):
        tell_about(say, file, notice)
    return tree


@click.command(help=speaker()(msg("Write the tree of a game: tictactoe, connect4, nim, grundy, or your own FILE.py.")))
@click.argument("name", metavar="NAME|FILE.py[:NAME]")
@option("--out", required=True, metavar="FILE", callback=ending_in(SUFFIXES["tree"]), help=msg("The file to write."))
@option("--from", "start", metavar="POSITION", help=msg("A board such as X../.O./..., or heaps such as 3,4,5."))
@options.depth_option(msg("Look this many moves ahead, instead of to the end of the game."))
@option("--symmetry", is_flag=True, help=msg("Merge symmetric moves."))
@option("--take", type=click.IntRange(min=1), metavar="N", help=msg("In Nim, take at most this many matches."))
@option("--last", type=click.Choice(_ENDINGS), help=msg("In Nim, what taking the last match does."))
@option("--sooner", is_flag=True, help=msg("Score a sooner win higher."))
@option("--estimate", metavar="NAME", help=msg("A function of your file or, in tic-tac-toe, russell-norvig."))
@options.python_option
@force_option
@options.convention_options
def game(name: str, out: Path, depth: int | None, force: bool, lang: str | None, **rest: Any) -> None:
    from abgui.export.kinds import make, write
    from abgui.export.request import ExportRequest

    say = speaker(lang)
    given = {key: value for key in _OF_A_GAME if (value := rest.pop(key)) not in (None, False)}
    if found := _PYTHON_FILE.fullmatch(name):
        tree = _tree_from_python(options.with_home(found[1]), found[2] or "", depth, given, say)
    else:
        tree = _tree_of_our_own(name, depth, given, rest.pop("root"), say)
    with reporting(say):
        tree = options.overridden(tree, rest.pop("root", None), **rest)
        output = make("tree", ExportRequest(tree, say), out)
        write(output, out, force=force)
    for notice in output.notices:
        tell(say, msg("{source}: {cause}", source=str(out), cause=notice))


def _tree_shape(text: str) -> object:
    from abgui.exercises.generating.request import parse_tree_shape

    return parse_tree_shape(text)


def _values(text: str) -> object:
    return whole_range(*options.parse_range(text))


@click.command(help=speaker()(msg("Make exercise trees to order, one .abtree for each variant.")))
@option(
    "--shape", metavar="3,2-3,2", callback=parsed_by(_tree_shape), help=msg("Children at each level, fixed or a range.")
)
@option(
    "--values", metavar="LOW:HIGH", callback=parsed_by(_values), help=msg("Leaves are whole numbers in this range.")
)
@option("--cuts", **_COUNT, help=msg("Exactly this many cuts."))
@option("--deep-cuts", **_COUNT, help=msg("Exactly this many of them deep."))
@option("--leaves-read", **_COUNT, help=msg("Exactly this many leaves read."))
@option("--preset", type=click.Choice(["easy", "medium", "hard"]), help=msg("Fills in whatever is not given."))
@option("--tie", is_flag=True, help=msg("Include a tie that tells the two cut rules apart."))
@option("--distinct", is_flag=True, help=msg("Make all values distinct."))
@option("--count", type=click.IntRange(min=1), default=1, metavar="N", help=msg("How many equally hard variants."))
@option(
    "--spread/--no-spread",
    default=None,
    help=msg("Spread the cuts and the best moves over the variants, as by default, or make each tree by itself."),
)
@option("--seed", **_COUNT, help=msg("In one version of abgui, the same request and seed give the same files."))
@force_option
@option("--out", required=True, metavar="DIR", callback=parsed_by(with_home), help=msg("The folder to write to."))
@options.solving_options
def generate(
    shape: Any, values: Any, preset: str | None, seed: int | None, force: bool, out: str, lang: str | None, **rest: Any
) -> None:
    from abgui.exercises.generating import generator
    from abgui.exercises.generating.difficulty import Solved
    from abgui.exercises.generating.reach import with_preset
    from abgui.exercises.generating.request import PRESETS, Request, new_seed
    from abgui.exercises.generating.spreading import too_alike
    from abgui.formats.variant_files import variant_paths, write_variants

    if preset:
        shape, values = shape or _tree_shape(PRESETS[preset].shape), values or PRESETS[preset].values
    if not (shape and values):
        raise Misuse(msg("Give --shape and --values, or a --preset."))
    if rest["depth"]:
        raise Misuse(msg("Generated trees have no estimates, so they take no --depth."))
    if rest["window"]:
        raise Misuse(
            msg("Trees are generated for the whole window, so they take no --window. Give it when you solve them.")
        )
    say = speaker(lang)
    demands = {key: rest.pop(key) for key in ("cuts", "deep_cuts", "leaves_read", "tie", "distinct", "count", "spread")}
    if demands["spread"] is None:
        demands["spread"] = demands["count"] > 1
    with reporting(say):
        model = options.overridden(Tree(), **rest)
        request = Request(
            shape,
            values,
            levels_of_players(model),
            model.settings,
            seed=new_seed() if seed is None else seed,
            **demands,
        )
        trees = generator.generate(with_preset(request, PRESETS[preset]) if preset else request)
        warning = write_variants(Path(out), trees, force=force)
    if warning:
        tell(say, msg("{source}: {cause}", source=out, cause=warning))
    if likeness := too_alike(list(map(Solved, trees))):
        tell(say, joined(" ", likeness))
    with printing(say):
        click.echo("\n".join(map(str, variant_paths(Path(out), len(trees)))))
