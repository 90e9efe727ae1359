"""A friend's hand as a challenge, and the player's own try set beside it."""

from retro.formats.played import PlayedHand
from retro.formats.tape_player import TapePlayer
from retro.machine.hand import FPS, AnyHand
from retro.ui.game import AnyGame
from retro.ui.shell import hands, requests
from retro.ui.shell.window import Choice, Window, clock


def offer(
    game: AnyGame, played: PlayedHand, tape_player: TapePlayer, mine: AnyHand | None
) -> Window:
    """The window for an opened replay: its result, and a choice of playing the deal or watching.

    If the player has finished that deal, as `mine`, it compares the two and says who did better.
    """
    whose = "A FRIEND'S result" if played.from_friend else "YOUR earlier result"
    result = hands.capitalised(hands.outcome(game, played))
    text = f"{hands.title(game, played)}\n\n{whose}:\n{result}"
    beat = Choice("Beat it", requests.BeatIt(played), "p", detail="play the same deal yourself")
    play_tape = requests.PlayTape(tape_player, played)
    watch = Choice("Watch", play_tape, "w", stays=True, detail="seeing their moves is a hint")
    if mine:
        text = f"{hands.title(game, played)}\n\n{side_by_side(game, mine, played.hand)}"
        again = Choice("Play again", beat.action, beat.key)
        row = Choice("Close"), watch._replace(detail=""), again
        return Window(verdict(mine, played.hand), text, (row,), 304)
    return Window("A challenge", text, ((beat,), (watch,)), 304)


def side_by_side(game: AnyGame, mine: AnyHand, theirs: AnyHand) -> str:
    """A small table, with a column for the player's try and one for the friend's."""
    labels = ["", "Result", "Moves", "Time"]
    columns = zip(labels, _column(game, "YOU", mine), _column(game, "FRIEND", theirs), strict=True)
    return "\n".join(f"{label:8}{left:>12}{right:>14}" for label, left, right in columns)


def _column(game: AnyGame, heading: str, hand: AnyHand) -> list[str]:
    return [heading, _result(game, hand), str(hand.moves), clock(hand.frames)]


def _result(game: AnyGame, hand: AnyHand) -> str:
    """The result in a word or a figure, and whether it took hints."""
    words = hands.score_words(game, hand.score, hand.over)
    return f"{words} hinted" if hand.hinted else words


def verdict(mine: AnyHand, theirs: AnyHand) -> str:
    """Who did better: by the score, then by doing without hints, and then by the time."""
    if mine.score != theirs.score:
        return "You beat it!" if mine.score > theirs.score else "Not beaten"
    if mine.hinted != theirs.hinted:
        return "Level, with hints" if mine.hinted else "You beat it!"
    if mine.frames // FPS < theirs.frames // FPS:
        return "Level, quicker"
    return "Level"


def comparison(game: AnyGame, mine: AnyHand, theirs: AnyHand, ending: Window | None) -> Window:
    """A window with the verdict and the two results. Its buttons are those of `ending`, the window
    that usually ends a hand, or else just OK."""
    is_won = ending is not None  # Its celebration stays in view.
    rows = ending.rows if ending else ((Choice("OK"),),)
    return Window(verdict(mine, theirs), side_by_side(game, mine, theirs), rows, 304, low=is_won)


def in_a_line(game: AnyGame, mine: AnyHand, theirs: AnyHand) -> str:
    """The two results for the message line, where no window may cover the cards."""
    my_score = hands.score_words(game, mine.score, mine.over)
    their_score = hands.score_words(game, theirs.score, theirs.over)
    return f"You {my_score}, friend {their_score}: {verdict(mine, theirs).lower()}"
