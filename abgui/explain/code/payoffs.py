"""Max^n as code, with the lines and the calls of each of its steps."""

from abgui.explain.code.languages import CodeLanguage
from abgui.explain.code.listing import CodeLine, Function, Job, python_value
from abgui.explain.code.running import Moment, Ran, StackFrame
from abgui.explain.code.whole_program import CHANCE_NODES, MOST_NODES
from abgui.explain.language import Language
from abgui.explain.terms import tuple_of
from abgui.search import Window
from abgui.search.payoffs import PayoffTrace
from abgui.support.message import formula, msg
from abgui.tree import CHANCE, NodePath, Tree
from abgui.tree.probabilities import shares_of
from abgui.tree.values import spell

_NODES = """class Node:
    def __init__(self, player, children=(), payoffs=None):
        self.player = player
        self.payoffs = payoffs
        self.children = [c if isinstance(c, Node) else Node(None, payoffs=c) for c in children]"""
_EXAMPLE = "Node(0, [Node(1, [(3, 8), (8, 3)]), Node(1, [(5, 5), (2, 10)])])"


def payoff_listing(tree: Tree, language: CodeLanguage) -> list[Function]:
    choosing, averaging = _python(tree) if language is CodeLanguage.PYTHON else _pseudocode(tree)
    if tree.has_chance:
        return [choosing, averaging]
    return [choosing._replace(lines=[line for line in choosing.lines if line.job is not Job.CALL_CHANCE])]


def _pseudocode(tree: Tree) -> tuple[Function, Function]:
    loop = msg("for each child of node") if tree.settings.way > 0 else msg("for each child, from the right")
    choosing = [
        CodeLine(Job.HEADING, 0, msg("MAXN(node)")),
        CodeLine(Job.READ_LEAF, 1, msg("if node is a leaf: return its payoffs"), is_test=True),
        CodeLine(Job.CALL_CHANCE, 1, msg("if chance: return CHANCE(node)"), is_test=True),
        CodeLine(Job.START, 1, msg("p, v ← its player, nothing")),
        CodeLine(Job.LOOP, 1, loop),
        CodeLine(Job.KEEP_BEST, 2, msg("w ← MAXN(child)")),
        CodeLine(Job.UPDATE, 2, msg("if no v or w[p] > v[p]: v ← w"), is_test=True),
        CodeLine(Job.RETURN, 1, msg("return {value}", value="v")),
    ]
    averaging = [
        CodeLine(Job.HEADING, 0, formula("{name}({node})", name=msg("CHANCE"), node=msg("node"))),
        CodeLine(Job.START, 1, msg("v ← 0 for each player")),
        CodeLine(Job.LOOP, 1, loop),
        CodeLine(Job.KEEP_BEST, 2, msg("w ← MAXN(child)")),
        CodeLine(Job.KEEP_BEST, 2, msg("v ← v + its probability × w")),
        CodeLine(Job.RETURN, 1, msg("return {value}", value="v")),
    ]
    return Function(None, "MAXN", choosing), Function(CHANCE, msg("CHANCE"), averaging)


def _python(tree: Tree) -> tuple[Function, Function]:
    loop = "for child in node.children:" if tree.settings.way > 0 else "for child in reversed(node.children):"
    choosing = [
        CodeLine(Job.HEADING, 0, "def maxn(node):"),
        CodeLine(Job.READ_LEAF, 1, "if not node.children:", is_test=True),
        CodeLine(Job.READ_LEAF, 2, "return node.payoffs", is_under_test=True),
        CodeLine(Job.CALL_CHANCE, 1, 'if node.player == "CHANCE":', is_test=True),
        CodeLine(Job.CALL_CHANCE, 2, "return average(node)", is_under_test=True),
        CodeLine(Job.START, 1, "p, v = node.player, None"),
        CodeLine(Job.LOOP, 1, loop),
        CodeLine(Job.KEEP_BEST, 2, "w = maxn(child)"),
        CodeLine(Job.UPDATE, 2, "if v is None or w[p] > v[p]:", is_test=True),
        CodeLine(Job.UPDATE, 3, "v = w", is_under_test=True),
        CodeLine(Job.RETURN, 1, "return v"),
    ]
    averaging = [
        CodeLine(Job.HEADING, 0, "def average(node):"),
        CodeLine(Job.START, 1, f"v = [0] * {len(tree.players)}"),
        CodeLine(Job.LOOP, 1, loop),
        CodeLine(Job.KEEP_BEST, 2, "p, w = child.probability, maxn(child)"),
        CodeLine(Job.KEEP_BEST, 2, "v = [s + p * x for s, x in zip(v, w)]"),
        CodeLine(Job.RETURN, 1, "return tuple(v)"),
    ]
    return Function(None, "maxn", choosing), Function(CHANCE, "average", averaging)


def payoff_moment(trace: PayoffTrace, number: int) -> Moment:
    """The lines that a step runs, and the open calls."""
    if number == 0:
        return Moment(None, {}, [])
    if number == trace.last:
        return Moment(None, {}, [_frame(trace, (), number)])
    path, child, count, _ = trace.step(number)
    stack = [_frame(trace, path[:depth], number) for depth in range(len(path) + 1)]
    if child is None:
        return Moment(None, {None: Ran([Job.READ_LEAF], Job.READ_LEAF)}, stack)
    jobs = [Job.KEEP_BEST, Job.UPDATE, *([Job.RETURN] if count == len(trace.tree[path].children) else [])]
    is_taken = trace.so_far(path, count)[1] == child[-1]
    return Moment(stack[-1].function, {stack[-1].function: Ran(jobs, Job.UPDATE if is_taken else None)}, stack)


def _frame(trace: PayoffTrace, path: NodePath, number: int) -> StackFrame:
    count, node = trace.searched_by(path, number), trace.tree[path]
    so_far = tuple_of(trace.so_far(path, count)[0]) if count else None
    returned = tuple_of(trace.payoffs(path)) if trace.end(path) <= number else None
    function = CHANCE if node.children and trace.tree.turn(path) is CHANCE else None
    return StackFrame(path, function, None if returned else so_far, Window(), returned)


def payoff_program(tree: Tree, say: Language) -> list[str]:
    """What makes the copied Python a whole program."""
    makers = [_NODES, CHANCE_NODES.format(parameter="", argument="")] if tree.has_chance else [_NODES]
    if tree.root.empty or not 1 < tree.root.size <= MOST_NODES:
        return [*makers, f"# {say(msg('An example: put your own tree here.'))}\ntree = {_EXAMPLE}\nprint(maxn(tree))"]
    return [
        *makers,
        f"# {say(msg('Players are numbered from 0.'))}\ntree = {_written(tree, (), '')}\nprint(maxn(tree))",
    ]


def _written(tree: Tree, path: NodePath, indent: str) -> str:
    node, turn, inner = tree[path], tree.turn(path), indent + "    "
    if not node.children:
        return f"({', '.join(python_value(payoff, is_summed=tree.has_chance) for payoff in node.payoffs)})"
    children = [_written(tree, (*path, index), inner) for index in range(len(node.children))]
    if turn is CHANCE:
        shares = map(shares_of(node).of, node.children)
        children = [f'("{spell(share)}", {child})' for share, child in zip(shares, children, strict=True)]
    opening, closing = ("CHANCE(", ")") if turn is CHANCE else (f"Node({int(turn) - 1}, [", "])")
    if node.height == 1:
        return opening + ", ".join(children) + closing
    return opening + "".join(f"\n{inner}{child}," for child in children) + f"\n{indent}{closing}"
