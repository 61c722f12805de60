"""A one-page introduction to minimax, α, β and the conventions."""

from abgui.support.message import msg

PRIMER = [
    (
        msg("Minimax"),
        msg(
            "Two players take turns. Each leaf is the score of a finished game: "
            "MAX wants it high and MIN wants it low. "
            "So a MAX node is worth the largest of its children, and a MIN node the smallest. "
            "The root’s value is the score when both play well."
        ),
    ),
    (
        msg("α and β"),
        msg(
            "We need not wait for every child to learn something. Once MAX has seen a child worth 3, MAX is sure of "
            "at least 3: that floor is α. Once MIN has seen a child worth 2, MIN can hold the score to 2 or less: "
            "that ceiling is β. α starts at −∞ and only rises; β starts at +∞ and only falls."
        ),
    ),
    (
        msg("Cuts"),
        msg(
            "If MAX is sure of 3 and another move lets MIN hold the score to 2, MAX will not play that move, "
            "so its other replies need not be read. That is an α cut, made at a MIN node. A β cut is its mirror image, "
            "at a MAX node. A cut is deep when the nearest node of the other player has found nothing that is enough, "
            "so that only a bound from higher up can cut. "
            "Cuts never change the root’s value, and there are more of them when good moves come first."
        ),
    ),
    (
        msg("A bound is not a value"),
        msg(
            "After a cut we may know only that a node is ≤ 2 or ≥ 5. abgui draws such a node hollow, "
            "and fills a node only when its value is certain."
        ),
    ),
    (
        msg("Negamax"),
        msg(
            "What is good for one player is bad for the other. So programs often count from the side of whoever is to "
            "move: every node takes the largest of its children’s numbers with their signs changed, and hands down "
            "(−β, −α). It is the same search, with the same cuts, in one function."
        ),
    ),
    (
        msg("More than two players"),
        msg(
            "Where one player’s gain need not be another’s loss, each leaf has a payoff for each player. Each takes "
            "the child where their own number is largest, and nothing can be cut. That search is called maxⁿ."
        ),
    ),
    (
        msg("Conventions"),
        msg(
            "Courses differ. Some give each node its own bound; others hand a window (α, β) down the tree. "
            "Some cut on a tie (α ≥ β); others only when α > β. Some test for the cut before they update α or β, "
            "so that a node that stops keeps its window. A fail-soft node returns the best number it saw, "
            "and a fail-hard one clamps that to its window. With a known range, a player who reaches the best value "
            "there is stops at once. From a narrower first window than (−∞, +∞), the search cuts more, but may find "
            "only a bound. Choose your course’s conventions at the top right of the window."
        ),
    ),
]
