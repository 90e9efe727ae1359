"""The licence texts that go with other people's software, in a site or in the download."""

from collections.abc import Iterable
from importlib.metadata import files
from pathlib import Path

TEXTS = Path(__file__).with_name("licences")
DIVIDER = "\n\n" + "=" * 79 + "\n"


def licences(notice: str, packages: Iterable[str]) -> bytes:
    """A LICENSES.txt: the notice, each installed package's licence, and the texts in TEXTS."""
    of_packages = [_licence_of(package) for package in packages]
    others = [path.read_text("utf-8") for path in sorted(TEXTS.glob("*.txt"))]
    return DIVIDER.join([notice, *of_packages, *others]).encode()


def _licence_of(package: str) -> str:
    """The package's name, and the text of the licence file that was installed with it."""
    installed = files(package) or []
    licence = next(path for path in installed if path.stem == "LICENSE")
    return f"{package.upper()}\n\n{licence.read_text('utf-8')}"
