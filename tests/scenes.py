"""One of every screen, reached as a player would reach it."""

from dataclasses import replace
from datetime import date

from retro.rules.gambler import routes
from retro.solver.deadline import finished
from retro.solver.gambler.par import par
from retro.solver.klondike import search
from tests.hands import GAMBLER_LINE, PERFECT, TALLEST, WIN, recorded
from tools.measure_coach import greedy


def lay_out(player, hand):
    """Puts a position that no short line reaches on the table."""
    recorder = player.app.context.session.recorder
    progress = recorder.state.progress
    tables = {**progress.tables, player.state.screen: player.table.showing(hand)}
    recorder.state = recorder.state._replace(progress=progress._replace(tables=tables))
    player.app.context.session.file.change(
        lambda save: save._replace(progress=recorder.state.progress)
    )
    return player.wait(60)


def scenes(launch):
    """Yields names and players. `launch` must start each on a fresh folder."""
    player = launch(boot=True)
    yield "boot", player.wait(88)
    yield "launcher", player.wait(30).point("gambler")
    yield "welcome-klondike", player.click("klondike").wait(60)
    player.choose("How to play")
    for page in range(1, 10):
        yield f"help-klondike-{page}", player
        player.key("space")
    yield "welcome-gambler", player.key("esc", "g").wait(60)
    player.choose("How to play")
    for page in range(1, 12):
        yield f"help-gambler-{page}", player
        player.key("space")

    player = launch("klondike", 11982)
    yield "klondike", player.wait(60).click("stock", "tableau.4").wait(20)
    yield "klondike-refusal", player.click("tableau.1").wait(20)
    yield "menu", player.key("m", "down", "down")
    yield "keypad", player.key("t", *"2147")
    yield "settings", player.key("esc", "o")
    player.host.share = lambda name, _: f"/home/me/.local/share/retro-solitaire/hands/{name}.jsonl"
    yield "share", player.key("esc", "s").finish_job()
    player = launch("klondike", 2147483647)
    yield (
        "klondike-tallest",
        lay_out(player, replace(player.hand, position=TALLEST)).key("left", "left"),
    )

    player = launch("klondike", 1).play(WIN[:1])
    yield "klondike-strict", player.click("foundation.3").wait(60)
    yield "rules", player.click("rules")
    player = launch("klondike", 1, rules="draw1")
    yield "settings-draw1", player.key("m", "o")
    player.key("esc", "esc", "f1")
    for page in range(1, 6):
        yield f"help-draw1-{page}", player
        player.key("right")
    yield "draw1", player.key("esc", "d", "d", "d", "u", "b").finish_job().key("t").wait(60)

    player = launch("klondike", 1)
    player.play(WIN[:10]).wait(60)
    yield "klondike-hint", player.key(*"d" * 8).click("hint").finish_job().wait(20)
    yield "more-help", player.click("hint")
    player = launch("klondike", 1)
    for move in WIN:
        if player.hand.can_finish:
            break
        player.play([move])
        if player.hand.moves == 30:
            yield "tape-player", player.key("b").finish_job().key("[", "[", "[")
            yield "practice", player.key("t").wait(9)
            player.key("esc")
    yield "klondike-finish", player.wait(20)
    yield "klondike-win", player.click("finish").wait(400)

    player = launch("gambler", 5)
    yield "gambler-due", player.wait(60)
    yield "thinking", player.key("h", "y")
    player.key("esc")
    player.play(GAMBLER_LINE[:12]).wait(20)
    yield "gambler", player.point(player.app.surface().stops[0])
    yield "gambler-aid", player.point("cell.1.4")
    yield "gambler-question", player.click("deal")
    yield "gambler-scored", player.choose("No").play(GAMBLER_LINE[12:]).wait(300)
    for _ in range(12):
        if not player.table.broke:
            player.click("deal", "deal").choose("Yes").wait(50)
    yield "gambler-broke", player
    yield "broke", player.click("exit").wait(125)
    yield "launcher-broke", player.key("space")
    yield "statistics", player.click("statistics").finish_job()
    yield "recordings", player.key("esc").click("hands").choose("Recordings").finish_job()
    yield "exit", player.key("esc", "esc", "esc").wait(90)
    player = launch("gambler", PERFECT[0])
    yield "gambler-perfect", player.play(PERFECT[1]).wait(420)
    yield from daily_scenes(launch)
    yield from review_scenes(launch)
    yield from hands_scenes(launch)


def daily_scenes(launch):
    """A fortnight of dailies, with a day missed and another played late."""
    player = launch()
    for day in range(4, 16):
        player.host.date = date(2027, 1, day)
        if day != 8:
            play_daily(player, "klondike", win=day % 3 != 0, tries=1 + day % 2, hint=day == 11)
            play_daily(player, "gambler")
    yield "launcher-daily", player.wait()
    yield "calendar-gambler", player.click("calendar.gambler")
    player.choose("8").play([next(iter(routes(player.hand.position)))]).wait(60)
    yield "daily-gambler", player
    player.host.date = date(2027, 1, 16)
    yield "calendar-klondike", player.key("q").click("calendar.klondike")
    yield "daily-klondike", player.choose("Today").wait(60).key("d").wait(20)


def review_scenes(launch):
    """A hand of each game, its review, and its first exercise."""
    player = launch("klondike", 5, rules="draw3")
    player.play(greedy(player.hand.position)).key("v")
    yield "review-filling", player.wait(30)
    yield "review-klondike", player.finish_job()
    yield "study-asking", player.key("1").wait(60)
    yield "study-better", player.click("show").finish_job().wait(60)

    player = launch("gambler", 9)
    player.play(finished(par(player.hand.position))).wait(300)
    yield "review-gambler", player.click("review").finish_job()
    yield "puzzle", player.key("1").wait(60)
    yield "puzzle-answer", player.click("show").finish_job().click("next").wait(60)
    player.key("b", "b")
    yield "puzzle-solved", player.click(*answer_clicks(player.study)).wait(60)
    costs = {"gambler": (205, 190, 215, 200, 170, 195, 180, 185, 150, 190, 165, 140, 175, 155)}
    player.app.context.session.file.change(lambda save: save._replace(costs=costs))
    yield "statistics-costs", player.key("esc", "esc", "m", "i").finish_job().key("right")


def answer_clicks(study):
    return [click for step in study.exercise.answer for click in step.clicks]


def play_daily(player, game, win=False, tries=1, hint=False):
    """From the launcher, and back to it."""
    player.click(f"today.{game}")
    if game == "gambler":
        player.play(finished(par(player.hand.position)))
    else:
        for _ in range(tries - 1):
            player.key("d", "m", "r")
        if hint:
            player.key("h").finish_job()
        *_, answer = filter(None, search(player.hand.position))
        player.play(answer.line if win else answer.line[:40])
    player.key("q")


def hands_scenes(launch):
    """Two challenges, and the list that they and a few other hands make."""
    player = launch()
    player.host.share = lambda name, _: f"/home/me/.local/share/retro-solitaire/hands/{name}.jsonl"
    yield "hands-none", player.click("hands")
    player.drop("".join(recorded("klondike", 1, WIN[:70])))
    yield "challenge", player
    yield "challenge-won", player.choose("Beat it").play(WIN).wait(400)
    player.key("n", "d", "n").drop("".join(recorded("gambler", 5, GAMBLER_LINE)))
    player.choose("Beat it").play(GAMBLER_LINE[:20]).click("deal").choose("Yes")
    yield "challenge-gambler", player.wait(300)
    player.host.date = date(2027, 1, 12)
    play_daily(player.key("q"), "gambler")
    player.click("today.klondike").key("d", "d", "m", "r", "m").choose("Retry, share")
    yield "this-hand", player
    player.key("esc", "l").click("choice.1").choose("Share").finish_job()
    player.host.news.append("Copied")
    yield "share-copied", player.wait()
    yield "hands", player.choose("Close", "Back")
    yield "hand", player.click("choice.2")
    yield "hand-delete", player.choose("Delete")
    yield "hand-friend", player.choose("No", "Back").click("choice.3")
