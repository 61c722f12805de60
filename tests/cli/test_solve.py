import json
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import pytest

from abgui import __version__
from abgui.formats.tree_writer import write_tree
from abgui.tree.values import INF
from tests.support.commands import abgui
from tests.support.trees import LESSON, tree_of


def solved(tree, *options):
    return json.loads(
        abgui("solve", "-", "--json", *options, stdin=write_tree(tree).decode()).stdout, parse_float=Decimal
    )


def test_the_json_of_the_lesson():
    result = json.loads(abgui("solve", LESSON, "--json").stdout)
    steps = result.pop("steps")
    assert result == {
        "value": 3,
        "is": "=",
        "best_line": [0, 0, 1],
        "leaves_read": [0, 1, 2, 4, 7, 8],
        "leaves_total": 11,
        "cuts": [
            {"at": [0, 1], "skipped": [1], "because": [0], "deep": False},
            {"at": [1], "skipped": [1], "because": [], "deep": False},
            {"at": [2], "skipped": [1], "because": [], "deep": False},
        ],
    }
    assert steps[1]["facts"] == [{"node": [0, 0, 0], "is": "=", "value": 2}]
    assert steps[2]["facts"] == [{"node": [0, 0], "is": ">=", "value": 2}]
    assert json.loads(abgui("solve", LESSON, "--json", "--summary").stdout) == result


@pytest.mark.parametrize(
    ("value", "spelt"), [(Decimal("0.1234567890123456789012345678901"),) * 2, (Fraction(1, 3), "1/3"), (INF, "inf")]
)
def test_values_are_spelt_as_in_the_file(value, spelt):
    assert solved(tree_of([0, value]))["value"] == spelt


def test_indexes_count_from_the_left_whatever_the_reading_order():
    result = solved(tree_of([[9, 9, 1], [5, 6]]), "--order", "rtl")
    assert (result["leaves_read"], result["cuts"][0]["skipped"], result["best_line"]) == ([4, 3, 2], [0, 1], [1, 0])


def test_options_override_the_file():
    tree = tree_of([[3, 5], [3, 1]])
    assert solved(tree, "--root", "min")["best_line"] == [1, 0]
    assert solved(tree, "--root", "max", "--cut", "gt")["cuts"] == []
    assert solved(tree_of([5, 1]), "--range", "-inf:5")["cuts"][0]["because"] is None


def test_the_explanation_is_numbered_in_the_systems_language_unless_told():
    assert "\n1. On descend par B et E" in abgui("solve", LESSON, LANGUAGE=None, LC_ALL="fr_FR.UTF-8").stdout
    english = abgui("solve", LESSON, "--lang", "en", "--summary", LANGUAGE="fr", PYTHONIOENCODING="ascii").stdout
    assert "A–B–E–L" in english
    assert "\n1. " not in english


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["solve", "nowhere.abtree"], 1, "nowhere.abtree: The file or its folder does not exist."),
        (["solve", "-", "--lang", "fr"], 1, "entrée standard\u00a0: Il n’y a pas d’arbre"),
        (["solve", LESSON, "--range", "0:5"], 1, "N = 9, P = 7 and U = 6 are outside"),
        (["solve", LESSON, "--cut", "gt", "--returns", "hard"], 1, "another algorithm"),
        (["solve", LESSON, "--range", "5"], 2, "LOW:HIGH"),
        (["solve", LESSON, "--cut", "never"], 2, "--cut"),
        (["solve"], 2, "FILE"),
        (["slove", LESSON], 2, "extra argument"),
    ],
)
def test_failures_have_a_status_and_a_message(arguments, status, words):
    result = abgui(*arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert words in result.stderr
    assert "Traceback" not in result.stderr


def test_version():
    assert abgui("--version").stdout == f"abgui {__version__}\n"


def test_solving_never_loads_qt():
    assert "PySide6" not in abgui("solve", LESSON, PYTHONPROFILEIMPORTTIME="1").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_a_missing_display_gets_advice_not_an_abort():
    result = abgui(QT_QPA_PLATFORM=None, DISPLAY=None, WAYLAND_DISPLAY=None, XDG_RUNTIME_DIR=None)
    assert result.returncode == 1
    assert "No display could be reached" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs these libraries")
@pytest.mark.parametrize(("library", "package"), [("libxcb-cursor.so.0", "libxcb-cursor0"), ("libEGL.so.1", "libegl1")])
def test_a_library_that_does_not_load_is_named_with_its_package(tmp_path, library, package):
    (tmp_path / library).write_bytes(b"")
    result = abgui(QT_QPA_PLATFORM="xcb", DISPLAY=None, LD_LIBRARY_PATH=str(tmp_path))
    assert result.returncode == 1
    assert f"sudo apt-get install {package}" in result.stderr


def test_a_command_survives_having_no_console():
    code = "import sys; sys.stdin = sys.stdout = sys.stderr = None; from abgui.cli.main import main; main()"
    assert subprocess.run([sys.executable, "-c", code, "solve", LESSON]).returncode == 0


@pytest.mark.parametrize(("test", "beta"), [("after", 2), ("before", "inf")])
def test_each_step_has_its_kind_its_node_and_its_window(test, beta):
    steps = solved(tree_of([[3], [2, 9]]), "--notation", "window", "--test", test)["steps"]
    assert [{key: step[key] for key in step.keys() - {"text", "facts"}} for step in steps] == [
        {"kind": "start", "node": []},
        {"kind": "down", "node": [0], "alpha": "-inf", "beta": "inf"},
        {"kind": "read", "node": [0, 0]},
        {"kind": "return", "node": [0], "alpha": "-inf", "beta": 3, "returned": 3},
        {"kind": "return", "node": [], "alpha": 3, "beta": "inf"},
        {"kind": "down", "node": [1], "alpha": 3, "beta": "inf"},
        {"kind": "read", "node": [1, 0]},
        {"kind": "return", "node": [1], "alpha": 3, "beta": beta, "returned": 2},
        {"kind": "return", "node": [], "alpha": 3, "beta": "inf", "returned": 3},
        {"kind": "end", "node": []},
    ]


def test_steps_have_no_window_in_bounds_notation():
    assert all(step.keys() == {"text", "facts", "kind", "node"} for step in solved(tree_of([[3], [2, 9]]))["steps"])
