"""Questions on the result of the search."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from abgui.exercises.marking.rule import ValueAnswer, in_order, right_as_written
from abgui.exercises.marking.typed_answers import NameReader, parse_number, parse_value_answer
from abgui.exercises.questions.question import Answer, AnswerKind, Question, QuestionSpec
from abgui.explain.result import best_moves, result_value, standing
from abgui.explain.terms import amount, move_into, signed
from abgui.search import Relation
from abgui.support.message import Message, Refusal, excerpt, formula, joined, msg
from abgui.tree import CHANCE, NodePath, Tree, Value
from abgui.tree.values import spell


class RootValue(Question):
    answer_kind = AnswerKind.NUMBER
    label = msg("The root’s value")
    heading = msg("Value")

    def __init__(self, spec: QuestionSpec, drawn: Tree) -> None:
        super().__init__(spec, drawn)
        self._may_be_a_bound = self.tree.settings.has_first_window
        if self._may_be_a_bound:
            self.answer_kind = AnswerKind.VALUE_OR_BOUND

    @property
    def prompt(self) -> Message:
        if self.tree.settings.is_negamax and self.tree.root.children:
            return joined(" ", [self._question, msg("Answer from the side of the player to move there.")])
        return self._question

    @property
    def _question(self) -> Message:
        if self._may_be_a_bound:
            return msg("What does the search find of the root: its value, or only a bound (≥ or ≤)?")
        if self.tree.reads_estimates:
            return msg("What value does the search give the root?")
        return msg("What is the root worth?")

    @cached_property
    def key(self) -> Answer:
        return {None: (self._result,) if self._may_be_a_bound else self._result.value}

    @property
    def _result(self) -> Relation:
        return self.trace.root.side.relation(self.trace.result) if self.tree.root.children else self.trace.result

    def right_answers(self, blank: Hashable) -> list[Hashable]:
        others = right_as_written(self.trace.root, bare_number_will_do=False) if self._may_be_a_bound else []
        return list(dict.fromkeys([self.key[None], *others]))

    @property
    def key_in_words(self) -> object:
        trace = self.trace
        if not trace.finds_the_value and (known := trace.root.known.relations()) != [trace.result]:
            proved = [signed(*each) for each in trace.root.side.relations(known)]
            return msg("{answer} (or {others})", answer=result_value(trace), others=joined(" ", proved))
        if not trace.finds_the_value:
            return result_value(trace)
        return result_value(trace) if standing(trace).is_estimate else amount(trace.tree, self._result.value)

    @property
    def key_as_data(self) -> str:
        sign, value = self._result
        return spell(value) if self.trace.finds_the_value else sign + spell(value)

    @property
    def also_right(self) -> list[Message]:
        said = [msg("Where the key has a bound, its sign is needed.")] if self._may_be_a_bound else []
        return [*said, *super().also_right]

    def read(self, blank: Hashable, text: str) -> Value | ValueAnswer:
        others = self.other_names.than(())
        return in_order(parse_value_answer(text, others)) if self._may_be_a_bound else parse_number(text, others)


class BestMove(Question):
    answer_kind = AnswerKind.CHOICE
    label = msg("The best move")
    heading = msg("Best move")
    prompt = msg("Which move does the search choose at the root?")

    def check(self) -> None:
        if not has_a_choice(self.tree):
            raise Refusal(msg("Nobody chooses at the root, so there is no best move."))
        super().check()
        if self.tree.settings.has_first_window and not self.walkthrough.best_line:
            said = msg("{player} finds nothing better than their end of the first window, so no move is chosen.")
            raise Refusal(said.fill(player=self.trace.root.player.name))

    @cached_property
    def key(self) -> Answer:
        return {None: self._child}

    @property
    def _child(self) -> NodePath:
        return self.walkthrough.best_line[:1]

    @property
    def options(self) -> dict[NodePath, object]:
        return {(index,): self._move_into((index,)) for index in range(len(self.tree.root.children))}

    @property
    def key_in_words(self) -> object:
        return self._move_into(self._child)

    def _move_into(self, child: NodePath) -> Message:
        node = self.names.spoken(child)
        if not self.tree[child].move:
            return node
        return formula("{move} ({node})", move=move_into(self.tree, self.names, child).content, node=node)

    @property
    def key_as_data(self) -> str:
        """The move's label if that tells it from the other moves; otherwise the name of its node."""
        move = self.tree[self._child].move
        is_its_own = move and [child.move for child in self.tree.root.children].count(move) == 1
        return move if is_its_own else self.names.unambiguous(self._child)

    def read(self, blank: Hashable, text: str) -> NodePath:
        """Read a move's label, its node, or both as the options have them."""
        names = self.ways_to_name(self.options)
        for child in self.options:
            if move := self.tree[child].move:
                names += [(move, child), (f"{move} ({self.names.shown(child)})", child)]
        return NameReader(names).one(text)


class BestLine(Question):
    answer_kind = AnswerKind.CHOICE
    label = msg("The best line")
    heading = msg("Best line")

    def check(self) -> None:
        super().check()
        if self.tree.settings.has_first_window and not self.trace.finds_the_value:
            raise Refusal(msg("The root’s value is outside the first window, so the search finds no best line."))

    @property
    def prompt(self) -> Message:
        question = msg("Which nodes make the best line?")
        if self.tree.searched.has_chance:
            return joined(" ", [question, msg("It ends at the first chance node.")])
        return question

    @cached_property
    def key(self) -> Answer:
        return {None: self.walkthrough.best_line}

    @property
    def options(self) -> dict[NodePath, object]:
        return {end: self._spoken(_nodes_down_to(end), "–") for end in self._ends_under(())}

    def _nodes_named_for(self, picked: Sequence[NodePath]) -> Sequence[NodePath]:
        return _nodes_down_to(picked[0])

    def _ends_under(self, path: NodePath) -> Iterator[NodePath]:
        tree = self.tree.searched
        if not tree[path].children or tree.player(path) is CHANCE:
            yield path
            return
        for index in range(len(tree[path].children)):
            yield from self._ends_under((*path, index))

    @property
    def key_in_words(self) -> object:
        nodes = self._spoken(_nodes_down_to(self.walkthrough.best_line), "–")
        if self.tree.game and (moves := best_moves(self.trace)):
            return formula("{nodes} ({moves})", nodes=nodes, moves=joined(", ", moves))
        return nodes

    @property
    def key_as_data(self) -> str:
        return " ".join(map(self._named, _nodes_down_to(self.walkthrough.best_line)))

    def read(self, blank: Hashable, text: str) -> NodePath:
        """Read the nodes of a line of play, with or without the root, and return the last."""
        nodes = NameReader(self.ways_to_name(path for path, _ in self.tree.searched.root.walk())).listed(text)
        if not nodes or nodes not in (_nodes_down_to(nodes[-1]), _nodes_down_to(nodes[-1])[1:]):
            raise Refusal(msg("“{text}” is not a line of play from the root.", text=excerpt(text.strip())))
        return nodes[-1]


def _nodes_down_to(end: NodePath) -> list[NodePath]:
    return [end[:depth] for depth in range(len(end) + 1)]


def has_a_choice(tree: Tree) -> bool:
    return bool(tree.root.children) and tree.player(()) is not CHANCE
