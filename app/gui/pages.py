"""The pages, in the order of the work. Each is built when it is first shown."""

from typing import NamedTuple

from app.gui.page import Page
from app.gui.preloading import load
from app.gui.workspace import Workspace
from resources.messages import tr


class PageEntry(NamedTuple):
    title: str
    class_name: str
    needs_study: bool = True


def page_entries() -> dict[str, PageEntry]:
    """By name, which is also the page's folder."""
    return {
        "setup": PageEntry(tr("Set up"), "SetupPage", needs_study=False),
        "calibrate": PageEntry(tr("Calibrate"), "CalibratePage"),
        "capture": PageEntry(tr("Capture"), "CapturePage"),
        "mark": PageEntry(tr("Mark"), "MarkPage"),
        "data": PageEntry(tr("Data"), "DataPage"),
        "checks": PageEntry(tr("Checks"), "ChecksPage"),
        "breeding": PageEntry(tr("Breeding"), "BreedingPage"),
        "analyse": PageEntry(tr("Analyse"), "AnalysePage", needs_study=False),
    }


def build_page(name: str, workspace: Workspace) -> Page:
    return getattr(load(f"app.gui.{name}.page"), page_entries()[name].class_name)(workspace)
