"""Each step of a trace as a teacher would say it. Sentences are made only for the steps asked for."""

from typing import NamedTuple

from abgui.explain import terms
from abgui.explain.backups import backup_wording
from abgui.explain.chance.sums import end_worked_out, outcome_of
from abgui.explain.conventions import WHAT_CHANCE_IS, how_far_ahead
from abgui.explain.language import Mark
from abgui.explain.notations.choice import wording_of
from abgui.explain.positions import about_the_game, is_played, side_at, why_scored
from abgui.explain.result import closing, result_statement
from abgui.explain.terms import name, statement
from abgui.search import Backup, Closing, Descent, Halt, Opening, Reading, Sign, Step, Trace, Visit, Window
from abgui.search.reasons import reason_to_stop
from abgui.support.message import Message, joined, msg
from abgui.tree import CHANCE, INF, NodePath, Player, Tree, Value
from abgui.tree.values import is_finite

_NODES_NAMED = 5  # on the way down to a leaf


class Fact(NamedTuple):
    path: NodePath
    sign: Sign
    value: Value


def step_title(trace: Trace, step: Step) -> Message:
    visit = step.visit
    match step:
        case Backup():
            return backup_wording(trace, step).title()
        case Reading():
            return msg("Read {known}", known=statement(trace, visit, visit.known))
        case Descent():
            given = terms.window(visit.side.window(visit.received))
            return msg("Down to {node} with {window}", node=name(trace, visit), window=given)
        case Closing():
            return msg("Result: {known}", known=result_statement(trace))
        case Halt():
            return msg("{leaf} is needed", leaf=name(trace, visit))
    return msg("Before we start")


def step_paragraphs(trace: Trace, step: Step) -> list[Message]:
    match step:
        case Backup():
            paragraphs = backup_wording(trace, step).paragraphs()
        case Reading():
            paragraphs = [_reading(trace, step)]
        case Descent():
            paragraphs = [_descent(trace, step)]
        case Closing():
            paragraphs = closing(trace)
        case Halt():
            paragraphs = [_halt(trace, step)]
        case _:
            paragraphs = _opening(trace)
    return [joined(" ", sentences) for sentences in paragraphs if sentences]


def step_text(trace: Trace, step: Step) -> Message:
    return joined(" ", step_paragraphs(trace, step))


def step_title_and_text(trace: Trace, step: Step) -> tuple[Message, Message]:
    """Word a step's title and text at once, for a whole solution: those of a return share most of their work."""
    if not isinstance(step, Backup):
        return step_title(trace, step), step_text(trace, step)
    wording = backup_wording(trace, step)
    return wording.title(), joined(" ", [sentence for paragraph in wording.paragraphs() for sentence in paragraph])


def step_facts(trace: Trace, step: Step) -> list[Fact]:
    """What the step establishes about its node's true value, then the ancestor's bound if it stops on one."""
    if isinstance(step, Opening | Descent | Halt):
        return []
    facts = [Fact(step.visit.path, sign, value) for sign, value in step.visit.known_at(step.number).relations()]
    if isinstance(step, Backup) and step.stops and (rival := reason_to_stop(step).bound) and rival.holder:
        facts.append(Fact(rival.holder.path, Sign.assuring(rival.player), rival.value))
    return facts


def _opening(trace: Trace) -> list[list[Message]]:
    tree, wording = trace.tree, wording_of(trace.tree.settings)
    letters = wording.opening
    players = _players_in(tree)
    if len(players) == 1 and not tree.settings.has_first_window and (alone := wording.opening_for(players[0])):
        letters = alone
    elif not players and tree.has_chance and tree.settings.prunes and not tree.settings.has_first_window:
        letters = msg("Neither player moves in this tree, so nothing can be cut.")
    elif tree.has_chance:
        letters = wording.opening_with_chance
    elif tree.settings.has_first_window:
        letters = wording.opening_with_a_window or letters
    return [
        [_aim(tree).fill(root=name(trace, ())), *([WHAT_CHANCE_IS] if tree.has_chance else [])],
        [*about_the_game(tree), *how_far_ahead(tree)],
        [letters.fill(alpha=Mark("α", Player.MAX), beta=Mark("β", Player.MIN), search=terms.plain_search(tree))],
        _first_window(trace),
        [*wording.how_it_cuts(tree.settings), *_range_and_order(tree)],
    ]


def _first_window(trace: Trace) -> list[Message]:
    if not trace.tree.settings.has_first_window:
        return []
    said = msg(
        "We start from the first window {window}, which is our own guess, and no player’s doing. "
        "It can make more cuts, but if the value is not inside it, we only get a bound."
    )
    root = trace.root
    for_min = msg(
        "For MIN, who plays at the root, that is {window}.", window=terms.window(root.side.window(root.received))
    )
    return [said.fill(window=terms.window(root.received)), *([for_min] if root.side.is_negated else [])]


def _players_in(tree: Tree) -> list[Player]:
    """The players who have a move. The top of the tree usually tells, which spares a look at all of it."""
    at_the_top = {tree.player(path) for path in ((), (0,)) if tree.has(path) and tree[path].children}
    kinds = at_the_top if at_the_top == set(Player) else tree.kinds
    return [player for player in Player if player in kinds]


def _aim(tree: Tree) -> Message:
    players = _players_in(tree)
    if len(players) == 2:
        return msg("We want the value of {root}. MAX plays for the largest value and MIN for the smallest.")
    if not players:
        return msg("We want the value of {root}.")
    return players[0].pick(
        msg("We want the value of {root}. MAX plays for the largest value."),
        msg("We want the value of {root}. MIN plays for the smallest value."),
    )


def _range_and_order(tree: Tree) -> list[Message]:
    settings, sentences = tree.settings, []
    if settings.low != -INF and settings.high != INF:
        sentences.append(msg("We know that every value lies between {low} and {high}."))
    elif settings.low != -INF:
        sentences.append(msg("We know that no value is below {low}."))
    elif settings.high != INF:
        sentences.append(msg("We know that no value is above {high}."))
    elif tree.has_chance and settings.prunes:
        sentences.append(msg("The conventions give no range for the values, so no chance node can skip an outcome."))
    if settings.way < 0:
        sentences.append(msg("We read from right to left."))
    return [sentence.fill(low=settings.low, high=settings.high) for sentence in sentences]


def _reading(trace: Trace, step: Reading) -> list[Message]:
    leaf = step.visit
    # Where descents are not steps, the reading has to say how the search got here.
    entered = [above for above in leaf.ancestors() if above.start == step.number][::-1]
    why = why_scored(trace.tree, leaf.path)
    if leaf.is_estimate:
        sentences = [_arrival(trace, leaf, entered), msg("We look no further."), why or msg("Its estimate is {value}.")]
    elif why:
        sentences = [_arrival(trace, leaf, entered), why, msg("That is worth {value}.")]
    else:
        sentences = [_plain_leaf(trace, leaf, entered)]
    sentences += wording_of(trace.tree.settings).on_reading(leaf)
    fields = {"leaf": name(trace, leaf), "value": Mark(leaf.value)}
    if entered:
        fields |= {"first": name(trace, entered[0]), "last": name(trace, entered[-1])}
    return [sentence.fill(**fields) for sentence in sentences]


def _halt(trace: Trace, step: Halt) -> list[Message]:
    said = msg("The search comes to the leaf {leaf}, and cannot go on without its value.")
    if trace.whole[step.visit.path].children:
        said = msg("The search comes to {leaf}, at the depth limit, and cannot go on without its estimate.")
    return [said.fill(leaf=name(trace, step.visit))]


def _has_moves(trace: Trace, leaf: Visit, entered: list[Visit]) -> bool:
    return leaf.parent is not None and all(is_played(trace.tree, visit.path) for visit in (*entered, leaf))


def _plain_leaf(trace: Trace, leaf: Visit, entered: list[Visit]) -> Message:
    if len(entered) > _NODES_NAMED:
        return msg("We go down from {first} to {last} and read the leaf {leaf}: it is worth {value}.")
    if _has_moves(trace, leaf, entered):
        moves = [terms.move(trace, visit) for visit in (*entered, leaf)]
        return msg("After {moves}, we read the leaf {leaf}: it is worth {value}.", moves=moves)
    if entered:
        nodes = [name(trace, visit) for visit in entered]
        return msg("We go down through {nodes} and read the leaf {leaf}: it is worth {value}.", nodes=nodes)
    return msg("We read the leaf {leaf}: it is worth {value}.")


def _arrival(trace: Trace, leaf: Visit, entered: list[Visit]) -> Message:
    if len(entered) > _NODES_NAMED:
        return msg("We go down from {first} to {leaf}.")
    if _has_moves(trace, leaf, entered):
        way = [*entered, leaf]
        if any(visit.outcome for visit in way):
            return msg("After {moves}, we come to {leaf}.", moves=[terms.move(trace, visit) for visit in way])
        plays = [
            msg("{side} plays {move}", side=side_at(trace.tree, visit.path[:-1]), move=terms.move(trace, visit))
            for visit in way
        ]
        return msg("{plays}, which brings us to {leaf}.", plays=plays)
    if entered:
        return msg("We go down through {nodes} to {leaf}.", nodes=[name(trace, visit) for visit in entered])
    return msg("We come to {leaf}.")


def _descent(trace: Trace, step: Descent) -> list[Message]:
    visit, parent = step.visit, step.visit.parent
    assert parent
    sentences = [_way_down(trace, visit)]
    if parent.kind is CHANCE:
        sentences += _window_of_an_outcome(trace, visit)
    else:
        sentences += wording_of(trace.tree.settings).on_the_way_down(trace, visit)
    if visit.kind is not CHANCE and not trace.tree.settings.is_negamax and _is_first_descent_of_its_player(visit):
        only_up, only_down = msg("Here only α can move, and only up."), msg("Here only β can move, and only down.")
        sentences.append(visit.kind.pick(only_up, only_down))
    fields = {
        "node": name(trace, visit),
        "parent": name(trace, parent),
        "alpha": terms.window_end(Player.MAX, visit.received.alpha),
        "beta": terms.window_end(Player.MIN, visit.received.beta),
    }
    return [sentence.fill(**fields) for sentence in sentences]


def _way_down(trace: Trace, visit: Visit) -> Message:
    is_chance = visit.kind is CHANCE
    is_a_move = not visit.outcome and is_played(trace.tree, visit.path)
    if is_chance and not is_a_move:
        said = msg("We go down to the chance node {node}.")
    elif not is_a_move:
        said = msg("We go down to {node}, where {player} plays.")
    elif is_chance:
        said = msg("{mover} plays {move}: we go down to the chance node {node}.")
    else:
        said = msg("{mover} plays {move}: we go down to {node}, where {player} plays.")
    return said.fill(mover=side_at(trace.tree, visit.path[:-1]), move=terms.move(trace, visit), player=visit.kind.name)


def _is_first_descent_of_its_player(visit: Visit) -> bool:
    """Whether no inner node was searched before this one, and none between it and the root has the same player."""
    for above in visit.ancestors():
        searched = above.searched_by(visit.start)
        if searched and above.updates[searched - 1].descents:
            return False
        if above.parent and above.kind is visit.kind:  # The search never descends to the root.
            return False
    return True


def _window_of_an_outcome(trace: Trace, child: Visit) -> list[Message]:
    chance = child.parent
    assert chance
    sentences = [msg("It is an outcome of {chance}, with probability {probability}.")]
    if chance.received == Window():
        sentences.append(msg("{chance} has no bound to hand down, so the window is {window}."))
    else:
        sentences += [_one_end(chance, child, player) for player in Player]
    probability, window = Mark(outcome_of(child).probability, CHANCE), terms.window(child.received)
    return [sentence.fill(chance=name(trace, chance), probability=probability, window=window) for sentence in sentences]


def _one_end(chance: Visit, child: Visit, player: Player) -> Message:
    goal, end = chance.received.end(player), child.received.end(player)
    if goal == end and not is_finite(goal):
        said = msg("We still have {end}.")
    elif not is_finite(end):
        said = msg("With no bound on the values, a later outcome could make up for any result here, so {end}.")
    elif not outcome_of(child).rest:
        said = msg("It is the last one. The average is {goal}, the {letter} of {chance}, if {node} is worth {sum}.")
    else:
        said = player.pick(
            msg("Even if the later outcomes are at their highest, an average of {goal} needs {node} to reach {sum}."),
            msg("Even if the later outcomes are at their lowest, an average of {goal} needs {node} to fall to {sum}."),
        )
    if is_finite(end):
        said = said.fill(sum=end_worked_out(child, player))
    return said.fill(end=terms.window_end(player, end), letter=terms.LETTERS[player], goal=goal)
