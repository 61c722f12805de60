"""A fresh tree to practise on: of some difficulty, or one that exercises a weak point."""

import random
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction

from abgui.exercises.generating.generator import generate
from abgui.exercises.generating.reach import with_preset
from abgui.exercises.generating.request import PRESETS, Request, parse_tree_shape
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.search.solving import solve
from abgui.support.message import msg
from abgui.tree import CHANCE, MAX, MIN, Algorithm, Node, Returns, Settings, Tree
from abgui.tree.settings import NotationName


class Topic(StrEnum):
    CUTS = "cuts"
    DEEP_CUT = "deep-cut"
    TIE = "tie"
    MIN_FIRST = "min-first"
    CHANCE = "chance"
    NEGAMAX = "negamax"


TOPIC_NAMES = {
    Topic.CUTS: msg("A tree with several cuts"),
    Topic.DEEP_CUT: msg("A tree with a deep cut"),
    Topic.TIE: msg("A tree with a tie"),
    Topic.MIN_FIRST: msg("A tree where MIN plays first"),
    Topic.CHANCE: msg("A tree with chance"),
    Topic.NEGAMAX: msg("A tree in negamax"),
}
_TOPICS = {
    MistakeKind.DEEP_CUT_MISSED: Topic.DEEP_CUT,
    MistakeKind.NOT_HANDED_DOWN: Topic.DEEP_CUT,
    MistakeKind.TIE_RULE: Topic.TIE,
    MistakeKind.SWAPPED: Topic.MIN_FIRST,
    MistakeKind.NOT_AVERAGED: Topic.CHANCE,
    MistakeKind.WEIGHTS_FORGOTTEN: Topic.CHANCE,
    MistakeKind.CUT_WITH_NO_BOUND: Topic.CHANCE,
    MistakeKind.WINDOW_NOT_WORKED_OUT: Topic.CHANCE,
    MistakeKind.SIGN_FORGOTTEN: Topic.NEGAMAX,
    MistakeKind.WINDOW_NOT_SWAPPED: Topic.NEGAMAX,
}


def topic_for(kind: MistakeKind) -> Topic:
    return _TOPICS.get(kind, Topic.CUTS)


def tree_of_difficulty(difficulty: str, model: Tree, seed: int) -> Tree:
    """A tree of a preset difficulty, with the conventions and the first player of `model`."""
    preset, settings = PRESETS[difficulty], model.conventions.for_another_tree()
    request = Request(parse_tree_shape(preset.shape), preset.values, (model.first_player,), settings, seed=seed)
    return generate(with_preset(request, preset))[0]


def settings_for(topic: Topic, course: Settings) -> Settings:
    settings = course.for_another_tree()
    if topic is Topic.CHANCE:
        notation = NotationName.WINDOW if settings.is_negamax else settings.notation
        return replace(settings, range=(0, 12), returns=Returns.SOFT, notation=notation)
    if topic is Topic.NEGAMAX:
        return replace(settings, algorithm=Algorithm.ALPHABETA, notation=NotationName.NEGAMAX)
    if topic is Topic.MIN_FIRST:
        return settings
    return replace(settings, algorithm=Algorithm.ALPHABETA)


def tree_about(topic: Topic, course: Settings, seed: int) -> Tree:
    settings = settings_for(topic, course)
    if topic is Topic.CHANCE:
        return _with_chance(settings, random.Random(seed))
    request = Request(parse_tree_shape("3,2,2"), (0, 20), settings=settings, cuts=2, seed=seed)
    if topic is Topic.DEEP_CUT:
        request = replace(request, shape=parse_tree_shape("2,2,2,2"), cuts=3, deep_cuts=1)
    elif topic is Topic.TIE:
        request = replace(request, tie=True)
    elif topic is Topic.MIN_FIRST:
        request = replace(request, levels=(MIN,))
    return generate(request)[0]


def _with_chance(settings: Settings, chosen: random.Random) -> Tree:
    """A tree with two unequal outcomes to each move, small sums and, under alpha-beta, an outcome to skip."""

    def move() -> Node:
        first = Fraction(chosen.choice([1, 3]), 4)
        leaves = [Node(value=value) for value in chosen.sample(range(13), 4)]
        return Node((Node(tuple(leaves[:2]), probability=first), Node(tuple(leaves[2:]), probability=1 - first)))

    while True:
        tree = Tree(Node((move(), move())), (MAX, CHANCE, MIN), settings)
        trace = solve(tree)
        is_whole = Fraction(trace.root.child_ranked(0).value).denominator == 1
        if is_whole and (not settings.prunes or any(cut.visit.kind is CHANCE for cut in trace.cuts)):
            return tree
