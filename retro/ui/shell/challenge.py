"""A friend's hand as a challenge, and the player's own try set beside it."""

from retro.formats.played import PlayedHand
from retro.formats.tape_player import TapePlayer
from retro.machine.hand import FPS, AnyHand
from retro.ui.game import AnyGame
from retro.ui.shell import hands, requests
from retro.ui.shell.window import WIDER, Choice, Window, clock


def offer(
    game: AnyGame, played: PlayedHand, tape_player: TapePlayer, mine: AnyHand | None
) -> Window:
    """The window for an opened replay: its result, and a choice of playing the deal or watching.

    If the player has finished that deal, as `mine`, it compares the two and says who did better.
    """
    title = hands.title(game, played)
    play_deal = requests.BeatIt(played)
    watch = Choice("Watch", requests.PlayTape(tape_player, played), "w", stays=True)
    if mine:
        both_results = side_by_side(game, mine, played.hand)
        row = Choice("Close"), watch, Choice("Play again", play_deal, "p")
        return Window(verdict(mine, played.hand), f"{title}\n\n{both_results}", (row,), WIDER)
    whose = "A FRIEND'S result" if played.from_friend else "YOUR earlier result"
    result = hands.capitalised(hands.outcome(game, played))
    rows = (
        (Choice("Beat it", play_deal, "p", detail="play the same deal yourself"),),
        (watch._replace(detail="seeing their moves is a hint"),),
    )
    return Window("A challenge", f"{title}\n\n{whose}:\n{result}", rows, WIDER)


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
    """A window with the verdict and the two results.

    `ending` is the usual window after a win. If it is given, this one takes its buttons, and lies
    along the bottom to keep the celebration in view. Otherwise this one has just OK.
    """
    title = verdict(mine, theirs)
    text = side_by_side(game, mine, theirs)
    if ending:
        return Window(title, text, ending.rows, WIDER, low=True)
    return Window(title, text, ((Choice("OK"),),), WIDER)


def in_a_line(game: AnyGame, mine: AnyHand, theirs: AnyHand) -> str:
    """The two results for the message line, where no window may cover the cards."""
    my_score = hands.score_words(game, mine.score, mine.over)
    their_score = hands.score_words(game, theirs.score, theirs.over)
    return f"You {my_score}, friend {their_score}: {verdict(mine, theirs).lower()}"
