"""A visitor's own files, good and bad."""

import re

import pytest
from PIL import Image
from selenium.webdriver import Keys

GROUND = (201, 77, 140)


def level(path, size=(960, 540), top=300):
    image = Image.new("RGBA", size)
    image.paste(GROUND, (0, top, *size))
    image.save(path)
    return path


def test_walking_on_a_chosen_picture(page, tmp_path):
    page.play("platformer")
    page.choose(level(tmp_path / "my level.png"))
    page.until("^my level.png: loaded$", "#message")
    x = int(page.until(r"at (\d+) 300, on the floor")[1])
    assert page.picture().getpixel((100, 400)) == GROUND
    page.act().key_down(Keys.RIGHT).perform()
    assert int(page.until(r"at ([6-9]\d\d) 300, on the floor")[1]) > x
    page.act().key_up(Keys.RIGHT).perform()

    page.choose(level(tmp_path / "my level.png", top=350))
    page.until(" 350, on the floor")


def test_blowing_up_a_dropped_picture(page, tmp_path):
    def ground_left():
        return list(page.picture().getdata()).count(GROUND)

    page.play("artillery")
    page.drop(level(tmp_path / "hill.png"))
    page.until("^hill.png: loaded$", "#message")
    x = int(page.until(r"worm 1 faces \w+ at (\d+) 300")[1])
    before = ground_left()
    page.point(480, 60, page.point(x + 30, 320).click()).perform()  # the throw goes where the click was
    page.frames(140)
    assert before - ground_left() > 500


def cut_short(path):
    path.write_bytes(level(path).read_bytes()[:200])


BAD = {
    "text.png": (lambda path: path.write_text("hello"), "not an image that can be read"),
    "empty.png": (lambda path: path.touch(), "the file is empty"),
    "short.png": (cut_short, "truncated"),
    "notes.txt": (lambda path: path.write_text("hello"), "not a picture; choose a PNG"),
    "opaque.png": (lambda path: level(path, top=0), "no transparent pixel"),
    "sky.png": (lambda path: level(path, top=540), "no ground to stand on"),
    "dot.png": (lambda path: level(path, (1, 2), top=1), "no ground to stand on"),
    "wide.png": (lambda path: level(path, (4097, 2048)), "size 4097x2048 is above the limit of 8388608 pixels"),
    "heavy.png": (lambda path: path.write_bytes(bytes(2**25 + 1)), "the file is above the limit of 32 MB"),
}


@pytest.mark.parametrize("game", ["platformer", "artillery"])
def test_a_bad_file_is_explained_and_the_game_goes_on(page, tmp_path, game):
    page.play(game)
    place = page.until(r"at \d+ \d+")[0]
    for name, (write, reason) in BAD.items():
        write(tmp_path / name)
        page.choose(tmp_path / name)
        page.until(f"^{name}: .*{reason}", "#message")
    assert page.until(r"at \d+ \d+")[0] == place
    page.press(Keys.SPACE)
    page.until(f"^(?!.*{place})")


@pytest.mark.parametrize("game", ["platformer", "artillery"])
def test_the_largest_picture_is_played(page, tmp_path, game):
    page.play(game)
    page.drop(level(tmp_path / "large.png", (4096, 2048), top=1000))
    page.until("^large.png: loaded$", "#message")
    page.until(r"at \d+ 1000")


def test_a_name_is_shown_as_text(page, tmp_path):
    page.play("platformer")
    path = tmp_path / "<img src=x onerror=alert(1)><b>café 山 &amp; %s.png"
    path.write_text("hello")
    page.choose(path)
    page.until(f"^{re.escape(path.name)}: not an image", "#message")
    page.drop(level(path))
    page.until(f"^{re.escape(path.name)}: loaded$", "#message")
    assert page.find_all("img, b") == []


def test_the_other_games_say_where_a_picture_goes(page, tmp_path):
    page.play("quest")
    assert not page.find("#picture").is_displayed()
    page.drop(level(tmp_path / "hill.png"))
    page.until("^hill.png: only platformer and artillery take a picture$", "#message")
    page.press(Keys.SPACE)
    page.until(r"at 40 1\d\d")
