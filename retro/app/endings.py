"""What is shown as a hand ends, gets stuck or is left (C2)."""

from collections.abc import Iterator

from retro.app.context import Context
from retro.app.jobs import Job
from retro.formats.played_hand import PlayedHand, visible_hand
from retro.machine.state import State
from retro.ui.shell import challenge, daily, results
from retro.ui.shell.requests import Retry
from retro.ui.shell.window import WIDER, Choice, Window


class Endings:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.caption = ""  # It stands over a finished hand, where no window may cover the cards.
        self._moves_on_arrival = 0  # Those of the visible hand. Only looking at it is no try.

    def follow(self, before: State) -> None:
        """Answer a change of state."""
        now = self._context.state
        is_same_hand = now.table_key == before.table_key
        if not is_same_hand:
            self._compare_if_left(before)
            self._moves_on_arrival = now.hand.moves if now.hand else 0
        earlier = before.hand if is_same_hand else None
        hand = now.hand
        if not hand or not hand.over:
            self.caption = ""
        elif not earlier or not earlier.over:
            self._start_caption(visible_hand(now))
        if hand and earlier and hand.moves > earlier.moves and hand.stuck and not earlier.stuck:
            self._compare_stuck(visible_hand(now))

    def open_window(self) -> None:
        """Open the window of a hand that has been played out, if its game has one."""
        context = self._context
        played = visible_hand(context.state)
        window = context.game.words.ending(context.state.table)
        if not window:
            return
        if played.hand.day:
            calendar = context.session.file.last_seen.calendar(played.game)
            window = daily.ending(
                context.game, window, played.hand.day, calendar, context.host.today()
            )
        rival = context.session.hands.friends_try(played)
        if rival:
            both = challenge.comparison(context.game, played.hand, rival.hand)
            lines = [both.text]
            if played.hand.day:
                how_it_was_won, _, streak = window.lines
                lines = [how_it_was_won, streak, both.text]
            window = window._replace(title=both.title, text="\n".join(lines), width=WIDER)
        context.open(window._replace(about=context.state.position_key))

    def _compare_if_left(self, before: State) -> None:
        """A try that ended or got stuck has had its comparison, and a retry is not yet leaving."""
        now = self._context.state
        hand = before.hand
        if not hand or hand.over or hand.stuck or hand.moves == self._moves_on_arrival:
            return
        is_retry = now.hand and now.hand.deal == hand.deal and not now.table.shows_own
        window = None if is_retry else self._comparison(visible_hand(before))
        if window:
            self._context.open(window)

    def _compare_stuck(self, played: PlayedHand) -> None:
        window = self._comparison(played)
        if window:
            rows = ((Choice("OK"), Choice("Retry", Retry(), "r")),)
            text = f"{window.text}\nNo move can make progress now."
            position = self._context.state.position_key
            self._context.open(window._replace(text=text, rows=rows, low=True, about=position))

    def _comparison(self, played: PlayedHand) -> Window | None:
        """The player's best try so far beside the friend's, if a friend has played this deal."""
        hand_list = self._context.session.hands
        rival = hand_list.friends_try(played)
        if not rival:
            return None
        best = hand_list.best_try(rival, [played]) or played
        return challenge.comparison(self._context.games[played.game], best.hand, rival.hand)

    def _start_caption(self, played: PlayedHand) -> None:
        """Caption a daily or a challenge, in a game that has no window for it."""
        context = self._context
        self.caption = ""
        if context.game.words.ending(context.state.table):
            return
        rival = context.session.hands.friends_try(played)
        if rival:
            self.caption = challenge.in_a_line(context.game, played.hand, rival.hand)
        if played.hand.day:
            calendar = context.session.file.last_seen.calendar(played.game)
            streak = daily.streak_words(calendar, context.host.today())
            if played.hand.hinted:
                streak = f"Hinted. {streak}"
            captioning = self._captioning_daily(played, self.caption, streak)
            context.jobs.start(Job(captioning, about=context.state.position_key))

    def _captioning_daily(self, played: PlayedHand, comparison: str, streak: str) -> Iterator[None]:
        """The result and the streak at once, and par when it has been worked out."""
        game = self._context.games[played.game]
        hand = played.hand
        result = f"The daily is done: {results.score_words(game, hand.score, hand.over)}"
        self.caption = f"{comparison or result}\n{streak}"
        yield
        par = yield from game.words.par(hand)
        if par and comparison:
            self.caption = f"{comparison}\nPar {par}. {streak}"
        elif par:
            self.caption = f"{result}, and par is {par}\n{streak}"
