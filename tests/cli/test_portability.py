"""The simulation gives the same hashes on AArch64 and on Windows."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from support import BUILD, ReelTest

# What Windows lacks. `strings.h` is POSIX too, but MinGW has it.
POSIX = re.compile(
    r"#include <(sys/\w+|linux/\w+|arpa/\w+|netinet/\w+|unistd|fcntl|dirent|pthread|sched|dlfcn"
    r"|iconv|poll|spawn|ftw|glob|netdb|semaphore)\.h>"
    r"|\b(strndup|strsep|strcasestr|memmem|asprintf|realpath|aligned_alloc|posix_memalign|sigaction"
    r"|clock_gettime|nanosleep|localtime_r|gmtime_r|setenv|getline|open_memstream|qsort_r)\("
    r'|"/(proc|dev|tmp|usr|etc)/'
)
LAYER = ("src/base/system", "src/platform/")


class Portability(ReelTest):
    def test_only_the_system_layer_assumes_posix(self):
        found = {
            str(path): match.group()
            for root in ("src", "include")
            for path in Path(root).rglob("*.[ch]*")
            if (match := POSIX.search(path.read_text(encoding="utf-8")))
        }
        self.assertIn("src/base/system/posix.c", found)
        self.assertEqual([item for item in found.items() if not item[0].startswith(LAYER)], [])

    def build(self, system, target, optimisation, runner):
        if not os.environ.get("REEL_TEST_LONG"):
            self.skipTest("`make test-long` builds for other systems")
        for program in (f"{target}-gcc", runner):
            self.assertTrue(shutil.which(program), f"`scripts/setup long` installs {program}")
        folder = BUILD / "cross" / target
        settings = {
            "CMAKE_SYSTEM_NAME": system,
            "CMAKE_SYSTEM_PROCESSOR": target.split("-")[0],
            "CMAKE_C_COMPILER": f"{target}-gcc",
            "CMAKE_CXX_COMPILER": f"{target}-g++",
            "REEL_BUILD": BUILD,
            "REEL_OPTIMISATION": optimisation,
        }
        options = [f"-D{name}={value}" for name, value in settings.items()]
        for step in (["-S", "tests/cross", "-B", folder, "-GNinja", *options], ["--build", folder]):
            done = subprocess.run(["cmake", *step], capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stdout[-6000:] + done.stderr)
        return folder

    def compare(self, runner, program):
        native = self.reel(self.folder / "native", program=BUILD / "cross_scenes").stdout
        self.assertEqual(len(set(re.findall(r" [0-9a-f]{16}$", native, re.M))), 8, native)
        self.assertEqual(self.reel(program, self.folder / "other", program=runner).stdout, native)

    def test_aarch64(self):
        folder = self.build("Linux", "aarch64-linux-gnu", "-O2", "qemu-aarch64")
        self.compare("qemu-aarch64", folder / "scenes")

    def test_windows(self):
        folder = self.build("Windows", "x86_64-w64-mingw32", "-O0", "wine")
        self.environment |= {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            # Else Wine offers to download .NET and a browser, and adds menus to the desktop.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=d",
            "LC_ALL": "C.UTF-8",
        }
        self.addCleanup(subprocess.run, ["wineserver", "-k"], env=self.environment)
        self.compare("wine", folder / "scenes.exe")


if __name__ == "__main__":
    unittest.main()
