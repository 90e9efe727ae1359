"""Gets the engine's files, from the network by way of the user's cache, or from a folder."""

import errno
import ssl
import sys
from collections.abc import Iterable
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import certifi
from platformdirs import user_cache_path

from retro.hosts.browser.pins import Pin
from retro.hosts.desktop.files import replacing
from retro.hosts.desktop.terminal import Meter

Engine = dict[Pin, bytes]
PATIENCE = 30  # Seconds of silence.
KB = 1024
CHUNK = 64 * KB
MOST_OVERRUN = 4  # A download is given up at this many times the size expected.


def downloaded(pins: Iterable[Pin]) -> Engine:
    """The pinned files, of which only those that the cache lacks are downloaded."""
    engine = {}
    for pin in pins:
        data = cached(pin)
        if data is None:
            data = _download(pin)
            _put_in_cache(pin, data)
        engine[pin] = data
    return engine


def cached(pin: Pin) -> bytes | None:
    """The pinned file from the user's cache, unless it is missing there or has changed."""
    path = _cache_path(pin)
    if not path.exists():
        return None
    data = path.read_bytes()
    return data if pin.matches(data) else None


def from_folder(pins: Iterable[Pin], folder: Path) -> Engine:
    """Read the engine's files from a folder. Warn of any with the wrong hash, but use them."""
    if not folder.is_dir():
        raise OSError(errno.ENOTDIR, "it is not a folder", str(folder))
    engine = {pin: _find(pin, folder) for pin in pins}
    unpinned = [pin.name for pin, data in engine.items() if not pin.matches(data)]
    if unpinned:
        print(f"retro: not as pinned, but used as given: {', '.join(unpinned)}", file=sys.stderr)
    return engine


def https_context() -> ssl.SSLContext:
    """Trusts certifi's authorities as well as the system's, which Python cannot always find."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _find(pin: Pin, folder: Path) -> bytes:
    """Read a file of the pin's name, at any depth: one with the pinned hash, or else the first."""
    namesakes = [path.read_bytes() for path in sorted(folder.rglob(pin.name))]
    for data in namesakes:
        if pin.matches(data):
            return data
    if not namesakes or not namesakes[0]:
        raise OSError(errno.ENOENT, f"{pin.name} is missing from it, or empty", str(folder))
    return namesakes[0]


def _cache_path(pin: Pin) -> Path:
    cache = user_cache_path("retro-solitaire", appauthor=False)
    return cache / "engine" / f"{pin.blob}-{pin.name}"


def _put_in_cache(pin: Pin, data: bytes) -> None:
    path = _cache_path(pin)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(data)


def _download(pin: Pin) -> bytes:
    """The pinned file from its source. Any failure is an OSError that names the file."""
    print(f"Downloading {pin.name}", file=sys.stderr)
    try:
        data = _read_with_progress(pin)
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise OSError(f"{pin.name} could not be downloaded from {pin.source}: {cause}") from None
    if not pin.matches(data):
        raise OSError(f"{pin.name} came cut short or changed: {len(data)} bytes of another hash")
    return data


def _read_with_progress(pin: Pin) -> bytes:
    """Download a file, with a meter. Stop if it runs far past its size, as it may never end."""
    size_limit = MOST_OVERRUN * pin.size
    data = bytearray()
    response = urlopen(pin.source, timeout=PATIENCE, context=https_context())
    with response, closing(Meter()) as meter:
        while len(data) < size_limit:
            chunk = response.read(CHUNK)
            if not chunk:
                break
            data += chunk
            meter.show(f"{len(data) // KB} KB of about {pin.size // KB}")
    return bytes(data)
