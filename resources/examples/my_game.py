"""A game to start from. Change the rules, then build its tree: File > New from a Game > From a Python File.

Two players take turns to push a token 1 or 2 squares along a track. Whoever reaches its end wins.
"""

LENGTH = 5


class Track:
    # A state can be anything. Here it is who moves, and the token's square.
    initial = ("A", 0)

    def to_move(self, state):
        # Whoever moves first is MAX. The same player may move twice running.
        # For dice, give "chance" here, and add a method probability(self, state, action).
        return state[0]

    def actions(self, state):
        return [step for step in (1, 2) if state[1] + step <= LENGTH]

    def result(self, state, action):
        # Return a new state, and leave the old one as it is.
        player, square = state
        return ("B" if player == "A" else "A", square + action)

    def is_terminal(self, state):
        return state[1] == LENGTH

    def utility(self, state, player):
        # Whoever would move next has lost.
        return -1 if self.to_move(state) == player else 1

    def display(self, state):
        # Optional. Several rows of single characters are drawn as a board, and anything else as a name.
        print(f"{state[0]}{state[1]}")


def estimate(state):
    # Optional, for a tree that stops at a depth: how good an unfinished state looks for MAX.
    mover_wins = (LENGTH - state[1]) % 3 != 0
    return 0.5 if mover_wins == (state[0] == "A") else -0.5
