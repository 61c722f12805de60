"""`abgui solve`, which prints the explanation of a search."""

import gc
import sys
from typing import Any

from abgui.cli.options import json_option, load, option, reading_options, tree_command
from abgui.cli.usage import printing, reporting, speaker
from abgui.support.message import msg


@tree_command(msg("Print the numbered explanation. FILE may be - for standard input."))
@json_option
@option("--summary", is_flag=True, help=msg("Leave the steps out."))
@reading_options
def solve(file: str, as_json: bool, summary: bool, lang: str | None, **overrides: Any) -> None:
    from abgui.cli.solve_output import json_report, text_report
    from abgui.search import solving

    gc.disable()  # The process is about to end, and collecting a large trace would take as long as making it.
    say = speaker(lang)
    with reporting(say, file):
        trace = solving.solve(load(file, **overrides))
    with printing(say):
        report = json_report if as_json else text_report
        sys.stdout.writelines(report(trace, say, summary))
    gc.freeze()
