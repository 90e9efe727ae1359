"""The list of hands, and a friend's hand as a challenge."""

import errno
import json
import random
import shutil
from datetime import date

import pytest

from retro.formats.played_hand import on_tables
from retro.formats.save import read_save
from retro.games import GAMES
from retro.hosts.browser.local import SAVE, Local
from retro.hosts.desktop.folder import Folder
from retro.machine.placing import Wish
from retro.machine.table import Place
from retro.rules.klondike import DEAL
from tests.command import retro
from tests.files import saved
from tests.hands import GAMBLER_LINE, WIN, recorded
from tests.paths import CORPUS
from tests.player import Player
from tests.stores import Quota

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


def test_a_hand_is_listed_when_it_ends_or_leaves_its_place_and_not_before(start):
    player = start("klondike", 7).deal_from_the_stock()
    assert player.rows() == []
    player = start("klondike").redeal().redeal()
    start("gambler", 5).play(GAMBLER_LINE)
    assert player.rows() == [
        "Gambler's #5 | 1 Jan | $145",
        "Klondike #7 | 1988 rules, 1 Jan | 0/52",
    ]


@pytest.mark.slow
def test_a_hand_that_comes_back_and_goes_on_stays_one_entry(start):
    player = start("klondike", 1).play(WIN[:9]).redeal().undo().play(WIN[9:]).wait(400)
    assert player.rows() == ["Klondike #1 | 1988 rules, 1 Jan | WON"]


def test_a_change_of_rules_lists_the_hand_that_waits(start):
    player = start("klondike", 7).key("d", "m", "u", "3")
    assert (player.table.rules, player.rows()) == (
        "draw3",
        ["Klondike #7 | 1988 rules, 1 Jan | 0/52"],
    )


@pytest.mark.slow
def test_the_last_200_are_listed_and_a_kept_one_stays_until_it_is_deleted(start):
    player = start("klondike", 7, record=None).lose()
    player.open_row(0).choose("More", "Keep", "Back").key("esc", "esc")
    player.lose(203)
    assert player.open_the_list().window.title == "Hands 1-6 of 201"
    player.choose("Kept").click("choice.0")
    assert "deal 7" in player.window.text
    player.choose("More", "Delete").key("enter")
    assert player.window.title == "This hand"
    assert player.choose("Delete", "Yes").window.text.startswith("None is kept")
    assert player.open_the_list().window.title == "Hands 1-6 of 200"


def test_the_pages_turn_and_a_hands_page_leads_back_to_its_own(start):
    player = start("klondike", 7).lose(14).open_the_list()
    titles = [player.choose(label).window.title for label in ("Newer", "Older", "Older", "Older")]
    assert titles == [f"Hands {span} of 14" for span in ("1-6", "7-12", "9-14", "9-14")]
    assert "deal 7" in player.click("choice.5").window.text
    assert player.key("esc").window.title == "Hands 9-14 of 14"


@pytest.mark.slow
def test_sharing_and_keeping_twice_make_no_duplicate_and_a_kept_hand_stays_kept(start):
    player = start("klondike", 1).play(WIN[:9])
    for _ in range(2):
        player.share().choose("Close")
    player.play(WIN[9:]).wait(400)
    assert player.rows() == ["Klondike #1 | 1988 rules, 1 Jan, kept | WON"]


def test_the_menu_opens_the_same_page_as_the_hands_row(start):
    player = start("gambler", 5).play(GAMBLER_LINE)
    from_menu = player.menu("Retry, share").window
    from_row = player.open_row(0).window
    assert from_menu.text == from_row.text
    assert from_menu.rows[0] == from_row.rows[0]


@pytest.mark.slow
def test_a_row_is_watched_reviewed_and_retried_from_the_launcher(start):
    start("gambler", 5).play(GAMBLER_LINE).click("deal")
    player = start().open_row(0).choose("More", "Watch").finish_job()
    assert (player.tape_player.playing, player.tape_player.state.hand.deal) == (True, 5)
    assert "Review" in player.key("esc", "esc").choose("Review").finish_job().window.title
    player.key("esc").choose("More", "Retry")
    assert (player.window, player.table.place, player.hand.deal) == (None, Place.PRACTICE, 5)
    assert player.hand.moves == 0


def test_going_on_returns_to_an_own_hand_that_is_still_there_or_else_is_practice(start):
    player = start("klondike", 7).lose().open_row(0).choose("Go on")
    assert (player.table.place, player.hand.deal, player.hand.moves) == (Place.OWN, 7, 1)
    player.redeal().deal_from_the_stock().open_row(0).choose("Go on").deal_from_the_stock()
    assert (player.table.place, player.hand.deal, player.hand.moves) == (Place.PRACTICE, 7, 2)
    assert player.replayed() == player.state


def test_p4_a_replaced_practice_hand_can_be_taken_up_again(start):
    start("klondike", 7).deal_from_the_stock()
    hand = start("klondike", 8, rules="draw1").deal_from_the_stock(2).hand
    player = start("klondike", 9).open_row(0).choose("Go on")
    assert (player.hand.position, player.hand.rules) == (hand.position, "draw1")
    assert (player.table.place, player.table.rules) == (Place.PRACTICE, "1988")


@pytest.mark.parametrize("way", ["row", "date", "launch"])
def test_p4_d3_a_replaced_daily_goes_on_as_the_same_first_try(start, way):
    position = start("gambler", TODAY).make_any_move().hand.position
    player = start("gambler", YESTERDAY)
    if way == "row":
        player.open_row(0).choose("Go on")
    elif way == "date":
        player.quit().click("today.gambler")
    else:
        player = start("gambler", TODAY)
    assert (player.table.place, player.hand.position) == (Place.DAILY, position)
    player.make_any_move()
    assert player.save.calendar("gambler")[TODAY].tries == 1
    assert player.replayed() == player.state


def test_g14_an_unfinished_daily_in_the_list_cannot_be_retried(start):
    start("gambler", TODAY).make_any_move()
    player = start("gambler", YESTERDAY).open_row(0).choose("More", "Retry")
    assert player.window.text == "A retry comes when the hand is over."


def test_a_daily_that_goes_on_as_practice_can_still_be_taken_up(start):
    player = start("gambler", TODAY).make_any_move()
    player.rewind().take_over().make_any_move()
    start("gambler", 7)
    start("gambler", 8)
    start("gambler", YESTERDAY)
    assert start("gambler", TODAY).hand.moves == 1


def test_two_copies_list_their_hands_together_and_one_survives_the_others_deleting(start):
    one = start("klondike", 7).lose()
    two = start("gambler", 5).play(GAMBLER_LINE)
    assert len(one.rows()) == len(two.rows()) == 2
    two.click("choice.0").choose("More", "Delete", "Yes")
    assert one.click("choice.0").window.title == "Hands"
    assert len(one.rows()) == 1


def test_the_kept_recordings_of_an_older_version_are_listed_once(start):
    storage = start().host.storage
    storage.keep("klondike-1", (CORPUS / "klondike-won.jsonl").read_text())
    storage.keep("received-0a1b2c3d", (CORPUS / "gambler-perfect.jsonl").read_text())
    storage.keep("progress-before-import", (CORPUS / "broke.save.json").read_text())
    received, own = sorted(start().rows())
    assert received.endswith("from a friend, kept | $240")
    assert "1988 rules" in own
    assert own.endswith("kept | WON")
    start().open_row(0).choose("More", "Delete", "Yes")
    assert len(start().rows()) == 1


def test_a_spare_practice_hand_in_an_old_save_moves_to_the_list(launch, data):
    save = json.loads((CORPUS / "modern.save.json").read_text())
    spare = {"deal": 77, "frames": 0, "hinted": False, "presses": ["0 left stock"]}
    save["progress"]["klondike"]["others"][0]["practice"] = spare
    data.mkdir()
    (data / "save.json").write_text(json.dumps(save))
    assert [row for row in launch().rows() if row.startswith("Klondike #77 ")]
    others = saved(data).progress.tables["klondike"].other_sets
    assert not any(other.practice for other in others)


def test_a_page_reads_only_its_own_entries_however_long_the_list(launch, data, monkeypatch):
    launch("klondike", 7).lose()
    [entry] = (data / "list").iterdir()
    for order in range(2000):
        shutil.copy(entry, entry.with_name(f"{order:014}-klondike-7-kept.json"))
    read = []
    read_entry = Folder.read_entry
    monkeypatch.setattr(Folder, "read_entry", lambda *args: read.append(args) or read_entry(*args))
    assert launch().open_the_list().window.title == "Hands 1-6 of 2001"
    assert len(read) == 6 + 1  # The last is the note of which old files have been gone through.


def test_a_damaged_entry_is_shown_as_such_and_can_be_deleted(launch, data):
    launch("klondike", 7).lose()
    [entry] = (data / "list").iterdir()
    entry.write_text("{")
    launch().open_the_list().choose("This entry cannot be read", "Yes")
    assert not entry.exists()


def test_a_hand_that_the_disk_refuses_is_listed_once_there_is_room(launch, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player = launch("klondike", 7)
    with monkeypatch.context() as patch:
        patch.setattr(Folder, "write_entry", full)
        assert player.lose().window.text.endswith("hands are not being listed.")
    assert len(player.wait(60).rows()) == 1


def test_in_a_full_browser_the_oldest_hands_make_room_but_never_a_kept_one(engine):
    store = Quota()
    player = Player(Local(GAMES, store), "klondike", 7, record=None).lose()
    player.open_row(0).choose("More", "Keep", "Back").key("esc", "esc")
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


def wander(player, dice):
    """Press Esc or any box of the window on top, or else play a little, or open the list."""
    slow = ("Review", "GIF")
    if player.window and dice.random() < 0.4:
        player.key("esc")
    elif player.window:
        choices = enumerate(player.window.choices)
        numbers = [at for at, choice in choices if choice.label not in slow]
        player.click(f"choice.{dice.choice(numbers)}")
    elif player.app.picture.controls:
        player.wait(dice.randrange(200)).key(dice.choice(["t", "esc"]))
    elif dice.random() < 0.2 or not player.hand:
        player.open_the_list()
    elif dice.random() < 0.2:
        game = dice.choice(list(GAMES))
        player.app.context.send(Wish(game, dice.choice([1, 5, 7, TODAY, YESTERDAY])))
    elif dice.random() < 0.1:
        player.drop(dice.choice([FRIENDS_GAMBLER, FRIENDS_KLONDIKE]))
    elif player.state.screen == "gambler" and not player.hand.over:
        player.make_any_move()
    else:
        player.key(dice.choice("dddn"))
    player.finish_job()


@pytest.mark.slow
def test_wandering_through_the_list_never_lists_a_hand_twice_or_upsets_the_recording(start, soak):
    dice = random.Random(22)
    player = start("klondike", 7)
    for _ in range(2000 if soak else 300):
        wander(player, dice)
    assert player.replayed() == player.state
    ids = [entry.id for entry in player.entries]
    assert len(set(ids)) == len(ids) > 2


@pytest.mark.parametrize("way", ["from its row", "by rewinding"])
def test_p6_a_take_over_never_changes_the_row_that_it_came_from(start, way):
    player = start("klondike", 7).deal_from_the_stock(3)
    if way == "from its row":
        player.redeal().deal_from_the_stock().open_row(0).key("k", "b").finish_job().key("end")
    else:
        player.quit().open_row(0).key("k", "g").rewind()
    [kept] = [entry for entry in player.entries if entry.kept]
    player.take_over().deal_from_the_stock(2).quit()
    assert [entry for entry in player.entries if entry.id == kept.id] == [kept]
    branch = player.entries[0]
    assert (branch.place, len(branch.presses), branch.kept) == (Place.PRACTICE, 5, False)


def test_p6_a_hand_that_was_branched_still_gets_its_cost(launch):
    player = launch("klondike", 7).deal_from_the_stock(3).rewind().take_over()
    player.deal_from_the_stock().go_back_to_own_hand().redeal().deal_from_the_stock()
    while player.save.uncosted["klondike"]:
        player.wait(10)
    assert len(player.save.costs["klondike.1988"]) == 1


def test_p6_keeping_a_branch_of_a_friends_hand_keeps_mine_and_not_theirs(start):
    player = start().drop(FRIENDS_KLONDIKE).choose("Watch").key("end").take_over()
    player.close_windows().menu("Retry, share").key("k")
    assert [(entry.from_friend, entry.kept) for entry in player.entries] == [
        (False, True),
        (True, False),
    ]


def test_p6_a_short_hand_that_opens_as_a_friends_did_has_a_row_of_its_own(start):
    friends = "".join(recorded("klondike", 7, [DEAL] * 9))
    player = start().drop(friends).choose("Beat it", "Play").deal_from_the_stock().quit()
    assert [entry.from_friend for entry in player.entries] == [False, True]


def test_p6_a_hint_with_no_move_after_it_still_marks_the_row_and_the_message(start):
    player = start("klondike", 1).play(WIN[:9]).quit().click("klondike").ask_for_a_hint()
    player.redeal().deal_from_the_stock().open_row(0)
    assert player.window.text.endswith("With hints.")
    assert "With hints." in player.key("s").finish_job().host.copied


def test_p6_a_replay_gives_every_hand_the_identity_that_it_had(launch):
    player = launch("gambler", 5).make_any_move().key("h", "y").finish_job().make_any_move()
    ids = list(on_tables(player.state.progress))
    assert len(ids) == 2
    assert (
        list(on_tables(player.replayed().progress)) == ids == list(on_tables(player.save.progress))
    )


def test_a_rows_date_is_when_its_hand_was_played(start):
    start("klondike", 7).deal_from_the_stock()  # The game is killed, so no row is written.
    player = start("klondike")
    player.host.date = date(2027, 1, 9)
    assert player.click("tableau.1").redeal().rows() == ["Klondike #7 | 1988 rules, 1 Jan | 0/52"]


def test_a_deleted_row_comes_back_only_if_its_hand_is_played_on(start):
    player = start("klondike", 7).deal_from_the_stock().quit()
    player.open_row(0).choose("More", "Delete", "Yes").close_windows()
    player.click("klondike").host.hide()
    assert player.quit().rows() == []
    assert len(player.close_windows().click("klondike").deal_from_the_stock().quit().rows()) == 1


def test_p7_a_daily_that_can_still_be_finished_is_never_pruned(start, monkeypatch):
    monkeypatch.setattr("retro.app.records.hand_list.RECENT_HANDS", 3)
    position = start("gambler", YESTERDAY).make_any_move().hand.position
    start("gambler", TODAY).make_any_move()
    start("klondike", 7).lose(9)
    player = start("gambler", YESTERDAY)
    assert (player.table.place, player.hand.position) == (Place.DAILY, position)
    assert len(player.entries) < 8


def test_a_daily_whose_one_try_is_lost_starts_again_as_a_hinted_one(launch, data):
    launch("gambler", YESTERDAY).make_any_move()
    launch("gambler", TODAY)
    shutil.rmtree(data / "list")
    record = launch("gambler", YESTERDAY).play_out().save.calendar("gambler")[YESTERDAY]
    assert (record.over, record.hinted) == (True, True)


@pytest.mark.parametrize("day", [None, "2026-05-05"])
def test_a_listed_daily_with_a_wrong_day_is_only_a_damaged_row(launch, data, day):
    launch("gambler", TODAY).make_any_move().quit()
    [path] = (data / "list").iterdir()
    entry = json.loads(path.read_text())
    del entry["hand"]["day"]
    entry["hand"] |= {"day": day} if day else {}
    path.write_text(json.dumps(entry))
    assert launch().open_row(0).window.title == "Delete"


@pytest.mark.parametrize("note", ['[1, "a"]', '{"a": 1}', "[[1]]", "7", "[" * 9999])
def test_a_damaged_note_of_seen_files_does_no_harm(launch, data, note):
    player = launch("klondike", 7).lose()
    player.host.storage.keep("klondike-1", (CORPUS / "klondike-won.jsonl").read_text())
    (data / "list" / "seen-files.json").write_text(note)
    assert len(player.rows()) == 2
    (data / "list" / "seen-files.json").write_text(note)
    assert len(player.rows()) == 2


def test_a_row_from_the_end_of_time_hides_no_later_hand(launch, data):
    launch("klondike", 7).lose()
    [path] = (data / "list").iterdir()
    path.rename(path.with_name("99999999999999-klondike-7.json"))
    assert len(launch("klondike").lose(2).rows()) == 3


@pytest.mark.slow
def test_a_listed_hands_own_file_opens_in_the_game_and_by_command(launch, data, tmp_path):
    player = launch("gambler", 5).play(GAMBLER_LINE)
    [path] = (data / "list").iterdir()
    assert player.drop(path.read_text()).window.title == "Your own hand"
    assert Player(tmp_path / "friend").drop(path.read_text()).window.title == "A challenge"
    assert json.loads(retro("replay", path, "--json").stdout)["gambler"]["in_place"] == 29


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "leading"),
    [(WIN[:9], ["Go on", "Review"]), (WIN, ["Share", "Review"])],
    ids=["unfinished", "won"],
)
def test_a_hands_page_leads_with_two_boxes(launch, line, leading):
    player = launch("klondike", 1).play(line).quit().open_row(0)
    assert [choice.label for choice in player.window.choices] == [*leading, "More", "Back"]
