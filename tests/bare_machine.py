"""Drives the bare machine, so that tests read like play."""

from dataclasses import replace

from retro.games import GAMES
from retro.machine.effects import Cue
from retro.machine.events import Enter, Press
from retro.machine.state import Progress, State
from retro.machine.step import step
from tests.hands import clicks

STUCK = "No move can make progress from here"
TABLES = Progress.fresh(GAMES).tables
LESSONS = ("visit", "help", "turn", "deuce", "rules", "double", "double-click")
TAUGHT = frozenset(f"{game}.{lesson}" for game in GAMES for lesson in LESSONS)


class Machine:
    def __init__(self, game=None, deal=1, position=None, taught=TAUGHT, rules="", **table):
        tables = {**TABLES, game: replace(TABLES[game], **table)} if game else TABLES
        self.state = State(Progress(tables, taught))
        if game:
            self.send(Enter(game, deal, rules=rules))
        if position:
            if rules:
                position = position._replace(rules=self.position.rules)
            tables = {
                **TABLES,
                game: self.table.with_visible(replace(self.hand, position=position)),
            }
            self.state = self.state._replace(progress=self.state.progress._replace(tables=tables))

    table = property(lambda self: self.state.table)
    hand = property(lambda self: self.state.hand)
    position = property(lambda self: self.hand.position)
    message = property(lambda self: self.state.message)

    def send(self, event, waited=1):
        self.state, self.effects = step(self.state, event, waited)
        return self

    def left(self, *targets, button="left", deal=None):
        for target in targets:
            self.send(
                Press(button, f"tableau.{target}" if isinstance(target, int) else target, deal)
            )
            assert Cue.BEEP not in self.effects, self.message
        return self

    def right(self, *targets):
        return self.left(*targets, button="right")

    def play(self, line):
        for move in line:
            self.left(*clicks(move))
        return self

    def refuses(self, target, message, button="left"):
        """One beep, this message, and no card moved."""
        checksum, beeps = self.state.checksum(), self.state.beeps
        self.send(Press(button, f"tableau.{target}" if isinstance(target, int) else target))
        assert (self.message, self.state.refused) == (message, True)
        assert self.effects in ((Cue.BEEP,), (Cue.BEEP, Cue.STRICT))
        assert (self.state.checksum(), self.state.beeps) == (checksum, beeps + 1)
        return self
