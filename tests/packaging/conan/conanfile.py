from io import StringIO
from pathlib import Path

from conan import ConanFile
from conan.errors import ConanException
from conan.tools.build import can_run
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout


class PixhitTest(ConanFile):
    settings = "os", "arch", "compiler", "build_type"

    def requirements(self) -> None:
        self.requires(self.tested_reference_str)

    def layout(self) -> None:
        cmake_layout(self, build_folder="../../../build/conan")

    def generate(self) -> None:
        CMakeDeps(self).generate()
        toolchain = CMakeToolchain(self)
        toolchain.user_presets_path = False  # it would be written among the sources
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def test(self) -> None:
        if not can_run(self):
            return
        for program in ("game", "compiled_game"):
            output = StringIO()
            self.run(f'"{Path(self.build_folder, self.cpp.build.bindir, program)}"', stdout=output)
            if output.getvalue().strip() != "0 -2 scalar":
                raise ConanException(f"{program} printed {output.getvalue()!r}")
