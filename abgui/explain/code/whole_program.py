"""What makes the copied Python a whole program: a class of nodes, the tree itself, and the first call."""

from abgui.explain.code.listing import depth_in_code, python_value
from abgui.explain.language import Language
from abgui.search.rules import first_window
from abgui.search.sides import side_on_level
from abgui.search.solving import solve_if_possible
from abgui.support.message import msg
from abgui.tree import CHANCE, NodePath, Tree
from abgui.tree.probabilities import shares_of
from abgui.tree.values import spell

MOST_NODES = 300  # in a tree that is written into the program
_LINE = 100  # characters

# Where the tree has estimates, {parameter}, {field} and {argument} give each node one.
_TREES = """class Node:
    def __init__(self, player=None, children=(), value=None{parameter}):
        self.player = player
        self.value = value{field}
        self.children = [c if isinstance(c, Node) else Node(value=c) for c in children]


def MAX(*children{parameter}):
    return Node("MAX", children{argument})


def MIN(*children{parameter}):
    return Node("MIN", children{argument})"""

CHANCE_NODES = """def CHANCE(*outcomes{parameter}):
    node = Node("CHANCE", [child for _, child in outcomes]{argument})
    for child, (probability, _) in zip(node.children, outcomes):
        child.probability = Fraction(probability)
    return node"""

_EXAMPLE_WITH_CHANCE = 'MAX(CHANCE(("1/2", 3), ("1/2", 5)), CHANCE(("0.9", 2), ("0.1", 9)))'
_EXAMPLE = "MAX(MIN(3, 5), MIN(2, 9))"
_EXAMPLE_WITH_ESTIMATES = "MAX(MIN(3, 5, estimate=4), MIN(2, 9, estimate=6), estimate=5)"


def two_player_program(tree: Tree, say: Language) -> list[str]:
    return [*_tree_makers(tree), _trial(tree, say)]


def _tree_makers(tree: Tree) -> list[str]:
    parameter = field = argument = ""
    if tree.reads_estimates:
        parameter, field, argument = ", estimate=None", "\n        self.estimate = estimate", ", estimate=estimate"
    makers = [_TREES, CHANCE_NODES] if tree.has_chance else [_TREES]
    return [maker.format(parameter=parameter, field=field, argument=argument) for maker in makers]


def _trial(tree: Tree, say: Language) -> str:
    arguments, side = ["tree"], side_on_level(tree, 0)
    if tree.settings.prunes:
        arguments += [python_value(end, is_summed=tree.has_chance) for end in side.window(first_window(tree.settings))]
    if tree.settings.is_negamax:
        arguments.append(str(side.value(1)))
    if (depth := depth_in_code(tree)) is not None:
        arguments.append(str(depth))
    call = f"print({'negamax' if tree.settings.is_negamax else 'value'}({', '.join(arguments)}))"
    for candidate in (tree, tree.searched):  # With what lies beyond the limit, a student can try other depths.
        will_do = candidate is tree.searched or not candidate.root.empty
        if 1 < candidate.root.size <= MOST_NODES and will_do and solve_if_possible(tree):
            return f"tree = {_written(candidate, (), '', is_summed=tree.has_chance)}\n{call}"
    example = _EXAMPLE_WITH_CHANCE if tree.has_chance else _EXAMPLE
    if tree.reads_estimates:
        example = _EXAMPLE_WITH_ESTIMATES
    return f"# {say(msg('An example: put your own tree here.'))}\ntree = {example}\n{call}"


def _written(tree: Tree, path: NodePath, indent: str, *, is_summed: bool) -> str:
    node = tree[path]
    if node.value is not None:
        return python_value(node.value, is_summed=is_summed)
    if not node.children and node.estimate is None:  # The search never reads it.
        return "None"
    inner = indent + "    "
    children = [_written(tree, (*path, index), inner, is_summed=is_summed) for index in range(len(node.children))]
    if tree.player(path) is CHANCE:
        probabilities = map(shares_of(node).of, node.children)
        children = [f'("{spell(each)}", {child})' for each, child in zip(probabilities, children, strict=True)]
    if node.estimate is not None and tree.reads_estimates:
        children.append(f"estimate={python_value(node.estimate, is_summed=is_summed)}")
    player = tree.player(path).name
    on_one_line = f"{player}({', '.join(children)})"
    if len(inner + on_one_line) <= _LINE and "\n" not in on_one_line:
        return on_one_line
    return f"{player}(\n" + "".join(f"{inner}{child},\n" for child in children) + f"{indent})"
