"""A tape as a PNG of its last screen, or a GIF of all of it."""

import os
import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import BinaryIO

import pyxel
from PIL import Image, ImageChops
from PIL.GifImagePlugin import getdata, getheader

from retro.formats.deck import Deck
from retro.formats.settings import Settings
from retro.formats.tape import Tape
from retro.geometry import HEIGHT, WIDTH
from retro.hosts.desktop.files import output
from retro.hosts.desktop.terminal import Meter
from retro.machine.hand import FPS
from retro.ui.game import Games
from retro.ui.video.atlas import ASSETS
from retro.ui.video.palette import MONITORS
from retro.ui.video.picture import Picture, paint
from retro.ui.video.projector import Projector

STRIDE = 3  # Frames a picture: 50 ms, which every GIF viewer honours.
ENCORE = 8 * FPS  # The most of a count or a celebration that is shown after the last line.
HOLD = 2500  # Milliseconds on the last picture.


def png(games: Games, tape: Tape, out: Path, monitor: str) -> None:
    prepare()
    with _output(out, "PNG") as file:
        coloured(photograph(_last(games, tape)), monitor).convert("RGB").save(file, "PNG")


def gif(games: Games, tape: Tape, out: Path, monitor: str) -> None:
    """Written as it is drawn: Pillow's own `save_all` would hold every picture in memory."""
    prepare()
    shown = None
    with _output(out, "GIF") as file:
        for picture, milliseconds in _film(games, tape):
            image = photograph(picture)
            if not shown:
                file.writelines(getheader(coloured(image, monitor), info={"loop": 0})[0])
            changes = ImageChops.difference(image, shown) if shown else image.point(lambda _: 1)
            box, shown = changes.getbbox() or (0, 0, 1, 1), image
            part = coloured(image.crop(box), monitor)
            file.writelines(getdata(part, box[:2], duration=milliseconds, disposal=1))
        file.write(b";")


def photograph(picture: Picture) -> Image.Image:
    """The picture's colour numbers."""
    paint(pyxel.screen, picture)
    return Image.frombytes("L", (WIDTH, HEIGHT), bytes(pyxel.screen.data_ptr()))


def start_headless() -> None:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    folder, on_interrupt = os.getcwd(), signal.getsignal(signal.SIGINT)
    pyxel.init(WIDTH, HEIGHT, headless=True, capture_sec=0)
    os.chdir(folder)  # Pyxel has moved to ours, and has taken Ctrl+C for a loop that never runs.
    signal.signal(signal.SIGINT, on_interrupt)


def prepare() -> None:
    """Pyxel with the assets and no window, which is all that painting needs. Once a process."""
    start_headless()
    pyxel.load(str(ASSETS))


def coloured(numbers: Image.Image, monitor: str) -> Image.Image:
    image = numbers.copy()
    image.putpalette(b"".join(rgb.to_bytes(3) for rgb in MONITORS[monitor]))
    return image


def _output(path: Path, kind: str) -> AbstractContextManager[BinaryIO]:
    def is_ours(path: Path) -> bool:
        with suppress(OSError, Image.DecompressionBombError), Image.open(path) as image:
            return (image.format, image.size) == (kind, (WIDTH, HEIGHT))
        return False

    return output(path, f"a {kind} of this game's screen", is_ours)


def _last(games: Games, tape: Tape) -> Picture:
    deck = Deck(tape)
    deck.seek(tape.length)
    projector = Projector(deck, games)
    ghost = projector.ghost() if tape.pointer_frames else None
    return Picture(projector.view(Settings(motion="off")), ghost and ghost._replace(pressed=""))


def _film(games: Games, tape: Tape) -> Iterator[tuple[Picture, int]]:
    """Each picture that differs from the one before, and how long it stays."""
    projector, meter = Projector(deck := Deck(tape), games), Meter()
    shown, milliseconds, encore = None, 0, 0
    while deck.playing or (encore < ENCORE and projector.motion.busy):
        encore += STRIDE * (not deck.playing)
        for _ in range(STRIDE):
            deck.tick()
            view = projector.view(Settings())
        ghost = projector.ghost()
        picture = Picture(view, ghost if deck.playing else None)
        if shown and picture != shown:
            yield shown, milliseconds
            milliseconds = 0
        shown, milliseconds = picture, milliseconds + 1000 * STRIDE // FPS
        meter.show(f"Drawing the GIF: {deck.frame / max(1, tape.length):.0%}")
    meter.close()
    if shown:
        yield shown, milliseconds
    yield _last(games, tape), HOLD
