"""The dialogs that make or change a tree."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from math import ceil, floor, prod

from PySide6.QtWidgets import QPlainTextEdit

from abgui.explain.conventions import CHOICE_WORDS
from abgui.explain.terms import tuple_of
from abgui.formats.rows import parse_payoff_row, parse_row_with_gaps, parse_shape
from abgui.gui.dialogs.form import Form
from abgui.gui.dialogs.previews import TreePreview
from abgui.gui.widgets.host import Host
from abgui.support.message import Message, Refusal, joined, msg, msg_n
from abgui.tree import CHANCE, INF, Names, Node, NodePath, Player, Seat, Settings, Tree, Turn
from abgui.tree.bulk_edits import change_leaves, check_row_fits, regular_root
from abgui.tree.payoffs import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    change_payoffs,
    checked_players,
    fill_payoffs_from,
    with_players,
)
from abgui.tree.settings import CHOICES
from abgui.tree.values import Payoffs, parse_value, whole_range

PLAYERS = {player.value: player.name for player in Player}


_CHANCE_CHOICES = {
    "none": msg("No chance nodes"),
    "opponent": msg("Instead of the opponent"),
    "after": msg("After each move"),
    "before": msg("Before each move"),
}
_PLAYER_COUNTS = {
    str(count): msg("{count} players, each with a payoff", count=count)
    for count in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
}
_VALUES_HINT = msg("Optional, from left to right: 3 5 -2 0.5")
_EXAMPLES = (3, 8, 5, 2, 7, 4), (8, 3, 1, 6, 0, 9)


def choices_of(setting: str) -> dict[str, Message]:
    """The options for a field that chooses one of the search's conventions."""
    return {each.value: CHOICE_WORDS[each].label for each in CHOICES[setting]}


def _levels(players: Sequence[Turn], chance: str, height: int) -> tuple[Turn, ...]:
    """The levels for players who follow in this order. Chance as an opponent takes the place of MAX or MIN."""
    against_chance = players if isinstance(players[0], Seat) else players[:1]
    rounds: dict[str, list[Turn]] = {
        "opponent": [*against_chance, CHANCE],
        "after": [turn for player in players for turn in (player, CHANCE)],
        "before": [turn for player in players for turn in (CHANCE, player)],
    }
    return tuple(islice(cycle(rounds[chance]), max(height, 2))) if chance in rounds else (players[0],)


def _usual_names(host: Host, count: int, kept: Sequence[str]) -> str:
    usual = [name for name in host.say(msg("Ann, Bob, Eve, Dan, Kim, Leo")).split(", ") if name not in kept]
    return ", ".join([*kept, *usual][:count])


def _names_in(text: str, count: int) -> tuple[str, ...]:
    names = [name.strip() for name in text.replace(";", ",").split(",")]
    if len(names) != count:
        raise Refusal(msg("Give {count} names, with commas between them.", count=count))
    return checked_players(names)


def ask_players(host: Host, tree: Tree) -> Tree | None:
    """Turn an ordinary tree into one of payoffs, or rename its players, or change their number."""
    form: Form[Tree] = Form(host, msg("Players and Payoffs"), msg("Apply"))
    count = form.choice(msg("Players"), _PLAYER_COUNTS, str(len(tree.players)))
    names = form.line(msg("Their names"), _usual_names(host, int(count.currentData()), tree.players))
    count.currentIndexChanged.connect(lambda: names.setText(_usual_names(host, int(count.currentData()), tree.players)))

    def read() -> tuple[str, ...]:
        players = _names_in(names.text(), int(count.currentData()))
        if not tree.players:
            said = msg("Each value v becomes (v, −v): {first} takes the place of MAX, and {second} that of MIN.")
            form.tell(said.fill(first=players[0], second=players[1]))
        elif len(players) < len(tree.players):
            form.tell(msg("The payoffs of the last players are dropped. Undo brings them back."))
        elif len(players) > len(tree.players):
            form.tell(msg("Each new player gets 0 at every leaf, and has no level until you give them one."))
        return players

    return form.ask(lambda: with_players(tree, read()))


def ask_new_tree(host: Host, settings: Settings) -> Tree | None:
    """Ask for a tree's shape and values. It keeps the course's conventions, but not the old tree's range."""
    form: Form[Tree] = Form(host, msg("Build a Tree"), msg("Create"))
    shape = form.line(msg("Children per level"), "2,2,2")
    row = form.line(msg("Leaf values"), hint=_VALUES_HINT)
    starts = form.choice(msg("Who starts"), PLAYERS)
    chance = form.choice(msg("Chance"), _CHANCE_CHOICES)
    game = form.choice(msg("Players"), {"": msg("MAX and MIN")} | _PLAYER_COUNTS)
    names = form.line(msg("Their names"))
    game.currentIndexChanged.connect(lambda: names.setText(_usual_names(host, int(game.currentData() or 0), ())))
    preview = TreePreview()
    form.column.insertWidget(2, preview, 1)
    form.remember("new-tree", shape=shape, starts=starts)
    shape.selectAll()

    def show(tree: Tree) -> None:
        preview.display(host.appearance.scene(tree, Names(tree)))

    def of_values(branching: list[int]) -> Tree:
        first = Player(starts.currentData())
        levels = _levels([first, first.other], chance.currentData(), len(branching))
        tree = Tree(regular_root(branching), levels, settings.for_another_tree())
        show(tree)
        if values := parse_row_with_gaps(row.text(), decimal_comma=host.say.has_decimal_comma):
            typed = iter(values)
            tree = change_leaves(tree, [()], lambda _: next(typed, None))
            show(tree)  # A row that is too short shows as far as it goes.
            check_row_fits(tree.root, len(values))
        return tree

    def of_payoffs(branching: list[int], count: int) -> Tree:
        players = _names_in(names.text(), count)
        levels = _levels(list(Seat)[:count], chance.currentData(), len(branching))
        tree = Tree(regular_root(branching), levels, settings, players=players)
        show(tree)
        if rows := parse_payoff_row(row.text(), count, decimal_comma=host.say.has_decimal_comma):
            tree = fill_payoffs_from(tree, (), rows)
            show(tree)
            check_row_fits(tree.root, len(rows))
        return tree

    def read() -> Tree:
        count = int(game.currentData() or 0)
        form.fields.setRowVisible(names, count > 0)
        form.fields.setRowVisible(starts, count == 0)
        row.setPlaceholderText(host.say(_payoffs_hint(count) if count else _VALUES_HINT))
        branching = parse_shape(shape.text())
        tree = of_payoffs(branching, count) if count else of_values(branching)
        said = [msg_n("{count} leaf", "{count} leaves", prod(branching))]
        if idle := _players_with_no_level(tree):
            said.append(msg("no level is left for {players}", players=idle))
        form.tell(joined(" · ", said))
        return tree

    return form.ask(read)


def _payoffs_hint(count: int) -> Message:
    example = joined(" ", [tuple_of(numbers[:count]) for numbers in _EXAMPLES])
    return msg("Optional, from left to right: {example}", example=example)


def _players_with_no_level(tree: Tree) -> list[str]:
    turns = [tree.turn_on(depth) for depth in range(tree.root.height)]
    return [name for seat, name in zip(Seat, tree.players, strict=False) if seat not in turns]


def ask_random_fill(host: Host, tree: Tree, selection: tuple[NodePath, ...]) -> Callable[[Tree], Tree] | None:
    form: Form[Callable[[Tree], Tree]] = Form(host, msg("Fill at Random"), msg("Fill"))
    known = tree.settings
    start = ceil(known.low) if known.low != -INF and known.low != INF else 0
    end = floor(known.high) if known.high != INF and known.high != -INF else start + 9
    low = form.line(msg("Lowest value"), host.say.typed(start))
    high = form.line(msg("Highest value"), host.say.typed(end))
    scopes = {
        "all": msg("All the leaves"),
        "empty": msg("The empty leaves"),
        "selected": msg("The leaves under the selection"),
    }
    scope = form.choice(msg("Fill"), scopes, "empty" if 0 < tree.root.empty < tree.root.leaves else "all")
    if not known.range:
        form.remember("fill", low=low, high=high)
    low.selectAll()

    def read() -> Callable[[Tree], Tree]:
        first, last = whole_range(parse_value(low.text()), parse_value(high.text()))
        which = scope.currentData()

        def drawn(leaf: Node) -> Payoffs:
            is_kept = which == "empty" and leaf.payoffs
            return leaf.payoffs if is_kept else tuple(random.randint(first, last) for _ in tree.players)

        if tree.players:
            return lambda tree: change_payoffs(tree, selection if which == "selected" else [()], drawn)
        return lambda tree: change_leaves(
            tree,
            selection if which == "selected" else [()],
            lambda leaf: leaf.score if which == "empty" and leaf.score is not None else random.randint(first, last),
        )

    return form.ask(read)


def ask_child_count(host: Host) -> int | None:
    form: Form[int] = Form(host, msg("Add Children to the Whole Level"), msg("Add"))
    count = form.number(msg("New children for each node"), 2, 1, 99)
    form.remember("grow-level", count=count)
    count.selectAll()
    return form.ask(count.value)


def ask_title_and_notes(host: Host, tree: Tree) -> Tree | None:
    form: Form[Tree] = Form(host, msg("Title and Notes"), msg("Apply"))
    title = form.line(msg("Title"), tree.title)
    notes = form.add_row(msg("Notes"), QPlainTextEdit(tree.notes, tabChangesFocus=True))
    notes.textChanged.connect(form.check)
    # Qt tidies the text that it is given, so notes that were not touched are kept as they were.
    return form.ask(
        lambda: replace(
            tree, title=title.text(), notes=notes.toPlainText() if notes.document().isUndoAvailable() else tree.notes
        )
    )
