"""Export and Import of progress."""

from retro.app.host import Host
from retro.app.results import delivered
from retro.app.savefile import LEFT_UNTOUCHED, Status
from retro.app.session import Session
from retro.formats.save import Save
from retro.ui.game import Games
from retro.ui.shell.recordings import BEFORE_IMPORT
from retro.ui.shell.window import Import, Window, notice, question

EXPORTED = "retro-solitaire-progress.json"


def export(host: Host, session: Session) -> Window:
    """Hand the player the current save as a file, and say where it is."""
    try:
        text = session.file.as_text()
    except OSError as error:
        return notice("Export", f"Your progress could not be saved: {error.strerror}.")
    return delivered(host, "Export", "Your progress", EXPORTED, text.encode())


def offer(games: Games, session: Session, imported: Save) -> Window:
    """The question that sets the progress here beside a file's, and asks whether to replace it."""
    lines = [
        "HERE",
        *_standings(games, session.file.current()),
        "THE FILE",
        *_standings(games, imported),
        "Replace the hands and statistics here? A copy is kept.",
    ]
    return question("Import", "\n".join(lines), Import(imported))


def take(host: Host, session: Session, imported: Save) -> Window:
    """Keep a copy of the current save, replace it, and say how that went."""
    try:
        replaced = session.file.as_text()
        if session.file.status is Status.TOO_NEW:
            return notice("Import", f"Nothing was changed. {LEFT_UNTOUCHED}")
        if session.file.status is not Status.SAVED:
            return notice("Import", "Nothing was changed, as progress cannot be saved just now.")
        host.storage.keep(BEFORE_IMPORT, replaced)
    except OSError as error:
        return notice("Import", f"Nothing was changed, as no copy could be kept: {error.strerror}.")
    session.take_up(imported)
    if session.file.status is Status.SAVED:
        outcome = "It is imported."
    else:
        outcome = "It is on the table, but could not be saved yet."
    way_back = "What you had before is in Recordings: choose it there to go back."
    return notice("Import", f"{outcome} {way_back}")


def _standings(games: Games, save: Save) -> list[str]:
    """Two lines for each game, that say how far a save has come in it."""
    lines = []
    for name, table in save.progress.tables.items():
        played = len(save.scored.get(name, ()))
        lines.append(f" {games[name].label}: {played} played")
        lines.append(f"  {table.status}")
    return lines
