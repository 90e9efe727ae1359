"""The list of hands, and a friend's hand as a challenge."""

import errno
import itertools
import json
import random
import shutil
from datetime import date
from pathlib import Path

import pytest

from retro.formats import listed
from retro.formats.save import read_save
from retro.games import GAMES
from retro.hosts.browser.local import SAVE, Local
from retro.hosts.desktop.folder import Folder
from retro.machine.placing import Wish
from retro.machine.table import Place
from retro.rules.gambler import routes
from tests.hands import GAMBLER_LINE, WIN, recorded
from tests.player import Player
from tests.test_local import Quota

CORPUS = Path(__file__).parent / "corpus"
TODAY = date(2027, 1, 1)
YESTERDAY = date(2026, 12, 31)
FRIENDS_GAMBLER = "".join(recorded("gambler", 5, GAMBLER_LINE))
FRIENDS_KLONDIKE = "".join(recorded("klondike", 1, WIN[:70]))


@pytest.fixture(params=["desktop", "browser"])
def start(request, engine, data):
    """Starts a copy of the game on this test's storage, of one kind and then the other."""
    store = Quota()

    def start(*args, **options):
        storage = Folder(GAMES, data) if request.param == "desktop" else Local(GAMES, store)
        player = Player(storage, *args, **options)
        player.host.deliver = lambda name, _: name
        return player

    return start


def to_list(player):
    while player.window:
        player.key("esc")
    if player.hand:
        player.key("m")
    return player.key("l").finish_job()


def rows(player):
    """Each row of the list's first page, as its words."""
    boxes = [choice for choice in to_list(player).window.choices if choice.aside]
    return [" | ".join((choice.label, choice.detail, choice.aside[0])) for choice in boxes]


def open_row(player, number):
    return to_list(player).click(f"choice.{number}")


def lose(player, hands=1):
    """Make a move in a Klondike hand and leave it for another."""
    return player.key(*"dn" * hands)


def any_move(player):
    return player.play([next(iter(routes(player.hand.position)))])


def test_a_hand_is_listed_when_it_ends_or_leaves_its_place_and_not_before(start):
    player = start("klondike", 7).key("d")
    assert rows(player) == []
    player = start("klondike").key("n", "n")
    start("gambler", 5).play(GAMBLER_LINE)
    assert rows(player) == ["Gambler's #5 | 1 Jan | $145", "Klondike #7 | 1988 rules, 1 Jan | 0/52"]


def test_a_hand_that_comes_back_and_goes_on_stays_one_entry(start):
    player = start("klondike", 1).play(WIN[:9]).key("n", "u").play(WIN[9:]).wait(400)
    assert rows(player) == ["Klondike #1 | 1988 rules, 1 Jan | WON"]


def test_a_change_of_rules_lists_the_hand_that_waits(start):
    player = start("klondike", 7).key("d", "m", "u", "3")
    assert (player.table.rules, rows(player)) == (
        "draw3",
        ["Klondike #7 | 1988 rules, 1 Jan | 0/52"],
    )


def test_the_last_200_are_listed_and_a_kept_one_stays_until_it_is_deleted(start):
    player = lose(start("klondike", 7, record=None))
    open_row(player, 0).choose("Keep", "Back").key("esc", "esc")
    lose(player, 203)
    assert to_list(player).window.title == "Hands 1-6 of 201"
    player.choose("Kept").click("choice.0")
    assert "deal 7" in player.window.text
    player.choose("Delete").key("enter")
    assert player.window.title == "This hand"
    assert player.choose("Delete", "Yes").window.text.startswith("None is kept")
    assert to_list(player).window.title == "Hands 1-6 of 200"


def test_the_pages_turn_and_a_hands_page_leads_back_to_its_own(start):
    player = to_list(lose(start("klondike", 7), 14))
    titles = [player.choose(label).window.title for label in ("Newer", "Older", "Older", "Older")]
    assert titles == [f"Hands {span} of 14" for span in ("1-6", "7-12", "9-14", "9-14")]
    assert "deal 7" in player.click("choice.5").window.text
    assert player.key("esc").window.title == "Hands 9-14 of 14"


def test_sharing_and_keeping_twice_make_no_duplicate_and_a_kept_hand_stays_kept(start):
    player = start("klondike", 1).play(WIN[:9])
    for _ in range(2):
        player.key("m", "s").finish_job().choose("Close")
    assert len(player.host.storage.kept_names()) == 1
    player.play(WIN[9:]).wait(400)
    assert rows(player) == ["Klondike #1 | 1988 rules, 1 Jan, kept | WON"]


def test_the_menu_opens_the_same_page_as_the_hands_row(start):
    player = start("gambler", 5).play(GAMBLER_LINE)
    from_menu = player.menu("Retry, share").window
    from_row = open_row(player, 0).window
    assert from_menu.text == from_row.text
    assert from_menu.choices[:-2] == from_row.choices[:-2]


def test_a_row_is_watched_reviewed_and_retried_from_the_launcher(start):
    start("gambler", 5).play(GAMBLER_LINE).click("deal")
    player = open_row(start(), 0).choose("Watch").finish_job()
    assert (player.tape_player.playing, player.tape_player.state.hand.deal) == (True, 5)
    assert "Review" in player.key("esc").choose("Review").finish_job().window.title
    player.key("esc").choose("Retry")
    assert (player.window, player.table.place, player.hand.deal) == (None, Place.PRACTICE, 5)
    assert player.hand.moves == 0


def test_going_on_returns_to_an_own_hand_that_is_still_there_or_else_is_practice(start):
    player = open_row(lose(start("klondike", 7)), 0).choose("Go on")
    assert (player.table.place, player.hand.deal, player.hand.moves) == (Place.OWN, 7, 1)
    open_row(player.key("n", "d"), 0).choose("Go on").key("d")
    assert (player.table.place, player.hand.deal, player.hand.moves) == (Place.PRACTICE, 7, 2)
    assert player.replayed() == player.state


def test_p4_a_replaced_practice_hand_can_be_taken_up_again(start):
    start("klondike", 7).key("d")
    hand = start("klondike", 8, rules="draw1").key("d", "d").hand
    player = open_row(start("klondike", 9), 0).choose("Go on")
    assert (player.hand.position, player.hand.rules) == (hand.position, "draw1")
    assert (player.table.place, player.table.rules) == (Place.PRACTICE, "1988")


@pytest.mark.parametrize("way", ["row", "date", "launch"])
def test_p4_d3_a_replaced_daily_goes_on_as_the_same_first_try(start, way):
    position = any_move(start("gambler", TODAY)).hand.position
    player = start("gambler", YESTERDAY)
    if way == "row":
        open_row(player, 0).choose("Go on")
    elif way == "date":
        player.key("q").click("today.gambler")
    else:
        player = start("gambler", TODAY)
    assert (player.table.place, player.hand.position) == (Place.DAILY, position)
    any_move(player)
    assert player.app.context.session.current().calendar("gambler")[TODAY].tries == 1
    assert player.replayed() == player.state


def test_g14_an_unfinished_daily_in_the_list_cannot_be_retried(start):
    any_move(start("gambler", TODAY))
    player = open_row(start("gambler", YESTERDAY), 0).choose("Retry")
    assert player.window.text == "A retry comes when the hand is over."


def test_a_daily_that_goes_on_as_practice_can_still_be_taken_up(start):
    player = any_move(start("gambler", TODAY))
    any_move(player.key("b").finish_job().key("t"))
    start("gambler", 7)
    start("gambler", 8)
    start("gambler", YESTERDAY)
    assert start("gambler", TODAY).hand.moves == 1


def test_two_copies_list_their_hands_together_and_one_survives_the_others_deleting(start):
    one = lose(start("klondike", 7))
    two = start("gambler", 5).play(GAMBLER_LINE)
    assert len(rows(one)) == len(rows(two)) == 2
    two.click("choice.0").choose("Delete", "Yes")
    assert one.click("choice.0").window.title == "Hands"
    assert len(rows(one)) == 1


def test_the_kept_recordings_of_an_older_version_are_listed_once(start):
    storage = start().host.storage
    storage.keep("klondike-1", (CORPUS / "klondike-won.jsonl").read_text())
    storage.keep("received-0a1b2c3d", (CORPUS / "gambler-perfect.jsonl").read_text())
    storage.keep("progress-before-import", (CORPUS / "broke.save.json").read_text())
    received, own = sorted(rows(start()))
    assert received.endswith("from a friend, kept | $240")
    assert "1988 rules" in own
    assert own.endswith("kept | WON")
    open_row(start(), 0).choose("Delete", "Yes")
    assert len(rows(start())) == 1


def test_a_spare_practice_hand_in_an_old_save_moves_to_the_list(launch, data):
    save = json.loads((CORPUS / "modern.save.json").read_text())
    spare = {"deal": 77, "frames": 0, "hinted": False, "presses": ["0 left stock"]}
    save["progress"]["klondike"]["others"][0]["practice"] = spare
    data.mkdir()
    (data / "save.json").write_text(json.dumps(save))
    assert [row for row in rows(launch()) if row.startswith("Klondike #77 ")]
    others = (
        read_save(GAMES, (data / "save.json").read_text()).progress.tables["klondike"].other_sets
    )
    assert not any(other.practice for other in others)


def test_a_page_reads_only_its_own_entries_however_long_the_list(launch, data, monkeypatch):
    lose(launch("klondike", 7))
    [entry] = (data / "list").iterdir()
    for order in range(2000):
        shutil.copy(entry, entry.with_name(f"{order:014}-klondike-7-kept.json"))
    read = []
    read_entry = Folder.read_entry
    monkeypatch.setattr(Folder, "read_entry", lambda *args: read.append(args) or read_entry(*args))
    assert to_list(launch()).window.title == "Hands 1-6 of 2001"
    assert len(read) == 6 + 1  # The last is the note of which old files have been gone through.


def test_a_damaged_entry_is_shown_as_such_and_can_be_deleted(launch, data):
    lose(launch("klondike", 7))
    [entry] = (data / "list").iterdir()
    entry.write_text("{")
    to_list(launch()).choose("This entry cannot be read", "Yes")
    assert not entry.exists()


def test_a_hand_that_the_disk_refuses_is_listed_once_there_is_room(launch, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player = launch("klondike", 7)
    with monkeypatch.context() as patch:
        patch.setattr(Folder, "write_entry", full)
        assert lose(player).window.text.endswith("hands are not being listed.")
    assert len(rows(player.wait(60))) == 1


def test_in_a_full_browser_the_oldest_hands_make_room_but_never_a_kept_one(engine):
    store = Quota()
    player = lose(Player(Local(GAMES, store), "klondike", 7, record=None))
    open_row(player, 0).choose("Keep", "Back").key("esc", "esc")
    store.room = 6000
    for _ in range(40):
        for key in "dn":
            while player.window:
                player.key("esc")
            player.key(key)
    names = [key for key in store if key.startswith("retro.list.2")]
    assert 3 < len(names) < 20
    assert min(names).endswith("-klondike-7-kept")
    assert read_save(GAMES, store[SAVE]).progress == player.state.progress


def test_a_friends_replay_says_what_they_made_and_shows_no_move_until_asked(start):
    player = start().drop(FRIENDS_GAMBLER)
    assert player.window.text == "Gambler's, deal 5\n\nA FRIEND'S result:\nPaid $145, 0:34."
    assert player.app.picture.controls is None
    assert player.choose("Watch").wait(200).tape_player.state.hand.moves > 0
    player.key("esc", "esc").drop(FRIENDS_GAMBLER).key("enter")
    assert (player.hand.deal, player.hand.moves) == (5, 0)
    assert rows(player) == ["Gambler's #5 | 1 Jan, from a friend | $145"]


def test_a_replay_is_read_through_only_once(launch):
    read = []
    player = launch()
    lines = FRIENDS_GAMBLER.splitlines(True)
    player.host.news.append(("friend.jsonl", (read.append(line) or line for line in lines)))
    tape = player.wait().finish_job().choose("Watch").tape_player.tape
    assert (read, len(tape.events)) == (lines, len(lines) - 1)


def test_the_two_results_stand_side_by_side_after_a_win_even_in_a_later_sitting(start):
    start().drop(FRIENDS_KLONDIKE).choose("Beat it").play(WIN[:9])
    window = start("klondike").play(WIN[9:]).wait(400).window
    assert window.title == "You beat it!"
    assert [line.split() for line in window.lines[:3]] == [
        ["YOU", "FRIEND"],
        ["Result", "WON", "15/52"],
        ["Moves", "125", "70"],
    ]


def test_the_two_results_are_shown_when_a_try_is_left_or_given_up(start):
    player = lose(start().drop(FRIENDS_KLONDIKE).choose("Beat it"))
    assert (player.window.title, player.window.lines[1].split()[1]) == ("Not beaten", "0/52")
    player.drop(FRIENDS_GAMBLER).choose("Beat it").play(GAMBLER_LINE[:20]).click("deal")
    assert player.choose("Yes").app.picture.view.note == "You $20, friend $145: not beaten"


def test_g13_a_gamblers_try_that_is_played_out_is_compared_with_no_window(start):
    player = start().drop(FRIENDS_GAMBLER).choose("Beat it").play(GAMBLER_LINE).wait(400)
    assert player.window is None
    assert player.app.picture.view.note == "You $145, friend $145: level, quicker"


def test_ones_own_replay_is_not_taken_for_a_friends(launch, data):
    player = launch("gambler", 5).play(GAMBLER_LINE[:9]).click("deal").choose("Yes")
    player.key("m", "s").finish_job().drop((data / "hands" / "gambler-5.jsonl").read_text())
    assert "YOUR earlier result" in player.window.text
    assert len(rows(player)) == 1


def test_a_friends_daily_is_played_as_the_daily_and_their_hints_are_owned_up_to(launch, tmp_path):
    friend = Player(tmp_path / "friend", "klondike", TODAY).key("d", "h").finish_job()
    friend.key("m", "s").finish_job()
    [shared] = (tmp_path / "friend" / "hands").iterdir()
    player = launch().drop(shared.read_text())
    assert "daily of 2027-01-01" in player.window.text
    assert player.window.text.endswith("With hints.")
    player.choose("Beat it")
    assert (player.table.place, player.hand.day, player.hand.hinted) == (Place.DAILY, TODAY, False)


def wander(player, dice):
    """Press Esc or any box of the window on top, or else play a little, or open the list."""
    slow = ("Review", "Save a GIF")
    if player.window and dice.random() < 0.4:
        player.key("esc")
    elif player.window:
        choices = enumerate(player.window.choices)
        numbers = [at for at, choice in choices if choice.label not in slow]
        player.click(f"choice.{dice.choice(numbers)}")
    elif player.app.picture.controls:
        player.wait(dice.randrange(200)).key(dice.choice(["t", "esc"]))
    elif dice.random() < 0.2 or not player.hand:
        to_list(player)
    elif dice.random() < 0.2:
        game = dice.choice(list(GAMES))
        player.app.context.send(Wish(game, dice.choice([1, 5, 7, TODAY, YESTERDAY])))
    elif dice.random() < 0.1:
        player.drop(dice.choice([FRIENDS_GAMBLER, FRIENDS_KLONDIKE]))
    elif player.state.screen == "gambler" and not player.hand.over:
        any_move(player)
    else:
        player.key(dice.choice("dddn"))
    player.finish_job()


def test_wandering_through_the_list_never_lists_a_hand_twice_or_upsets_the_recording(start, soak):
    dice = random.Random(22)
    player = start("klondike", 7)
    for _ in range(2000 if soak else 300):
        wander(player, dice)
    assert player.replayed() == player.state
    hand_list = player.app.context.session.hands
    entries = [hand_list.read(name) for name in hand_list.names()]
    assert len(entries) > 2
    for one, other in itertools.permutations(entries, 2):
        same_kind = (one.place, one.from_friend) == (other.place, other.from_friend)
        assert not (same_kind and not one.over and listed.leads_to(one, other))
