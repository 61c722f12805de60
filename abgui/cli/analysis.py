"""The commands that print what searches of one tree show: `solve`, `what-if`, `deepen` and `check`."""

import gc
import sys
from typing import Any

import click

from abgui.cli.options import json_option, load, option, read_input, reading_options, tree_command
from abgui.cli.usage import Misuse, print_text, printing, reporting, speaker
from abgui.support.message import msg
from abgui.tree import Value


@tree_command(msg("Print the numbered explanation. FILE may be - for standard input."))
@json_option
@option("--summary", is_flag=True, help=msg("Leave the steps out."))
@reading_options
def solve(file: str, as_json: bool, summary: bool, lang: str | None, **overrides: Any) -> None:
    from abgui.cli.solve_output import json_report, text_report
    from abgui.explain.payoffs import walkthrough_of

    gc.disable()  # The process is about to end, and collecting a large trace would take as long as making it.
    say = speaker(lang)
    with reporting(say, file):
        tree = load(file, **overrides)
        walkthrough = walkthrough_of(tree)
    with printing(say):
        report = json_report if as_json else text_report
        sys.stdout.writelines(report(tree, walkthrough, say, summary))
    gc.freeze()


@tree_command(msg("Say what each value of a leaf would change. LEAF is a name or a path."))
@click.argument("leaf")
@json_option
@reading_options
def what_if(file: str, leaf: str, as_json: bool, lang: str | None, **overrides: Any) -> None:
    from abgui.analysis.what_if import THE_LEAF, Linear, case_sentences, cases, find_leaf
    from abgui.formats.exact_json import dump

    say = speaker(lang)
    with reporting(say, file):
        tree = load(file, **overrides)
        path = find_leaf(tree, leaf)
        found = cases(tree, path)
    if not as_json:
        print_text(say, "\n".join(map(say, case_sentences(tree, path, found))))
        return

    def root_value(value: Value | Linear) -> object:
        if value == THE_LEAF:
            return "x"
        return value._asdict() if isinstance(value, Linear) else value

    listed = [
        {
            "from": case.low,
            "to": case.high,
            "from_included": case.low_included,
            "to_included": case.high_included,
            "value": root_value(case.value) if case.needs is None else None,
            "best_move": case.best_move,
            "leaves_read": case.leaves_read,
            **({"is": case.sign} if tree.settings.has_first_window and case.needs is None else {}),
            **({} if case.needs is None else {"needs": case.needs}),
        }
        for case in found
    ]
    print_text(say, dump({"cases": listed}))


@tree_command(msg("Search at each depth in turn, and say what each pass finds and reads."))
@json_option
@reading_options
def deepen(file: str, as_json: bool, lang: str | None, **overrides: Any) -> None:
    from abgui.analysis.deepening import PASS_HEADINGS, about_passes, pass_cells, passes, total_cells
    from abgui.formats.exact_json import dump

    say = speaker(lang)
    with reporting(say, file):
        tree = load(file, **overrides)
        found = passes(tree)
    if as_json:
        listed = [
            {
                "depth": each.depth,
                "value": each.trace.result.value,
                **({"is": each.trace.result.sign} if tree.settings.has_first_window else {}),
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
    print_text(say, text)


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.rjust, row, widths)) for row in rows)


@tree_command(msg("Compare the leaves that your own program read with those of the search."))
@option("--read", required=True, metavar="TEXT", help=msg("Their values or names, in order. - is standard input."))
@json_option
@reading_options
def check(file: str, read: str, as_json: bool, lang: str | None, **overrides: Any) -> None:
    from abgui.analysis.program_check import ProgramCheck, as_understood, findings, verdict
    from abgui.formats.disk import decode
    from abgui.formats.exact_json import dump
    from abgui.search.solving import solve

    if file == read == "-":
        raise Misuse(msg("The tree and the leaves read cannot both come from standard input."))
    say = speaker(lang)
    with reporting(say, file):
        trace = solve(load(file, **overrides))
    with reporting(say, "--read"):
        comparison = ProgramCheck(trace).compare(decode(read_input(read)) if read == "-" else read)
    if as_json:
        fields = {
            "agrees": comparison.agrees,
            "first_difference": comparison.difference.rank if comparison.difference else None,
            "explained_by": [each.value for each in comparison.same_leaves] if not comparison.agrees else [],
            "result_agrees": comparison.result_agrees,
        }
        print_text(say, dump(fields))
    else:
        paragraphs = [as_understood(comparison), verdict(comparison), *findings(trace, comparison)]
        print_text(say, "\n".join(map(say, paragraphs)))
