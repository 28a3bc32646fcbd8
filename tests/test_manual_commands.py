"""Every command that the manual shows is one that `coven` takes."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from coven_rl.train import cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "examples" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
IN_A_BLOCK = re.compile(r"^(?:coven|python3 run\.py(?: coven)?) (?!test|lint)(.*)", re.MULTILINE)
IN_A_SENTENCE = re.compile(r"`coven\s+([^`]+)`")
PLACEHOLDER = re.compile(r"[A-Z]+")  # as in --games N
COVEN = typer.main.get_command(cli.app)


def commands_in(text, pattern):
    lines = pattern.findall(text.replace("\\\n", " "))
    return [shlex.split(line, comments=True) for line in lines]


def parse(words, is_whole):
    """A sentence may name a command without its arguments."""
    name, *arguments = ("1" if PLACEHOLDER.fullmatch(word) else word for word in words)
    if name != "--help":
        try:
            COVEN.commands[name].make_context(name, arguments)
        except typer.BadParameter as error:
            if is_whole or type(error).__name__ != "MissingParameter":
                raise


def cases():
    for page in PAGES:
        for pattern in (IN_A_BLOCK, IN_A_SENTENCE):
            for words in commands_in(page.read_text("utf-8"), pattern):
                yield pytest.param(words, pattern is IN_A_BLOCK, id=" ".join(words)[:60])


@pytest.mark.parametrize(("words", "is_whole"), list(cases()))
def test_a_command_in_the_manual_parses(words, is_whole):
    parse(words, is_whole)


def test_the_manual_shows_every_command():
    assert {case.values[0][0] for case in cases()} >= set(COVEN.commands)


@pytest.mark.parametrize(
    "line", ["matsh a b", "match a b --gams 2", "match a b --games x", "match"]
)
def test_a_wrong_command_would_be_caught(line):
    with pytest.raises(Exception, match=r"matsh|--gams|integer|Missing"):
        parse(line.split(), is_whole=True)
