"""Files in and out. They go to the worker and to this browser's own storage, and nowhere else."""

import address
from dom import element, say, toast
from engine import EngineError
from polyscript import IDBMap
from pyscript import document, ffi, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from driver import Driver

# The lab has the exact limits. This one only spares the tab from reading a file of gigabytes.
MOST_BYTES = 80_000_000
MEDIA_TYPES = {"svg": "image/svg+xml", "csv": "text/csv", "json": "application/json"}
PNG_SCALE = 2


class Files:
    def __init__(self, driver: "Driver") -> None:
        self.driver = driver
        self._open: dict[str, tuple[str, Any]] = {}  # slot -> name and bytes, for the next worker
        self._waiting: list[tuple[str, Any]] = []  # chosen before Python was running
        self._looked = False
        driver.on_start.append(self._restore)

    async def take(self, slot: str, file: "Any") -> None:
        """Open a file that was chosen, dropped or pasted."""
        if file.size > MOST_BYTES:
            say(
                "error", f"{file.name} is {file.size / 1e6:.0f} MB. The limit for a table is 50 MB."
            )
            return
        try:
            content = window.Uint8Array.new(await file.arrayBuffer())
        except Exception:
            say("error", f"{file.name} could not be read. Is it a folder, or was it moved?")
            return
        try:
            answer = await self.driver.engine.call(
                "open_file", slot, file.name, content, self.driver.link
            )
        except EngineError:
            self._waiting.append((slot, file))
            return
        if answer[0]:
            say("error", answer[0])
            return
        self._open[slot] = file.name, content
        address.show(answer[1], new_entry=True)
        self.driver.go(answer[1])
        if slot == "table":
            await self._keep(file.name, content)

    async def forget(self) -> None:
        self._open = {}
        element("kept").hidden = True
        await _stored(lambda store: store.clear())
        await self.driver.engine.call("forget_files")
        if address.parse(self.driver.link).get("data") == "table":
            address.show("", new_entry=False)
            self.driver.go("")
        toast("The table is gone from this browser.")

    async def _keep(self, name: str, content: "Any") -> None:
        entry = window.Array.of(name, content)
        kept = await _stored(lambda store: store.set("table", entry)) is not None
        _show_kept(name if kept else "")
        if not kept:
            await _stored(
                lambda store: store.clear()
            )  # or a reload would bring back an earlier table
            toast(
                "This browser’s storage is full or forbidden, so a reload will ask for the file again."
            )

    async def _restore(self) -> None:
        if not self._looked:
            self._looked = True
            if kept := await _stored(lambda store: store.get("table")):
                self._open["table"] = kept[0], kept[1]
                _show_kept(kept[0])
        for slot, (name, content) in self._open.items():
            await self.driver.engine.call("open_file", slot, name, content, "")
        waiting, self._waiting = self._waiting, []
        for slot, file in waiting:
            await self.take(slot, file)

    async def save(self, name: str) -> None:
        as_png = name == "figure.png"
        try:
            answer = await self.driver.engine.call("download", "figure.svg" if as_png else name)
        except EngineError:
            answer = ["Python is not running yet. Try again in a moment."]
        if answer[0]:
            toast(answer[0])
            return
        kind = MEDIA_TYPES.get("svg" if as_png else name.split(".")[-1], "text/plain")
        blob = window.Blob.new(window.Array.of(answer[1]), ffi.to_js({"type": kind}))
        anchor = document.createElement("a")
        anchor.href = window.URL.createObjectURL(await _rasterise(blob) if as_png else blob)
        anchor.download = name
        anchor.click()
        window.setTimeout(window.URL.revokeObjectURL, 60_000, anchor.href)


async def _stored(use: "Callable[[Any], Any]") -> "Any":
    """Call the store. Gives None if the browser refuses, or has no room."""
    try:
        return await use(IDBMap.new("pyclassic")) or False
    except Exception as error:
        window.console.warn(str(error))
        return None


def _show_kept(name: str) -> None:
    element("kept-name").textContent = name
    element("kept").hidden = not name


async def _rasterise(svg: "Any") -> "Any":
    """The browser turns the SVG into pixels, since it has fonts for every script."""
    image, canvas = document.createElement("img"), document.createElement("canvas")
    image.src = window.URL.createObjectURL(svg)
    await image.decode()
    canvas.width, canvas.height = PNG_SCALE * image.width, PNG_SCALE * image.height
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
    window.URL.revokeObjectURL(image.src)
    made = window.Promise.withResolvers()
    canvas.toBlob(made.resolve)
    return await made.promise
