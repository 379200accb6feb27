"""PyInstaller's recipe for dist/Fishstation, a folder that needs no Python. `./run package` builds it."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_submodules
from PySide6.QtGui import QImage

ROOT = Path(SPECPATH)  # noqa: F821 - PyInstaller defines it
PACKAGES = ["app", "drivers", "calibration", "analysis", "resources"]
# By the module in app/ that starts each. The names differ in more than letter case, which Windows ignores.
PROGRAMS = {"__main__": "fishstation", "windowed": "fishstation-window"}

# Commands, pages and estimators are imported by name, which PyInstaller cannot follow; so every module goes in.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in PACKAGES
    for path in (ROOT / package).rglob("*.py")
    if path.stem != "__main__"
]
data = [
    (str(path), str(path.parent.relative_to(ROOT)))
    for path in (ROOT / "resources").rglob("*")
    if path.is_file() and path.suffix not in (".py", ".pyc")
]
icon = Path(workpath, "fishstation.png")  # noqa: F821
if not QImage(str(ROOT / "resources/icons/fishstation.svg")).save(str(icon)):
    sys.exit(f"Cannot draw the icon into {icon}.")

found = Analysis(
    [str(ROOT / "app" / f"{script}.py") for script in PROGRAMS],
    pathex=[str(ROOT)],
    datas=data,
    hiddenimports=[*modules, *collect_submodules("serial.urlhandler")],
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG", "PDF"]}},
    # Libraries import these where they find them, and .venv may hold them for the tests.
    excludes=["tkinter", "mypy", "pytest", "_pytest", "hypothesis", "openpyxl"],
)
archive = PYZ(found.pure)
programs = [
    EXE(
        archive,
        [entry for entry in found.scripts if entry[0] == script or entry[0] not in PROGRAMS],
        exclude_binaries=True,
        name=name,
        console=script == "__main__",
        icon=None if sys.platform == "linux" else str(icon),
    )
    for script, name in PROGRAMS.items()
]
COLLECT(*programs, found.binaries, found.datas, name="Fishstation")
