"""Runs in Pyodide, in a worker. It exposes pyclassic's lab to the page's handlers: nothing else."""

import importlib
import json
from typing import Any

import js
import pyodide_js
from pyodide.ffi import to_js

ON_DEMAND = {"charset_normalizer": "charset-normalizer", "python_calamine": "python-calamine"}


def report(key: str, value: str) -> None:
    js.postMessage(json.dumps({key: value}))


try:
    report("stage", "importing")
    from pyclassic._lab.session import Request, Session
except ImportError as error:  # a wheel that fails to load is only logged
    report("missing", str(error.name or "numpy").partition(".")[0])
    raise

session = Session()


async def frame(request: str) -> Any:
    wanted, tried = Request.from_record(json.loads(request)), set()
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


__export__ = ["frame", "hover", "download", "open_file", "forget_files"]
