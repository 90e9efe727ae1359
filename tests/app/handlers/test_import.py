"""Export holds all that a player has, and Import loses nothing (P8)."""

import errno
import json
import random
import shutil
from collections import Counter
from datetime import timedelta

import pytest

from retro.formats.played_hand import on_tables
from retro.games import GAMES
from retro.hosts.browser.local import Local
from retro.hosts.desktop.folder import Folder
from retro.machine.calendar import streak
from retro.machine.placing import Wish
from retro.machine.table import Place
from retro.rules.gambler import routes
from tests.hands import GAMBLER_LINE, WIN, recorded
from tests.paths import CORPUS
from tests.player import Player
from tests.stores import Quota
from tools.drivers.stage import Stage

TODAY = Stage.date
YESTERDAY = TODAY - timedelta(days=1)


@pytest.fixture
def store():
    return Quota()


@pytest.fixture
def phone(engine, store):
    """Starts the game in a browser. `launch` is the same player's desktop."""

    def start(*args, **options):
        player = Player(Local(GAMES, store), *args, **options)
        player.host.dice = random.Random(len(store))
        return player

    return start


def everything(player):
    return player.save, player.entries


def test_a_new_profile_is_asked_nothing_and_gets_hands_dailies_and_settings(launch, phone):
    desk = launch("gambler", 5).play(GAMBLER_LINE).menu("Settings", "Monitor", "Done")
    desk.open_row(0).key("k")
    half_played = launch("gambler", YESTERDAY).make_any_move().hand.position
    launch("gambler", TODAY).make_any_move()
    desk = launch("klondike", 1).play(WIN[:9])
    file = desk.export()
    player = phone().drop(file)
    assert player.window.text == "It is imported, and adds 4 hands and 2 daily results."
    assert everything(player) == everything(desk)
    assert (player.host.applied.monitor, player.replayed()) == ("cga4", player.state)
    assert phone("gambler", YESTERDAY).hand.position == half_played
    assert [entry["place"] for entry in json.loads(file)["hands"]].count("daily") == 2


@pytest.mark.slow
def test_dailies_join_with_no_question_and_importing_twice_changes_nothing(launch, phone):
    for ago in range(10):
        player = (launch if ago % 2 else phone)()
        player.host.date = TODAY - timedelta(days=ago)
        player.click("today.gambler").play_out()
    file = launch().export()
    player = phone().drop(file)
    assert (streak(player.save.calendar("gambler"), TODAY), len(player.entries)) == (10, 10)
    before = everything(player)
    assert player.choose("OK").drop(file).window.text == "The file adds nothing to what is here."
    assert everything(player) == before


def test_a_daily_begun_before_an_import_shows_its_result(launch, phone):
    file = launch("gambler", 5).play(GAMBLER_LINE).export()
    player = phone("gambler", TODAY).make_any_move().drop(file).choose("OK")
    player.quit().click("today.gambler").play_out()
    assert player.save.calendar("gambler")[TODAY] == (1, player.hand.score, True, False, True)


def test_a_daily_begun_on_one_device_is_finished_on_the_other_as_one_hand(launch, phone):
    desk = launch("gambler", TODAY).make_any_move()
    finished = phone().drop(desk.export()).choose("OK").click("today.gambler").play_out()
    desk.drop(finished.export()).choose("OK")
    assert [entry.over for entry in desk.entries] == [True]
    assert desk.save.calendar("gambler") == finished.save.calendar("gambler")
    assert desk.state.progress.tables["gambler"].daily is None


@pytest.mark.parametrize("first_pick", [min, max])
def test_gamblers_day_keeps_its_first_try_whichever_paid_more(launch, phone, first_pick):
    def play(player, pick):
        while not player.hand.over:
            player.play([pick(cell for cell in routes(player.hand.position) if cell % 13)])
        return player

    first = play(launch("gambler", YESTERDAY), first_pick)
    second = phone("gambler", YESTERDAY)
    second.host.date = TODAY + timedelta(days=1)
    play(second, max if first_pick is min else min)
    paid = first.hand.score
    assert paid != second.hand.score
    second.drop(first.export())
    first.drop(second.export())
    assert [each.save.calendar("gambler")[YESTERDAY].score for each in (first, second)] == [
        paid
    ] * 2


@pytest.mark.parametrize(("answer", "deal"), [("Here", 7), ("The file", 8)])
def test_where_statistics_differ_it_asks_and_the_others_hands_are_listed(
    launch, phone, answer, deal
):
    file = launch("klondike", 8).deal_from_the_stock(2).export()
    player = phone("klondike", 7).deal_from_the_stock().drop(file)
    assert "HERE 0 finished, one at move 1" in player.window.text
    player.choose(answer).finish_job()
    assert (player.hand.deal, sorted(entry.deal for entry in player.entries)) == (deal, [7, 8])


@pytest.mark.slow
def test_the_default_answer_goes_on_with_the_further_side_of_each_game(launch, phone):
    launch("gambler", 5).make_any_move()
    phone().drop(launch("klondike", 1).play(WIN[:9]).export())
    paid = launch("gambler").play_out().table.bankroll
    player = phone("klondike").play(WIN[9:]).wait(400).drop(launch().export())
    tables = player.key("enter").finish_job().state.progress.tables
    assert (tables["klondike"].statistics.won, tables["gambler"].bankroll) == (1, paid)


def test_a_daily_hinted_on_one_device_and_finished_on_the_other_is_hinted_everywhere(launch, phone):
    desk = launch("gambler", TODAY).make_any_move()
    player = phone().drop(desk.export()).choose("OK").click("today.gambler").play_out()
    player.drop(desk.ask_for_a_hint().export())
    assert player.entries[0].hinted and player.save.calendar("gambler")[TODAY].hinted


def test_an_own_daily_that_came_as_a_challenge_is_no_rival_once_it_is_imported(launch, phone):
    there = phone("gambler", TODAY).play_out().wait(400).share()
    player = launch("gambler", 7).paste(there.host.copied).choose("Beat it").make_any_move()
    assert "finished in the file" in player.drop(there.export()).window.text
    assert player.key("enter").window is None
    assert "friend" not in launch("gambler", TODAY).play_out().wait(400).message


def test_statistics_that_gave_way_can_be_put_back(launch, phone):
    file = launch("gambler", 5).play(GAMBLER_LINE).export()
    player = phone("gambler", 6).play_out()
    bankroll = player.table.bankroll
    assert player.drop(file).choose("The file").finish_job().table.bankroll == 345
    player.open_the_list().choose("Recordings").finish_job().choose("Kept:  progress").finish_job()
    assert player.choose("The file").finish_job().table.bankroll == bankroll


def test_a_hand_that_went_two_ways_becomes_two_and_no_more(launch, phone):
    desk = launch("klondike", 1).play(WIN[:3])
    other = phone("klondike").drop(desk.export()).close_windows().play(WIN[3:6])
    desk.deal_from_the_stock()
    for _ in range(2):
        for source, target in ((desk, other), (other, desk)):
            target.drop(source.export()).key("enter").finish_job().close_windows()
    assert [sorted(len(entry.presses) for entry in each.entries) for each in (desk, other)] == [
        [6, 9],
        [6, 9],
    ]


@pytest.mark.slow
def test_an_import_washes_off_no_hint(launch):
    player = launch("klondike", 1).play(WIN[:9])
    file = player.export()
    player.peek().redeal().deal_from_the_stock().drop(file).choose("The file").finish_job()
    statistics = player.choose("OK").play(WIN[9:]).table.statistics
    assert (statistics.won, statistics.won_with_hints) == (0, 1)


def test_a_full_browser_refuses_before_anything_changes(launch, phone, store):
    file = launch("klondike", 8).lose(30).export()
    player = phone("gambler", 5).play(GAMBLER_LINE).wait(61)
    before = dict(store)
    for spare in (0, 3000, 6000):
        store.room = sum(map(len, before.values())) + spare
        assert player.drop(file).window.text.startswith("Nothing was changed")
        assert dict(store) == before
        player.key("esc")


def test_a_disk_that_refuses_the_save_takes_no_hand_either(launch, phone, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = phone("gambler", 5).play(GAMBLER_LINE).export()
    player = launch("klondike", 7).lose()
    before = everything(player)
    monkeypatch.setattr(Folder, "write_save", full)
    assert "No space left" in player.drop(file).window.text
    assert everything(player) == before


def test_many_hands_go_out_and_in_over_many_frames_and_stop_undoes_it(launch, phone, data):
    launch("klondike", 7).lose()
    [entry] = (data / "list").iterdir()
    for order in range(300):
        shutil.copy(entry, entry.with_name(f"{order:014}-klondike-7-kept.json"))
    file = launch().export()
    player = phone()
    player.host.news.append(("export.json", file.splitlines(True)))
    while not player.entries:
        player.wait()
    assert (len(player.entries) < 50, player.key("esc").entries) == (True, [])
    assert len(player.drop(file).entries) == 301


@pytest.mark.parametrize(
    "as_saved",
    [
        lambda value: json.dumps(value, indent=2).upper(),
        lambda value: json.dumps(value, sort_keys=True),
    ],
)
def test_an_export_that_an_editor_has_saved_gives_the_same(launch, phone, as_saved):
    desk = launch("klondike", 7).lose(3)
    file = as_saved(json.loads(desk.export()))
    assert everything(phone().drop(file)) == everything(desk)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-40], "hand 2 is cut short"),
        (lambda text: text.replace('"place":"own"', '"place":"daily"'), "hand 1: a daily hand"),
        (lambda text: text.replace('"0 left stock"', '"0 left stock",' * 50_000 + '""'), "50,000"),
    ],
)
def test_a_damaged_export_names_its_fault_and_changes_nothing(launch, phone, spoil, cause):
    file = launch("klondike", 7).lose(2).export()
    player = phone()
    before = everything(player)
    assert cause in player.drop(spoil(file)).window.text
    assert everything(player) == before


def test_an_old_save_imports_and_the_advice_to_drop_it_goes(launch):
    player = launch().key("o", "i")
    assert player.window.text.startswith("Drop a file")
    assert player.drop((CORPUS / "broke.save.json").read_text()).choose("OK").window is None
    assert player.state.progress.tables["gambler"].bankroll == 20


FRIENDS = ["".join(recorded("gambler", 5, GAMBLER_LINE)), "".join(recorded("klondike", 1, WIN[:9]))]
RECENT = 6


class Life:
    """One player with two profiles. Each public method but `run` is a step on one."""

    def __init__(self, folder, seed):
        self._dice = random.Random(seed)
        store = Quota()
        self._storages = [lambda: Folder(GAMES, folder), lambda: Local(GAMES, store)]
        self._today = TODAY
        self._players = [self._launch(side) for side in (0, 1)]
        self._kept = [{}, {}]
        self._hinted = [set(), set()]
        self.taken = Counter()

    def _launch(self, side):
        player = Player(self._storages[side]())
        player.host.dice = random.Random(self._dice.random())
        player.host.date = self._today
        return player

    def visit(self, player):
        if player.hand:
            player.quit().close_windows()
        player.click(self._dice.choice(list(GAMES)))

    def move(self, player):
        for _ in range(self._dice.choice((1, 2, 30))):
            if not player.hand or player.hand.over or player.window:
                return
            if player.state.screen == "gambler":
                player.make_any_move()
            elif player.hand.moves < 9:
                player.deal_from_the_stock()

    def deal(self, player):
        if player.hand and player.redeal().window and player.window.title == "Deal":
            player.choose("Yes")

    def play_many(self, player):
        player.app.context.send(Wish("klondike", self._dice.randrange(10, 10**6)))
        for _ in range(RECENT):
            player.close_windows().deal_from_the_stock().redeal()

    def daily(self, player):
        day = self._today + timedelta(days=self._dice.choice((-1, 0, 0, 1)))
        player.app.context.send(Wish(self._dice.choice(list(GAMES)), day))
        self.move(player.close_windows())

    def take_over(self, player):
        if player.hand:
            self.move(player.rewind().key("[").take_over().close_windows())

    def hint(self, player):
        if player.hand:
            player.app.context.session.count_as_hinted(player.state.screen, player.hand)

    def challenge(self, player):
        player.drop(self._dice.choice(FRIENDS)).key("p")

    def keep(self, player):
        if player.entries:
            player.open_row(0).key("k")

    def go_on(self, player):
        if player.entries:
            row = self._dice.randrange(min(6, len(player.entries)))
            self.move(player.open_row(row).key("g").close_windows())

    def sleep(self, _):
        self._today += timedelta(days=1)
        self._players = [self._launch(side) for side in (0, 1)]

    def bring_over(self, player):
        [other] = [each for each in self._players if each is not player]
        file = other.export()
        answer = self._dice.choice("hf")
        player.drop(file).key(answer).finish_job().close_windows()
        mine = [entry.presses for entry in player.entries]
        for entry in other.entries:
            assert any(presses[: len(entry.presses)] == entry.presses for presses in mine)
        before = player.entries, player.save.calendars, player.state.progress
        player.drop(file).key(answer).finish_job().close_windows()
        assert (player.entries, player.save.calendars, player.state.progress) == before

    def run(self, length):
        steps = [self.move, self.move, self.deal, self.daily, self.daily, self.visit, self.hint]
        steps += [self.take_over, self.challenge, self.keep, self.go_on, self.bring_over]
        for step in self._dice.choices([*steps, self.play_many, self.sleep], k=length):
            side = self._dice.randrange(2)
            player = self._players[side].wait().close_windows()
            before = player.save
            step(player)
            self._check(side, before, is_import=step == self.bring_over)
            self.taken[step.__name__] += 1

    def _check(self, side, before, is_import):
        player = self._players[side]
        save = player.save
        rows = {entry.id: entry for entry in player.entries}
        stored = [name for name in player.host.storage.entry_names() if name != "seen-files"]
        assert len(stored) == len(rows)
        self._check_counted(before, save, rows, is_import)
        self._check_kept(self._kept[side], rows)
        hands = on_tables(save.progress)
        marks = {each: row.hinted for each, row in rows.items()}
        marks |= {each: played.hand.hinted for each, played in hands.items()}
        assert all(marks.get(each, True) for each in self._hinted[side])
        assert all(rows[each].hinted for each in rows.keys() & hands.keys() if marks[each])
        self._hinted[side] |= {each for each, is_hinted in marks.items() if is_hinted}
        self._check_open_dailies(save, rows, hands)

    def _check_counted(self, before, save, rows, is_import):
        """The hand that was counted last, which is too new to be pruned, has one row."""
        for game, deals in save.scored.items():
            if not is_import and deals != before.scored.get(game):
                own = [
                    row for row in rows.values() if row.place is Place.OWN and not row.from_friend
                ]
                rows_of_it = [row for row in own if row.deal == deals[-1]]
                has_gone_two_ways = self.taken["bring_over"] > 0
                assert len(rows_of_it) == 1 or (rows_of_it and has_gone_two_ways)

    def _check_kept(self, kept, rows):
        """A kept hand changes only by being played on."""
        for each, earlier in kept.items():
            assert rows[each].kept and earlier.leads_to(rows[each])
        kept |= {each: row for each, row in rows.items() if row.kept}

    def _check_open_dailies(self, save, rows, hands):
        tries = {(row.game, row.day) for row in rows.values() if not row.from_friend}
        tries |= {(played.game, played.hand.day) for played in hands.values() if played.hand.moves}
        for game, calendar in save.calendars.items():
            for day, record in calendar.items():
                assert record.over or not record.tries or (game, day) in tries


@pytest.mark.slow
def test_through_a_life_on_two_devices_every_hand_stays_one_record(
    engine, tmp_path, monkeypatch, soak
):
    monkeypatch.setattr("retro.app.records.hand_list.RECENT_HANDS", RECENT)
    taken = Counter()
    for seed in range(60 if soak else 6):
        life = Life(tmp_path / str(seed), seed)
        life.run(80)
        taken += life.taken
    assert min(taken.values()) > 9
