"""A tape as a film: a series of pictures, each with the milliseconds that it stays."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from retro.formats.settings import Settings
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.machine.hand import FPS
from retro.machine.state import State
from retro.ui.game import Games
from retro.ui.video.motion import FLIGHT, Motion
from retro.ui.video.picture import Picture, Shot
from retro.ui.video.projector import Projector

# In milliseconds.
BEAT = 50  # The shortest that a shot stays, which every GIF viewer honours.
LONGEST_FINALE = 8000  # The most that a whole film shows after its tape has ended.
HOLD = 2500  # On the last picture.
ALL_DONE = 1  # As the share of the film that is done.
FRAMES_A_BEAT = BEAT * FPS // 1000

# The film of the moves alone.
MOST_BEATS = 340  # For all the moves together.
MOVE_BEATS = 8  # For one, at most,
FLIGHT_BEATS = 3  # of which its cards fly for this many, at most.
FINALE_SHOTS = 40  # At most, of the count and the celebration,
FINALE_FRAMES = 12  # each this many frames on from the last.


def last(games: Games, tape: Tape, settings: Settings) -> Picture:
    """The picture at the end of a tape, with every card at rest, and the cursor if one was
    recorded."""
    tape_player = TapePlayer(tape)
    tape_player.seek(tape.length)
    projector = Projector(tape_player, games)
    view = projector.view(settings._replace(motion="off"))
    ghost = projector.ghost()
    if ghost and tape.pointer_frames:
        return Picture(games, view, ghost._replace(pressed=""))
    return Picture(games, view)


def film(games: Games, tape: Tape, settings: Settings, moves_only: bool) -> Iterator[Shot]:
    """The shots of a whole tape, or of its moves alone. The last picture stays for a while."""
    settings = settings._replace(motion="on")
    ending = last(games, tape, settings)
    if moves_only:
        yield from _joined(_moves(games, tape, settings))
        yield ending._replace(ghost=None), HOLD, ALL_DONE
    else:
        yield from _joined(_whole(games, tape, settings))
        yield ending, HOLD, ALL_DONE


def _joined(shots: Iterator[Shot]) -> Iterator[Shot]:
    """The shots, with each run of the same picture joined into one longer shot."""
    for picture, run in groupby(shots, key=_picture_of):
        _, times, shares_done = zip(*run, strict=True)
        yield picture, sum(times), shares_done[-1]


def _picture_of(shot: Shot) -> Picture:
    picture, _, _ = shot
    return picture


def _whole(games: Games, tape: Tape, settings: Settings) -> Iterator[Shot]:
    """Play the tape through, and yield a shot each beat. Go on after its end to film any finale."""
    tape_player = TapePlayer(tape)
    projector = Projector(tape_player, games)
    ms_since_end = 0
    while tape_player.playing or (projector.motion.busy and ms_since_end < LONGEST_FINALE):
        if not tape_player.playing:
            ms_since_end += BEAT
        for _ in range(FRAMES_A_BEAT):  # Only the last frame of each beat is filmed.
            tape_player.tick()
            view = projector.view(settings)
        ghost = projector.ghost() if tape_player.playing else None
        share_done = tape_player.frame / (tape.length + 1)
        yield Picture(games, view, ghost), BEAT, share_done


def _moves(games: Games, tape: Tape, settings: Settings) -> Iterator[Shot]:
    """The shots of a short film of the moves alone: the deal, then each move for an equal number of
    beats, then the finale speeded up. If there are too many moves, some are skipped."""
    motion = Motion(games)

    def animate(state: State, frames: int, jump: bool = False) -> Picture:
        """Move the cards towards a state for so many frames, and return the last picture."""
        for _ in range(frames):
            view = motion.view(state, settings, pointer=None, waited=0, jump=jump)
        return Picture(games, view._replace(alone=tape.alone))

    move_frames = _thinned(tape.move_frames or [0], most=MOST_BEATS)
    beats_a_move = min(MOVE_BEATS, MOST_BEATS // len(move_frames))
    beats_in_flight = min(beats_a_move, FLIGHT_BEATS)
    flight_frames = FLIGHT["on"]  # How long a card flies, with animation on.
    frames_a_beat = flight_frames // beats_in_flight + 1  # Enough for the cards to land in time.
    for number, frame in enumerate(move_frames):
        events_played = tape.played_by(frame)
        state = tape.state_after(events_played)._replace(message="", hint=())
        is_deal = number == 0
        milliseconds = 2 * BEAT if is_deal else BEAT
        share_done = number / len(move_frames)
        for _ in range(beats_a_move):
            yield animate(state, frames_a_beat, jump=is_deal), milliseconds, share_done
    last_state = state
    for _ in range(FINALE_SHOTS):
        if motion.busy:
            yield animate(last_state, FINALE_FRAMES), 2 * BEAT, ALL_DONE


def _thinned(frames: Sequence[int], most: int) -> list[int]:
    """At most so many of the frames, evenly spaced, and always with the last among them."""
    every = len(frames) // most + 1
    from_the_last = frames[::-every]
    return list(reversed(from_the_last))
