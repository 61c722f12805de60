import json
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import pytest

from abgui.explain.language import language
from abgui.formats.reading import read_any, read_text
from abgui.formats.typed import errors, source
from abgui.support import progress
from abgui.support.limits import MAX_BYTES
from abgui.support.message import Refusal
from abgui.tree.values import INF
from tests.support.trees import DATA, LESSON, lesson, nested

CASES = json.loads((DATA / "typed.json").read_text(encoding="utf-8"), parse_float=Decimal)
REFUSALS = {
    "unclosed bracket": "Line 1, column 1: This “[” is never closed",
    "empty list": "Line 1, column 8: This node has neither children nor a value",
    "not a number": "Line 1, column 11: “nan” is not a value",
    "undefined child": "Line 1, column 8: “c”, a child of “a”, is never defined",
    "two roots": "Line 2, column 1: a and b have no parent",
    "cycle": "Line 3, column 5: There is a cycle through a and b",
    "two trees": "Line 2, column 1: A second tree starts here",
    "empty text": "there is no tree in it",
}
PLAIN = [[4, -7], [1, 9]]
SAMPLES = {
    "list": "[[4, -7],\n [1, 9]]\n",
    "lisp": "(A (B 4 -7)\n   (C 1 9))\n",
    "pairs": 'tree = ("A", [\n  ("B", [4, -7]),\n  ("C", [("x", 1), 9])])\n',
    "objects": '{"name": "A", "children": [\n{"children": [4, {"value": -7}]},\n{"children": [1, 9]}]}\n',
    "dictionary": '{"A": ["B", "C"],\n "B": [4, -7],\n "C": [1, 9]}\n',
    "table": "A: B, C\nB: 4, -7\nC: x, 9\nx = 1\n",
    "outline": "A MAX\n  B\n    D = 4\n    -7\n  C: 1, 9\n",
    "bullets": "- A\n  - B\n    - 4\n    - -7\n  - C\n    - 1\n    - 9\n",
    "drawn": "A\n├── B\n│   ├── 4\n│   └── -7\n└── C\n    ├── 1\n    └── 9\n",
    "dot": 'digraph {\n  A -> {B C};\n  B -> 4; B -> x;\n  x [label="-7"];\n  C -> 1; C -> 9;\n}\n',
    "mermaid": 'graph TD\n  A --> B\n  A -->|right| C((C))\n  B --> x[4] & y["-7"]\n  C --> 1; C --> 9\n',
}
MESS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "curly quotes": lambda text: text.replace('"', "”").encode(),
    "minus signs": lambda text: text.replace("-7", "−7").encode(),
    "dashes": lambda text: text.replace("-", "–").encode(),
    "capitals": lambda text: text.upper().encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "  \n\n")).encode(),
    "comments": lambda text: ("# sheet 2\n" + text.replace("\n", " # see [1, 2]; then\n// more\n")).encode(),
    "indented": lambda text: ("    " + text.replace("\n", "\n    ")).encode(),
    "title": lambda text: f"Exercise 2: pruning (10 points)\n{text}".encode(),
    "fence": lambda text: f"Here it is:\n\n```text\n{text}```\nGood luck.\n".encode(),
}


def tree(text):
    return read_text(text).tree


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read_text(text)
    return language("en")(caught.value.message)


def with_infinities(item):
    return (
        list(map(with_infinities, item)) if isinstance(item, list) else float(item) if isinstance(item, str) else item
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["form"])
def test_each_way_of_typing_gives_its_tree_or_its_refusal(case):
    if "refuse" in case:
        assert REFUSALS[case["form"]] in refusal(case["text"])
    else:
        read, is_tree_file, *_ = read_any(case["text"].encode())
        assert nested(read.root) == with_infinities(case["tree"])
        assert (read.levels, is_tree_file) == ((case.get("root", "max"),), False)


@pytest.mark.parametrize("mess", MESS)
@pytest.mark.parametrize("kind", SAMPLES)
def test_ordinary_mess_changes_nothing(kind, mess):
    read = read_any(MESS[mess](SAMPLES[kind])).tree
    assert (nested(read.root), read.levels) == (PLAIN, ("max",))


@pytest.mark.parametrize("kind", SAMPLES)
def test_lines_above_give_the_title_and_the_first_player(kind):
    read = tree("Élagage, feuille 2\nMIN commence\n\n" + SAMPLES[kind].replace(" MAX", ""))
    assert (read.title, read.levels, read.notes, nested(read.root)) == ("Élagage, feuille 2", ("min",), "", PLAIN)


def test_windows_1252_is_read():
    assert read_any("Nœud\n(“é”, [–1, 2])".encode("cp1252")).tree.root.name == "é"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5", 5),
        ("{{4, -7}, {1, 9}};", PLAIN),
        ("const tree = [[4, -7], [1, 9]];", PLAIN),
        ("tree =\n  [[4, -7], [1, 9]]", PLAIN),
        ("Exercise 1: [[4, -7], [1, 9]]", PLAIN),
        ("Source: Smith\n[[4, -7], [1, 9]]", PLAIN),
        ("(A(B 4 -7)(C 1 9))", PLAIN),
        (";; sheet\n((4 -7) ; left side\n (1 9))", PLAIN),
        ("(list '(4 -7) '(1 9))", PLAIN),
        ("(define tree '((4 -7) (1 9)))", PLAIN),
        ("A\n  B (4, -7)\n  C (1 9)", PLAIN),
        ("A\n  [4, -7]\n  [1, 9]", PLAIN),
        ("max(min(4, -7), min(1, 9))", PLAIN),
        ("A[B[4, -7], C[x=1, y=9]]", PLAIN),
        ("Node('A', [Node('B', [Leaf(4), Leaf(-7)]), Node([1, 9])])", PLAIN),
        ("{'A': {'B': {'D': 4, 'E': -7}, 'C': [1, 9]}}", PLAIN),
        ('{"tree": [["4", "-7"], ["1", "9"]]}', PLAIN),
        ("[float('-inf'), -math.inf, 1/3, None, ?, - 2]", [-INF, -INF, Fraction(1, 3), None, None, -2]),
        ('["inf", "1/3", 2]', [INF, Fraction(1, 3), 2]),
        ("(MAX (MIN 3) (x 4))", [[3], 4]),
        ("A -> B\nA -> C\nB -> 4, -7\nC → 1 9", PLAIN),
        ("a: B, C\nb: 4 -7\nc: 1 9", PLAIN),
        ("A: B,C\nB: 4,-7\nC: 1,9", PLAIN),
        ("B = [4, -7]\nC = [1, 9]\nA = [B, C]", PLAIN),
        ("A: B C\n  B: 4 -7\n  C: 1 9", PLAIN),
        ("| Node | Children |\n|---|---|\n| A | B, C |\n| B | 4, -7 |\n| C | 1, 9 |", PLAIN),
        ("A\tB\tC\nB\t4\t-7\nC\t1\t9", PLAIN),
        ("A: x; 1,5\nx = 0,5", [Decimal("0.5"), Decimal("1.5")]),
        ("A\n|-- B\n|   |-- 4\n|   `-- -7\n|\n`-- C\n    +-- D (1)\n    \\-- E 9", PLAIN),
        ("[MAX] A\n\t[MIN] B [4, -7]\n\tC:\n\t\t1\n\t\t9", PLAIN),
        ("A\n1. B: [4, -7]\n2. C -> 1, 9", PLAIN),
        ("strict graph G { a -- b -- 4; a -- b; b -- -7; a:s -- c; c -- {1 9} }", PLAIN),
        ('digraph { a -> {x y}; x -> y [style=invis]; x [label=<<b>4</b>>] y [label="E\\n7"] }', [4, 7]),
    ],
)
def test_other_habits_are_read(text, expected):
    assert nested(tree(text).root) == expected


@pytest.mark.parametrize(
    "text",
    [
        "A (MIN)\n  [left] B: x=4, 7\n  [right] 2",
        "A MIN\n  left -> B\n    x: 4\n    7\n  (move: right) = 2",
        "root: min\n{'A': {'left': 'B', 'right': 2}, 'B': ['x', 7], 'x': 4}",
        "{name: 'A', type: 'MIN', children: [{id: 'B', move: 'left', children: [('x', 4), 7]}, {move: right, val: 2}]}",
        'digraph { A [shape=invtriangle]; A -> B [label=left]; A -> 2 [label=right]; B -> {n 7}; n [label="x = 4"] }',
    ],
)
def test_names_moves_and_players_are_kept(text):
    read = tree(text)
    labels = [(node.name, node.move, node.player) for _, node in read.root.walk()]
    assert labels == [("A", "", None), ("B", "left", None), ("x", "", None), ("", "", None), ("", "right", None)]
    assert read.levels == ("min",)


def test_marks_become_levels_where_a_level_agrees():
    read = tree("(MAX (MAX (MIN 1 2) (MAX 3 4)) (MAX 5 6))")
    assert read.levels == ("max", "max")
    assert [path for path, node in read.root.walk() if node.player] == [(0, 1)]
    assert tree("[max(1, 2), max(3, 4)]").levels == ("min",)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("[[1, 2), 3]", (1, 7), "A “]” is missing"),
        ("[1, 2]]", (1, 7), "not expected"),
        ("[1,, 2]", (1, 4), "not expected"),
        ("[1, 'a]", (1, 5), "never closed"),
        ("[[x, 7], [1, 9]]", (1, 3), "a name or a value"),
        ("('1', [2, 3])", (1, 2), "a name or a value"),
        ("[nan, 1]", (1, 2), "not a value"),
        ("(0,5 1,5)", (1, 2), "one value or two"),
        ("[1,000, 2]", (1, 2), "one value or two"),
        ("[[1,2];[3,4]]", (1, 3), "one value or two"),
        ("[1 000, 2]", (1, 2), "Add a comma"),
        ("(A (B (1 2)) (C 3 4))", (1, 7), "one child, or all the children"),
        ("1, 2],\n[3, 4]", (1, 1), "not the start of a tree"),
        ("Dear all,\nsee you soon", (1, 1), "not the start of a tree"),
        ("A tree for MIN\n[1, 2]", (1, 1), "who starts"),
        ("root MIN\n(MAX 1 2)", (1, 1), "both MAX and MIN"),
        ('{"name": "A", "childs": [1]}', (1, 25), "“childs” is unknown"),
        ('{"value": 3, "children": [1]}', (1, 1), "both a value and children"),
        ("A: B 1\nB: 4,7", (2, 4), "one value or two"),
        ("A: B C\nB 1 2\nC: 3 4", (2, 1), "not a row"),
        ("A: B\nB: 1 2\nB: 3 4", (3, 1), "defined twice"),
        ("1: 2 3\n2: 4 5", (1, 1), "cannot name a node"),
        ("r: 1 2\na: b\nb: a", (3, 4), "cycle through a and b"),
        ("A\n    1\n  2", (3, 3), "does not line up"),
        ("A\n  - 1\n  2", (3, 3), "does not line up"),
        ("A\n  B\n  2", (2, 3), "“B” has neither"),
        ("A\n  B 4 7\n  2", (2, 4), "“4 7” is not a value"),
        ("A\n  B (x, 7)\n  2", (2, 3), "not a value"),
        ("A = 3\n  1\n  2", (1, 1), "both a value and children"),
        ("A\n  1\nB\n  2", (3, 1), "second tree"),
        ("My tree\n  A\n    1\n    2", (1, 1), "a title or the root"),
        ("digraph {\n a -> b }", (2, 7), "“b” has neither"),
        ("digraph { a -> 1; 2 }", (1, 19), "no parent"),
        ("digraph { a -> 1 [label] }", (1, 19), "not expected"),
        ("digraph { a -> 1", (1, 9), "never closed"),
        ("```\n[1, 2]\n```\n```\n[3]\n```", (4, 1), "second block"),
        ("```\n[1, 2]\n```\nor [3, 4]", (4, 4), "second tree"),
        ("[1, 1e999999999]", (1, 5), "100 digits"),
    ],
)
def test_a_refusal_gives_cause_and_place(text, place, cause):
    said = refusal(text)
    assert said.startswith("Line {}, column {}: ".format(*place))
    assert cause in said


def chains(levels):
    return [
        "[" * levels + "1" + "]" * levels,
        '("a", [' * levels + '("b", 1)' + "])" * levels,
        '{"children": [' * levels + "1" + "]}" * levels,
        "".join(f"n{level}: [n{level + 1}]\n" for level in range(levels)) + f"n{levels} = 1",
        "".join(" " * level + "a\n" for level in range(levels)) + " " * levels + "1",
        "digraph {" + "".join(f"n{level} -> " for level in range(levels)) + "1}",
    ]


def test_the_limit_on_levels_is_exact():
    assert {tree(text).root.height for text in chains(100)} == {100}
    for text in (*chains(101), *chains(2000), "[" * 100_000, "digraph " + "{" * 100_000):
        assert "at most 100 levels" in refusal(text)


def test_shared_nodes_are_counted_before_they_are_expanded():
    rows = [f"n{level} -> n{level + 1}, n{level + 1}\n" for level in range(60)]
    assert "2,000,000 nodes" in refusal("".join(rows) + "n60 = 1")
    assert "2,000,000 nodes" in refusal("digraph {" + "".join(rows) + "n60 [label=1]}")


@pytest.mark.parametrize(
    "text", ["[" + "1," * 9000, "A: " + "1 " * 9000, "A\n" + " 1\n" * 9000, "digraph {" + "a -> 1;" * 9000]
)
def test_too_many_nodes_are_refused_without_reading_on(monkeypatch, text):
    monkeypatch.setattr(errors, "MAX_NODES", 1000)
    assert " nodes." in refusal(text + "]]")


def test_too_much_text_is_refused():
    assert "256 MiB" in refusal(" " * (MAX_BYTES + 1))


@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
def test_reading_can_be_cancelled(text):
    def cancel(done, total):
        raise progress.Cancelled

    with progress.watched_by(cancel), pytest.raises(progress.Cancelled):
        read_text(text)


def test_a_tree_file_is_recognised_however_it_comes():
    text = LESSON.read_text(encoding="utf-8")
    for data in (text.encode(), text.encode("utf-16"), json.dumps(json.loads(text), sort_keys=True).encode()):
        assert read_any(data).is_tree_file
    fenced = read_text(f"Look:\n```json\n{text}```")
    assert fenced.tree.same_as(lesson())
    assert not fenced.is_tree_file
    assert "Line 3, column" in refusal('\n```\n{"format": "abgui-tree" "version": 1}\n```')
    assert "it lacks" in refusal('{"version": 1, "tree": 3}')


def test_a_tree_file_does_not_load_the_other_readers():
    script = (
        "import sys; from abgui.formats.reading import read_any; read_any(sys.stdin.buffer.read());"
        "assert 'abgui.formats.typed' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], input=LESSON.read_bytes(), cwd=DATA.parent.parent, check=True)


@pytest.mark.parametrize(
    "title", ["Exercise: pruning", "TD 3 : élagage", "TD3 : élagage alpha-bêta", "Minimax: a small example"]
)
@pytest.mark.parametrize(
    "table",
    [
        SAMPLES["table"],
        "B -> 4 -7\nC -> 1 9\nA -> B C",
        "  A: [B, C]\n  B: [4, -7]\n  C: [1, 9]",
        "| Node | Children |\n|---|---|\n| A | B, C |\n| B | 4, -7 |\n| C | 1, 9 |",
    ],
)
def test_a_title_shaped_like_a_row_is_a_title(title, table):
    read = tree(f"{title}\n{table}")
    assert (read.title, read.root.same_as(tree(table).root)) == (title, True)


def test_a_row_is_not_taken_for_a_title():
    assert tree("Exercise: pruning\npruning: 1 2").root.name == "Exercise"
    assert tree("Source: 1\nA: source 2").root.size == 3
    for row in ("Root: Left", "Exercise: B typo", "Example: 3 5", "R: typo"):
        assert refusal(f"{row}\n{SAMPLES['table']}")


def limit_nodes(monkeypatch, most):
    for module in (errors, source):
        monkeypatch.setattr(module, "MAX_NODES", most)


@pytest.mark.parametrize(
    "text",
    [
        "[x y z, " + "[1, 2], " * 40 + "]",
        "(A (B) " + "(B 1 2) " * 40 + ")",
        '{"children": [{"odd": 1}, ' + '{"name": "a", "value": 0}, ' * 120 + "]}",
        "A: 1x " + "1 " * 120,
        "A: 1x\n" + "B: 1, 2\n" * 40,
        "A\n  B\n" + "  1\n" * 120,
        "digraph { ! " + "a -> 1; " * 100 + "}",
    ],
)
def test_nodes_are_counted_before_anything_is_read(monkeypatch, text):
    limit_nodes(monkeypatch, 100)
    assert " nodes." in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        *SAMPLES.values(),
        *(case["text"] for case in CASES if "refuse" not in case),
        '[("n-1", 3), Leaf(4), {name: 5, value: 1 / 3}, ("[[1, 2]]", 6)] # [1, 2, 3]',
        'digraph { a -> 1 [label="-> -> ->"] /* a -> 2 -> 3 */ }',
    ],
)
def test_counting_ahead_never_refuses_a_tree_at_the_limit(monkeypatch, text):
    size = tree(text).root.size
    limit_nodes(monkeypatch, size)
    assert tree(text).root.size == size


def test_endless_comments_and_attributes_are_refused(monkeypatch):
    for comment in ("/* 2", "/*" + " *" * 100_001 + " */"):
        assert refusal(f"[1, {comment}]").startswith("Line 1, column 5: This comment is never closed")
    for attributes in ("[" + "a=b " * 1001 + "]", "[" + "a=b " * 2000, "[a=b]" * 1001):
        assert "at most 1,000 attributes" in refusal(f"digraph {{ A {attributes}; A -> 1 }}")
    assert tree("digraph { A [" + "a=b " * 1000 + "]; A -> 1 /*** x **/ }").root.size == 2
    monkeypatch.setattr(source, "_MOST_MARKS", 100)
    for text in ("[1, " + "/**/" * 30 + "2]", "A: " + "1 " * 200):
        assert "too many lines or items" in refusal(text)


def test_a_zero_width_space_before_an_indent_hides_no_line():
    assert nested(tree("A\n  1\n\u200b  2\n\u200b \n  3").root) == [1, 2, 3]


@pytest.mark.parametrize(
    "text",
    [
        "[[1 000 ; 2 500] ; [3 ; 4]]",
        "[2\u00a0500; 3]",
        "((1\u202f500 2) (3 4))",
        "(1 000 2)",
        "A: B; C\nB: 2 500; 3\nC = 1",
    ],
)
def test_a_space_that_may_group_thousands_is_never_taken_for_a_separator(text):
    with pytest.raises(Refusal) as caught:
        read_text(text)
    assert "could be one value or two. Remove the space" in language("en")(caught.value.message)


def test_section_numbers_are_no_part_of_a_name():
    tree = read_text("1. A\n  1.1 B\n    1.1.1 D = 3\n    1.1.2. E = 5\n  1.2 C = 4\n").tree
    assert ([node.name for _, node in tree.root.walk()], nested(tree.root)) == (list("ABDEC"), [[3, 5], 4])
