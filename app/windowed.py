"""`fishstation-window`, the program for a double click. It has no console, so a failed start is told in a box."""

import io
from contextlib import redirect_stderr, redirect_stdout

from app.cli.main import main as run_command


def main() -> None:
    complaints = io.StringIO()
    try:
        # Without a console Windows leaves both streams None, which libraries do not expect.
        with redirect_stdout(io.StringIO()), redirect_stderr(complaints):
            run_command()
    except SystemExit as stop:
        if stop.code and complaints.getvalue():
            _show(complaints.getvalue().strip())
        raise


def _show(text: str) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QMessageBox

    _application = QApplication.instance() or QApplication([])
    box = QMessageBox(QMessageBox.Icon.Warning, "Fishstation", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


if __name__ == "__main__":
    main()
