"""Colours and markers. A class is known by its number, so it looks the same in every picture."""

import functools
from dataclasses import dataclass

# Okabe and Ito's colour-blind-safe set, then some of Paul Tol's. The lengths of the two lists
# share no factor, so 132 classes go by before a pair of colour and marker comes round again.
_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"),
    *("#7a5fd0", "#999933", "#a63a6e", "#888888", "#44aa99", "#d9c830"),
)
_MARKERS = "o^sDvPX<>p*"


def class_colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]


def class_marker(number: int) -> str:
    return _MARKERS[number % len(_MARKERS)]


@functools.cache
def blend(under: str, over: str, share: float) -> str:
    """The colour `share` of the way from `under` to `over`. Opaque fills are much the fastest."""
    pairs = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in pairs).hex()


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    muted: str
    rule: str
    accent: str  # for what the reader should look at; no class has this colour

    def tint(self, colour: str, share: float = 0.16) -> str:
        return blend(self.paper, colour, share)


LIGHT = Theme(paper="#ffffff", ink="#1c2430", muted="#5b6675", rule="#cfd5de", accent="#c2185b")
DARK = Theme(paper="#171c24", ink="#e8ecf2", muted="#a3adbb", rule="#3d4654", accent="#ff7aa8")
