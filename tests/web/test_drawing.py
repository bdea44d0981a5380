"""The canvas back end's pixels, also for ways of drawing that the games' own art does not use."""

import subprocess
from pathlib import Path

from page import BUILD


def test_drawing(tmp_path):
    here = Path(__file__).parent
    program = tmp_path / "drawing.js"
    subprocess.run(["em++", "-std=c++20", "-DPIXHIT_COMPILED", "-sSINGLE_FILE", f"-I{here.parents[1]}/include",
                    f"-I{BUILD}/headers", here / "drawing.cpp", "-o", program], check=True)
    assert subprocess.check_output(["node", program], text=True).splitlines() == [
        "plain: .... .abc .def",
        "part: ef.. .... ....",
        "off the screen: ef.. .... ....",
        "stretched: abbc abbc deef",
        "mirrored: cba. fed. ....",
        "flipped: def. abc. ....",
        "turned: .da. .eb. .fc.",
        "turned and mirrored: .fc. .eb. .da.",
        "clipped: .b.. .e.. ....",
        "blended: ff956463",
    ]
