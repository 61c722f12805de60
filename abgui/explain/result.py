"""The words for the result of a search: its value or its bound, what it promises, and what the cuts saved."""

from math import ceil, floor
from typing import NamedTuple
from weakref import WeakKeyDictionary

from abgui.explain.language import Mark
from abgui.explain.positions import is_played, side_at, why_scored
from abgui.explain.terms import (
    about,
    amount,
    as_shown,
    at_least_or_most,
    estimated,
    in_a_formula,
    move,
    name,
    plain_search,
    related,
    signed,
    statement,
    window,
    window_end,
)
from abgui.games.catalogue import game_of
from abgui.games.proof import Ending, proven_ending
from abgui.search import Sign, Trace, Window
from abgui.search.solving import empty_leaves_named
from abgui.search.trace import rests_on_estimates
from abgui.support.message import Count, Message, joined, msg, msg_n
from abgui.tree import CHANCE, INF, NodePath, Player
from abgui.tree.edits import make_root
from abgui.tree.values import is_finite

_MOVES_NAMED, _MOVES_OF_A_GAME = 4, 9
_ON_AVERAGE = msg("It is an average over many games, and no promise for a single one.")
_NO_PROMISE = msg("That rests on estimates, so it is no promise: looking further may change it.")


class Standing(NamedTuple):
    ending: Ending | None  # if it is proven
    is_estimate: bool


# Working it out may take as long as the search, and several panels ask.
_STANDINGS: WeakKeyDictionary[Trace, Standing] = WeakKeyDictionary()


def standing(trace: Trace) -> Standing:
    if not trace.finds_the_value:
        return Standing(None, is_estimate=trace.tree.reads_estimates)
    if trace not in _STANDINGS:
        line = trace.best_line
        ending = proven_ending(trace.tree, trace.root.value, line[0]) if line else None
        _STANDINGS[trace] = Standing(ending, is_estimate=ending is None and rests_on_estimates(trace))
    return _STANDINGS[trace]


def result_statement(trace: Trace) -> Mark:
    """State the result as `A = 3`; as `A ≈ 3` if it rests on estimates; or as `A ≤ 3` if the search has failed."""
    root = trace.root
    if not trace.finds_the_value:
        node = in_a_formula(trace.tree, trace.names, ())
        return Mark(related(node, *root.side.relation(trace.result)), node.player, node.path)
    return estimated(trace, root) if standing(trace).is_estimate else statement(trace, root, root.known)


def result_value(trace: Trace) -> object:
    """The root's value as `3`; as `≈ 3` if it rests on estimates; or as `≤ 3` if the search has failed."""
    if not trace.finds_the_value:
        return signed(*trace.root.side.relation(trace.result))
    value = as_shown(trace.root, trace.root.value)
    return about(value) if standing(trace).is_estimate else value


def closing(trace: Trace) -> list[list[Message]]:
    if not trace.finds_the_value:
        return [*_failure(trace), [_savings(trace)], _never_needed(trace)]
    result, *meaning = _value_found(trace)
    if trace.tree.settings.has_first_window and trace.root.searched:
        inside = msg("That is inside the first window, {window}, so it is what (−∞, +∞) would give.")
        if trace.result.value in trace.root.received:  # An infinite end.
            inside = msg("The first window, {window}, is open on that side, so it is what (−∞, +∞) would give.")
        result.append(inside.fill(window=window(trace.root.side.window(trace.root.received))))
    return [result, *meaning, _never_needed(trace)]


def _failure(trace: Trace) -> list[list[Message]]:
    """Word a result outside the first window: what it proves, what it says of the moves, and what to search again."""
    root, side = trace.root, trace.root.side
    sign, returned = side.relation(trace.result)
    end = Player.MAX if sign is Sign.AT_MOST else Player.MIN  # whose end of the window was not passed
    fails = end.pick(
        msg("The search returns {returned}, which is not above {end}: it fails low."),
        msg("The search returns {returned}, which is not below {end}: it fails high."),
    )
    proves = msg("That only tells us that the root {root} is worth {bound}.")
    if trace.tree.reads_estimates:
        proves = msg("That only tells us that, looking this far ahead, the root {root} is worth {bound}.")
    bound = Mark(at_least_or_most(sign, amount(trace.tree, returned)))
    said = [
        fails.fill(returned=Mark(returned), end=window_end(end, side.window(root.received).end(end))),
        proves.fill(root=name(trace, root), bound=bound),
    ]
    if side.is_negated:
        said.append(msg("Those numbers are from the side of MIN, who plays there: the first window is turned round."))
    if root.known.relations() != [trace.result]:
        said.append(msg("The leaves read happen to tell more: {known}.", known=statement(trace, root, root.known)))
    again = [msg("For the search to find the value, run it again from {window}.")]
    if root.known.exact is not None:
        again = [msg("But a program sees only the number returned, so it would search again, from {window}.")]
    if side.is_negated:
        again.append(msg("A first window is set from MAX’s side, where that is {for_max}."))
    wider = _window_to_try(trace)
    again = [sentence.fill(window=window(wider), for_max=window(side.window(wider))) for sentence in again]
    if root.known.exact is not None:
        return [said + again, _move_after_a_failure(trace)]
    return [said, [*_move_after_a_failure(trace), *again]]


def _move_after_a_failure(trace: Trace) -> list[Message]:
    if trace.root.kind is CHANCE:
        return []
    if not trace.best_line:
        said = msg("{player} has found no move better than {end}, so the search chooses none.")
        end = trace.root.side.value(trace.root.received.end(trace.root.kind))
        return [said.fill(player=trace.root.kind.name, end=Mark(end))]
    said = msg("For {player}, {move} is enough to reach that end of the window.")
    sentences = [said.fill(player=trace.root.kind.name, move=move(trace, trace.best_line[:1]))]
    if trace.root.known.exact is None and trace.root.searched < len(trace.root.node.children):
        sentences.append(msg("Another move may be better still."))
    return sentences


def _window_to_try(trace: Trace) -> Window:
    """A window that is sure to hold the root's value. The value may be the bound itself, so it goes a little beyond."""
    sign, returned = trace.root.side.relation(trace.result)
    if not is_finite(returned):
        return Window()
    return Window(-INF, floor(returned) + 1) if sign is Sign.AT_MOST else Window(ceil(returned) - 1, INF)


def _never_needed(trace: Trace) -> list[Message]:
    if not (count := trace.tree.root.empty):
        return []
    said = msg_n(
        "{leaves} is empty, and was never read: whatever it holds, the result stands.",
        "{leaves} are empty, and were never read: whatever they hold, the result stands.",
        count,
    )
    return [said.fill(leaves=empty_leaves_named(trace.whole, trace.names))]


def _value_found(trace: Trace) -> list[list[Message]]:
    root = trace.root
    ending, is_estimate = standing(trace)
    if is_estimate:
        result = msg("Looking this far ahead, the root {root} is estimated at {value}.")
    else:
        result = msg("The root {root} is worth {value}.")
    result = result.fill(root=name(trace, root), value=Mark(amount(trace.tree, as_shown(root, root.value))))
    if root.side.is_negated and root.searched:
        for_max = msg("That is for MIN, who plays there. For MAX, as the leaves are written, it is {value}.")
        result = joined(" ", [result, for_max.fill(value=Mark(root.value))])
    if root.kind is CHANCE and root.searched:
        return [[result, _ON_AVERAGE, *([_NO_PROMISE] if is_estimate else [])], [_savings(trace)]]
    if not trace.best_line and root.node.value is not None and (why := why_scored(trace.tree, ())):
        return [[msg("The game is over."), why], [result]]
    if not trace.best_line:
        return [[result, msg("It is a leaf, so there is no move to choose.")]]
    best = move(trace, trace.best_line[:1])
    if ending:
        meaning = _proven(trace, ending)
    elif is_estimate:
        meaning = [msg("For {player}, {move} looks best.", player=side_at(trace.tree, ()), move=best), _NO_PROMISE]
    elif trace.tree.has_chance and is_finite(root.value):
        meaning = _promise_under_chance(trace)
    elif trace.tree.game:  # Its boards prove nothing, so replies may be missing.
        meaning = [msg("Among the moves that are drawn, {move} is best.", move=best)]
    else:
        meaning = [_promise(trace), *([msg("No estimate could change that.")] if trace.tree.reads_estimates else [])]
    return [[result], [_best_line(trace), *meaning], [_savings(trace)]]


def _promise_under_chance(trace: Trace) -> list[Message]:
    tree, line, player = trace.tree, trace.best_line, trace.root.player
    if make_root(tree, line[:1]).has_chance:
        promise = player.pick(
            msg("By playing {move}, then playing well, MAX gets at least {value} on average."),
            msg("By playing {move}, then playing well, MIN holds the score to {value} or less on average."),
        )
        sentences = [promise, _ON_AVERAGE if tree[line].children else msg("Chance has a say on other lines.")]
    else:
        promise = player.pick(
            msg("By playing {move}, MAX leaves nothing to chance, and gets at least {value} by playing well."),
            msg("By playing {move}, MIN leaves nothing to chance, and holds the score to {value} by playing well."),
        )
        sentences = [promise, msg("On average over many games, no other move does better.")]
    if tree[line].children:
        sentences.insert(0, msg("It ends there, since chance decides what comes next."))
    return [each.fill(move=move(trace, line[:1]), value=trace.root.value) for each in sentences]


def _proven(trace: Trace, ending: Ending) -> list[Message]:
    game, player = game_of(trace.tree), trace.root.player
    assert game
    wins_at_once = _wins_at_once(trace) if ending.winner is player else []
    fields = {"move": move(trace, trace.best_line[:1]), "side": game.side(player), "opponent": game.side(player.other)}
    if trace.best_line in wins_at_once:
        return [msg("By playing {move}, {side} wins at once.").fill(**fields)]
    if ending.winner is None:
        said = msg("If both play well, starting with {move}, the game is a draw.")
    elif ending.winner is player:
        said = msg("By playing {move}, then playing well, {side} wins whatever {opponent} replies.")
    else:
        said = msg("Whatever {side} plays, {opponent} wins by playing well.")
    sentences = [said.fill(**fields)]
    if wins_at_once:
        sooner = msg("{move} wins at once, but scores no more, and comes later.")
        sentences.append(sooner.fill(move=move(trace, wins_at_once[0])))
    elif trace.tree.reads_estimates:
        sentences.append(msg("That is proven: it rests on finished games only."))
    return sentences


def _wins_at_once(trace: Trace) -> list[NodePath]:
    """The root's moves that end the game with the root's value, where its player is proven to win."""
    tree = trace.tree
    paths = [(index,) for index, child in enumerate(tree.root.children) if child.value == trace.root.value]
    return [path for path in paths if why_scored(tree, path) and is_played(tree, path)]


def best_moves(trace: Trace) -> list[object]:
    """The moves of the best line, or none if one of them has no name that the boards bear out."""
    stops = [trace.best_line[: depth + 1] for depth in range(len(trace.best_line))]
    return [move(trace, path) for path in stops] if all(is_played(trace.tree, path) for path in stops) else []


def _best_line(trace: Trace) -> Message:
    line = trace.best_line
    stops = [line[:depth] for depth in range(len(line) + 1)]
    if trace.tree.game and (moves := best_moves(trace)):
        shown = joined(", ", moves if len(moves) <= _MOVES_OF_A_GAME else [*moves[:_MOVES_OF_A_GAME], "etc"])
    elif not trace.tree.game and 1 < len(line) <= _MOVES_NAMED and all(trace.tree[path].move for path in stops[1:]):
        shown = joined(", ", [move(trace, path) for path in stops[1:]])
    else:
        shown = joined("–", [name(trace, path) for path in stops])
    return msg("The best line is {line}.", line=shown)


def _promise(trace: Trace) -> Message:
    root, line = trace.root, trace.best_line
    player = root.player
    if root.value == player.worst:
        promise = msg("Against the best replies, every move gives {player} {value}.")
    elif all(trace.tree.player(line[:depth]) is player for depth in range(len(line))):
        promise = msg("By playing {move}, {player} gets {value}. {opponent} has no move on that line.")
    elif root.value == player.other.worst:
        promise = msg("By playing {move}, then playing well, {player} gets {value} whatever {opponent} replies.")
    else:
        promise = player.pick(
            msg("By playing {move}, then playing well, MAX gets at least {value} whatever MIN replies."),
            msg("By playing {move}, then playing well, MIN holds the score to {value} or less whatever MAX replies."),
        )
    return promise.fill(move=move(trace, line[:1]), value=root.value, player=player.name, opponent=player.other.name)


def _savings(trace: Trace) -> Message:
    read, total = len(trace.leaves_read), trace.root.node.leaves
    if total == 1:
        return msg("There was only one leaf to read.")
    every = msg("both leaves") if total == 2 else msg("all {count} leaves", count=Count(total))
    tree = trace.tree
    if not tree.settings.prunes:
        said = msg("{search} read {every}.") if tree.has_chance else msg("Minimax read {every}.")
        return said.fill(search=plain_search(tree), every=every)
    if not trace.cuts:
        return msg("No cut was possible: we read {every}.", every=every)
    saving = msg_n(
        "Thanks to one cut, we read only {read} of the {total} leaves.",
        "Thanks to {count} cuts, we read only {read} of the {total} leaves.",
        len(trace.cuts),
        read=Count(read),
        total=Count(total),
    )
    if tree.root.empty or not trace.finds_the_value:
        return saving
    same = msg("{search} finds the same value.") if tree.has_chance else msg("Minimax finds the same value.")
    return joined(" ", [saving, same.fill(search=plain_search(tree))])
