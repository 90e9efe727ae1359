"""All that a hit or a job can come to. `App.do` carries each out."""

from typing import NamedTuple

from retro.app.jobs import Job
from retro.formats.deck import Deck
from retro.ui.shell.window import Action, Window
from retro.ui.video.scenes import Scene


class Note(NamedTuple):
    text: str


Result = Action | Window | Deck | Note | Job | Scene
