"""Text that pdflatex, lualatex and xelatex print as it stands, whatever the document's preamble."""

import unicodedata

from abgui.support.message import Message, msg

_GREEK = [
    "alpha",
    "beta",
    "gamma",
    "delta",
    "epsilon",
    "zeta",
    "eta",
    "theta",
    "iota",
    "kappa",
    "lambda",
    "mu",
    "nu",
    "xi",
    "-",
    "pi",
    "rho",
    "varsigma",
    "sigma",
    "tau",
    "upsilon",
    "phi",
    "chi",
    "psi",
    "omega",
]
_MATHS = {
    **{chr(ord("α") + rank): name for rank, name in enumerate(_GREEK) if name != "-"},
    **{"Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Π": "Pi", "Σ": "Sigma", "Φ": "Phi", "Ω": "Omega"},
    **{"≥": "geq", "≤": "leq", "≠": "neq", "≈": "approx", "∞": "infty", "×": "times", "±": "pm", "·": "cdot"},
    **{"↑": "uparrow", "↓": "downarrow", "→": "rightarrow", "←": "leftarrow"},
}
_IN_T1 = r"{\fontencoding{T1}\selectfont %s}"
# As commands: in that encoding, lualatex would take the character's Unicode number for its place in the font.
_ONLY_IN_T1 = {
    **{"«": r"\guillemotleft", "»": r"\guillemotright"},
    **{"Ð": r"\DH", "ð": r"\dh", "Þ": r"\TH", "þ": r"\th", "Đ": r"\DJ", "đ": r"\dj", "Ŋ": r"\NG", "ŋ": r"\ng"},
    **{letter: rf"\k{{{plain}}}" for letter, plain in zip("ĄąĘęĮįŲų", "AaEeIiUu", strict=True)},
}
_SPELLINGS = {
    **{letter: rf"\ensuremath{{\{name}}}" for letter, name in _MATHS.items()},
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    # Braces keep a bracket or a star from being read as an option.
    **{sign: "{" + sign + "}" for sign in "[]*"},
    # A kern stops ligatures such as -- and !`. Under lualatex, braces alone do not.
    **{sign: "{" + sign + r"\kern0pt}" for sign in "-'"},
    "`": r"{\kern0pt`\kern0pt}",
    # French babel would add its own spaces before these.
    **{sign: rf"\string{sign}" for sign in ":;!?"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': _IN_T1 % r"\textquotedbl",
    "−": r"\ensuremath{-}",
    "\N{NO-BREAK SPACE}": "~",
    "\N{NARROW NO-BREAK SPACE}": r"\,",
    **{sign: sign for sign in "–—‘’“”…€°§"},
    **{sign: _IN_T1 % command for sign, command in _ONLY_IN_T1.items()},
}
_NOT_IN_LATEX = "ĦħĸĿŀŉŦŧſ"


class Latex:
    """Escapes text, and keeps track of the characters that pdflatex has no glyph for."""

    def __init__(self) -> None:
        self._missing: dict[str, None] = {}

    def __call__(self, text: str) -> str:
        return "".join(map(self._spelt, unicodedata.normalize("NFC", text))).replace(",,", r",\kern0pt,")

    def breakable(self, text: str) -> str:
        """Escape text so that a long name may be split as a last resort, as in a narrow column."""
        words = unicodedata.normalize("NFC", text).split(" ")
        return " ".join(r"\nolinebreak[3]".join(map(self, word)) if len(word) > 8 else self(word) for word in words)

    def _spelt(self, letter: str) -> str:
        if letter in _SPELLINGS:
            return _SPELLINGS[letter]
        if letter.isspace():
            return " "
        if " " < letter <= "~" or ("À" <= letter <= "ž" and letter.isalpha() and letter not in _NOT_IN_LATEX):
            return letter
        self._missing[letter] = None
        return f"{{[}}U+{ord(letter):04X}{{]}}"

    def notices(self) -> list[Message]:
        if not self._missing:
            return []
        listed = " ".join(list(self._missing)[:12])
        return [
            msg("pdflatex cannot print {characters}, so their Unicode numbers stand in for them.", characters=listed)
        ]
