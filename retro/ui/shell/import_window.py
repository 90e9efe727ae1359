"""The one question that Import may ask, and what it says when it is done (P8)."""

from retro.formats.export import Profile
from retro.formats.save_content import Save
from retro.machine.table import AnyTable
from retro.ui.game import Games
from retro.ui.shell.requests import Import
from retro.ui.shell.window import WIDER, Choice, Row, Window, counted

TITLE = "Import"
QUESTION = (
    "Whose statistics and hands in play shall go on? ► has come further. No hand or daily is lost."
)
DAILY_IS_DONE = "The daily that you were playing is finished in the file, so that result stands."
HOW_TO_DROP = Window(
    TITLE,
    "Drop a file that Export made onto this window. It is added to what is here."
    "\n\nAlt+Enter leaves fullscreen.",
    ((Choice("OK"),),),
)


def question(
    games: Games, here: Save, imported: Profile, disputed: list[str], further_in_file: list[str]
) -> Window:
    """Which side's statistics and own hands to go on with. The default is the one that has come
    further, game by game."""
    lines = [QUESTION, ""]
    for game in disputed:
        lines.append(games[game].label)
        for name, save in (("HERE", here), ("FILE", imported.save)):
            is_further = (name == "FILE") == (game in further_in_file)
            arrow = "►" if is_further else " "
            lines.append(f"{arrow}{name} {_standing(save.progress.tables[game])}")
    row = (
        Choice("Here", Import(imported), "h"),
        Choice("The file", Import(imported, disputed), "f"),
        Choice("Cancel"),
    )
    rows: tuple[Row, ...] = (row,)
    if further_in_file and further_in_file != disputed:
        each = Choice("► The further of each", Import(imported, further_in_file), "e")
        rows = ((each,), row)
    default = 1 if further_in_file == disputed else 0
    return Window(TITLE, "\n".join(lines), rows, WIDER, default=default)


def _standing(table: AnyTable) -> str:
    """A table's figures and, if there is room, how far its own hand has come."""
    moves = sum(hand.moves for hand in table.begun)
    if not moves or table.FIGURES:
        return table.standing
    return f"{table.standing}, one at move {moves}"


def outcome(new_hands: int, new_dailies: int, has_changed: bool, has_a_copy: bool) -> str:
    if not has_changed:
        return "The file adds nothing to what is here."
    added = [counted(new_hands, "hand")] if new_hands else []
    if new_dailies:
        added.append(counted(new_dailies, "daily result"))
    words = f"It is imported, and adds {' and '.join(added)}." if added else "It is imported."
    if has_a_copy:
        return f"{words} Your statistics from before are in Hands, under Recordings."
    return words
