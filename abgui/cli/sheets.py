"""The commands for sheets: `sheet make`, `sheet export`, and `worksheet`, which does both at once."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from abgui.cli.file_names import all_files, one_file
from abgui.cli.options import (
    common_options,
    ending_in,
    load,
    option,
    paper_option,
    parsed_by,
    read_input,
    reading_options,
    source_of,
)
from abgui.cli.usage import Misuse, printing, reporting, speaker, tell
from abgui.explain.language import joined
from abgui.export.suffixes import SUFFIXES
from abgui.formats.sheet_signs import SHEET_SUFFIX
from abgui.support.message import Message, Refusal, msg
from abgui.tree.tree import Tree

if TYPE_CHECKING:
    from abgui.exercises.questions.asked import Ask
    from abgui.exercises.sheets.sheet import Exercise


def _asks(text: str) -> list["Ask"]:
    from abgui.exercises.questions.asked import Ask

    offered = [ask.value for ask in Ask if ask is not Ask.TEXT]
    words = text.replace(",", " ").split()
    if not words or not set(words) <= set(offered):
        raise Refusal(msg("Give one or more of these, with commas between: {choices}.", choices=", ".join(offered)))
    return list(map(Ask, words))


def _exercise(tree: Tree, asks: list["Ask"] | None) -> "Exercise":
    from abgui.exercises.questions.catalogue import new_question
    from abgui.exercises.sheets.sheet import exercise_from
    from abgui.exercises.sheets.versions import NoAnswer, version_of

    exercise = exercise_from(tree)
    if asks:
        exercise = replace(exercise, questions=tuple(new_question(ask, tree) for ask in asks))
    try:
        version_of(exercise, 0)
    except NoAnswer as refusal:
        raise Refusal(refusal.cause) from None
    return exercise


@click.command(help=speaker()(msg("Write a sheet file, with an exercise for each tree.")))
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=all_files)
@option("--out", required=True, metavar="SHEET", callback=ending_in([SHEET_SUFFIX]), help=msg("The file to write."))
@option("--variants", type=click.IntRange(min=1), default=1, metavar="N", help=msg("How many different papers."))
@option("--seed", type=click.IntRange(min=0), metavar="N", help=msg("The same trees and seed give the same variants."))
@option("--ask", metavar="value,skipped", callback=parsed_by(_asks), help=msg("The questions of each exercise."))
@option("--title", default="", help=msg("Instead of the usual title."))
@paper_option
@reading_options
def make(
    files: list[str], out: Path, variants: int, seed: int | None, ask: list["Ask"] | None, lang: str | None, **rest: Any
) -> None:
    from abgui.exercises.generating.request import new_seed
    from abgui.exercises.sheets.copying import earnings_in_words, likeness_of
    from abgui.exercises.sheets.sheet import Sheet
    from abgui.exercises.sheets.sheet_file import write_sheet
    from abgui.exercises.sheets.variants import why_not_varied, with_variants
    from abgui.formats.disk import write_file
    from abgui.formats.paths import refuse_to_replace

    say = speaker(lang)
    with reporting(say):
        refuse_to_replace(map(source_of, files), [out])
        seed = new_seed() if seed is None else seed
        sheet = Sheet(title=rest.pop("title"), language=say.code, paper=rest.pop("paper"), seed=seed)
    warnings, figures = [], []
    for place, file in enumerate(files):
        with reporting(say, file):
            exercise = _exercise(load(file, **rest), ask)
            if variants > 1 and (why := why_not_varied(exercise)):
                warnings.append(_about(file, [why]))
            elif variants > 1:
                exercise = with_variants(exercise, variants, seed, place)
                figures.append(_about(file, [earnings_in_words(exercise)]))
                if likeness := likeness_of(exercise):
                    warnings.append(_about(file, likeness))
            sheet = sheet.with_exercise(exercise)
    with reporting(say):
        write_file(out, write_sheet(sheet))
    for warning in warnings:
        tell(say, warning)
    with printing(say):
        for figure in figures:
            click.echo(say(figure))


def _about(file: str, sentences: list[Message]) -> Message:
    return msg("{source}: {cause}", source=click.format_filename(file), cause=joined(" ", sentences))


@click.command(help=speaker()(msg("Write a sheet as .pdf, .tex, .html (practice), .xml (Moodle) or .csv (key).")))
@click.argument("file", metavar="SHEET", callback=one_file)
@click.argument("out", callback=ending_in(SUFFIXES["sheet export"]))
@option("--key", metavar="KEY", callback=ending_in(SUFFIXES["key"]), help=msg("The answers."))
@option("--solved", is_flag=True, help=msg("Put the solved trees in the key."))
@option("--explain", is_flag=True, help=msg("Put the full explanation in the key."))
@common_options
def export(file: str, out: Path, key: Path | None, solved: bool, explain: bool, lang: str | None) -> None:
    from abgui.exercises.sheets.sheet import KeyDetail
    from abgui.exercises.sheets.sheet_file import read_sheet
    from abgui.export.sheets.outputs import write_handout

    is_key_alone = out.suffix.lower() == ".csv"
    if is_key_alone and key:
        raise Misuse(msg("A .csv file is the key itself, so it takes no --key."))
    say = speaker(lang)
    with reporting(say, file):
        sheet = read_sheet(read_input(file))
    if solved or explain:
        sheet = replace(sheet, key=KeyDetail.EXPLANATIONS if explain else KeyDetail.TREES)
    pages, key = (None, out) if is_key_alone else (out, key)
    with reporting(say):
        notices = write_handout(replace(sheet, language=lang or sheet.language), pages, key, sources=[source_of(file)])
    for notice in notices:
        tell(say, notice)


@click.group(commands=[make, export], help=speaker()(msg("Make a problem sheet or an exam, and export it.")))
@click.help_option("-h", "--help", help=speaker()(msg("Show this help.")))
def sheet() -> None:
    pass


@click.command(help=speaker()(msg("Write exercise sheets and their key, as .pdf or .tex.")))
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=all_files)
@option(
    "--out",
    required=True,
    metavar="SHEET",
    callback=ending_in(SUFFIXES["sheet"]),
    help=msg("The sheets, a page each."),
)
@option("--key", required=True, metavar="KEY", callback=ending_in(SUFFIXES["sheet"]), help=msg("The answers."))
@option("--title", default="", help=msg("Instead of the usual title."))
@option("--instructions", default="", help=msg("Instead of the usual task. Each tree’s conventions still follow."))
@option("--explain", is_flag=True, help=msg("Put the full explanation in the key."))
@paper_option
@reading_options
def worksheet(files: list[str], out: Path, key: Path, lang: str | None, **rest: Any) -> None:
    from abgui.export.sheets.worksheet import write_worksheet

    say, trees = speaker(lang), []
    choices = {name: rest.pop(name) for name in ("title", "instructions", "explain", "paper")}
    for file in files:
        with reporting(say, file):
            trees.append(load(file, **rest))
    with reporting(say):
        notices = write_worksheet(trees, list(map(source_of, files)), out, key, say.code, **choices)
    for notice in notices:
        tell(say, notice)
