"""Mangled recordings, saves and links give a clear error or a playable game, and nothing else."""

import json
import random
import time
import tracemalloc
from datetime import date
from urllib.parse import parse_qsl

import pytest

from retro.formats import links
from retro.formats.fields import Malformed
from retro.formats.playback import play
from retro.formats.save import read_save, write_save
from retro.games import GAMES
from tests.invariants import whole_deck
from tests.paths import CORPUS

ODD = [
    None,
    True,
    -1,
    0,
    2**31,
    10**30,
    1.5,
    "",
    "gambler",
    "cell.1.1",
    "\ud800",
    [],
    [[]],
    {},
    {"deal": 1},
]


def mangled_value(value, dice):
    if not value or not isinstance(value, dict | list) or dice.random() < 0.1:
        return dice.choice(ODD)
    key = dice.choice(list(value)) if isinstance(value, dict) else dice.randrange(len(value))
    if dice.random() < 0.2:
        del value[key]
    else:
        value[key] = mangled_value(value[key], dice)
    return value


def mangled_text(text, dice):
    at = dice.randrange(len(text))
    filler = dice.choice(
        ["", "9", '"', "[" * 99, "\0", "%", "é", text[dice.randrange(len(text)) :][:20]]
    )
    return text[:at] + filler + text[at + dice.choice((0, 1, 9, 10**6)) :]


def mangled(text, dice):
    if dice.random() < 0.3:
        return mangled_text(text, dice)
    return json.dumps(mangled_value(json.loads(text), dice)) + "\n"


def recording(dice):
    path = dice.choice(sorted(CORPUS.glob("*.jsonl")))
    header, *lines = path.read_text().splitlines(True)
    events = [line for line in lines if not line.startswith(('{"at"', '{"wait":2,"at"'))]
    lines = [header, *dice.sample(events, min(12, len(events)))]
    lines = [
        json.dumps({k: v for k, v in json.loads(line).items() if k != "sum"}) + "\n"
        for line in lines
    ]
    at = dice.randrange(len(lines))
    lines[at] = mangled(lines[at], dice)
    for moment in play(GAMES, filter(None, lines), str):
        assert not moment.state.hand or whole_deck(moment.state)
        json.dumps(moment.state.report())


def save(dice):
    opened = read_save(
        GAMES, mangled(dice.choice(sorted(CORPUS.glob("*.save.json"))).read_text(), dice)
    )
    assert read_save(GAMES, write_save(opened)) == opened


def link(dice):
    try:
        links.read_deal(
            GAMES, parse_qsl(mangled_text("game=gambler&deal=11982", dice)), date(2027, 1, 1)
        )
    except ValueError as error:
        assert len(str(error)) < 300
    packed = links.pack((CORPUS / "typed.jsonl").read_text())
    list(
        play(
            GAMES,
            links.replay_lines(mangled_text(packed, dice) if dice.random() < 0.9 else packed),
            str,
        )
    )


@pytest.mark.slow
@pytest.mark.parametrize("attempt", [recording, save, link])
def test_mangled_input(attempt, soak):
    dice, refusals, rounds = random.Random(7), 0, 20_000 if soak else 200
    tracemalloc.start()
    try:
        for _ in range(rounds):
            began = time.process_time()
            try:
                attempt(dice)
            except Malformed:
                refusals += 1
            assert not soak or time.process_time() - began < 2
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()
    assert 0 < refusals < rounds


def test_a_link_that_unpacks_too_far_is_refused():
    with pytest.raises(Malformed, match="over the limit of 4 MB"):
        links.unpack(links.pack("\n" * 50_000_000))
