"""A file opens as what it is, or is named for what it is not. A link opens from a sentence."""

import json
from datetime import date
from urllib.parse import parse_qsl, quote

import pytest

from retro.formats import links
from retro.formats.fields import Malformed
from retro.formats.kinds import Kind, identify
from retro.formats.text import lines_of
from retro.games import GAMES
from tests.command import CONTRACT, refused
from tests.deal_files import printed, rows
from tests.paths import CORPUS

SAVE = (CORPUS / "broke.save.json").read_text()
REORDERED = json.dumps(dict(reversed(json.loads(SAVE).items())), indent=2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (CONTRACT, Kind.RECORDING),
        ('\n{"game": "gambler", "deal": 5, "RETRO" : 1}', Kind.RECORDING),
        (SAVE, Kind.PROGRESS),
        (REORDERED, Kind.PROGRESS),
        (SAVE[:-9], Kind.PROGRESS),
        (printed("klondike"), Kind.BOARD),
        ("[Tuesday's deal]\n" + rows(), Kind.BOARD),
        ("# From a friend\n" + printed("klondike"), Kind.BOARD),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_is_known_by_its_content_and_no_line_of_it_is_lost(text, kind, encoding):
    found = identify(lines_of(text.replace("\n", "\r\n").encode(encoding)))
    assert (found.kind, "".join(found.lines)) == (kind, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"tableau piles": [["AS"], ["2h", "KD"]]}', "this is JSON, but not a recording"),
        ('\n\n{\n  "options": {"save": 1}\n}', "line 3: this is JSON, but not a recording"),
        ('[{"deal": 7}]', "this is a JSON list, not a recording"),
        ("Dear Sir,\nI resign.\n", "this is text, but not a recording"),
        ("My best game\n" + CONTRACT, "a recording must begin with its header"),
        ("// Mine\n" + SAVE, "exported progress must begin with its {"),
        (json.dumps({"retro": 1}, indent=2), "each JSON object on one line"),
        ("PK\3\4\0\0", "this is binary data, not a recording"),
        ('{"a": ', "broken JSON"),
        ("{" + '"a":{' * 99, "nested too deeply"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_file_of_another_kind_is_called_what_it_is(text, cause):
    with pytest.raises(Malformed, match=cause):
        identify(text.splitlines(True))


def test_the_command_line_says_what_to_do_with_exported_progress(tmp_path):
    path = tmp_path / "progress.json"
    path.write_text(REORDERED)
    assert "exported progress, not a recording: drop it" in refused("replay", path)
    assert "exported progress, not a board of cards" in refused("--deal", path)


def test_a_drop_opens_a_reordered_export_and_a_board_under_a_title(launch):
    assert launch().drop(REORDERED).window.text.startswith("It is imported")
    assert launch().drop("Deal 5\n" + rows()).hand.deal == rows().strip()


def test_a_save_that_powershell_rewrote_opens(launch, data):
    player = launch("klondike", 1).deal_from_the_stock()
    player.host.storage.close()
    path = data / "save.json"
    path.write_text(path.read_text(), "utf-16")
    again = launch()
    assert (again.window, again.state.progress) == (None, player.state.progress)


@pytest.mark.parametrize("ending", [".", ",", "!", "?", ").", '"', "”", "…", ">", "*"])
def test_a_link_opens_with_a_sentences_punctuation_after_it(ending):
    for deal in (("gambler", 7, ""), ("klondike", 7, "draw1")):
        query = links.to_deal(*deal).removeprefix("?") + ending
        assert links.read_deal(GAMES, parse_qsl(query), date(2027, 1, 1))[:3] == deal
    fragment = links.REPLAY + links.pack(CONTRACT) + quote(ending)
    assert "".join(links.replay_lines(fragment)) == CONTRACT
