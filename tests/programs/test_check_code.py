"""Each program is called as the dialog would propose, and a tree said to fail is tried again with no abgui."""

import sys
from math import inf

import pytest

from abgui.explain.language import language
from abgui.programs import code_words
from abgui.programs.calls import Invocation, proposals
from abgui.programs.program import ProgramToCheck
from abgui.search.solving import solve
from abgui.support.message import Refusal
from tests.support.student_programs import (
    CS50,
    DEEPENING,
    FLAG,
    LISTS,
    NEGAMAX,
    NODES,
    PACMAN,
    PAIR,
    PLAIN_MINIMAX,
    SCOUT,
    SEPARATE_PAIR,
    UNDOING,
    WITH_A_TABLE,
    edited,
    line_of,
    saved,
)

english = language("en")


def checked(folder, program, call=None, *sets):
    proposed = next(iter(proposals(program.encode()).values()), Invocation())
    return ProgramToCheck(saved(folder, program), Invocation(call, sets) if call else proposed, sys.executable).check()


def words(report):
    finding = report.finding
    if finding is None:
        return " ".join(map(english, [*code_words.what_was_tried(report), *code_words.about_printing(report)]))
    return " ".join(map(english, code_words.about_a_finding(solve(finding.tree), finding)))


def as_lists(node):
    return [as_lists(child) for child in node.children] or node.value


def minimax(tree, is_max=True):
    return (max if is_max else min)(minimax(child, not is_max) for child in tree) if isinstance(tree, list) else tree


RIGHT = {
    "a flag": FLAG,
    "ties do not cut": edited(FLAG, "alpha >= beta", "alpha > beta", "beta <= alpha", "beta < alpha"),
    "ties cut only for MAX": edited(FLAG, "beta <= alpha", "beta < alpha"),
    "the move first": edited(
        FLAG, "best, best_move\n", "best_move, best\n", "got, _", "_, got", "state.evaluate(), None", "0, state.score()"
    ),
    "from the right": edited(FLAG, "state.get_legal_moves()", "reversed(state.get_legal_moves())"),
    "shuffled": edited(
        FLAG,
        "import math",
        "import math, random",
        "state.get_legal_moves()",
        "random.sample(state.moves, len(state.moves))",
    ),
    "moves ordered by their estimates": edited(
        FLAG,
        "in state.get_legal_moves():",
        "in sorted(state.moves, key=lambda m: state.result(m).evaluate(), reverse=maximizing_player):",
    ),
    "copies of the board": edited(
        FLAG,
        "import math",
        "import math, copy\ndef after(s, m):\n    s = copy.deepcopy(s)\n    s.make_move(m)\n    return s",
        "state.get_next_state(move)",
        "after(state, move)",
    ),
    "the last of the best moves": edited(FLAG, "got > best:", "got >= best:", "beta <= alpha", "beta < alpha"),
    "a pair": PAIR,
    "a pair at the top of the file": SEPARATE_PAIR,
    "a depth in a constant": edited(
        FLAG, "import math", "import math\nDEPTH = 3", "depth == 0", "depth == DEPTH", "depth - 1", "depth + 1"
    ),
    "a depth written in": edited(UNDOING, ", max_depth=3", "", "= max_depth", "= 3"),
    "an estimate for the side to move": edited(
        NEGAMAX, ", color", "", ", -color", "", "color * ", "", "return sum(", "return (1 if board.turn else -1) * sum("
    ),
    "in French, with names printed": edited(
        NODES,
        "node.value",
        "node.valeur",
        "node.children",
        "node.enfants",
        "    values = []",
        "    print(node.nom)\n    values = []",
    ),
    "negamax": NEGAMAX,
    "fail-hard, with undo": UNDOING,
    "lists": LISTS,
    "lists, by their type": edited(LISTS, "not isinstance(node, list)", "type(node) is int"),
    "nodes": NODES,
    "plain minimax": PLAIN_MINIMAX,
    "a table of bounds": WITH_A_TABLE,
    "null windows": SCOUT,
    "iterative deepening": DEEPENING,
    "Pacman": PACMAN,
    "CS50": CS50,
}


@pytest.mark.parametrize("program", RIGHT.values(), ids=RIGHT)
def test_a_right_program_passes_as_it_is_proposed(tmp_path, program):
    report = checked(tmp_path, program)
    assert report.finding is None, words(report)
    assert report.trees > 100


def test_a_pass_says_just_what_was_checked(tmp_path):
    assert "abgui checked its value, its move and the leaves that it reads." in words(checked(tmp_path, FLAG))
    plain = words(checked(tmp_path, PACMAN, "MinimaxAgent(depth=depth).getAction(position)"))
    assert "abgui checked its move. It was checked as plain minimax" in plain
    assert "Whether it cuts was not checked." in words(checked(tmp_path, RIGHT["lists, by their type"]))


CACHE = (
    "    best_move = None\n",
    "    if state in seen:\n        return seen[state], None\n    best_move = None\n",
    "import math",
    "import math\nseen = {}",
    "return best, best_move",
    "return seen.setdefault(state, best), best_move",
)
WRONG = {
    "starts at 0": (edited(FLAG, "-math.inf", "0", "math.inf", "0"), "value", "starts-at-0", 2),
    "MAX alone starts at 0": (edited(FLAG, "-math.inf", "0"), "value", "starts-at-0", 2),
    "never passes the turn": (edited(FLAG, "beta, False", "beta, True"), "value", "always-max", 3),
    "no sign": (edited(NEGAMAX, "-negamax(", "negamax(", "color * ", ""), "value", None, 3),
    "no sign at the leaves": (edited(NEGAMAX, "color * ", ""), "value", None, 2),
    "a window that is not swapped": (edited(NEGAMAX, "-beta, -alpha", "-alpha, -beta"), "value", "window-swapped", 3),
    "the test reversed": (edited(LISTS, "beta <= alpha", "beta > alpha"), "value", "test-reversed", 2),
    "a return inside the loop": (edited(LISTS, "    return best", "        return best"), "value", "test-reversed", 2),
    "the last child": (edited(LISTS, "max(best, got)", "got", "min(best, got)", "got"), "value", "last-child-wins", 2),
    "one level short": (edited(FLAG, "depth == 0", "depth == 1"), "value", "too-shallow", 2),
    "a cache of bounds": (edited(FLAG, *CACHE), "value", "cache-of-bounds", 5),
    "no move": (edited(FLAG, "best, best_move = got, move", "best = got"), "move", None, 2),
    "nothing at all": (edited(UNDOING, "return pick", "pass"), "move", None, 2),
    "the last move": (edited(FLAG, "return best, best_move", "return best, move"), "move", "last-move", 2),
    "a tie with a bound": (edited(UNDOING, "got > best", "got >= best"), "move", "tie-with-a-bound", 3),
    "a move that is not taken back": (edited(UNDOING, "            board.undo_move(move)\n", ""), "crash", None, 2),
    "MIN lowers alpha": (edited(FLAG, "beta = min(beta,", "alpha = min(alpha,"), "leaves", "never-cuts", 3),
    "the root keeps -inf": (edited(UNDOING, "1, best, 1000", "1, -1000, 1000"), "leaves", "root-not-updated", 3),
    "no deep cut": (
        edited(FLAG, "alpha, beta, False", "best, math.inf, False", "alpha, beta, True", "-math.inf, best, True"),
        "leaves",
        "parent-only",
        3,
    ),
    "rounds counted as moves": (edited(PACMAN, "depth + (after == 0)", "depth + 1"), "move", None, 2),
    "a ghost that maximises": (
        edited(PACMAN, "(got < best) if agent", "(best > 1e9 or got > best) if agent"),
        "move",
        None,
        3,
    ),
}


@pytest.mark.parametrize(("program", "fault", "bug", "most_leaves"), WRONG.values(), ids=WRONG)
def test_a_bug_is_shown_on_a_small_tree_and_never_misnamed(tmp_path, program, fault, bug, most_leaves):
    finding = (report := checked(tmp_path, program)).finding
    assert (finding.fault, finding.bug) == (fault, bug), words(report)
    assert finding.tree.root.leaves <= most_leaves
    if fault == "value":
        assert f"but the root is worth {minimax(as_lists(finding.tree.root))}." in words(report).replace("−", "-")


@pytest.mark.parametrize("name", ["the test reversed", "a return inside the loop", "the last child"])
def test_the_tree_fails_outside_abgui_too(tmp_path, name):
    program, names = WRONG[name][0], {}
    finding = checked(tmp_path, program).finding
    exec(program, names)
    tree = as_lists(finding.tree.root)
    assert int(finding.value) == names["minimax"](tree, True, -inf, inf) != minimax(tree)


def test_the_lines_of_the_file_are_given(tmp_path):
    program = WRONG["the test reversed"][0]
    said = words(checked(tmp_path, program))
    assert f"returns its answer at line {line_of(program, 'return best')}." in said
    assert f"it leaves its loop at line {line_of(program, 'break')}." in said
    program = WRONG["MIN lowers alpha"][0]
    assert f"which the search skips. It reads it at line {line_of(program, 'evaluate')}." in words(
        checked(tmp_path, program)
    )
    assert "leaves its loop" not in words(checked(tmp_path, WRONG["a cache of bounds"][0]))  # That cut is right.


@pytest.mark.parametrize(
    ("statement", "fault", "said"),
    [
        ("1 / 0", "crash", "ZeroDivisionError: division by zero"),
        ("while True: pass", "timeout", "endless loop"),
        ("input('Your move?')", "crash", "waits for something to be typed"),
        ("import sys; sys.stdin.readline()", "crash", "waits for something to be typed"),
        ("exit()", "crash", "ends the whole program"),
        ("import os; os._exit(0)", "crash", "ends the whole program"),
        ("alphabeta(state, depth, alpha, beta, True)", "crash", "RecursionError"),
        ("import not_installed_anywhere", "crash", "Install that module"),
        ("best_move = = 1", "crash", "SyntaxError"),
    ],
)
def test_a_program_that_breaks_down_is_told_with_its_line(tmp_path, statement, fault, said):
    program = edited(FLAG, "    best_move = None\n", f"    {statement}\n    best_move = None\n")
    report = checked(tmp_path, program, "alphabeta(position, depth, -inf, inf, True)")
    assert (report.finding.fault, said in words(report)) == (fault, True)
    lines = [line_of(program, statement), *([line_of(program, "is_terminal")] if "Recursion" in said else [])]
    assert report.finding.failure.line in lines


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS enforces no limit on memory.")
def test_memory_is_limited(tmp_path):
    assert "more than 2 GiB" in words(checked(tmp_path, FLAG + "big = bytes(3 * 2**30)\n"))


def test_a_game_that_starts_when_the_file_is_loaded_is_told_how_to_wait(tmp_path):
    assert 'if __name__ == "__main__"' in words(checked(tmp_path, FLAG + "input()\n"))
    assert checked(tmp_path, FLAG + "if __name__ == '__main__':\n    input()\n").finding is None


def test_printing_does_no_harm_and_is_told(tmp_path):
    noise = "    print('{\"failure\": 1}' * 99); import os; os.write(1, b'x\\n')\n    best_move = None\n"
    report = checked(tmp_path, program := edited(FLAG, "    best_move = None\n", noise))
    assert (report.finding, f"prints, at line {line_of(program, 'print')}." in words(report)) == (None, True)


@pytest.mark.parametrize(
    ("program", "call", "said"),
    [
        (FLAG, "max(1, 2)", "never given the tree"),
        ("def search(state):\n    return 3\n", "search(position)", "never looks at the tree"),
        (FLAG, "alphabeta(position", "is not a Python expression"),
        (FLAG, "alfabeta(position)", "NameError"),
        (FLAG, "alphabeta(position)", "missing 4 required"),
        (edited(FLAG, "get_legal_moves", "my_moves"), None, "line 9: The position has no “my_moves”"),
        ("def search(board):\n    return board[0][0]\n", "search(position)", "used as a list or a grid"),
        (
            edited(UNDOING, "board.score()", "board.score() - depth"),
            "Bot(9).value(position, 0, -inf, inf, True)",
            "by the depth",
        ),
        (LISTS, "minimax(tree, True), 40", "end the call with [0]"),
        (
            "def search(at, values):\n    return search(2 * at, values) if at < 4 else values[at]\n",
            None,
            "check that printout",
        ),
        (FLAG, "(*alphabeta(position, depth, -inf, inf, True), 3)", "more than a value and a move"),
    ],
)
def test_a_call_that_cannot_show_anything_is_refused(tmp_path, program, call, said):
    with pytest.raises(Refusal) as caught:
        checked(tmp_path, program, call)
    assert said in english(caught.value.message)


def test_a_mistake_of_syntax_is_told_even_with_no_call(tmp_path):
    program = edited(CS50, "def utility(board):", "def utility(board)")
    assert checked(tmp_path, program).finding.failure.line == line_of(program, "def utility")


def test_a_missing_return_is_given_no_line_and_stopping_early_is_told(tmp_path):
    said = words(checked(tmp_path, edited(LISTS, "    return best", "    print(best)")))
    assert (said.startswith("It returns None. Check that"), "at line" in said) == (True, False)
    assert "It stops too soon: it evaluates B" in words(checked(tmp_path, WRONG["rounds counted as moves"][0]))


def test_an_unusual_name_is_given_its_meaning(tmp_path):
    program, call = edited(FLAG, "get_legal_moves", "my_moves"), "alphabeta(position, depth, -inf, inf, True)"
    assert checked(tmp_path, program, call, ("position.my_moves", "moves")).finding is None


def test_a_cs50_module_fails_near_the_end_of_its_own_game(tmp_path):
    finding = checked(tmp_path, edited(CS50, "(got > best) if is_x", "(got >= best) if is_x")).finding
    children = [minimax(as_lists(child), False) for child in finding.tree.root.children]
    assert (finding.fault, finding.tree.root.board.count(".") <= 5) == ("move", True)
    assert children[finding.move_index] < max(children)


def test_a_cs50_module_that_changes_its_board_is_told_so(tmp_path):
    with pytest.raises(Refusal) as caught:
        checked(tmp_path, edited(CS50, "copy.deepcopy(board)", "list(board)"))
    assert "changes the state that it is given" in english(caught.value.message)
