import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, cmake_layout


class Pixhit(ConanFile):
    name = "pixhit"
    description = "Pixel-exact 2D collision for games"
    license = "MIT"
    topics = ("collision", "2d", "games", "header-only")
    package_type = "header-library"
    settings = "os", "arch", "compiler", "build_type"
    generators = "CMakeToolchain"
    exports_sources = "CMakeLists.txt", "CHANGELOG.md", "LICENSE", "cmake/*", "include/*"
    test_package_folder = "tests/packaging/conan"

    def set_version(self) -> None:
        header = Path(self.recipe_folder, "include/pixhit/core/config.hpp").read_text()
        self.version = ".".join(re.findall(r"#define PIXHIT_VERSION_[A-Z]+ (\d+)", header))

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def package_id(self) -> None:
        self.info.clear()

    def build(self) -> None:
        CMake(self).configure()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        # A config file that Conan wrote would lack pixhit::compiled, which is built in the game's own build.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["share/cmake/pixhit"]
