"""Keeps the standard library's zip file between visits, with compiled code added to it.

Pyodide compiles part of the library before any of our code runs, so `code_cache` comes too late for
it. sw.js serves this copy in place of the original, whose address carries Pyodide's version.
"""

import asyncio
import io
import marshal
import sys
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from zipfile import ZipFile
from zipimport import zipimporter

import js
import pyodide_js
from pyodide.ffi import JsException, to_js

CACHE = "pyclassic compiled"
NEVER_CHECK_THE_SOURCE = (1).to_bytes(4, "little")  # the flags of a .pyc file, from PEP 552

# What has been compiled from the zip file so far. On a return visit, that is nothing.
_sources = {
    spec.origin: spec.loader.archive
    for module in list(sys.modules.values())
    if (spec := getattr(module, "__spec__", None))
    and isinstance(spec.loader, zipimporter)
    and spec.origin.endswith(".py")
}


async def save() -> None:
    """Store the copy, once. Call it when there is time to spare."""
    sources = dict(_sources)
    _sources.clear()
    if not sources or not js.isSecureContext:  # elsewhere there is no service worker
        return
    address = pyodide_js.lockfileBaseUrl + "python_stdlib.zip"
    try:
        if await (await js.caches.open(CACHE)).match(address):
            return
        content = await _with_compiled_code(sources)
        await js.caches.delete(CACHE)  # any other version's copy
        await (await js.caches.open(CACHE)).put(address, js.Response.new(to_js(content)))
    except JsException as error:
        js.console.info(f"The compiled standard library is not kept: {error}")


async def _with_compiled_code(sources: dict[str, str]) -> memoryview:
    [archive] = set(sources.values())
    copy = io.BytesIO(Path(archive).read_bytes())
    with ZipFile(copy, "a") as library:
        for path in sources:
            name = path.removeprefix(archive + "/")
            source = library.read(name)
            code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
            header = MAGIC_NUMBER + NEVER_CHECK_THE_SOURCE + source_hash(source)
            library.writestr(name + "c", header + code)
            await asyncio.sleep(0)  # a frame that is waiting goes first
    return copy.getbuffer()
