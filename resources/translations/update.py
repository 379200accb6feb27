"""`./run translate`: bring each .ts file in line with the source, and compile it."""

import subprocess
import sysconfig
import tempfile
from pathlib import Path

from resources.messages import SOURCE_LANGUAGE
from resources.protocol_texts import shipped_texts
from resources.translations import FOLDER, LANGUAGES

SOURCES = [FOLDER.parents[1] / name for name in ("app", "analysis", "calibration", "drivers", "resources")]
TRANSLATED = [language for language in LANGUAGES if language != SOURCE_LANGUAGE]


def extract(ts_file: Path, language: str) -> None:
    """New texts are added as unfinished, and those that the source has lost are dropped."""
    with tempfile.TemporaryDirectory() as folder:
        protocols = Path(folder, "protocols.py")  # lupdate reads no TOML
        protocols.write_text("".join(f"tr({text!r})\n" for text in shipped_texts()), encoding="utf-8")
        options = ["-extensions", "py", "-locations", "none", "-no-obsolete", "-sort-messages"]
        _run("lupdate", *options, *SOURCES, protocols, "-target-language", language, "-ts", ts_file)


def compile_to(qm_file: Path, ts_file: Path) -> None:
    _run("lrelease", "-nounfinished", ts_file, "-qm", qm_file)


def _run(tool: str, *arguments: str | Path) -> None:
    subprocess.run([Path(sysconfig.get_path("scripts"), f"pyside6-{tool}"), "-silent", *arguments], check=True)


def main() -> None:
    for language in TRANSLATED:
        ts_file = FOLDER / f"{language}.ts"
        extract(ts_file, language)
        compile_to(ts_file.with_suffix(".qm"), ts_file)
        unfinished = ts_file.read_text(encoding="utf-8").count('type="unfinished"')
        print(f"{ts_file}: {unfinished} unfinished")


if __name__ == "__main__":
    main()
