"""The controls that stand on the page while Python is still loading."""

import json

import address
from dom import write
from pyscript import window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from driver import Driver


class FirstScreen:
    """Shows forms that the lab made beforehand, one for each data set and each model."""

    def __init__(self, driver: "Driver") -> None:
        self.driver, self.live = driver, False
        self._made: dict[str, Any] = {}
        driver.on_reply.append(lambda reply: setattr(self, "live", True))

    async def load(self) -> None:
        response = await window.fetch("static/first-screen.json")
        self._made = json.loads(await response.text())
        write("lessons", self._made["lessons"])
        self.show()

    def show(self) -> None:
        made, values = self._made, address.parse(self.driver.link)
        if self.live or not made or "lesson" in values or "title" in values:
            return
        model = made["models"].get(values.get("model"))
        data = made["data"].get(values.get("data"), made["data"][model["data"] if model else ""])
        model = model or made["models"][data["model"]]
        records = [made["fields"][number] for number in data["fields"] + model["fields"]]
        self.driver.form.show(records, values, self.driver.link)
