"""Links for other people: plain, as a lesson, or inside a course page."""

import address
from dom import element, every, toast
from pyscript import document, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from driver import Driver


async def copy(text: str) -> None:
    try:
        await window.navigator.clipboard.writeText(text)
        toast("Copied.")
    except Exception:  # a page that is not on https or localhost has no clipboard
        window.prompt("Copy this:", text)


def embed_code(link: str) -> str:
    frame = document.createElement("iframe")
    frame.src = address.whole(address.with_changes(link, {"mode": "embed"}))
    frame.title, frame.width, frame.height = "pyclassic", "100%", "760"
    return str(frame.outerHTML)


def open_lesson_dialog(driver: "Driver") -> None:
    box = element("lesson-controls")
    box.replaceChildren()
    for key, field in driver.form.fields.items():
        caption = field.node.querySelector("legend, label")
        if caption and not field.node.closest("#fields-view"):
            label, tick = document.createElement("label"), document.createElement("input")
            tick.type, tick.value = "checkbox", key
            label.append(tick, caption.textContent)
            box.append(label)
    write_lesson_link(driver)
    element("share-dialog").showModal()


def write_lesson_link(driver: "Driver") -> None:
    ticked = every("input:checked", element("lesson-controls"))
    lesson = {
        "title": element("lesson-title").value or "A lesson",
        "question": element("lesson-question").value or None,
        "controls": ",".join(tick.value for tick in ticked) or None,
    }
    element("lesson-link").value = address.whole(address.with_changes(driver.link, lesson))
