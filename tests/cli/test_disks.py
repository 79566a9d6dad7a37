"""On a full or read-only disk, every write says that it failed and keeps the old file."""

import os
import resource
import shutil
import signal
import subprocess
import unittest

from support import REEL, ReelTest

NOBODY = 65534

# It writes in each way that a game can, with the run's seed in what it writes.
GAME = """
local state = reel.save.keep("state", {})
local land = reel.spawn { terrain = { size = { 16, 16 } } }
function reel.tick()
    local mark = math.random(1 << 30)
    if reel.ticks() == 2 then
        state.mark = mark
        land:brush { amount = mark / (1 << 30) }
        land:save_terrain("land")
        reel.save.write_text("note.txt", tostring(mark))
        reel.settings.set_number("mark", mark)
        reel.save.write("slot")
    elseif reel.ticks() == 9 then
        print("still playing")
    end
end
"""


def fill_disk(room=0):
    """For a child process: no file may grow past `room` bytes, as when the disk is full."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Disks(ReelTest):
    def run_on(self, disk, *arguments, room=0):
        how = {"preexec_fn": lambda: fill_disk(room)}
        if disk == "read-only":
            # Permissions do not bind root, and nobody else may be able to reach the build.
            how = {"user": NOBODY, "cwd": self.folder} if os.geteuid() == 0 else {}
            folders = [self.folder, *(path for path in self.folder.rglob("*") if path.is_dir())]
            for folder in folders:
                folder.chmod(0o555)
        program = self.folder / "reel"
        done = subprocess.run(
            [program, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=300,
            **how,
        )
        for folder in folders if disk == "read-only" else ():
            folder.chmod(0o755)
        return done

    def setUp(self):
        super().setUp()
        shutil.copy(REEL, self.folder)
        self.game = self.make_game(GAME)

    def test_play_goes_on(self):
        run = ("run", self.game, "--headless", "--ticks", 10, "--seed")
        self.assertEqual(self.reel(*run, 1).stderr, "")
        before = contents(self.saves)
        self.assertEqual(len(before), 4, list(before))
        for disk in ("full", "read-only"):
            with self.subTest(disk):
                done = self.run_on(disk, *run, 2)
                self.assertEqual(
                    (done.returncode, done.stdout), (0, "still playing\n"), done.stderr
                )
                for path in before:
                    self.assertRegex(done.stderr, rf"warning: .*{path.stem}.*: cannot write")
                self.assertEqual(contents(self.saves), before)

    def test_the_cache_of_navigation_meshes(self):
        script = 'reel.spawn { shape = "box", size = { 9, 1, 9 }, body = "static" }\n'
        game = self.make_game(script + "reel.nav.build()", "floor")
        done = self.run_on("full", "run", game, "--headless", "--ticks", 1)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stderr, r"warning: .*\.navmesh: cannot write")

    def test_a_recording_that_fills_the_disk(self):
        take = self.folder / "run.take"
        game = self.make_game("function reel.tick() print(reel.ticks()) end", "counter")
        done = self.run_on(
            "full", "run", game, "--headless", "--ticks", 300, "--record", take, room=2000
        )
        self.assertEqual((done.returncode, done.stdout.split()[-1]), (1, "300"), done.stderr)
        self.assertRegex(done.stderr, "warning: .*run.take.*kept in memory")
        self.assertIn("run.take: cannot write", done.stderr)
        self.assertIn("\n20\n", self.reel("replay", take, "--headless", status=1).stdout)

    def test_output_that_does_not_fit_is_an_error(self):
        with open(self.folder / "log.txt", "w") as log:
            done = subprocess.run(
                [REEL, "run", self.make_game(""), "--headless", "--ticks", "1", "--hash"],
                env=self.environment,
                stdout=log,
                stderr=subprocess.PIPE,
                text=True,
                preexec_fn=fill_disk,
                timeout=300,
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn("standard output: cannot write", done.stderr)

    def test_commands_keep_the_old_file(self):
        out, art = self.folder / "out", self.folder / "art"
        for source in ("examples/vehicle", "examples/dialogue"):
            shutil.copytree(source, art, dirs_exist_ok=True)
        sheet = next(art.glob("*.csv"))
        (art / "a.scene").write_text("entity { shape box }\n")
        (art / "tidy.lua").write_text("edit.add { shape = 'sphere' }")
        (art / "a.terrain").write_text("size 8 8\n")
        walker = self.make_game("reel.spawn { tags = 'player' }", "walker")
        self.reel("run", walker, "--headless", "--ticks", 60, "--record", art / "a.take")
        commands = {
            "run.take": ("run", self.game, "--headless", "--ticks", 1, "--record"),
            "cars.csv": ("cars", "export", art, "--sheet"),
            "lines.csv": ("dialogue", sheet, "--export"),
            "report.html": ("report", art / "a.take", "--output"),
            "car.glb": (
                "bake",
                "ao",
                art / "car.glb",
                "--samples",
                4,
                "--into",
                "vertices",
                "--output",
            ),
            "a.mega": ("bake", "megatexture", art / "a.terrain", "--width", 8, "--output"),
        }
        for name, words in commands.items():
            self.reel(*words, out / name)
            for disk in ("full", "read-only"):
                with self.subTest(name=name, disk=disk):
                    self.assert_kept(disk, name, *words, out / name)
        for disk in ("full", "read-only"):
            self.assert_kept(
                disk, "a.scene", "edit", art, "a.scene", "--script", art / "tidy.lua", "--save"
            )
            self.assert_kept(disk, "pot", "strings", art)

    def assert_kept(self, disk, name, *words):
        before = contents(self.folder / "out") | contents(self.folder / "art")
        done = self.run_on(disk, *words)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stderr, f"{name}: cannot write")
        self.assertEqual(contents(self.folder / "out") | contents(self.folder / "art"), before)


if __name__ == "__main__":
    unittest.main()
