"""How soon a move appears on the play widget, in a real JupyterLab in Chromium.

Each time runs from the pointer going down on a move's last square until the frame after the
kernel's answer is drawn. The peer is the least that any widget can do: a plain ipywidgets
button whose callback changes a label.
"""

import random
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser.hands import press
from tests.browser.lab import running_lab

MOVES, TARGET_MS = 60, 100
GAMES = ("tictactoe", "checkers", "mini", "standard", "large")

PEER = """
from ipywidgets import Button, Label, VBox
button, label = Button(description="Go"), Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
VBox([button, label])
"""
STOPWATCH = """(element, event) => {
    let began;
    document.addEventListener(event, ({ timeStamp }) => (began = timeStamp), true);
    window.times = [];
    const stop = () => window.times.push(performance.now() - began);
    const changed = () => requestAnimationFrame(() => setTimeout(stop));
    new MutationObserver(changed).observe(element, { childList: true });
}"""


def timed(lab, element, event, act):
    """Milliseconds from each `event` to the change that it causes in `element`."""
    element.evaluate(STOPWATCH, event)
    times = []
    while len(times) < MOVES:
        lab.page.evaluate("times.length = 0")
        counts = act()
        lab.page.wait_for_function("times.length")
        times += lab.page.evaluate("times.slice(0, 1)") if counts else []
    lab.close()
    return times


def peer_times(lab):
    output = lab.open(PEER)
    return timed(lab, output.locator(".widget-label"), "click", lambda: press(output, "Go") or True)


def game_times(lab, game):
    widget = lab.open(f"from gamecore.widgets import play\nplay({game!r}, 'human', 'human')")
    rng = random.Random(1)

    def random_move():
        if not widget.locator(".gc-start").count():
            press(widget, "New game")
            return False
        rng.choice(widget.locator(".gc-start").all()).click()
        while targets := widget.locator(".gc-target, .gc-chooser button").all():
            rng.choice(targets).click()
        return True

    widget.locator(".gc-start").first.wait_for()
    return timed(lab, widget.locator(".gc-picture"), "pointerdown", random_move)


def main():
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        rows = {"plain button": peer_times(lab)} | {game: game_times(lab, game) for game in GAMES}
        requests, outside = len(lab.requests), lab.outside_requests()
    peer = median(rows["plain button"])
    print(f"{f'{MOVES} clicks each':<16} {'median ms':>10} {'90% ms':>8} {'to button':>10}")
    for name, times in rows.items():
        middle, slow = median(times), quantiles(times, n=10)[-1]
        print(f"{name:<16} {middle:>10.0f} {slow:>8.0f} {middle / peer:>9.1f}x")
    worst = max(median(rows[game]) for game in GAMES)
    print(f"Slowest median: {worst:.0f} ms; the target is {TARGET_MS} ms.")
    print(f"Requests that left the local server: {len(outside)} of {requests}.", *outside)


if __name__ == "__main__":
    main()
