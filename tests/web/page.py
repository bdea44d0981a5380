"""What a visitor can do with a page, and see on it."""

import base64
import io
import json
import re
import time
from pathlib import Path

from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

BUILD = Path(__file__).resolve().parents[2] / "build" / "web"
GAMES = ["platformer", "artillery", "quest", "sandbox", "bullets", "rts"]


class Page:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def play(self, game):
        self.browser.get(f"{self.site}{game}.html")
        self.until(".")

    def until(self, pattern, selector="#status"):
        """Waits for an element's text to match. It is patient, since a busy machine slows a game down."""
        end = time.monotonic() + 90
        while not (found := re.search(pattern, text := self.find(selector).text)):
            assert time.monotonic() < end, f"wanted {pattern!r}, but {selector} is {text!r}"
            time.sleep(0.03)
        return found

    def frames(self, count):
        self.browser.execute_async_script(
            "let [left, done] = arguments; (function next() { left-- ? requestAnimationFrame(next) : done(); })();", count)

    def act(self):
        return ActionChains(self.browser, duration=0)

    def press(self, key):
        self.act().send_keys(key).perform()

    def point(self, x, y, actions=None):
        """Moves the mouse to a game's pixel, and returns the chain for more actions."""
        box = self.browser.execute_script("return document.querySelector('canvas').getBoundingClientRect().toJSON()")
        scale = box["width"] / 960
        actions = actions or self.act()
        actions.w3c_actions.pointer_action.move_to_location(box["x"] + x * scale + 0.99, box["y"] + y * scale + 0.99)
        actions.w3c_actions.key_action.pause()
        return actions

    def choose(self, path):
        self.find("input[type=file]").send_keys(str(path))

    def drop(self, path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent", {"type": step, "x": 400, "y": 300, "data": data})

    def picture(self):
        url = self.browser.execute_script("return document.querySelector('canvas').toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")

    def colors(self):
        return {color for _, color in self.picture().getcolors(960 * 540)}

    def screenshot(self, name):
        (BUILD / "screenshots").mkdir(exist_ok=True)
        self.browser.save_screenshot(str(BUILD / "screenshots" / (re.sub(r"\W+", "_", name).strip("_") + ".png")))

    def problems(self):
        """The console's errors and warnings, and requests to anywhere else, since the last call."""
        found = [entry["message"] for entry in self.browser.get_log("browser") if entry["level"] in ("SEVERE", "WARNING")]
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return found + [url for url in urls if not url.startswith((self.site, "data:"))]
