"""Programs, tests and charts are read, and nothing is ever read as another tree."""

import json
import random
from decimal import Decimal

import pytest

from abgui.explain.language import language
from abgui.formats.doubts import Unsettled
from abgui.formats.reading import read_any, read_text
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.search.solving import solve
from abgui.support import progress
from abgui.support.message import Refusal
from tests.formats.test_reading import MESS, PLAIN, SAMPLES, refusal, tree
from tests.support.trees import DATA, nested
from tests.support.typed import BERKELEY, JAVA, PROGRAMS, PYTHON, TYPESCRIPT, C

CASES = [case for name in ("typed-2.json", "typed-3.json") for case in json.loads((DATA / name).read_bytes())]
REFUSALS = {
    "flat leaf list": "--shape 2,2,2",
    "LaTeX forest": "This looks like a LaTeX forest",
    "LaTeX qtree": "This looks like a LaTeX qtree",
    "ASCII drawing": "This looks like a tree drawn with slashes",
    "constructor calls": "This looks like constructor calls",
    "node set + edge set": "This looks like a set of edges",
    "Prolog facts": "This looks like Prolog facts",
    "TikZ child": "This looks like a TikZ picture",
    "groups without outer brackets": "A second tree starts here",
    "expression with unknowns": "u and v have no value",
    "CSV rows": "This looks like a list of parents in CSV",
    "both players named above the tree": "may be about who starts",
    "a negative value in brackets": "“3 (-2)” could be one leaf or two",
    "a spreadsheet error cell": "“#N/A” is not a value",
    "rows apart by semicolons": "Both commas and semicolons",
    "DOT that repeats a value in a set": "3 is here twice",
    "undirected DOT": "the root could be “A” or “C”",
    "DOT label with markup": "“10^2” is not a value",
    "program that builds its tree by statements (attributes)": "abgui runs no code",
    "program that builds its tree by statements (append)": "abgui runs no code",
    "objects with other keys, in a program": "abgui runs no code",
    "row of leaves under a one-letter name, in a program": "--shape 2,2,2",
    "row of leaves with its branching in a variable": "--shape 3,3",
    "chance constructor with a list of probabilities": "Give each node its own",
    "table with one-letter children run together": "not a row of the table",
    "CS188 .test with renamed keys": "The key “successors” is missing",
    "program in a language that is not read (Lua)": "a program in another language",
    "row of leaves that a loop turns into nodes": "--shape 2,2,2",
    "row of leaves whose depth variable is d": "--shape 2,2,2",
    "row that does not fit its stated depth": "fills no regular tree of depth 2",
    "DOT leaf with its value amid other lines": "not plain from its label",
    "Second player: MIN": "may be about who starts",
    "Sous la racine : MIN": "may be about who starts",
    "The first player minimises": "may be about who starts",
    "a word in the title": "no directive gives the shape",
    "payoffs or leaves": "For leaves, use square brackets",
    "a game, not a tree": "nothing written out in it is plainly a tree",
    "an empty cell": "This cell is empty",
}
EIGHT = "3, 5, 6, 9, 1, 2, 0, -1"
BINARY = [[[3, 5], [6, 9]], [[1, 2], [0, -1]]]


def as_file(item):
    if isinstance(item, list):
        return {"children": list(map(as_file, item))}
    return (
        item | {"children": list(map(as_file, item["children"]))}
        if isinstance(item, dict) and "children" in item
        else item
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["form"])
def test_each_kind_of_text_gives_its_tree_or_says_what_it_is(case):
    if cause := REFUSALS.get(case["form"]) or REFUSALS.get(case["text"].splitlines()[0]):
        assert "refuse" in case or case["or_refuse"]
        assert cause in refusal(case["text"])
        return
    file = {"format": "abgui-tree", "version": 2, "levels": case.get("levels", ["max"]), "tree": as_file(case["tree"])}
    read, meant = tree(case["text"]), read_tree(json.dumps(file).encode())
    assert (nested(read.root), read.levels) == (nested(meant.root), meant.levels)
    assert solve(read).root.value == solve(meant).root.value
    assert read.settings.order == case.get("settings", {}).get("order", "ltr")


@pytest.mark.parametrize("mess", ["byte-order mark", "UTF-16", "CRLF"])
def test_each_kind_of_text_is_the_same_as_windows_saves_it(mess):
    def outcome(data):
        try:
            return write_tree(read_any(data).tree)
        except Refusal as refused:
            return language("en")(refused.message)

    for case in CASES:
        assert outcome(MESS[mess](case["text"])) == outcome(case["text"].encode()), case["form"]


@pytest.mark.parametrize("mess", ["byte-order mark", "UTF-16", "CRLF", "blank lines", "indented", "title", "fence"])
@pytest.mark.parametrize("kind", PROGRAMS)
def test_a_program_is_read_through_ordinary_mess(kind, mess):
    read = read_any(MESS[mess](PROGRAMS[kind])).tree
    assert (nested(read.root), read.levels) == (PLAIN, ("max",))


@pytest.mark.parametrize(
    "text",
    [
        "vector<vector<int>> tree{{4, -7}, {1, 9}};",
        "double tree[2][2] = {4.0f, -7, 1, 9};",
        "var tree = List.of(List.of(4, -7), Arrays.asList(1, 9));",
        "Node root = new Node(0, List.of(new Node(0, new Node(4), new Node(-7)), new Node(new Node(1), new Node(9))));",
        "let kids = {A: ['B', 'C'], B: ['w', 'x'], C: ['y', 'z']};\nlet worth = {w: 4, x: -7, y: 1, z: 9};",
        "tree = {0: [1, 2], 1: [3, 4], 2: [5, 6], 3: []}\nleaves = {3: 4, 4: -7, 5: 1, 6: 9}",
        "B = min(4, -7)\nC = min(1, 9)\nA = max(B, C)",
        "def f(t): pass\nprint(f([[4, -7], [1, 9]]))",
        "board = [[0, 0], [0, 0]]\ntree = [[4, -7], [1, 9]]\nprint(search(tree, True))",
        "TreeNode('A', 0, [TreeNode(0, [TreeNode(4, None, None), TreeNode(-7, [])]), TreeNode('C', children=[1, 9])])",
        "N(0, [N(0, [N(4), N(-7)]), N(0, [N(1), N(9)])])",
        "root(left(4, -7), right(1, 9))",
        "(node 0 (node 0 (leaf 4) (leaf -7)) (node 0 (leaf 1) (leaf 9)))",
        '("A", 0, [("B", 0, [("D", 4, []), -7]), ("C", None, [1, 9])])',
        "Maximum(MinNode(4, -7), minimum(1, 9)) = 1",
        "flowchart LR\n%% a note\nA([Start]) -- take one --> B{{B}}\nA ==> C[/C/]\n"
        "B --- 4 & -7\nC -.-> 1\nC --x 9\nstyle A fill:#f9f",
        'digraph { node [shape=record]; a [label /* it */ = "<p> A|<q>"]; '
        "a:p -> b; a:q -> c; b -> {4 -7}; c -> {1 9} }",
        "graph { B -- 4; B -- -7; A -- B; A -- C; C -- 1; C -- 9 }",
    ],
)
def test_other_ways_of_keeping_it_are_read(text):
    read = tree(text)
    assert (nested(read.root), read.levels) == (PLAIN, ("max",))


def test_ports_stay_out_of_names_and_a_move_may_hold_a_space():
    assert tree('digraph { a [shape=record, label="<f0> Top|<f1>"]; a:f0 -> 1 }').root.name == "Top"
    for text in ("S\n  [take one] P: 6, 11\n  [take two] 3", "graph TD\nS -- take one --> 6\nS -->|take two| 3"):
        assert [child.move for child in tree(text).root.children] == ["take one", "take two"]


@pytest.mark.parametrize(
    "text",
    [
        f"values = [{EIGHT}]\nheight = 3",
        f"maxDepth = 3\nscores = [{EIGHT}]",
        f"Arbre binaire\n{EIGHT}",
        f"Profondeur 3\n[{EIGHT}]",
        f"leaves: {EIGHT}\ndepth: 3",
        f"Feuilles : [{EIGHT}]  # hauteur 3",
        f"[{EIGHT}]\nbranching factor: 2",
        f"import math\nscores = [{EIGHT}]\ntreeDepth = math.log(len(scores), 2)\n"
        "print(minimax(0, 0, True, scores, treeDepth))",
    ],
)
def test_a_row_of_leaves_takes_the_shape_that_is_stated(text):
    assert nested(tree(text).root) == BINARY


@pytest.mark.parametrize(
    "text",
    [
        f"values = [{EIGHT}]",
        f"tree = [{EIGHT}]",
        EIGHT,
        f"values = np.array([{EIGHT}])",
        f"import numpy as np\nvalues = np.array([{EIGHT}])\nprint(search(values))",
        f"Leaves: {EIGHT}",
        f"int v[] = {{{EIGHT}}};\nf(v);",
        f"depth = 4\n[{EIGHT}]",
        f"Enter depth of tree: 3\nEnter the leaves: {EIGHT}",
        f"A non-binary tree\n[{EIGHT}]",
    ],
)
def test_otherwise_its_shape_is_asked_for(text):
    with pytest.raises(Unsettled):
        read_text(text)
    assert nested(read_any(text.encode(), [2, 2, 2]).tree.root) == BINARY


@pytest.mark.parametrize("text", [f"[{EIGHT}]", f"A: {EIGHT}", f"A = [{EIGHT}]", f"max({EIGHT})", "values = [3, 5, 2]"])
def test_a_bare_list_or_a_row_of_a_table_is_one_node(text):
    assert tree(text).root.height == 1


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Le joueur minimiseur commence\n[1, 2]", "min"),
        ("[1, 2]\n# MIN starts", "min"),
        ("[1, 2]\nMIN starts", "min"),
        ("[1, 2]  # MIN", "min"),
        ("A\n  1  # the root is MIN\n  2", "min"),
        ("A: 1 2\n// Min to move", "min"),
        ("[[1, 2],  # MIN\n [3, 4]]  # first MIN node", "max"),
        ('digraph { label="MIN starts"; A -> {1 2} }', "min"),
        ("graph TD\nA:::minNode --> 1 & 2", "min"),
        ("graph TD\nsubgraph MIN level\nA\nend\nA --> 1 & 2", "min"),
        ("A (minimizer)\n  1\n  2", "min"),
        ("is_max = 0\nroot = [[1, 2], 3]", "min"),
        ("tree = [[1, 2], 3]\nisMinimizing = True", "min"),
        ("tree = [[1, 2], 3]\nfirst_player = 'MIN'", "min"),
        ("tree = [[1, 2], 3]\nprint(min_value(tree))", "min"),
        ("def f(node, maximizing=False): pass\ntree = [[1, 2], 3]\nf(tree)", "min"),
        ("def f(node, is_max, verbose): pass\ntree = [[1, 2], 3]\nf(tree, True, False)", "max"),
        ("# MIN starts\ntree = [[1, 2], 3]\nf(tree, False)", "min"),
        (PYTHON.replace("True", "False"), "min"),
        (C.replace("true", "false"), "min"),
        (JAVA.replace("true", "false"), "min"),
        (TYPESCRIPT.replace("true", "false"), "min"),
        ("Min-max, first exercise (15 min)\n[1, 2]", "max"),
        ("MAX and MIN take turns\n[1, 2]", "max"),
    ],
)
def test_who_starts_is_understood_wherever_it_is_said(text, first):
    assert tree(text).player(()) == first


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("MAX plays second\n[1, 2]", "may be about who starts"),
        ("It is MIN's turn.\n[1, 2]", "may be about who starts"),
        ("MAX and MIN alternate, starting with MIN\n[1, 2]", "may be about who starts"),
        ("MAX moves first, then it is MIN's turn\n[1, 2]", "may be about who starts"),
        ("def f(node, verbose): pass\ntree = [[1, 2], 3]\nf(tree, False)", "may be about who starts"),
        ("import os\nturn = Side.MIN\ntree = [[1, 2], 3]", "may be about who starts"),
        ("board = [[0, 0], [0, 0]]\ntree = [[4, -7], [1, 9]]\nprint(tree)", "A second tree"),
        ("It is not MAX who starts\n[1, 2]", "may be about who starts"),
        ("L’adversaire commence\n[1, 2]", "may be about who starts"),
        ("[1, 2]\n# MAX does not start", "may be about who starts"),
        ("tree = [[1, 2], 3]\nprint(f(tree, False))", "may be about who starts"),
        ("tree = [[1, 2], 3]\nf(tree, is_max=True)\nf(tree, is_max=False)", "may be about who starts"),
        ("MAX starts\n[1, 2] # MIN starts", "contradicts another"),
        ("tree = [[1, 2], 3]\nprint(expectimax(tree))", "speaks of chance"),
        ("The second level is chance\n[[1, 2], 3]", "speaks of chance"),
        ("max(median(1, 2, 9), 3)", "“median” is not max, min or chance"),
        ("max(Median(1, 2, 9), 3)", "“Median” is not max, min or chance"),
        ("(max (sum 1 2) 3)", "“sum” is not max, min or chance"),
        ("max(u, 3)", "u has no value"),
        ("Node(5, [Node(3), Node(5)])", "both a value and children"),
        ("[5 - 3, 2]", "Add a comma"),
        ("[3, #DIV/0!,\n 7]", "“#DIV/0!” is not a value"),
        ("A: 3, 5; 2, 9", "Both commas and semicolons"),
        ("strict digraph { A -> 3; A -> 3 }", "3 is here twice"),
        ("graph TD\nA --- B\nC --- A\nB --- 1\nC --- 2", "have no direction"),
        ("tree = [[1, 2], 3]\ntree[0][1] = 9\nprint(tree)", "The program changes “tree”"),
        ("tree = [[1, 2], 3]\ntree.append(9)", "The program changes “tree”"),
        ("import random\ntree = [[1, 2], 3]\nrandom.shuffle(tree)", "The program changes “tree”"),
        ("import os\ntree = [[1, 2], 3 * 4]", "The program changes “tree”"),
        ("import os\ntree = [[1, 2], 3] * 2", "abgui runs no code"),
        ("root = Node('A')\nroot.children = [Node(3), Node(5)]\nprint(root)", "abgui runs no code"),
        ("import os\ntree = sorted([[3, 4], [1, 2]])", "abgui runs no code"),
        ("edges = [(0, 1), (0, 2)]", "These round brackets could hold"),
        ("kids = [[1, 2], [3, 4]]\nworth = {2: 7, 3: 8, 4: 9}", "looks like a set of edges"),
        ("MAX has just moved.\n[1, 2]", "may be about who starts"),
        ("Le premier joueur veut le plus petit score\n[1, 2]", "may be about who starts"),
        ("tree = [[1, 2], 3]\nfor child in tree:\n    f(child, is_max=False)", "may be about who starts"),
        ("tree = [[1, 2], [3]]\nprint(min_value(tree[0]))", "may be about who starts"),
        ("const tree = [[1, 2], [3]];\ntree.map(child => minValue(child));", "may be about who starts"),
        ("k = {'A': ['B', 1], 'B': [2, 3]}\nprint(f('B', is_max=True))", "may be about who starts"),
        ("tree = [[1, 2], [3]]\nprint(min(max(row) for row in tree))", "may be about who starts"),
        ("tree = [[1, 2], 3]\ndef f(n, d):\n    if d % 2 == 0: return min(n)", "may be about who starts"),
        ("digraph { A [label=MAX, type=min]; A -> 1 }", "both MAX and MIN"),
        ("import java.util.*;\nint[][] t = {{1, 2}, {3}};\nint best = f(t, false);", "may be about who starts"),
        ("The leaves are on the board\nDepth: 3", "not the start of a tree"),
        ("one = [[1, 2], 3]\ntwo = [[4, 5], 6]", "A second tree"),
        ("const tree = [[1, 2], 3].reverse();", "The program changes “tree”"),
        ("int main() { int t[2][2] = {{1, 2}, {3, 4}}; t[0][0] = 9; }", "The program changes “t”"),
        ("int tree[2][2] = {{1, 2}, {3}};", "room for 4 values, but 3 are written"),
        ("k = {'A': ['x', 'y']}\nv = {'x': 1, 'y': 2}\np = {'x': 0.9, 'y': 0.1}", "a third dictionary"),
        ("def f(tree):\n    print 'no'\ntree = [[1, 2], 3]\nprint f(tree)", "not a valid Python 3 program"),
        ('class: "PacmanGameTreeTest"\nalg: "MinimaxAgent"', "it plays Pacman"),
        (BERKELEY.replace("AlphaBetaAgent", "Oracle"), "“Oracle” is not an agent"),
    ],
)
def test_what_could_change_the_tree_and_is_not_understood_stops_the_reading(text, cause):
    said = refusal(text)
    assert said.startswith("Line ")
    assert cause in said


def test_a_fault_of_python_is_shown_where_it_is():
    said = refusal("import math\ntree = [[1, 2], 3]\nif tree\n    print(tree)")
    assert said.startswith("Line 3, column 8: This looks like Python")


def test_a_notebook_may_end_on_a_bare_name():
    assert nested(tree("def f(x):\n    return x\ntree = [[1, 2], 3]\ntree").root) == [[1, 2], 3]


def test_a_program_is_never_run(tmp_path):
    text = f"open({str(tmp_path / 'ran')!r}, 'w')\ntree = [[4, -7], [1, 9]]"
    assert (nested(tree(text).root), list(tmp_path.iterdir())) == (PLAIN, [])


def test_variables_that_double_each_time_are_counted_before_they_are_expanded():
    doubling = "".join(f"t{rank + 1} = [t{rank}, [t{rank}]]\n" for rank in range(45))
    assert "2,000,000 nodes" in refusal("t0 = [1, 2]\n" + doubling)


@pytest.mark.parametrize(
    "text",
    [
        f"Valeurs des feuilles : {EIGHT}\nProfondeur : 3",
        f"Depth: 3\nLeaf values (left to right): {EIGHT}\nOutput: 5",
        f"Enter the leaves: {EIGHT.replace(',', '')}\nHeight: 3",
        f"values = [{EIGHT}]\ndef search(depth, index): pass\nprint(search(3, 0))",
    ],
)
def test_a_row_may_follow_a_phrase_and_its_depth_may_count_down(text):
    assert nested(tree(text).root) == BINARY


@pytest.mark.parametrize("below", ["[1, 2]", "A\n- 1\n- 2", "A: 1, 2", "max(1, 2)\nResult: 2"])
def test_numbers_in_a_title_are_no_row(below):
    assert nested(tree("Exercises to do: 1, 2, 3, 4\n\n" + below).root) == [1, 2]


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("tree = [[1, 2], [3]]\nprint(max(min(row) for row in tree))", ("max",)),
        ("tree = [[1, 2], 3]\nprint(search(tree, Player.MIN))", ("min",)),
        ("tree = [[1, 2], 3]\nprint(search(tree, MIN, MAX))", ("max",)),
        ("tree = [[1, 2], 3]\nfor depth in (1, 2):\n    search(tree, depth, is_max=False)", ("min",)),
        ("tree = [[1, 2], 3]\ndef best(node):\n    return min_value(node)\nprint(best(tree))", ("min",)),
        ("k = {'A': ['B', 1], 'B': [2, 3]}\nprint(f('A', is_max=False))", ("min",)),
        ("MIN1: MAX1, 4\nMAX1: 3, 5", ("min",)),
        ('digraph { A [xlabel="MIN"]; A -> {1 2} }', ("min",)),
        ("digraph { A [type=min]; A -> {1 2} }", ("min",)),
        ('digraph { A -> B; B -> 1 [label="0.9"]; B -> 2 [label="0.1"] }', ("max", "chance")),
        ('digraph { A -> B; B -> 1 [label="0.9"]; B -> 2 [label="0.5"] }', ("max",)),
        ('digraph { levels="MAX"; A -> B; B -> 1 [label="0.9"]; B -> 2 [label="0.1"] }', ("max",)),
        ("graph TD\nA --> B[Chance 1]\nB --> 1 & 2", ("max", "chance")),
        ("A (MAX)\n  B\n    [1/4] 2\n    [75%] 3", ("max", "chance")),
    ],
)
def test_who_plays_may_show_in_a_call_a_name_or_the_edges(text, levels):
    assert tree(text).levels == levels


def test_a_shape_goes_from_the_root_down():
    row = "values = " + str(list(range(12)))
    assert nested(read_any(row.encode(), [2, 3, 2]).tree.root) == [[[0, 1], [2, 3], [4, 5]], [[6, 7], [8, 9], [10, 11]]]


def test_a_berkeley_state_that_is_won_has_no_moves():
    assert nested(tree(BERKELEY.replace("q Left y", "w Down z\nq Left y")).root) == [[4, -7], [1, 9]]


def test_a_berkeley_test_brings_its_agents_depth_algorithm_and_cut_rule():
    deeper = BERKELEY.replace('"w x"', '"x"').replace("q Left y", "w Down u\nq Left y").replace("w 4.0", "w 4.01\nu 8")
    read = tree(deeper)
    assert (read.settings.algorithm, read.settings.cut, read.settings.depth) == ("alphabeta", "gt", 2)
    assert (read[0, 0].estimate, read[0, 0].value, read[0, 1].value) == (Decimal("4.01"), None, -7)
    assert [child.move for child in read.root.children] == ["Left", "Right"]
    two_ghosts = tree(deeper.replace('num_agents: "2"', 'num_agents: "3"').replace("AlphaBeta", "Expectimax"))
    assert (two_ghosts.levels, two_ghosts.settings.depth) == (("max", "chance", "chance"), 3)
    assert (two_ghosts.settings.algorithm, solve(two_ghosts).root.value) == ("minimax", 5)
    assert tree(BERKELEY.replace("AlphaBeta", "Minimax")).settings.algorithm == "minimax"


TEXTS = (
    SAMPLES
    | PROGRAMS
    | {"row": f"depth = 3\n{EIGHT}", "chance": "max(chance((0.5, 1), (0.5, min(2, 3))), avg(1/4: 1, 2))"}
)
PIECES = [
    *"[](){},;:=\"'“«<>\\#|/-−.?\n\t \xa0\u200b0é²İ%&`\0",
    "->",
    "-->",
    "MIN",
    "chance",
    "None",
    "1/0",
    "1e999",
    "```",
    "/*",
]


@pytest.mark.parametrize("kind", TEXTS)
def test_mutated_text_gives_a_tree_or_a_clean_refusal_and_never_loops(kind):
    rng = random.Random(kind)
    for _ in range(250):
        text, reports = TEXTS[kind], iter(range(500))  # A reader that loops runs out of these.
        for _ in range(rng.randint(1, 4)):
            start, source = rng.randint(0, len(text)), rng.randint(0, len(text))
            insert = rng.choice(["", rng.choice(PIECES), rng.choice(PIECES), text[source : source + 9], "title:"])
            text = text[:start] + insert + text[start + rng.choice([0, 0, 1, 3, 20]) :]
        try:
            with progress.watched_by(lambda *_, reports=reports: next(reports)):
                assert tree(text).root.leaves
        except Refusal as refused:
            assert language("fr")(refused.message)
