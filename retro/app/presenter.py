"""What is seen and heard in each frame."""

from retro.app.host import Host
from retro.app.jobs import Job
from retro.app.results import Note
from retro.app.screens import Screens
from retro.app.session import Session
from retro.formats.settings import Settings
from retro.machine.effects import Cue, Effect
from retro.machine.hand import FPS
from retro.ui.input.reader import Reader
from retro.ui.shell.window import Window
from retro.ui.video import scenes
from retro.ui.video.motion import Motion
from retro.ui.video.picture import Picture
from retro.ui.video.projector import Projector
from retro.ui.video.scenes import Scene

SOUNDS = (Cue.BEEP, Cue.CHEAT, Cue.HOME, Cue.MOVE, Cue.DEALT, Cue.PICK)  # The first one wins.
CAPTIONED = 6 * FPS  # How long a playing tape's caption stays up.
UNCOVERED = 4 * FPS  # How long a celebration has the screen to itself.


class Presenter:
    def __init__(self, host: Host, session: Session, reader: Reader, boot: bool) -> None:
        self._host, self._session, self._reader = host, session, reader
        self.motion = Motion(session.games)
        self.scene = Scene(scenes.BOOT) if boot else None
        self._applied: Settings | None = None
        self._ended = False  # A hand has just been played out, and its window is still to come.
        self._watched = 0  # Frames for which a tape has played.
        self._fresh = False  # Whether the motion has yet to see the latest state.

    def react(self, effects: tuple[Effect, ...]) -> None:
        state = self._session.state
        self._sound(effects)
        if Cue.OUT in effects:
            self.scene = Scene(scenes.OUT)
        self._ended = bool(state.hand and state.hand.over and (self._ended or Cue.MOVE in effects))
        self._fresh = True
        self._host.show(state)

    def tick(self, top: Window | Projector | None) -> Window | Note | None:
        """Play the tape player on, or give the window that ends a hand once it is due."""
        if isinstance(top, Projector):
            self._sound(top.tape_player.tick())
            self._watched += top.tape_player.playing
            return Note("") if self._watched == CAPTIONED else None
        self._watched = 0
        seen = not self.motion.busy or self.motion.finale.celebration > UNCOVERED
        if top or self._fresh or not (self._ended and seen):
            return None
        self._ended, state = False, self._session.state
        return self._session.games[state.screen].words.ending(state.table)

    def frame(self, screens: Screens, note: str, job: Job | None) -> Picture:
        """Move the animation on, and say what there is to paint."""
        session, reader, settings = self._session, self._reader, self._session.settings
        if settings != self._applied:
            self._host.apply(settings)
        self._applied, self._fresh = settings, False
        if self.scene:
            self._run_scene(self.scene._replace(frame=self.scene.frame + 1))
        if projector := next(
            (screen for screen in screens.stack if isinstance(screen, Projector)), None
        ):
            view = projector.view(settings)
        else:
            waited = session.recorder.waited if session.recorder else 0
            view = self.motion.view(session.state, settings, reader.pointer, waited)
        self._play((projector or self).motion.sound)
        focus, note = reader.hover if reader.keyed else None, note or (job.note if job else "")
        view = view._replace(
            hover=reader.hover,
            focus=focus,
            note=note,
            busy=bool(job and not job.fills),
            touch=reader.touch,
        )
        picture = Picture(
            view, window=screens.window, scene=self.scene, can_exit=self._host.can_exit
        )
        if projector:
            return picture._replace(
                ghost=projector.ghost(reader.touch), controls=projector.controls()
            )
        return picture

    def end_scene(self) -> None:
        ended, self.scene = self.scene and self.scene.name, None
        if ended == scenes.BOOT:
            self._play("title")
        elif ended == scenes.EXIT:
            self._host.exit()

    def _run_scene(self, scene: Scene) -> None:
        self.scene, still = scene, self._session.settings.motion == "off"
        if still or scene.frame == scenes.SOUND_AT[scene.name]:
            self._play(scene.name)
        if still or scene.frame > scenes.FRAMES[scene.name]:
            self.end_scene()

    def _sound(self, effects: tuple[Effect, ...]) -> None:
        self._play(next((cue for cue in SOUNDS if cue in effects), None))

    def _play(self, sound: str | None) -> None:
        if sound and self._session.settings.sound:
            self._host.play(sound)
