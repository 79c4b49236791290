"""Runs in Pyodide, in a worker. It exposes pyclassic's lab to the page's handlers: nothing else."""

import gc
import importlib
import json
from typing import TYPE_CHECKING, Any

import code_cache
import pyodide_js
from pyodide.ffi import to_js

if TYPE_CHECKING:
    from pyclassic._lab.session import Session

ON_DEMAND = {"charset_normalizer": "charset-normalizer", "python_calamine": "python-calamine"}


session: "Session"


async def start() -> str:
    """Import the lab. Returns "", or the name of a package that did not arrive."""
    global session
    await code_cache.install()
    gc.disable()  # importing makes a great many objects, and no garbage
    try:
        from pyclassic._lab.session import Session
    except ImportError as error:  # a wheel that fails to load is only logged
        return str(error.name or "numpy").partition(".")[0]
    gc.freeze()  # nor need any later collection, in the middle of a frame, look at them again
    gc.enable()
    session = Session()
    return ""


async def rest() -> None:
    await code_cache.save()


async def frame(request: str) -> Any:
    from pyclassic._lab.session import Request

    wanted, tried = Request.from_record(json.loads(request)), set[str]()
    reply = session.frame(wanted)
    while reply.lacks in ON_DEMAND.keys() - tried:
        tried.add(reply.lacks)
        await pyodide_js.loadPackage(ON_DEMAND[reply.lacks])
        importlib.invalidate_caches()
        reply = session.frame(wanted)
    pixels = reply.pixels and reply.pixels.cast("B")
    return to_js([json.dumps(reply.record()), pixels])


def hover(event: str) -> str:
    return str(session.hover(json.loads(event)))


def download(name: str) -> Any:
    try:
        return to_js(["", memoryview(session.download(name))])
    except ValueError as error:
        return to_js([str(error), None])


def open_file(slot: str, name: str, content: Any, link: str) -> Any:
    """Returns a complaint or "", and the link to show the file with."""
    try:
        return to_js(["", session.open_file(slot, name, content.to_bytes(), link)])
    except ValueError as error:
        return to_js([str(error), link])


def forget_files() -> None:
    session.forget_files()


__export__ = ["start", "rest", "frame", "hover", "download", "open_file", "forget_files"]
