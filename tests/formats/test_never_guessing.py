"""Syntax and directives decide. Other words never change a tree, and the advice of a refusal works."""

import random
import re
import shutil
import subprocess

import pytest

from abgui.formats.disk import decode
from abgui.formats.doubts import DoubtKind
from abgui.formats.reading import read_any
from abgui.support.message import Refusal
from tests.formats.test_reading import PLAIN, SAMPLES, refusal, tree
from tests.support.trees import nested
from tests.support.typed import JAVA, PYTHON, TYPESCRIPT

LIST = "[[4, -7], [1, 9]]"
EIGHT = "[3, 5, 6, 9, 1, 2, 0, -1]"
UNMARKED = {kind: text.replace(" MAX", "") for kind, text in SAMPLES.items()}


@pytest.mark.parametrize(
    "title",
    [
        "Minimax, week 3",
        "Min-max and alpha-beta (15 min)",
        "Two-player games",
        "Jeux à deux joueurs",
        "Adversarial search, first exercise",
        "Depth-first search",
        "A tree of depth 2",
        "A random tree",
        "Move ordering",
        "Bonne chance",
        "Left to right, as usual",
        "Maximum pruning",
        "Quiz 4 (max 10 points)",
        "Interro (15 min) — note max de 10",
        "Le min et le max",
        "Max vs Min",
        "Parcours de gauche à droite",
        "Min-Max Trees",
        "Minimizing the number of visited nodes",
        "Max Dupont, groupe B2",
        "Min-Jun Kim - Assignment 1",
    ],
)
@pytest.mark.parametrize("kind", ["list", "outline", "dot"])
def test_an_ordinary_title_is_never_refused(title, kind):
    read = tree(f"{title}\n\n{UNMARKED[kind]}")
    assert (read.title, nested(read.root), read.levels, read.settings) == (title, PLAIN, ("max",), tree(LIST).settings)


@pytest.mark.parametrize("kind", SAMPLES)
@pytest.mark.parametrize("place", ["{line}\n{text}", "{text}{line}\n", "# {line}\n{text}", "{line}\n```\n{text}```\n"])
def test_a_directive_is_followed_above_or_below_any_syntax(kind, place):
    def with_(line):
        is_in_the_chart = kind == "mermaid" and place.startswith("{text}")
        return place.format(line=f"%% {line}" if is_in_the_chart else line, text=UNMARKED[kind])

    def read(line):
        return tree(with_(line))

    assert [read(line).levels for line in ("root = MIN", "Racine : min", "MIN starts.")] == [("min",)] * 3
    assert read("levels = MAX MAX").levels == ("max", "max")
    assert [read(line).settings.order for line in ("order = rtl", "Ordre : de droite à gauche")] == ["rtl"] * 2
    assert [read(line).limit for line in ("depth = 1", "depth = 2", "height = 1")] == [1, None, None]
    assert "write each leaf’s payoffs" in refusal(with_("players = 3"))


UNCLEAR = {
    "Second player: MIN": DoubtKind.FIRST_PLAYER,
    "The level below the root is MIN": DoubtKind.FIRST_PLAYER,
    "MIN never starts": DoubtKind.FIRST_PLAYER,
    "Black to move": DoubtKind.FIRST_PLAYER,
    "Après MAX, c’est à MIN de jouer": DoubtKind.FIRST_PLAYER,
    "The levels go MIN MAX": DoubtKind.FIRST_PLAYER,
    "Min Plays Here": DoubtKind.FIRST_PLAYER,
    "Lowest score wins, as in golf": DoubtKind.FIRST_PLAYER,
    "Parcours droite-gauche": DoubtKind.ORDER,
    "Go from R to L": DoubtKind.ORDER,
    "On explorera d’abord le fils de droite": DoubtKind.ORDER,
    "Explore the children from the right": DoubtKind.ORDER,
    "On parcourt de droite à gauche": DoubtKind.ORDER,
    "Search to depth 1 only": DoubtKind.DEPTH,
    "Look 1 move ahead": DoubtKind.DEPTH,
    "Expectimax exercise": DoubtKind.CHANCE,
}


@pytest.mark.parametrize("line", UNCLEAR)
@pytest.mark.parametrize("kind", SAMPLES)
def test_any_other_line_about_the_search_stops_the_reading_until_its_advice_is_followed(line, kind):
    text = f"{line}\n\n{UNMARKED[kind]}"
    said = refusal(text)
    advised = re.findall("“([^”]+)”", said)
    assert (said.startswith("Line 1, "), bool(advised)) == (True, True)
    for directive in advised:
        for mended in (f"{directive}\n{text}", f"{text}{directive}\n"):
            read = tree(mended)
            assert nested(read.root) == PLAIN
            assert (read.player(()) == "min", read.settings.order == "rtl", read.has_chance) == (
                "root = MIN" in directive,
                "rtl" in directive,
                "CHANCE" in directive,
            )
    assert nested(read_any(text.encode(), settled=[UNCLEAR[line]]).tree.root) == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        "values = [6, 11, 14, 2, 1, 4, 17, -8, 9, 3]\ndepth = 2\n",
        "Binary tree\n1 2 3 4 5 6 7\n",
        "branching = 3\nleaves: 1 2 3 4 5 6 7 8\n",
        "depth = 2\nrow = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]\n",
        f"import math\nW = {EIGHT}\n",
        "int v[] = {1, 2, 3, 4, 5, 6};\nint main() { return f(v); }\n",
        PYTHON.replace("maximizing", "up").replace("True", "False"),
        JAVA.replace("maximizingPlayer", "up").replace("true", "false"),
        TYPESCRIPT.replace("isMax", "up").replace("true", "false"),
    ],
)
def test_the_line_that_a_refusal_advises_gets_a_row_or_a_program_read(text):
    for directive in re.findall("“([^”]+)”", refusal(text)):
        for mended in (f"{directive}\n{text}", f"{text}{directive}\n"):
            read = tree(mended)
            assert read.limit is None
            if "branching" in directive:
                assert ",".join(str(len(read[(0,) * depth].children)) for depth in range(read.root.height)) in directive
            else:
                assert read.player(()).name in directive


@pytest.mark.parametrize(
    ("text", "wrong", "right", "expected"),
    [
        ("[(4, -7), (1, 9)]", "()", "[]", PLAIN),
        ("A\tB\tC\nB\t4\t\t-7\nC\t1\t9", ["\t\t"], ["\t?\t"], [[4, None, -7], [1, 9]]),
        ("graph TD\nA--one-->4\nA-->7", ["--one--"], ["-- one --"], [4, 7]),
        (
            "digraph { A -> {B C}; B -> 4; B -> 7; C -> 1; C -> 4 }",
            ["digraph {"],
            ["digraph { ordering=out;"],
            [[4, 7], [1, 4]],
        ),
        ('digraph { A -> {x 7}; x [label="v=4 alpha=2"] }', ["v=4 alpha=2"], ["v = 4"], [4, 7]),
    ],
)
def test_text_that_could_mean_two_trees_is_read_once_it_is_mended_as_advised(text, wrong, right, expected):
    assert refusal(text).startswith("Line ")
    for old, new in zip(wrong, right, strict=True):
        text = text.replace(old, new)
    assert nested(tree(text).root) == expected


def test_a_default_argument_says_who_starts_in_javascript_too():
    program = f"const t = {LIST};\nfunction f(n, isMax = false) {{\n  return n;\n}}\nconsole.log(f(t));\n"
    assert [tree(text).levels for text in (program, program.replace("f(t)", "f(t, true)"))] == [("min",), ("max",)]


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        (f"t = {LIST}\nbest = 99\nfor row in t:\n    best = min(best, max(row))\n", "who starts"),
        (f"const t = {LIST};\nconsole.log(Math.min(...t.map(r => Math.max(...r))));", "who starts"),
        ("Root (MIN to move)\n  B: 4, -7\n  C: 1, 9", "who starts"),
        ("graph TD\n%% explore right to left\nA --> 4 & 7\nA --> 1\n", "the reading order"),
        ("[\n [4, -7],  # MAX node B\n [1, 9]  # MAX node C\n]", "who starts"),
        ("import math\nt = [\n [4, -7],  # max = 4\n [1, 9]\n]\n", "who starts"),
        (f"def f(n):\n    return [f(c) for c in reversed(n)]\nprint(f({LIST}))", "the reading order"),
        (f"const t = {LIST};\nfunction f(n) {{\n for (let i = 1; i >= 0; i--) {{ }}\n}}", "the reading order"),
    ],
)
def test_code_and_comments_that_go_against_the_usual_search_stop_the_reading(text, topic):
    assert f"may be about {topic}" in refusal(text)


@pytest.mark.parametrize(
    "text", ["[  # MAX\n [4, -7],  # MIN node B\n [1, 9]  # min = 1\n]", f"t = {LIST}\nprint(max(min(r) for r in t))"]
)
def test_code_and_comments_that_go_with_it_do_not(text):
    assert (nested(tree(text).root), tree(text).levels) == (PLAIN, ("max",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Feuille;Valeur\n1;3\n2;8\n3;5\n4;6\n", "a heading for each column"),
        ("| Leaf | a | b |\n|---|---|---|\n| Value | 3 | 8 |\n", "a heading for each column"),
        ("NaN,5,6,9\n1,2,0,-1\n", "“NaN” is not a value"),
        ("#N/A,5,6,9\n1,2,0,-1\n", "“#N/A” is not a value"),
        ("2 3\n6 2 9 4 1 3 8 7\n", "could be leaves, or say their shape"),
        (f"Soit l’arbre {LIST} dont la racine est MIN.", "on lines of its own"),
        ("4 9 6 | 7 2 8 | 5 11 3", "only spaces between them"),
        ("A B\nA C\nB D\nC E\nD=3\nE=8\n", "a set of edges"),
    ],
)
def test_a_refusal_names_what_stands_in_the_way(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("rows", ['"4","-7"\n"1","9"', "4,-7\n,\n1,9\n,", "4.00E+00,-7.00E+00\n1.00E+00,9.00E+00"])
def test_a_row_is_read_as_a_spreadsheet_saves_it(rows):
    assert nested(tree(f"branching = 2\n{rows}\n").root) == PLAIN


def test_the_advised_line_works_outside_a_fence_and_a_question_may_follow_the_tree():
    text = "Here it is MIN who starts.\n```mermaid\ngraph TD\nA --> 4 & 7\n```\n"
    assert "“%% root = MIN”" in refusal(text)
    assert [tree(each).levels for each in (f"%% root = MIN\n{text}", f"{text}%% root = MIN\n")] == [("min",)] * 2
    assert tree(f"{LIST}\nQuestion : quelles feuilles ne sont pas lues ?").notes.startswith("Question")


def test_json_may_give_a_row_of_leaves_with_its_shape():
    assert nested(tree('{"branching": 2, "depth": 2, "leaves": [4, -7, 1, 9]}').root) == PLAIN
    assert "--shape 2,2" in refusal('{"title": "Quiz", "leaves": [4, -7, 1, 9]}')


@pytest.mark.parametrize("name", ["tree", "W", "arr", "winnings", "board", "lines", "expected", "values", "edges"])
def test_the_name_of_a_programs_variable_changes_nothing(name):
    search = "def search(node, maximizing):\n    return node\n"
    assert nested(tree(f"{search}{name} = {LIST}\n").root) == PLAIN
    assert tree(f"{search}{name} = {LIST}\nprint(search({name}, False))\n").levels == ("min",)
    assert "--shape 2,2,2" in refusal(f"{search}{name} = {EIGHT}\n")
    assert "--shape 2,2,2" in refusal(f"const {name} = {EIGHT};\nconsole.log(f({name}));\n")


@pytest.mark.parametrize(
    "program",
    [
        "data = [[0, 1, 2], [3, 4, 5], [0, 4, 8]]\ndef over(b):\n    return any(b[i] == b[j] for i, j, _ in data)\n",
        "def over(b):\n    data = [[0, 1, 2], [3, 4, 5]]\n    return [b[i] for i, _, _ in data]\n",
        "def play(b, i, j):\n    b[i][j] = 1\ndata = [[1, 0], [0, -1]]\nplay(data, 0, 1)\n",
        "def legal_moves(s):\n    return []\ndata = ((2, 2, 0), 0)\nprint(search(data, True))\n",
        "class Sowing:\n    data = ((2, 2, 0), 0)\n",
    ],
)
def test_the_data_of_a_game_is_no_tree(program):
    assert "plainly a tree" in refusal(program)


@pytest.mark.parametrize(
    "text",
    [
        '{"hijos": [{"hijos": [{"valor": 4}, {"valor": -7}]}, {"hijos": [{"valor": 1}, {"valor": 9}]}]}',
        '{"n": "A", "wert": null, "kinder": [{"n": "B", "kinder": [4, -7]}, {"n": "C", "kinder": [1, 9]}]}',
        "Knoten(kinder=[Knoten(kinder=[Blatt(4), Blatt(-7)]), Knoten(kinder=[Blatt(wert=1), Blatt(wert=9)])])",
        '[{"B": [4, -7]}, {"C": [1, 9]}]',
        '[[{"h": 4}, {"h": -7}], [{"h": 1}, {"h": 9}]]',
        '{"version": "2", "meta": {"year": 2024}, "tags": ["quiz"], "tree": [[4, -7], [1, 9]]}',
        '{"course": "AI", "exercise": {"children": [{"children": [4, -7]}, {"children": [1, 9]}]}}',
        '{"A": {"children": ["B", "C"]}, "C": {"children": [1, 9]}, "B": {"children": ["x", -7]}, "x": {"value": 4}}',
        '[{"id": 0, "children": [1, 2]}, {"id": 1, "children": [3, 4]}, {"id": 2, "children": [5, 6]}, '
        '{"id": 3, "value": 4}, {"id": 4, "value": -7}, {"id": 5, "value": 1}, {"id": 6, "value": 9}]',
        "def build():\n    return [[4, -7], [1, 9]]\nprint(search(build(), True))",
        "max (min (4, -7), min (1, 9))",
    ],
)
def test_fields_are_told_by_what_they_hold(text):
    read = tree(text)
    assert (nested(read.root), read.levels) == (PLAIN, ("max",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"payoffs": [3, 8]}, {"payoffs": [8, 3]}]', "“payoffs” is unknown"),
        ('{"tipo": "minimizador", "hijos": [{"valor": 1}, {"valor": 2}]}', "“minimizador” is not a player"),
        ('{"es_max": false, "hijos": [{"valor": 1}, {"valor": 2}]}', "“es_max” is unknown"),
        ('{"tree": [[1, 2], [3, 4]], "weights": [0.9, 0.1]}', "“weights” is unknown"),
        ('{"order": "from the right", "tree": [[1, 2], [3, 4]]}', "may be about the reading order"),
    ],
)
def test_a_field_that_cannot_be_told_is_named(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("chart", "leaves"),
    [
        ("A-.cut.->x[3]\nA==big==>y[5]", [("cut", 3), ("big", 5)]),
        ('A --> leaf-1@{ shape: rect, label: "3" }\nA --> leaf-2@{label: 5}', [("", 3), ("", 5)]),
        ('A -->|"a #quot;b#quot;"| x["#8722;3"]\nA --> y[#53;]', [('a "b"', -3), ("", 5)]),
        ('A --> x["`**x**\n3`"]\nA --> y["y<br/>5"]', [("", 3), ("", 5)]),
        ("A e1@--> x[3]\ne1@{ animate: true }\nA -- a-b --> y[5]", [("", 3), ("a-b", 5)]),
        ("classDef k fill:#f9f; A --o x[3]; A--xy[5]", [("", 3), ("", 5)]),
    ],
)
def test_mermaid_is_read_by_its_grammar(chart, leaves):
    read = tree(f"---\ntitle: Quiz\nconfig:\n  theme: base\n---\n%%{{init: {{}}}}%%\nflowchart TD\n{chart}\n")
    assert (read.title, [(leaf.move, leaf.value) for leaf in read.root.children]) == ("Quiz", leaves)


def test_a_mermaid_triangle_names_its_player():
    assert tree("graph TD\nA@{ shape: flip-tri } --> B@{ shape: tri } & 4\nB --> 3 & 5").levels == ("min",)


def random_graph(rng):
    """A tree in DOT with its statements shuffled, and the children of each node. A leaf n7 is worth 7."""
    children, count = {}, 1
    for parent in range(rng.randint(1, 6)):
        children[parent] = list(range(count, count := count + rng.randint(2, 3)))
    statements, declarations = [], [f"n{node} [label={node}]" for node in range(count) if node not in children]
    for parent, own in children.items():
        names = [f"n{child}" for child in rng.sample(own, len(own))]
        if rng.random() < 0.25:
            statements.append(f"n{parent} -> {{{' '.join(names)}}}")
        else:
            statements += [f"n{parent} -> {name}" + rng.choice(["", "", " [label=m]"]) for name in names]
        if rng.random() < 0.2:
            statements.append(f"{{rank=same; {' -> '.join(rng.sample(names, len(names)))} [style=invis]}}")
    statements += declarations
    rng.shuffle(statements)
    return f"digraph {{ {rng.choice(['', '', 'ordering=out;'])} {'; '.join(statements)} }}", children


def as_dot_draws(graph, children):
    plain = subprocess.run(["dot", "-Tplain"], input=graph, capture_output=True, text=True, check=True).stdout
    across = {int(name): float(x) for name, x in re.findall(r"(?m)^node n(\d+) (\S+)", plain)}

    def drawn(node):
        return [drawn(child) for child in sorted(children[node], key=across.get)] if node in children else node

    return drawn(0)


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz's dot is not installed")
def test_dot_children_come_in_the_order_that_dot_draws():
    rng, read_with_a_chain = random.Random(1), 0
    for _ in range(75):
        graph, children = random_graph(rng)
        try:
            read = tree(graph)
        except Refusal:
            assert "invisible edge" in refusal(graph)
            graph = re.sub(r"\{rank=same[^}]*\}", "{}", graph)
            read = tree(graph)
        assert nested(read.root) == as_dot_draws(graph, children), graph
        read_with_a_chain += "invis" in graph
    assert read_with_a_chain > 10


def test_utf_8_is_never_taken_for_another_encoding():
    rng = random.Random(1)
    for _ in range(300):
        text = "".join(rng.choices("αβ≥∞−é√©®™漢😀ñ│\u200b\u202f±×½ ab1", k=rng.randint(1, 12)))
        assert [decode(text.encode(encoding)) for encoding in ("utf-8", "utf-8-sig", "utf-16")] == [text] * 3
    assert decode("RÉSUMÉ\xa0: élagage".encode("cp1252")) == "RÉSUMÉ\xa0: élagage"
