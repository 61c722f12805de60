"""The commands that write a file from a tree: `convert`, `figure`, `solution` and `slides`."""

from pathlib import Path
from typing import Any

import click

from abgui.cli import options
from abgui.cli.options import ending_in, force_option, load, option, reading_options, tree_command
from abgui.cli.usage import Misuse, reporting, speaker, tell
from abgui.explain.code.languages import CODE_LANGUAGE_NAMES, CodeLanguage
from abgui.export.suffixes import SUFFIXES
from abgui.support.message import msg


@tree_command(msg("Write the tree as .abtree, .txt (a nested list) or .dot."))
@click.argument("out", callback=ending_in(SUFFIXES["tree"]))
@option("--reorder", type=click.Choice(["best", "worst"]), help=msg("Put the children in the best or the worst order."))
@force_option
@reading_options
def convert(file: str, out: Path, reorder: str | None, force: bool, lang: str | None, **overrides: Any) -> None:
    _export("tree", file, out, lang, overrides, reorder=reorder, force=force)


@tree_command(msg("Draw the solved tree as .svg, .png, .pdf or .tex (TikZ)."))
@click.argument("out", callback=ending_in(SUFFIXES["figure"]))
@option("--blank", is_flag=True, help=msg("Leave it unsolved, for an exercise."))
@option("--step", type=click.IntRange(min=0), metavar="N", help=msg("Draw it at this step."))
@option("--no-letters", is_flag=True, help=msg("Leave out the nodes’ letters and names."))
@option("--no-bands", is_flag=True, help=msg("Leave out the coloured bands."))
@option("--no-chips", is_flag=True, help=msg("Leave out the MAX and MIN chips."))
@option("--conventions", is_flag=True, help=msg("Add a line that names the conventions."))
@reading_options
def figure(
    file: str,
    out: Path,
    blank: bool,
    step: int | None,
    no_letters: bool,
    no_bands: bool,
    no_chips: bool,
    conventions: bool,
    lang: str | None,
    **overrides: Any,
) -> None:
    from abgui.drawing.scene import Trimmings

    if blank and step is not None:
        raise Misuse(msg("Choose either --blank or --step."))
    trimmings = Trimmings(letters=not no_letters, bands=not no_bands, chips=not no_chips)
    choices = {"blank": blank, "step": step, "trimmings": trimmings, "names_conventions": conventions}
    _export("figure", file, out, lang, overrides, **choices)


@tree_command(msg("Write a worked solution as .pdf, .html, .md or .tex."))
@click.argument("out", callback=ending_in(SUFFIXES["solution"]))
@options.paper_option
@force_option
@reading_options
def solution(file: str, out: Path, paper: str, force: bool, lang: str | None, **overrides: Any) -> None:
    _export("solution", file, out, lang, overrides, force=force, paper=paper)


@tree_command(msg("Write a slide for each step, as .pdf, .html or .gif."))
@click.argument("out", callback=ending_in(SUFFIXES["slides"]))
@option("--code", type=click.Choice(list(CODE_LANGUAGE_NAMES)), help=msg("Show the code beside the tree."))
@option("--hide-values", is_flag=True, help=msg("Hide each leaf’s value until it is read."))
@option("--only-cuts", is_flag=True, help=msg("Keep only the cuts and the result."))
@reading_options
def slides(
    file: str, out: Path, code: str | None, hide_values: bool, only_cuts: bool, lang: str | None, **overrides: Any
) -> None:
    language = CodeLanguage(code) if code else None
    _export("slides", file, out, lang, overrides, code=language, hides_unread=hide_values, only_cuts=only_cuts)


def _export(kind: str, file: str, out: Path, lang: str | None, overrides: dict[str, Any], **choices: Any) -> None:
    """Read the tree and write one export. The `choices` are `reorder`, `force` and the fields of an `ExportRequest`."""
    from abgui.analysis.ordering import best_order, worst_order
    from abgui.export.kinds import make, write
    from abgui.export.request import ExportRequest
    from abgui.formats.disk import is_same_file, read_file
    from abgui.formats.replacing import refuse_to_lose_text

    say, source = speaker(lang), options.source_of(file)
    reorder, force = choices.pop("reorder", None), choices.pop("force", False)
    converts_in_place = kind == "tree" and is_same_file(source, out)
    with reporting(say, file):
        tree = load(file, **overrides)
        if reorder:
            tree = best_order(tree) if reorder == "best" else worst_order(tree)
        output = make(kind, ExportRequest(tree, say, **choices), out)
        if converts_in_place:
            refuse_to_lose_text(read_file(out), out.suffix, overrides["shape"])
    with reporting(say):
        write(output, out, [] if converts_in_place else [source], force=force)
    for notice in output.notices:
        tell(say, msg("{source}: {cause}", source=str(out), cause=notice))
