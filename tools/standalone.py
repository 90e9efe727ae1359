"""Where the stand-alone game starts."""

import multiprocessing
import os
import sys


def mend_streams() -> None:
    """A windowed program on Windows has no stdout or stderr, unless they are redirected."""
    for number, name in enumerate(("stdout", "stderr"), 1):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_WRONLY), number)
            setattr(sys, name, os.fdopen(number, "w", encoding="utf-8"))


if __name__ == "__main__":
    mend_streams()
    multiprocessing.freeze_support()  # On macOS and Windows, `solve` starts its workers by this.

    from retro.cli import main

    main()
