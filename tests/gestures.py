"""The beginnings of gestures, for a Player."""

from retro.ui.input.focus import neighbour
from retro.ui.input.keys import ARROWS


def hold(player, target, touch=False):
    return player.frame(**player.at(target), pressed=("left",), held=True, touch=touch)


def on_cards(player, pile):
    """The middle of a pile's face-up cards."""
    return player.app.context.game.board.spot(player.hand, pile).centre


def carry(player, start, end, touch=False):
    hold(player, start, touch)
    for share in range(1, 9):
        player.point(tuple(a + (b - a) * share // 8 for a, b in zip(start, end, strict=True)))
    return player.frame(held=False)


def tap(player, spot, drift=0, frames=2):
    hold(player, spot, touch=True).frame(x=player.sample.x + drift).wait(frames)
    return player.frame(held=False)


def presses(player):
    return [f"{button} {target}" for _, button, target in player.hand.presses()]


def focus_on(player, target, press):
    """Steers by arrows alone."""

    if not player.app.reader.keyed:
        press("down")
    targets, routes = player.app.surface().targets, {player.app.reader.hover: ()}
    while target not in routes:
        routes = {
            neighbour(targets, at, way): (*way_there, way)
            for at, way_there in routes.items()
            for way in ARROWS
        } | routes
    press(*routes[target])
    assert player.app.picture.view.focus == target
