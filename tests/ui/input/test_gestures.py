"""One gesture does one thing."""

import random
from dataclasses import replace

import pytest

from retro.app.handlers.serve import do
from retro.rules import klondike
from retro.ui.input.fingers import Fingers
from retro.ui.judge import Exercise
from retro.ui.shell.requests import OpenStudy
from retro.ui.shell.window import Choice, Window
from tests.gestures import carry, hold, on_cards, presses, tap
from tests.hands import WIN, position
from tests.scenes import lay_out

each_hand = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "finger"])


@pytest.mark.parametrize("touch", [False, True])
def test_a_drop_is_judged_by_the_card_and_not_the_pointer(launch, touch):
    player = carry(launch("klondike", 3), (243, 45), (74, 40), touch)
    assert (player.hand.position.tableau[0].up, player.state.beeps) == (("8D", "7C"), 0)


@pytest.mark.parametrize(("x", "pile"), [(55, 0), (68, 0), (78, 1), (118, 1)])
def test_of_two_legal_piles_the_one_most_overlapped_is_meant(launch, x, pile):
    player = launch("klondike", 1)
    lay_out(player, replace(player.hand, position=position("8D", "8H", "2S", "", "7C")))
    assert carry(player, (195, 30), (x, 30)).hand.position.tableau[pile].up[-1] == "7C"


def test_a_double_click_plays_one_gamblers_move(launch):
    player = launch("gambler", 4).quick_click("cell.1.9", "cell.1.9")
    assert presses(player) == ["left cell.1.9"]


@pytest.mark.parametrize("button", ["left", "right"])
def test_a_double_click_leaves_alone_the_card_that_it_turned_or_uncovered(launch, button):
    player = launch("klondike", 1).play(WIN[:1] if button == "left" else [])
    player.wait(30).quick_click("tableau.6", "tableau.6", button=button)
    assert (player.hand.selected, player.table.can_undo, player.state.beeps) == (None, True, 0)


def test_a_double_click_on_undo_after_redeal_only_brings_the_hand_back(launch):
    player = launch("klondike", 1).deal_from_the_stock().redeal().quick_click("undo", "undo")
    assert (player.hand.deal, player.hand.cheats, len(player.hand.position.talon)) == (1, 0, 3)


def test_quick_clicks_still_deal_and_still_put_a_card_down(launch):
    player = launch("klondike", 1).quick_click(*["stock"] * 5, "tableau.1", "tableau.1")
    assert (player.hand.moves, player.hand.selected, len(player.hand.log)) == (5, None, 7)


@pytest.mark.parametrize("drift", [6, 12, 15])
def test_a_tap_that_drifts_is_a_tap(launch, drift):
    assert tap(launch("klondike", 51), (40, 30), drift).hand.selected == "tableau.1"


def test_a_long_press_that_drifts_is_right(launch):
    player = launch("klondike", 51)
    [pile] = [n for n, p in enumerate(player.hand.position.tableau, 1) if p.up == ("AC",)]
    assert presses(tap(player, on_cards(player, f"tableau.{pile}"), 6, 40)) == [
        f"right tableau.{pile}"
    ]


def test_a_double_tap_on_the_way_back_from_practice_stakes_nothing(launch):
    player = launch("gambler", 5).click("deal").choose("Yes").retry().wait(30)
    assert player.table.practising
    x, y = player.app.surface().targets["deal"].centre
    tap(tap(player, (x, y)), (x + 6, y + 3))
    assert (player.table.shows_own, player.hand.deal, player.table.bankroll) == (True, 5, 210)


def test_a_held_box_acts_only_when_the_finger_lifts_on_it(launch):
    player = hold(launch("klondike", 1), "redeal", touch=True).wait(90)
    assert player.point((160, 120)).frame(held=False).hand.deal == 1
    assert tap(player.wait(30), "redeal", frames=90).hand.deal != 1


@pytest.mark.parametrize("thumb", [(-30, 100), (18, 170)])
def test_a_resting_thumb_spoils_no_tap_and_a_second_finger_no_drag(launch, thumb):
    player, fingers = launch("klondike", 3), Fingers()
    fingers.land(0, *thumb)
    for finger in (1, 2):
        fingers.land(finger, 18, 30)
        fingers.move(0, *thumb)
        fingers.lift(finger, 18, 30)
    fingers.land(3, 230, 45)
    fingers.move(3, 150, 45)
    fingers.land(4, 18, 30)
    fingers.lift(0, *thumb)
    fingers.lift(4, 18, 30)
    fingers.lift(3, 55, 45)
    for sample in fingers.samples:
        player.app.update(sample)
    assert presses(player) == ["left stock"] * 2 + ["left tableau.6", "left tableau.1"]


def test_only_a_move_or_stop_ends_waiting_work(launch):
    player = launch("gambler", 3).key("h").choose("Yes").click((160, 170), "cell.1.1", "menu")
    assert player.key("esc").app.context.jobs.first
    assert (player.click((300, 5)).app.context.jobs.first, player.app.context.note) == (
        None,
        "Stopped",
    )
    player.key("h").choose("Yes").click(player.app.surface().stops[0])
    assert (player.app.context.jobs.first, player.table.shows_own) == (None, True)
    assert (player.hand.moves, player.hand.over) == (1, False)


def test_a_dropped_file_winds_on_through_clicks(launch):
    lines = ['{"retro":1,"game":"klondike","deal":7}\n', *['{"press":"left","on":"stock"}\n'] * 900]
    player = launch()
    player.host.news.append(("long.jsonl", lines))
    player.click((5, 100), "gambler").key("esc").finish_job().choose("Watch").finish_job()
    assert player.tape_player.state.hand.deal == 7


def test_a_finger_presses_nothing_if_its_box_goes_while_it_is_down(launch):
    player = launch("klondike", 1)
    boxes = tuple(Choice(label) for label in "ABC")
    window = Window("Filling in", "", (boxes,))
    player.app.context.open(window)
    hold(player.wait(30), "choice.2", touch=True)
    player.app.context.screens.replace(window, window._replace(rows=(boxes[:1],)))
    assert player.frame(held=False).window.title == "Filling in"


def ups(player):
    return [" ".join(pile.up) for pile in player.hand.position.tableau]


def laid_out(launch, *piles, rules="draw3", **others):
    """A player whose table shows these piles."""
    player = launch("klondike", 1, rules=rules)
    laid = position(*piles, **others)._replace(rules=klondike.RULES[rules])
    return lay_out(player, replace(player.hand, position=laid))


def double(player, spot, touch):
    return tap(tap(player, spot), spot) if touch else player.quick_click(spot, spot)


@each_hand
@pytest.mark.parametrize(("grip", "drop"), [(40, 146), (70, 176), (70, 181)])
def test_k19_the_pile_that_the_card_overlaps_most_refuses_it(launch, touch, grip, drop):
    player = laid_out(launch, "7C", "", "2D", "7S", "KS", rules="1988")
    carry(player, (grip, 35), (drop, 45), touch)
    assert presses(player) == ["left tableau.1", "left tableau.4"]
    assert player.state.message == "A black 7 needs a red 8"


@each_hand
def test_k19_a_card_on_the_next_pile_is_refused_though_the_pointer_is_not(launch, touch):
    player = carry(launch("klondike", 1), (146, 40), (172, 48), touch)
    assert (presses(player), player.state.beeps) == (["left tableau.4", "left tableau.5"], 1)


@pytest.mark.parametrize("askew", [-3, -2, 2, 3])
def test_k19_a_sliver_over_a_legal_pile_does_not_take_the_card_there(launch, askew):
    player = laid_out(launch, "8D", "2S", "8H", "", "7C")
    carry(player, (195, 30), (90 + askew, 30))
    assert (ups(player)[4], player.state.beeps) == ("7C", 1)


def test_k19_a_card_that_has_hardly_moved_goes_back(launch):
    player = carry(laid_out(launch, "7C", "8D"), (70, 30), (80, 30))
    assert (ups(player)[:2], player.hand.selected, player.state.beeps) == (["7C", "8D"], None, 0)


@pytest.mark.parametrize("rest", [0, 30, 200])
def test_a_finger_may_rest_on_a_card_before_it_drags(launch, rest):
    player = hold(laid_out(launch, "AC", "", "2D"), (55, 30), touch=True).wait(rest)
    assert ups(player.point((90, 30)).point((125, 30)).frame(held=False))[2] == "2D AC"


def test_a_long_press_straight_after_a_tap_still_sends_the_card_home(launch):
    player = laid_out(launch, "AC |", rules="1988")
    assert tap(tap(player, (55, 30)), (55, 30), frames=30).hand.score == 1


@pytest.mark.parametrize("rules", ["1988", "draw1"])
def test_quick_right_clicks_send_home_every_card_that_can_go(launch, rules):
    player = laid_out(launch, "3C 2D AC", rules=rules, foundations=(0, 1, 0, 0))
    player.quick_click(*[(55, 40)] * 3, button="right")
    assert (ups(player)[0], player.state.beeps) == ("3C", 0)


def test_quick_middle_clicks_each_undo_a_move_where_the_rules_allow_it(launch):
    player = launch("klondike", 1, rules="draw1").key(*"ddd")
    assert not player.quick_click(*[(160, 150)] * 3, button="middle").hand.position.talon


@each_hand
@pytest.mark.parametrize("spot", [(55, 13), (18, 62)])
def test_h6_a_double_click_on_a_face_down_or_covered_card_plays_nothing(launch, touch, spot):
    player = laid_out(launch, "2C | AS", talon="9D 9C AH")
    assert (double(player, spot, touch).hand.moves, player.state.beeps) == (0, 0)


def test_h6_two_quick_clicks_on_different_cards_play_neither(launch):
    player = laid_out(launch, "2S AH").quick_click((55, 20), (55, 23))
    assert player.hand.moves == 0


@each_hand
def test_a_click_and_then_a_quick_drag_chooses_the_pile(launch, touch):
    player = laid_out(launch, "AC", "", "2D")
    tap(player, (55, 30)) if touch else player.quick_click((55, 30))
    assert ups(carry(player, (55, 30), (125, 30), touch))[2] == "2D AC"


@pytest.mark.parametrize("interruption", [{"keys": ("d",)}, {"pressed": ("right",)}])
def test_a_drag_that_something_else_ends_drops_nothing(launch, interruption):
    player = hold(laid_out(launch, "7C", "8D", stock="2C"), (55, 30)).point((90, 32))
    assert player.frame(**interruption).wait().app.reader.pointer.drag is None
    assert ups(player.frame(held=False))[:2] == ["7C", "8D"]


@each_hand
def test_h2_a_drag_moves_the_card_that_it_grabbed_and_none_under_it(launch, touch):
    player = laid_out(launch, "8H 7S", "9S")
    carry(player, (55, 40), (90, 40), touch)
    assert (ups(player)[:2], player.state.beeps) == (["8H 7S", "9S"], 1)
    assert ups(carry(player.wait(30), (55, 15), (90, 15), touch))[:2] == ["", "9S 8H 7S"]


@each_hand
def test_h2_a_run_dragged_home_sends_none_of_its_cards(launch, touch):
    player = carry(laid_out(launch, "2D AS"), (55, 15), (300, 15), touch)
    assert (ups(player)[0], player.state.beeps) == ("2D AS", 1)


def test_h2_a_drop_passes_over_a_pile_that_takes_only_another_card_of_the_run(launch):
    player = carry(laid_out(launch, "8H 7S", "", "9S", "8D"), (55, 40), (137, 40))
    assert ups(player)[:4] == ["8H", "", "9S", "8D 7S"]


def test_h2_a_refused_drag_replays_and_resumes_as_it_was_played(launch):
    player = launch("klondike", 21, rules="draw3").click("tableau.1", "tableau.4")
    board, position = player.app.context.game.board, player.hand.position
    covered = board.spot(player.hand, "tableau.4")
    carry(player.wait(30), (covered.x + 9, covered.y + 3), (294, 15))
    assert (player.hand.position, player.state.beeps) == (position, 1)
    assert player.replayed() == player.state
    assert launch("klondike").hand.position == position


@each_hand
def test_h6_a_double_click_on_a_card_that_cannot_move_plays_no_other(launch, touch):
    player = double(laid_out(launch, "JH TC", "JD"), (55, 15), touch)
    assert (player.hand.moves, player.hand.selected, player.state.beeps) == (0, None, 0)


@each_hand
def test_h6_a_king_at_the_bottom_of_its_pile_stays(launch, touch):
    assert double(laid_out(launch, "KD"), (55, 30), touch).hand.moves == 0


@pytest.mark.parametrize(("pile", "prompted"), [("AC", True), ("9C", False)])
def test_a_held_card_that_can_go_home_says_so_before_the_finger_lifts(launch, pile, prompted):
    player = hold(laid_out(launch, pile), (55, 30), touch=True).wait(30)
    assert player.message.startswith("Lift to send it home") == prompted


def one_tap(launch, *piles, **others):
    """A player of today's rules who has turned the setting on."""
    return laid_out(launch, *piles, **others).menu("Settings", "One tap", "Done").wait(30)


def single(player, spot, touch):
    return tap(player, spot) if touch else player.quick_click(spot)


def offers_one_tap(player):
    labels = [choice.label for choice in player.menu("Settings").window.choices]
    return "One tap plays:\noff" in labels


@each_hand
def test_one_tap_is_off_at_first(launch, touch):
    player = single(laid_out(launch, "AC"), (55, 30), touch)
    assert (player.hand.moves, player.hand.selected) == (0, "tableau.1")


def test_one_tap_is_offered_under_todays_rules_alone(launch):
    assert not offers_one_tap(launch("klondike", 1))
    assert offers_one_tap(launch("klondike", 2, rules="draw1"))


@each_hand
def test_one_tap_plays_a_card_home_or_else_to_a_pile(launch, touch):
    player = single(one_tap(launch, "3S 2H AC", "4D"), (55, 50), touch)
    assert presses(player) == ["left tableau.1", "left foundation.1"]
    assert ups(single(player.wait(30), (55, 15), touch))[:2] == ["", "4D 3S 2H"]


@each_hand
@pytest.mark.parametrize("spot", [(55, 40), (18, 100)], ids=["pile", "talon"])
def test_one_tap_plays_one_card_for_a_double_tap(launch, touch, spot):
    player = double(one_tap(launch, "2C | AC", talon="3H 2H AH"), spot, touch)
    assert (player.hand.score, player.hand.selected, player.state.beeps) == (1, None, 0)


@each_hand
def test_one_tap_leaves_a_drag_to_choose_the_pile(launch, touch):
    player = carry(one_tap(launch, "AC", "2H", "2D"), (55, 30), (125, 30), touch)
    assert ups(player)[:3] == ["", "2H", "2D AC"]


@each_hand
@pytest.mark.parametrize(
    ("spot", "why"),
    [
        ((55, 20), "The 3♦ has nowhere to go"),
        ((55, 13), "That card is face down"),
        ((18, 62), "Only the top card here plays"),
        ((300, 80), "To bring a card back down, drag it"),
        ((160, 30), "That pile is empty: select a king first"),
    ],
)
def test_h8_a_tap_that_cannot_play_its_card_is_a_refusal(launch, touch, spot, why):
    player = one_tap(launch, "9C | 3D 2C", "3H", "2S", talon="9D 9H AH", foundations=(1, 1, 0, 0))
    single(player, spot, touch)
    assert (player.hand.moves, player.hand.selected) == (0, None)
    assert (player.state.message, player.state.beeps) == (why, 1)


@each_hand
def test_h8_a_tap_on_the_felt_below_a_pile_does_nothing(launch, touch):
    player = single(one_tap(launch, "AC"), (55, 150), touch)
    assert (presses(player), player.state.beeps) == ([], 0)


def test_h8_a_tap_plays_its_own_card_and_not_one_that_a_key_selected(launch):
    player = tap(one_tap(launch, "3S", "4H", "5C").key("1"), (90, 30))
    assert ups(player)[:3] == ["3S", "", "5C 4H"]


@pytest.mark.parametrize(("pile", "score", "beeps"), [("AC", 1, 0), ("9C", 0, 1)])
def test_h8_a_tap_that_drifts_leaves_nothing_selected(launch, pile, score, beeps):
    player = tap(one_tap(launch, pile), (42, 30), drift=15)
    assert (player.hand.score, player.hand.selected, player.state.beeps) == (score, None, beeps)


def test_one_tap_leaves_a_drag_to_bring_a_card_back_from_home(launch):
    player = one_tap(launch, "3S", "4H", foundations=(0, 2, 0, 0))
    assert ups(carry(player, (300, 80), (55, 40), touch=True))[:2] == ["3S 2D", "4H"]


def test_one_tap_is_remembered_and_changes_nothing_under_the_1988_rules(launch):
    launch("klondike", 2, rules="draw3").menu("Settings", "One tap", "Done")
    player = launch("klondike", 1, rules="1988")
    assert player.app.context.session.settings.one_tap
    assert (player.click("tableau.6").hand.selected, player.hand.moves) == ("tableau.6", 0)


def test_one_tap_plays_nothing_after_a_real_drag_that_goes_back(launch):
    player = carry(one_tap(launch, "AC"), (55, 30), (55, 38))
    assert (player.hand.moves, player.hand.selected) == (0, None)


@pytest.mark.slow
@each_hand
def test_h2_any_drag_moves_exactly_the_cards_that_it_lifted_or_none(launch, touch):
    piles = ("9S 8H 7C", "TD", "8D", "9C", "2D | JS TH", "2C | 3H 2S", "AS")
    player, dice, moves = laid_out(launch, *piles, talon="7S"), random.Random(19), 0
    board = player.app.context.game.board
    homes = board.lay_out(player.hand)
    for _ in range(150):
        grabbed = dice.choice([home for home in homes if home.up])
        hold(player.frame(cancelled=True), (grabbed.x + 9, grabbed.y + 3), touch)
        lifted = player.point((160, 170)).app.picture.view.lifted
        player.point((dice.randrange(320), dice.randrange(120))).frame(held=False)
        columns = {home.card: home.x for home in board.lay_out(player.hand)}
        moved = {home.card for home in homes if columns[home.card] != home.x}
        assert lifted[0] == grabbed.card
        assert moved in (set(), set(lifted))
        if moved:
            moves += 1
            player.undo()
    assert moves > 5


def spot_of(player, card):
    """A pixel on the strip of a card that always shows."""
    laid = player.app.context.game.board.lay_out(player.hand)
    return next((home.x + 9, home.y + 2) for home in laid if home.card == card)


def send(player, card, onto):
    x, y = spot_of(player, onto)
    return carry(player.wait(30), spot_of(player, card), (x, y + 10))


@pytest.fixture
def covered_three(launch):
    """Deal 2216, with the 2♣ on the 3♦ and free to go home."""
    player = send(launch("klondike", 2216, rules="draw1"), "2C", onto="3D")
    player.click(spot_of(player, "AC"), button="right").wait(30)
    assert (player.hand.moves, player.hand.score) == (2, 1)
    return player


def test_k22_a_long_press_sends_home_only_the_card_under_it(covered_three):
    player = covered_three
    x, y = spot_of(player, "3D")
    for spot in ((x, y), (x, 165)):
        assert not hold(player, spot, touch=True).wait(40).app.picture.view.held
        assert player.message == "A hold only sends a top card home"
        assert (player.frame(held=False).hand.moves, player.hand.selected) == (2, None)
    assert hold(player, spot_of(player, "2C"), touch=True).wait(40).app.picture.view.held == "2C"
    assert player.frame(held=False).hand.score == 2


def test_k12_a_right_click_anywhere_on_a_pile_still_sends_its_top_card(covered_three):
    x, _ = spot_of(covered_three, "3D")
    assert covered_three.click((x, 165), button="right").hand.score == 2


def test_h8_tapping_a_covered_card_and_then_another_moves_no_third(covered_three):
    player = covered_three.menu("Settings", "One tap", "Done")
    before = spot_of(player, "2C")
    for card in ("3D", "3H"):
        tap(player.wait(30), spot_of(player, card))
    assert (spot_of(player, "2C"), player.hand.selected) == (before, None)
    assert player.replayed() == player.state


NO_FACE_UP_CARD = {"back": (55, 13), "felt": (55, 150), "covered talon": (18, 62)}
off_the_cards = pytest.mark.parametrize("spot", NO_FACE_UP_CARD.values(), ids=NO_FACE_UP_CARD)
each_set = pytest.mark.parametrize("rules", ["1988", "draw3"])


@each_set
@pytest.mark.parametrize(
    "spot", [*NO_FACE_UP_CARD.values(), (18, 30), (300, 30), (125, 30), (160, 30)]
)
def test_k22_a_long_press_anywhere_else_presses_nothing(launch, rules, spot):
    player = laid_out(launch, "9C | AS", "2H", "5D |", rules=rules, talon="9D 9H AH", stock="4C")
    assert presses(tap(player.key("1"), spot, frames=40)) == ["left tableau.1"]


def test_k22_a_long_press_on_a_top_card_that_cannot_go_home_says_why(launch):
    player = tap(laid_out(launch, "9C"), (55, 30), frames=40)
    assert (presses(player), player.state.beeps) == (["right tableau.1"], 1)


def test_k22_a_long_press_sends_nothing_if_its_card_has_gone_meanwhile(launch):
    player = hold(laid_out(launch, talon="AH", stock="AS", rules="draw1"), (18, 80), touch=True)
    assert player.wait(40).deal_from_the_stock().frame(held=False).hand.score == 0


@each_hand
@each_set
@off_the_cards
def test_k22_a_drag_starts_only_from_a_card_that_can_be_played(launch, touch, rules, spot):
    player = laid_out(launch, "9C | 7S", "", "8H", rules=rules, talon="9D 9H 7C")
    assert not hold(player, spot, touch).point((125, 30)).app.reader.pointer.drag
    assert (player.frame(held=False).hand.moves, player.hand.selected) == (0, None)


def test_k22_a_swipe_from_an_uncovered_card_does_not_turn_it(launch):
    assert carry(laid_out(launch, "9C |", rules="1988"), (55, 30), (125, 30), True).hand.moves == 0


@each_hand
@pytest.mark.parametrize("spot", [(55, 150), (18, 115)], ids=["pile", "talon"])
def test_h6_a_double_click_on_the_felt_below_a_card_plays_nothing(launch, touch, spot):
    assert double(laid_out(launch, "AS", talon="AH"), spot, touch).hand.moves == 0


@pytest.mark.slow
@each_set
@pytest.mark.parametrize("one_tap_plays", [False, True])
def test_whatever_a_finger_does_a_card_moves_only_with_the_one_under_it(
    launch, rules, one_tap_plays
):
    piles = ("9S 8H 7C", "TD", "8D", "9C", "2D | JS TH", "2C | 3H 2S", "4D | AS")
    player = laid_out(launch, *piles, rules=rules, talon="5H 5C AH")
    dice, moves = random.Random(22), 0
    if one_tap_plays:
        player.app.context.session.next_value("one_tap")
    board, start = player.app.context.game.board, player.hand
    homes = board.lay_out(start)
    for _ in range(150):
        x, y = spot = dice.randrange(283), dice.randrange(12, 125)
        under = [home.card for home in homes if 0 <= x - home.x + 1 < 35 and 0 <= y - home.y < 45]
        if board.targets["stock"].holds(x, y):
            continue
        lay_out(player, start).frame(cancelled=True)
        gesture = dice.choice(["hold", "double", "drag"])
        if gesture == "hold":
            tap(player, spot, frames=25)
        elif gesture == "double":
            double(player, spot, touch=True)
        else:
            carry(player, spot, (dice.randrange(320), 40), touch=True)
        columns = {home.card: home.x for home in board.lay_out(player.hand)}
        moved = {home.card for home in homes if columns[home.card] != home.x}
        assert not moved or (under and under[-1] in moved), (gesture, spot)
        moves += bool(moved)
    assert moves > 2


def gamblers_drag(player, card, box, touch):
    x, y = spot_of(player, card)
    return carry(player.wait(30), (x + 2, y + 15), player.app.surface().targets[box].centre, touch)


@pytest.fixture
def gambler(launch):
    """Deal 11982 with its first deuce in place. The 3♦ follows that, and the 5♥ the 4♥."""
    return launch("gambler", 11982).click("cell.1.5")


@each_hand
def test_in_gamblers_a_card_dragged_to_its_box_goes_there_by_one_press(gambler, touch):
    gamblers_drag(gambler, "3D", "cell.1.2", touch)
    assert (presses(gambler), gambler.state.beeps) == (["left cell.1.5", "left cell.1.2"], 0)
    assert gambler.replayed() == gambler.state


@each_hand
def test_in_gamblers_a_deuce_can_be_dragged_to_the_box_that_is_due(launch, touch):
    player = gamblers_drag(launch("gambler", 11982), "2D", "cell.1.1", touch)
    assert (presses(player), player.hand.position[0]) == (["left cell.1.5"], "2D")


@each_hand
@pytest.mark.parametrize("to", ["cell.1.4", "cell.3.3", "quit"], ids=["box", "card", "button"])
def test_in_gamblers_a_card_dropped_elsewhere_goes_back_and_fetches_no_other(gambler, touch, to):
    gamblers_drag(gambler, "3D", to, touch)
    assert (presses(gambler), gambler.state.screen) == (["left cell.1.5"], "gambler")


@each_hand
@pytest.mark.parametrize(("card", "box"), [("3D", "cell.1.1"), ("2D", "cell.1.4")])
def test_in_gamblers_a_drag_cannot_get_round_the_deuce_that_is_due(launch, touch, card, box):
    player = gamblers_drag(launch("gambler", 11982), card, box, touch)
    assert (player.hand.moves, player.state.beeps) == (0, 1)


@each_hand
def test_in_gamblers_a_click_on_a_deuce_may_drift(launch, touch):
    player = hold(launch("gambler", 11982), (102, 30), touch).point((116, 30))
    assert player.frame(held=False).hand.position[0] == "2D"


def test_in_gamblers_the_dragged_card_follows_the_finger_and_shows_where_it_goes(gambler):
    x, y = spot_of(gambler.wait(90), "3D")
    view = hold(gambler, (x, y), touch=True).point((x - 40, y + 50)).app.picture.view
    assert (view.cards[-1][:3], view.hover) == (("3D", x - 49, y + 48), "cell.1.9")


def studying(player):
    """The player, in an exercise that is set at the deal."""
    exercise = Exercise(1, "First move", "", task="Find a better move", target=240)
    study = OpenStudy(player.state.screen, player.hand, (exercise,), first=0)
    do(player.app.context, study)
    return player.wait(30)


def test_k22_holds_in_a_study_too(launch):
    player = studying(launch("klondike", 1, rules="draw1"))
    x, y = spot_of(player, "AH")
    carry(tap(player, (x, 13), frames=40), (x, 13), (300, 100), touch=True)
    assert player.study.hand.score == 0
    assert tap(player, (x, y), frames=40).study.hand.score == 1


def test_a_gamblers_card_can_be_dragged_in_a_study_too(launch):
    player = gamblers_drag(studying(launch("gambler", 11982)), "2D", "cell.1.1", touch=True)
    assert (player.study.hand.position[0], player.hand.moves) == ("2D", 0)
