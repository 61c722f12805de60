"""The commands for sheets: `sheet make`, `renew` and `export`, and `worksheet`, which makes and exports at once."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from abgui.cli import options
from abgui.cli.marking import mark, read_class
from abgui.cli.options import all_files, ending_in, force_option, load, one_file, option, parsed_by, reading_options
from abgui.cli.usage import Misuse, printing, reporting, showing_progress, speaker, tell
from abgui.explain.language import Language
from abgui.export.suffixes import SUFFIXES
from abgui.formats.sheet_format import SHEET_SUFFIX
from abgui.support.message import Message, Refusal, joined, msg
from abgui.tree import Tree

if TYPE_CHECKING:
    from abgui.exercises.questions.question import QuestionKind
    from abgui.exercises.sheets.sheet import Exercise, Sheet


def _question_kinds(text: str) -> list["QuestionKind"]:
    from abgui.exercises.questions.question import QuestionKind

    offered = [kind.value for kind in QuestionKind if kind is not QuestionKind.TEXT]
    words = text.replace(",", " ").split()
    if not words or not set(words) <= set(offered):
        raise Refusal(msg("Give one or more of these, with commas between: {choices}.", choices=", ".join(offered)))
    return list(map(QuestionKind, words))


def _exercise(tree: Tree, kinds: list["QuestionKind"] | None) -> "Exercise":
    from abgui.analysis.possible_cuts import BareShape, usual_skips, with_values_that_skip
    from abgui.exercises.questions.catalogue import has_no_value, new_question
    from abgui.exercises.questions.question import QuestionKind
    from abgui.exercises.sheets.sheet import Exercise, exercise_from
    from abgui.exercises.sheets.variant import NoAnswer, variant_of

    exercise = exercise_from(tree)
    if kinds:
        if QuestionKind.CHOOSE_VALUES in kinds and has_no_value(tree):
            shape = BareShape(tree)
            tree = with_values_that_skip(shape, usual_skips(shape, not_all=QuestionKind.PRUNABLE in kinds))
        exercise = Exercise((tree,), tuple(new_question(kind, tree) for kind in kinds))
    try:
        variant_of(exercise, 0)
    except NoAnswer as refusal:
        raise Refusal(refusal.cause) from None
    return exercise


@click.command(help=speaker()(msg("Write a sheet file, with an exercise for each tree.")))
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=all_files)
@option("--out", required=True, metavar="SHEET", callback=ending_in([SHEET_SUFFIX]), help=msg("The file to write."))
@option("--variants", type=click.IntRange(min=1), default=1, metavar="N", help=msg("How many different papers."))
@option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help=msg("In one version of abgui, the same trees and seed give the same variants."),
)
@option(
    "--ask", metavar="value,skipped", callback=parsed_by(_question_kinds), help=msg("The questions of each exercise.")
)
@option("--title", default="", help=msg("Instead of the usual title."))
@options.paper_option
@force_option
@reading_options
def make(
    files: list[str],
    out: Path,
    variants: int,
    seed: int | None,
    ask: list["QuestionKind"] | None,
    lang: str | None,
    **rest: Any,
) -> None:
    from abgui.exercises.generating.request import new_seed
    from abgui.exercises.sheets.cheating import earnings_in_words, likeness_of
    from abgui.exercises.sheets.make_variants import make_variants, why_not_varied
    from abgui.exercises.sheets.sheet import Sheet
    from abgui.exercises.sheets.sheet_file import write_sheet
    from abgui.formats.disk import write_file
    from abgui.formats.replacing import refuse_to_lose_work, refuse_to_replace

    say, force = speaker(lang), rest.pop("force")
    with reporting(say):
        refuse_to_replace(map(options.source_of, files), [out])
        seed = new_seed() if seed is None else seed
        sheet = Sheet(title=rest.pop("title"), language=say.code, paper=rest.pop("paper"), seed=seed)
    for file in files:
        with reporting(say, file):
            exercise = _exercise(load(file, **rest), ask)
            if variants > 1 and not why_not_varied(exercise):
                exercise = make_variants(exercise, variants, seed, sheet)
            sheet = sheet.with_exercise(exercise)
    with reporting(say):
        data = write_sheet(sheet)
        if not force:
            refuse_to_lose_work(out, data)
        write_file(out, data)
    for file, exercise in zip(files, sheet.exercises, strict=True):
        if exercise.is_varied:
            with printing(say):
                click.echo(say(_about(file, [earnings_in_words(exercise, sheet)])))
            if likeness := likeness_of(exercise, sheet):
                tell(say, _about(file, likeness))
        elif variants > 1 and (why := why_not_varied(exercise)):
            tell(say, _about(file, [why]))


def _about(file: str, sentences: list[Message]) -> Message:
    return msg("{source}: {cause}", source=click.format_filename(file), cause=joined(" ", sentences))


@click.command(help=speaker()(msg("Write a new edition of a sheet, with fresh trees of the same difficulty.")))
@click.argument("file", metavar="SHEET", callback=one_file)
@option("--out", required=True, metavar="NEW", callback=ending_in([SHEET_SUFFIX]), help=msg("The file to write."))
@option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help=msg("In one version of abgui, the same sheet and seed give the same edition."),
)
@force_option
@options.common_options
def renew(file: str, out: Path, seed: int | None, force: bool, lang: str | None) -> None:
    from abgui.exercises.generating.request import new_seed
    from abgui.exercises.sheets.make_variants import new_edition, to_check_in_a_new_edition
    from abgui.exercises.sheets.sheet_file import read_sheet, write_sheet
    from abgui.formats.disk import write_file
    from abgui.formats.replacing import refuse_to_lose_work, refuse_to_replace

    say = speaker(lang)
    with reporting(say):
        refuse_to_replace([options.source_of(file)], [out])
    with reporting(say, file), showing_progress(say):
        sheet = read_sheet(options.read_input(file))
        data = write_sheet(new_edition(sheet, new_seed() if seed is None else seed))
    with reporting(say):
        if not force:
            refuse_to_lose_work(out, data)
        write_file(out, data)
    for notice in to_check_in_a_new_edition(sheet):
        tell(say, notice)


_two_sided = option(
    "--two-sided", is_flag=True, help=msg("Add blank pages, so that no two variants share a sheet of paper.")
)


@click.command(
    help=speaker()(msg("Write a sheet as .pdf, .tex, .html (practice), .xml (Moodle), .csv or .xlsx (key)."))
)
@click.argument("file", metavar="SHEET", callback=one_file)
@click.argument("out", callback=ending_in(SUFFIXES["sheet export"]))
@option("--key", metavar="KEY", callback=ending_in(SUFFIXES["key"]), help=msg("The answers."))
@option("--solved", is_flag=True, help=msg("Put the solved trees in the key."))
@option("--explain", is_flag=True, help=msg("Put the full explanation in the key."))
@option("--like-paper", is_flag=True, help=msg("Put each variant’s paper in the key, filled in."))
@option("--class", "class_file", metavar="LIST", callback=one_file, help=msg("A named paper for each student."))
@option("--hand-in", is_flag=True, help=msg("A web page with no answer in it, which saves a file to hand in."))
@option("--variant", "variants", metavar="1-30", help=msg("Only the papers and the key of these variants."))
@_two_sided
@option("--fresh/--own-trees", default=None, help=msg("The practice page’s trees. Fresh if the sheet has variants."))
@options.common_options
def export(
    file: str,
    out: Path,
    key: Path | None,
    solved: bool,
    explain: bool,
    like_paper: bool,
    class_file: str | None,
    hand_in: bool,
    variants: str | None,
    two_sided: bool,
    fresh: bool | None,
    lang: str | None,
) -> None:
    from abgui.exercises.sheets.make_variants import left_out_of_practice, practice_edition
    from abgui.exercises.sheets.sheet import KeyDetail, parse_variants
    from abgui.exercises.sheets.sheet_file import read_sheet

    suffix = out.suffix.lower()
    is_key_alone = suffix in SUFFIXES["key table"]
    if is_key_alone and key:
        raise Misuse(msg("A {suffix} file is the key itself, so it takes no --key.", suffix=suffix))
    details = {"--solved": solved, "--explain": explain, "--like-paper": like_paper}
    if any(details.values()) and not (key and key.suffix.lower() in SUFFIXES["sheet"]):
        said = msg("{option} adds to a printed key, so it needs --key with a .pdf or .tex file.")
        raise Misuse(said.fill(option=next(name for name in details if details[name])))
    if like_paper and (solved or explain):
        raise Misuse(msg("--like-paper goes with neither --solved nor --explain."))
    if class_file and suffix not in SUFFIXES["sheet"]:
        raise Misuse(msg("--class is for papers, as .pdf or .tex. A web page holds no name."))
    if hand_in and (suffix != ".html" or fresh):
        raise Misuse(msg("--hand-in is for a page, as .html, of the sheet’s own trees."))
    if two_sided and suffix not in SUFFIXES["sheet"]:
        raise Misuse(msg("--two-sided is for papers, as .pdf or .tex."))
    if variants is not None and suffix not in SUFFIXES["key"]:
        raise Misuse(msg("--variant is for papers and keys. A practice page or a Moodle bank holds every variant."))
    if fresh is not None and suffix != ".html":
        raise Misuse(msg("{option} is for a practice page, as .html.", option="--fresh" if fresh else "--own-trees"))
    say, notices = speaker(lang), []
    with reporting(say, file):
        sheet = read_sheet(options.read_input(file))
        if fresh is None:  # A sheet with variants may be an exam, and the page holds the answers.
            fresh = suffix == ".html" and sheet.variant_count > 1 and not hand_in
        if fresh:
            sheet, notices = practice_edition(sheet), left_out_of_practice(sheet)
    with reporting(say, "--variant"):
        indexes = None if variants is None else parse_variants(variants, sheet.variant_count)
    if solved or explain:
        sheet = replace(sheet, key=KeyDetail.EXPLANATIONS if explain else KeyDetail.TREES)
    if like_paper:
        sheet = replace(sheet, key=KeyDetail.PAPERS)
    students = read_class(class_file, say).dealt(sheet.variant_count).students if class_file else ()
    sheet = replace(sheet, language=lang or sheet.language, two_sided=two_sided or sheet.two_sided)
    pages, key = (None, out) if is_key_alone else (out, key)
    files = [file, *filter(None, [class_file])]
    _write(sheet, pages, key, files, say, variant_indexes=indexes, students=students, is_to_hand_in=hand_in)
    for notice in notices:
        tell(say, notice)


def _write(
    sheet: "Sheet", pages: Path | None, key: Path | None, files: list[str], say: Language, **choices: Any
) -> None:
    from abgui.export.sheets.outputs import export_sheet

    with reporting(say), showing_progress(say):
        notices = export_sheet(sheet, pages, key, sources=list(map(options.source_of, files)), **choices)
    for notice in notices:
        tell(say, notice)


@click.group(
    commands=[make, renew, export, mark],
    help=speaker()(msg("Make a problem sheet or an exam, export it, and mark it.")),
)
@click.help_option("-h", "--help", help=speaker()(msg("Show this help.")))
def sheet() -> None:
    pass


@click.command(help=speaker()(msg("Write exercise sheets and their key, as .pdf or .tex.")))
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=all_files)
@option(
    "--out", required=True, metavar="SHEET", callback=ending_in(SUFFIXES["sheet"]), help=msg("The sheets, a page each.")
)
@option("--key", required=True, metavar="KEY", callback=ending_in(SUFFIXES["sheet"]), help=msg("The answers."))
@option("--title", default="", help=msg("Instead of the usual title."))
@option("--instructions", default="", help=msg("Instead of the usual task. Each tree’s conventions still follow."))
@option("--explain", is_flag=True, help=msg("Put the full explanation in the key."))
@options.paper_option
@_two_sided
@reading_options
def worksheet(
    files: list[str], out: Path, key: Path, instructions: str, explain: bool, lang: str | None, **rest: Any
) -> None:
    """Export a sheet of one exercise, whose variants are the trees given."""
    from abgui.exercises.questions.question import QuestionKind, QuestionSpec
    from abgui.exercises.sheets.sheet import Exercise, KeyDetail, Sheet
    from abgui.search.solving import solve

    say, traces = speaker(lang), []
    choices = {name: rest.pop(name) for name in ("title", "paper", "two_sided")}
    for file in files:
        with reporting(say, file):
            traces.append(solve(load(file, **rest)))
    trees, kinds = [trace.whole for trace in traces], [QuestionKind.VALUE]
    if all(trace.finds_the_value for trace in traces):
        kinds.append(QuestionKind.BEST_LINE)
    if any(tree.settings.prunes for tree in trees):
        kinds.append(QuestionKind.SKIPPED)
    exercise = Exercise(tuple(trees), tuple(QuestionSpec(kind, points=0) for kind in kinds), statement=instructions)
    detail = KeyDetail.EXPLANATIONS if explain else KeyDetail.TREES
    with reporting(say):
        sheet = Sheet((exercise,), language=say.code, key=detail, **choices)
    _write(sheet, out, key, files, say)
