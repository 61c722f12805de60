"""`abgui what-if`."""

from typing import Any

import click

from abgui.cli.file_names import one_file
from abgui.cli.options import load, option, reading_options
from abgui.cli.usage import printing, reporting, speaker
from abgui.support.message import msg
from abgui.tree.values import Value


@click.command("what-if", help=speaker()(msg("Say what each value of a leaf would change. LEAF is a name or a path.")))
@click.argument("file", callback=one_file)
@click.argument("leaf")
@option("--json", "as_json", is_flag=True, help=msg("Print JSON instead of text."))
@reading_options
def what_if(file: str, leaf: str, as_json: bool, lang: str | None, **overrides: Any) -> None:
    from abgui.analysis.leaf_lookup import find_leaf
    from abgui.analysis.what_if import THE_LEAF, Linear, case_sentences, cases
    from abgui.formats.json_reading import dump

    say = speaker(lang)
    with reporting(say, file):
        tree = load(file, **overrides)
        path = find_leaf(tree, leaf)
        found = cases(tree, path)
    if not as_json:
        with printing(say):
            click.echo("\n".join(map(say, case_sentences(tree, path, found))))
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
            "value": root_value(case.value),
            "best_move": case.best_move,
            "leaves_read": case.leaves_read,
        }
        for case in found
    ]
    with printing(say):
        click.echo(dump({"cases": listed}))
