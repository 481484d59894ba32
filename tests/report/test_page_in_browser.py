"""The page as Chromium lays it out, opened from a file as its readers open it."""

import os
import re
import shutil
from collections import Counter

import pytest

from wordladder.graph.lexicon import Origin
from wordladder.report.figures import Figures, Findings, WordFigures
from wordladder.report.page import render_page

pytestmark = pytest.mark.browser

PHONE, DESKTOP = 320, 1280
MARKUP = '<img src="x">  &amp;'
LONG_WORD = "pneumonoultramicroscopicsilicovolcanoconiosis"
ORIGIN = Origin(f"{MARKUP}{'long' * 20}.txt", "5e" * 32)
LARGE = Figures(
    Counter({0: 100_000, 1: 190_000, 7: 9_999, 900: 1}),
    Counter({1: 100_000, 2: 300, 200_000: 1}),
    Counter({steps: (1001 - steps) ** 3 // 20 + 1 for steps in range(1, 1001)}),
    [[f"word{n:02}" for n in range(90)], [LONG_WORD, LONG_WORD + "s"], ["كتاب", "كتان"]],
)
ROWS = [WordFigures(word, 900, 200_000, 1000, 333.3) for word in (LONG_WORD, MARKUP, "日本語")]
ALOOF = Figures(Counter({0: 2}), Counter({1: 2}))
FINDINGS = {
    "large": Findings(ORIGIN, ("change",), LARGE, {5: LARGE, 6: LARGE}, ROWS, ROWS, [MARKUP]),
    "joined lengths": Findings(ORIGIN, ("change", "insert"), LARGE, {}, ROWS, ROWS, []),
    "no edges": Findings(ORIGIN, ("change",), ALOOF, {5: ALOOF}, [], [], [LONG_WORD, MARKUP]),
}


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    driver = shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.fail("The browser tests need chromium and chromedriver on PATH.")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in (
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root without it.
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    def show(name, width=DESKTOP, scheme="light"):
        page = tmp_path / "index.html"
        page.write_text(render_page(FINDINGS[name]), encoding="utf-8")
        browser.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width == PHONE},
        )
        browser.execute_cdp_cmd(
            "Emulation.setEmulatedMedia",
            {"features": [{"name": "prefers-color-scheme", "value": scheme}]},
        )
        browser.get(page.as_uri())

    return show


def each(browser, selector, expression):
    """The value of a JavaScript expression in `it` for each element that the selector finds."""
    script = f"return [...document.querySelectorAll(arguments[0])].map(it => {expression})"
    values = browser.execute_script(script, selector)
    assert values, f"nothing matches {selector}"
    return values


def luminance(colour):
    """Relative luminance, as the Web Content Accessibility Guidelines define it."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (int(digits) / 255 for digits in re.findall(r"\d+", colour))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("width", [PHONE, 768, DESKTOP])
@pytest.mark.parametrize("name", FINDINGS)
def test_the_page_never_scrolls_sideways(browser, show, name, width):
    show(name, width)
    browser.execute_script("document.querySelectorAll('details').forEach(it => it.open = true)")
    assert each(browser, "html", "it.scrollWidth")[0] <= width


def test_a_wide_table_scrolls_in_its_own_box(browser, show):
    show("large", PHONE)
    assert each(browser, "#lengths .scroll", "(it.scrollLeft = 50, it.scrollLeft)") == [50]


@pytest.mark.parametrize("width", [PHONE, 768, DESKTOP])
def test_the_text_of_plots_is_legible_and_whole(browser, show, width):
    show("large", width)
    size = "parseFloat(getComputedStyle(it).fontSize) * it.ownerSVGElement.getScreenCTM().a"
    assert min(each(browser, "svg text", size)) >= 9.5
    boxes = "[it, it.ownerSVGElement].map(node => node.getBoundingClientRect().toJSON())"
    for label, plot in each(browser, "svg text:not(:empty)", boxes):
        assert plot["left"] - 1 <= label["left"] < label["right"] <= plot["right"] + 1
        assert plot["top"] - 1 <= label["top"] < label["bottom"] <= plot["bottom"] + 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_in_light_and_dark(browser, show, scheme):
    show("large", scheme=scheme)
    paper = luminance(each(browser, "html", "getComputedStyle(it).backgroundColor")[0])
    assert (paper < 0.5) == (scheme == "dark")
    inks = each(browser, "h1, p, td, th, mark", "getComputedStyle(it).color")
    inks += each(browser, "svg text, svg rect", "getComputedStyle(it).fill")
    for ink in map(luminance, set(inks)):
        assert (max(ink, paper) + 0.05) / (min(ink, paper) + 0.05) >= 4.5


def test_a_changed_letter_is_marked_by_more_than_colour(browser, show):
    show("large")
    lines = each(browser, ".ladder mark", "getComputedStyle(it).textDecorationLine")
    assert set(lines) == {"underline"}


def test_a_folded_ladder_opens_on_a_click(browser, show):
    show("large")
    pair = browser.find_element("css selector", ".pair:not([open])")
    rung = pair.find_element("css selector", "li")
    assert not rung.is_displayed()
    pair.find_element("css selector", "summary").click()
    assert rung.is_displayed()


def test_words_stay_text_and_nothing_is_fetched(browser, show):
    show("large")
    assert each(browser, ".sample li", "it.innerText") == [MARKUP]
    assert browser.find_elements("css selector", "img, script") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []
