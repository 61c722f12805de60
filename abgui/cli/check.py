"""`abgui check`."""

from typing import Any

import click

from abgui.cli.file_names import one_file
from abgui.cli.options import load, option, read_input, reading_options
from abgui.cli.usage import Misuse, printing, reporting, speaker
from abgui.support.message import msg


@click.command(help=speaker()(msg("Compare the leaves that your own program read with those of the search.")))
@click.argument("file", callback=one_file)
@option("--read", required=True, metavar="TEXT", help=msg("Their values or names, in order. - is standard input."))
@option("--json", "as_json", is_flag=True, help=msg("Print JSON instead of text."))
@reading_options
def check(file: str, read: str, as_json: bool, lang: str | None, **overrides: Any) -> None:
    from abgui.analysis.program_check import ProgramCheck, as_understood, findings, verdict
    from abgui.formats.disk import decode
    from abgui.formats.json_reading import dump
    from abgui.search.solving import solve

    if file == read == "-":
        raise Misuse(msg("The tree and the leaves read cannot both come from standard input."))
    say = speaker(lang)
    with reporting(say, file):
        trace = solve(load(file, **overrides))
    with reporting(say, "--read"):
        comparison = ProgramCheck(trace).compare(decode(read_input(read)) if read == "-" else read)
    difference = comparison.difference
    if as_json:
        printed = dump(
            {
                "agrees": comparison.agrees,
                "first_difference": difference.rank if difference else None,
                "explained_by": [each.value for each in comparison.same_leaves] if not comparison.agrees else [],
                "result_agrees": comparison.result_agrees,
            }
        )
    else:
        printed = "\n".join(map(say, [as_understood(comparison), verdict(comparison), *findings(trace, comparison)]))
    with printing(say):
        click.echo(printed)
