import random

import pytest

from retro.machine.effects import Cue, Scored
from retro.machine.events import Enter, Press
from retro.machine.wins import Statistics
from retro.rules import klondike as rules
from retro.rules.cards import DECK, Refusal
from retro.rules.klondike import FOUNDATION, Move
from tests.bare_machine import STUCK, Machine
from tests.hands import WIN, legal, position

GONE = "UNDO is gone: used, or lost by selecting"


def table(*piles, **others):
    return Machine("klondike", position=position(*piles, **others))


def dealt(deal=11982, **options):
    return Machine("klondike", deal, **options)


def ups(game):
    return [" ".join(pile.up) for pile in game.position.tableau]


def test_k1_seven_piles_and_a_stock_of_24():
    stock, talon, foundations, tableau, *_ = dealt().position
    assert [(len(down), len(up)) for down, up in tableau] == [(n, 1) for n in range(7)]
    assert (len(stock), talon, foundations) == (24, (), (0, 0, 0, 0))


def test_k2_foundations_build_by_suit_and_four_kings_win():
    game = table("AH", "2H", "2S", "3H").refuses(2, "The foundation needs A♥, not 2♥", "right")
    game.right(1).refuses(3, "The foundation needs A♠, not 2♠", "right").right(2, 4)
    assert game.position.foundations == (0, 0, 3, 0)
    game = table("KH", "KS", foundations=(13, 13, 12, 12)).right(1)
    assert not game.hand.over
    assert game.right(2).hand.over
    assert game.message == "All four kings are home. You win!"


def test_k3_select_move_and_put_down():
    game = table("7H", "8S", talon="9D 7D").left(1)
    assert (game.hand.selected, game.effects) == ("tableau.1", (Cue.PICK,))
    assert game.left(1).hand.selected is None
    assert game.left("talon", "talon").hand.selected is None
    assert ups(game.left("talon", 2))[:2] == ["7H", "8S 7D"]
    assert (game.position.talon, game.hand.selected, game.effects) == (("9D",), None, (Cue.MOVE,))


def test_k4_piles_build_down_in_alternate_colours():
    game = table("7H", "8D", "9S", "KS", "6C", "4C |")
    for wrong in (2, 3, 5):
        game.left(1).refuses(wrong, "A red 7 needs a black 8")
    game.left(5).refuses(2, "A black 6 needs a red 7")
    game.left(1).refuses(7, "Only a king fills an empty pile")
    game.left(4).refuses(1, "A king goes only on an empty pile")
    game.left(4).refuses(6, "Turn that card up before building on it")
    assert ups(game.left(4, 7))[6] == "KS"


def test_k5_a_run_moves_whole():
    game = table("2C | 9S 8H 7C", "TD", "8D", "9C")
    game.left(1).refuses(3, "A run moves whole, from its 9♠ down")
    game.left(1).refuses(4, "A run moves whole, from its 9♠ down")
    assert ups(game.left(1, 2))[:2] == ["", "TD 9S 8H 7C"]


def test_k6_a_card_is_turned_by_hand():
    game = table("2C 5D | 9S", "TD").left(1, 2)
    assert game.position.tableau[0] == (("2C", "5D"), ())
    assert game.left(1).position.tableau[0] == (("2C",), ("5D",))
    assert game.hand.selected is None


@pytest.mark.parametrize("left_over", range(3))
def test_k7_k14_three_at_a_time_without_limit(left_over):
    cards = DECK[: 3 + left_over]
    game = table(stock=" ".join(cards[::-1]))
    for _ in range(5):
        assert game.left("stock").position.talon == cards[:3]
        if left_over:
            assert game.left("stock").position.talon == cards
        assert game.left("stock").position[:2] == (cards[::-1], ())


def test_k7_only_the_top_of_the_talon_plays():
    table("8S", talon="7H 4C").left("talon").refuses(1, "A black 4 needs a red 5")


def test_k8_right_sends_a_card_home():
    game = table("3S 2H AC", talon="5D 2C").right(1, "talon")
    assert (game.position.foundations, game.position.talon) == ((2, 0, 0, 0), ("5D",))
    assert (ups(game)[0], game.effects) == ("3S 2H", (Cue.MOVE, Cue.HOME))


@pytest.mark.parametrize(
    "undo", [Press("left", "undo"), Press("middle", "table"), Press("middle", "redeal")]
)
def test_k9_undo_takes_back_the_last_move_only(undo):
    game = dealt().left("stock")
    once = game.position
    game.left("stock").send(undo)
    assert (game.position, game.message, game.hand.cheats) == (once, "Cheating", 1)
    game.refuses("undo", GONE)


def test_k9_k15_selecting_forfeits_undo_even_if_put_down():
    dealt().left("stock", 1, 1).refuses("undo", GONE)


def test_k10_boxes_answer_to_either_button():
    game = dealt().left("stock").right("undo")
    assert game.hand.cheats == 1
    assert game.right("redeal").hand.deal == 11983
    assert game.right("quit").state.screen == "launcher"


@pytest.mark.parametrize("box", range(1, 5))
def test_k12_any_foundation_files_the_top_card_by_suit(box):
    game = table("3H 2S AD").left(1, f"foundation.{box}")
    assert (game.position.foundations, ups(game)[0]) == ((0, 1, 0, 0), "3H 2S")


def test_k13_nothing_comes_back_and_nothing_is_forced():
    game = table("2S", "AC", stock="9D", foundations=(0, 1, 0, 0))
    game.refuses("foundation.2", "No card comes back off a foundation").left("stock", "stock")
    assert game.position.foundations == (0, 1, 0, 0)
    with pytest.raises(Refusal):
        rules.play(game.position, Move(FOUNDATION, "tableau.1"))


def test_k15_dealing_turning_over_and_turning_up_are_moves():
    game = table("5D |", stock="2C 3C")
    for cheats, target in enumerate(("stock", "stock", 1), 1):
        before = game.position
        after = game.left(target).position
        assert (game.left("undo").position, game.hand.cheats) == (before, cheats)
        assert game.left(target).position == after


def test_k15_a_refusal_forfeits_nothing():
    game = dealt().left("stock").refuses(1, "The foundation needs A♣, not 8♣", "right")
    assert game.left("undo").position == rules.deal(11982)


def test_k15_a_win_is_final():
    game = dealt(1).play(WIN).refuses("undo", "A win is final").refuses("finish", "A win is final")
    assert game.hand.over


def test_k16_every_press_ends_a_selection():
    game = table("7H", "AS", "9C", stock="2C")
    assert game.left(1, "table").hand.selected is None
    assert game.left(1).right("table").hand.selected is None
    assert game.left(1).refuses(3, "A red 7 needs a black 8").hand.selected is None
    assert game.left(1).refuses("undo", "There is no move to undo yet").hand.selected is None
    assert (game.left(1, "stock").hand.selected, game.position.talon) == (None, ("2C",))
    assert (game.left(1).right(2).hand.selected, game.position.foundations[3]) == (None, 1)


def test_k17_the_other_refusals():
    game = table("7H", "2C |")
    game.refuses("undo", "There is no move to undo yet")
    game.refuses(3, "That pile is empty: select a king first")
    game.refuses("talon", "The talon is empty").refuses("talon", "The talon is empty", "right")
    game.left(1).refuses("talon", "No card goes back to the talon")
    game.refuses("stock", "The stock and the talon are both empty")
    game.refuses("stock", "Click to deal; a right-click sends home", "right")
    game.refuses("foundation.1", "Right-click the card that is to go home", "right")
    game.refuses(2, "Click that card to turn it up first", "right")
    game.refuses(3, "That pile has no card to send home", "right")


def test_k18_undo_brings_back_the_hand_through_redeals_and_selections():
    game = dealt().left("stock")
    hand = game.hand
    game.left("redeal", 1, "redeal", 2)
    assert game.table.can_undo
    game.left("undo")
    assert (game.hand.position, game.hand.deal, game.hand.cheats) == (hand.position, 11982, 0)
    assert (game.message, game.table.statistics) == ("Deal 11982 is back", Statistics())
    assert game.left("undo").position == rules.deal(11982)


def test_k18_a_move_in_the_new_hand_counts_the_old_one_lost():
    game = dealt().left("stock", "redeal")
    assert game.message == "UNDO brings back the last hand"
    assert Scored(11982) in game.left("stock").effects
    assert game.left("undo").refuses("undo", "Every move has been taken back").hand.deal == 11983
    assert game.left("stock").table.statistics == Statistics(played=1, recent=(0,))


def test_k18_a_hand_with_no_move_is_not_kept_or_counted():
    assert dealt(5).left("redeal").message == ""
    game = dealt().left(1, "redeal").refuses("undo", "There is no move to undo yet")
    assert game.left("stock").table.statistics == Statistics()


def test_k18_applies_to_a_chosen_deal_and_choosing_the_old_one_resumes_it():
    game = dealt().left("stock", 1).send(Enter("klondike", 7))
    assert (game.hand.deal, game.message) == (7, "UNDO brings back the last hand")
    game.send(Enter("klondike", 11982))
    assert (game.hand.moves, game.hand.selected, game.table.previous) == (1, None, None)


def test_k19_putting_down_a_card_that_could_go_home_mentions_right():
    game = table("AH", "5C")
    assert game.left(1, 1).message == "A right-click sends the A♥ home"
    assert game.left(2, 2).message == ""


def test_k20_the_welcome_opens_on_the_first_visit_only():
    game = Machine(taught=frozenset()).left("klondike")
    assert Cue.WELCOME in game.effects
    hand = game.left("stock").hand
    assert Cue.WELCOME not in game.left("quit", "klondike").effects
    assert game.position == hand.position
    assert Cue.WELCOME in game.left("quit", "gambler").effects


def test_k20_k21_a_deal_number_skips_help_and_the_table_mentions_it_once():
    game = dealt(taught=frozenset())
    assert (game.effects, game.message) == ((Cue.DEALT,), "New here? MENU has Help")
    assert (game.left("quit", "klondike").effects, game.message) == ((), "")


def test_k21_the_first_uncovered_card_is_taught_once():
    piles = position("2C | AS", "3C | AH", "5D 4C | 9S")
    game = Machine("klondike", position=piles, taught=frozenset())
    assert (game.right(1).message, game.state.beeps) == ("Click a face-down card to turn it up", 0)
    assert game.right(2).message == ""


def test_a_win_is_counted_once_with_its_time():
    game = dealt(1).left("table").send(Press("left", "table"), 9999).play(WIN[:1])
    game.send(Press("left", "table"), 6000).play(WIN[1:])
    seconds = game.hand.frames // 60
    assert 100 < seconds < 110
    counted = Statistics(1, 1, 1, 1, 1, seconds, 0, (1,), (seconds,), (1,))
    assert (game.table.statistics, game.effects[-1]) == (counted, Scored(1))
    game.left("redeal", "undo", "redeal", "stock", "quit", "klondike")
    assert game.table.statistics == counted


def test_streaks_cheats_and_best_times():
    game = dealt(1).left("stock", "undo").play(WIN).left("redeal").left("redeal", deal=1)
    first = game.table.statistics.best_seconds
    game.play(WIN[:1]).send(Press("left", "table"), 6000).play(WIN[1:])
    assert game.table.statistics[:8] == (2, 2, 1, 2, 2, first, 0, (1, 1))
    assert game.table.statistics.best_times[0] == first < game.table.statistics.best_times[1]
    game.left("redeal", "stock", "redeal", "stock").left("redeal", deal=1)
    assert game.play(WIN).table.statistics[:5] == (5, 3, 2, 1, 2)


def test_coming_back_to_a_won_hand_deals_another():
    assert dealt(1).play(WIN).left("quit", "klondike").hand.deal == 2


def test_finish_plays_out_a_certain_hand_as_one_win():
    game = dealt(1).refuses("finish", "The rest of this hand is not certain yet")
    for move in WIN:
        if not rules.finish(game.position):
            game.play([move])
    assert not any(pile.down for pile in game.position.tableau)
    assert game.message == "The rest is certain: FINISH plays it"
    assert game.left("finish").hand.over
    assert game.left("quit").state.progress.tables["klondike"].statistics[:2] == (1, 1)


def test_finish_is_not_offered_when_the_threes_hide_a_card():
    assert not rules.finish(position(stock="KS QS JS", foundations=(13, 13, 13, 10)))
    assert rules.finish(position(stock="JS QS KS", foundations=(13, 13, 13, 10)))


def can_progress(start):
    def standing(now):
        return sum(len(p.down) for p in now.tableau), len(now.stock + now.talon), now.foundations

    seen, open_ = {start}, [start]
    while open_:
        for _, after in legal(open_.pop()):
            if standing(after) != standing(start):
                return True
            if after not in seen:
                seen.add(after)
                open_.append(after)
    return False


@pytest.mark.slow
def test_the_stuck_notice_agrees_with_an_exhaustive_search():
    dice, stuck = random.Random(3), 0
    for deal in range(1, 25):
        now = rules.deal(deal)
        for _ in range(150):
            assert rules.stuck(now) == (not now.unseen and not can_progress(now)), now
            if rules.stuck(now):
                stuck += 1
                break
            now = dice.choice(list(legal(now)))[1]
    assert stuck > 12


def test_emptying_a_pile_is_progress_only_if_a_king_waits():
    piles = ("7H", "2C | 8S", "3C | 2S", "4C | 2D", "5C | 2H", "6C | QS")
    assert not rules.stuck(position(*piles, "9C | KC"))
    game = table(*piles, "9C | QC", stock="TC")
    assert game.left("stock").message == STUCK


def test_moving_a_king_between_empty_piles_is_no_progress():
    assert rules.stuck(position("KH", stock="9C 9S"))
    assert rules.stuck(position("KH", *["2C | KS"] * 6))


def test_an_empty_pile_has_no_card_to_turn_and_finish_waits_for_every_card():
    with pytest.raises(Refusal, match="no card to turn"):
        rules.play(position(), Move("tableau.1", "tableau.1"))
    assert not rules.finish(position("KS | QS", foundations=(13, 13, 13, 11)))


def test_k21_nothing_is_taught_of_a_pile_that_is_simply_empty():
    game = Machine("klondike", position=position("AS", "2S"), taught=frozenset())
    assert game.right(1).message == ""
    table("JD", "TS", "QH").left(2).refuses(3, "A black 10 needs a red jack")


def test_a_stock_card_is_unseen_until_it_is_first_dealt():
    now, unseen = rules.deal(1), []
    for _ in range(11):
        unseen.append(now.unseen)
        now = rules.play(now, rules.DEAL)
    assert unseen == [24, 21, 18, 15, 12, 9, 6, 3, 0, 0, 0]
