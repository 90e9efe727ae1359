"""The CGA's sixteen colours, and what each monitor makes of them."""

BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, GREY = range(8)
DARK_GREY, LIGHT_BLUE, LIGHT_GREEN, LIGHT_CYAN, LIGHT_RED, SCORING_RED, YELLOW, WHITE = range(8, 16)
CLEAR = MAGENTA  # See-through in every sprite.

# Light magenta's slot holds light red again. Without colour the first turns pale, to hollow the red
# suits, while this one stays strong for the scoring borders.
CGA = (
    *(0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA),
    *(0x555555, 0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF5555, 0xFFFF55, 0xFFFFFF),
)


def _monitor(shades: tuple[int, ...], shade_of_each_colour: str) -> tuple[int, ...]:
    """The sixteen colours on a monitor that has only these shades. The string has a digit for each
    colour, which is an index into `shades`."""
    return tuple(shades[int(shade)] for shade in shade_of_each_colour)


_FOUR = "0001222101112213"
_BRIGHTNESS = "0112012312344234"
MONITORS = {
    "cga": CGA,
    "cga4": _monitor((0x000000, 0x55FFFF, 0xFF5555, 0xFFFFFF), _FOUR),
    "magenta": _monitor((0x000000, 0x55FFFF, 0xFF55FF, 0xFFFFFF), _FOUR),
    "amber": _monitor((0x000000, 0x3A2000, 0x7A4800, 0xC07C00, 0xFFC030), _BRIGHTNESS),
    "green": _monitor((0x000000, 0x00300C, 0x0C6820, 0x24B040, 0x60FF70), _BRIGHTNESS),
}


def alarm(monitor: str) -> int:
    """The colour of a refusal: yellow, or light red on a monitor that shows yellow as grey."""
    colours = MONITORS[monitor]
    return LIGHT_RED if colours[YELLOW] == colours[GREY] else YELLOW
