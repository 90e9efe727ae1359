"""The beginnings of gestures, for a Player."""


def hold(player, target, touch=False):
    return player.frame(**player.at(target), pressed=("left",), held=True, touch=touch)


def on_cards(player, pile):
    """The middle of a pile's face-up cards."""
    return player.app.context.game.board.spot(player.hand, pile).centre
