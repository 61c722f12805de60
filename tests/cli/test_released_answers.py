"""What the first release answered, without its wording, on a tree for each combination of settings.

The answers were recorded by running commit 71ead0e. A later release may add keys to the JSON, and change none.
"""

import gc
import json

import pytest
from click.testing import CliRunner

from abgui.cli.commands import commands
from tests.support.trees import DATA


def exactly(text):
    """0.5 must not pass for 0.50, nor 1 for 1.0."""
    return json.loads(text, parse_float=lambda digits: ("decimal", digits))


TEXT = (DATA / "released-answers.json").read_text(encoding="utf-8")
RELEASED = exactly(TEXT)
TREES = [case["tree"] for case in json.loads(TEXT)["trees"]]


@pytest.fixture(autouse=True)
def collector_restored():
    """`solve` turns it off, expecting the process to end."""
    yield
    gc.unfreeze()
    gc.enable()


def run(*arguments):
    result = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def with_the_keys_of(released, now):
    if isinstance(released, dict):
        return {key: with_the_keys_of(released[key], now[key]) for key in released}
    if isinstance(released, list):
        return [with_the_keys_of(*pair) for pair in zip(released, now, strict=True)]
    return now


@pytest.mark.parametrize("rank", range(len(TREES)))
def test_solve_what_if_and_convert_answer_as_released(tmp_path, rank):
    released, file = RELEASED["trees"][rank], tmp_path / "tree.abtree"
    file.write_text(json.dumps(TREES[rank]))
    assert with_the_keys_of(released["solve"], exactly(run("solve", file, "--json"))) == released["solve"]

    what_if = released["what-if"]
    now = exactly(run("what-if", file, what_if["leaf"], "--json"))
    assert with_the_keys_of(what_if["answer"], now) == what_if["answer"]

    out = tmp_path / f"out{released['convert']['suffix']}"
    run("convert", file, out, "--reorder", released["convert"]["reorder"])
    assert out.read_bytes() == released["convert"]["file"].encode()
