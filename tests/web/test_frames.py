"""Prints each game's frame rate and the cost of a frame. They depend on the machine, so only play is asserted."""

import statistics

import pytest

from page import GAMES

# Wraps the page's own callbacks, and gives each one's start and cost.
RECORD = """
const [count, done] = arguments, request = requestAnimationFrame, frames = [];
window.requestAnimationFrame = (work) => request((now) => {
  const start = performance.now();
  work(now);
  if (frames.push([now, performance.now() - start]) === count) { window.requestAnimationFrame = request; done(frames); }
});
"""


def processor_seconds(page):
    metrics = page.browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


@pytest.mark.parametrize("game", GAMES)
def test_frames(page, capsys, game):
    page.play(game)
    before = page.picture()
    page.point(530, 250).double_click().context_click().send_keys("w ").perform()
    page.frames(300 if game == "bullets" else 30)  # until all the bullets are in flight
    page.browser.execute_cdp_cmd("Performance.enable", {})
    start = processor_seconds(page)
    starts, costs = zip(*page.browser.execute_async_script(RECORD, 240))
    processor = 1000 * (processor_seconds(page) - start) / len(starts)
    assert page.picture() != before
    with capsys.disabled():
        print(f"\n{game}: {1000 * (len(starts) - 1) / (starts[-1] - starts[0]):.1f} frames a second; a frame takes "
              f"{statistics.median(costs):.1f} ms, and {statistics.quantiles(costs, n=20)[-1]:.1f} at the 95th percentile; "
              f"the page's thread uses {processor:.1f} ms of processor time a frame")
