"""The CGA's sixteen colours, and what each monitor makes of them."""

BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, GREY = range(8)
DARK_GREY, LIGHT_BLUE, LIGHT_GREEN, LIGHT_CYAN, LIGHT_RED, PINK, YELLOW, WHITE = range(8, 16)
# Light red again. Only it stays red on four colours, where LIGHT_RED hollows the red suits.
SCORING_RED = 16
CLEAR = MAGENTA  # See-through in every sprite.

CGA = (
    *(0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA),
    *(0x555555, 0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF),
)


def _monitor(shades: tuple[int, ...], shade_of_each_colour: str) -> tuple[int, ...]:
    return tuple(shades[int(shade)] for shade in shade_of_each_colour)


_BRIGHTNESS = "01120123123342442"
MONITORS = {
    "cga": (*CGA, CGA[LIGHT_RED]),
    "cga4": _monitor((0x000000, 0x55FFFF, 0xFF5555, 0xFFFFFF), "00012221011132332"),
    "amber": _monitor((0x000000, 0x4A2800, 0x9A5C00, 0xD08A00, 0xFFC030), _BRIGHTNESS),
    "green": _monitor((0x000000, 0x003C10, 0x10882C, 0x28C048, 0x60FF70), _BRIGHTNESS),
}
