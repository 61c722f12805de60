"""A tree or one of its nodes in words: for someone who points at it or cannot see it, and to show how it was read."""

from abgui.explain.notations.choice import wording_of
from abgui.explain.positions import why_scored
from abgui.explain.terms import (
    about,
    cut_letter,
    in_a_formula,
    is_on_the_range,
    mention,
    move_into,
    name,
    player_name,
    signed,
    statement,
    tuple_of,
    who_plays,
)
from abgui.search import Backup, Trace
from abgui.search.bounds import Average, Leaf
from abgui.search.solving import wrong_sum
from abgui.support.message import Message, formula, joined, msg, msg_n
from abgui.tree import CHANCE, Names, NodePath, ReadingOrder, Tree
from abgui.tree.folding import fold_depth
from abgui.tree.probabilities import probability_at, shares_of

IN_WORDS = msg("The tree in words")


def about_node(tree: Tree, names: Names, trace: Trace | None, number: int, path: NodePath, hidden: bool) -> Message:
    """Describe a node as of a step, in sentences. `hidden` keeps back the value of a leaf that has not been read."""
    sentences = _what_it_is(tree, path, hidden=hidden and not (trace and trace.visit_at(path, number)))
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
        sentences = [who_plays(tree, path)]
        if node.estimate is not None and not hidden:
            sentences.append(msg("Its estimate is {value}.", value=node.estimate))
        return sentences
    if node.payoffs:
        return [
            msg("{node} is a leaf.")
            if hidden
            else msg("{node} is a leaf that gives {payoffs}.", payoffs=tuple_of(node.payoffs))
        ]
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
    if path == trace.needed:
        return [msg("The search is waiting for it.")]
    if not visit.searched:
        read = msg("It was read at step {number}.", number=visit.start)
        return [read, *wording_of(trace.tree.settings).on_reading(visit)]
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
    said = msg("The {letter} cut at {at} skipped it at step {number}: {why}.")
    if is_on_the_range(visit):
        said = msg("The cut at {at} skipped it at step {number}: {why}.")
    return said.fill(
        letter=cut_letter(visit),
        at=name(trace, visit),
        number=cut.number,
        why=why.fill(known=statement(trace, visit, cut.known)),
    )


def node_state(tree: Tree, trace: Trace | None, number: int, path: NodePath, hidden: bool) -> object:
    """Describe a node as of a step in a word or two, for a row of the outline."""
    node = tree[path]
    visit = trace.visit_at(path, number) if trace else None
    parts: list[object] = [player_name(tree, tree.turn(path))] if node.children else []
    if visit and visit.searched:
        parts += [signed(sign, value) for sign, value in visit.side.relations(visit.known_at(number).relations())]
    if visit or not hidden:
        if node.estimate is not None:
            parts.append(about(node.estimate))
        elif node.payoffs:
            parts.append(tuple_of(node.payoffs))
        elif not node.children:
            parts.append(msg("empty") if node.value is None else node.value)
    if (probability := probability_at(tree, path)) is not None:
        parts.insert(0, formula("({probability})", probability=probability))
    if trace and trace.skipping_cut(path, number):
        parts.append(msg("(skipped)"))
    return joined(" ", parts)


def description(whole: Tree, unknown: NodePath | None = None, *, every_estimate: bool = False) -> list[Message]:
    """A line for each inner node, level by level. It says all that the blank picture shows, and no more.

    The picture leaves out a game's own estimate of a node, unless the search reads it.
    """
    tree, names = whole.searched if fold_depth(whole) else whole, Names(whole)

    def with_details(path: NodePath) -> Message:
        node, name = tree[path], in_a_formula(tree, names, path)
        is_read = whole.is_searched_as_leaf(path)
        if path == unknown:
            said = formula("{node} = x", node=name)
        elif node.estimate is not None and (is_read or every_estimate or not why_scored(whole, path)):
            said = formula("{node} {about}", node=name, about=about(node.estimate))
        elif node.is_settled:
            said = formula("{node} = {value}", node=name, value=tuple_of(node.payoffs) if node.payoffs else node.value)
        else:
            said = formula("{node}", node=mention(tree, names, path))
        details = []
        if path and node.move:
            details.append(msg("move {move}", move=move_into(tree, names, path).content))
        if (probability := probability_at(tree, path)) is not None:
            details.append(msg("probability {probability}", probability=probability))
        if node.board:
            details.append(msg("board {rows}", rows=node.board))
        return formula("{node} ({details})", node=said, details=joined(" · ", details)) if details else said

    lines = [msg("The root is {node}.", node=with_details(()))]
    for path in sorted((path for path, _ in tree.root.walk(lambda node: node.children)), key=len):
        children = [(*path, index) for index in range(len(tree[path].children))]
        under = msg("Under it, from the left: {children}.", children=joined(" · ", map(with_details, children)))
        lines.append(joined(" ", [who_plays(tree, path).fill(node=mention(tree, names, path)), under]))
    return lines


def understood(tree: Tree, syntax: Message) -> Message:
    details = [msg_n("{count} leaf", "{count} leaves", tree.root.leaves)]
    if tree.players:
        details.append(msg("payoffs for {count} players", count=len(tree.players)))
    elif tree.root.height == 1 and tree.root.leaves > 3:  # They may have been meant for a deeper tree.
        details.append(msg("all under the root"))
    if tree.has_chance and tree.player(()) is not CHANCE:
        details.append(msg("with chance nodes"))
    if tree.settings.order is ReadingOrder.RTL:
        details.append(msg("right to left"))
    if tree.limit:
        details.append(msg("depth {depth}", depth=tree.limit))
    said = msg("Read as {form}: {player} starts, {leaves}.", player=player_name(tree, tree.turn(())))
    if tree.player(()) is CHANCE:
        said = msg("Read as {form}: chance comes first, {leaves}.")
    return said.fill(form=syntax, leaves=joined(", ", details))
