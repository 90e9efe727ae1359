"""What a hit means on the screen that is on top."""

from retro.app import reviews
from retro.app.context import Context
from retro.app.handlers import do
from retro.formats.recording import HAND_LIMIT
from retro.machine.events import EXIT, HELP, QUIT, Press, TakeOver
from retro.machine.hand import LEFT, MIDDLE, RIGHT, TABLE, UNDO
from retro.ui.input import surfaces
from retro.ui.input.sample import UNDO_KEYS, Hit
from retro.ui.input.surfaces import BACK, NOTHING
from retro.ui.shell import menus, requests
from retro.ui.shell.requests import ASKED_BY_TARGET, Action
from retro.ui.shell.window import Choice, Window
from retro.ui.video import launcher, tape_controls
from retro.ui.video.projector import Projector
from retro.ui.video.study import StudyScreen


def answer(context: Context, hit: Hit) -> None:
    """Carry out a hit on whatever is on top: a scene, a window, a study, a tape or the table."""
    context.note = ""
    top = context.screens.top
    if context.presenter.scene:
        context.presenter.end_scene()
    elif hit.target == surfaces.STOP and context.jobs.first:
        context.jobs.drop(context.jobs.first)
        context.note = "Stopped"
    elif isinstance(top, Window):
        _on_window(context, top, hit)
    elif isinstance(top, StudyScreen):
        reviews.answer(context, top, hit)
    elif top:
        _on_tape_player(context, top, hit.target)
    elif context.state.hand:
        _on_table(context, hit)
    else:
        do(context, _launcher_action(hit))
    context.drop_stale()


def _on_window(context: Context, window: Window, hit: Hit) -> None:
    """Make the choice that was hit. Stepping back from what the menu opened returns to the menu."""
    choice = _choice_hit(window, hit)
    if not choice:
        return
    screens = context.screens
    is_menu = window.title == menus.MENU
    if not choice.stays:
        screens.close(window)
    do(context, choice.action)
    if not any(each.identity == window.identity for each in screens.windows):
        context.reader.forget(window.identity)
    if hit.target == BACK and screens.from_menu and not is_menu and not screens.stack:
        do(context, requests.ShowMenu())
    screens.from_menu = bool(screens.stack) and (screens.from_menu or is_menu)


def _choice_hit(window: Window, hit: Hit) -> Choice | None:
    """The choice that a hit on a window makes: a box's, a shortcut key's, or stepping back."""
    kind, _, which = hit.target.partition(".")
    starts_game = window.any_key and hit.button == RIGHT  # K11
    if kind == BACK or starts_game:
        return Choice("", window.back)
    if kind == surfaces.SHORTCUT:
        return Choice("", window.shortcuts[which])
    return window.choices[int(which)] if kind == "choice" else None


def _on_tape_player(context: Context, projector: Projector, control: str) -> None:
    tape_player = projector.tape_player
    pointer = context.reader.pointer
    if control == BACK:
        context.screens.close(projector)
        if not context.session.recorder:  # The program was started only to watch.
            context.host.exit()
    elif control == HELP:
        do(context, requests.ShowHelp(requests.Topic.TAPE_PLAYER))
    elif control == tape_controls.SEEK and pointer:
        tape_player.seek(tape_controls.frame_at(pointer.x, tape_player.tape.length))
    elif control == tape_controls.TAKE_OVER:
        _take_over(context, projector)
    else:
        tape_player.press(control)


def _take_over(context: Context, projector: Projector) -> None:
    """Put the hand that the tape player is showing on the table, as practice."""
    state = projector.tape_player.state
    if not state.hand:
        return
    projector.tape_player.playing = False
    if len(state.hand.log) > HAND_LIMIT:
        context.note = "That hand is too long to take over"
    else:
        context.send(TakeOver(state.screen, state.hand))


def _on_table(context: Context, hit: Hit) -> None:
    """Send a hit to the machine as a press, unless its target asks for something of the app."""
    context.presenter.motion.finale.hurry()
    table = context.state.table
    has_selection = table.shown.put_down() is not table.shown
    if hit.button == MIDDLE:
        undo = context.game.board.keys(table).get(UNDO_KEYS[0], UNDO)
        context.send(Press(MIDDLE, TABLE) if undo == UNDO else Press(LEFT, undo))
    elif hit.target == BACK and has_selection:
        context.send(Press(LEFT, TABLE))
    elif hit.target == BACK:
        context.send(Press(LEFT, table.NEW_HAND if table.covered else QUIT))
    elif hit.target in ASKED_BY_TARGET:
        do(context, ASKED_BY_TARGET[hit.target])
    elif hit.target == table.NEW_HAND and has_selection:
        context.send(Press(LEFT, TABLE))  # A question that was left open must be asked afresh.
        if not context.screens.stack:  # Or another copy's progress has come in meanwhile.
            context.send(Press(hit.button, hit.target))
    else:
        context.send(Press(hit.button, hit.target, card=hit.card))


def _launcher_action(hit: Hit) -> Action:
    kind, _, game = hit.target.partition(".")
    if kind == launcher.TODAY:
        return requests.PlayToday(game)
    if kind == launcher.CALENDAR:
        return requests.ShowCalendar(game)
    if kind in (BACK, EXIT):
        return requests.Exit()
    if kind == NOTHING:
        return None
    return ASKED_BY_TARGET.get(kind, Press(hit.button, hit.target))
