"""Tells from the words before a number, in English or French, what a program means by it."""

Label = tuple[str, ...]  # in lower case


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LEAF = _words("leaf feuille terminal")
READ = LEAF | _words("read reading visit visited visiting evaluated evaluating explored lues visitées évaluées")
_RESULT = _words("result résultat resultat answer réponse")
VALUE = _RESULT | _words("value valeur val score utility utilité")
MEASURE = _words("depth level alpha beta α β a b d window index step code profondeur niveau bêta fenêtre indice étape")
TREE = _words("tree arbre")
_SKIPPED = _words("prune pruned pruning skip skipped skipping cut cutoff coupe coupure élagage élagué élaguée élaguées")
_MOVE = _words("move action path time coup chemin temps")
_FINAL = _words("best optimal final last meilleur meilleure optimale finale dernière")
_AROUND_A_RESULT = _words(": the is of for at root search minimax pruning game la le l est de du pour racine jeu")
_COUNT = _words(
    "leaves nodes count cuts cutoffs calls evaluations ms seconds feuilles nœuds noeuds coupes coupures appels secondes"
)


def is_beside_the_point(label: Label) -> bool:
    """True for a depth, a bound, a move or a time."""
    return not MEASURE.isdisjoint(label[-1:]) or (not _MOVE.isdisjoint(label) and VALUE.isdisjoint(label))


def is_about_a_cut(label: Label) -> bool:
    return not _SKIPPED.isdisjoint(label) and _RESULT.isdisjoint(label)


def stem(label: Label) -> Label:
    """What `first leaf` and `next leaf` have in common. A `best leaf` or a `cut leaf` is something else."""
    if (_FINAL | _SKIPPED).isdisjoint(label):
        return label[next((at for at, word in enumerate(label) if word in LEAF), 0) :]
    return label


def is_a_result(label: Label) -> bool:
    """True for `Value` or `Best move: B, score`, but not for `Initial value` or the value of just any node."""
    nodes = {"node"} if "root" in label or not _MOVE.isdisjoint(label) else set()
    return not VALUE.isdisjoint(label) and set(label) <= VALUE | _FINAL | _MOVE | _AROUND_A_RESULT | nodes


def is_a_count(label: Label) -> bool:
    return not _COUNT.isdisjoint(label) and (VALUE | _FINAL).isdisjoint(label)
