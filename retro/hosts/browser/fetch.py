"""Gets the engine's files, from the network by way of the user's cache, or from a folder."""

import errno
import sys
from collections.abc import Iterable
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from retro.hosts.browser.pins import Pin
from retro.hosts.desktop.files import replacing
from retro.hosts.desktop.terminal import Meter

Files = dict[Pin, bytes]
PATIENCE = 30  # Seconds of silence.


def downloaded(pins: Iterable[Pin], cache: Path) -> Files:
    cache.mkdir(parents=True, exist_ok=True)
    files = {}
    for pin in pins:
        path = cache / f"{pin.blob}-{pin.name}"
        if not (path.exists() and pin.matches(data := path.read_bytes())):
            data = _download(pin)
            with replacing(path) as file:
                file.write(data)
        files[pin] = data
    return files


def from_folder(pins: Iterable[Pin], folder: Path) -> Files:
    """By name, at any depth. The user has chosen them, so another build is only remarked on."""
    if not folder.is_dir():
        raise OSError(errno.ENOTDIR, "it is not a folder", str(folder))
    files = {}
    for pin in pins:
        found = [path.read_bytes() for path in sorted(folder.rglob(pin.name))]
        if not (data := next(filter(pin.matches, found), None) or next(iter(found), None)):
            raise OSError(errno.ENOENT, f"{pin.name} is missing from it, or empty", str(folder))
        files[pin] = data
    if others := [pin.name for pin, data in files.items() if not pin.matches(data)]:
        print(f"retro: not as pinned, but used as given: {', '.join(others)}", file=sys.stderr)
    return files


def _download(pin: Pin) -> bytes:
    print(f"Downloading {pin.name}", file=sys.stderr)
    data = bytearray()
    try:
        with urlopen(pin.source, timeout=PATIENCE) as response, closing(Meter()) as meter:
            while len(data) < 4 * pin.size and (chunk := response.read(2**16)):
                data += chunk
                meter.show(f"{len(data) >> 10} KB of about {pin.size >> 10}")
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise OSError(f"{pin.name} could not be downloaded from {pin.source}: {cause}") from None
    if not pin.matches(bytes(data)):
        raise OSError(f"{pin.name} came cut short or changed: {len(data)} bytes of another hash")
    return bytes(data)
