"""Pictures as PNG and GIF files."""

import os
import signal
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path
from typing import BinaryIO

import pyxel
from PIL import Image, ImageChops
from PIL.GifImagePlugin import getdata, getheader
from PIL.PngImagePlugin import PngInfo

from retro.geometry import HEIGHT, WIDTH
from retro.hosts.desktop.files import output
from retro.hosts.desktop.terminal import Meter
from retro.ui.video.atlas import ASSETS
from retro.ui.video.palette import CLEAR, MONITORS
from retro.ui.video.picture import Picture, Shot, paint

SIGNATURE = "Retro Solitaire"  # Every picture carries it, and only one that does is replaced.
SIZE = (WIDTH, HEIGHT)
KEEP_PIXELS = 1  # The disposal method that leaves a GIF's frame in place under the next.
GIF_END = b";"
OPAQUE = 255  # In a mask.
ONE_PIXEL = (0, 0, 1, 1)  # The box of a frame in which nothing changes, since none can be empty.


def png(picture: Picture, out: Path, monitor: str) -> None:
    labels = PngInfo()
    labels.add_text("Software", SIGNATURE)
    with _output(out, "PNG") as file:
        image = coloured(photograph(picture), monitor).convert("RGB")
        image.save(file, "PNG", pnginfo=labels)


def gif(shots: Iterable[Shot], out: Path, monitor: str) -> None:
    with _output(out, "GIF") as file, closing(Meter()) as meter:
        for data, done in gif_parts(shots, monitor):
            file.write(data)
            meter.show(f"Drawing the GIF: {done:.0%}")


def gif_parts(shots: Iterable[Shot], monitor: str) -> Iterator[tuple[bytes, float]]:
    """A GIF's bytes a frame at a time, each with the share of the work that is done.

    Pillow's own `save_all` would hold every picture in memory.
    """
    shown = Image.new("L", SIZE, CLEAR)  # No picture has this colour, so the first is drawn whole.
    header, _ = getheader(coloured(shown, monitor), info={"loop": 0, "comment": SIGNATURE})
    yield b"".join(header), 0
    for picture, milliseconds, done in shots:
        image = photograph(picture)
        yield _gif_frame(shown, image, milliseconds, monitor), done
        shown = image
    yield GIF_END, 1


def _gif_frame(before: Image.Image, after: Image.Image, milliseconds: int, monitor: str) -> bytes:
    """A frame that holds only the pixels that differ between two images."""
    difference = ImageChops.difference(after, before)
    changed = difference.point(lambda level: OPAQUE if level else 0)
    left, top, right, bottom = changed.getbbox() or ONE_PIXEL
    changes = Image.new("L", SIZE, CLEAR)
    changes.paste(after, mask=changed)
    part = coloured(changes.crop((left, top, right, bottom)), monitor)
    options = {"duration": milliseconds, "disposal": KEEP_PIXELS, "transparency": CLEAR}
    return b"".join(getdata(part, (left, top), **options))


def photograph(picture: Picture) -> Image.Image:
    """Paint the picture, and return an image of its colour numbers."""
    screen = pyxel.Image(WIDTH, HEIGHT)
    paint(screen, picture)
    return Image.frombytes("L", SIZE, bytes(screen.data_ptr()))


def start_headless() -> None:
    """Start Pyxel with no window, and leave the directory and Ctrl+C as they were."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    folder = os.getcwd()
    on_interrupt = signal.getsignal(signal.SIGINT)
    pyxel.init(WIDTH, HEIGHT, headless=True, capture_sec=0)
    # Pyxel has changed the directory, and has taken Ctrl+C for a loop that never runs.
    os.chdir(folder)
    signal.signal(signal.SIGINT, on_interrupt)


def prepare() -> None:
    """Start Pyxel with the assets and no window, as painting needs. Call it once a process."""
    start_headless()
    pyxel.load(str(ASSETS))


def coloured(numbers: Image.Image, monitor: str) -> Image.Image:
    """An image of colour numbers, with a monitor's palette."""
    image = numbers.copy()
    image.putpalette(b"".join(rgb.to_bytes(3) for rgb in MONITORS[monitor]))
    return image


def _output(path: Path, kind: str) -> AbstractContextManager[BinaryIO]:
    """Open the file for a PNG or GIF, which may replace only one that this game has made."""
    return output(path, f"a {kind} that this game made", partial(_is_ours, kind))


def _is_ours(kind: str, path: Path) -> bool:
    """Whether the file is a picture of this kind and of the screen's size, with our signature."""
    try:
        with Image.open(path) as image:
            signed_png = image.info.get("Software") == SIGNATURE
            signed_gif = image.info.get("comment") == SIGNATURE.encode()
            return image.format == kind and image.size == SIZE and (signed_png or signed_gif)
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
