"""`check-code`, which runs a student's own program."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from abgui.cli import options
from abgui.cli.options import json_option, one_file, option, python_option
from abgui.cli.usage import Misuse, print_text, reporting, showing_progress, speaker
from abgui.support.message import Refusal, msg
from abgui.tree import Algorithm, Node, NodePath

if TYPE_CHECKING:
    from abgui.programs.check_code import CodeReport
    from abgui.search import Trace

_MOST_NODES_NAMED = 40


@click.command("check-code", help=speaker()(msg("Run your own Python program on many trees, and check its answers.")))
@click.argument("file", metavar="FILE.py", callback=one_file)
@option("--call", metavar="EXPRESSION", default="", help=msg("How to call it, such as “search(position, -inf, inf)”."))
@option("--set", "sets", metavar="NAME=EXPRESSION", multiple=True, help=msg("Replace one of the file’s names."))
@option("--algorithm", type=click.Choice([each.value for each in Algorithm]), help=msg("Whether it has to cut."))
@python_option
@json_option
@options.common_options
def check_code(
    file: str, call: str, sets: list[str], algorithm: str | None, python: str | None, as_json: bool, lang: str | None
) -> None:
    from abgui.programs.calls import Invocation, parse_set
    from abgui.programs.program import ProgramToCheck

    try:
        invocation = Invocation(call, tuple(map(parse_set, sets)))
    except Refusal as refusal:
        raise Misuse(msg("{source}: {cause}", source="--set", cause=refusal.message)) from None
    say = speaker(lang)
    with reporting(say, file), showing_progress(say):
        report = ProgramToCheck(Path(file), invocation, python, Algorithm(algorithm) if algorithm else None).check()
    print_text(say, _as_json(report) if as_json else "\n".join(map(say, _in_words(report))))


def _as_lists(node: Node) -> object:
    return list(map(_as_lists, node.children)) or node.score


def _with_names(trace: "Trace", path: NodePath) -> str:
    node = trace.tree[path]
    children = ", ".join(_with_names(trace, (*path, index)) for index in range(len(node.children)))
    return f"{trace.names.shown(path)} = " + (f"[{children}]" if children else str(node.score))


def _as_json(report: "CodeReport") -> str:
    from abgui.formats.exact_json import dump

    finding = report.finding
    tree = finding.tree if finding else None
    fields = {
        "agrees": finding is None,
        "fault": finding and finding.fault.value,
        "tree": tree and _as_lists(tree.root),
        "root": tree and tree.first_player.value,
        "bug": finding and finding.bug and finding.bug.value,
        "line": finding and (finding.failure.line if finding.failure else finding.returning_line),
        "trees_tried": report.trees,
    }
    return dump(fields)


def _in_words(report: "CodeReport") -> list[object]:
    from abgui.programs import code_words
    from abgui.search.solving import solve

    finding, said = report.finding, [code_words.code_verdict(report)]
    if finding is None:
        said += code_words.what_was_tried(report)
    elif finding.failure:
        said += [*code_words.where_it_fails(finding), finding.failure.in_words]
    elif finding.tree:
        trace = solve(finding.tree)
        said += code_words.where_it_fails(finding)
        if finding.tree.root.size <= _MOST_NODES_NAMED:
            said.append(msg("With the names of its nodes: {tree}", tree=_with_names(trace, ())))
        said += code_words.about_a_finding(trace, finding)
        said.append(code_words.the_step_in_words(trace, code_words.departing_step(trace, finding)))
    return [*said, *code_words.about_printing(report)]
