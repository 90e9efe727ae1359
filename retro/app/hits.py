"""What a hit means on the screen that is on top."""

from retro.app.context import Context
from retro.app.handlers import reviews
from retro.app.handlers.serve import do
from retro.machine.events import EXIT, HELP, QUIT, Press, TakeOver
from retro.machine.hand import LEFT, MIDDLE, RIGHT, TABLE, UNDO
from retro.machine.table import AnyTable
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
    if not choice.stays:
        screens.close(window)
    do(context, choice.action)
    is_still_open = any(each.identity == window.identity for each in screens.windows)
    if not is_still_open:
        context.reader.forget(window.identity)  # Which of its boxes had the focus.
    _return_to_menu_if_due(context, window, stepped_back=hit.target == BACK)


def _return_to_menu_if_due(context: Context, window: Window, stepped_back: bool) -> None:
    """Reopen the menu if the player has backed out of the last window that it led to.

    `window` is where a choice was just made. `screens.from_menu` is updated for the next choice.
    """
    screens = context.screens
    chose_in_menu = window.title == menus.MENU
    left_last_window = stepped_back and not screens.stack
    if left_last_window and screens.from_menu and not chose_in_menu:
        do(context, requests.ShowMenu())
    if not screens.stack:
        screens.from_menu = False
    elif chose_in_menu:
        screens.from_menu = True


def _choice_hit(window: Window, hit: Hit) -> Choice | None:
    """The choice that a hit on a window makes: a box's, a shortcut key's, or stepping back."""
    kind, _, which = hit.target.partition(".")
    closes_by_right_click = window.any_key and hit.button == RIGHT  # As on a help page (K11).
    if kind == BACK or closes_by_right_click:
        return Choice("", window.back)
    if kind == surfaces.SHORTCUT:
        return Choice("", window.shortcuts[which])
    return window.choices[int(which)] if kind == "choice" else None


def _on_tape_player(context: Context, projector: Projector, control: str) -> None:
    """Work one of the tape player's controls: close, help, seek, take over, or play and wind."""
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
    context.send(TakeOver(state.screen, state.hand.branched()))


def _on_table(context: Context, hit: Hit) -> None:
    """Cut any celebration short. Then send the hit to the game as a press, or serve it here if it
    asks for a menu or a hint."""
    finale = context.presenter.motion.finale
    is_in_finale = finale.pending or finale.celebration > 0
    finale.hurry()
    table = context.state.table
    if hit.button == MIDDLE:
        context.send(_undo_press(context))
    elif is_in_finale and _is_on_the_cards(context, hit.target):
        context.send(Press(hit.button, TABLE))  # It only hurries, so it is no fault to refuse.
    elif hit.target == BACK:
        context.send(Press(LEFT, _target_of_back(table)))
    elif hit.target in ASKED_BY_TARGET:
        do(context, ASKED_BY_TARGET[hit.target])
    elif hit.target == table.NEW_HAND and table.visible.awaits_second_press:
        # Clear any selection or question first, or this press could count as a yes to it.
        context.send(Press(LEFT, TABLE))
        was_interrupted = bool(context.screens.stack)  # By a notice of another copy's progress.
        if not was_interrupted:
            context.send(Press(hit.button, hit.target))
    else:
        context.send(Press(hit.button, hit.target, card=hit.card))


def _is_on_the_cards(context: Context, target: str) -> bool:
    boxes = [box.target for box in context.game.board.boxes(context.state.table)]
    return target in context.hand.TARGETS and target not in boxes


def _undo_press(context: Context) -> Press:
    """The press for a middle click, which does whatever the undo key does at this table."""
    targets_by_key = context.game.board.keys(context.state.table)
    target = targets_by_key.get(UNDO_KEYS[0], UNDO)
    if target == UNDO:
        return Press(MIDDLE, TABLE)  # The game takes the middle button as UNDO on any target.
    return Press(LEFT, target)  # This game binds the undo key to a target of its own.


def _target_of_back(table: AnyTable) -> str:
    """What Esc presses at a table."""
    if table.visible.awaits_second_press:
        return TABLE  # It puts the selection down, or withdraws the question.
    if table.covered:
        return table.NEW_HAND  # It goes back from the daily or practice to the player's own hand.
    return QUIT


def _launcher_action(hit: Hit) -> Action:
    """What a hit on the launcher asks for. A target such as "today.GAME" names its game."""
    kind, _, game = hit.target.partition(".")
    if kind == launcher.TODAY:
        return requests.PlayToday(game)
    if kind == launcher.CALENDAR:
        return requests.ShowCalendar(game)
    if kind == launcher.PUZZLES:
        return requests.PlayPuzzles(game)
    if kind in (BACK, EXIT):
        return requests.Exit()
    if kind == NOTHING:
        return None
    return ASKED_BY_TARGET.get(kind, Press(hit.button, hit.target))
