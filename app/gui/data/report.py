"""The outcome of an import, an export or a check, shown under the table until it is closed."""

from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QPushButton, QWidget

from app.gui.widgets.labels import Badge, Tone
from resources.messages import tr


class ReportPanel(QWidget):
    """Not a dialog: long work may end while a technician is on the Capture page."""

    def __init__(self) -> None:
        super().__init__()
        self.summary = Badge()
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setFixedHeight(6 * self.fontMetrics().lineSpacing())
        close = QPushButton(tr("Close"))
        close.clicked.connect(self.hide)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.summary, 0, 0)
        layout.addWidget(close, 0, 1)
        layout.addWidget(self.notes, 1, 0, 1, 2)
        layout.setColumnStretch(0, 1)
        self.hide()

    def tell(self, summary: str, notes: list[str], tone: Tone | None = None) -> None:
        self.summary.say(tone or (Tone.WARNING if notes else Tone.GOOD), summary)
        self.notes.setPlainText("\n".join(notes))
        self.notes.setVisible(bool(notes))
        self.show()
