"""Export and Import of progress."""

from retro.app.host import Host
from retro.app.results import delivered
from retro.app.session import Session
from retro.formats.save import Save, write_save
from retro.ui.game import Games
from retro.ui.shell.recordings import BEFORE_IMPORT
from retro.ui.shell.window import Import, Window, notice, question


def export(host: Host, session: Session) -> Window:
    data = write_save(session.file.save).encode()
    return delivered(host, "Export", "Your progress", "retro-solitaire-progress.json", data)


def offer(games: Games, session: Session, save: Save) -> Window:
    def standing(of: Save) -> str:
        lines = []
        for name, table in of.progress.tables.items():
            count = len(of.scored.get(name, ()))
            lines.append(f" {games[name].label}: {count} played\n  {table.status}")
        return "\n".join(lines)

    text = f"HERE\n{standing(session.file.save)}\nTHE FILE\n{standing(save)}"
    return question(
        "Import",
        f"{text}\nReplace the hands and statistics here? A copy is kept.",
        Import(save),
    )


def take(host: Host, session: Session, save: Save) -> Window:
    try:
        host.storage.keep(BEFORE_IMPORT, write_save(session.file.save))
    except OSError as error:
        return notice("Import", f"Nothing was changed, as no copy could be kept: {error.strerror}.")
    session.take_up(save)
    return notice(
        "Import",
        "It is imported. What you had before is in Recordings: choose it there to go back.",
    )
