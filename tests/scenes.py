"""One of every screen, reached as a player would reach it."""

from dataclasses import replace
from datetime import date

from retro.machine.calendar import Day
from retro.rules.gambler import routes
from retro.rules.habits import Habit
from retro.solver.deadline import finished
from retro.solver.gambler.par import par
from retro.solver.klondike import search
from tests.gestures import hold
from tests.hands import GAMBLER_LINE, PERFECT, TALLEST, WIN, recorded
from tools.players import greedy


def lay_out(player, hand):
    """Puts a position that no short line reaches on the table."""
    recorder = player.app.context.session.recorder
    progress = recorder.state.progress
    tables = {**progress.tables, player.state.screen: player.table.with_visible(hand)}
    recorder.state = recorder.state._replace(progress=progress._replace(tables=tables))
    player.app.context.session.file.change(
        lambda save: save._replace(progress=recorder.state.progress)
    )
    return player.wait(60)


def change_save(player, **fields):
    player.app.context.session.file.change(lambda save: save._replace(**fields))


def scenes(launch):
    """Yields names and players. `launch` must start each on a fresh folder."""
    player = launch(boot=True)
    yield "boot", player.wait(88)
    yield "launcher", player.wait(30).point("gambler")
    yield "welcome-klondike", player.click("klondike").wait(60)
    player.choose("How to play")
    yield from help_pages(player, "klondike")
    yield "welcome-gambler", player.close_windows().key("esc", "g").wait(60)
    yield from help_pages(player.choose("How to play"), "gambler")
    player = launch().click("puzzles.gambler")
    yield "puzzles-first", player
    player.host.random_deal = lambda: 1
    yield "puzzles-level-1", player.key("enter").finish_job().wait(120)
    yield "puzzles-solved", player.click(*answer_clicks(player.study)).wait(60)
    yield "klondike-held", hold(launch("klondike", 1).wait(90), (230, 55), touch=True).wait(30)

    player = launch("klondike", 11982)
    yield "klondike", player.wait(60).click("stock", "tableau.4").wait(20)
    yield "klondike-refusal", player.click("tableau.1").wait(20)
    yield "menu", player.key("m", "down", "down")
    yield "keypad", player.key("t", *"2147")
    yield "settings", player.key("esc", "o")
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
    yield "klondike-hint", player.deal_from_the_stock(8).click("hint").finish_job().wait(20)
    yield "more-help", player.click("hint")
    player = launch("klondike", 1)
    for move in WIN:
        if player.hand.can_finish:
            break
        player.play([move])
        if player.hand.moves == 30:
            yield "tape-player", player.rewind().key("[", "[", "[")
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


def help_pages(player, game):
    page = 1
    while player.window and player.window.name == "Help":
        yield f"help-{game}-{page}", player
        player.key("space")
        page += 1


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
    yield "calendar-klondike", player.quit().click("calendar.klondike")
    yield "daily-klondike", player.choose("Today").wait(60).deal_from_the_stock().wait(20)
    *_, answer = filter(None, search(player.hand.position))
    yield "daily-won", player.play(answer.line).wait(400)
    player.key("enter").finish_job().host.news.append("Copied")
    yield "share", player.wait()
    yield "statistics-dailies", player.close_windows().key("m", "i").finish_job()
    player.close_windows().quit().click("today.gambler").play_out()
    yield "daily-gambler-done", player.finish_job().wait(300)
    won = Day(tries=1, score=52, over=True, on_time=True)
    december = {date(2026, 12, day): won for day in range(1, 32)}
    change_save(player, calendars={"klondike": december})
    yield "calendar-all-won", player.quit().click("calendar.klondike").key("pageup")


def review_scenes(launch):
    """A hand of each game, its review, and its first exercise."""
    player = launch("klondike", 5, rules="draw3")
    player.play(greedy(player.hand.position)).key("v")
    yield "review-filling", player.wait(30)
    yield "review-klondike", player.finish_job()
    yield "study-asking", player.key("1").wait(60)
    yield "study-why", player.click("show").wait(60)
    yield "study-better", player.click("next").finish_job().wait(60)

    player = launch("gambler", 9)
    player.play(finished(par(player.hand.position))).wait(300)
    yield "review-gambler", player.click("review").finish_job()
    yield "puzzle", player.key("1").wait(60)
    yield "puzzle-answer", player.click("show").finish_job().click("next").wait(60)
    player.key("b", "b")
    yield "puzzle-solved", player.click(*answer_clicks(player.study)).wait(60)
    player = launch("klondike", 7).lose(2)
    costs = (75, 60, 85, 40, 70, 45, 60, 35, 20, 50, 35, 10, 45, 25)
    habits = ({next(iter(Habit)).value.lower(): 30},)
    change_save(
        player, costs={"klondike.1988": costs}, habits={"klondike.1988": habits}, uncosted={}
    )
    yield "statistics-costs", player.key("m", "i").finish_job().key("right")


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
            player.ask_for_a_hint()
        *_, answer = filter(None, search(player.hand.position))
        player.play(answer.line if win else answer.line[:40])
    player.quit()


def hands_scenes(launch):
    """Some challenges, and the list that they and a few other hands make."""
    player = launch()
    yield "hands-none", player.click("hands")
    player.drop("".join(recorded("klondike", 1, WIN[:70])))
    yield "challenge", player
    yield "challenge-welcome", player.choose("Beat it").wait(60)
    yield "challenge-won", player.choose("Play").play(WIN).wait(400)
    player.redeal().deal_from_the_stock().redeal().drop(
        "".join(recorded("gambler", 5, GAMBLER_LINE))
    )
    yield "challenge-gambler", player.choose("Beat it", "Play").play_out().wait(300)
    friend = launch()
    friend.host.date = date(2027, 1, 12)
    message = friend.click("today.klondike").deal_from_the_stock(2).share().host.copied
    yield "challenge-early", player.paste(message)
    player.key("enter").host.date = date(2027, 1, 12)
    play_daily(player.quit(), "gambler")
    player.click("today.klondike").deal_from_the_stock(3)
    yield "challenge-left", player.quit()
    yield "this-hand", player.choose("OK").click("today.klondike").menu("Retry, share")
    player.host.can_pick = True
    yield "hands", player.open_the_list()
    yield "hand", player.click("choice.1")
    yield "hand-more", player.choose("More")
    yield "hand-delete", player.choose("Delete")
    yield "hand-friend", player.open_row(2)
    other = launch("gambler", 6).play_out().quit().click("klondike").close_windows().lose(3)
    player.close_windows().quit().close_windows().click("gambler").play_out()
    player.quit().click("klondike").lose(2)
    yield "import", player.drop(other.export())
    yield "imported", player.choose("The file").finish_job()
