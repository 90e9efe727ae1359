"""The words that name a hand, and say how it went."""

from retro.formats.played_hand import PlayedHand
from retro.machine.calendar import Day
from retro.machine.hand import AnyHand
from retro.machine.table import Place
from retro.ui.game import AnyGame
from retro.ui.shell.window import clock


def title(game: AnyGame, played: PlayedHand) -> str:
    """A hand's title, such as "Game, draw 1, deal 7" or "Game, daily of 2027-03-01"."""
    hand = played.hand
    which = f"daily of {hand.day}" if hand.day else f"deal {hand.number}"
    parts = [game.label, rules_label(game, hand.rules), which]
    return ", ".join(part for part in parts if part)


def outcome(game: AnyGame, played: PlayedHand, par: str = "") -> str:
    """How a hand went, how long it took, and whether it had hints or was only practice."""
    hand = played.hand
    summary = game.words.result_to_beat(hand)
    if par:
        summary += f" (par {par})"
    words = f"{summary}, {clock(hand.frames)}."
    if hand.aided:
        return f"{words} With hints."
    return f"{words} As practice." if played.place is Place.PRACTICE else words


def in_brief(game: AnyGame, hand: AnyHand) -> str:
    """How a hand went, for its row in the list. A finished one has its time too."""
    summary = game.words.summary(hand)
    return f"{summary}, {clock(hand.frames)}" if hand.over else summary


def score_words(game: AnyGame, score: int, over: bool) -> str:
    """A result in a word or a figure, as the calendar gives it."""
    return game.words.day_result(Day(score=score, over=over)).words


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def rules_label(game: AnyGame, rules: str) -> str:
    """The name of a rule set as a player reads it, or "" in a game that has none."""
    label: str = game.table.RULES.get(rules, "")
    return label.lower()
