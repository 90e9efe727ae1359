"""Files of released versions. They are never edited or removed: only added to."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from retro.formats.playback import play
from retro.formats.save import read_save
from retro.formats.text import file_lines
from retro.games import GAMES
from retro.machine.state import State
from tools.drivers.engine import USERS_PYODIDE

CORPUS = Path(__file__).parent / "corpus"
OUTCOMES = json.loads((CORPUS / "outcomes.json").read_text())


def outcome(path):
    """Everything but the message line, whose wording may improve."""
    if path.suffix == ".jsonl":
        *_, last = play(GAMES, file_lines(path), print)
        state, more = last.state, {}
    else:
        save = read_save(GAMES, path.read_text())
        state = State(save.progress)
        days = {
            game: {str(day): day_result for day, day_result in calendar.items()}
            for game, calendar in save.calendars.items()
        }
        more = {"settings": save.settings._asdict(), "scored": save.scored, "calendars": days}
        more |= {"shown": save.shown, "tried": save.tried, "costs": save.costs}
    statistics = {game: table.statistics._asdict() for game, table in state.progress.tables.items()}
    return json.loads(
        json.dumps(state.report() | more | {"message": None, "statistics": statistics})
    )


def holds(found, frozen):
    """Later versions may add keys."""
    if isinstance(frozen, dict):
        return all(holds(found[key], value) for key, value in frozen.items())
    return found == frozen


@pytest.mark.parametrize(
    "name", sorted({path.name for path in CORPUS.iterdir()} - {"outcomes.json"})
)
def test_it_opens_with_its_frozen_outcome(name):
    assert holds(outcome(CORPUS / name), OUTCOMES[name])


NODE = """
const [folder, root] = process.argv.slice(1);
const pyodide = await (await import(folder + "/pyodide.mjs")).loadPyodide();
pyodide.mountNodeFS("/project", root);
pyodide.runPython(`
import json, pathlib, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
from retro.formats.playback import play
from retro.formats.text import file_lines
from retro.games import GAMES
sums = {}
for path in pathlib.Path("/project/tests/corpus").glob("*.jsonl"):
    *_, last = play(GAMES, file_lines(path), print)
    sums[path.name] = last.state.checksum()
game = GAMES["klondike"]
*_, answer = game.solver.search(game.table.dealt(1).position)
print(json.dumps([sums, answer.proved and bool(answer.line)]))
`);
"""


@pytest.mark.skipif(
    not (shutil.which("node") and USERS_PYODIDE.exists()),
    reason=f"needs node, and Pyodide in {USERS_PYODIDE} (see docs/developing.md)",
)
def test_it_replays_alike_under_the_pyodide_that_players_get():
    command = ["node", "--input-type=module", "-e", NODE, USERS_PYODIDE, CORPUS.parents[1]]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-2000:]
    sums = {name: frozen["sum"] for name, frozen in OUTCOMES.items() if name.endswith(".jsonl")}
    assert json.loads(run.stdout) == [sums, True]
