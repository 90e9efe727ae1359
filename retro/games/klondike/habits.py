"""Klondike's help on the habits that win. tools/habitual.py plays by these pages."""

from retro.rules.habits import TAUGHT, Habit
from retro.ui.game import Page

# As tools/measure_habits.py finds them: by the habits, and by playing whatever fits.
_WINS = {
    "1988": ("one hand in four", "one in ten"),
    "draw3": ("one hand in three", "one in eleven"),
    "draw1": ("two hands in three", "two in five"),
}


def habit_pages(rules: str) -> tuple[Page, ...]:
    """The order of play, and then a page for each habit that wins more under these rules."""
    pages = [_order_of_play(rules)]
    for habit in TAUGHT[rules]:
        pages.append(_LOOK_BY_ONE if (habit, rules) == (Habit.LOOK, "draw1") else _PAGES[habit])
        if habit is Habit.THREES:
            pages.append(_COUNTING)
    return tuple(pages)


def _order_of_play(rules: str) -> Page:
    taught = TAUGHT[rules]
    home = "if that is safe" if Habit.HOME in taught else "whenever it can go"
    threes = ", minding\n  how the stock shifts" if Habit.THREES in taught else ""
    by_habits, by_greed = _WINS[rules]
    return Page(
        "How to win more",
        "",
        "At each turn, do the first of these that you can:",
        "1 Look at any stock not yet seen.\n"
        f"2 Send a card home from a pile,\n  {home}.\n"
        "3 Dig: free a face-down card, in\n  the deepest pile that you can.\n"
        f"4 Play some other card{threes}.",
        f"The habits that follow win about {by_habits}. Just playing what fits wins {by_greed}.",
    )


def _page(habit: Habit, picture: str, *paragraphs: str) -> Page:
    return Page(f"Habit: {habit.value.lower()}", picture, *paragraphs)


_LOOK = "Deal through the whole stock before you move a card."
_LOOK_BY_ONE = _page(
    Habit.LOOK,
    "## → TC QS AH ...",
    f"{_LOOK} Every card comes round again, so looking is free.",
    "Then you know which cards there are to plan with, and need not take one just because it fits.",
)
_PAGES = {
    Habit.LOOK: _page(
        Habit.LOOK,
        "## → 4C/JD/TC 9H/2S/QS 5D/8C/AH ...",
        f"{_LOOK} Until you take one, the same threes come round again, so looking is free.",
        "Note the top cards. Those are the ones that you can reach.",
    ),
    Habit.DIG: _page(
        Habit.DIG,
        "7S → 8D _ _ ##/##/6H → 8D/7S",
        "To DIG is to free a face-down card. Look up to three moves ahead for a dig. Here the "
        "stock's 7♠ makes a place for the 6♥.",
        "While you can dig, take no card just because it fits. Empty a pile only for a king that "
        "is waiting.",
    ),
    Habit.DEEP: _page(
        Habit.DEEP,
        "##/9H _ TS ← ##/##/##/##/##/9D",
        "Both nines fit the 10♠. Move the one with MORE cards under it. So too with two kings "
        "and one empty pile.",
        "Choose the deeper dig even if it takes more moves. If the piles are level, choose the "
        "shorter.",
    ),
    Habit.THREES: _page(
        Habit.THREES,
        "4C/JD/TC 9H/2S/QS 5D/8C/AH → 4C/JD/9H 2S/QS/5D 8C/AH",
        "Taking a card shifts each later group of three. Take this 10♣, and next pass the 5♦ "
        "covers the Q♠.",
        "So take the LAST card that fits: those before it come round again. One that you uncover "
        "may not.",
    ),
    Habit.HOME: _page(
        Habit.HOME,
        "##/##/5S → 7C/6H",
        "Aces and twos are always SAFE to send home. A red 6 is safe once both black 5s are home, "
        "and so on. Until then, a 5 may need it.",
        "Send any other card home from a pile only as part of a dig, or when you have no other "
        "move.",
    ),
    Habit.REARRANGE: _page(
        Habit.REARRANGE,
        "8S/7H → 8C _ _ 8S → 7S",
        "SPLIT a run to get at a card that can go home. Here the 7♥ moves across, so that the "
        "8♠ can go home on the 7♠.",
        "Or BORROW: bring a card back from home, to hold one that has nowhere else to go.",
    ),
}
_COUNTING = Page(
    "Counting the threes",
    "4C/JD/TC 9H/2S/QS 5D/8C/AH → 4C/JD/TC 9H/2S/5D 8C/AH",
    "Better still, count. Take this Q♠, and the next pass brings up the 10♣, 5♦ and A♥. How many "
    "will fit?",
    "Make the move, or two, after which the most will fit. Choose between equal digs in the same "
    "way.",
)
