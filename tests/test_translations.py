"""Mend a failure here with `./run translate`; see docs/translating.md."""

import ast
import re
from functools import cache
from string import Formatter
from xml.etree import ElementTree

import pytest

from resources.protocol_texts import shipped_texts
from resources.translations import FOLDER
from resources.translations.update import SOURCES, TRANSLATED, compile_to, extract

each_language = pytest.mark.parametrize("language", TRANSLATED)
SHOWING = re.compile(
    r"UserError|Label|Badge|Form|Q(PushButton|CheckBox|RadioButton|Label|GroupBox|Action|Menu|MessageBox)|say|run_long"
    r"|set(Text|ToolTip|Title|WindowTitle|PlaceholderText|SpecialValueText)|add(Action|Menu|Tab|Row|Button|Item)"
    r"|get(SaveFileName|OpenFileNames?|ExistingDirectory)|emit|plain_tooltip"
)
SAME_EVERYWHERE = {"Fishstation", "Ctrl"}


def translations(ts_file):
    messages = ElementTree.parse(ts_file).iter("message")
    return {one.findtext("source"): one.find("translation") for one in messages}


@cache
def modules():
    paths = [path for folder in SOURCES for path in sorted(folder.rglob("*.py"))]
    return {path.relative_to(SOURCES[0].parent).as_posix(): ast.parse(path.read_bytes()) for path in paths}


@cache
def calls():
    return [(name, node) for name, tree in modules().items() for node in ast.walk(tree) if isinstance(node, ast.Call)]


def called(node):
    return getattr(node.func, "id", None) or getattr(node.func, "attr", "") if isinstance(node, ast.Call) else ""


def fields(text):
    return sorted({(name, spec, kind or "") for _, name, spec, kind in Formatter().parse(text) if name is not None})


def patterns(text):
    return re.findall(r"\*\.\w+|;;", text)


def bare_words(node):
    """The words of a literal, also where it is joined, chosen or filled in."""
    match node:
        case ast.Constant(str() as text):
            return set(re.findall(r"\b[A-Z][a-z]{2,}|[a-z]{2,} [a-z]{2,}", re.sub("<.*?>", "", text)))
        case ast.JoinedStr(parts) | ast.BoolOp(_, parts):
            return set().union(*map(bare_words, parts))
        case ast.BinOp(first, _, second) | ast.IfExp(_, first, second):
            return bare_words(first) | bare_words(second)
        case ast.Call(ast.Attribute(text, "format")):
            return bare_words(text)
    return set()


@each_language
def test_every_text_of_the_source_is_translated_and_no_other(language, tmp_path):
    extract(tmp_path / "now.ts", language)
    wanted, stored = set(translations(tmp_path / "now.ts")), translations(FOLDER / f"{language}.ts")
    literals = [node.args[0] for _, node in calls() if called(node) == "tr"]
    assert wanted == {one.value for one in literals if isinstance(one, ast.Constant)} | set(shipped_texts())
    assert sorted(wanted ^ set(stored)) == []
    assert [text for text, one in stored.items() if one.get("type") or not one.text] == []


@each_language
def test_a_translation_keeps_its_fields_and_file_patterns(language):
    pairs = [(text, one.text) for text, one in translations(FOLDER / f"{language}.ts").items() if one.text]
    assert [text for text, new in pairs if (fields(text), patterns(text)) != (fields(new), patterns(new))] == []


@each_language
def test_the_compiled_file_is_current(language, tmp_path):
    compile_to(tmp_path / "now.qm", FOLDER / f"{language}.ts")
    assert (tmp_path / "now.qm").read_bytes() == (FOLDER / f"{language}.qm").read_bytes()


def test_tr_is_given_only_literals():
    places = {name for name, node in calls() if called(node) == "tr" and not isinstance(node.args[0], ast.Constant)}
    assert places == {"resources/protocol_texts.py"}


def test_nothing_is_translated_at_import_before_the_language_is_known():
    def at_import(node):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            return at_import(node.args)
        return called(node) == "tr" or any(map(at_import, ast.iter_child_nodes(node)))

    assert [name for name, tree in modules().items() if at_import(tree)] == []


def test_no_translation_is_compared():
    comparisons = [
        (name, node) for name, tree in modules().items() for node in ast.walk(tree) if isinstance(node, ast.Compare)
    ]
    assert [f"{name}:{node.lineno}" for name, node in comparisons if "tr" in map(called, ast.walk(node))] == []


def test_no_words_reach_a_widget_or_an_error_without_tr():
    escaped = [
        f"{name}:{node.lineno} {words}"
        for name, node in calls()
        if SHOWING.fullmatch(called(node)) and not name.startswith("app/cli/")
        for argument in node.args
        if (words := bare_words(argument) - SAME_EVERYWHERE)
    ]
    assert escaped == []
