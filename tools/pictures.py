"""Pictures as rows of letters, read from the text files in tools/art."""

from pathlib import Path

Picture = list[str]
COLOURS = "kbgcr.nsdBGCR-yw"  # By CGA colour number. A dot is see-through.


def read(name: str) -> dict[str, Picture]:
    pictures = {}
    for block in (Path(__file__).parent / "art" / name).read_text("utf-8").split("\n\n")[1:]:
        title, *rows = (line.split() for line in block.strip().splitlines())
        for label, *picture in zip(title[1:], *rows, strict=True):
            assert len(set(map(len, picture))) == 1, f"{label} has rows of different widths"
            while not picture[-1].strip("."):  # Filler beside a taller neighbour.
                picture.pop()
            if len(label) > 1 and label.endswith("|"):
                pictures[label[:-1]] = [row + row[-2::-1] for row in picture]
            else:
                pictures[label] = picture
    return pictures


def paste(base: Picture, picture: Picture, x: int, y: int) -> Picture:
    rows = [list(row) for row in base]
    for down, row in enumerate(picture, y):
        for across, letter in enumerate(row, x):
            if letter != ".":
                rows[down][across] = letter
    return ["".join(row) for row in rows]


def centred(base: Picture, picture: Picture, y: int) -> Picture:
    return paste(base, picture, (len(base[0]) - len(picture[0])) // 2, y)


def inked(picture: Picture, old: str, new: str) -> Picture:
    return [row.translate(str.maketrans(old, new)) for row in picture]
