"""scripts/setup, on a machine whose package manager is a mock."""

import shutil
import unittest

from support import ReelTest


class Setup(ReelTest):
    def setUp(self):
        super().setUp()
        self.tools = self.folder / "bin"
        self.tools.mkdir()
        for name in ("awk", "dirname", "grep", "env"):
            (self.tools / name).symlink_to(shutil.which(name))
        self.log = self.folder / "log"
        self.log.touch()

    def mock(self, name, script):
        (self.tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.tools / name).chmod(0o755)

    def debian(self, user, missing):
        self.mock("id", f"echo {user}")
        self.mock("dpkg-query", f'case "$3" in {missing}) exit 1;; esac; echo installed')
        self.mock("apt-get", f'echo "$*" >>"{self.log}"')

    def set_up(self, status=0):
        how = {"program": "scripts/setup", "environment": {"PATH": str(self.tools)}}
        return self.reel("build", status=status, **how)

    def test_only_what_is_missing_is_installed(self):
        self.debian(0, "cmake|libsdl2-dev|xvfb")
        self.assertEqual(self.set_up().stdout, "Installing: cmake libsdl2-dev\n")
        self.assertRegex(self.log.read_text(), r"^update .*\ninstall .*s cmake libsdl2-dev\n$")

    def test_nothing_missing_needs_no_root(self):
        self.debian(1000, "nothing")
        self.assertEqual(self.set_up().stdout + self.log.read_text(), "")

    def test_others_than_root_use_sudo(self):
        self.debian(1000, "cmake")
        self.assertIn("As root, run: apt-get install cmake", self.set_up(status=1).stderr)
        self.mock("sudo", f'printf "sudo " >>"{self.log}"; exec "$@"')
        self.set_up()
        self.assertRegex(self.log.read_text(), r"^sudo update .*\nsudo install .* cmake\n$")

    def test_other_systems_get_a_list(self):
        self.assertRegex(self.set_up().stdout, "not Debian.* cmake .* libsdl2-dev ")

    def test_the_build_configures_without_the_packages_of_tests_and_benchmarks(self):
        self.mock("finder", 'case "$*" in *bullet*|*cmocka*) exit 1;; esac; exec pkg-config "$@"')
        finder = f"-DPKG_CONFIG_EXECUTABLE={self.tools}/finder"
        self.reel("-S", ".", "-B", self.folder / "build", "-G", "Ninja", finder, program="cmake")


if __name__ == "__main__":
    unittest.main()
