"""The gallery, the reference, and the checks that every other test relies on."""

from selenium.webdriver.common.by import By

from page import GAMES


def test_the_gallery_leads_to_every_game(page):
    page.browser.get(page.site)
    assert [card.text for card in page.find_all("#games h2")] == GAMES
    assert [image.get_property("naturalWidth") for image in page.find_all("#games img")] == [960] * len(GAMES)
    for game in GAMES:
        page.browser.find_element(By.LINK_TEXT, game).click()
        page.until(r"\d")
        assert page.find("h1").text == f"pixhit / {game}"
        assert page.find("#kernel").text == "pixhit runs on its wasm kernel."
        assert page.find("#message").text == ""
        page.find("h1 a").click()


def test_the_gallery_leads_to_the_reference(page):
    page.browser.get(page.site)
    page.browser.find_element(By.LINK_TEXT, "API reference").click()
    page.browser.find_element(By.LINK_TEXT, "pixhit::World").click()
    page.until("raycast", ".contents")


def test_console_errors_and_other_servers_are_noticed(page):
    page.browser.get(page.site + "reference/index.html")
    elsewhere = page.site.replace("127.0.0.1", "localhost") + "style.css"  # our server, under another name
    page.browser.execute_async_script(
        "console.error('oops'); fetch(arguments[0], {mode: 'no-cors'}).finally(arguments[1]);", elsewhere)
    problems = page.problems()
    assert any("oops" in problem for problem in problems)
    assert elsewhere in problems
