"""The one question that Import may ask, and what it says when it is done (P8)."""

from retro.formats.export import Profile
from retro.formats.profile import Save
from retro.machine.table import AnyTable
from retro.ui.game import Games
from retro.ui.shell.requests import Import
from retro.ui.shell.window import WIDER, Choice, Window, counted

TITLE = "Import"
HOW_TO_DROP = Window(
    TITLE,
    "Drop a file that Export made onto this window. It is added to what is here.",
    ((Choice("OK"),),),
)


def question(games: Games, disputed: list[str], here: Save, imported: Profile) -> Window:
    """Which side's statistics and own hands to go on with. The default replaces nothing."""
    lines = ["All hands and dailies will be kept. Whose statistics shall go on?", ""]
    for game in disputed:
        lines.append(f"{games[game].label}")
        lines.append(f" HERE {_standing(here.progress.tables[game])}")
        lines.append(f" FILE {_standing(imported.save.progress.tables[game])}")
    row = (
        Choice("Here", Import(imported, prefers_file=False), "h"),
        Choice("The file", Import(imported, prefers_file=True), "f"),
        Choice("Cancel"),
    )
    return Window(TITLE, "\n".join(lines), (row,), WIDER)


def _standing(table: AnyTable) -> str:
    """A table's figures and, if there is room, how far its own hand has come."""
    moves = sum(hand.moves for hand in table.begun)
    if not moves or table.FIGURES:
        return table.standing
    return f"{table.standing}, and {counted(moves, 'move')}"


def outcome(new_hands: int, new_days: int, has_changed: bool, has_a_copy: bool) -> str:
    if not has_changed:
        return "All that the file holds is here already."
    words = f"It is imported, and adds {counted(new_hands, 'hand')}"
    words += f" and {counted(new_days, 'day')} of dailies." if new_days else "."
    if has_a_copy:
        return f"{words} Your statistics from before are in Hands, under Recordings."
    return words
