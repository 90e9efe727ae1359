"""Files of released versions. They are never edited or removed: only added to."""

import dataclasses
import json
import shutil
import subprocess
import typing
from datetime import date

import pytest

from retro.formats import list_entry, recording, snapshot
from retro.formats import save as save_format
from retro.formats.export import read_export
from retro.formats.kinds import Kind, identify, recording_of
from retro.formats.playback import play
from retro.formats.save_content import Save
from retro.formats.settings import Settings
from retro.formats.text import file_lines
from retro.games import GAMES
from retro.machine.calendar import Day
from retro.machine.events import Event
from retro.machine.state import State
from retro.solver.deadline import finished
from tests.paths import CORPUS, ROOT
from tools.drivers.engine import USERS_PYODIDE

OUTCOMES = json.loads((CORPUS / "outcomes.json").read_text())


def outcome(path):
    """Everything but the message line, whose wording may improve."""
    file = identify(file_lines(path))
    if file.kind is not Kind.PROGRESS:
        *_, last = play(GAMES, recording_of(GAMES, file), print)
        state, more = last.state, {}
    else:
        save, entries = finished(read_export(GAMES, path.read_text()))
        state = State(save.progress)
        days = {
            game: {str(day): day_result for day, day_result in calendar.items()}
            for game, calendar in save.calendars.items()
        }
        more = {"settings": save.settings._asdict(), "scored": save.scored, "calendars": days}
        more |= {"shown": save.revealed, "tried": save.tried, "costs": save.costs}
        more["hands"] = [[entry.name, entry.result, entry.hinted] for entry in entries.values()]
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
    "name", sorted({path.name for path in CORPUS.iterdir() if path.is_file()} - {"outcomes.json"})
)
def test_it_opens_with_its_frozen_outcome(name):
    assert holds(outcome(CORPUS / name), OUTCOMES[name])


def test_a_whole_folder_of_1_2_opens_with_one_row_for_each_hand(launch, data):
    shutil.copytree(CORPUS / "folder-1.2", data)
    player = launch("klondike")
    assert (player.window, player.hand.moves) == (None, 3)
    player.host.dice.seed(1)  # The usual seed would deal the same number again.
    player.deal_from_the_stock().redeal().deal_from_the_stock()
    launch("gambler", date(2026, 12, 31)).play_out()
    player = launch("gambler", date(2027, 1, 1)).play_out()
    assert sorted((each.deal, each.kept, each.from_friend) for each in player.entries) == [
        (1, False, True),
        (5, True, False),
        (7, True, False),
        (140892, False, False),
        (851904, False, False),
        (20261231, False, False),
        (20270101, False, False),
    ]
    assert {day[::3] for day in player.save.calendar("gambler").values()} == {(1, False)}
    shared = (data / "hands" / "gambler-5.jsonl").read_text()
    assert player.drop(shared).window.title == "Your own hand"
    before = player.entries
    player.drop((CORPUS / "folder-1.2" / "save.json").read_text()).key("enter").finish_job()
    assert player.entries == before


def stored_names():
    """Every name that a save, a recording or a listed hand can hold, with their versions."""
    renamed = {field: name for name, field in save_format.DEAL_LISTS.items()}
    names = {
        "versions": [save_format.VERSION, recording.VERSION, list_entry.VERSION],
        "save": [renamed.get(field, field) for field in Save._fields],
        "settings": Settings._fields,
        "day": Day._fields,
        "hand": snapshot.HAND_NAMES,
        "listed": list_entry.FIELDS,
        "header": recording.Header._fields,
    }
    for event in typing.get_args(Event):
        names[event.__name__] = [field.name for field in dataclasses.fields(event)]
    for name, game in GAMES.items():
        names[name] = [*game.table.HANDS, *game.table.FIGURES, *game.table.statistics._fields]
    return json.loads(json.dumps(names))


def test_no_stored_name_is_added_without_a_new_version():
    """Raise the version, and add a file of its names beside the others."""
    names = stored_names()
    frozen = CORPUS / "names" / f"{'-'.join(map(str, names['versions']))}.json"
    assert names == json.loads(frozen.read_text())


NODE = """
const [folder, root] = process.argv.slice(1);
const pyodide = await (await import(folder + "/pyodide.mjs")).loadPyodide();
pyodide.mountNodeFS("/project", root);
pyodide.runPython(`
import json, pathlib, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
from retro.formats import list_entry
from retro.formats import recording
from retro.formats import save as save_format
from retro.formats import snapshot
from retro.formats.export import read_export
from retro.formats.kinds import Kind, identify, recording_of
from retro.formats.save_content import Save
from retro.formats.settings import Settings
from retro.machine.calendar import Day
from retro.machine.events import Event
from retro.solver.deadline import finished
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


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which("node") and USERS_PYODIDE.exists()),
    reason=f"needs node, and Pyodide in {USERS_PYODIDE} (see docs/developing.md)",
)
def test_it_replays_alike_under_the_pyodide_that_players_get():
    command = ["node", "--input-type=module", "-e", NODE, USERS_PYODIDE, ROOT]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-2000:]
    sums = {name: frozen["sum"] for name, frozen in OUTCOMES.items() if name.endswith(".jsonl")}
    assert json.loads(run.stdout) == [sums, True]
