import base64
import re
import string
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamecore import Checkers, Chess, Grid, TicTacToe, Token
from gamecore.render.board import DARK_SQUARE, board_bundle, board_svg
from gamecore.render.pieces import FIGURES, piece_svg

SVG = "{http://www.w3.org/2000/svg}"


def start_grid(game):
    return game.grid(game.start())


def places(svg):
    """Where each piece is drawn."""
    groups = ElementTree.fromstring(svg).iterfind(".//*[@data-piece]")
    return {group.get("data-piece"): group.get("transform") for group in groups}


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_every_token_looks_different_and_needs_no_font():
    shapes = [*FIGURES, "disc", "crowned"]
    tokens = [Token("?", shape=shape, light=light) for shape in shapes for light in (True, False)]
    tokens += [Token("?", shape="x"), Token("?", shape="o")]
    tokens += [Token(letter) for letter in [*string.ascii_uppercase, *string.digits, "12"]]
    pictures = {piece_svg(token) for token in tokens}
    assert len(pictures) == len(tokens)
    assert not any("<text" in picture for picture in pictures)


def test_every_shipped_chess_piece_has_artwork():
    assert {piece.name for piece in Chess("mini").pieces.values()} == set(FIGURES)


def test_flipping_turns_the_board_half_round():
    grid = Grid(["X..", "..O"])
    assert places(board_svg(grid)) == {"0,0": "translate(0 0)", "1,2": "translate(200 100)"}
    assert places(board_svg(grid, flipped=True)) == {
        "0,0": "translate(200 100)",
        "1,2": "translate(0 0)",
    }


@pytest.mark.parametrize("height", [4, 5, 12])
def test_the_bottom_left_square_is_dark(height):
    svg = ElementTree.fromstring(board_svg(Grid(["...."] * height, chequered=True)))
    dark = svg.find(f"{SVG}path[@fill='{DARK_SQUARE}']").get("d")
    assert f"M0 {100 * (height - 1)}h" in dark
    assert dark.count("M") == 2 * height


@pytest.mark.parametrize("flipped", [False, True])
def test_coordinates_follow_the_board(flipped):
    labels = texts(board_svg(start_grid(Chess("large")), flipped=flipped))
    assert sorted(labels) == sorted("12345678abcdefghij")


def test_checkers_squares_are_numbered_unless_too_small_to_read():
    grid = start_grid(Checkers())
    assert sorted(map(int, texts(board_svg(grid)))) == list(range(1, 33))
    assert texts(board_svg(grid, size=80)) == []


def test_marks_and_alerts_tint_their_squares():
    svg = board_svg(Grid(["..", ".."], alerts=[(0, 1)]), marks={(1, 0): "last", (9, 9): "bad"})
    tints = ElementTree.fromstring(svg).iterfind(".//*[@data-mark]")
    assert {(t.get("data-mark"), t.get("x"), t.get("y")) for t in tints} == {
        ("last", "0", "100"),
        ("alert", "100", "0"),
    }


@given(st.text(min_size=1) | st.sampled_from(["<a>", '"><script>', "&", "\ud800"]))
def test_any_text_stays_text(text):
    bundle = board_bundle(Grid([[Token(text)]], labels=[[text]]))
    tags = {element.tag for element in ElementTree.fromstring(bundle["image/svg+xml"]).iter()}
    assert tags <= {SVG + tag for tag in ("svg", "g", "rect", "path", "text")}
    assert bundle["text/html"].count("<") == bundle["text/html"].count(">") == 1


def test_the_html_form_holds_the_same_picture():
    bundle = TicTacToe().start()._repr_mimebundle_()
    data = re.search('base64,([^"]+)', bundle["text/html"])[1]
    assert base64.b64decode(data).decode() == bundle["image/svg+xml"]


def test_a_grid_draws_itself():
    grid = Grid(["XO", ".B"])
    assert grid._repr_mimebundle_() == board_bundle(grid)
    data = re.search('base64,([^"]+)', grid.picture(size=90, marks={(1, 0): "good"}))[1]
    svg = ElementTree.fromstring(base64.b64decode(data))
    assert svg.get("width") == "90"
    assert [(rect.get("x"), rect.get("y")) for rect in svg if rect.get("data-mark")] == [
        ("0", "100")
    ]
