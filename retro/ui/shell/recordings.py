"""The list of recordings, and what is said of each."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from retro.formats import plays
from retro.formats.fields import Malformed
from retro.formats.playback import play
from retro.machine.hand import AnyHand
from retro.solver.answer import Sliced
from retro.ui.game import Games
from retro.ui.shell.requests import Keep, Load, OpenFile, ShowRecordings
from retro.ui.shell.window import Choice, Window, clock

PAGE = 6
BEFORE_IMPORT = "progress-before-import"  # It is kept among the recordings.


class Summary(NamedTuple):
    """Of a recording's last finished hand or, failing that, its last."""

    game: str
    hand: AnyHand
    hands: int
    frames: int


def summarise(games: Games, lines: Iterable[str]) -> Sliced[Summary | None]:
    notable: tuple[str, AnyHand] | None = None
    played, frame, highest = set(), 0, 0
    try:
        for moment in play(games, lines, str):
            frame, state = moment[:2]
            if (hand := state.hand) and (moment.event or moment.header):
                if moment.event and hand.moves:
                    played.add((state.screen, hand.deal))
                rank = 2 if hand.over and moment.event else 1 if hand.moves else 0
                if rank >= highest:
                    notable, highest = (state.screen, hand), rank
            yield
    except Malformed:
        return None
    return Summary(*notable, len(played), frame) if notable else None


def untimed(name: str) -> str:
    return dated.hand if (dated := plays.read(name)) else name


def title(games: Games, game: str, hand: AnyHand) -> str:
    rules = games[game].table.RULES.get(hand.rules, "").lower()
    return ", ".join(filter(None, (games[game].label, rules, f"deal {hand.number}")))


def outcome(games: Games, summary: Summary) -> str:
    how = games[summary.game].words.summary(summary.hand)
    return f"{how.capitalize()}. {clock(summary.frames)} long"


def page(
    games: Games,
    names: Sequence[str],
    first: int,
    known: Mapping[str, Summary | None],
    can_open: bool,
) -> Window:
    """Those that are not yet `known` are being read."""
    rows = []
    for name in names[first : first + PAGE]:
        dated = plays.read(name)
        what, how = untimed(name).replace("-", " "), "..."
        if name in known:
            summary = known[name]
            how = outcome(games, summary) if summary else "No hand can be read in it"
            how = "Choose it to import it again" if name.startswith(BEFORE_IMPORT) else how
            what = title(games, *summary[:2]) if summary else what
            if summary and summary.hands > 1:
                what = f"{summary.hands} hands. {clock(summary.frames)} long"
                last = games[summary.game].words.summary(summary.hand)
                how = f"{games[summary.game].label} deal {summary.hand.number} {last}"
        when = dated.when if dated else "Kept:"
        label = f"{when}  {what}".encode("ascii", "replace").decode()[:52]
        keep = (Choice("Keep", Keep(name), width=40),) if dated else ()
        rows.append((Choice(f"{label}\n{how}", Load(name)), *keep))
    boxes: list[Choice] = []
    if len(names) > PAGE:
        older = first + PAGE if names[first + PAGE :] else first
        boxes += (
            Choice("Newer", ShowRecordings(max(0, first - PAGE))),
            Choice("Older", ShowRecordings(older)),
        )
    if can_open:
        boxes.append(Choice("Open", OpenFile(), "o"))
    text = (
        ""
        if names
        else "None yet. Every play with a move in it is recorded, and the last 50 are kept."
    )
    return Window("Recordings", text, (*rows, (*boxes, Choice("Close"))), 312)
