import ast
import re
import runpy
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from app import windowed

ROOT = Path(__file__).resolve().parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGES = [pattern.rstrip("*") for pattern in SETTINGS["tool"]["setuptools"]["packages"]["find"]["include"]]
SOURCES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]


def canonical(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-").removesuffix("-headless")


def imported_names():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_the_dependencies_are_what_the_source_imports():
    declared = set(map(canonical, SETTINGS["project"]["dependencies"]))
    outside = {name.partition(".")[0] for name in imported_names()} - {*PACKAGES, *sys.stdlib_module_names}
    providers = packages_distributions()
    needed = {name: set(map(canonical, providers.get(name, []))) & declared for name in outside}
    assert [name for name, found in needed.items() if not found] == []
    assert set().union(*needed.values()) == declared


def test_the_windowed_program_shows_why_it_cannot_start(qapp, monkeypatch, tmp_path):
    shown = []
    monkeypatch.setattr("PySide6.QtWidgets.QMessageBox.exec", lambda box: shown.append(box.text()))
    monkeypatch.setattr(sys, "argv", ["fishstation-window", str(tmp_path)])
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit, match="2"):
        windowed.main()
    assert len(shown) == 1 and "is not a study" in shown[0]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_run_says_when_there_is_no_display(monkeypatch):
    main = runpy.run_path(str(ROOT / "run"))["main"]
    monkeypatch.setitem(main.__globals__, "set_up", lambda extra: None)
    monkeypatch.setattr("os.execv", lambda _program, command: command[-1])
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(SystemExit, match="no display"):
        main(["demo"])
    assert main(["export"]) == "export"
