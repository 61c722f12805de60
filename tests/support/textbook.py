"""Minimax and alpha-beta as textbooks give them. They share no code with the product's search."""

from math import inf


def minimax(tree, path=(), value_of=None):
    node = tree[path]
    if not node.children:
        return value_of(path) if value_of else node.value
    values = [minimax(tree, (*path, index), value_of) for index in range(len(node.children))]
    return max(values) if tree.player(path) == "max" else min(values)


def interval(tree, path, read):
    """The least and most that a node can be worth. Minimax is monotonic, so the extremes of the range decide."""
    ends = tree.settings.range or (-inf, inf)
    return tuple(minimax(tree, path, lambda leaf, end=end: tree[leaf].value if leaf in read else end) for end in ends)


def first_window(tree):
    return tree.settings.window if tree.settings.window and tree.settings.algorithm == "alphabeta" else (-inf, inf)


def alpha_beta(tree):
    """The leaves read, and for each node the window given, the last window and the number returned."""
    settings, read, calls = tree.settings, [], {}
    low, high = settings.range or (None, None)
    hard = settings.returns == "hard"

    def visit(path, alpha, beta):
        node, given = tree[path], (alpha, beta)
        if not node.children:
            read.append(path)
            return node.value
        indexes = list(range(len(node.children)))
        maximising, seen = tree.player(path) == "max", []
        for index in reversed(indexes) if settings.order == "rtl" else indexes:
            seen.append(visit((*path, index), alpha, beta))
            best = max(seen) if maximising else min(seen)
            kept = alpha, beta
            alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
            closed = alpha > beta or (alpha == beta and settings.cut == "ge")
            if settings.algorithm == "alphabeta" and (closed or best == (high if maximising else low)):
                if settings.test == "before":
                    alpha, beta = kept
                break
        result = sorted([*given, best])[1] if hard else best
        calls[path] = given, (alpha, beta), result
        return result

    visit((), *first_window(tree))
    return read, calls


def negamax(tree):
    """For each node that it comes to: the window given, the last window, the number returned and v after each child."""
    settings, calls = tree.settings, {}
    prunes, (low, high) = settings.algorithm == "alphabeta", settings.range or (None, None)

    def visit(path, alpha, beta, colour):
        given, bests = (alpha, beta), []
        if not tree[path].children:
            calls[path] = given, given, colour * tree[path].score, bests
            return colour * tree[path].score
        for index in range(len(tree[path].children))[:: -1 if settings.order == "rtl" else 1]:
            bests.append(max([*bests, -visit((*path, index), -beta, -alpha, -colour)]))
            kept, alpha = alpha, max(alpha, bests[-1])
            closed = alpha > beta or (alpha == beta and settings.cut == "ge")
            if prunes and (closed or colour * bests[-1] == (high if colour > 0 else low)):
                alpha = kept if settings.test == "before" else alpha
                break
        result = sorted([*given, bests[-1]])[1] if prunes and settings.returns == "hard" else bests[-1]
        calls[path] = given, (alpha, beta), result, bests
        return result

    alpha, beta = first_window(tree)
    visit((), *((alpha, beta, 1) if tree.player(()) == "max" else (-beta, -alpha, -1)))
    return calls


def is_deep(tree, path, read):
    """Whether the cut at a node needs an ancestor beyond the nearest one of the other player."""
    maximising = tree.player(path) == "max"
    last = max(rank for rank, leaf in enumerate(read) if leaf[: len(path)] == path)
    mine, enough = interval(tree, path, set(read[: last + 1]))[0 if maximising else 1], []
    for rival in (
        path[:depth] for depth in reversed(range(len(path))) if tree.player(path[:depth]) != tree.player(path)
    ):
        earlier = {leaf for leaf in read[:last] if leaf[: len(rival) + 1] != path[: len(rival) + 1]}
        theirs = interval(tree, rival, earlier)[1 if maximising else 0]
        alpha, beta = (mine, theirs) if maximising else (theirs, mine)
        enough.append(alpha > beta or (alpha == beta and tree.settings.cut == "ge"))
    return any(enough) and not enough[0]


def guided_answers(tree):
    """For a tree with no range, the answers in order: ("leaf", path), ("numbers", values) and ("cut", yes or no)."""
    settings, (read, calls) = tree.settings, alpha_beta(tree)
    prunes = settings.algorithm == "alphabeta"
    has_window = prunes and settings.notation == "window"
    answers, seen = [], set()

    def visit(path, is_first):
        if not tree[path].children:
            if is_first:
                answers.append(("leaf", path))
            seen.add(path)
            return tree[path].value
        (alpha, beta), last_window, returned = calls[path]
        maximising = tree.player(path) == "max"
        children = [(*path, index) for index in range(len(tree[path].children))]
        if settings.order == "rtl":
            children.reverse()
        searched = [child for child in children if child in calls or child in read]
        for child in searched:
            before = ((alpha, beta) if has_window else interval(tree, path, seen))[0 if maximising else 1]
            value = visit(child, child == children[0])
            under = [(*child, index) for index in range(len(tree[child].children))]
            was_cut = any(each not in calls and each not in read for each in under)
            alpha, beta = (max(alpha, value), beta) if maximising else (alpha, min(beta, value))
            if has_window:
                window = last_window if child == searched[-1] else (alpha, beta)
                asked = [("numbers", [window[0 if maximising else 1]])]
            else:
                asked = [("numbers", [interval(tree, path, seen)[0 if maximising else 1]])]
            if was_cut and asked == [("numbers", [before])]:
                asked = []
            if prunes and child != children[-1]:
                asked.append(("cut", child == searched[-1]))
            answers.extend(reversed(asked) if has_window and settings.test == "before" else asked)
        return returned

    visit((), True)
    return answers
