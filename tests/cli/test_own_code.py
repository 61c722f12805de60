import json
import re
import sys

from abgui.resources import resource
from tests.support.commands import abgui
from tests.support.student_programs import CS50, FLAG, NEGAMAX, edited, line_of, saved
from tests.support.trees import LESSON

CALL = "alphabeta(position, depth, -inf, inf, True)"


def check_code(file, *options):
    return abgui("check-code", file, "--python", sys.executable, *options)


def test_the_json_of_a_right_program_and_of_a_wrong_one(tmp_path):
    call = "--call", "negamax(position, depth, -inf, inf, 1)", "--set", "evaluate_board=evaluate", "--json"
    right = json.loads(check_code(saved(tmp_path, NEGAMAX), *call).stdout)
    assert [right[key] for key in ("agrees", "fault", "tree")] == [True, None, None]
    done = check_code(saved(tmp_path, program := edited(NEGAMAX, "color * ", "")), *call)
    wrong = json.loads(done.stdout)
    assert (done.returncode, wrong["agrees"], wrong["fault"], wrong["tree"]) == (0, False, "value", [4, 6])
    assert wrong["line"] == line_of(program, "return best")


def test_the_words_name_the_nodes_that_they_speak_of(tmp_path):
    file = saved(tmp_path, edited(FLAG, "beta = min(", "alpha = min("))
    said = check_code(file, "--call", CALL, "--lang", "fr").stdout.replace("\N{NO-BREAK SPACE}", " ")
    assert "A = [B = [D = 6], C = [E = 4, F = 9]]" in said
    assert "Il lit F, que la recherche élague." in said


def test_with_no_call_a_cs50_module_is_checked_and_another_file_is_given_a_call_to_try(tmp_path):
    assert json.loads(check_code(saved(tmp_path, CS50), "--json").stdout)["agrees"]
    done = check_code(saved(tmp_path, FLAG))
    assert (done.returncode, done.stdout, f'--call "{CALL}"' in done.stderr) == (1, "", True)


def test_what_is_not_python_is_refused_with_its_name(tmp_path):
    file = saved(tmp_path, FLAG)
    for python in (tmp_path / "nowhere", LESSON):
        done = abgui("check-code", file, "--call", CALL, "--python", python)
        assert (done.returncode, str(python) in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert check_code(file, "--call", CALL, "--set", "evaluate").returncode == 2


def test_a_game_is_written_as_a_tree_that_needs_no_code(tmp_path):
    rules, out = saved(tmp_path, resource("examples", "my_game.py").read_text(encoding="utf-8")), tmp_path / "a.abtree"
    assert abgui("game", f"{rules}:Track", "--out", out, "--python", sys.executable).returncode == 0
    assert abgui("game", rules, "--out", out, "--symmetry").returncode == 2
    rules.unlink()
    solved = json.loads(abgui("solve", out, "--json", "--summary").stdout)
    assert (solved["value"], solved["best_line"][0], solved["leaves_total"]) == (1, 1, 8)  # It leaves 3 squares.


def test_the_reader_points_to_the_command_that_runs_a_program(tmp_path):
    file = saved(tmp_path, "tree = [[3, 5]]\ntree.append([2, 9])\n")
    assert "abgui game FILE.py:VARIABLE" in abgui("solve", file).stderr
    abgui("game", f"{file}:tree", "--out", tmp_path / "a.txt", "--python", sys.executable)
    assert re.findall(r"\d", (tmp_path / "a.txt").read_text(encoding="utf-8")) == list("3529")
