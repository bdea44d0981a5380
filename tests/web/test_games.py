"""Each game, played with keys and the mouse."""

from selenium.webdriver import Keys
from selenium.webdriver.common.actions.mouse_button import MouseButton


def test_platformer(page):
    page.play("platformer")
    page.until("at 70 470, on the floor")
    page.press(Keys.SPACE)
    page.until("at 70 400, on the floor")
    page.press(Keys.DOWN)
    page.until("at 70 470, on the floor")
    page.point(400, 300, page.point(300, 380).click_and_hold()).release().perform()
    page.until(r"at [1-9]\d\d ")

    outline = (120, 255, 160)
    assert outline not in page.colors()
    page.press(Keys.TAB)
    page.frames(5)
    assert outline in page.colors()


def test_artillery(page):
    page.play("artillery")
    page.point(340, 350).perform()
    page.until("aiming at dirt 32")
    page.point(340, 350).click().perform()
    page.until("[1-9][0-9]* bounces")
    page.until("aiming at dirt 3[5-9]")  # through the crater
    page.press("n")
    page.until("worm 2")


def test_quest(page):
    page.play("quest")
    page.until("meadow, at 40 208, on the floor, health 5, keys 0, foes 7")
    assert page.picture().getpixel((200, 414)) == (0x7C, 0xD0, 0x4C)  # as in tests/examples/quest.txt
    page.act().key_down(Keys.RIGHT).perform()
    page.until(r"at ([6-9]\d|\d\d\d) ")
    page.act().key_up(Keys.RIGHT).perform()
    page.press("r")
    page.until("at 40 208, on the floor")
    page.press(Keys.SPACE)
    page.until(r"at 40 1\d\d")


def test_sandbox(page):
    page.play("sandbox")
    page.until("^6 units, 0 selected")
    page.point(300, 150).send_keys("e").perform()
    page.until("^7 units, 0 selected; under the pointer: #10")
    page.act().click().context_click().perform()
    page.until("^7 units, 1 selected.*tank #10, at 300 150")
    page.point(600, 150).send_keys("w").perform()
    page.until("tank #10, at 600 150")
    middle = page.act()
    middle.w3c_actions.pointer_action.click(button=MouseButton.MIDDLE)
    middle.perform()
    page.until("^6 units, 0 selected")
    page.point(800, 100).double_click().perform()
    page.until("^6 units, 6 selected")
    page.press(Keys.DELETE)
    page.until("^0 units")


def test_bullets(page):
    page.play("bullets")
    page.point(480, 285).perform()
    page.until(r"^20000 bullets, \d+ hits, \d{4,} of them on you, by maps")
    page.point(330, 380).send_keys(Keys.DOWN, "m").perform()
    hits = int(page.until(r"^15000 bullets, (\d+) hits.*by world")[1])
    # The bullets take some seconds to reach the ships.
    assert int(page.until(rf"^15000 bullets, (?!{hits} )(\d+) hits.*by world")[1]) > hits


def test_rts(page):
    page.play("rts")
    page.until("^2000 selected, 0 moving")
    page.press("3")
    page.until("^40 selected")
    page.point(390, 243, page.point(0, 140).click_and_hold()).release().perform()
    page.until(r"^5\d\d selected")
    page.point(530, 250).context_click().perform()
    page.until("past the first wall: [1-9][0-9] small")


def test_a_narrow_window_keeps_the_pointer_true(page):
    size = page.browser.get_window_size()
    page.browser.set_window_size(600, size["height"])
    try:
        page.play("sandbox")
        assert page.find("canvas").size["width"] < 600
        page.point(720, 420).context_click().perform()
        page.until("boulder #2, at 720 420")
    finally:
        page.browser.set_window_size(size["width"], size["height"])


def test_escape_lets_go_of_the_keys(page):
    page.play("quest")
    page.act().key_down(Keys.RIGHT).send_keys("r", Keys.ESCAPE).perform()
    assert page.browser.switch_to.active_element.tag_name == "body"
    page.frames(20)
    place = page.until(r"at \d+")[0]
    page.frames(10)
    assert page.until(r"at \d+")[0] == place
    page.act().key_up(Keys.RIGHT).perform()
