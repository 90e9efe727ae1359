"""A page loads the solvers in spare time. Each test has a Python of its own, with none loaded."""

import json
import subprocess
import sys

import pytest

PRELOAD = """
import json, sys
import retro.app.app
from retro.games import GAMES
from retro.hosts.browser.preload import Preloader
from retro.rules import klondike

def ours():
    return {name for name in sys.modules if name.startswith("retro.")}

preloader, loaded, slices = Preloader(), ours(), []
for _ in preloader.work():
    slices.append(len(ours() - loaded))
    if len(slices) == int(sys.argv[1]):
        GAMES["klondike"].solver
    loaded = ours()
solvers = [game.solver for game in GAMES.values()]
*_, answer = GAMES["klondike"].solver.search(klondike.deal(1))
print(json.dumps([slices, sorted(ours() - loaded), preloader.work() is None, bool(answer.line)]))
"""


@pytest.mark.slow
@pytest.mark.parametrize("hint_at", [0, 12], ids=["in peace", "with a hint meanwhile"])
def test_the_solvers_load_one_module_a_slice_and_then_work(hint_at):
    output = subprocess.check_output([sys.executable, "-c", PRELOAD, str(hint_at)])
    slices, left_to_load, is_done, wins = json.loads(output)
    assert (max(slices), left_to_load, is_done, wins) == (1, [], True, True)
