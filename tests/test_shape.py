"""The shape of the code. `lint-imports` checks the direction of its imports."""

import ast
import re
from pathlib import Path

import retro
from retro.app.handlers.serve import HANDLERS
from retro.games import GAMES
from retro.ui.shell import requests

PACKAGE = Path(retro.__file__).parent


def outside_needs(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]
            elif isinstance(node, ast.Import):
                yield from (name.name.partition(".")[0] for name in node.names)
            elif isinstance(node, ast.Name) and node.id in ("open", "print", "__import__"):
                yield node.id


def test_the_pure_layers_use_no_pyxel_clock_dice_or_files():
    pure = {"abc", "collections", "dataclasses", "enum", "functools", "itertools", "math"}
    pure |= {"contextlib", "datetime", "operator", "re", "retro", "textwrap", "typing", "zlib"}
    for folder in ("rules", "machine", "games", "ui/shell", "ui/input"):
        assert "retro" in set(outside_needs(folder)) <= pure, folder


def test_only_the_rules_solver_and_games_name_a_game_or_a_stake():
    names = re.compile("|".join((*GAMES, r"\bstake", "bankroll")), re.IGNORECASE)
    sources = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".js", ".html")]
    naming = {
        path.relative_to(PACKAGE).parts[0]
        for path in sources
        if names.search(path.read_text("utf-8"))
    }
    assert naming == {"rules", "solver", "games"}


def crowded_statements(source):
    """The lines that assign inside an expression, or that nest one conditional in another."""
    for node in ast.walk(ast.parse(source)):
        nests = isinstance(node, ast.IfExp) and isinstance(node.orelse, ast.IfExp)
        if nests or isinstance(node, ast.NamedExpr):
            yield node.lineno


def test_a_statement_has_one_idea():
    assert list(crowded_statements("(a := 1)\nb = 1 if a else 2 if c else 3")) == [1, 2]
    found = {
        f"{path.relative_to(PACKAGE)}:{line}"
        for path in PACKAGE.rglob("*.py")
        for line in crowded_statements(path.read_text("utf-8"))
    }
    assert found == set()


def test_every_request_has_a_handler():
    kinds = {each for each in vars(requests).values() if isinstance(each, type)}
    servable = {each for each in kinds if issubclass(each, requests.Request)}
    assert {each for each in servable if not each.__subclasses__()} == set(HANDLERS)
