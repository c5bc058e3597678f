"""Using a board as a person does."""

from playwright.sync_api import expect


def square(widget, name):
    return widget.locator(f"[data-square='{name}']")


def centre(widget, name):
    box = square(widget, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click(widget, first, *rest):
    """Click on squares, as soon as the first may be played."""
    widget.locator(f"[data-square='{first}'].gc-start").click()
    for name in rest:
        square(widget, name).click()


def drag(widget, origin, target):
    widget.locator(f"[data-square='{origin}']:is(.gc-start, .gc-chosen)").hover()
    mouse = widget.page.mouse
    mouse.down()
    mouse.move(*centre(widget, target), steps=3)
    mouse.up()


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def pick(widget, menu, text):
    widget.get_by_role("combobox", name=menu, exact=True).select_option(label=text)


def expect_on(widget, name, content):
    """Check what a screen reader says is on a square."""
    expect(widget.locator(f"[aria-label^='{name}, {content}']")).to_have_count(1)


def expect_plies(widget, plies):
    expect(widget.locator(".gc-ply")).to_have_text(plies)
