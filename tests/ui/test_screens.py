import itertools
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
import pyxel
from PIL import Image

from retro.games import GAMES
from retro.games.gambler import board as gambler
from retro.games.klondike.clicks import KlondikeHand
from retro.geometry import HEIGHT, WIDTH
from retro.hosts.desktop.export import coloured
from retro.machine.state import Progress, State
from retro.phrases import worded
from retro.rules.cards import DECK
from retro.ui.input.focus import neighbour
from retro.ui.input.keys import ARROWS
from retro.ui.shell import help, recordings
from retro.ui.shell.requests import ShowHelp, Topic
from retro.ui.video import atlas, ink, piles, windows
from retro.ui.video.layout import BAR_Y, BOX_H
from retro.ui.video.palette import BLACK, DARK_GREY, MONITORS, SCORING_RED
from tests.hands import GAMBLER_LINE, TALLEST, position
from tests.paths import ROOT, TESTS
from tests.player import Player
from tests.scenes import lay_out, scenes

klondike = GAMES["klondike"].board
REFERENCES = TESTS / "screens"
NARROWEST_PHONE = 320  # CSS pixels, across which the turned picture stands.


@pytest.fixture(scope="module")
def screens(engine, tmp_path_factory):
    def launch(*args, **options):
        return Player(tmp_path_factory.mktemp("scene"), *args, **options)

    return {
        name: (player.photograph(), player.app.surface(), player.window)
        for name, player in scenes(launch)
    }


def pixels(sprite, rows):
    bank = pyxel.images[sprite.bank]
    return [bank.pget(sprite.u + x, sprite.v + y) for y in range(rows) for x in range(sprite.w)]


@pytest.mark.slow
def test_every_screen_matches_its_reference(screens, request):
    for name, (numbers, *_) in screens.items():
        if request.config.getoption("--bless"):
            coloured(numbers, "cga").save(REFERENCES / f"{name}.png", optimize=True)
        assert Image.open(REFERENCES / f"{name}.png").tobytes() == numbers.tobytes(), name
    assert {path.stem for path in REFERENCES.iterdir()} == set(screens)


def test_targets_are_on_screen_apart_and_large_enough_for_a_finger(screens):
    for name, (_, surface, _) in screens.items():
        for x, y, w, h in surface.targets.values():
            assert 0 <= x <= WIDTH - w and 0 <= y <= HEIGHT - h and w >= 20, name
            assert h * NARROWEST_PHONE / HEIGHT >= 36, name
        for a, b in itertools.combinations(surface.targets.values(), 2):
            apart = a.x + a.w <= b.x or b.x + b.w <= a.x or a.y + a.h <= b.y or b.y + b.h <= a.y
            assert apart, (name, a, b)


def test_no_label_touches_the_side_of_its_box(screens):
    """On `cga4` a box's shaded side is as black as its letters."""
    boxes = 0
    for name, (numbers, surface, _) in screens.items():
        for target, rect in surface.targets.items():
            if numbers.getpixel((rect.right - 2, rect.bottom - 2)) == DARK_GREY:
                face = ink.face_of(rect)
                sides = itertools.product((face.x, face.right - 1), range(face.y, face.bottom))
                assert BLACK not in map(numbers.getpixel, sides), (name, target)
                boxes += 1
    assert boxes > 200


def test_a_long_banner_and_a_hint_leave_the_counters_and_redo_clear(launch):
    player = launch("klondike", 1, rules="draw3").deal_from_the_stock().wait(60)
    corner = (0, piles.COUNTERS.y + 1, piles.REDO_BOX.right, BAR_Y)
    picture = player.app.picture
    state = player.state._replace(message="A hint\n" + "long " * 8, hint=("talon",))
    busy = picture._replace(view=picture.view._replace(state=state))
    assert player.photograph(busy) != player.photograph()
    assert player.photograph(busy).crop(corner) == player.photograph().crop(corner)


@pytest.mark.slow
def test_arrows_reach_every_target_from_every_other(screens):
    for name, (_, surface, _) in screens.items():
        links = {t: {neighbour(surface.targets, t, way) for way in ARROWS} for t in surface.targets}
        for start in links:
            reached = {start}
            while more := set().union(*map(links.get, reached)) - reached:
                reached |= more
            assert reached == set(links), name


def fits(window):
    top = windows.text_top(window)
    return top + windows.LINE_H * len(window.lines) <= windows.boxes(window)[0].rect.y


def test_no_window_has_boxes_over_its_words_or_picture(screens):
    full = recordings.page(GAMES, [f"hand-{number}" for number in range(50)], 0, {})
    shown = [window for *_, window in screens.values() if window]
    assert len(shown) > 20
    assert [window.title for window in (full, *shown) if not fits(window)] == []


def test_stop_is_as_tall_as_a_box_for_a_finger_alone(launch):
    player = launch("gambler", 5).wait(60).key("h", "y")
    assert player.app.surface().at(300, BOX_H - 1) == "cell.1.13"
    player.frame(x=300, y=BOX_H - 1, pressed=("left",), held=True, touch=True).frame(held=False)
    assert player.message == "Stopped"


def test_help_fits_its_pages_and_lists_every_letter_in_the_font():
    tables = [(n, g.table.under(r)) for n, g in GAMES.items() for r in g.table.RULES or [""]]
    for (name, table), touch in itertools.product(tables, (False, True)):
        state = State(Progress({name: table.with_visible(table.dealt(1))}), name)
        pages = help.pages(GAMES, state, Topic.GAME, touch)
        for number in range(len(pages)):
            page = help.window(pages, ShowHelp(Topic.GAME, number))
            page = page._replace(text=worded(page.text, touch))
            assert fits(page), page.title
            assert set("".join(page.lines)) <= atlas.LETTERS


def test_the_asset_file_is_built_from_its_sources(tmp_path):
    built = tmp_path / "cards.pyxres"
    command = [sys.executable, "-m", "tools.build_assets", built]
    subprocess.run(command, check=True, cwd=ROOT)
    contents = [
        zipfile.Path(path, "pyxel_resource.toml").read_bytes() for path in (built, atlas.ASSETS)
    ]
    assert contents[0] == contents[1]
    for font in ("large.bdf", "small.bdf"):
        assert (tmp_path / font).read_bytes() == atlas.ASSETS.with_name(font).read_bytes()


@pytest.mark.parametrize("monitor", MONITORS)
def test_all_strips_differ_and_red_suits_are_hollow_without_colour(engine, monitor):
    grey = Image.new("RGB", (16, 1))
    grey.putdata([tuple(rgb.to_bytes(3)) for rgb in MONITORS[monitor]])
    light = grey.convert("L").tobytes()
    for cards in (atlas.CARDS, atlas.SMALL_CARDS):
        strips = {tuple(light[n] for n in pixels(cards[card], 9)) for card in DECK if card in cards}
        assert len(strips) == len(set(DECK) & set(cards))
        middle = {
            suit: light[pixels(art := cards[f"9{suit}"], 9)[6 * art.w - 6]] for suit in "CDHS"
        }
        assert min(middle["D"], middle["H"]) > max(middle["C"], middle["S"]) + 100


@pytest.mark.parametrize("monitor", MONITORS)
def test_a_refusal_looks_unlike_the_title_on_every_monitor(launch, monitor):
    def ground(player):
        return MONITORS[monitor][player.photograph().getpixel((0, 0))]

    player = launch("klondike", 1, overrides={"monitor": monitor}).deal_from_the_stock()
    assert not player.message
    assert ground(player) != ground(player.click("foundation.1"))


def test_only_the_beep_is_one_long_square_note(engine):
    for number, name in enumerate(atlas.SOUNDS):
        sound = pyxel.sounds[number]
        assert list(sound.tones) == [1]
        assert (len(sound.notes) == 1 and sound.speed == 30) == (name == "beep")


def test_the_tallest_pile_fits_and_every_edge_of_every_card_hits_its_pile(launch):
    player = launch("klondike", 1)
    surface = lay_out(player, replace(player.hand, position=TALLEST)).app.surface()
    tallest = [p for p in klondike.lay_out(player.hand) if p.x == klondike.ANCHORS["tableau.7"].x]
    assert len(tallest) == 19
    assert tallest[-1].y + atlas.CARD_H <= BAR_Y
    assert all(b.y - a.y >= 9 for a, b in itertools.pairwise(tallest[6:]))
    for _, x, y, _ in klondike.lay_out(player.hand):
        corners = itertools.product((x, x + atlas.CARD_W - 1), (y, y + atlas.CARD_H - 1))
        assert len({surface.at(*corner) for corner in corners} - {"table"}) == 1
        assert surface.at(x, y) == surface.at(x + atlas.CARD_W - 1, y + atlas.CARD_H - 1)
    assert {surface.at(50, y) for y in range(12, BAR_Y)} == {"tableau.1"}
    for cell, (x, y, w, h) in zip(
        GAMES["gambler"].board.targets.values(), gambler.RECTS, strict=True
    ):
        assert cell.holds(x, y) and cell.holds(x + w - 1, y + h - 1)


@pytest.mark.parametrize("count", range(1, 6))
def test_the_talon_shows_its_last_three_cards(count):
    hand = KlondikeHand(deal=1, position=position(talon=" ".join(DECK[:count])))
    showing = {placed.y: placed.card for placed in klondike.lay_out(hand)}
    assert tuple(showing.values()) == DECK[:count][-3:]


def red(player):
    return player.photograph().tobytes().count(SCORING_RED)


def test_g6_g15_borders_turn_red_one_by_one_and_never_before_the_end(launch):
    player = launch("gambler", 5)
    for move in GAMBLER_LINE[:-1]:
        assert red(player.play([move])) == 0
    player.play(GAMBLER_LINE[-1:])
    amounts = [red(player.wait()) for _ in range(250)]
    assert amounts == sorted(amounts)
    assert len(set(amounts)) == 1 + 29 == 1 + player.host.sounds.count("count")


def test_g13_a_click_only_hurries_the_count(launch):
    player = launch("gambler", 5).play(GAMBLER_LINE).wait(30)
    assert 0 < player.app.picture.view.counted < 29
    state = player.state
    assert player.click("cell.1.1").app.picture.view.counted == 29
    assert player.state == state


def test_pointing_at_a_box_or_its_card_marks_both_unless_aids_are_off(launch):
    player = launch("gambler", 11982).click("cell.1.5").wait(60)
    plain, box, card = (player.point(f"cell.1.{n}").photograph() for n in (6, 2, 9))
    assert plain != box != card
    for x in (gambler.RECTS[1].x, gambler.RECTS[8].x):
        part = x + 3, 10, x + 20, 30
        assert box.crop(part) == card.crop(part) != plain.crop(part)
    player.menu("Settings", "Show moves", "Done")
    assert player.point("cell.1.2").photograph() == player.point("cell.1.6").photograph()


def test_cards_slide_unless_motion_is_off(launch):
    def pictures(player):
        return {player.deal_from_the_stock().app.picture.view.cards} | {
            player.wait().app.picture.view.cards for _ in range(20)
        }

    player = launch("klondike", 1).wait(60)
    assert len(pictures(player)) > 3
    assert len(pictures(player.menu("Settings", "Motion", "Motion", "Done"))) == 1
