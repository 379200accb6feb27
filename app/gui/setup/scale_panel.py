"""Choosing the scale's port and format."""

from typing import Any

from PySide6.QtWidgets import QComboBox, QFormLayout, QGroupBox, QVBoxLayout

from app.gui.setup.parts import Choice, button, row
from app.gui.setup.scale_monitor import ScaleMonitor
from app.gui.widgets.labels import Label
from app.gui.workspace import Workspace
from drivers.scale.formats import FORMATS
from drivers.scale.port import PortInfo, find_ports
from drivers.scale.settings import BAUD_RATES, UNITS, ScaleSettings
from resources.messages import tr

STEADY_DIVISIONS = (1, 2, 3, 5, 10, 20)
ADDRESSES = range(1, 27)


class ScalePanel(QGroupBox):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Scale"))
        self._workspace = workspace
        self._ports: list[PortInfo] = []
        self.port: Choice[str] = Choice(self._change_port)
        self.port.setEditable(True)
        self.port.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        typed = self.port.lineEdit()
        assert typed
        typed.setPlaceholderText(tr("Choose or type a port"))
        typed.editingFinished.connect(self._port_typed)
        self.baud, self.format, self.polling, self.unit, self.address, self.steady = (
            self._choice(field) for field in ("baud", "format", "polling", "unit", "address", "steady_divisions")
        )
        self.unit.setToolTip(tr("For formats that send no unit."))
        self.monitor = ScaleMonitor(workspace)
        search = button(tr("Search"), self.search)
        self._form = QFormLayout()
        self._form.addRow(tr("Port"), row(self.port, search))
        self._form.addRow(tr("Format"), self.format)
        self._form.addRow(tr("Address"), self.address)
        self._form.addRow(tr("Readings"), self.polling)
        self._form.addRow(
            tr("Baud rate"), row(self.baud, Label(tr("Unit")), self.unit, Label(tr("Steady within")), self.steady)
        )
        self.steady.setToolTip(tr("How many divisions a steady weight may flicker either way."))
        layout = QVBoxLayout(self)
        layout.addLayout(self._form)
        layout.addWidget(self.monitor, 1)
        for widget in (search, *self.findChildren(Choice)):
            widget.setEnabled(not workspace.rig)
        self._show_settings()

    @property
    def _settings(self) -> ScaleSettings:
        return ScaleSettings(port=tr("Simulated scale")) if self._workspace.rig else self._workspace.settings.scale

    def search(self) -> None:
        if not self._workspace.rig:
            self._workspace.tasks.run(find_ports, self._found)

    def refresh(self) -> None:
        self.monitor.refresh()

    def _choice(self, field: str) -> Choice[Any]:
        return Choice(lambda value: self._change(**{field: value}))

    def _found(self, ports: list[PortInfo]) -> None:
        self._ports = ports
        self._show_settings()

    def _show_settings(self) -> None:
        settings = self._settings
        ports = [(f"{port.device}  {port.description}".strip(), port.device) for port in self._ports]
        self.port.offer([("", ""), *ports], settings.port)
        self.baud.offer([(str(baud), baud) for baud in BAUD_RATES], settings.baud)
        formats = [(tr("Recognise it from the stream"), None), *((name, name) for name in FORMATS)]
        self.format.offer(formats, settings.format)
        polling = [(tr("Listen, and ask if silent"), None), (tr("Only listen"), False), (tr("Ask for each"), True)]
        self.polling.offer(polling, settings.polling)
        self.unit.offer([(unit, unit) for unit in UNITS], settings.unit)
        self.address.offer([(str(address), address) for address in ADDRESSES], settings.address)
        self._form.setRowVisible(self.address, settings.format == "yaohua-addressed")
        self.steady.offer([(f"± {count} d", count) for count in STEADY_DIVISIONS], settings.steady_divisions)

    def _port_typed(self) -> None:
        text = self.port.currentText()
        if not text or self.port.findText(text) < 0:
            self._change_port(text.strip())

    def _change_port(self, device: str) -> None:
        if device != self._settings.port:
            adapters = [port.adapter for port in self._ports if port.device == device]
            # With two adapters of a kind, the other one may belong to another instrument.
            alone = adapters and [port.adapter for port in self._ports].count(adapters[0]) == 1
            self._change(port=device, adapter=adapters[0] if alone else "")

    def _change(self, **fields: Any) -> None:
        settings = self._settings.model_copy(update=fields)
        if settings != self._settings:
            self._workspace.use_scale(settings)
            self._show_settings()
            self.monitor.restart_replay()
