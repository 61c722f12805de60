"""What `abgui solve` prints: the explanation as text or as JSON."""

from collections.abc import Iterator

from abgui.explain.conventions import conventions_line
from abgui.explain.language import Language
from abgui.explain.steps import step_facts, step_text
from abgui.explain.walkthrough import Walkthrough
from abgui.formats.exact_json import dump
from abgui.search import Backup, Closing, Descent, Opening, Reading, Step, Trace
from abgui.search.payoffs import PayoffTrace
from abgui.search.reasons import reason_to_stop
from abgui.tree import Tree

_KINDS = {Opening: "start", Descent: "down", Reading: "read", Backup: "return", Closing: "end"}


def text_report(tree: Tree, walkthrough: Walkthrough, say: Language, summary: bool) -> Iterator[str]:
    if tree.title:
        yield tree.title + "\n"
    yield say(conventions_line(tree)) + "\n\n"
    if summary:
        yield say(walkthrough.text(walkthrough.last)) + "\n"
    else:
        yield from (f"{number}. {say(walkthrough.text(number))}\n" for number in range(walkthrough.last + 1))


def json_report(tree: Tree, walkthrough: Walkthrough, say: Language, summary: bool) -> Iterator[str]:
    numbers = range(walkthrough.last + 1)
    if trace := walkthrough.trace:
        result, steps = _result(trace), (_step(trace, trace.steps[number], say) for number in numbers)
    else:
        assert walkthrough.payoffs
        result, steps = _payoffs(walkthrough.payoffs), (_payoff_step(walkthrough, number, say) for number in numbers)
    if summary:
        yield dump(result) + "\n"
        return
    # Steps are written as they are worded, since there may be a million.
    yield dump(result).removesuffix("}") + ', "steps": ['
    for number, step in enumerate(steps):
        yield (",\n  " if number else "\n  ") + dump(step)
    yield "\n]}\n"


def _payoffs(trace: PayoffTrace) -> dict[str, object]:
    leaves = trace.tree.root.leaves
    return {
        "value": trace.result,
        "is": "=",
        "best_line": trace.best_line,
        "leaves_read": list(range(leaves))[:: trace.tree.settings.way],
        "leaves_total": leaves,
        "cuts": [],
        "values": [{"node": path, "value": trace.payoffs(path)} for path in trace.inner_nodes()],
    }


def _payoff_step(walkthrough: Walkthrough, number: int, say: Language) -> dict[str, object]:
    trace, path = walkthrough.payoffs, walkthrough.place(number)
    assert trace
    kind = {0: "start", trace.last: "end"}.get(number, "return" if walkthrough.child(number) else "read")
    facts = [{"node": path, "is": "=", "value": trace.payoffs(path)}] if number >= trace.end(path) else []
    return {"text": say(walkthrough.text(number)), "facts": facts, "kind": kind, "node": path}


def _result(trace: Trace) -> dict[str, object]:
    return {
        "value": trace.result.value,
        "is": trace.result.sign,
        "best_line": trace.best_line,
        "leaves_read": trace.columns_read(),
        "leaves_total": trace.root.node.leaves,
        "cuts": [_cut(trace, cut) for cut in trace.cuts],
    }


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
