"""The lines of a recording, to and from JSON. docs/formats.md describes them."""

from dataclasses import replace
from typing import Any, NamedTuple

from retro.formats import fields, snapshot, upgrade
from retro.formats.fields import Malformed
from retro.formats.save import SAVE_LIMIT
from retro.formats.snapshot import JsonObject
from retro.geometry import Pointer
from retro.machine import events
from retro.machine.events import Advice, Enter, Event, Press, Reload, Reveal, TakeOver
from retro.machine.hand import BUTTONS, FPS
from retro.machine.messages import LINE_LENGTH
from retro.machine.state import FIRST_ID, Games, Progress
from retro.machine.table import Place
from retro.rules.cards import DECK, Card

VERSION = 4
FILE_LIMIT = 128 * 2**20
LINE_LIMIT = SAVE_LIMIT + 2**20  # A line may hold all the progress of a save.
WAIT_LIMIT = 24 * 60 * 60 * FPS
REACH = 1000  # No coordinate lies further than this from the screen's corner.

_COMMON = {"wait", "at", "drag", "sum"}  # Names that any line may have.
_ENTER = {"game", "deal", "cards", "chosen", "afresh", "rules"}
_CARDS = {card.lower(): card for card in DECK}


class Header(NamedTuple):
    """A sitting starts at the launcher with this progress, or at once in a game."""

    progress: Progress | None  # None for a hand alone, with no player's money behind it.
    enter: Enter | None
    first_id: int = FIRST_ID  # Of the first hand that is dealt. Each later one has the next.


class Line(NamedTuple):
    wait: int
    pointer: Pointer | None = None
    event: Event | None = None
    checksum: str | None = None


def write_header(header: Header) -> str:
    entry = _write_enter(header.enter) if header.enter else {}
    if header.first_id != FIRST_ID:
        entry["id"] = header.first_id
    if header.progress:
        entry["progress"] = snapshot.dump(header.progress)
    return fields.encode({"retro": VERSION, **entry})


def line_entry(wait: int, pointer: Pointer | None, event: Event | None) -> dict[str, object]:
    """A line of a recording as a JSON object. A wait of 1 is the default, and is left out."""
    entry: dict[str, object] = {} if wait == 1 else {"wait": wait}
    if event:
        entry |= _write_event(event)
    if pointer:
        entry["at"] = (pointer.x, pointer.y)
    if pointer and pointer.drag:
        entry["drag"] = pointer.drag
    return entry


def _write_event(event: Event) -> dict[str, object]:
    match event:
        case Press():
            return _given(press=event.button, on=event.on, deal=event.deal, card=event.card)
        case Enter():
            return _write_enter(event)
        case Advice():
            return _given(
                advice=event.answer,
                about=event.about,
                clicks=event.clicks,
                proved=event.proved,
                aim=event.aim,
                reason=event.reason,
            )
        case Reveal():
            deal = snapshot.dump_deal(event.deal)
            return {"reveal": event.game, **deal, **_given(only_daily=event.only_daily)}
        case TakeOver():
            hand = snapshot.dump_hand(event.hand)
            return {"take_over": event.game, "place": event.place, "hand": hand}
        case Reload():
            return {"progress": snapshot.dump(event.progress)}


def _write_enter(enter: Enter) -> dict[str, object]:
    entry = {"game": enter.game, **snapshot.dump_deal(enter.deal)}
    if not enter.chosen:
        entry["chosen"] = False
    day = enter.day.isoformat() if enter.day else None
    return entry | _given(place=enter.place, afresh=enter.afresh, rules=enter.rules, day=day)


def _given(**values: object) -> dict[str, object]:
    """Those of the values that are not empty, None or false."""
    return {name: value for name, value in values.items() if value}


class Decoder:
    """Reads one recording: first its header, which gives the format, and then its lines."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self.is_old = False  # Whether the format is from before places, and so needs upgrading.
        self.targets = {*events.TARGETS, *games}
        for game in games.values():
            self.targets |= {game.table.NEW_HAND, *game.table.HAND.TARGETS}

    def header(self, text: str) -> Header:
        """Read the first line: any progress, any game to start in, and any figure such as money.

        It also notes whether the format is an old one, for reading the lines that follow.
        """
        value = fields.decode(text)
        self.is_old = fields.version(value, "retro", VERSION) < upgrade.FIRST_WITH_PLACES
        if self.is_old:
            self.targets.add(upgrade.RETRY)
        figures = [figure for game in self._games.values() for figure in game.table.FIGURES]
        names = {"retro", "id", "progress", *self._enter_names(), *figures}
        entry = fields.record(value, "the header", names)
        snapshot.check_lengths(entry)
        progress = snapshot.load(self._games, entry["progress"]) if "progress" in entry else None
        starts_at_launcher = entry.keys() - {"id"} == {"retro", "progress"}
        enter = None if starts_at_launcher else self._enter(entry)
        if any(figure in entry for figure in figures):
            progress = _with_figures(progress or Progress.fresh(self._games), entry)
        return Header(progress, enter, snapshot.load_id(entry) or FIRST_ID)

    def line(self, text: str) -> Line:
        entry = fields.decode(text)
        if not isinstance(entry, dict):
            raise Malformed(f"a line must be a JSON object, not {fields.quoted(entry)}")
        has_event = not _COMMON.issuperset(entry)
        event = self._event(entry) if has_event else None
        pointer = _read_pointer(entry) if "at" in entry else None
        wait = fields.whole(entry["wait"], "wait", 0, WAIT_LIMIT) if "wait" in entry else 1
        checksum = fields.text(entry["sum"], "sum") if "sum" in entry else None
        return Line(wait, pointer, event, checksum)

    def _event(self, entry: JsonObject) -> Event:
        """The event that a line holds. A name such as "press" or "game" says which kind it is."""
        if "press" in entry:
            return self._press(entry)
        if "game" in entry:
            _check_names(entry, *self._enter_names())
            return self._enter(entry)
        if "advice" in entry:
            return self._advice(entry)
        if "reveal" in entry:
            return self._reveal(entry)
        snapshot.check_lengths(entry)
        if "take_over" in entry:
            return self._take_over(entry)
        if "progress" in entry:
            _check_names(entry, "progress")
            return Reload(snapshot.load(self._games, entry["progress"]))
        # No kind is named. Reading it as a press fails, and says what is missing or unknown.
        return self._press(entry)

    def _press(self, entry: JsonObject) -> Press:
        _check_names(entry, "press", "on", "deal", "card")
        return Press(
            fields.word(entry.get("press"), "press", BUTTONS),
            fields.word(entry.get("on"), 'target ("on")', self.targets),
            snapshot.deal_number(entry["deal"]) if "deal" in entry else None,
            _read_card(entry["card"]) if "card" in entry else None,
        )

    def _advice(self, entry: JsonObject) -> Advice:
        _check_names(entry, "advice", "about", "clicks", "proved", "aim", "reason")
        clicks = fields.items(entry.get("clicks", []), "clicks")
        return Advice(
            answer=fields.word(entry["advice"], "advice", events.ANSWERS),
            about=fields.text(entry.get("about"), "about"),
            clicks=tuple(fields.word(target, "target", self.targets) for target in clicks),
            proved=fields.flag(entry.get("proved", False), "proved"),
            aim=fields.text(entry.get("aim", ""), "aim")[:LINE_LENGTH],
            reason=fields.text(entry.get("reason", ""), "reason")[:LINE_LENGTH],
        )

    def _reveal(self, entry: JsonObject) -> Reveal:
        _check_names(entry, "reveal", "deal", "cards", "only_daily")
        game = fields.word(entry["reveal"], "game", self._games)
        deal = snapshot.load_deal(self._games[game].table, entry)
        return Reveal(game, deal, fields.flag(entry.get("only_daily", False), "only_daily"))

    def _take_over(self, entry: JsonObject) -> TakeOver:
        """Read the event that puts a part-played hand on the table, as practice or the daily."""
        _check_names(entry, "take_over", "hand", "rules", "place")
        game = fields.word(entry["take_over"], "game", self._games)
        table = self._games[game].table
        table = table.under(snapshot.load_rules(table, entry))
        hand = snapshot.load_hand(table, entry.get("hand"))
        place = snapshot.load_place(entry.get("place", Place.PRACTICE))
        if place is Place.OWN:
            raise Malformed("a hand cannot be taken over as the own hand")
        snapshot.check_place(table, place, hand.deal, hand.day)
        return TakeOver(game, hand, place)

    def _enter_names(self) -> set[str]:
        """The names that a request for a deal may have in this recording's format."""
        return _ENTER | ({"practice"} if self.is_old else {"place", "day"})

    def _enter(self, entry: JsonObject) -> Enter:
        """Read the event that goes to a game's table, with its deal, place and rules."""
        game = fields.word(entry.get("game"), "game", self._games)
        table = self._games[game].table
        rules = snapshot.load_rules(table, entry)
        deal = snapshot.load_deal(table, entry)
        chosen = fields.flag(entry.get("chosen", True), "chosen")
        is_deal_file = isinstance(deal, str)
        if is_deal_file and not chosen:
            raise Malformed("a deal that is given by its cards must be chosen")
        place = snapshot.load_place(entry["place"]) if "place" in entry else None
        # The old formats have "practice": true, where today's gives a "place".
        is_old_practice = fields.flag(entry.get("practice", False), "practice")
        if is_old_practice or (is_deal_file and not place):
            place = Place.PRACTICE
        day = snapshot.load_day(entry["day"]) if "day" in entry else None
        if chosen and place:  # A deal that the player did not choose is only a fallback.
            snapshot.check_place(table, place, deal, day)
        afresh = fields.flag(entry.get("afresh", False), "afresh")
        return Enter(game, deal, chosen, place, afresh, rules, day)


def _check_names(entry: JsonObject, *names: str) -> None:
    """Raise Malformed if a line has any name but these and those that every line may have."""
    fields.record(entry, "a line", _COMMON.union(names))


def _with_figures(progress: Progress, header: JsonObject) -> Progress:
    """The progress, with each of a table's figures (such as its money) that the header gives."""
    most = fields.NUMBER_LIMIT // 2  # With room to grow, and still be within what a file may hold.
    for game, table in progress.tables.items():
        amounts: dict[str, Any] = {}
        for figure in header.keys() & table.FIGURES:
            amounts[figure] = fields.whole(header[figure], figure, 0, most)
        progress = progress.with_table(game, replace(table, **amounts))
    return progress


def _read_card(value: object) -> Card:
    return _CARDS[fields.word(value, "card", _CARDS)]


def _read_pointer(entry: JsonObject) -> Pointer:
    x, y = _read_pair(entry["at"], "at")
    return Pointer(x, y, _read_pair(entry["drag"], "drag") if "drag" in entry else None)


def _read_pair(value: object, what: str) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise Malformed(f"{what} must be a pair of numbers, not {fields.quoted(value)}")
    return fields.whole(value[0], what, -REACH, REACH), fields.whole(value[1], what, -REACH, REACH)
