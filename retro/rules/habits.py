"""The names of Klondike's habits. They are apart from the coach, so that Help need not load it."""

from enum import Enum


class Habit(Enum):
    LOOK = "Look first"
    DIG = "Plan a dig"
    DEEP = "Deepest pile"
    THREES = "Mind the shift"
    HOME = "Home when safe"
    REARRANGE = "Rearrange"


# The habits that raise the wins under each rule set, as tools/measure_habits.py shows.
TAUGHT = {
    "1988": (Habit.LOOK, Habit.DIG, Habit.DEEP, Habit.THREES, Habit.HOME),
    "draw3": tuple(Habit),
    "draw1": (Habit.LOOK, Habit.DIG, Habit.DEEP, Habit.REARRANGE),
}
