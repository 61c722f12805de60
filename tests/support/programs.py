"""Students' programs, right and faulty, as they write them. Each gives the paths of the leaves that it reads."""

from math import inf


def run(tree, fault=None):
    """For a tree with no chance and no range."""
    settings, read = tree.settings, []
    ties_cut = (settings.cut == "ge") != (fault == "cut")
    backwards = (settings.order == "rtl") != (fault == "order")
    prunes = (settings.algorithm == "alphabeta") != (fault == "algorithm")

    def search(path, alpha, beta):
        if not tree[path].children:
            read.append(path)
            return tree[path].value
        maximising = (tree.player(path) == "max") != (fault == "root")
        best = -inf if maximising else inf
        for index in range(len(tree[path].children))[:: -1 if backwards else 1]:
            window = alpha, beta
            if fault == "parent-only":
                window = (best, inf) if maximising else (-inf, best)
            if fault == "root-not-updated" and not path:
                window = -inf, inf
            value = search((*path, index), *window)
            best = max(best, value) if maximising else min(best, value)
            if maximising != (fault == "wrong-end"):
                alpha = max(alpha, best)
            else:
                beta = min(beta, best)
            if prunes and (alpha > beta or (ties_cut and alpha == beta)):
                break
        return best

    search((), -inf, inf)
    return read


FAULTS = ["cut", "order", "root", "algorithm", "parent-only", "root-not-updated"]
