"""Bytes to lines of text."""

import codecs
import io
from collections.abc import Iterator
from itertools import islice

from pyclassic._tables import limits
from pyclassic._tables.cells import EXACT, show
from pyclassic._tables.records import Note

# What spreadsheets and editors save in, by Python's names.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "mac-roman": "Western European (old Mac)",
}
_UNICODE = ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def guess_encoding(data: bytes, notes: list[Note], expected: str = "") -> str:
    """The likeliest encoding. If a legacy one is `expected`, only it competes with Unicode."""
    from charset_normalizer import from_bytes

    legacy = ENCODINGS if expected in ("", *_UNICODE) else [expected]
    # No looking for a declaration: in a table, "charset=latin1" is somebody's cell.
    match = from_bytes(data, cp_isolation=[*_UNICODE, *legacy], preemptive_behaviour=False).best()
    if match is None:
        raise ValueError(
            "The file does not look like text. If it is a table, choose its encoding, "
            "or save it as CSV UTF-8 or XLSX."
        )
    encoding = codecs.lookup(match.encoding).name
    if encoding not in _UNICODE:
        message = (
            f"The encoding was guessed as {encoding} ({ENCODINGS.get(encoding, 'as before')}), "
            "and such guesses are often wrong. If names or labels look garbled, choose another."
        )
        notes.append(Note(message, "encoding"))
    return "utf-8" if encoding == "ascii" else encoding


def _open(data: bytes, encoding: str) -> io.TextIOWrapper:
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    except (LookupError, ValueError):
        raise ValueError(
            f"There is no encoding {show(encoding)}. The usual ones are {', '.join(ENCODINGS)}."
        ) from None


def text_lines(data: bytes, encoding: str) -> Iterator[str]:
    """The lines with their ends, decoded piece by piece so that the text is never held whole."""
    stream = _open(data, encoding)
    try:
        for number in range(1, limits.MAX_LINES + 2):
            line = stream.readline(limits.MAX_ROW_CHARACTERS + 1)
            if not line:
                return
            if len(line) > limits.MAX_ROW_CHARACTERS:
                raise ValueError(
                    f"Line {number} is over the limit of {limits.MAX_ROW_CHARACTERS:,} characters."
                )
            # NUL and EXACT have meanings of our own further on.
            yield line.lstrip("\ufeff").replace("\0", "").replace(EXACT, "")
    except UnicodeError:
        raise ValueError(f"The file is not {encoding} text. Choose another encoding.") from None
    raise ValueError(
        f"The file is over the limit of {limits.MAX_ROWS:,} rows or {limits.MAX_LINES:,} lines."
    )


def encoding_previews(data: bytes, lines: int = 3, width: int = 120) -> dict[str, str]:
    """The first lines under each usual encoding, with U+FFFD for what one cannot decode.

    Plain ASCII looks the same in nearly all of them, so the first lines that differ are shown too.
    """
    numbered = enumerate(islice(io.BytesIO(data), limits.MAX_LINES))
    telling = (line for number, line in numbered if number == 0 or not line.isascii())
    start = data[: 16 * lines * width]
    if b"\0" not in start and not data.isascii():  # UTF-16 cannot be cut at a byte
        start = b"".join(line[: 4 * width].rstrip() + b"\n" for line in islice(telling, lines))
    previews = {}
    for encoding in ENCODINGS:
        shown = start.decode(encoding, "replace").lstrip("\ufeff").splitlines()[:lines]
        previews[encoding] = "\n".join(line[:width] for line in shown)
    return previews
