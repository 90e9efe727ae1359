"""Where the stand-alone game starts."""

import multiprocessing
import os
import sys

STREAMS = {"stdout": 1, "stderr": 2}


def mend_streams() -> None:
    """Send stdout and stderr nowhere if they are missing, as in a windowed program on Windows."""
    for name, descriptor in STREAMS.items():
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
            setattr(sys, name, os.fdopen(descriptor, "w", encoding="utf-8"))


def restore_library_path() -> None:
    """Undo PyInstaller's LD_LIBRARY_PATH, or a browser or xclip would load our libraries.

    This process keeps the path that it started with.
    """
    users_path = os.environ.pop("LD_LIBRARY_PATH_ORIG", None)
    if users_path is None:
        os.environ.pop("LD_LIBRARY_PATH", None)
    else:
        os.environ["LD_LIBRARY_PATH"] = users_path
    # A copy of the game that this one starts must then set the path for itself.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    mend_streams()
    if sys.platform == "linux":
        restore_library_path()
    multiprocessing.freeze_support()  # On macOS and Windows, `solve` starts its workers by this.

    from retro.cli import main

    main()
