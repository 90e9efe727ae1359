"""Pictures as PNG and GIF files."""

import os
import signal
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path
from typing import BinaryIO

import pyxel
from PIL import Image, ImageChops
from PIL.GifImagePlugin import getdata, getheader

from retro.geometry import HEIGHT, WIDTH
from retro.hosts.desktop.files import output
from retro.hosts.desktop.terminal import Meter
from retro.ui.video.atlas import ASSETS
from retro.ui.video.palette import CLEAR, MONITORS
from retro.ui.video.picture import Picture, Shot, paint


def png(picture: Picture, out: Path, monitor: str) -> None:
    with _output(out, "PNG") as file:
        coloured(photograph(picture), monitor).convert("RGB").save(file, "PNG")


def gif(shots: Iterable[Shot], out: Path, monitor: str) -> None:
    with _output(out, "GIF") as file, closing(Meter()) as meter:
        for data, done in gif_parts(shots, monitor):
            file.write(data)
            meter.show(f"Drawing the GIF: {done:.0%}")


def gif_parts(shots: Iterable[Shot], monitor: str) -> Iterator[tuple[bytes, float]]:
    """Made as they are drawn: Pillow's own `save_all` would hold every picture in memory."""
    shown = Image.new("L", (WIDTH, HEIGHT), CLEAR)  # No picture has this colour in it.
    yield b"".join(getheader(coloured(shown, monitor), info={"loop": 0})[0]), 0
    for picture, milliseconds, done in shots:
        image = photograph(picture)
        changed = ImageChops.difference(image, shown).point(lambda level: level and 255)
        box, shown = changed.getbbox() or (0, 0, 1, 1), image
        part = Image.new("L", (WIDTH, HEIGHT), CLEAR)
        part.paste(image, mask=changed)
        options = {"duration": milliseconds, "disposal": 1, "transparency": CLEAR}
        yield b"".join(getdata(coloured(part.crop(box), monitor), box[:2], **options)), done
    yield b";", 1


def photograph(picture: Picture) -> Image.Image:
    """The picture's colour numbers."""
    paint(screen := pyxel.Image(WIDTH, HEIGHT), picture)
    return Image.frombytes("L", (WIDTH, HEIGHT), bytes(screen.data_ptr()))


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
