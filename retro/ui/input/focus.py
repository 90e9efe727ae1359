"""Where an arrow key takes the focus."""

from collections.abc import Mapping

from retro.geometry import Rect

WAYS = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}


def neighbour(targets: Mapping[str, Rect], start: str, way: str) -> str:
    """The nearest target that way. Past the edge, the focus comes round from the other side."""
    axis, sign = WAYS[way]
    side = 1 - axis
    here = targets[start]

    def distance(name: str) -> tuple[bool, float]:
        there = targets[name]
        near, far = (here, there) if sign > 0 else (there, here)
        ahead = far[axis] - near[axis] - near[axis + 2]
        aside = max(
            here[side] - there[side] - there[side + 2], there[side] - here[side] - here[side + 2]
        )
        askew = abs(here.centre[side] - there.centre[side]) / 10
        return ahead < -4, ahead + askew + (1000 + 4 * aside if aside >= 0 else 0)

    return min((name for name in targets if name != start), key=distance, default=start)
