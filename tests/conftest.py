import pytest
from hypothesis import settings

from retro.hosts.desktop import export
from tests.player import Player
from tools.drivers.engine import engine_name

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--soak", action="store_true", help="run the monkey, kills and fuzzing at length"
    )
    parser.addoption("--bless", action="store_true", help="rewrite the reference screenshots")
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_terminal_summary(terminalreporter):
    reports = terminalreporter.getreports("passed") + terminalreporter.getreports("failed")
    if any("test_browser" in report.nodeid for report in reports):
        terminalreporter.write_line(f"The browser tests' engine: {engine_name()}")


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").getreports("skipped")
    if skipped and session.config.getoption("--no-skips"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def soak(request):
    return request.config.getoption("--soak")


@pytest.fixture(scope="session")
def engine():
    export.prepare()


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """No test, and no process that it starts, sees a real player's folder."""
    monkeypatch.setenv("RETRO_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def launch(engine, data):
    """Starts a copy of the game on this test's data folder."""
    return lambda *args, **options: Player(data, *args, **options)
