"""The `retro` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import json
import math
import os
import re
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import NoReturn

from retro.formats import playback
from retro.formats.deal_file import DealFile, read_deal_file
from retro.formats.fields import Malformed
from retro.formats.kinds import Kind, identify, recording_of
from retro.formats.settings import Settings
from retro.formats.tape import Tape
from retro.formats.text import file_lines
from retro.games import GAMES
from retro.machine.state import ruled_game
from retro.rules.cards import Deal
from retro.rules.daily import names_a_day, parse_deal_or_day
from retro.ui.video.palette import MONITORS

BAD_INPUT = 2
BY_SIGNAL = 128  # A shell reports a stop by a signal as this plus the signal's number.
BROKEN_PIPE = 141  # SIGPIPE, which Windows has no name for.

# Options for play may come before the game or after it, so neither parser gives their defaults.
PLAY_DEFAULTS = {"deal": None, "rules": "", "record": None, "windowed": False, "monitor": None}

AddCommand = Callable[..., ArgumentParser]


def main() -> None:
    # Stop by an exception, so that half-written files are cleared away.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(BY_SIGNAL + signal.SIGTERM))
    try:
        options = parse(sys.argv[1:])
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader has gone, as in `retro solve ... | head`.
        os._exit(BROKEN_PIPE)  # `sys.exit` would flush stdout, and so fail again.
    except OSError as error:
        if error.filename:
            fail(f"{error.filename}: {error.strerror}")
        fail(error.strerror or error)
    except KeyboardInterrupt:
        sys.exit(BY_SIGNAL + signal.SIGINT)


def fail(cause: object) -> NoReturn:
    """Print an error, and exit."""
    print(f"retro: {cause}", file=sys.stderr)
    sys.exit(BAD_INPUT)


def parse(words: list[str]) -> Namespace:
    """The options that the words give. `run` among them is the function that carries them out."""
    parser = ArgumentParser("retro", description="Two solitaires of the DOS years.")
    _add_play_options(parser, game=None)
    commands = parser.add_subparsers(metavar="[COMMAND]", help="with none, the launcher opens")
    for name, game in GAMES.items():
        _add_play_options(commands.add_parser(name, help=f"play {game.label}"), name)
    _add_replay(commands.add_parser)
    _add_review(commands.add_parser)
    _add_solve(commands.add_parser)
    _add_web(commands.add_parser)

    defaults = Namespace(**PLAY_DEFAULTS, boot=not words)
    first = words[0].lower() if words else ""
    if first in commands.choices:
        # Only a parser with no subparsers can take options in between its files or deals.
        return commands.choices[first].parse_intermixed_args(words[1:], defaults)
    return parser.parse_args(words, defaults)


def _add_play_options(parser: ArgumentParser, game: str | None) -> None:
    """Add the options for playing: to a game's command or, with no game, to `retro` itself."""
    # No defaults here, or the game's parser would overwrite an option given before the game.
    parser.argument_default = argparse.SUPPRESS
    parser.set_defaults(run=play, game=game)
    parser.add_argument("--deal", metavar="DEAL", help="7, today, 2027-03-01, or a deal file")
    _add_rules_option(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="also record the play here")
    _add_screen_options(parser)


def _add_replay(add_command: AddCommand) -> None:
    parser = add_command("replay", help="watch or export recorded play")
    parser.set_defaults(run=replay)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="or the latest play")
    outputs = parser.add_mutually_exclusive_group()
    outputs.add_argument("--json", action="store_true", help="print each file's final state")
    outputs.add_argument("--png", type=Path, metavar="OUT", help="save the final screen")
    outputs.add_argument("--gif", type=Path, metavar="OUT", help="save the whole play")
    parser.add_argument("--moves", action="store_true", help="with --gif: the moves alone, in 25 s")
    _add_screen_options(parser)


def _add_review(add_command: AddCommand) -> None:
    parser = add_command("review", help="judge the last hand of each recording")
    parser.set_defaults(run=review)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one line of JSON a file")


def _add_solve(add_command: AddCommand) -> None:
    parser = add_command("solve", help="solve deals")
    parser.set_defaults(run=solve)
    solvable = [name for name, game in GAMES.items() if game.has_solver]
    parser.add_argument("game", type=str.lower, choices=solvable)
    parser.add_argument(
        "deals", nargs="+", metavar="DEAL", help="7, 1-1000, today, 2027-03-01, or a deal file"
    )
    _add_rules_option(parser)
    parser.add_argument("--seconds", type=_seconds, default=5.0, metavar="S", help="for each deal")
    parser.add_argument("--fair", action="store_true", help="play as the coach, who does not peek")
    parser.add_argument("--json", action="store_true", help="print one line of JSON a deal")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the line as a recording")


def _add_web(add_command: AddCommand) -> None:
    parser = add_command("web", help="play in a browser")
    parser.set_defaults(run=web)
    parser.add_argument("--out", type=Path, metavar="DIR", help="write it there; do not serve")
    parser.add_argument(
        "--self-contained", action="store_true", help="put the engine beside the page"
    )
    parser.add_argument(
        "--engine", type=Path, metavar="FOLDER", help="take the engine from there; do not download"
    )
    parser.add_argument(
        "--address", type=_address, metavar="URL", help="where it will be, for previews in chats"
    )


def _add_rules_option(parser: ArgumentParser) -> None:
    sets = [rules for game in GAMES.values() for rules in game.table.RULES]
    parser.add_argument("--rules", type=str.lower, metavar="NAME", help=", ".join(sets))


def _add_screen_options(parser: ArgumentParser) -> None:
    parser.add_argument("--windowed", action="store_true", help="do not fill the screen")
    parser.add_argument("--monitor", type=str.lower, choices=MONITORS, help="the colours")


def play(options: Namespace) -> None:
    """Open the game's window: at the launcher, or at the game and deal that are named."""
    from retro.hosts.desktop import window

    game = _game_of(options)
    deal: Deal | date | None = None
    if options.deal is not None:
        game, deal = _deal_to_play(options.deal, game)
    window.play(
        GAMES,
        game=game,
        deal=deal,
        rules=options.rules,
        overrides=_overrides(options),
        record=options.record,
        boot=options.boot,
    )


def replay(options: Namespace) -> None:
    """Print, draw or show each recording that is named, or else the latest one."""
    if len(options.files) > 1 and not options.json:
        fail("only --json takes more than one FILE")
    if options.moves and not options.gif:
        fail("--moves goes with --gif")
    _each_file(options.files or [_latest_sitting()], partial(_replay_file, options))


def review(options: Namespace) -> None:
    """Print a review of the last hand in each recording."""
    _each_file(options.files, partial(_review_file, options))


def _each_file(paths: list[Path], act: Callable[[Path], None]) -> None:
    """Act on each file. A bad one is reported, and fails the command once the rest are done."""
    has_failed = False
    for path in paths:
        try:
            act(path)
        except Malformed as error:
            _warn(path, str(error))
            has_failed = True
    if has_failed:
        sys.stdout.flush()
        sys.exit(BAD_INPUT)


def _review_file(options: Namespace, path: Path) -> None:
    from retro.hosts.desktop.review import as_json, as_table, last_hand

    lines = recording_of(GAMES, identify(file_lines(path)))
    game, hand = last_hand(GAMES, playback.play(GAMES, lines, partial(_warn, path)))
    judge = GAMES[game].solver.judge
    if options.json:
        print(as_json(game, judge, hand), flush=True)
    else:
        print(as_table(f"{path}: {GAMES[game].label}", judge, hand), end="\n\n", flush=True)


def solve(options: Namespace) -> None:
    """Check the options of `retro solve`, and solve the deals that it names."""
    from retro.hosts.desktop.solve import Task, count_deals, run

    _game_of(options)  # Only to fail if the rules are not this game's.
    if options.fair and not GAMES[options.game].has_coach:
        fail(f"--fair is for a game with hidden cards, and {options.game} has none")
    deals = [_deals_to_solve(text, options.game) for text in options.deals]
    if options.record and count_deals(deals) > 1:
        fail("--record takes one deal")
    task = Task(
        game=options.game,
        rules=options.rules,
        seconds=options.seconds,
        fair=options.fair,
        recorded=bool(options.record),
    )
    run(GAMES, task, deals, as_json=options.json, record=options.record)


def web(options: Namespace) -> None:
    from retro.hosts.browser import command

    if options.engine and not options.self_contained:
        fail("--engine needs --self-contained")
    command.web(
        out=options.out,
        self_contained=options.self_contained,
        engine_folder=options.engine,
        address=options.address or "",
    )


def _replay_file(options: Namespace, path: Path) -> None:
    """Print a recording's final state, draw it, or open it in a window, as the options say."""
    file = identify(file_lines(path))
    lines = recording_of(GAMES, file)
    warn = partial(_warn, path)
    if options.json:
        moments = playback.play(GAMES, lines, warn)
        [last] = deque(moments, maxlen=1)  # Play them all, and keep only the last.
        print(json.dumps(last.state.report()))
        return
    tape = Tape()
    for _ in tape.load(GAMES, lines):  # It loads as it is iterated.
        pass
    for note in tape.notes:
        warn(note)
    if options.png or options.gif:
        _draw(tape, options)
        return
    from retro.hosts.desktop import window

    if file.kind is Kind.CHALLENGE:  # Playing it at once would give its moves away.
        window.offer(GAMES, path.name, list(file_lines(path)), _overrides(options))
    else:
        window.watch(GAMES, tape, _overrides(options))


def _draw(tape: Tape, options: Namespace) -> None:
    """Save the tape's last screen as a PNG, or all of it as a GIF."""
    from retro.hosts.desktop import export
    from retro.ui.video import film

    export.prepare()
    settings = Settings(monitor=options.monitor or "cga")
    if options.png:
        export.png(film.last(GAMES, tape, settings), options.png, settings.monitor)
    else:
        shots = film.film(GAMES, tape, settings, moves_only=options.moves)
        export.gif(shots, options.gif, settings.monitor)


def _warn(path: Path, text: str) -> None:
    print(f"retro: {path}: {text}", file=sys.stderr)


def _overrides(options: Namespace) -> dict[str, object]:
    """The settings that the options change for this run."""
    overrides: dict[str, object] = {}
    if options.monitor:
        overrides["monitor"] = options.monitor
    if options.windowed:
        overrides["fullscreen"] = False
    return overrides


def _latest_sitting() -> Path:
    from retro.hosts.desktop.folder import Folder, data_folder

    path = Folder(GAMES, data_folder()).latest_sitting()
    if not path:
        fail("no play has been recorded yet")
    return path


def _game_of(options: Namespace) -> str | None:
    """The game that is named, or that the rules belong to. Fail if the two do not agree."""
    try:
        return ruled_game(GAMES, options.game, options.rules)
    except ValueError as error:
        fail(error)


def _deal_to_play(text: str, game: str | None) -> tuple[str, Deal | date]:
    """The game and the deal that `--deal` asks for. A deal file shows which game it is for."""
    if _names_a_file(text):
        return _read_deal_file(text, game)
    if not game:
        fail(f"--deal needs a game, as in: retro {next(iter(GAMES))} --deal 11982")
    return game, _deal_or_day(text)


def _deals_to_solve(text: str, game: str) -> range | DealFile:
    """The deals that one word asks for: a number, a range such as 1-1000, a day, or a file."""
    if _names_a_file(text):
        _, cards = _read_deal_file(text, game)
        return DealFile(text, cards)
    first, dash, last = text.partition("-")
    is_range = first and dash and not names_a_day(text)
    if not is_range:
        first = last = text
    deals = range(_deal_number(first, game), _deal_number(last, game) + 1)
    if not deals:
        fail(f"the range {text} runs backwards")
    return deals


def _names_a_file(text: str) -> bool:
    """Whether the text names a deal file, and not a number, a range or a day.

    Digits and dashes alone never do. `today`, or a word that begins with a digit, does only if
    there is such a file.
    """
    if re.fullmatch(r"[0-9 -]*", text):
        return False
    if names_a_day(text) or text[0].isdigit():
        return os.path.exists(text)
    return True


def _read_deal_file(path: str, game: str | None) -> tuple[str, str]:
    """The game that a deal file is for, and its cards. Exit with an error if it is unusable."""
    if not os.path.exists(path):
        fail(f"{path[:200]!r} is not a deal number, nor a file")
    try:
        return read_deal_file(GAMES, file_lines(path), game)
    except Malformed as error:
        fail(f"{path}: {error}")


def _deal_or_day(text: str) -> int | date:
    try:
        return parse_deal_or_day(text, date.today())
    except ValueError as error:
        fail(error)


def _deal_number(text: str, game: str) -> int:
    """The deal number in the text. A day gives the number of that day's daily deal."""
    deal = _deal_or_day(text)
    return GAMES[game].table.daily_deal(deal) if isinstance(deal, date) else deal


def _seconds(text: str) -> float:
    """The value of `--seconds`, which must be finite and above 0."""
    refusal = argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    try:
        seconds = float(text)
    except ValueError:
        raise refusal from None
    if not 0 < seconds < math.inf:
        raise refusal
    return seconds


def _address(text: str) -> str:
    """The value of `--address`: that of the site's folder, ending in one slash."""
    if not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", text):
        raise argparse.ArgumentTypeError(f"{text[:200]!r} is not the http(s) address of a folder")
    return text.removesuffix("index.html").rstrip("/") + "/"
