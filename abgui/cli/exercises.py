"""The commands that make exercises: `generate` and `worksheet`."""

import os
from pathlib import Path
from typing import Any

import click

from abgui.cli.file_names import all_files, with_home
from abgui.cli.options import (
    ending_in,
    load,
    option,
    overridden,
    paper_option,
    parse_range,
    parsed_by,
    reading_options,
    solving_options,
    source_of,
)
from abgui.cli.usage import Misuse, printing, reporting, speaker, tell
from abgui.exercises.generating.request import levels_of_players
from abgui.export.suffixes import SUFFIXES
from abgui.support.message import Refusal, msg
from abgui.tree.tree import Tree
from abgui.tree.values import whole_range

_COUNT = {"type": click.IntRange(min=0), "metavar": "N"}


def _tree_shape(text: str) -> object:
    from abgui.exercises.generating.tree_shape import parse_tree_shape

    return parse_tree_shape(text)


def _values(text: str) -> object:
    return whole_range(*parse_range(text))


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
@option("--seed", **_COUNT, help=msg("The same request and seed give the same files."))
@option("--force", is_flag=True, help=msg("Replace files that are already there."))
@option("--out", required=True, metavar="DIR", callback=parsed_by(with_home), help=msg("The folder to write to."))
@solving_options
def generate(
    shape: Any, values: Any, preset: str | None, seed: int | None, force: bool, out: str, lang: str | None, **rest: Any
) -> None:
    from abgui.exercises.generating import generator
    from abgui.exercises.generating.reach import with_preset
    from abgui.exercises.generating.request import MOST_VARIANTS, PRESETS, Request, new_seed
    from abgui.formats.variant_files import variant_paths, write_variants

    if preset:
        shape, values = shape or _tree_shape(PRESETS[preset].shape), values or PRESETS[preset].values
    if not (shape and values):
        raise Misuse(msg("Give --shape and --values, or a --preset."))
    if rest["depth"]:
        raise Misuse(msg("Generated trees have no estimates, so they take no --depth."))
    say = speaker(lang)
    demands = {key: rest.pop(key) for key in ("cuts", "deep_cuts", "leaves_read", "tie", "distinct", "count")}
    with reporting(say):
        model = overridden(Tree(), **rest)
        request = Request(
            shape,
            values,
            levels_of_players(model),
            model.settings,
            seed=new_seed() if seed is None else seed,
            **demands,
        )
        paths = variant_paths(Path(out), min(request.count, MOST_VARIANTS))
        if not force and (there := next(filter(os.path.lexists, paths), None)):
            raise Refusal(msg("{path} already exists. Use --force to replace it.", path=str(there)))
        trees = generator.generate(with_preset(request, PRESETS[preset]) if preset else request)
        warning = write_variants(Path(out), trees)
    if warning:
        tell(say, msg("{source}: {cause}", source=out, cause=warning))
    with printing(say):
        click.echo("\n".join(map(str, paths)))


@click.command(help=speaker()(msg("Write exercise sheets and their key, as .pdf or .tex.")))
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=all_files)
@option(
    "--out",
    required=True,
    metavar="SHEET",
    callback=ending_in(SUFFIXES["worksheet"]),
    help=msg("The sheets, a page each."),
)
@option("--key", required=True, metavar="KEY", callback=ending_in(SUFFIXES["worksheet"]), help=msg("The answers."))
@option("--title", default="", help=msg("Instead of the usual title."))
@option("--instructions", default="", help=msg("Instead of the usual task. Each tree’s conventions still follow."))
@option("--explain", is_flag=True, help=msg("Put the full explanation in the key."))
@paper_option
@reading_options
def worksheet(files: list[str], out: Path, key: Path, lang: str | None, **rest: Any) -> None:
    from abgui.export.kinds import write_worksheet
    from abgui.export.worksheet import Worksheet

    say, trees = speaker(lang), []
    choices = {name: rest.pop(name) for name in ("title", "instructions", "explain", "paper")}
    for file in files:
        with reporting(say, file):
            trees.append(load(file, **rest))
    with reporting(say):
        notices = write_worksheet(Worksheet(trees, say, sources=list(map(source_of, files)), **choices), out, key)
    for notice in notices:
        tell(say, notice)
