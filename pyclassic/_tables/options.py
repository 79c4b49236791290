"""What a user may say about how a file is read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from pyclassic._tables.cells import fold, show

FORMATS = ("csv", "xlsx", "libsvm")
KINDS = ("number", "category", "date", "text")
DATE_ORDERS = ("dmy", "mdy")
# In order of preference, when two split a file equally well: a comma may be a decimal mark.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
DECIMALS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class ReadOptions:
    """Plain strings, as a form or a flag gives them. An empty one means "work it out"."""

    format: str = ""  # one of FORMATS
    encoding: str = ""  # any name that Python knows
    separator: str = ""  # one of SEPARATORS, by name or as the character; kept as the character
    decimal: str = ""  # one of DECIMALS, likewise
    header: str = ""  # the number of the line that holds the names, or "none"
    sheet: str = ""  # a name, or a number from 1
    missing: str = ""  # further marks for a missing value, as in "-999; unknown"
    dates: str = ""  # one of DATE_ORDERS: how to read 01/02/2024
    kinds: str = ""  # lines of the form COLUMN=KIND

    def __post_init__(self) -> None:
        self._settle("format", {"tsv": "csv"} | {name: name for name in FORMATS})
        self._settle("separator", SEPARATORS | {"\\t": "\t"})
        self._settle("decimal", DECIMALS)
        self._settle("dates", {order: order for order in DATE_ORDERS})
        if self.header.lower() in ("0", "none"):
            object.__setattr__(self, "header", "none")
        elif not re.fullmatch(r"([1-9][0-9]{0,8})?", self.header):
            raise ValueError(f'The header is a row\'s number or "none", not {show(self.header)}.')
        self.forced_kinds()

    def _settle(self, option: str, choices: Mapping[str, str]) -> None:
        given = getattr(self, option)
        value = choices.get(given.lower(), given)
        if value and value not in choices.values():
            raise ValueError(
                f"The option {option} is one of {', '.join(choices)}, not {show(given)}."
            )
        object.__setattr__(self, option, value)

    def missing_marks(self) -> list[str]:
        return [mark.strip() for mark in re.split(r"[;\n]|, ", self.missing) if mark.strip()]

    def forced_kinds(self) -> dict[str, str]:
        """The kind that the user chose, by column. A name's line breaks are typed as spaces."""
        kinds = {}
        for line in filter(str.strip, self.kinds.split("\n")):
            name, _, kind = line.rpartition("=")
            if not name.strip() or fold(kind) not in KINDS:
                raise ValueError(
                    f"Give a kind as COLUMN=KIND, with one of {', '.join(KINDS)}, not {show(line)}."
                )
            kinds[name.strip()] = fold(kind)
        return kinds
