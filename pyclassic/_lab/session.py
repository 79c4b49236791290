"""One open page. It sends its link and what the user did, and gets back what to show."""

import traceback
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pyclassic._lab import gestures, panels
from pyclassic._lab.controls import Choice
from pyclassic._lab.dataset import File
from pyclassic._lab.diagnostics import diagnose
from pyclassic._lab.form import field_record
from pyclassic._lab.framing import Framing, take_framing
from pyclassic._lab.html import Html, join
from pyclassic._lab.jobs import UnfinishedError
from pyclassic._lab.link import parse_link
from pyclassic._lab.messages import Message, failure, quoted
from pyclassic._lab.questions import Questions
from pyclassic._lab.scene import Scene, View, Workbench
from pyclassic._lab.scores import score_experiment
from pyclassic._lab.settings import Settings, settings_from
from pyclassic._lab.sheet import Screen
from pyclassic._lab.views import ROWS_ONLY, views_for
from pyclassic._lab.views.picture import verdict_at


@dataclass(frozen=True)
class Request:
    link: str = ""
    changed: Collection[str] | None = None  # the keys just edited; None for a link from outside
    events: list[Mapping[str, Any]] = field(default_factory=list)  # of the pointer, in order
    screen: Screen = field(default_factory=Screen)
    wide: float = 900  # the width of a picture that takes the whole stage
    coarse: bool = False
    fit: bool = True  # False after Stop: give the form, and train nothing

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Request":
        return cls(**{**record, "screen": Screen(**record["screen"])})


@dataclass
class Reply:
    """A part of the page that a reply does not mention stays as it is."""

    link: str
    fields: list[dict[str, Any]] | None = None
    parts: dict[str, Html] = field(default_factory=dict)  # by the id of the element
    messages: list[Message] = field(default_factory=list)
    page: dict[str, str] = field(default_factory=dict)  # data- attributes of the body, for CSS
    view: dict[str, Any] | None = None
    picture: dict[str, Any] | None = None
    pixels: memoryview | None = None
    progress: dict[str, Any] | None = None
    lacks: str = ""  # a module that the page should fetch before it asks again

    @property
    def failed(self) -> bool:
        return any(message.level == "error" for message in self.messages)

    def record(self) -> dict[str, Any]:
        """Everything but the pixels, ready for JSON."""
        shown = {
            key: getattr(self, key)
            for key in ("link", "fields", "page", "view", "picture", "progress")
        }
        parts = {**self.parts, "message": panels.messages(self.messages)}
        return {**shown, "parts": parts, "failed": self.failed}


class Session:
    def __init__(self) -> None:
        self.files: dict[str, File] = {}
        self.scene: Scene | None = None  # the one on the screen
        self._bench = Workbench()
        self._last_link: dict[str, str] = {}
        self._shown_view = ROWS_ONLY

    def frame(self, request: Request) -> Reply:
        reply = Reply(request.link)
        try:
            self._fill(reply, request)
        except (ValueError, MemoryError) as error:
            reply.messages.insert(0, failure(error))
        except ModuleNotFoundError as error:
            reply.lacks = str(error.name)
            text = (
                f"The reader {error.name} could not be fetched. Check your connection, and reload."
            )
            reply.messages.insert(0, Message("error", text))
        except Exception as error:
            traceback.print_exc()
            text = (
                f"pyclassic has a fault ({type(error).__name__}: {error}). Your settings are kept."
            )
            reply.messages.insert(0, Message("error", text))
        return reply

    def hover(self, event: Mapping[str, Any]) -> Html:
        """What to show beside the pointer."""
        scene = self.scene
        pointer = gestures.locate(scene.layout, event) if scene and scene.layout else None
        if scene is None or pointer is None:
            return Html()
        tip = scene.on_hover(pointer)
        if tip is None and scene.shows_plane(pointer.panel) and "experiment" in vars(scene):
            tip = verdict_at(scene, pointer.x, pointer.y)
        return tip or Html()

    def download(self, name: str) -> bytes:
        if self.scene is not None and name in self.scene.downloads:
            return self.scene.downloads[name]()
        if self.scene is None or name != "figure.svg":
            raise ValueError("There is nothing to save yet.")
        from pyclassic._lab.figure_file import figure_file

        # Drawn afresh, since a later view that failed half way may have used the same sheet.
        shown = self.scene
        questions = Questions(shown.questions.given, changed=())
        scene = Scene(shown.settings, shown.screen, self._bench, questions)
        self._shown_view.show(scene)
        return figure_file(scene)

    def open_file(self, slot: str, name: str, content: bytes, link: str) -> str:
        """Take a table, a project or rows to score. Returns the link that shows it."""
        from pyclassic._lab.table.opening import open_file

        files, link = open_file(slot, File(name, content), link)
        self.files = {**self.files, **files}
        return link

    def forget_files(self) -> None:
        self.files, self.scene, self._bench = {}, None, Workbench()

    def _fill(self, reply: Reply, request: Request) -> None:
        given, changed = parse_link(request.link), request.changed
        framing = take_framing(given)
        reply.messages += framing.problems
        reply.page = {"mode": framing.keys.get("mode", ""), "lesson": str(int(framing.teaches))}
        if request.events and self.scene is not None and changed is not None:
            changes, notes = gestures.respond(self.scene, request.events)
            reply.messages += notes
            given = {
                key: v for key, v in (given | dict(changes)).items() if v or key not in changes
            }
            changed = {*changed, *changes}

        questions = Questions(given, changed)
        try:
            settings = settings_from(questions, self.files)
        except ValueError:
            if questions.values.get("data") == "table":
                self._show_table_alone(reply, questions)
            reply.link = framing.link(questions.given)
            reply.fields = [field_record(item) for item in questions.fields]
            raise
        if self._refuse_edit(reply, framing, given, questions):
            return

        asked = Questions(settings.rest, changed)
        view = _choose_view(settings, asked, reply)
        screen = replace(request.screen, width=request.wide) if view.wide else request.screen
        scene = Scene(settings, screen, self._bench, asked, coarse=request.coarse)
        reply.parts["about-data"] = join(settings.data.about)
        finished = False
        try:
            if request.fit:
                self._draw(reply, view, scene, drawing=bool({"add", "erase"} & {*(changed or ())}))
                finished = True
        except UnfinishedError as unfinished:
            progress = unfinished.progress
            reply.progress = {
                "done": progress.done,
                "total": progress.total,
                "html": join(progress.text),
            }
        finally:
            # A view that stopped early has not asked for all its settings, so none is dropped.
            own = {**asked.kept} if finished else {**asked.given}
            if "at" in asked.given and "at" not in asked.problems:
                own["at"] = asked.given["at"]  # the chosen point lasts through views that lack it
            self._last_link = {**settings.given, **own}
            reply.link = framing.link(self._last_link)
            reply.parts["intro"] = framing.intro(self._last_link, settings.model.solver)
            fields = framing.visible([*settings.fields, *asked.fields])
            reply.fields = [field_record(item) for item in fields]
            problems = [*settings.problems.values(), *asked.problems.values()]
            if finished and changed is None:
                problems += _unknown(asked.given.keys() - own.keys() - asked.problems.keys())
            reply.messages[:0] = problems

    def _show_table_alone(self, reply: Reply, questions: Questions) -> None:
        """The table gave no rows to learn from, so the stage shows what can be done about it."""
        from pyclassic._lab.views.table.overview import instead_of_a_model

        self.scene = None
        emptied = ("intro", "tabs", "metrics", "notes", "legend", "about-data")
        reply.parts |= dict.fromkeys(emptied, Html())
        reply.parts["board"] = instead_of_a_model(questions, self.files)
        reply.page |= {"view": "table", "wide": "1", "pictured": "0"}
        reply.view = {"tools": [], "drags": False, "zooms": False}
        reply.messages += questions.problems.values()

    def _refuse_edit(
        self, reply: Reply, framing: Framing, given: Mapping[str, str], questions: Questions
    ) -> bool:
        """A value that was typed wrongly goes back to what it was, and nothing is trained."""
        if questions.changed is None or not questions.problems:
            return False
        valid = {key: value for key, value in given.items() if key not in questions.problems}
        before = {key: self._last_link[key] for key in questions.problems if key in self._last_link}
        reply.link = framing.link(valid | before)
        reply.messages += [
            Message("error", problem.text) for problem in questions.problems.values()
        ]
        return True

    def _draw(self, reply: Reply, view: View, scene: Scene, drawing: bool) -> None:
        if view.fits:
            try:
                experiment = scene.experiment
            except ValueError as error:
                # The last picture stays, unless the user needs to see the points they are drawing.
                if self.scene is not None and not drawing and len(scene.settings.data.y):
                    raise
                level = "error" if len(scene.settings.data.y) else "note"
                reply.messages.append(replace(failure(error), level=level))  # type: ignore[arg-type]
                view, reply.parts["metrics"] = ROWS_ONLY, Html()
            else:
                scores = score_experiment(experiment)
                reply.parts["metrics"] = panels.metrics(scene, scores)
                reply.messages += diagnose(experiment, scores)
        else:
            reply.parts["metrics"] = Html()
        view.show(scene)
        self.scene, self._shown_view = scene, view
        reply.messages += scene.messages
        _describe(reply, view, scene)


def _choose_view(settings: Settings, asked: Questions, reply: Reply) -> View:
    views = views_for(settings)
    options = tuple((view.key, view.title) for view in views)
    key = asked.ask(Choice("view", "The view", views[0].key, options=options))
    asked.fields.clear()  # the tabs stand for this control
    asked.section = "view"
    view = next(view for view in views if view.key == key)
    reply.parts["tabs"] = panels.tabs(views, view)
    return view


def _unknown(keys: Collection[str]) -> list[Message]:
    names = ", ".join(map(quoted, sorted(keys)[:8]))
    text = f"This data, model and view have no setting called {names}."
    return [Message("warning", text, outcome=" It is ignored.")] if keys else []


def _describe(reply: Reply, view: View, scene: Scene) -> None:
    reply.parts |= {
        "notes": join(scene.notes),
        "board": join(scene.board),
        "legend": panels.legend(scene.legend),
        "paint": panels.paints(scene),
    }
    pictured = scene.sheet is not None
    reply.page |= {"view": view.key, "wide": str(int(view.wide)), "pictured": str(int(pictured))}
    reply.view = {
        "tools": panels.tools(scene),
        "drags": scene.on_drag is not None,
        "zooms": scene.on_zoom is not None,
    }
    if scene.sheet is not None and scene.layout is not None:
        reply.pixels, reply.parts["lettering"] = scene.sheet.render()
        height, width, _ = reply.pixels.shape or (0, 0, 0)
        reply.picture = {"width": width, "height": height, "description": scene.description}
