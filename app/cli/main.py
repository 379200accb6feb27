"""The `fishstation` command. A command's module has a `run` function, and loads its libraries inside it."""

import importlib
import io
import sys

import typer

from resources.messages import UserError

COMMANDS = {
    "open": "window",
    "demo": "demo",
    "simulate": "simulate",
    "calibrate": "calibrate",
    "board": "board",
    "scale": "scale",
    "import": "import_files",
    "export": "export",
    "suggest": "suggest",
    "analyze": "analyze",
    "classify": "classify",
    "check": "check",
    "count-seeds": "count_seeds",
    "recognize": "recognize",
    "grounds": "grounds",
}
BAD_INPUT = 2


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if len(arguments) < 2 and not any(word in COMMANDS or word.startswith("-") for word in arguments):
        arguments = ["open", *arguments]
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe's code page may lack the characters of an id or a path.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    commands = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    commands.callback(help="Photograph, weigh and measure live fish. `fishstation [STUDY]` opens the window.")(_group)
    for name in [arguments[0]] if arguments[0] in COMMANDS else COMMANDS:
        commands.command(name)(importlib.import_module(f"app.cli.{COMMANDS[name]}").run)
    try:
        commands(arguments, prog_name="fishstation")
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)


def _group() -> None:
    """Typer takes a lone command for the whole program unless there is a callback."""
