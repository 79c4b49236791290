"""Keeps compiled modules between visits, since compiling them is most of the cost of an import.

Code is filed under a hash of its source and of Python's version, so it can never be stale.
"""

import marshal
import zipimport
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from types import CodeType
from typing import Any

import js
from polyscript import IDBMap
from pyodide.ffi import JsException, to_js

_compiled: dict[str, tuple[bytes, bytes]] = {}  # path -> hash of the source, marshalled code
_unsaved: dict[str, tuple[bytes, CodeType]] = {}


async def install() -> None:
    """Put the cache between the import system and the compiler."""
    try:
        if stored := await IDBMap.new("pyclassic-code").get("modules"):
            _compiled.update(marshal.loads(stored.to_bytes()))
    except (JsException, ValueError, EOFError, TypeError) as error:
        js.console.info(f"Starting without compiled code: {error}")

    loader: Any = SourceFileLoader
    importer: Any = zipimport  # the standard library lies in a zip file
    from_file, from_zip = loader.source_to_code, importer._compile_source
    loader.source_to_code = lambda self, source, path, *more, **options: _code(
        source, path, lambda: from_file(self, source, path, *more, **options)
    )
    importer._compile_source = lambda path, source, *more: _code(
        source, path, lambda: from_zip(path, source, *more)
    )


def _code(source: bytes, path: str, compile_it: Callable[[], CodeType]) -> CodeType:
    wanted = source_hash(source)
    if path in _unsaved and _unsaved[path][0] == wanted:  # zipimport compiles each module twice
        return _unsaved[path][1]
    known, marshalled = _compiled.get(path, (b"", b""))
    if known == wanted:
        code: CodeType = marshal.loads(marshalled)
        return code
    code = compile_it()
    _unsaved[path] = wanted, code
    return code


async def save() -> None:
    """Store whatever has been compiled since the last time. Call it when there is time to spare."""
    if not _unsaved:
        return
    _compiled.update({path: (key, marshal.dumps(code)) for path, (key, code) in _unsaved.items()})
    _unsaved.clear()
    try:
        await IDBMap.new("pyclassic-code").set(
            "modules", to_js(memoryview(marshal.dumps(_compiled)))
        )
    except JsException as error:
        js.console.info(f"Compiled code is not kept: {error}")
