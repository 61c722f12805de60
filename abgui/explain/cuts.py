"""The words for a cut: its reason, and what it skips."""

from abgui.explain.notations.choice import wording_of
from abgui.explain.terms import LETTERS, bound_statement, name
from abgui.search.reasons import HeldBound, Reason, reason_to_stop
from abgui.search.steps import Backup
from abgui.search.trace import Trace
from abgui.support.message import Message, msg, msg_n, some_of

_CHILDREN_NAMED = 5


def cut_title(trace: Trace, step: Backup) -> Message:
    if reason_to_stop(step).deep:
        title = msg("Deep {letter} cut at {node}: skip {skipped}")
    else:
        title = msg("{letter} cut at {node}: skip {skipped}")
    letter = LETTERS[step.visit.player.other]
    return title.fill(letter=letter, node=name(trace, step.visit), skipped=skipped_names(trace, step))


def skipped_names(trace: Trace, step: Backup) -> list[object]:
    first = step.remaining[:_CHILDREN_NAMED]
    return some_of([name(trace, (*step.visit.path, index)) for index in first], step.left)


def why_cut(trace: Trace, step: Backup, reason: Reason, lead_in: list[Message]) -> list[Message]:
    """The argument for a cut, to follow a sentence that gives the node's bound."""
    player, rival = step.visit.player, reason.bound
    sentences = []
    if reason.unbeatable:
        sentences.append(msg("{player} cannot do better, so there is no point in looking further."))
    if rival:
        if reason.unbeatable:
            sentences.append(msg("There is another reason to cut, too."))
        sentences += lead_in + _rival_sentences(trace, step, rival, reason)
    fields = {"player": player.name, "opponent": player.other.name, "node": name(trace, step.visit)}
    return [sentence.fill(**fields) for sentence in sentences]


def _rival_sentences(trace: Trace, step: Backup, rival: HeldBound, reason: Reason) -> list[Message]:
    visit, holder = step.visit, rival.holder
    sentences = []
    if reason.deep:
        nearest = next(ancestor for ancestor in visit.ancestors() if ancestor.player is holder.player)
        sentences.append(
            msg(
                "{nearest}, the nearest {opponent} node above, has no bound strong enough, "
                "so we look higher up: this is a deep cut.",
                nearest=name(trace, nearest),
            )
        )
    if reason.deep or reason.unbeatable or not wording_of(trace.tree.settings).cut_follows_own_bound:
        held = holder.player.pick(
            msg("At {rival}, MAX is already sure of at least {rival_value} through {via} ({rival_bound})."),
            msg("At {rival}, MIN can already hold the score to {rival_value} or less through {via} ({rival_bound})."),
        )
    else:
        held = holder.player.pick(
            msg("But at {rival}, MAX is already sure of at least {rival_value} through {via} ({rival_bound})."),
            msg("But at {rival}, MIN can already get {rival_value} or less through {via} ({rival_bound})."),
        )
    sentences.append(held)
    if rival.value == visit.value:
        sentences.append(
            msg("For {opponent}, {node} can at best tie with that, and under the rule α ≥ β a tie is enough to cut.")
        )
    elif holder.path == visit.path[:-1]:
        sentences.append(msg("{opponent} will therefore not play {node}, whatever its other leaves hold."))
    else:
        sentences.append(msg("{opponent} thus has no reason to let the game reach {node}."))
    fields = {
        "rival": name(trace, holder),
        "rival_value": rival.value,
        "rival_bound": bound_statement(trace, rival),
        "via": name(trace, rival.via),
    }
    return [sentence.fill(**fields) for sentence in sentences]


def what_is_skipped(trace: Trace, step: Backup) -> Message:
    nodes = [step.visit.node.children[index] for index in step.remaining]
    leaves = sum(node.leaves for node in nodes)
    if not any(node.children for node in nodes):
        sentence = msg_n("We skip the leaf {skipped}.", "We skip the leaves {skipped}.", leaves)
    elif len(nodes) == 1:
        sentence = msg_n("We skip {skipped} and its one leaf.", "We skip {skipped} and its {count} leaves.", leaves)
    else:
        sentence = msg_n("We skip {skipped}: {count} leaf in all.", "We skip {skipped}: {count} leaves in all.", leaves)
    return sentence.fill(skipped=skipped_names(trace, step))


def verdict(step: Backup, rival: HeldBound) -> Message:
    """The argument in four words, for the pointer on the canvas."""
    if rival.value == step.visit.value:
        words = msg("At best a tie with {value}")
    else:
        words = msg("{player} prefers {rival_value} to {value}", player=rival.holder.player.name)
    return words.fill(value=step.visit.value, rival_value=rival.value)
