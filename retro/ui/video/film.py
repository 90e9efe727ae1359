"""A tape as a series of pictures, each with the milliseconds that it stays."""

from collections.abc import Iterator
from itertools import groupby

from retro.formats.settings import Settings
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.machine.hand import FPS
from retro.ui.game import Games
from retro.ui.video.motion import FLIGHT, Motion
from retro.ui.video.picture import Picture, Shot
from retro.ui.video.projector import Projector

BEAT = 50  # Milliseconds, which every GIF viewer honours.
BEATS = 340  # For all of a tape's moves, in the short cut.
HOLD = 2500  # On the last picture.


def last(games: Games, tape: Tape, settings: Settings) -> Picture:
    tape_player = TapePlayer(tape)
    tape_player.seek(tape.length)
    projector = Projector(tape_player, games)
    ghost = projector.ghost() if tape.pointer_frames else None
    view = projector.view(settings._replace(motion="off"))
    return Picture(view, ghost and ghost._replace(pressed=""))


def film(games: Games, tape: Tape, settings: Settings, moves_only: bool) -> Iterator[Shot]:
    settings = settings._replace(motion="on")
    shots = (_moves if moves_only else _whole)(games, tape, settings)
    for picture, same in groupby(shots, lambda shot: shot[0]):
        _, times, done = zip(*same, strict=True)
        yield picture, sum(times), done[-1]
    end = last(games, tape, settings)
    yield end._replace(ghost=None) if moves_only else end, HOLD, 1


def _whole(games: Games, tape: Tape, settings: Settings) -> Iterator[Shot]:
    """With idle time shortened, and at most eight seconds of a last celebration."""
    projector, encore = Projector(tape_player := TapePlayer(tape), games), 0
    while tape_player.playing or (encore < 8000 and projector.motion.busy):
        encore += 0 if tape_player.playing else BEAT
        for _ in range(BEAT * FPS // 1000):
            tape_player.tick()
            view = projector.view(settings)
        yield (
            Picture(view, projector.ghost() if tape_player.playing else None),
            BEAT,
            tape_player.frame / (tape.length + 1),
        )


def _moves(games: Games, tape: Tape, settings: Settings) -> Iterator[Shot]:
    """Each move has an even share of the time. If there are too many, some share a picture."""
    motion, frames = Motion(games), tape.move_frames or [0]
    frames = frames[:: -(len(frames) // BEATS + 1)][::-1]
    beats = min(8, BEATS // len(frames))

    def later(count: int) -> Picture:
        views = [motion.view(state, settings, None, 0, jump=not done) for _ in range(count)]
        return Picture(views[-1]._replace(alone=tape.alone))

    for done, frame in enumerate(frames):
        state = tape.state_after(tape.played_by(frame))._replace(message="", hint=())
        for _ in range(beats):
            yield (
                later(FLIGHT["on"] // min(beats, 3) + 1),
                BEAT * (1 if done else 2),
                done / len(frames),
            )
    for _ in range(40):
        if motion.busy:
            yield later(12), 2 * BEAT, 1
