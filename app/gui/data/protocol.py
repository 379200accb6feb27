"""Changing the study's protocol without a text editor."""

from collections.abc import Callable, Container
from functools import partial
from typing import Any

from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit

from analysis.breeding.titles import spelled_out
from analysis.morphometry.additions import with_row
from analysis.morphometry.protocol import MASS, shipped_protocol_text, shipped_protocols
from app.gui.data import edits
from app.gui.data.choice import choice
from app.gui.data.dialogs import Form
from app.gui.data.history import History
from app.gui.page import Page
from resources.messages import tr
from resources.protocol_texts import landmark_title


class ProtocolCommands:
    def __init__(self, page: Page, history: History) -> None:
        self._page, self._study, self._history = page, page.study, history

    def ask_landmark(self) -> None:
        about = tr("All marks stay. Each fish counts as not marked until it has the new point too.")
        form = Form(self._page, tr("Add a landmark"), about)
        name, where = QLineEdit(), QLineEdit()
        height = QDoubleSpinBox(maximum=1, singleStep=0.05, value=0.5)
        form.rows.addRow(tr("Name"), name)
        form.rows.addRow(tr("Where it is"), where)
        form.rows.addRow(tr("Height: 0 on the glass, 0.5 at the back or belly"), height)
        form.rows.setRowVisible(height, self._study.protocol.thickness is not None)
        # First guesses need every landmark to have a place on the diagram.
        drawn = {one.name: one.diagram for one in self._study.protocol.landmarks if one.diagram}
        neighbours = _two_of(self._landmarks(drawn)) if drawn else ()
        for label, box in zip((tr("On the diagram, midway between"), tr("and")), neighbours, strict=False):
            form.rows.addRow(label, box)

        def row() -> dict[str, Any]:
            places = [drawn[box.currentData()] for box in neighbours]
            place = {"diagram": [round(sum(pair) / 2, 4) for pair in zip(*places, strict=True)]} if places else {}
            return {"name": name.text().strip(), "where": where.text(), "height": height.value(), **place}

        self._ask(form, "landmarks", row)

    def ask_distance(self) -> None:
        protocol = self._study.protocol
        form = Form(self._page, tr("Add a distance"), tr("It is measured at once on every marked fish."))
        name, (start, end) = QLineEdit(), _two_of(self._landmarks(protocol.index))
        kinds = {"straight": tr("in a straight line")}
        kind = choice(
            kinds | ({"along": tr("along the body"), "across": tr("across the body")} if protocol.axis else {})
        )
        for label, field in ((tr("Name"), name), (tr("From"), start), (tr("To"), end), (tr("Direction"), kind)):
            form.rows.addRow(label, field)

        def row() -> dict[str, Any]:
            points = [start.currentData(), end.currentData()]
            return {"name": name.text().strip(), "kind": kind.currentData(), "points": points}

        self._ask(form, "traits", row)

    def ask_ratio(self) -> None:
        form = Form(self._page, tr("Add a ratio"), tr("BM is the mass in grams."))
        titles = spelled_out(self._study.protocol)
        top, bottom = _two_of({name: titles.get(name, name) for name in (*self._study.protocol.trait, MASS)})
        form.rows.addRow(tr("Trait"), top)
        form.rows.addRow(tr("Divided by"), bottom)
        self._ask(form, "ratios", lambda: f"{top.currentData()}/{bottom.currentData()}")

    def ask_shipped(self) -> None:
        def store() -> None:
            title, name = tr("protocol replaced by {name}").format(name=box.currentText()), box.currentData()
            self._history.do(title, lambda: edits.set_protocol(self._study, shipped_protocol_text(name)))

        about = tr("Choose before marking begins. A protocol that lacks a marked landmark is refused.")
        form, box = Form(self._page, tr("Use a built-in protocol"), about), choice(shipped_protocols())
        form.rows.addRow(tr("Protocol"), box)
        form.ask(tr("Use"), store)

    def _landmarks(self, names: Container[str]) -> dict[str, str]:
        landmarks = self._study.protocol.landmarks
        return {one.name: landmark_title(one.name, one.where) for one in landmarks if one.name in names}

    def _ask(self, form: Form, key: str, read: Callable[[], dict[str, Any] | str]) -> None:
        def store(text: str) -> None:
            row = read()
            with_row(text, key, row)  # so that a refusal comes while the dialog is open
            title = tr("{name} added to the protocol").format(name=row if isinstance(row, str) else row["name"])
            self._history.do(title, partial(edits.add_to_protocol, self._study, key, row))

        tasks = self._page.workspace.tasks
        tasks.run_in_order(lambda: self._study.protocol_text, lambda text: form.ask(tr("Add"), partial(store, text)))


def _two_of(entries: dict[str, str]) -> tuple[QComboBox, QComboBox]:
    first, second = choice(entries), choice(entries)
    second.setCurrentIndex(min(1, len(entries) - 1))
    return first, second
