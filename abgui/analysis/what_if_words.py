"""The cases of a what-if, in sentences."""

from fractions import Fraction

from abgui.analysis.cases import THE_LEAF, Case, Linear
from abgui.explain.language import Mark, joined
from abgui.explain.terms import amount, in_a_formula, mention, move_into
from abgui.support.message import Count, Message, formula, msg, some_of
from abgui.support.progress import report
from abgui.tree.arithmetic import spelt_like
from abgui.tree.names import Names
from abgui.tree.navigation import leaf_paths
from abgui.tree.tree import NodePath, Tree

_LEAVES_NAMED = 14


def case_sentences(tree: Tree, leaf: NodePath, found: list[Case], called: str = "") -> list[Message]:
    """Each stands alone, since a reader may look at only one. The leaf's value may be `called` by a letter."""
    names, tree = Names(tree), tree.searched
    paths = leaf_paths(tree)
    this, own_column = mention(tree, names, leaf), paths.index(leaf)

    its_value = Mark(called) if called else in_a_formula(tree, names, leaf)

    def listed(columns: list[int]) -> list[object]:
        return some_of([mention(tree, names, paths[column]) for column in columns[:_LEAVES_NAMED]], len(columns))

    sentences = []
    for case in found:
        report(0)
        root = _moving(case.value, its_value) if isinstance(case.value, Linear) else Mark(amount(tree, case.value))
        condition = _condition(case, its_value, is_first=case is found[0], is_last=case is found[-1])
        said = [_outcome(tree, len(found)).fill(leaf=its_value if called else this, condition=condition, root=root)]
        if case.best_move is not None:
            said.append(msg("The search chooses {move}.", move=move_into(tree, names, (case.best_move,))))
        if own_column not in case.leaves_read:
            said.append(msg("{leaf} is skipped before it is read, so no value of it matters.", leaf=this))
        elif skipped := sorted(set(range(len(paths))) - set(case.leaves_read)):
            said.append(
                msg(
                    "It reads {read} of the {total} leaves, and skips {leaves}.",
                    read=Count(len(case.leaves_read)),
                    total=Count(len(paths)),
                    leaves=listed(skipped),
                )
            )
        else:
            said.append(msg("No leaf is skipped."))
        sentences.append(joined(" ", said))
    return sentences


def _outcome(tree: Tree, count: int) -> Message:
    if tree.reads_estimates and count == 1:
        return msg("Whatever {leaf} is, this depth gives the root {root}.")
    if tree.reads_estimates:
        return msg("If {condition}, this depth gives the root {root}.")
    if count == 1:
        return msg("Whatever {leaf} is, the root is worth {root}.")
    return msg("If {condition}, the root is worth {root}.")


def _moving(root: Linear, leaf: Mark) -> Mark:
    """`E`, or `0.5 × E − 1`."""
    if root == THE_LEAF:
        return leaf
    term = formula("{times} × {leaf}", times=root.times, leaf=leaf.content)
    if not root.plus:
        return Mark(term)
    size = spelt_like(abs(Fraction(root.plus)), root.plus)
    return Mark(formula("{term} + {size}" if root.plus > 0 else "{term} − {size}", term=term, size=size))


def _condition(case: Case, leaf: Mark, *, is_first: bool, is_last: bool) -> Mark:
    if case.low == case.high:
        template = "{leaf} = {low}"
    elif is_first:
        template = "{leaf} {to} {high}"
    elif is_last:
        template = "{leaf} ≥ {low}" if case.low_included else "{leaf} > {low}"
    else:
        template = "{low} {since} {leaf} {to} {high}"
    signs = {"since": "≤" if case.low_included else "<", "to": "≤" if case.high_included else "<"}
    return Mark(formula(template, leaf=leaf, low=case.low, high=case.high, **signs))
