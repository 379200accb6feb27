import os
import subprocess
import sys

import pytest

from app.cli.main import expand_wildcards
from app.settings import home
from app.study.store import Study


def fail_with(monkeypatch, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(Study, "__init__", fail)


def test_help_loads_no_heavy_library():
    result = subprocess.run([sys.executable, "-X", "importtime", "-m", "app", "--help"], capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "merge" in result.stdout and "typer" in loaded
    assert not loaded & {"PySide6", "pyqtgraph", "cv2"}


def test_an_unexpected_error_reaches_the_user_and_the_log(fishstation, monkeypatch):
    monkeypatch.setattr("logging.root.handlers", [])
    fail_with(monkeypatch, ZeroDivisionError("made up"))
    result, log = fishstation("check", "study"), home() / "fishstation.log"
    assert result.code == 1 and "made up" in result.err and str(log) in result.err and "Traceback" not in result.err
    assert "Traceback" in log.read_text("utf-8")


def test_ctrl_c_is_quiet(fishstation, monkeypatch):
    fail_with(monkeypatch, KeyboardInterrupt())
    result = fishstation("check", "study")
    assert (result.code, result.err.strip()) == (130, "")


def test_wildcards_are_expanded_as_windows_users_expect(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("[1]b.jpg", "[1]a.jpg", "1.jpg"):
        (tmp_path / name).touch()
    assert expand_wildcards(["import", "[1]*.jpg", "*.tps"]) == ["import", "[1]a.jpg", "[1]b.jpg", "*.tps"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as an invalid argument")
def test_a_closed_pipe_is_quiet(tmp_path):
    Study.create(tmp_path).close()
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([sys.executable, "-m", "app", "check", tmp_path], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")
