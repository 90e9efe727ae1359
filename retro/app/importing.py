"""Export and Import of progress."""

from retro.app.context import Context
from retro.app.savefile import LEFT_UNTOUCHED, Status
from retro.formats.save import Save
from retro.ui.game import Games
from retro.ui.shell import requests, share
from retro.ui.shell.recordings import BEFORE_IMPORT
from retro.ui.shell.window import question

EXPORTED = "retro-solitaire-progress.json"


def export(context: Context, _: requests.Export) -> None:
    """Hand the player the current save as a file, and say where it is."""
    try:
        text = context.session.file.as_text()
    except OSError as error:
        context.tell("Export", f"Your progress could not be saved: {error.strerror}.")
    else:
        deliver(context, EXPORTED, text.encode(), title="Export", what="Your progress")


def deliver(context: Context, name: str, data: bytes, *, title: str, what: str) -> None:
    """Hand the player a file, and say where it is or why it could not be saved."""
    try:
        where = context.host.deliver(name, data)
        context.tell(title, share.saved(what, where))
    except OSError as error:
        context.tell(title, f"{what} could not be saved: {error.strerror}.")


def offer(context: Context, imported: Save) -> None:
    """Set the progress here beside a file's, and ask whether to replace it."""
    lines = [
        "HERE",
        *_standings(context.games, context.session.file.current()),
        "THE FILE",
        *_standings(context.games, imported),
        "Replace the hands and statistics here? A copy is kept.",
    ]
    context.open(question("Import", "\n".join(lines), requests.Import(imported)))


def take(context: Context, request: requests.Import) -> None:
    """Replace the progress with the imported one, and say how that went."""
    context.screens.close_all()
    outcome = _replace_save(context, request.save)
    context.tell("Import", outcome)
    context.react(())  # There are no effects, but the screen must catch up with the new state.


def _replace_save(context: Context, imported: Save) -> str:
    """Keep a copy of the current save, and replace it. Returns what to tell the player."""
    file = context.session.file
    try:
        current_text = file.as_text()  # This also brings `file.status` up to date.
        if file.status is Status.TOO_NEW:
            return f"Nothing was changed. {LEFT_UNTOUCHED}"
        if file.status is not Status.SAVED:
            return "Nothing was changed, as progress cannot be saved just now."
        context.host.storage.keep(BEFORE_IMPORT, current_text)
    except OSError as error:
        return f"Nothing was changed, as no copy could be kept: {error.strerror}."
    context.session.take_up(imported)
    if file.status is Status.SAVED:
        outcome = "It is imported."
    else:
        outcome = "It is on the table, but could not be saved yet."
    return f"{outcome} What you had before is in Hands, under Recordings."


def _standings(games: Games, save: Save) -> list[str]:
    """Two lines for each game, that say how far a save has come in it."""
    lines = []
    for name, table in save.progress.tables.items():
        lines += [f" {games[name].label}:", f"  {table.standing}"]
    return lines
