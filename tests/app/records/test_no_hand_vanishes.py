"""Two copies of the game share a save that goes wrong in every way, and no counted hand is lost."""

import errno
import random
from collections import UserDict

import pytest

from retro.formats.save import read_save
from retro.games import GAMES
from retro.hosts.browser.local import SAVE, Local
from retro.hosts.desktop.folder import Folder
from retro.machine.hand import FPS
from tests.player import Player

DAMAGE = '{"save": 2, "sett'


class Faults:
    """What is wrong with the place where the save is kept."""

    unreadable = False  # The save alone.
    unwritable = False  # Everything.

    def check_reading(self):
        if self.unreadable:
            raise OSError(errno.EIO, "Input/output error")

    def check_writing(self):
        if self.unwritable:
            raise OSError(errno.EROFS, "Read-only file system")


class Disk(Faults):
    def __init__(self, root):
        self.root = root

    def storage(self):
        return FaultyFolder(self)

    def save(self):
        path = self.root / "save.json"
        return path.read_text() if path.exists() else None

    def put(self, text):
        self.root.mkdir(exist_ok=True)
        (self.root / "save.json").write_text(text)

    def remove(self):
        (self.root / "save.json").unlink()


class FaultyFolder(Folder):
    """Permissions would not do: they mean nothing to the superuser, and little on Windows."""

    def __init__(self, disk):
        super().__init__(GAMES, disk.root)
        self.disk = disk

    def read_save(self):
        self.disk.check_reading()
        return super().read_save()

    def write_save(self, text):
        self.disk.check_writing()
        super().write_save(text)
        self.close()  # Waits for the backup, so that a seed always gives the same run.

    def set_save_aside(self):
        self.disk.check_writing()
        return super().set_save_aside()

    def put(self, subfolder, name, data):
        self.disk.check_writing()
        return super().put(subfolder, name, data)


class BrowserStore(Faults, UserDict):
    def __init__(self, _):
        super().__init__()

    def storage(self):
        return Local(GAMES, self)

    def __getitem__(self, key):
        if key == SAVE:
            self.check_reading()
        return self.data[key]

    def __setitem__(self, key, value):
        self.check_writing()
        self.data[key] = value

    def __delitem__(self, key):
        self.check_writing()
        del self.data[key]

    def save(self):
        return self.data.get(SAVE)

    def put(self, text):
        self.data[SAVE] = text

    def remove(self):
        del self.data[SAVE]


@pytest.fixture(params=[Disk, BrowserStore])
def place(request, engine, data):
    return request.param(data)


def counted_in(text):
    return set(read_save(GAMES, text).scored.get("klondike", ()))


def kept_progress(place):
    storage = place.storage()
    names = [name for name in storage.recordings() if name.startswith("progress")]
    return ["".join(storage.lines(name)) for name in names]


class Copy:
    """One running copy of the game, at Klondike's table."""

    def __init__(self, place, seed):
        self.notices = []
        self.exports = []
        self.player = Player(place.storage())
        self.player.host.dice = random.Random(seed)
        self.player.host.deliver = self.deliver
        self.at_the_table()

    def deliver(self, name, data):
        self.exports.append(data.decode())
        return name

    def at_the_table(self):
        """Read and close every window, and leave the launcher."""
        player = self.player
        while player.window or not player.hand:
            if player.window:
                self.read_notice()
            else:
                player.click("klondike")
        return player

    def move(self):
        """Return whether the move was played."""
        hand = self.at_the_table().hand
        after = self.player.deal_from_the_stock().hand
        played = after and after.deal == hand.deal and after.moves == hand.moves + 1
        return bool(played and not self.player.window)

    def count_a_hand(self):
        """Lose a hand by leaving it for another. Return its deal, if all went through."""
        if not self.move():
            return set()
        deal = self.player.hand.deal
        if self.player.redeal().window or not self.move():
            return set()
        return {deal}

    def export(self):
        self.at_the_table().key("m")
        self.read_notices_over("Menu").choose("Settings")
        self.read_notices_over("Settings").choose("Export").finish_job()
        return self.exports[-1]

    def take(self, text):
        """Import the text, and return what the game says of that."""
        self.at_the_table().drop(text)
        if "Whose statistics" in self.read_notices_over("Import").window.text:
            self.player.choose("The file").finish_job()
        return self.read_notices_over("Import").window.text

    def read_notices_over(self, title):
        while self.player.window.title != title:
            self.read_notice()
        return self.player

    def read_notice(self):
        window = self.player.window
        self.notices.append(f"{window.title}: {window.text}")
        self.player.key("esc")

    def wait_for_a_retry(self):
        self.player.wait(FPS + 1)
        self.at_the_table()

    def told(self, words):
        self.at_the_table()
        return any(words in notice for notice in self.notices)


class World:
    """Each public method is a step of the state machine."""

    def __init__(self, place, seed):
        self._place = place
        self._dice = random.Random(seed)
        self._copies = [self._launch(), self._launch()]
        self._counted = set()
        self._exports = []
        self._away = None  # A save that has gone missing, and may come back.

    def _launch(self):
        return Copy(self._place, self._dice.random())

    def _copy(self):
        return self._dice.choice(self._copies)

    def _is_well(self):
        return not self._place.unreadable and not self._place.unwritable

    def move(self):
        self._copy().move()

    def count_a_hand(self):
        self._counted |= self._copy().count_a_hand()

    def export(self):
        text = self._copy().export()
        self._exports.append(text)
        if self._is_well():
            stored = read_save(GAMES, self._place.save())
            assert read_save(GAMES, text).progress == stored.progress

    def take(self):
        if self._exports:
            text = self._dice.choice(self._exports)
            said = self._copy().take(text)
            assert said.startswith("Nothing was changed") != self._is_well()
            if self._is_well():
                assert counted_in(self._place.save()) >= counted_in(text)

    def restart(self):
        """A copy that cannot save has said so, and only the player can lose what it holds."""
        leaving = self._copy()
        if self._is_well() or not leaving.player.app.context.session.file.needs_watching:
            leaving.player.host.hide()
            self._copies.remove(leaving)
            self._copies.append(self._launch())

    def damage(self):
        self._place.put(DAMAGE)

    def lose(self):
        if self._place.save() is not None:
            self._away = self._place.save()
            self._place.remove()

    def bring_back(self):
        if self._away and self._place.save() is None:
            self._place.put(self._away)
        self._away = None

    def block_reading(self):
        self._place.unreadable = True

    def block_writing(self):
        self._place.unwritable = True

    def mend(self):
        self._place.unreadable = False
        self._place.unwritable = False

    def wait(self):
        self._copy().wait_for_a_retry()

    def run(self, length):
        """Take random steps, then check. Return the number of hands that were counted."""
        play = [self.move, self.count_a_hand, self.count_a_hand, self.restart, self.mend] * 2
        faults = [self.damage, self.lose, self.bring_back, self.block_reading, self.block_writing]
        steps = [*play, *faults, self.export, self.take, self.wait]
        for step in self._dice.choices(steps, k=length):
            step()
        self.mend()
        for copy in self._copies:
            copy.player.host.hide()
        safe = [self._place.save(), *kept_progress(self._place)]
        assert self._counted <= set().union(*map(counted_in, safe))
        return len(self._counted)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Disk, BrowserStore])
def test_no_counted_hand_vanishes_whatever_befalls_the_save(engine, tmp_path, kind, soak):
    seeds = range(100 if soak else 12)
    counted = [World(kind(tmp_path / str(seed)), seed).run(50) for seed in seeds]
    assert sum(counted) > 3 * len(seeds)


def test_a_copy_that_was_left_open_exports_and_keeps_what_another_has_played(place):
    idle = Copy(place, 1)
    old = idle.export()
    other = Copy(place, 2)
    played = other.count_a_hand() | other.count_a_hand()
    assert counted_in(idle.export()) == played
    played |= other.count_a_hand()
    assert idle.take(old) == "The file adds nothing to what is here."
    assert counted_in(place.save()) == played
    assert len(played) == 3


def test_a_missing_save_comes_back_from_its_backup(place):
    played = Copy(place, 1).count_a_hand()
    place.remove()
    assert Copy(place, 2).told("Your save is missing. Its backup is in use.")
    assert counted_in(place.save()) == played != set()


def test_a_damaged_save_that_cannot_be_moved_gives_way_to_its_backup_and_saving_resumes(place):
    played = Copy(place, 1).count_a_hand()
    place.put(DAMAGE)
    place.unwritable = True
    copy = Copy(place, 2)
    played |= copy.count_a_hand()
    assert copy.told("Its backup is in use.") and copy.told("not being saved")
    assert (len(copy.notices), place.save()) == (2, DAMAGE)
    place.unwritable = False
    copy.wait_for_a_retry()
    assert copy.told("It is now")
    assert counted_in(place.save()) == played
    assert len(played) == 2


def test_hands_played_while_the_save_is_unreadable_join_it(place):
    played = Copy(place, 1).count_a_hand()
    place.unreadable = True
    copy = Copy(place, 2)
    played |= copy.count_a_hand()
    place.unreadable = False
    copy.wait_for_a_retry()
    assert (counted_in(place.save()), len(played)) == (played, 2)
    assert not copy.told("Another copy")


def test_hands_that_cannot_join_the_save_are_kept_as_a_file_that_import_takes(place, tmp_path):
    elsewhere = Copy(Disk(tmp_path / "elsewhere"), 1)
    before = elsewhere.count_a_hand()
    place.put(elsewhere.export())  # It has no backup beside it.
    place.unreadable = True
    copy = Copy(place, 2)
    meanwhile = copy.count_a_hand()
    place.unreadable = False
    copy.wait_for_a_retry()
    assert copy.told("Progress kept") and copy.told("can be read again")
    assert not copy.told("Another copy")
    assert counted_in(place.save()) == before | meanwhile
    on_the_table = copy.player.hand.deal
    [kept] = kept_progress(place)
    copy.take(kept)
    assert copy.player.hand.deal != on_the_table


def test_import_beside_a_newer_save_says_that_it_changed_nothing(place):
    exported = Copy(place, 1).export()
    newer = '{"save": 99}'
    place.put(newer)
    assert Copy(place, 2).take(exported).startswith("Nothing was changed. Your save is from")
    assert place.save() == newer


def test_import_does_not_replace_a_save_that_it_cannot_read(place, tmp_path):
    elsewhere = Copy(Disk(tmp_path / "elsewhere"), 1)
    elsewhere.count_a_hand()
    idle = Copy(place, 2)
    played = Copy(place, 3).count_a_hand()
    place.unreadable = True
    assert idle.take(elsewhere.export()).startswith("Nothing was changed")
    assert counted_in(place.save()) == played != set()


def test_a_save_too_long_to_read_back_is_not_written(place, monkeypatch):
    copy = Copy(place, 1)
    copy.move()
    good = place.save()
    monkeypatch.setattr("retro.app.records.savefile.SAVE_LIMIT", len(good))
    copy.move()
    assert copy.told("too many clicks")
    assert place.save() == good
