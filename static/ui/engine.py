"""The worker in which Pyodide runs: starting it, calling it, and replacing it."""

import asyncio

from dom import element, listen
from pyscript import document, ffi, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class EngineError(Exception):
    """The worker died or was stopped while a call was in it."""


def show_stage(text: str, share: float) -> None:
    element("starting-text").textContent = text
    element("starting-bar").value = share


class Engine:
    def __init__(self) -> None:
        self.generation = 0
        self._script = document.querySelector("script[worker]")
        self._worker: Any = None
        self._package: Any = None
        self._in_flight: list[Any] = []

    async def start(self) -> bool:
        """Wait until the worker can take calls. If it never will, say why and return False."""
        show_stage("Fetching Python, NumPy and matplotlib…", 0.2)
        try:
            # Kept, so that a later worker runs the same release as these handlers.
            self._package = self._package or await window.fetchPackage()
        except Exception as error:
            window.guard.fail(f"One of the page’s own files did not arrive ({error}). Reload.")
            return False
        while not getattr(self._script, "xworker", None):  # no event announces it
            await asyncio.sleep(0.02)
        worker = self._script.xworker
        listen(worker, "error", lambda event: self._reject_calls("the worker failed"))
        try:
            await worker.ready
            show_stage("Starting NumPy and matplotlib…", 0.65)
            missing = await worker.sync.start(self._package)
        except Exception as error:
            window.console.error(str(error))
            window.guard.blocked("Python")
            return False
        if missing:
            window.guard.blocked("The package " + missing)
            return False
        await window.guard.checked
        show_stage("Training the first model…", 0.92)
        self._worker = worker
        if window.isSecureContext:  # elsewhere there are no locks, and Stop is the way out
            self._watch = asyncio.create_task(self._notice_death(worker))
        return True

    async def _notice_death(self, worker: "Any") -> None:
        name, generation = window.crypto.randomUUID(), self.generation
        await worker.sync.hold_lock(name)
        await window.navigator.locks.request(name, ffi.create_proxy(lambda lock: None))
        if generation == self.generation:
            self._worker = None
            self._reject_calls("the worker died")

    async def call(self, name: str, *arguments: object) -> "Any":
        if self._worker is None:
            raise EngineError("Python is not running")
        # A call into a dead worker would stay pending for ever, so we hold the means to end it.
        outcome = window.Promise.withResolvers()
        self._in_flight.append(outcome)
        try:
            getattr(self._worker.sync, name)(*arguments).then(outcome.resolve, outcome.reject)
            return await outcome.promise
        except Exception as error:
            raise EngineError(str(error)) from None
        finally:
            self._in_flight = [other for other in self._in_flight if other is not outcome]

    def rest(self) -> None:
        if self._worker is not None:
            self._worker.sync.rest()

    def _reject_calls(self, why: str) -> None:
        for outcome in self._in_flight:
            outcome.reject(window.Error.new(why))

    def replace(self) -> None:
        """End the worker, which is the only way to interrupt a fit, and begin another."""
        self._script.xworker.terminate()
        self._worker = None
        self._reject_calls("stopped")
        self.generation += 1
        fresh = document.createElement("script")
        for name in ("type", "worker", "src", "config"):
            fresh.setAttribute(name, self._script.getAttribute(name))
        fresh.setAttribute("name", f"engine-{self.generation}")  # a name cannot be used twice
        self._script.replaceWith(fresh)
        self._script = fresh
