"""All that the player can ask of the windows and menus. `app/handlers` serves each request."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from retro.formats.export import Profile
from retro.formats.played_hand import PlayedHand
from retro.formats.tape_player import TapePlayer
from retro.machine.events import Event
from retro.machine.hand import AnyHand
from retro.machine.placing import Wish
from retro.ui.judge import Exercise


@dataclass(frozen=True)
class Request:
    """Requests are equal if they are of one class, and have the same fields."""


class TableRequest(Request):
    """A request about the hand that is showing, which means nothing at the launcher."""


Action = Event | Wish | Request | None  # What a box does. None only closes its window.


class ShowMenu(TableRequest):
    pass


class ShowThisHand(TableRequest):
    pass


class ShowWelcome(TableRequest):
    pass


class ShowRules(TableRequest):
    pass


@dataclass(frozen=True)
class ChooseRules(TableRequest):
    rules: str


class Hint(TableRequest):
    pass


class PaidHint(TableRequest):
    """A hint whose price has been accepted."""


class Peek(TableRequest):
    """A hint that looks at the face-down cards."""


class Verdict(TableRequest):
    """What is still possible?"""


class Review(TableRequest):
    pass


@dataclass(frozen=True)
class ReviewHand(Request):
    """The review of any hand, on the table or not."""

    game: str
    hand: AnyHand


@dataclass(frozen=True)
class OpenStudy(Request):
    """Go through a review's exercises on the table, from one of them on."""

    game: str
    hand: AnyHand
    exercises: tuple[Exercise, ...]
    first: int


class Retry(TableRequest):
    pass


class Rewind(TableRequest):
    pass


class Share(TableRequest):
    pass


@dataclass(frozen=True)
class HandRequest(Request):
    """A request about a hand that may be on a table, or only in the list of hands."""

    played: PlayedHand


class WatchHand(HandRequest):
    pass


class ShareHand(HandRequest):
    pass


class SaveRecording(HandRequest):
    pass


class SaveGif(HandRequest):
    pass


class GoOn(HandRequest):
    pass


class RetryHand(HandRequest):
    pass


class BeatIt(HandRequest):
    """Play the deal of a friend's hand."""


@dataclass(frozen=True)
class ShowHands(Request):
    first: int = 0
    kept_only: bool = False


@dataclass(frozen=True)
class ShowListed(Request):
    name: str
    back: ShowHands  # The page of the list that it was chosen from.


@dataclass(frozen=True)
class ShowHand(HandRequest):
    back: ShowHands | None = None  # The page of the list that it was chosen from.
    more: bool = False  # Whether to show the boxes that it does not lead with.


@dataclass(frozen=True)
class KeepHand(HandRequest):
    page: ShowHand


@dataclass(frozen=True)
class AskToDelete(Request):
    name: str
    back: ShowHands | None


@dataclass(frozen=True)
class DeleteHand(Request):
    name: str
    back: ShowHands | None


@dataclass(frozen=True)
class PlayTape(Request):
    """Watch the replay that a challenge came in."""

    tape_player: TapePlayer
    played: PlayedHand


class Topic(Enum):
    GAME = auto()  # Its rules, and then the controls.
    CONTROLS = auto()
    TAPE_PLAYER = auto()


@dataclass(frozen=True)
class ShowHelp(Request):
    topic: Topic
    page: int = 0
    then: Action = None  # What follows when Help closes.


@dataclass(frozen=True)
class PlayToday(Request):
    """Today's daily, whatever the date is by the time that this is asked."""

    game: str


@dataclass(frozen=True)
class PlayPuzzles(Request):
    game: str


@dataclass(frozen=True)
class ShowCalendar(Request):
    game: str
    month: date | None = None  # Its first day. None is the present month.


@dataclass(frozen=True)
class ShowKeypad(Request):
    game: str
    typed: str = ""


@dataclass(frozen=True)
class ShowStatistics(Request):
    page: int | None = None  # None is that of the table in use.


@dataclass(frozen=True)
class ShowRecordings(Request):
    first: int = 0


@dataclass(frozen=True)
class Load(Request):
    recording: str


@dataclass(frozen=True)
class KeepRecording(Request):
    recording: str


class ShowSettings(Request):
    pass


@dataclass(frozen=True)
class NextValue(Request):
    setting: str


@dataclass(frozen=True)
class Copy(Request):
    text: str


class OpenFile(Request):
    """Pick a file of any kind, or be told how to drop one."""


class Paste(Request):
    """Open the challenge on the clipboard."""


class Export(Request):
    pass


@dataclass(frozen=True)
class Import(Request):
    profile: Profile
    from_file: Collection[str] = ()  # The disputed games that are to go on from the file.


class Exit(Request):
    pass


# The targets, on a table or on the launcher, that ask for something and are no event.
MENU = "menu"
RULES = "rules"
HINT = "hint"
PEEK = "peek"
VERDICT = "verdict"
REVIEW = "review"
RETRY = "retry"
REWIND = "rewind"
SHARE = "share"
HANDS = "hands"
STATISTICS = "statistics"
SETTINGS = "settings"
KEYS = "keys"
ASKED_BY_TARGET: dict[str, Request] = {
    MENU: ShowMenu(),
    RULES: ShowRules(),
    HINT: Hint(),
    PEEK: Peek(),
    VERDICT: Verdict(),
    REVIEW: Review(),
    RETRY: Retry(),
    REWIND: Rewind(),
    SHARE: Share(),
    HANDS: ShowHands(),
    STATISTICS: ShowStatistics(),
    SETTINGS: ShowSettings(),
    KEYS: ShowHelp(Topic.CONTROLS),
}
