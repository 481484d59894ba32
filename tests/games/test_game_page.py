"""The game page, played in real browsers."""

import datetime
import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from browsers import DESKTOP, PHONE
from running import ROOT

from wordladder import Day, Graph, InputError

in_browser = pytest.mark.browser

WORDS = "cold cord card ward warm word worm wore core care carp corm crap bold bolt boat coat colt"
TODAY = datetime.date.today()
LADDERS = "bolt bold cold cord", "cold cord card ward warm", "boat coat colt cold"
DAYS = [
    Day(TODAY + datetime.timedelta(at), ladder[0], ladder[-1], 1, ladder)
    for at, ladder in zip((-40, 0, 2), map(str.split, LADDERS), strict=True)
]
PUBLISHED = ROOT / "tests/games/release-1.1.0"
ENTER = "\ue007"


def test_a_page_holds_only_the_words_that_can_be_reached():
    page = Graph.from_words(WORDS.split()).game_page(DAYS)
    assert Graph.from_words([*WORDS.split(), "ebbs", "ladder"]).game_page(DAYS) == page


def test_the_commands_write_the_librarys_page(cli, listing):
    graph, args = Graph.from_words(WORDS.split()), ["-d", listing(WORDS), "--format=html"]
    page = graph.game_page(graph.puzzles(2, avoid=["carp"]), title="<b>", avoid=["carp"])
    assert cli("puzzle", "-n2", "--title=<b>", "--avoid=carp", *args).out == page
    assert "<title>&lt;b&gt;</title>" in page
    page = graph.game_page(graph.calendar("2027-01-01", 2, par=3))
    assert cli("calendar", "--from=2027-01-01", "--days=2", "--par=3", *args).out == page
    assert cli("puzzle", "--steps=50", *args)[:2] == (2, "")


@pytest.mark.parametrize(
    ("words", "days", "avoid", "cause"),
    [
        ("cold cord", DAYS, [], "another word list"),
        (WORDS, DAYS + DAYS[1:2], [], f"{TODAY} has two puzzles"),
        (WORDS, DAYS, ["ward"], "cold to warm shows ward, which is to be avoided"),
    ],
    ids=["another list", "one date twice", "a banned word"],
)
def test_puzzles_that_could_not_be_played_are_refused(words, days, avoid, cause):
    with pytest.raises(InputError, match=cause):
        Graph.from_words(words.split()).game_page(days, avoid=avoid)


class Player:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, *address, **how):
        self.browser.open(self.path, *address, **how)
        self.browser.find("main:not([hidden])")
        return self

    def say(self, *words):
        """Types on a real keyboard, and gives the page's message."""
        for word in words:
            field = self.browser.find("#guess")
            field.send_keys("\ue003" * len(field.get_property("value")) + word + ENTER)
        return self.browser.text("#message")

    def press(self, *labels):
        for label in labels:
            self.browser.driver.find_element("xpath", f"//button[text()='{label}']").click()

    @property
    def ladder(self):
        return self.browser.each("#ladder :is(.start, .played)")


@pytest.fixture
def player(tmp_path):
    browsers = []

    def start(browser, graph=None, puzzles=DAYS, name="game.html", **options):
        graph = graph or Graph.from_words(WORDS.split())
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(graph.game_page(puzzles, **options), "utf-8")
        browsers.append(browser)
        return Player(browser, path)

    yield start
    for browser in browsers:
        browser.run("localStorage.clear()")


@in_browser
def test_a_game_from_start_to_finish(chromium, player):
    game = player(chromium, avoid=["corm"]).open()
    assert (chromium.text("#choose"), game.ladder) == ("Today", ["cold"])
    assert game.say("col") == "The word must have 4 letters."
    assert game.say("card") == "“card” changes 2 letters of “cold”. Change just one."
    assert game.say("cxld") == "“cxld” is not in the word list."
    assert game.say("CORD", "corm") == "“corm” is not allowed here."
    game.say("core", "care")
    game.press("Undo")
    assert game.open().ladder == ["cold", "cord", "core"]
    assert game.say("wore", "worm") == "Solved in 5 steps. 1 over par."
    assert chromium.text("#solution") == "At par: cold → cord → card → ward → warm"
    assert game.open().ladder[-1] == "warm"
    game.press("Restart", "Erase it")
    for _ in range(3):
        game.press("Hint", "Enter")
    assert game.ladder == DAYS[1].ladder
    assert chromium.text("#score") == "4 steps · par 4 3 hints"
    assert chromium.run("return performance.getEntriesByType('resource')") == []


@in_browser
def test_a_hint_is_never_banned_or_offensive(chromium, player):
    graph = Graph.from_words(["crab", "crap", "trap", "grab", "gram", "tram", "cram", "crag"])
    ladder = ["crag", "crab", "grab", "gram", "tram", "trap"]
    game = player(chromium, graph, [Day(TODAY, "crag", "trap", 1, ladder)], avoid=["cram"]).open()
    game.press("Hint")
    assert chromium.text("#message") == "Try “crab”. The goal is 5 steps away."
    assert game.say("crap").startswith("Solved in 2 steps")


@in_browser
def test_a_hint_is_offensive_in_no_letter_case(chromium, player):
    graph = Graph.from_words(["CRAB", "CRAP", "TRAP", "DRAB", "DRAM", "TRAM"], keep_case=True)
    ladder = ["CRAB", "DRAB", "DRAM", "TRAM", "TRAP"]
    player(chromium, graph, [Day(TODAY, "CRAB", "TRAP", 1, ladder)]).open().press("Hint")
    assert chromium.text("#message").startswith("Try “DRAB”")


@in_browser
def test_a_word_that_is_too_long_is_refused(chromium, player):
    game = player(chromium).open(width=PHONE)
    assert game.say("cords") == "The word must have 4 letters."
    assert (game.ladder, chromium.each("#typed")) == (["cold"], ["cords"])
    game.say("cord" * 9)
    assert chromium.each("#play", "it.scrollWidth <= it.clientWidth") == [True]


@in_browser
@pytest.mark.parametrize("button", ["Restart", "Undo"])
def test_one_tap_does_not_erase_a_result(chromium, player, button):
    game = player(chromium).open()
    game.say("cord", "card", "ward")
    game.press(button)
    assert chromium.accessibility_faults() == []
    game.press("Keep it")
    assert game.open().ladder == DAYS[1].ladder


@in_browser
def test_each_game_of_a_site_has_its_own_progress(chromium, player):
    names = "a/index.html", "b/index.html", "a/other.html"
    first, *others = (player(chromium, name=name) for name in names)
    first.open().say("cord", "card")
    for other in others:
        assert other.open().ladder == ["cold"]
        other.say("bold")
    assert first.open().ladder == ["cold", "cord", "card"]


@in_browser
@pytest.mark.parametrize("is_told", [True, False], ids=["told of it", "asleep"])
def test_an_earlier_tab_does_not_overwrite_a_result(chromium, player, is_told):
    game, driver = player(chromium).open(), chromium.driver
    game.say("cord")
    if is_told:
        earlier = driver.current_window_handle
        driver.switch_to.new_window("tab")
        game.open().say("card", "ward")
        driver.close()
        driver.switch_to.window(earlier)
        chromium.find("main.solved")
    else:  # a page gets no event for what it stores itself
        solved = json.dumps({"words": DAYS[1].ladder, "hints": []})
        chromium.run("localStorage.setItem(localStorage.key(0), arguments[0])", solved)
        game.press("Undo")
    assert game.ladder == game.open().ladder == DAYS[1].ladder


@in_browser
def test_progress_of_an_earlier_release_opens(browser, player):
    graph = Graph.bundled(length=4)
    game = player(browser, graph, graph.calendar(keep=PUBLISHED / "calendar.csv")).open()
    stored = json.loads((PUBLISHED / "progress.json").read_text())
    browser.run("Object.assign(localStorage, arguments[0])", stored)
    for key, progress in stored.items():
        assert game.open(f"#{key.split()[1]}").ladder == json.loads(progress)["words"]
    assert browser.text("#score").endswith("1 hint")
    game.press("Undo")
    assert game.open("#2026-01-02").ladder == json.loads(progress)["words"][:-1]


@in_browser
def test_the_list_shows_what_the_board_does(chromium, player):
    player(chromium).open().say("cord", "word", "worm")
    game = player(chromium, avoid=["worm"]).open()
    game.press("Today")
    assert chromium.text("#puzzles [aria-current] :last-child:is(span)") == "begun, par 4"


@in_browser
@pytest.mark.parametrize("day", DAYS[:2], ids=["an earlier day", "today"])
def test_a_player_who_comes_back_finds_the_new_puzzle(chromium, player, day):
    game = player(chromium).open(f"#{day.date}")
    assert game.ladder == [day.start]
    chromium.run("""const Real = Date, later = Date.now() + 2 * 86_400_000;
        window.Date = class extends Real { constructor(at = later) { super(at); } };
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));""")
    assert (game.ladder, chromium.run("return location.hash")) == (["boat"], "")


@in_browser
def test_a_coming_month_prints_alone(chromium, player):
    days = [replace(day, date=datetime.date(2999, at, 9)) for at, day in enumerate(DAYS, 1)]
    player(chromium, puzzles=days).open("?preview#2999-02")
    assert chromium.each("#answers dd") == [" → ".join(DAYS[1].ladder)]


@in_browser
def test_earlier_days_are_open_and_later_ones_are_not(chromium, player):
    game = player(chromium).open(f"#{DAYS[2].date}")
    assert (game.ladder, chromium.each("#next", "it.href")) == (["cold"], [""])
    game.press("Today")
    assert chromium.each("#puzzles b") == ["cold → warm", "bolt → cord"]
    chromium.find("#puzzles li:last-child a").click()
    chromium.wait_for("document.querySelector('#start').textContent == 'bolt'")
    assert game.open(f"?preview#{DAYS[2].date}").ladder == ["boat"]
    player(chromium, puzzles=DAYS[2:]).open()
    assert chromium.text("#notice").startswith("The game begins on")


@in_browser
@pytest.mark.parametrize(
    ("ladder", "moves"),
    [
        ("кот кит ит и", "change,insert"),
        ("𐐨<b 𐐨>b 𐐨>& x>&", "change"),
    ],
)
def test_the_keys_are_the_lists_own_letters(chromium, player, ladder, moves):
    words = ladder.split()
    graph = Graph.from_words(words, moves=moves, keep_symbols=True)
    game = player(chromium, graph, graph.puzzles(steps=3, start=words[0])).open(width=PHONE)
    game.press(words[0][0], "Delete", *words[1], "Enter", *words[2], "Enter")
    assert game.ladder == words


@in_browser
@pytest.mark.parametrize(
    ("letters", "ladder", "keys", "tiles"),
    [
        ("marks", "בת,בן,כן,כף", "ב,נ", "ב,ן"),
        ("ll", "baw,llaw,llew,lleb", "ll,a,w", "ll,a,w"),
        ("jamo", "사람,사랑,바랑,바렁", "ㅅ,ㅏ,ㄹ,ㅏ,ㅇ", "ㅅ,ㅏ,ㄹ,ㅏ,ㅇ"),
        ("spaced", "k æ t,k aɪ t,b aɪ t,b aɪ k", "k,aɪ,t", "k,aɪ,t"),
    ],
)
def test_a_key_and_a_tile_hold_a_whole_letter(chromium, player, letters, ladder, keys, tiles):
    words, keys = ladder.split(","), keys.split(",")
    graph = Graph.from_words(words, letters=letters)
    day = Day(TODAY, words[0], words[-1], 1, words)
    player(chromium, graph, [day]).open().press(keys[0], "Delete", *keys, "Enter")
    assert chromium.each("#ladder .played .tile") == tiles.split(",")


@in_browser
def test_a_script_of_many_letters_is_typed_in_parts(chromium, player):
    words = [base + mark + "म" for base in "कखगघचछजझटठडढ" for mark in "ािीुू"] + ["कील", "नील"]
    day = Day(TODAY, "काम", "नील", 1, ["काम", "कीम", "कील", "नील"])
    game = player(chromium, Graph.from_words(words), [day]).open(width=PHONE)
    game.press("क", "◌ु", "Delete", "◌ी", "म", "Enter")
    assert chromium.each("#ladder .played .tile") == ["की", "म"]


@in_browser
@pytest.mark.parametrize(("width", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_it_fits_and_is_accessible(chromium, player, width, scheme):
    game = player(chromium).open(width=width, scheme=scheme)
    game.say("cord", "cxrd")
    assert chromium.each("html", "it.scrollWidth")[0] <= width
    assert min(chromium.each("main button:not(#again)", "it.offsetHeight")) >= 44
    assert chromium.accessibility_faults() == []
    game.press("Today")
    assert chromium.accessibility_faults() == []


@in_browser
def test_in_print_it_is_a_worksheet_and_then_a_key(browser, player):
    assert player(browser).open("?preview").say("cord", "card", "ward").startswith("Solved in 4")
    done = subprocess.run(["pdftotext", "-", "-"], input=browser.printed(), capture_output=True)
    sheet, key = (re.sub(r"\W", "", page) for page in done.stdout.decode().split("\f")[:-1])
    assert "par4" in sheet and "Answers" not in sheet and "card" not in sheet
    assert "Name" in sheet and "Paristhefeweststeps" in sheet
    assert all("".join(day.ladder) in key for day in DAYS)
    blank = "[...it.children].filter(rung => !rung.textContent).length"
    assert browser.each("#worksheet ol", blank) == [2, 3, 2]


@in_browser
def test_the_german_year_of_the_docs_can_be_played(chromium, tmp_path):
    """It needs Debian's hunspell-de-de, so the other tests of the docs leave it out."""
    (script,) = re.findall(
        r"```sh\n(.*?)```", (ROOT / "docs/daily-game.md").read_text("utf-8"), re.S
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
    )
    game = Player(chromium, tmp_path / "wortleiter.html").open("?preview#2027-12-27")
    assert not re.search(r"neger|hure|hoden|nackt|tunte", " ".join(chromium.each("#answers dd")))
    assert set("äöüß") < set(chromium.each("#keyboard button"))
    game.press("Hint", "Enter", "Hint", "Enter")
    assert chromium.text("#message") == "Solved in 3 steps. That is par!"
