"""What `abgui solve` prints: the explanation as text or as JSON."""

from collections.abc import Iterator

from abgui.explain.conventions import conventions_line
from abgui.explain.language import Language
from abgui.explain.steps import step_facts, step_text
from abgui.formats.exact_json import dump
from abgui.search import Backup, Closing, Descent, Opening, Reading, Step, Trace
from abgui.search.reasons import reason_to_stop

_KINDS = {Opening: "start", Descent: "down", Reading: "read", Backup: "return", Closing: "end"}


def text_report(trace: Trace, say: Language, summary: bool) -> Iterator[str]:
    if trace.tree.title:
        yield trace.tree.title + "\n"
    yield say(conventions_line(trace.tree)) + "\n\n"
    if summary:
        yield say(step_text(trace, trace.steps[-1])) + "\n"
    else:
        yield from (f"{step.number}. {say(step_text(trace, step))}\n" for step in trace.steps)


def json_report(trace: Trace, say: Language, summary: bool) -> Iterator[str]:
    result = {
        "value": trace.result.value,
        "is": trace.result.sign,
        "best_line": trace.best_line,
        "leaves_read": trace.columns_read(),
        "leaves_total": trace.root.node.leaves,
        "cuts": [_cut(trace, cut) for cut in trace.cuts],
    }
    if summary:
        yield dump(result) + "\n"
        return
    # Steps are written as they are worded, since there may be a million.
    yield dump(result).removesuffix("}") + ', "steps": ['
    for step in trace.steps:
        yield (",\n  " if step.number else "\n  ") + dump(_step(trace, step, say))
    yield "\n]}\n"


def _cut(trace: Trace, cut: Backup) -> dict[str, object]:
    reason = reason_to_stop(cut)
    fields: dict[str, object] = {
        "at": cut.visit.path,
        "skipped": sorted(cut.remaining),
        "because": reason.bound.held_at if reason.bound else None,
        "deep": reason.deep,
    }
    if trace.tree.settings.has_first_window:
        fields["by_window"] = reason.bound is not None and reason.bound.holder is None
    return fields


def _step(trace: Trace, step: Step, say: Language) -> dict[str, object]:
    fields: dict[str, object] = {
        "text": say(step_text(trace, step)),
        "facts": [{"node": fact.path, "is": fact.sign, "value": fact.value} for fact in step_facts(trace, step)],
        "kind": _KINDS[type(step)],
        "node": step.visit.path,
    }
    if trace.notation.hands_window_down and isinstance(step, Descent | Backup):
        window = step.visit.side.window(step.visit.window_at(step.number))
        fields |= {"alpha": window.alpha, "beta": window.beta}
        if isinstance(step, Backup) and step.ends_node:
            fields["returned"] = step.visit.side.value(step.visit.returned)
    return fields
