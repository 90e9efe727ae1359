"""What is seen and heard in each frame."""

from retro.app.session import Session
from retro.host.host import Host
from retro.input.reader import Reader
from retro.machine.effects import Cue, Effect
from retro.shell.window import Window
from retro.video.deck import Projector
from retro.video.launcher import BOOT_FRAMES
from retro.video.motion import Motion
from retro.video.picture import Picture

SOUNDS = (Cue.BEEP, Cue.BROKE, Cue.HOME, Cue.MOVE, Cue.DEALT, Cue.PICK)  # The first one wins.
BOOT_TUNE = 24  # The frame at which the memory has been counted.


class Show:
    def __init__(self, host: Host, session: Session, reader: Reader, boot: bool) -> None:
        self._host, self._session, self._reader = host, session, reader
        self.motion = Motion()
        self.boot = 0 if boot and session.settings.motion != "off" else None

    def frame(
        self, projector: Projector | None, window: Window | None, note: str, busy: bool
    ) -> Picture:
        """Move the animation on, and say what there is to paint."""
        session, reader = self._session, self._reader
        if self.boot is not None:
            self.boot = self.boot + 1 if self.boot < BOOT_FRAMES else None
            self._play("boot" if self.boot == BOOT_TUNE else None)
        if projector:
            view = projector.view(session.settings)
        else:
            drag = reader.pointer.drag if reader.pointer else None
            waited = session.recorder.waited if session.recorder else 0
            view = self.motion.view(session.state, session.settings, drag, waited)
        self._play((projector or self).motion.sound)
        view = view._replace(
            hover=reader.hover, focus=reader.hover if reader.keyed else None, note=note, busy=busy
        )
        picture = Picture(view, window=window, boot=self.boot, can_exit=self._host.can_exit)
        if projector:
            return picture._replace(ghost=projector.ghost(), controls=projector.controls())
        return picture

    def sound(self, effects: tuple[Effect, ...]) -> None:
        self._play(next((cue for cue in SOUNDS if cue in effects), None))

    def _play(self, sound: str | None) -> None:
        if sound and self._session.settings.sound:
            self._host.play(sound)
