"""The cases of a what-if, in sentences."""

from abgui.analysis.what_if import Case
from abgui.explain.language import Mark, joined
from abgui.explain.terms import in_a_formula, mention, move_into
from abgui.support.message import Count, Message, formula, msg, some_of
from abgui.support.progress import report
from abgui.tree.names import Names
from abgui.tree.navigation import leaf_paths
from abgui.tree.tree import NodePath, Tree

_LEAVES_NAMED = 14


def case_sentences(tree: Tree, leaf: NodePath, found: list[Case]) -> list[Message]:
    """Each stands alone, since a reader may look at only one."""
    names, tree = Names(tree), tree.searched
    paths = leaf_paths(tree)
    this, own_column = mention(tree, names, leaf), paths.index(leaf)

    its_value = in_a_formula(tree, names, leaf)

    def listed(columns: list[int]) -> list[object]:
        return some_of([mention(tree, names, paths[column]) for column in columns[:_LEAVES_NAMED]], len(columns))

    sentences = []
    for case in found:
        report(0)
        root = its_value if case.value is None else Mark(case.value)
        said = [_outcome(tree, len(found)).fill(leaf=this, condition=_condition(tree, case, its_value), root=root)]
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


def _condition(tree: Tree, case: Case, leaf: Mark) -> Mark:
    if case.low == case.high:
        template = "{leaf} = {low}"
    elif case.low == tree.settings.low and case.low_included:
        template = "{leaf} {to} {high}"
    elif case.high == tree.settings.high and case.high_included:
        template = "{leaf} ≥ {low}" if case.low_included else "{leaf} > {low}"
    else:
        template = "{low} {since} {leaf} {to} {high}"
    signs = {"since": "≤" if case.low_included else "<", "to": "≤" if case.high_included else "<"}
    return Mark(formula(template, leaf=leaf, low=case.low, high=case.high, **signs))
