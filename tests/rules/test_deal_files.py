"""Deal files, against what `pysol-cards` prints."""

import pytest

from retro.formats.deal_file import read_deal_file
from retro.formats.fields import Malformed
from retro.games import GAMES
from retro.rules import gambler, klondike
from tests.command import refused, reports
from tests.deal_files import printed, rows
from tests.hands import GAMBLER_LINE, WIN


def opened(text, game=None):
    game, deal = read_deal_file(GAMES, text.splitlines(True), game)
    return GAMES[game].table.dealt(deal).position


SPELLINGS = [
    str,
    str.lower,
    lambda text: "\n" + text.replace("\n", " \r\n\n").replace(" ", "\t "),
    lambda text: text.replace("\n", "\n: ").removesuffix(": "),
    lambda text: "Deal 1, AS dealt on Tuesday\n\n" + text,
    lambda text: "# From a friend\n" + text.replace("\n", " # a remark\n") + "# The end\n",
    lambda text: "Foundations: H-0 C-0 D-0 S-0\n" + text,
]


@pytest.mark.parametrize("spell", SPELLINGS)
def test_a_printed_deal_is_that_deal(spell):
    for deal in (1, 11982, 2147483647):
        for tens in (True, False):
            assert opened(spell(printed("klondike", deal, tens))) == klondike.deal(deal)
        assert opened(spell(rows(deal))) == gambler.deal(deal)
    assert opened(spell(rows().replace("AS", "--").replace("AH", "--"))) == gambler.deal(5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            printed("klondike").replace("<7H>", "<QH>"),
            "line 3: Q♥ is on line 2 already; 7♥ is missing",
        ),
        (printed("klondike").replace("<9S> ", ""), "line 4 is short, and 9♠ is missing"),
        (printed("klondike").replace("<7H>", "<7X>"), "line 3: '<7X>' is not a card"),
        (
            printed("klondike").replace("<7H> TS", "7H TS"),
            "line 3: a pile is dealt one card face up",
        ),
        (printed("klondike").replace("<7H> TS", "TS <7H>"), "line 3: <7H> lies face down on"),
        (rows().replace("KH ", "").replace(" KH", ""), "is short, and K♥ is missing"),
        (rows().replace("AS ", "").replace(" AS", ""), "it has 12 places"),
        ("A title\n" + printed("klondike").replace("<7H>", "<7X>"), "line 4: '<7X>' is not a"),
        ("", "the file is empty"),
        ("AS " * 9999, "4096 characters at most"),
        *(
            (printed(game), "a board of another game")
            for game in ("freecell", "golf", "yukon", "gypsy", "black_hole")
        ),
    ],
)
def test_a_bad_file_names_its_cause(text, cause):
    with pytest.raises(Malformed) as error:
        opened(text)
    assert cause in str(error.value)


@pytest.mark.slow
def test_the_command_solves_records_and_refuses(tmp_path):
    (path := tmp_path / "my deal.txt").write_text(printed("klondike"), "utf-16", newline="\r\n")
    [solved] = reports("solve", "klondike", path, "--record", tmp_path / "line.jsonl")
    played = reports("replay", tmp_path / "line.jsonl")[0]["klondike"]
    assert (solved["deal"], played["deal"], played["practice"], played["won"]) == (
        str(path),
        None,
        True,
        True,
    )
    assert "another game, Klondike" in refused("gambler", "--deal", path)
    assert "a board of cards, not a recording" in refused("replay", path, "--json")
    assert "it is a recording" in refused("klondike", "--deal", tmp_path / "line.jsonl")
    assert "not a deal number, nor a file" in refused("klondike", "--deal", "seven")


@pytest.mark.slow
def test_a_dropped_deal_is_practice_that_saves_shares_and_replays(launch, data):
    (player := launch("gambler", 9)).host.news.append(
        ("deal.txt", printed("klondike").splitlines(True))
    )
    player.wait().finish_job().play(WIN[:9])
    assert player.replayed() == player.state
    player = launch("klondike").play(WIN[9:]).share().choose("Recording").finish_job()
    assert (player.table.practice.over, player.table.statistics.played) == (True, 0)
    assert reports("replay", data / "hands" / "klondike-file.jsonl")[0]["klondike"]["won"]


def test_a_file_of_the_staked_deal_is_sealed_and_another_games_board_is_called_that(launch):
    player = launch("gambler", 5).play(GAMBLER_LINE[:2])
    player.host.news.append(("rows.txt", rows().splitlines(True)))
    assert (
        player.wait().finish_job().key("h").app.context.note
        == "No solver while your stake is on it"
    )
    player.host.news.append(("cell.txt", printed("freecell").splitlines(True)))
    assert "a board of another game" in player.wait().finish_job().window.text
