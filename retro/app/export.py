"""A tape as a PNG of its last screen, or a GIF of all of it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import BinaryIO

import pyxel
from PIL import GifImagePlugin, Image, ImageChops

from retro.geometry import HEIGHT, WIDTH
from retro.host.engine import start_headless
from retro.host.files import output
from retro.host.terminal import Meter
from retro.machine.hand import FPS
from retro.recording.deck import Deck
from retro.recording.tape import Tape
from retro.shell.settings import Settings
from retro.video.atlas import ASSETS
from retro.video.deck import Projector
from retro.video.palette import MONITORS
from retro.video.picture import Picture, paint

STRIDE = 3  # Frames a picture: 50 ms, which every GIF viewer honours.
ENCORE = 8 * FPS  # The most of a count or a celebration that is shown after the last line.
HOLD = 2500  # Milliseconds on the last picture.


def png(tape: Tape, out: Path, monitor: str) -> None:
    prepare()
    with _output(out, "PNG") as file:
        coloured(photograph(_last(tape)), monitor).convert("RGB").save(file, "PNG")


def gif(tape: Tape, out: Path, monitor: str) -> None:
    """Written as it is drawn: Pillow's own `save_all` would hold every picture in memory."""
    prepare()
    shown = None
    with _output(out, "GIF") as file:
        for picture, milliseconds in _film(tape):
            image = photograph(picture)
            if not shown:
                file.writelines(
                    GifImagePlugin.getheader(coloured(image, monitor), info={"loop": 0})[0]
                )
            box = (
                ImageChops.difference(image, shown) if shown else image.point(lambda _: 1)
            ).getbbox()
            box, shown = box or (0, 0, 1, 1), image
            part = coloured(image.crop(box), monitor)
            file.writelines(
                GifImagePlugin.getdata(part, box[:2], duration=milliseconds, disposal=1)
            )
        file.write(b";")


def photograph(picture: Picture) -> Image.Image:
    """The picture's colour numbers."""
    paint(pyxel.screen, picture)
    return Image.frombytes("L", (WIDTH, HEIGHT), bytes(pyxel.screen.data_ptr()))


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


def _last(tape: Tape) -> Picture:
    deck = Deck(tape)
    deck.seek(tape.length)
    projector = Projector(deck)
    ghost = projector.ghost() if tape.pointer_frames else None
    return Picture(projector.view(Settings(motion="off")), ghost and ghost._replace(pressed=""))


def _film(tape: Tape) -> Iterator[tuple[Picture, int]]:
    """Each picture that differs from the one before, and how long it stays."""
    projector, meter = Projector(deck := Deck(tape)), Meter()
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
    yield _last(tape), HOLD
