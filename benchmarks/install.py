"""Install the last commit outside the checkout, as users would, and put each installation to work.

    python -m benchmarks.install --python python3.11 python3.13   # from a wheel and from a git URL
    python -m benchmarks.install --routes lowest                  # the lowest versions allowed; needs uv
    python -m benchmarks.install --folder dist/Fishstation        # what `./run package` built

Linux only: the window is driven with Xvfb and xdotool.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import seconds

ROOT = Path(__file__).resolve().parents[1]
PAGE_WAIT_S = 3


def call(*command: object, cwd: Path | None = None) -> str:
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", timeout=600)
    if done.returncode:
        sys.exit(f"Failed: {command}\n{done.stdout}{done.stderr}")
    return done.stdout


def install(route: str, python: str, source: Path, environment: Path) -> None:
    call(python, "-m", "venv", environment)
    pip = [environment / "bin/python", "-m", "pip"]
    if route == "wheel":
        call(*pip, "wheel", "--no-deps", "--wheel-dir", environment, source)
        call(*pip, "install", "--no-compile", *environment.glob("*.whl"))
    elif route == "git":
        call(*pip, "install", "--no-compile", f"git+{source.as_uri()}")
    else:
        call(
            "uv", "pip", "install", "--python", pip[0], "--resolution", "lowest-direct", "-r", source / "pyproject.toml"
        )
        call(*pip, "install", "--no-deps", source)


def require_data(source: Path, installed: Path) -> None:
    names = call("git", "ls-files", "resources", cwd=source).splitlines()
    if missing := [name for name in names if not name.endswith(".py") and not (installed / name).is_file()]:
        sys.exit(f"Not installed: {missing}")


def use(programs: Path, scratch: Path) -> None:
    with TemporaryDirectory(dir=scratch) as name:
        work = Path(name)
        os.environ["FISHSTATION_HOME"] = str(work / "home")
        fishstation = partial(call, programs / "fishstation", cwd=work)
        fishstation("--help")  # loads every command
        fishstation("simulate", "研究", "--fish", 24)
        for out in ("a.csv", "a.xlsx", "a.tps"):
            fishstation("export", "研究", out)
        fishstation("import", "copy", "a.tps")
        fishstation("board", "board.pdf")
        fishstation("analyze", "a.xlsx", "--method", "lda,svm", "--report", "report.html", "--export", "figures")
        fishstation("check", "研究")
        if "<svg" not in (report := (work / "report.html").read_text("utf-8")) and "image/svg" not in report:
            sys.exit("The report has no figure.")
        visit_pages(programs / "fishstation-window", work)


def visit_pages(program: Path, work: Path) -> None:
    window = subprocess.Popen([program, "demo"], cwd=work)
    try:
        found = call("xdotool", "search", "--sync", "--onlyvisible", "--name", "simulated rig").split()[0]
        call("xdotool", "windowfocus", "--sync", found)
        for number in range(1, len(list(ROOT.glob("app/gui/*/page.py"))) + 1):
            call("xdotool", "key", f"ctrl+{number}")
            time.sleep(PAGE_WAIT_S)
    finally:
        window.terminate()
    code = window.wait(60)
    log = (work / "home/fishstation.log").read_text("utf-8")
    if code or "Traceback" in log:
        sys.exit(f"The window ended with {code}.\n{log}")


@contextmanager
def virtual_screen() -> Iterator[None]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            os.environ.update(DISPLAY=f":{screen.stdout.readline().strip()}", QT_QPA_PLATFORM="xcb")
            yield
        finally:
            screen.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--python", nargs="+", default=[sys.executable])
    parser.add_argument("--routes", nargs="+", choices=["wheel", "git", "lowest"], default=["wheel", "git"])
    parser.add_argument("--folder", type=Path)
    options = parser.parse_args()
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    with TemporaryDirectory(" 鱼 站") as name, virtual_screen():
        scratch = Path(name)
        if options.folder:
            require_data(ROOT, options.folder / "_internal")
            print(f"folder: works, {seconds(partial(use, options.folder.resolve(), scratch)):.0f} s")
            return
        source = scratch / "source"
        call("git", "clone", ROOT, source)
        for python in options.python:
            for route in options.routes:
                with TemporaryDirectory(dir=scratch) as environment:
                    install_s = seconds(partial(install, route, python, source, Path(environment)))
                    require_data(source, next(Path(environment).glob("lib/*/site-packages")))
                    use(Path(environment, "bin"), scratch)
                print(
                    f"{call(python, '--version').strip()}, {route}: installed in {install_s:.0f} s, works", flush=True
                )


if __name__ == "__main__":
    main()
