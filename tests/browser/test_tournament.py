"""The live bracket in JupyterLab, and the report on a page of its own."""

import re

from playwright.sync_api import expect

from gamecore import Chess
from gamecore.arena.report import write_report
from tests.browser.hands import pick, press
from tests.widgets.staged import MARKUP, Staged, crasher

SLOW = """
import os, time
from gamecore.widgets import bracket, play
flag = os.path.abspath("go on")

def slow(game, state):
    while not os.path.exists(flag):
        time.sleep(0.05)
    return game.moves(state)[0]
"""


def test_the_bracket_fills_in_while_the_clocks_run(lab):
    bots = f"{{{MARKUP[0]!r}: 'strong', 'slow': slow, 'idle': 'random'}}"
    options = f"game='tictactoe', games=1, seeding=['idle', {MARKUP[0]!r}], workers=1"
    widget = lab.open(SLOW, "play()", f"bracket('day', bots={bots}, {options})")
    expect(widget.locator(".gc-rival b")).to_have_text(["slow", MARKUP[0]])
    expect(widget.locator(".gc-position [data-piece]")).to_have_count(1)
    expect(widget.locator(".match.live")).to_contain_text("playing")
    clock = widget.locator(".gc-to-move time")
    expect(clock).to_have_text(re.compile(r"\d+:\d\d"))
    expect(clock).not_to_have_text(clock.inner_text())
    expect(widget.locator(".gc-outcome")).to_have_text("0 of 2 matches finished")
    # The styles of all the widgets share one page, and must not disturb each other.
    expect(lab.output(1).locator(".gc-stage")).to_have_css("display", "flex")
    expect(lab.output(1).locator(".gc-top")).to_have_css("column-gap", "16px")
    expect(widget.locator(".gc-showing")).to_have_css("display", "grid")
    (lab.folder / "go on").touch()
    expect(widget.locator(".gc-champion b")).to_have_text(MARKUP[0])
    expect(widget.locator(".match .won")).to_have_count(2)
    expect(widget).to_contain_text("replayed in day/report.html")
    widget.locator("[data-match='r1-m2']").click()
    expect(widget.locator(".gc-showing")).to_contain_text("Semi-finals")
    expect(widget.locator("img")).to_have_count(0)
    pick(widget, "Show", "Game only")
    expect(widget.locator(".gc-results")).to_be_hidden()


def test_the_report_replays_every_game_offline(lab, tmp_path):
    bots = dict(zip(MARKUP, ["greedy", crasher, "random"], strict=False))
    game = Chess("mini", crazy=True)
    tournament = Staged(tmp_path / "day", bots, game, games=2, max_plies=30).finish()
    url = write_report(tournament, path=tmp_path / "alone.html").as_uri()
    with lab.page.context.browser.new_context(offline=True) as context:
        page, requests, errors = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        expect(page.locator(".gc-champion b")).to_have_text(tournament.champion)
        pieces, news = page.locator("[data-layer=pieces] > g"), page.get_by_role("status")
        for match in (match for match in tournament.matches if not match.bye):
            page.locator(f".gc-draw [data-match='{match.id}']").click()
            for number, record in match.played.items():
                page.locator(f"#games [value='{number}']").click()
                page.keyboard.press("End")
                expect(news).to_contain_text(record.result)
                shown = pieces.evaluate_all("all => all.map(piece => +piece.dataset.square)")
                assert shown == [n for n, on in enumerate(record.states()[-1].board) if on != "."]
            press(page, "Close")
        page.locator(".faults summary").click()
        page.locator(".fault button").first.click()
        expect(news).to_contain_text(f"crash: ValueError: {MARKUP[0]}")
        press(page, "Play")
        expect(page.locator("#ply")).not_to_have_value(re.compile("^[01]$"))
        expect(page.locator("img")).to_have_count(0)
    assert (requests, errors) == ([url], [])
