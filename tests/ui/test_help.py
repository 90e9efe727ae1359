"""Which pages Help shows, and where it leads when it closes."""

import re

import pytest

from retro.games import GAMES
from retro.ui.shell import help
from retro.ui.shell.requests import ShowHelp, ShowRules, Topic


def by_touch(player):
    pages = help.pages(GAMES, player.state, Topic.GAME, touch=True)
    return next(page.text for page in pages if page.title == "By touch")


def test_each_game_teaches_a_finger_its_own_gestures(launch):
    gamblers, klondikes = by_touch(launch("gambler", 1)), by_touch(launch("klondike", 1))
    assert all(gesture in gamblers for gesture in GAMES["gambler"].words.TOUCH)
    assert ("home" in gamblers, "home" in klondikes) == (False, True)


def test_the_controls_name_no_bare_mouse_button(launch):
    pages = help.pages(GAMES, launch().state, Topic.GAME, touch=False)
    assert len(pages) == 3
    assert not re.search("LEFT|RIGHT|MIDDLE", "".join(page.text for page in pages))


@pytest.mark.parametrize(
    "close",
    [
        lambda player: player.choose("Close"),
        lambda player: player.choose("Next", "← Back").key("esc"),
        lambda player: player.choose("Next").click((5, 5), button="right"),
        lambda player: player.choose(*["Next"] * 15, "Done"),
    ],
    ids=["close", "esc", "right-click", "done"],
)
def test_however_help_closes_it_leads_to_what_was_to_follow(launch, close):
    player = launch("klondike", 1)
    pages = help.pages(GAMES, player.state, Topic.GAME, touch=False)
    player.app.context.open(help.window(pages, ShowHelp(Topic.GAME, then=ShowRules())))
    assert close(player).window.title == "Choose the rules"


def test_here_leaves_in_view_the_suit_that_a_box_calls_for(launch):
    player = launch("gambler", 11982).click("cell.1.5").point((0, 0)).wait(90)
    view = player.app.picture.view
    hinted = view._replace(state=view.state._replace(hint=("cell.1.2",)))
    plain, marked = player.photograph(), player.photograph(player.app.picture._replace(view=hinted))
    x, y, _, _ = GAMES["gambler"].board.spot(player.hand, "cell.1.2")
    label = x + 3, y + 3, x + 20, y + 28
    assert plain.tobytes() != marked.tobytes()
    assert plain.crop(label).tobytes() == marked.crop(label).tobytes()
