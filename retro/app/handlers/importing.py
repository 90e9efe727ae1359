"""Export and Import of all that a player has (P8)."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from retro.app.context import Context
from retro.app.handlers.sharing import deliver
from retro.app.records import joining, old_hands
from retro.app.records.hand_list import Rows
from retro.app.records.savefile import LEFT_UNTOUCHED, Status
from retro.app.records.storage import LISTING, Storage
from retro.formats import list_entry, upgrade
from retro.formats.export import Profile, export_lines, read_export
from retro.formats.played_hand import on_tables
from retro.formats.save import write_save
from retro.formats.save_content import Save
from retro.machine.calendar import Day
from retro.solver.answer import Sliced
from retro.ui.shell import import_window, requests
from retro.ui.shell.recordings import BEFORE_IMPORT
from retro.ui.shell.window import counted

EXPORTED = "retro-solitaire-progress.json"
ENCLOSING_LINES = 2  # Each other line of an export is a hand.


def export(context: Context, _: requests.Export) -> None:
    context.start("Exporting...", _exporting(context))


def _exporting(context: Context) -> Iterator[None]:
    """Hand the player the save and every hand as one file, and say where it is."""
    session = context.session
    storage = context.host.storage
    with storage.attempt(LISTING):
        for _ in old_hands.listing_kept_recordings(context.games, storage, session.hands):
            yield
    session.catch_up()
    session.put_away()
    names = session.hands.names()
    stored = (session.hands.read(name) for name in names)
    entries = chain(filter(None, stored), list(session.hands.waiting))
    data = bytearray()
    lines = 0
    for line in export_lines(session.catch_up(), entries):
        data += line.encode()
        lines += 1
        yield
    hands = counted(lines - ENCLOSING_LINES, "hand")
    deliver(context, EXPORTED, bytes(data), title="Export", what=f"Your progress, with {hands},")


def opening(context: Context, lines: Iterable[str]) -> Iterator[None]:
    """Read a file of progress and import it, after a question if there must be one. May raise
    Malformed."""
    parts = []
    for line in lines:
        parts.append(line)
        yield
    imported = yield from read_export(context.games, "".join(parts))
    here = context.session.catch_up()
    games = joining.disputed(here, imported.save)
    if games:
        further = joining.further_in_other(here, imported.save)
        context.open(import_window.question(context.games, here, imported, games, further))
    else:
        take(context, requests.Import(imported))


def take(context: Context, request: requests.Import) -> None:
    context.screens.close_all()  # They would hide the message line.
    context.start("Importing...", _importing(context, request), purpose=id(request))


def _importing(context: Context, request: requests.Import) -> Iterator[None]:
    """Join the file to what is here, whole or not at all, and say how that went."""
    session = context.session
    session.catch_up()
    if session.file.status is Status.TOO_NEW:
        outcome = f"Nothing was changed. {LEFT_UNTOUCHED}"
    else:
        try:
            outcome = yield from _joining(context, request)
        except OSError as error:
            outcome = f"Nothing was changed, as it could not all be stored: {error.strerror}."
    context.react(())  # There are no effects, but the screen must catch up with the new state.
    context.tell("Import", outcome)


def _joining(context: Context, request: requests.Import) -> Sliced[str]:
    """Store what the two sides make together, and return what to tell the player. If that fails
    or is stopped, the rows are put back as they were."""
    session = context.session
    storage = context.host.storage
    rows_before = Rows(session.hands).names
    written: dict[str, str | None] = {}  # Each name, and any text that it held.
    try:
        here, save = yield from _writing_rows(context, request, written)
        with storage.deleting_nothing():
            session.take_up(upgrade.without_spare_practice(save))
    except (OSError, GeneratorExit):
        _put_back(storage, written)
        raise
    keys = {list_entry.key_in(name) for name in written}
    for key in keys & rows_before.keys():
        if rows_before[key] not in written:
            with suppress(OSError):
                storage.delete_entry(rows_before[key])
            yield
    has_a_copy = bool(request.from_file) and _keep_a_copy(storage, here)
    from_the_file = keys - set(map(list_entry.key_of, on_tables(here.progress).values()))
    has_changed = bool(from_the_file) or save != here._replace(unlisted={})
    new_hands = len(from_the_file - rows_before.keys())
    new_dailies = _dailies_played(save) - _dailies_played(here)
    outcome = import_window.outcome(new_hands, new_dailies, has_changed, has_a_copy)
    return f"{outcome} {import_window.DAILY_IS_DONE}" if _ends_a_daily(here, save) else outcome


def _writing_rows(
    context: Context, request: requests.Import, written: dict[str, str | None]
) -> Sliced[tuple[Save, Save]]:
    """Write the new and changed rows. Return the save as it is, and as it is to be."""
    session = context.session
    storage = context.host.storage
    while True:
        here = session.catch_up()
        rows = Rows(session.hands)
        names = set(rows.names.values())
        save, entries = yield from joining.joined(
            Profile(here, rows), request.profile, request.from_file, session.hands.entry_for
        )
        for entry in entries.values():
            name = entry.name
            written.setdefault(name, storage.read_entry(name) if name in names else None)
            with storage.deleting_nothing():
                storage.write_entry(name, list_entry.write(entry))
            yield
        if session.catch_up() == here:  # If not, the player has played on meanwhile.
            return here, save


def _put_back(storage: Storage, written: dict[str, str | None]) -> None:
    for name, text in reversed(written.items()):
        with suppress(OSError):
            if text is None:
                storage.delete_entry(name)
            else:
                storage.write_entry(name, text)


def _keep_a_copy(storage: Storage, save: Save) -> bool:
    """Keep the save whose figures have given way, and return whether that could be done."""
    with suppress(OSError):
        storage.keep(BEFORE_IMPORT, write_save(save))
        return True
    return False


def _ends_a_daily(here: Save, joined: Save) -> bool:
    """Whether the joined save has a final result for a daily that is under way here."""
    for game, hand, _, _ in on_tables(here.progress).values():
        if hand.day and hand.running and joined.calendar(game).get(hand.day, Day()).over:
            return True
    return False


def _dailies_played(save: Save) -> int:
    return sum(1 for days in save.calendars.values() for record in days.values() if record.tries)
