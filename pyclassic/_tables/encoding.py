"""Bytes to lines of text."""

import codecs
import io
import math
from collections.abc import Iterator
from itertools import count, filterfalse, islice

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
_SAMPLE_BYTES = 32_768


def _telling_part(data: bytes) -> bytes:
    """The first line, and the first of those beyond ASCII: only there do encodings differ."""
    if data.isascii():
        return data[:_SAMPLE_BYTES]
    if b"\0" in data[:_SAMPLE_BYTES]:  # UTF-16 cannot be cut at a line-feed byte
        return data
    lines = islice(io.BytesIO(data), limits.MAX_LINES)
    part = bytearray(next(lines))
    for line in filterfalse(bytes.isascii, lines):
        if len(part) > _SAMPLE_BYTES:
            break
        part += line
    return bytes(part)


def guess_encoding(data: bytes, notes: list[Note], expected: str = "") -> str:
    """The likeliest encoding. If a legacy one is `expected`, only it competes with Unicode."""
    from charset_normalizer import from_bytes

    matches = from_bytes(
        _telling_part(data),
        cp_isolation=[*_UNICODE, *(ENCODINGS if expected in ("", *_UNICODE) else [expected])],
        threshold=math.inf,  # it measures how unlike prose a text is, and a table is no prose
        preemptive_behaviour=False,  # "charset=latin1" would be somebody's cell
    )
    # They come best first. But text is hardly ever valid UTF-8 by chance, however odd it looks.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None:
        raise ValueError("The file's encoding cannot be told. Choose it, or save as CSV UTF-8.")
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
    limits.check_lines(max(data.count(b"\n"), data.count(b"\r")))
    stream = _open(data, encoding)
    try:
        for number in count(1):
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


def encoding_previews(data: bytes, lines: int = 3, width: int = 120) -> dict[str, str]:
    """The first telling lines under each usual encoding; U+FFFD marks what one cannot decode."""
    start = _telling_part(data)[:_SAMPLE_BYTES]
    previews = {}
    for encoding in ENCODINGS:
        shown = start.decode(encoding, "replace").lstrip("\ufeff").splitlines()[:lines]
        previews[encoding] = "\n".join(line[:width] for line in shown)
    return previews
