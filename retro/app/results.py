"""All that a hit or a job can come to. `App.do` carries each out."""

from typing import NamedTuple

from retro.app.host import Host
from retro.app.jobs import Job
from retro.formats.tape_player import TapePlayer
from retro.ui.shell import menus
from retro.ui.shell.window import Action, Window, notice
from retro.ui.video.scenes import Scene


class Note(NamedTuple):
    text: str


Result = Action | Window | TapePlayer | Note | Job | Scene


def delivered(host: Host, title: str, what: str, name: str, data: bytes) -> Window:
    try:
        return notice(title, menus.saved(what, host.deliver(name, data)))
    except OSError as error:
        return notice(title, f"{what} could not be saved: {error.strerror}.")
