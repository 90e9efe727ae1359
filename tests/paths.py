"""Where the project and the tests' files are."""

from pathlib import Path

TESTS = Path(__file__).parent
ROOT = TESTS.parent
CORPUS = TESTS / "corpus"
DATA = TESTS / "data"
