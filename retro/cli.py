"""The `retro` command. Each branch imports only what it needs, to start quickly."""

import argparse
import json
import os
import signal
import sys
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from retro.formats.deal_file import DealFile, read_deal_file
from retro.formats.fields import Malformed
from retro.formats.playback import file_lines
from retro.formats.playback import play as moments
from retro.formats.settings import Settings
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.games import GAMES
from retro.machine.state import ruled_game
from retro.rules.cards import parse_deal
from retro.ui.game import Coach
from retro.ui.video.palette import MONITORS

USAGE = f"""retro [{"|".join(GAMES)}] [--deal N|FILE] [--rules NAME] [--record FILE]
             [--windowed] [--monitor NAME]
       retro replay [FILE...] [--json | --png OUT | --gif OUT [--moves]]
       retro solve GAME DEAL... [--rules NAME] [--seconds S | --fair] [--json] [--record FILE]
       retro web [--out DIR [--self-contained [--engine FOLDER]] [--address URL]]"""


def main() -> None:
    words = sys.argv[1:]
    command = {"replay": replay, "solve": solve, "web": web}.get(words[0].lower() if words else "")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that drafts are cleared away.
    try:
        if command:
            command(words[1:])
        else:
            play(words)
        sys.stdout.flush()
    except BrokenPipeError:
        os._exit(141)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    except KeyboardInterrupt:
        sys.exit(130)


def fail(cause: object) -> NoReturn:
    print(f"retro: {cause}", file=sys.stderr)
    sys.exit(2)


def play(words: list[str]) -> None:
    parser = argparse.ArgumentParser("retro", USAGE, "Two solitaires of the DOS years.")
    parser.add_argument("game", nargs="?", type=str.lower, choices=GAMES, help="skip the launcher")
    parser.add_argument(
        "--deal", metavar="N|FILE", help="play this numbered deal, or this deal file"
    )
    _rules_option(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="also record the play here")
    _screen_options(parser)
    options = parser.parse_args(words)
    game, deal = _ruled_game(options), options.deal
    if deal is not None and _is_file(deal):
        game, deal = _read_deal(deal, game)
    elif deal is not None and not game:
        parser.error(f"--deal needs a game, as in: retro {next(iter(GAMES))} --deal 11982")
    elif deal is not None:
        deal = _number(deal)
    _window(options, game=game, deal=deal, rules=options.rules, boot=not words)


def replay(words: list[str]) -> None:
    parser = argparse.ArgumentParser("retro replay", description="Watch or export recorded play.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="or the latest play")
    outputs = parser.add_mutually_exclusive_group()
    outputs.add_argument("--json", action="store_true", help="print each file's final state")
    outputs.add_argument("--png", type=Path, metavar="OUT", help="save the final screen")
    outputs.add_argument("--gif", type=Path, metavar="OUT", help="save the whole play")
    parser.add_argument("--moves", action="store_true", help="with --gif: the moves alone, in 25 s")
    _screen_options(parser)
    options = parser.parse_intermixed_args(words)
    if len(options.files) > 1 and not options.json:
        parser.error("only --json takes more than one FILE")
    if options.moves and not options.gif:
        parser.error("--moves goes with --gif")

    for path in options.files or [_latest_play()]:
        try:
            _replay(path, options)
        except Malformed as error:
            fail(f"{path}: {error}")


def _replay(path: Path, options: argparse.Namespace) -> None:
    def note(text: str) -> None:
        print(f"retro: {path}: {text}", file=sys.stderr)

    if options.json:
        print(json.dumps(deque(moments(GAMES, file_lines(path), note), 1)[0].state.report()))
        return
    tape = Tape()
    deque(tape.load(GAMES, file_lines(path)), 0)
    for text in tape.notes:
        note(text)
    if out := options.png or options.gif:
        from retro.hosts.desktop import export
        from retro.ui.game import Coach
from retro.ui.video import film

        export.prepare()
        settings = Settings(monitor=options.monitor or "cga")
        if options.png:
            export.png(film.last(GAMES, tape, settings), out, settings.monitor)
        else:
            export.gif(film.film(GAMES, tape, settings, options.moves), out, settings.monitor)
    else:
        _window(options, tape_player=TapePlayer(tape))


def solve(words: list[str]) -> None:
    parser = argparse.ArgumentParser("retro solve", description="Solve deals.")
    parser.add_argument("game", type=str.lower, choices=[g for g in GAMES if GAMES[g].solver])
    parser.add_argument("deals", nargs="+", metavar="DEAL", help="7, 1-1000, or a deal file")
    _rules_option(parser)
    parser.add_argument("--seconds", type=_seconds, default=5.0, metavar="S", help="for each deal")
    parser.add_argument("--fair", action="store_true", help="play as the coach, who does not peek")
    parser.add_argument("--json", action="store_true", help="print one line of JSON a deal")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the line as a recording")
    options = parser.parse_intermixed_args(words)
    _ruled_game(options)
    if options.fair and not isinstance(GAMES[options.game].solver, Coach):
        parser.error(f"--fair is for a game with hidden cards, and {options.game} has none")
    deals = [_deals(text, options.game) for text in options.deals]
    if options.record and (deals[1:] or (isinstance(deals[0], range) and deals[0][1:])):
        parser.error("--record takes one deal")

    from retro.hosts.desktop.solve import Task, run

    run(
        GAMES,
        Task(options.game, options.rules, options.seconds, options.fair, bool(options.record)),
        deals,
        options.json,
        options.record,
    )


def web(words: list[str]) -> None:
    from retro.hosts.browser import command

    command.web(words)


def _window(options: argparse.Namespace, **launch: Any) -> None:
    from retro.hosts.desktop import window

    overrides = {"monitor": options.monitor} if options.monitor else {}
    overrides |= {"fullscreen": False} if options.windowed else {}
    window.play(GAMES, getattr(options, "record", None), overrides=overrides, **launch)


def _screen_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--windowed", action="store_true", help="do not fill the screen")
    parser.add_argument("--monitor", type=str.lower, choices=MONITORS, help="the colours")


def _latest_play() -> Path:
    from retro.hosts.desktop.folder import Folder, data_folder

    return Folder(GAMES, data_folder()).latest_play() or fail("no play has been recorded yet")


def _rules_option(parser: argparse.ArgumentParser) -> None:
    sets = ", ".join(rules for game in GAMES.values() for rules in game.table.RULES)
    parser.add_argument("--rules", type=str.lower, default="", metavar="NAME", help=sets)


def _ruled_game(options: argparse.Namespace) -> str | None:
    try:
        return ruled_game(GAMES, options.game, options.rules)
    except ValueError as error:
        fail(error)


def _is_file(text: str) -> bool:
    """Whatever has no look of a number is taken for one."""
    return bool(text.strip("0123456789- ")) and (os.path.exists(text) or not text[0].isdigit())


def _read_deal(path: str, game: str | None) -> tuple[str, str]:
    if not os.path.exists(path):
        fail(f"{path[:200]!r} is not a deal number, nor a file")
    try:
        return read_deal_file(GAMES, file_lines(path), game)
    except Malformed as error:
        fail(f"{path}: {error}")


def _number(text: str) -> int:
    try:
        return parse_deal(text)
    except ValueError as error:
        fail(error)


def _deals(text: str, game: str) -> Sequence[int] | DealFile:
    if _is_file(text):
        return DealFile(text, _read_deal(text, game)[1])
    first, dash, last = text.partition("-")
    first, last = (first, last) if first and dash else (text, text)
    return range(_number(first), _number(last) + 1) or fail(f"the range {text} runs backwards")


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < float("inf"):
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
