"""In window notation, the words for the window that a chance node works out for an outcome."""

from abgui.explain.chance.sums import end_worked_out, outcome_of
from abgui.explain.language import Mark
from abgui.explain.terms import LETTERS, name, window, window_end
from abgui.search.rules import Window
from abgui.search.trace import Trace
from abgui.search.visit import Visit
from abgui.support.message import Message, msg
from abgui.tree.arithmetic import is_finite
from abgui.tree.players import CHANCE, Player


def window_of_an_outcome(trace: Trace, child: Visit) -> list[Message]:
    chance = child.parent
    assert chance
    sentences = [msg("It is an outcome of {chance}, with probability {probability}.")]
    if chance.received == Window():
        sentences.append(msg("{chance} has no bound to hand down, so the window is {window}."))
    else:
        sentences += [_one_end(chance, child, player) for player in Player]
    fields = {
        "chance": name(trace, chance),
        "probability": Mark(outcome_of(child).probability, CHANCE),
        "window": window(child.received),
    }
    return [sentence.fill(**fields) for sentence in sentences]


def _one_end(chance: Visit, child: Visit, player: Player) -> Message:
    goal, end = chance.received.end(player), child.received.end(player)
    if goal == end and not is_finite(goal):
        said = msg("We still have {end}.")
    elif not is_finite(end):
        said = msg("With no bound on the values, a later outcome could make up for any result here, so {end}.")
    elif not outcome_of(child).rest:
        said = msg("For the average to come to the {letter} of {chance}, {goal}, it takes {sum}.")
    else:
        said = player.pick(
            msg("For the average to come to {goal}, with the later outcomes at their highest, it takes {sum}."),
            msg("For the average to come to {goal}, with the later outcomes at their lowest, it takes {sum}."),
        )
    if is_finite(end):
        said = said.fill(sum=end_worked_out(child, player))
    return said.fill(end=window_end(player, end), letter=LETTERS[player], goal=goal)
