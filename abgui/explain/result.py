"""The words for the result of a search: what it is worth, what it promises, and what the cuts saved."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from abgui.explain.language import Mark
from abgui.explain.positions import is_played, side_at, why_scored
from abgui.explain.terms import about, amount, estimated, move, name, plain_search, statement
from abgui.games.catalogue import game_of
from abgui.games.proof import Ending, proven_ending
from abgui.search import Trace
from abgui.search.trace import rests_on_estimates
from abgui.support.message import Count, Message, joined, msg, msg_n
from abgui.tree import CHANCE, NodePath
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
    if trace not in _STANDINGS:
        line = trace.best_line
        ending = proven_ending(trace.tree, trace.root.value, line[0]) if line else None
        _STANDINGS[trace] = Standing(ending, is_estimate=ending is None and rests_on_estimates(trace))
    return _STANDINGS[trace]


def result_statement(trace: Trace) -> Mark:
    """State the result as `A = 3` or, if it rests on estimates, `A ≈ 3`."""
    root = trace.root
    return estimated(trace, root) if standing(trace).is_estimate else statement(trace, root, root.known)


def result_value(trace: Trace) -> object:
    """The root's value as `3` or, if it rests on estimates, `≈ 3`."""
    return about(trace.root.value) if standing(trace).is_estimate else trace.root.value


def closing(trace: Trace) -> list[list[Message]]:
    root = trace.root
    ending, is_estimate = standing(trace)
    if is_estimate:
        result = msg("Looking this far ahead, the root {root} is estimated at {value}.")
    else:
        result = msg("The root {root} is worth {value}.")
    result = result.fill(root=name(trace, root), value=Mark(amount(trace.tree, root.value)))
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
        meaning = [_promise(trace), *_leaves_out_of_reach(trace)]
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


def _leaves_out_of_reach(trace: Trace) -> list[Message]:
    root = trace.root
    if trace.tree.reads_estimates:
        return [msg("No estimate could change that.")]
    if root.value in (root.player.pick(root.node.greatest, root.node.least), root.player.worst):
        return []
    steering = root.player.pick(
        msg("MIN can steer the game away from the higher leaves."),
        msg("MAX can steer the game away from the lower leaves."),
    )
    return [steering]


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
        "We read {read} of the {total} leaves: one cut spared us {saved}.",
        "We read {read} of the {total} leaves: {count} cuts spared us {saved}.",
        len(trace.cuts),
        read=Count(read),
        total=Count(total),
        saved=msg_n("one leaf", "{count} leaves", total - read),
    )
    same = msg("{search} finds the same value.") if tree.has_chance else msg("Minimax finds the same value.")
    return joined(" ", [saving, same.fill(search=plain_search(tree))])
