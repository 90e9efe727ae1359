"""What is seen and heard in each frame."""

from collections.abc import Mapping
from datetime import date

from retro.app.host import Host
from retro.app.records.session import Session
from retro.app.screens import Screen
from retro.formats.settings import Settings
from retro.machine.calendar import Calendar
from retro.machine.effects import Cue, Effect
from retro.machine.hand import FPS
from retro.ui.input.reader import Reader
from retro.ui.shell.daily import Today, at_a_glance
from retro.ui.video import scenes
from retro.ui.video.motion import Motion
from retro.ui.video.picture import Picture
from retro.ui.video.projector import Projector
from retro.ui.video.scenes import Scene
from retro.ui.video.study import StudyScreen, bar_of
from retro.ui.video.view import View

SOUNDS = (Cue.BEEP, Cue.CHEAT, Cue.HOME, Cue.MOVE, Cue.DEALT, Cue.PICK)  # The first one wins.
CAPTION_FRAMES = 6 * FPS  # How long a playing tape's caption stays up.
UNCOVERED_FRAMES = 4 * FPS  # How long a celebration has the screen to itself.


class Presenter:
    def __init__(self, host: Host, session: Session, reader: Reader) -> None:
        self._host = host
        self._session = session
        self._reader = reader
        self.motion = Motion(session.games)
        self.scene: Scene | None = None
        self._applied: Settings | None = None
        self._ending_pending = False  # A hand has just ended, and its window is still to come.
        self._motion_is_behind = False  # Whether `motion` has yet to see the latest state.
        self._tape_frames = 0  # How many frames the tape on top has been playing.
        self._dailies: dict[str, Today] = {}
        self._dailies_from: tuple[Mapping[str, Calendar], date] | None = None

    def react(self, effects: tuple[Effect, ...]) -> None:
        """Sound an event's effects, note whether it ended the hand, and tell the host the state."""
        state = self._session.state
        self.sound(effects)
        if Cue.OUT in effects:  # The game has sent the player away, as for being broke.
            self.scene = Scene(scenes.OUT)
        hand_is_over = state.hand and state.hand.over
        if not hand_is_over:
            self._ending_pending = False
        elif Cue.MOVE in effects:
            self._ending_pending = True
        self._motion_is_behind = True
        self._host.show(state)

    def play_tape(self, top: Screen | None) -> bool:
        """Advance the tape by a frame, if one is on top. Return whether its caption expires now."""
        if not isinstance(top, Projector):
            self._tape_frames = 0
            return False
        self.sound(top.tape_player.tick())
        if not top.tape_player.playing:
            return False
        self._tape_frames += 1
        return self._tape_frames == CAPTION_FRAMES

    def ending_is_due(self) -> bool:
        """Whether to open the end-of-hand window now. True only once, after the celebration."""
        if not self._ending_pending:
            return False
        if self._motion_is_behind:  # The celebration has not had its chance to start.
            return False
        has_celebrated_enough = self.motion.finale.celebration > UNCOVERED_FRAMES
        if self.motion.busy and not has_celebrated_enough:
            return False
        self._ending_pending = False
        return self._session.state.hand is not None  # Not if the player has left the table.

    def frame(
        self, study_or_tape: Projector | StudyScreen | None, note: str, job_note: str
    ) -> Picture:
        """Move the animation on by a frame, and give all there is to paint but the window."""
        self._apply_settings()
        self._motion_is_behind = False
        if self.scene:
            self._run_scene(self.scene._replace(frame=self.scene.frame + 1))
        reader = self._reader
        view = self._next_view(study_or_tape)._replace(
            hover=reader.hover,
            focus=reader.hover if reader.keyed else None,
            held=reader.held_card,
            note=reader.hold_note or note or job_note,
            busy=bool(job_note),
            touch=reader.touch,
        )
        picture = Picture(self._session.games, view, scene=self.scene, can_exit=self._host.can_exit)
        if isinstance(study_or_tape, StudyScreen):
            return picture._replace(study_bar=bar_of(study_or_tape.study))
        if study_or_tape:
            return picture._replace(
                ghost=study_or_tape.ghost(reader.touch), controls=study_or_tape.controls()
            )
        if not view.state.hand:
            return picture._replace(dailies=self._todays_dailies())
        return picture

    def end_scene(self) -> None:
        """End the scene, and do what follows it: the title tune, or the exit."""
        ended = self.scene.name if self.scene else None
        self.scene = None
        if ended == scenes.BOOT:
            self._play("title")
        elif ended == scenes.EXIT:
            self._host.exit()

    def _apply_settings(self) -> None:
        """Hand the settings to the host, if they have changed."""
        settings = self._session.settings
        if settings != self._applied:
            self._host.apply(settings)
            self._applied = settings

    def _next_view(self, study_or_tape: Projector | StudyScreen | None) -> View:
        """Animate the study, the tape or else live play by a frame, and play that frame's sound."""
        session = self._session
        if isinstance(study_or_tape, StudyScreen):
            view = study_or_tape.view(session.settings, self._reader.pointer)
            self._play(study_or_tape.motion.sound)
        elif study_or_tape:
            view = study_or_tape.view(session.settings)
            self._play(study_or_tape.motion.sound)
        else:
            waited = session.recorder.waited if session.recorder else 0
            view = self.motion.view(session.state, session.settings, self._reader.pointer, waited)
            self._play(self.motion.sound)
        return view

    def _todays_dailies(self) -> dict[str, Today]:
        """Each game's daily at a glance. It is worked out again only if it may have changed."""
        calendars = self._session.file.last_seen.calendars
        today = self._host.today()
        if self._dailies_from != (calendars, today):
            self._dailies_from = calendars, today
            self._dailies = {
                name: at_a_glance(game, calendars.get(name, {}), today)
                for name, game in self._session.games.items()
            }
        return self._dailies

    def _run_scene(self, scene: Scene) -> None:
        """Show this frame of a scene, with its sound when due, and end it after its last frame.

        With motion off, the scene sounds and ends at once.
        """
        self.scene = scene
        is_skipped = self._session.settings.motion == "off"
        if is_skipped or scene.frame == scenes.SOUND_AT[scene.name]:
            self._play(scene.name)
        if is_skipped or scene.frame > scenes.FRAMES[scene.name]:
            self.end_scene()

    def sound(self, effects: tuple[Effect, ...]) -> None:
        """Play the most important of the effects' sounds."""
        self._play(next((cue for cue in SOUNDS if cue in effects), None))

    def _play(self, sound: str | None) -> None:
        if sound and self._session.settings.sound:
            self._host.play(sound)
