"""Loads the games' solvers in spare time, one module a slice.

A page has no compiled modules, so one ordinary import of a solver would cost it a dozen frames.
"""

import ast
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

ROOT = Path(__file__).parents[3]


class Preloader:
    def __init__(self) -> None:
        self._under_way: Iterator[None] | None = self._loading_games()

    def work(self) -> Iterator[None] | None:
        """The loading that is still to do, if any."""
        return self._under_way

    def _loading_games(self) -> Iterator[None]:
        """Load each module of each game, and so all that they need."""
        for path in sorted(ROOT.glob("retro/games/*/[!_]*.py")):
            yield from _loading(f"retro.games.{path.parent.name}.{path.stem}")
        self._under_way = None


def _loading(name: str) -> Iterator[None]:
    """Load what a module imports, and then the module. The game may import any of them between two
    slices, so no module is ever left half loaded."""
    if name in sys.modules:
        return
    path = _source_of(name)
    if not path:  # It is in the standard library.
        import_module(name)
        yield
        return
    needs = _imported_by(path)
    yield
    for needed in needs:
        yield from _loading(needed)
    if name not in sys.modules:
        _load_alone(name, path)
        yield


def _source_of(name: str) -> Path | None:
    """The file of a module or a package, if it is one of ours."""
    place = ROOT.joinpath(*name.split("."))
    paths = place.with_suffix(".py"), place / "__init__.py"
    return next((path for path in paths if path.exists()), None)


def _imported_by(path: Path) -> list[str]:
    """The modules that a file imports, with any of ours that it takes from a package by name."""
    modules = []
    for statement in ast.parse(path.read_bytes()).body:
        if isinstance(statement, ast.Import):
            modules += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            members = [f"{statement.module}.{alias.name}" for alias in statement.names]
            modules += [statement.module, *filter(_source_of, members)]
    return modules


def _load_alone(name: str, path: Path) -> None:
    """Load a module without its package, which would import all the others at once."""
    spec = spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
