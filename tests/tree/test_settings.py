import pytest

from abgui.explain.conventions import CHOICE_WORDS
from abgui.search.solving import solve
from abgui.tree.settings import CHOICES, Settings
from abgui.tree.tree import Tree
from tests.support.trees import node_of


@pytest.mark.parametrize("key", CHOICES)
def test_a_choice_that_the_search_does_not_know_is_never_taken_for_another(key):
    with pytest.raises(AssertionError):
        solve(Tree(node_of([1, 2]), settings=Settings(**{key: "third"})))


def test_every_choice_has_its_words():
    assert set(CHOICE_WORDS) == {choice for choices in CHOICES.values() for choice in choices}
