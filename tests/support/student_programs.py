"""Programs as students write them, each in a style of its own. They are text, since most would not pass the linter."""

FLAG = """
import math
def alphabeta(state, depth, alpha, beta, maximizing_player):
    if depth == 0 or state.is_terminal():
        return state.evaluate(), None
    best_move = None
    if maximizing_player:
        best = -math.inf
        for move in state.get_legal_moves():
            got, _ = alphabeta(state.get_next_state(move), depth - 1, alpha, beta, False)
            if got > best:
                best, best_move = got, move
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best, best_move
    best = math.inf
    for move in state.get_legal_moves():
        got, _ = alphabeta(state.get_next_state(move), depth - 1, alpha, beta, True)
        if got < best:
            best, best_move = got, move
        beta = min(beta, best)
        if beta <= alpha:
            break
    return best, best_move
"""

PAIR = """
def alpha_beta_search(game, state):
    player = game.to_move(state)
    def max_value(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state, player), None
        v, move = float("-inf"), None
        for a in game.actions(state):
            v2, _ = min_value(game.result(state, a), alpha, beta)
            if v2 > v:
                v, move = v2, a
                alpha = max(alpha, v)
            if v >= beta:
                return v, move
        return v, move
    def min_value(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state, player), None
        v, move = float("inf"), None
        for a in game.actions(state):
            v2, _ = max_value(game.result(state, a), alpha, beta)
            if v2 < v:
                v, move = v2, a
                beta = min(beta, v)
            if v <= alpha:
                return v, move
        return v, move
    return max_value(state, float("-inf"), float("inf"))[1]
"""

SEPARATE_PAIR = """
def min_value(state, alpha, beta):
    if state.is_terminal():
        return state.utility()
    for child in state.successors():
        beta = min(beta, max_value(child, alpha, beta))
        if beta <= alpha:
            break
    return beta
def max_value(state, alpha, beta):
    if state.is_terminal():
        return state.utility()
    for child in state.successors():
        alpha = max(alpha, min_value(child, alpha, beta))
        if beta <= alpha:
            break
    return alpha
def start(state):
    return max_value(state, -999, 999)
"""

NEGAMAX = """
def evaluate_board(board):
    return sum(WORTH[piece] for piece in board.piece_map().values())
def negamax(board, depth, alpha, beta, color):
    if depth == 0 or board.is_game_over():
        return color * evaluate_board(board)
    best = -99999
    for move in board.legal_moves:
        board.push(move)
        best = max(best, -negamax(board, depth - 1, -beta, -alpha, -color))
        board.pop()
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best
"""

UNDOING = """
class Bot:
    def __init__(self, max_depth=3):
        self.max_depth = max_depth
    def best_move(self, board):
        best, pick = -1000, None
        for move in board.available_moves():
            board.make_move(move)
            got = self.value(board, 1, best, 1000, False)
            board.undo_move(move)
            if got > best:
                best, pick = got, move
        return pick
    def value(self, board, depth, alpha, beta, is_max):
        if depth == self.max_depth or board.game_over():
            return board.score()
        for move in board.available_moves():
            board.make_move(move)
            got = self.value(board, depth + 1, alpha, beta, not is_max)
            board.undo_move(move)
            if is_max:
                alpha = max(alpha, got)
            else:
                beta = min(beta, got)
            if alpha >= beta:
                break
        return alpha if is_max else beta
"""

LISTS = """
def minimax(node, is_max, alpha=float("-inf"), beta=float("inf")):
    if not isinstance(node, list):
        return node
    best = float("-inf") if is_max else float("inf")
    for child in node:
        got = minimax(child, not is_max, alpha, beta)
        if is_max:
            best = max(best, got)
            alpha = max(alpha, best)
        else:
            best = min(best, got)
            beta = min(beta, best)
        if beta <= alpha:
            break
    return best
"""

NODES = """
def prune(node, alpha, beta, player):
    if node.value is not None:
        return node.value
    values = []
    for child in node.children:
        values.append(prune(child, alpha, beta, "MIN" if player == "MAX" else "MAX"))
        if player == "MAX":
            alpha = max(alpha, values[-1])
        else:
            beta = min(beta, values[-1])
        if alpha >= beta:
            break
    return max(values) if player == "MAX" else min(values)
"""

PLAIN_MINIMAX = """
def minimax(state, maximizing):
    if state.is_over():
        return state.utility()
    values = [minimax(child, not maximizing) for child in state.successors()]
    return max(values) if maximizing else min(values)
"""

WITH_A_TABLE = """
table = {}
def search(state, alpha, beta, is_max):
    if state.is_terminal():
        return state.evaluate()
    low, high = table.get(state, (-999, 999))
    if low >= beta or low == high:
        return low
    if high <= alpha:
        return high
    a, b, best = alpha, beta, -999 if is_max else 999
    for child in state.children():
        got = search(child, a, b, not is_max)
        best = max(best, got) if is_max else min(best, got)
        a, b = (max(a, best), b) if is_max else (a, min(b, best))
        if a >= b:
            break
    table[state] = (best if best > alpha else low, best if best < beta else high)
    return best
"""

SCOUT = """
def pvs(node, depth, alpha, beta, color):
    if depth == 0:
        return color * node.evaluate()
    for rank, child in enumerate(node.children):
        got = -pvs(child, depth - 1, -alpha - 1 if rank else -beta, -alpha, -color)
        if rank and alpha < got < beta:
            got = -pvs(child, depth - 1, -beta, -got, -color)
        alpha = max(alpha, got)
        if alpha >= beta:
            break
    return alpha
"""

DEEPENING = (
    FLAG
    + """
def choose_move(state, max_depth):
    for depth in range(1, max_depth + 1):
        _, move = alphabeta(state, depth, -math.inf, math.inf, True)
    return move
"""
)

PACMAN_FILES = {
    "util.py": """
def lookup(name, namespace):
    return namespace[name]
def raiseNotDefined():
    import sys
    print("*** Not written yet")
    sys.exit(1)
""",
    "game.py": """
class Agent:
    def __init__(self, index=0):
        self.index = index
class Directions:
    STOP = "Stop"
""",
}
PACMAN = """
import random, util
from game import Agent, Directions
def scoreEvaluationFunction(currentGameState):
    return currentGameState.getScore()
class ReflexAgent(Agent):
    def getAction(self, gameState):
        return random.choice(gameState.getLegalActions())
class MultiAgentSearchAgent(Agent):
    def __init__(self, evalFn="scoreEvaluationFunction", depth="2"):
        self.index = 0
        self.evaluationFunction = util.lookup(evalFn, globals())
        self.depth = int(depth)
class MinimaxAgent(MultiAgentSearchAgent):
    def getAction(self, gameState):
        def value(state, agent, depth):
            if state.isWin() or state.isLose() or depth == self.depth:
                return self.evaluationFunction(state)
            after = (agent + 1) % state.getNumAgents()
            values = [value(state.generateSuccessor(agent, action), after, depth + (after == 0))
                      for action in state.getLegalActions(agent)]
            return min(values) if agent else max(values)
        return max(gameState.getLegalActions(0), key=lambda action: value(gameState.generateSuccessor(0, action), 1, 0))
class AlphaBetaAgent(MultiAgentSearchAgent):
    def getAction(self, gameState):
        return self.value(gameState, 0, 0, -float("inf"), float("inf"))[1]
    def value(self, state, agent, depth, alpha, beta):
        if state.isWin() or state.isLose() or depth == self.depth:
            return self.evaluationFunction(state), Directions.STOP
        after = (agent + 1) % state.getNumAgents()
        best, pick = (float("inf") if agent else -float("inf")), None
        for action in state.getLegalActions(agent):
            if action == Directions.STOP:
                continue
            got, _ = self.value(state.generateSuccessor(agent, action), after, depth + (after == 0), alpha, beta)
            if (got < best) if agent else (got > best):
                best, pick = got, action
            if (best < alpha) if agent else (best > beta):
                break
            alpha, beta = (alpha, min(beta, best)) if agent else (max(alpha, best), beta)
        return best, pick
class ExpectimaxAgent(MultiAgentSearchAgent):
    def getAction(self, gameState):
        util.raiseNotDefined()
"""

CS50 = """
import copy, math
X, O, EMPTY = "X", "O", None
def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]
def player(board):
    return X if sum(row.count(EMPTY) for row in board) % 2 else O
def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}
def result(board, action):
    after = copy.deepcopy(board)
    after[action[0]][action[1]] = player(board)
    return after
def winner(board):
    lines = [*board, *zip(*board), [board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    return next((line[0] for line in lines if line[0] and line[0] == line[1] == line[2]), None)
def terminal(board):
    return winner(board) is not None or not actions(board)
def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]
def value(board, alpha, beta):
    if terminal(board):
        return utility(board), None
    is_x, pick = player(board) == X, None
    best = -math.inf if is_x else math.inf
    for action in actions(board):
        got, _ = value(result(board, action), alpha, beta)
        if (got > best) if is_x else (got < best):
            best, pick = got, action
        alpha, beta = (max(alpha, best), beta) if is_x else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, pick
def minimax(board):
    return value(board, -math.inf, math.inf)[1]
"""


def edited(program, *pairs):
    """The program with each text replaced by the next."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in program, old
        program = program.replace(old, new)
    return program


def saved(folder, program, name="student.py"):
    for each, text in {**(PACMAN_FILES if "import Agent" in program else {}), name: program}.items():
        (folder / each).write_text(text, encoding="utf-8")
    return folder / name


def line_of(program, text):
    return next(number for number, line in enumerate(program.splitlines(), 1) if text in line)
