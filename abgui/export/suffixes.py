"""The file types of each export, apart from the code that makes them so that listing them loads nothing."""

SUFFIXES = {
    "tree": (".abtree", ".txt", ".dot"),
    "figure": (".svg", ".png", ".pdf", ".tex"),
    "solution": (".pdf", ".html", ".md", ".tex"),
    "slides": (".pdf", ".html", ".tex", ".gif"),
    "sheet": (".pdf", ".tex"),
    "sheet export": (".pdf", ".tex", ".csv", ".xlsx", ".html", ".xml"),
    "key": (".pdf", ".tex", ".csv", ".xlsx"),
    "key table": (".csv", ".xlsx"),
    "gradebook": (".csv",),
}
