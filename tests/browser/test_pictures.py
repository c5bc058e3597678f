from playwright.sync_api import expect


def test_a_state_shows_itself_as_a_picture(lab):
    output = lab.open("import gamecore\ngamecore.TicTacToe().parse_state('XO..X....')")
    expect(output.locator("img")).to_have_attribute("alt", "X O .\n. X .\n. . .")
    expect(output.locator("img")).to_have_js_property("naturalWidth", 156)
    assert lab.evaluate("gamecore.MAX") == 1
