"""A challenge is sent in one act, opens anywhere, and can be won (C1 to C3, D6)."""

import json
import random
import re
import textwrap
from datetime import timedelta

import pytest

from retro.formats import links
from retro.formats.challenge import code_of, recordings_in
from retro.formats.fields import Malformed
from retro.formats.playback import play
from retro.formats.played_hand import PlayedHand
from retro.games import GAMES
from retro.machine.table import Place
from retro.rules.klondike import DEAL
from retro.solver.deadline import finished
from tests.command import retro
from tests.hands import GAMBLER_LINE, PERFECT, WIN, recorded
from tests.player import Player
from tests.scenes import play_daily
from tools.drivers.stage import Stage
from tools.players import greedy

TODAY = Stage.date
TOMORROW = TODAY + timedelta(days=1)
ADDRESS = "https://a-long-name-of-a-player.example/retro-solitaire/"
FRIENDS_GAMBLER = "".join(recorded("gambler", 5, GAMBLER_LINE))
FRIENDS_KLONDIKE = "".join(recorded("klondike", 1, WIN[:70]))
SLOW_WIN = [DEAL] * 9 + WIN


@pytest.fixture
def friend(engine, tmp_path):
    return lambda *args, **options: Player(tmp_path / "friend", *args, **options)


def hand_in(message):
    *_, last = play(GAMES, recordings_in(GAMES, message)[0], print)
    return last.state.hand


def facts(hand):
    return hand.position, hand.moves, hand.cheats, hand.over, hand.hinted, hand.frames // 60


def random_hand(game, rules, seed, moves):
    """Any presses at all, of which most are idle, and some are UNDO."""
    dice = random.Random(seed)
    hand = GAMES[game].table.dealt(dice.randrange(1, 2**31), rules)
    targets = sorted(hand.TARGETS - {"deal", "give-up"})
    while hand.moves < moves and not hand.over and len(hand.log) < 9000:
        hand = hand.at(hand.frames + 40) if hand.moves else hand
        button = dice.choice(["left"] * 5 + ["right"])
        hand = hand.press(button, dice.choice(targets)).after
    return hand


def test_share_copies_the_result_and_the_challenge_and_saves_no_file(launch, data):
    player = launch("gambler", 5).play(GAMBLER_LINE).share()
    words = (
        r"Gambler's, deal 5: made \$145 \(par \$\d+\), 0:0\d\.\nTo beat it, .*: retro1x[a-z2-7]+"
    )
    assert re.fullmatch(words, player.host.copied)
    assert not (data / "hands").exists() and not (data / "exports").exists()
    player.host.news.append("Copied")
    assert player.wait().window.lines[-1] == "► Copied. Paste it into a chat."
    message, player.host.copied = player.host.copied, ""
    assert player.key("c").host.copied == message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("how", "words"),
    [
        ({}, "First try. Streak: 1 day."),
        ({"tries": 3}, "Try 3. Streak: 1 day."),
        ({"hint": True}, "With hints. First try. Streak: 1 day."),
    ],
)
def test_a_dailys_message_tells_its_try_and_the_streak(launch, how, words):
    player = launch()
    play_daily(player, "klondike", win=True, **how)
    assert player.open_row(0).key("s").finish_job().host.copied.splitlines()[0].endswith(words)


def test_a_late_daily_is_shared_as_late(launch):
    player = launch("gambler", TODAY - timedelta(days=3)).play_out().share()
    assert "First try, played late." in player.host.copied


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rules"),
    [("klondike", "1988"), ("klondike", "draw3"), ("klondike", "draw1"), ("gambler", "")],
)
def test_a_code_holds_the_moves_and_the_time_and_200_moves_fit_a_chat(game, rules):
    for seed in range(3):
        hand = random_hand(game, rules, seed, moves=200)
        code = finished(code_of(GAMES, PlayedHand(game, hand, Place.PRACTICE)))
        assert facts(hand_in(code))[:5] == facts(hand)[:5]
        assert abs(hand_in(code).frames - hand.frames) < 60
        assert code.isalnum() and len(code) < 420


@pytest.mark.slow
def test_a_long_win_at_a_daily_is_a_link_in_under_600_characters(launch):
    player = launch("klondike", 1, rules="1988").play([DEAL] * 81 + WIN).wait(400)
    player.host.address = lambda: ADDRESS
    message = player.choose("Share").finish_job().host.copied
    assert (player.hand.moves > 200, len(message) < 520) == (True, True)
    assert f"Beat it: {ADDRESS}#retro1x" in message
    assert facts(hand_in(message)) == facts(player.hand)


@pytest.mark.slow
@pytest.mark.parametrize(
    "as_sent",
    [
        str,
        str.upper,
        lambda message: f"Hi! Try this one:\r\n\r\n{message}. See you\r\n",
        lambda message: message.replace(": retro", ": _retro") + "_",
        lambda message: f"{message[:-30]}...\n{message}",
        lambda message: "\N{ZERO WIDTH SPACE}".join([message[:-20], message[-20:]]),
        lambda message: f"{message} and tell me how it goes",
        lambda message: textwrap.indent(textwrap.fill(message, 40), "> "),
    ],
)
def test_a_message_opens_as_a_chat_or_a_mail_leaves_it(launch, friend, as_sent):
    message = friend("gambler", 5).play(GAMBLER_LINE).share().host.copied
    assert "Made $145" in launch().paste(as_sent(message)).window.text


def test_a_code_that_is_cut_short_or_mistyped_says_so_and_never_misleads(friend):
    player = friend("klondike", 1).play(WIN[:30]).share()
    code = player.host.copied.split()[-1]
    start = len("retro1x")
    spoilt = [code[:end] for end in range(start, len(code))]
    for at in range(start, len(code) - 1):  # The last letter has bits to spare.
        spoilt += [code[:at] + letter + code[at + 1 :] for letter in "a70" if letter != code[at]]
        spoilt.append(code[:at] + code[at + 1 :])
    refused = 0
    for text in spoilt:
        try:
            assert facts(hand_in(text)) == facts(player.hand)
        except Malformed as fault:
            refused += "cut short or mistyped" in str(fault)
    assert refused > len(spoilt) - 9
    for text in (code[:-9], player.host.copied.removesuffix(code)):
        assert "cut short or mistyped" in player.paste(text).window.text


@pytest.mark.slow
def test_retro_replay_takes_a_message_in_a_text_file_and_an_older_link(friend, tmp_path):
    message = friend("gambler", 5).play(GAMBLER_LINE).share().host.copied
    old_link = f"Look: {ADDRESS}{links.REPLAY}{links.pack(FRIENDS_GAMBLER)}."
    for text in (message, old_link):
        (tmp_path / "mail.txt").write_text(text, "utf-16")
        report = json.loads(retro("replay", tmp_path / "mail.txt", "--json").stdout)
        assert report["gambler"]["in_place"] == 29


@pytest.mark.parametrize("way", ["l", "t"], ids=["from Hands", "from By number"])
def test_a_finger_can_paste(launch, friend, way):
    player = launch("klondike", 7).key("m", way)
    player.host.copied = friend("gambler", 5).play(GAMBLER_LINE[:3]).share().host.copied
    assert player.choose("Paste").finish_job().window.title == "A challenge"


def test_a_deal_with_no_move_can_be_sent_too(launch, friend):
    player = launch().paste(friend("klondike", 77, rules="draw1").share().host.copied)
    assert (player.hand.deal, player.hand.rules, player.table.practising) == (77, "draw1", True)


def test_a_friends_hand_says_what_they_made_and_is_listed_once(launch, friend, tmp_path):
    message = friend("gambler", 5).play(GAMBLER_LINE).share().key("r").finish_job().host.copied
    player = launch().paste(message)
    assert player.window.text == "Gambler's, deal 5\n\nA FRIEND'S result:\nMade $145, 0:03."
    assert player.app.picture.controls is None
    assert player.choose("Watch").wait(200).tape_player.state.hand.moves > 0
    player.drop((tmp_path / "friend" / "hands" / "gambler-5.jsonl").read_text())
    assert player.rows() == ["Gambler's #5 | 1 Jan, from a friend | $145"]


def test_a_replay_is_read_through_only_once(launch):
    read = []
    player = launch()
    lines = FRIENDS_GAMBLER.splitlines(True)
    player.host.news.append(("friend.jsonl", (read.append(line) or line for line in lines)))
    tape = player.wait().finish_job().choose("Watch").tape_player.tape
    assert (read, len(tape.events)) == (lines, len(lines) - 1)


def test_ones_own_challenge_is_not_taken_for_a_friends(launch):
    player = launch("klondike", 1).play(WIN[:9]).share()
    window = player.paste(player.host.copied).window
    assert (window.title, any(box.detail for box in window.choices)) == ("Your own hand", False)
    assert not player.choose("Watch").key("esc").hand.hinted
    assert len(player.rows()) == 1


def test_c3_a_newcomer_is_shown_the_rules_and_risks_nothing(launch):
    player = launch().drop(FRIENDS_GAMBLER).choose("Beat it")
    assert player.window.title == "Gambler's Solitaire"
    player.choose("Play").play(GAMBLER_LINE[:5])
    assert (player.table.practising, player.table.bankroll, player.table.hand) == (True, 250, None)
    assert player.drop(FRIENDS_GAMBLER).choose("Beat it").window is None
    assert player.hand.moves == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mine", "theirs", "verdict"),
    [
        (WIN, WIN[:70], "You beat it!"),
        (WIN, SLOW_WIN, "You beat it, on moves"),
        (SLOW_WIN, WIN, "Your friend wins, on moves"),
        (WIN, WIN, "A tie"),
    ],
    ids=["by score", "fewer moves", "more moves", "alike"],
)
def test_c1_between_two_wins_the_fewer_moves_win(launch, mine, theirs, verdict):
    launch().drop("".join(recorded("klondike", 1, theirs))).choose("Beat it", "Play").play(mine[:9])
    window = launch("klondike").play(mine[9:]).wait(400).window
    assert window.title == verdict
    assert window.lines[2].split() == ["Moves", str(len(mine)), str(len(theirs))]


@pytest.mark.slow
def test_c1_hints_are_judged_before_moves(launch):
    player = launch().drop("".join(recorded("klondike", 1, SLOW_WIN))).choose("Beat it", "Play")
    assert player.peek().play(WIN).wait(400).window.title == "Your friend wins, on hints"


def test_c3_an_undo_in_gamblers_is_a_hint_and_g13_no_window_covers_the_result(launch):
    player = launch().drop(FRIENDS_GAMBLER).choose("Beat it", "Play").play(GAMBLER_LINE).wait(400)
    assert (player.window, player.message) == (None, "Both $145: a tie")
    assert player.undo().play(GAMBLER_LINE[-1:]).message == "Both $145: your friend wins, on hints"


@pytest.mark.parametrize("key", ["q", "n", "esc"])
def test_c2_the_results_are_shown_when_a_try_is_left(launch, key):
    player = (
        launch().drop(FRIENDS_KLONDIKE).choose("Beat it", "Play").deal_from_the_stock().key(key)
    )
    assert (player.window.title, player.window.lines[1].split()[1]) == ("Your friend wins", "0/52")


@pytest.mark.slow
def test_c2_the_results_are_shown_once_when_a_try_gets_stuck(launch):
    player = launch().drop(FRIENDS_KLONDIKE).choose("Beat it", "Play")
    for move in [*greedy(player.hand.position), *[DEAL] * 9]:
        if not player.window:
            player.play([move])
    assert player.hand.stuck and "FRIEND" in player.window.text
    assert player.choose("OK").quit().window is None


@pytest.mark.slow
def test_a_reply_that_quotes_me_is_set_beside_the_hand_that_i_sent(launch, friend):
    player = launch("klondike", 1).play(WIN[:70]).share()
    mine = player.host.copied
    reply = friend().paste(mine).choose("Beat it", "Play").play(WIN[:9]).share().host.copied
    player.close_windows().redeal().deal_from_the_stock()
    for text in (f"{mine}\n{reply}", f"{reply}\n> {mine}"):
        assert player.paste(text).window.title == "You beat it!"


def test_c2_the_best_try_counts_and_only_looking_at_one_shows_nothing(launch):
    player = launch().drop("".join(recorded("klondike", 1, WIN[:9]))).choose("Beat it", "Play")
    assert player.play(WIN[:70]).retry().deal_from_the_stock().quit().window.title == "You beat it!"
    assert player.open_row(0).choose("Go on").quit().window is None


def test_a_friends_daily_is_played_as_the_daily_and_their_hints_are_owned_up_to(launch, friend):
    message = friend("klondike", TODAY).deal_from_the_stock().ask_for_a_hint().share().host.copied
    player = launch().paste(message)
    assert "daily of 2027-01-01" in player.window.text
    assert player.window.text.endswith("With hints.")
    player.choose("Beat it")
    assert (player.table.place, player.hand.day, player.hand.hinted) == (Place.DAILY, TODAY, False)


def test_d6_a_challenge_from_tomorrow_says_so_and_can_wait_for_the_day(launch, friend):
    ahead = friend()
    ahead.host.date = TOMORROW
    player = launch().paste(ahead.click("today.gambler").play_out().share().host.copied)
    assert "has not come here yet" in player.window.text
    assert player.key("enter").hand is None
    player.host.date = TOMORROW
    assert player.click("today.gambler").play_out().finish_job().message.startswith("Both $")
    assert not player.save.calendar("gambler")[TOMORROW].hinted


def test_watching_a_friends_solution_is_a_hint_and_never_pays(launch):
    player = launch().drop("".join(recorded("gambler", *PERFECT)))
    player.choose("Watch").key("esc").choose("Beat it")
    assert (player.table.practising, player.hand.hinted, player.table.bankroll) == (True, True, 250)


def test_the_table_opens_with_the_result_to_beat(launch):
    player = launch("klondike", 7).drop(FRIENDS_KLONDIKE).choose("Beat it")
    assert player.message == "To beat: 15 cards home after 70 moves"


@pytest.mark.slow
def test_a_click_that_cuts_the_celebration_short_is_not_refused(launch):
    player = launch("klondike", 1).play(WIN).wait(60)
    assert player.click("tableau.4").state.beeps == 0
