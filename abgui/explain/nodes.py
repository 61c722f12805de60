"""What is known of any one node at a step, for someone who points at it."""

from abgui.explain.notations.choice import wording_of
from abgui.explain.terms import LETTERS, about, kind_name, mention, name, signed, statement, who_plays
from abgui.search import Backup, Trace
from abgui.search.bounds import Average, Leaf
from abgui.search.solving import wrong_sum
from abgui.support.message import Message, formula, joined, msg
from abgui.tree import CHANCE, Names, NodePath, Tree
from abgui.tree.probabilities import probability_at, shares_of


def about_node(tree: Tree, names: Names, trace: Trace | None, number: int, path: NodePath, hidden: bool) -> Message:
    """Describe a node as of a step, in sentences. `hidden` keeps back the value of a leaf that has not been read."""
    sentences = _what_it_is(tree, path, hidden=bool(hidden and trace and not trace.visit_at(path, number)))
    if (probability := probability_at(tree, path)) is not None:
        sentences.append(msg("Its probability is {probability}.", probability=probability))
    if tree[path].children and tree.player(path) is CHANCE and not shares_of(tree[path]).add_up:
        sentences.append(wrong_sum(tree, names, path))
    if tree.limit and len(path) > tree.limit:
        sentences.append(msg("It lies beyond the depth limit, so the search never sees it."))
    elif trace:
        sentences += _progress(trace, number, path)
    return joined(" ", [sentence.fill(node=mention(tree, names, path)) for sentence in sentences])


def _what_it_is(tree: Tree, path: NodePath, *, hidden: bool) -> list[Message]:
    node = tree[path]
    if not tree.is_searched_as_leaf(path):
        sentences = [who_plays(tree.player(path))]
        if node.estimate is not None and not hidden:
            sentences.append(msg("Its estimate is {value}.", value=node.estimate))
        return sentences
    if node.value is None and node.estimate is None:
        return [msg("{node} has no estimate yet.") if node.children else msg("{node} has no value yet.")]
    if hidden:
        return [msg("{node} is a leaf.") if node.estimate is None else msg("{node} is read by its estimate.")]
    if node.estimate is None:
        return [msg("{node} is a leaf worth {value}.", value=node.value)]
    return [msg("{node} is estimated at {value}.", value=node.estimate)]


def _progress(trace: Trace, number: int, path: NodePath) -> list[Message]:
    if cut := trace.skipping_cut(path, number):
        return [_why_skipped(trace, cut)]
    visit = trace.visit_at(path, number)
    if not visit:
        return [msg("The search has not come here yet.")]
    if not visit.searched:
        return [msg("It was read at step {number}.", number=visit.start)]
    known = visit.known_at(number)
    if known.exact is not None and isinstance(known.low.source, Leaf):
        if visit.node.horizon is None:
            said = msg("Its value is certain: {known}, from the leaf {leaf}.")
        else:
            said = msg("Looking this far ahead, {known}, from the leaf {leaf}.")
        said = said.fill(leaf=name(trace, known.low.source.path))
    elif known.exact is not None and isinstance(known.low.source, Average):
        said = msg("{known}: the average of the outcomes of {chance}.", chance=name(trace, known.low.source.path))
    elif visit.kind is CHANCE and number < visit.end:
        said = msg("The weighted sum so far is {sum}.", sum=visit.best_at(number))
    elif not known.relations():
        said = msg("It has no bound yet.")
    elif number < visit.end:
        said = msg("So far, {known}.")
    else:
        said = msg("We only know that {known}, because leaves under it were skipped.")
    return [said.fill(known=statement(trace, visit, known)), *wording_of(trace.tree.settings).about_visit(visit)]


def _why_skipped(trace: Trace, cut: Backup) -> Message:
    visit, rival = cut.visit, trace.notation.reason(cut).bound
    if rival:
        why = msg("{known}, while {reason}", reason=wording_of(trace.tree.settings).about_reason(trace, rival))
    else:
        why = msg("{known}, and nothing better exists for {player}", player=visit.player.name)
    return msg(
        "The {letter} cut at {at} skipped it at step {number}: {why}.",
        letter=LETTERS[visit.stopped_by],
        at=name(trace, visit),
        number=cut.number,
        why=why.fill(known=statement(trace, visit, cut.known)),
    )


def node_state(tree: Tree, trace: Trace | None, number: int, path: NodePath, hidden: bool) -> object:
    """Describe a node as of a step in a word or two, for a row of the outline."""
    node = tree[path]
    visit = trace.visit_at(path, number) if trace else None
    parts: list[object] = [kind_name(tree.player(path))] if node.children else []
    if visit and visit.searched:
        parts += [signed(sign, value) for sign, value in visit.known_at(number).relations()]
    if visit or not (hidden and trace):
        if node.estimate is not None:
            parts.append(about(node.estimate))
        elif not node.children:
            parts.append(msg("empty") if node.value is None else node.value)
    if (probability := probability_at(tree, path)) is not None:
        parts.insert(0, formula("({probability})", probability=probability))
    if trace and trace.skipping_cut(path, number):
        parts.append(msg("(skipped)"))
    return joined(" ", parts)
