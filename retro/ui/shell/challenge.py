"""A friend's hand as a challenge, and the player's own try set beside it (C1 to C3)."""

from datetime import date
from typing import NamedTuple

from retro.formats.played_hand import PlayedHand
from retro.formats.tape_player import TapePlayer
from retro.machine.hand import AnyHand
from retro.machine.table import Place
from retro.ui.game import AnyGame
from retro.ui.shell import requests, results
from retro.ui.shell.window import WIDER, Choice, Row, Window, clock

TITLE = "A challenge"
WON, LOST, TIE = "You beat it!", "Your friend wins", "A tie"
WATCHING = "counts as a hint"
EARLY = "That day has not come here yet. Play it ahead, and your own daily will count as hinted."


class Verdict(NamedTuple):
    words: str
    decided_by: str = ""  # What settled it, if the scores were equal.


def verdict(game: AnyGame, mine: AnyHand, theirs: AnyHand) -> Verdict:
    """Who did better: by the score, then by doing without hints, and then by a win's moves."""
    if mine.score != theirs.score:
        return Verdict(WON if mine.score > theirs.score else LOST)
    if mine.aided != theirs.aided:
        return Verdict(LOST if mine.aided else WON, "hints")
    both_won = mine.over and theirs.over and game.board.triumph(mine)
    if both_won and mine.rules == theirs.rules and mine.moves != theirs.moves:
        return Verdict(WON if mine.moves < theirs.moves else LOST, "moves")
    return Verdict(TIE)


def offer(game: AnyGame, played: PlayedHand, tape_player: TapePlayer, today: date) -> Window:
    """A friend's result, and a choice of playing the deal or watching."""
    result = results.capitalised(results.outcome(game, played._replace(place=Place.OWN)))
    text = f"{results.title(game, played)}\n\nA FRIEND'S result:\n{result}"
    watch = Choice("Watch", requests.PlayTape(tape_player, played), "w", True, detail=WATCHING)
    rows: tuple[Row, ...] = ((beat_it_box(played, today),), (watch,))
    if is_early(played.hand, today):
        wait = Choice("Wait for the day", detail="your daily will be set beside theirs")
        text += f"\n\n{EARLY}"
        rows = ((wait,), (beat_it_box(played, today), watch))
    return Window(TITLE, text, rows, WIDER)


def is_early(hand: AnyHand, today: date) -> bool:
    """Whether it is a daily of a day that has not come here, as from another time zone (D6)."""
    return hand.day is not None and hand.day > today


def beat_it_box(played: PlayedHand, today: date) -> Choice:
    request = requests.BeatIt(played)
    if is_early(played.hand, today):
        return Choice("Play ahead", request, "p", detail="as practice")
    return Choice("Beat it", request, "p", detail="play the same deal")


def already_tried(
    game: AnyGame, played: PlayedHand, tape_player: TapePlayer, mine: AnyHand
) -> Window:
    """For a friend's hand of a deal that the player has tried."""
    text = f"{results.title(game, played)}\n\n{side_by_side(game, mine, played.hand)}"
    watch = Choice("Watch", requests.PlayTape(tape_player, played), "w", stays=True)
    again = Choice("Play again", requests.BeatIt(played), "p", width=104)
    row = Choice("Close"), watch, again
    if not mine.over:
        row = again._replace(label="Beat it"), watch._replace(detail=WATCHING), Choice("Close")
    return Window(_headline(game, mine, played.hand), text, (row,), WIDER)


def own_hand(game: AnyGame, played: PlayedHand, tape_player: TapePlayer) -> Window:
    """For a hand that the player shared, and that has come back."""
    result = results.capitalised(results.outcome(game, played))
    watch = Choice("Watch", requests.PlayTape(tape_player, played), "w", stays=True)
    row = watch, Choice("Play again", requests.BeatIt(played), "p", width=104), Choice("Close")
    text = f"{results.title(game, played)}\n\nYOUR earlier result:\n{result}"
    return Window("Your own hand", text, (row,), WIDER)


def side_by_side(game: AnyGame, mine: AnyHand, theirs: AnyHand) -> str:
    """A small table, with a column for the player's try and one for the friend's."""
    lines = [("", "YOU", "FRIEND"), ("Result", _result(game, mine), _result(game, theirs))]
    if mine.rules != theirs.rules:
        lines.append(("Rules", game.table.RULES[mine.rules], game.table.RULES[theirs.rules]))
    lines.append(("Moves", str(mine.moves), str(theirs.moves)))
    lines.append(("Time", clock(mine.frames), clock(theirs.frames)))
    return "\n".join(f"{label:8}{left:>12}{right:>14}" for label, left, right in lines)


def _result(game: AnyGame, hand: AnyHand) -> str:
    """The result in a word or a figure, and whether it took hints."""
    words = results.score_words(game, hand.score, hand.over)
    return f"{words} hinted" if hand.aided else words


def _headline(game: AnyGame, mine: AnyHand, theirs: AnyHand) -> str:
    words, decided_by = verdict(game, mine, theirs)
    return f"{words.rstrip('!')}, on {decided_by}" if decided_by else words


def comparison(game: AnyGame, mine: AnyHand, theirs: AnyHand) -> Window:
    """A window with the verdict and the two results."""
    text = side_by_side(game, mine, theirs)
    return Window(_headline(game, mine, theirs), text, ((Choice("OK"),),), WIDER)


def in_a_line(game: AnyGame, mine: AnyHand, theirs: AnyHand) -> str:
    """The two results for the message line, where no window may cover the cards."""
    my_score = results.score_words(game, mine.score, mine.over)
    their_score = results.score_words(game, theirs.score, theirs.over)
    if my_score == their_score:
        return f"Both {my_score}: {_headline(game, mine, theirs).lower()}"
    return f"You {my_score}, friend {their_score}: {_headline(game, mine, theirs).lower()}"
