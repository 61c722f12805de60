"""One tree, [[4, -7], [1, 9]], as people keep it in programs and tests. They are all made up."""

PYTHON = """\
import math

def search(node, alpha, beta, maximizing):
    # The minimizer moves first in the calls below.
    if not isinstance(node, list):
        return node
    best = [-math.inf, None]
    for child in node:
        best[0] = search(child, alpha, beta, False)
    return best[0]

if __name__ == "__main__":
    tree = [[4, -7],  # MIN
            [1, 9]]
    print("résultat :", search(tree, -math.inf, math.inf, True))
"""
TWO_DICTIONARIES = """\
class Figure(Game):
    succs = dict(A=dict(a1='B', a2='C'), B=dict(b1='B1', b2='B2'), C=dict(c1='C1', c2='C2'))
    utils = dict(B1=4, B2=-7, C1=1, C2=9)
    initial = 'A'

    def actions(self, state):
        return list(self.succs.get(state, {}).keys())
"""
C = """\
#include <stdio.h>
const int MAX = 1000, MIN = -1000;

int search(int depth, int index, bool isMax, int values[], int alpha, int beta)
{
    if (depth == 2) return values[index];
    /* MIN starts nothing here */
    return search(depth + 1, index * 2, false, values, alpha, beta);
}

int main()
{
    int values[4] = { 4, -7, 1, 9 };
    printf("%d {", search(0, 0, true, values, MIN, MAX));
}
"""
JAVA = """\
import java.util.*;

public class Game {
    static int search(int[][] tree, boolean maximizingPlayer) { return search(tree, false); }

    public static void main(String[] args) {
        int[][] tree = new int[][] {{4, -7}, {1, 9}};
        System.out.println(search(tree, true));
    }
}
"""
TYPESCRIPT = """\
type Game = number | Game[];
const search = (game: Game, isMax: boolean): number => { return search(game, false); };
export const game: Game = [
  [4, -7],
  [1, 9],
] as const;
console.log(search(game, true));
"""
BERKELEY = """\
class: "GraphGameTreeTest"
alg: "AlphaBetaAgent"
depth: "1"

# The minimizer is second.
diagram: \"\"\"
     max
    /   \\
\"\"\"
num_agents: "2"

start_state: "top"
win_states: "w x"
lose_states: "y z"

successors: \"\"\"
top Left p
top Right q
p Left w
p Right x
q Left y
q Right z
\"\"\"

evaluation: \"\"\"
w 4.0
x -7.0
y 1.0
z 9.0
\"\"\"
"""
PROGRAMS = {
    "python": PYTHON,
    "aima": TWO_DICTIONARIES,
    "c": C,
    "java": JAVA,
    "typescript": TYPESCRIPT,
    "cs188": BERKELEY,
}
