"""The list of recordings: whole sittings, kept files, and copies of progress."""

from collections.abc import Mapping, Sequence

from retro.formats import sitting_names
from retro.formats.tape_hands import HandsOnTape
from retro.ui.game import Games
from retro.ui.shell import results
from retro.ui.shell.requests import KeepRecording, Load, ShowHands, ShowRecordings
from retro.ui.shell.window import LIST_WIDTH, Choice, Row, Window, clock

PAGE = 6
PROGRESS = "progress-"  # How the name of a kept copy of progress begins.
BEFORE_IMPORT = f"{PROGRESS}before-import"
LABEL_LENGTH = 52
NONE_YET = "None yet. Every sitting with a move in it is recorded, and the last 50 are kept."


def untimed(name: str) -> str:
    """A recording's name without the time and serial number that begin an automatic one's."""
    automatic = sitting_names.read(name)  # The parts of its name, or None for a file that is kept.
    return automatic.hand if automatic else name


def page(
    games: Games, names: Sequence[str], first: int, known: Mapping[str, HandsOnTape | None]
) -> Window:
    """A page of the recordings in `names`, from index `first`. `known` has the hands of those that
    have been read so far, or None for one that cannot be read."""
    rows = [_row(games, name, known) for name in names[first : first + PAGE]]
    boxes = []
    if len(names) > PAGE:
        is_last_page = first + PAGE >= len(names)
        older = first if is_last_page else first + PAGE
        boxes.append(Choice("Newer", ShowRecordings(max(0, first - PAGE))))
        boxes.append(Choice("Older", ShowRecordings(older)))
    boxes.append(Choice("Back", ShowHands()))
    text = "" if names else NONE_YET
    return Window("Recordings", text, (*rows, tuple(boxes)), LIST_WIDTH, back=ShowHands())


def _row(games: Games, name: str, known: Mapping[str, HandsOnTape | None]) -> Row:
    """A recording's row: a box that opens it. An automatic recording, which is deleted in time,
    also has a Keep box."""
    what, how = _description(games, name, known)
    automatic = sitting_names.read(name)  # The parts of its name, or None for a file that is kept.
    when = automatic.when if automatic else "Kept:"
    label = _in_ascii(f"{when}  {what}")[:LABEL_LENGTH]
    opens = Choice(f"{label}\n{how}", Load(name))
    if automatic:
        return opens, Choice("Keep", KeepRecording(name), width=40)
    return (opens,)


def _in_ascii(words: str) -> str:
    """The words with "?" for each character that the small font lacks."""
    return words.encode("ascii", "replace").decode()


def _description(
    games: Games, name: str, known: Mapping[str, HandsOnTape | None]
) -> tuple[str, str]:
    """Two short lines on a recording: what it holds, and how its most notable hand went."""
    plain_name = untimed(name).replace("-", " ")
    if name.startswith(PROGRESS):  # It is a copy of progress, and holds no play.
        return plain_name, "Choose it to import it"
    if name not in known:  # It has not been read yet.
        return plain_name, "..."
    found = known[name]
    if not found or not found.notable:
        return plain_name, "No hand can be read in it"
    game = games[found.notable.game]
    hand = found.notable.hand
    length = f"{clock(found.frames)} long"
    summary = game.words.summary(hand)
    if len(found.hands) > 1:
        return f"{len(found.hands)} hands. {length}", f"{game.label} deal {hand.number} {summary}"
    return results.title(game, found.notable), f"{results.capitalised(summary)}. {length}"
