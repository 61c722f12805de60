"""Each step of a trace as a teacher would say it. Sentences are made only for the steps asked for."""

from typing import NamedTuple

from abgui.explain import terms
from abgui.explain.backups import BackupWording
from abgui.explain.language import Mark, joined
from abgui.explain.notations.choice import wording_of
from abgui.explain.terms import name, statement
from abgui.search.bounds import Sign
from abgui.search.reasons import reason_to_stop
from abgui.search.steps import Backup, Closing, Descent, Opening, Reading, Step
from abgui.search.trace import Trace
from abgui.support.message import Count, Message, msg, msg_n
from abgui.tree.players import Player
from abgui.tree.tree import NodePath
from abgui.tree.values import INF, Value


class Fact(NamedTuple):
    path: NodePath
    sign: Sign
    value: Value


def step_title(trace: Trace, step: Step) -> Message:
    visit = step.visit
    match step:
        case Backup():
            return BackupWording(trace, step).title()
        case Reading():
            return msg("Read {known}", known=statement(trace, visit, visit.known))
        case Descent():
            given = terms.window(visit.received)
            return msg("Down to {node} with {window}", node=name(trace, visit), window=given)
        case Closing():
            return msg("Result: {known}", known=statement(trace, visit, visit.known))
    return msg("Before we start")


def step_paragraphs(trace: Trace, step: Step) -> list[Message]:
    match step:
        case Backup():
            paragraphs = BackupWording(trace, step).paragraphs()
        case Reading():
            paragraphs = [_reading(trace, step)]
        case Descent():
            paragraphs = [_descent(trace, step)]
        case Closing():
            paragraphs = _closing(trace)
        case _:
            aim, letters, *assumptions = _opening(trace)
            paragraphs = [[aim], [letters], assumptions]
    return [joined(" ", sentences) for sentences in paragraphs if sentences]


def step_text(trace: Trace, step: Step) -> Message:
    return joined(" ", step_paragraphs(trace, step))


def step_facts(trace: Trace, step: Step) -> list[Fact]:
    """What the step establishes about its node's true value, then the ancestor's bound if it stops on one."""
    if isinstance(step, Opening | Descent):
        return []
    facts = [Fact(step.visit.path, sign, value) for sign, value in step.visit.known_at(step.number).relations()]
    if isinstance(step, Backup) and step.stops and (rival := reason_to_stop(step).bound):
        facts.append(Fact(rival.holder.path, Sign.assuring(rival.holder.player), rival.value))
    return facts


def _opening(trace: Trace) -> list[Message]:
    settings = trace.tree.settings
    sentences = [
        msg("We want the value of {root}. MAX plays for the largest value and MIN for the smallest."),
        wording_of(settings).opening,
    ]
    if settings.low != -INF and settings.high != INF:
        sentences.append(msg("We know that every value lies between {low} and {high}."))
    elif settings.low != -INF:
        sentences.append(msg("We know that no value is below {low}."))
    elif settings.high != INF:
        sentences.append(msg("We know that no value is above {high}."))
    if settings.way < 0:
        sentences.append(msg("We read from right to left."))
    fields = {
        "root": name(trace, ()),
        "alpha": Mark("α", Player.MAX),
        "beta": Mark("β", Player.MIN),
        "rule": terms.CUT_RULES[settings.cut],
        "low": settings.low,
        "high": settings.high,
    }
    return [sentence.fill(**fields) for sentence in sentences]


def _descent(trace: Trace, step: Descent) -> list[Message]:
    visit = step.visit
    assert visit.parent
    return [
        msg(
            "We go down to {node}, where {player} plays. It inherits the window of {parent}: {alpha} and {beta}.",
            node=name(trace, visit),
            player=visit.player.name,
            parent=name(trace, visit.parent),
            alpha=terms.window_end(Player.MAX, visit.received.alpha),
            beta=terms.window_end(Player.MIN, visit.received.beta),
        ),
        visit.player.pick(msg("Here only α can move, and only up."), msg("Here only β can move, and only down.")),
    ]


def _reading(trace: Trace, step: Reading) -> list[Message]:
    leaf = step.visit
    # Where descents are not steps, the reading has to say how the search got here.
    entered = [above for above in leaf.ancestors() if above.start == step.number]
    if entered:
        sentence = msg(
            "We go down through {nodes} and read the leaf {leaf}: it is worth {value}.",
            nodes=[name(trace, visit) for visit in reversed(entered)],
        )
    else:
        sentence = msg("We read the leaf {leaf}: it is worth {value}.")
    return [sentence.fill(leaf=name(trace, leaf), value=Mark(leaf.value))]


def _closing(trace: Trace) -> list[list[Message]]:
    root, line = trace.root, trace.best_line
    sentences = [msg("The root {root} is worth {value}.", root=name(trace, root), value=Mark(root.value))]
    if not line:
        return [[*sentences, msg("It is a leaf, so there is no move to choose.")]]
    stops = [name(trace, line[:depth]) for depth in range(len(line) + 1)]
    promise = root.player.pick(
        msg("By playing {move}, then playing well, MAX gets at least {value} whatever MIN replies."),
        msg("By playing {move}, then playing well, MIN holds the score to {value} or less whatever MAX replies."),
    )
    if all(trace.tree.player(line[:depth]) is root.player for depth in range(len(line))):
        promise = msg("{player} makes every move on it, and so gets {value}.", player=root.player.name)
    sentences.append(msg("The best line is {line}.", line=joined("–", stops)))
    sentences.append(promise.fill(move=stops[1], value=root.value))
    if root.value != root.player.pick(root.node.greatest, root.node.least):
        sentences.append(
            root.player.pick(
                msg("Some leaves are higher, but MIN can keep MAX from them."),
                msg("Some leaves are lower, but MAX can keep MIN from them."),
            )
        )
    return [sentences[:1], sentences[1:], [_savings(trace)]]


def _savings(trace: Trace) -> Message:
    read, total = len(trace.leaves_read), trace.root.node.leaves
    if not trace.tree.settings.prunes:
        return msg_n("Minimax read the only leaf.", "Minimax read every one of the {count} leaves.", total)
    if not trace.cuts:
        return msg_n(
            "There was only one leaf to read.", "No cut was possible: we read every one of the {count} leaves.", total
        )
    return msg_n(
        "We read {read} of the {total} leaves: one cut spared us {saved}. Minimax finds the same value.",
        "We read {read} of the {total} leaves: {count} cuts spared us {saved}. Minimax finds the same value.",
        len(trace.cuts),
        read=Count(read),
        total=Count(total),
        saved=msg_n("{count} leaf", "{count} leaves", total - read),
    )
