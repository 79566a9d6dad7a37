"""One take gives the same hashes in every process, build and setting."""

import os
import shutil
import unittest
from pathlib import Path

from support import BUILD, ReelTest


class Determinism(ReelTest):
    def setUp(self):
        super().setUp()
        self.game = shutil.copytree("tests/games/busy", self.folder / "busy")
        self.take = self.folder / "run.take"
        script = self.folder / "input.reel"
        script.write_text("at 100; hold key:d\nat 900; release key:d\n")
        flags = ["--ticks", 3600, "--seed", 11, "--threads", 1, "--input", script]
        self.hash = self.hash_of("run", self.game, *flags, "--record", self.take)

    def verify(self, *flags, **how):
        self.assertEqual(self.hash_of("replay", self.take, "--verify", *flags, **how), self.hash)

    def edit(self, old, new):
        script = self.game / "main.lua"
        self.assertIn(old, script.read_text())
        script.write_text(script.read_text().replace(old, new))

    def test_threads_and_vector_paths(self):
        for threads, path in ((1, "portable"), (2, "portable"), (2, "avx2"), (2, "best")):
            with self.subTest(threads=threads, path=path):
                self.verify("--threads", threads, "--simd", path)
        self.verify(environment={"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4"})

    def test_other_compilers(self):
        programs = [BUILD / name / "reel" for name in ("unoptimised", "clang")]
        if not os.environ.get("REEL_TEST_LONG") or not all(map(Path.exists, programs)):
            self.skipTest("`make test-long` builds the other two programs")
        for program in programs:
            self.verify(program=program)
            for game in (*Path("games").iterdir(), "examples/playground"):
                with self.subTest(program=program, game=game):
                    run = ("run", game, "--demo", "--ticks", 300)
                    self.assertEqual(self.hash_of(*run, program=program), self.hash_of(*run))

    def test_seed_and_input_matter(self):
        run = ("run", self.game, "--ticks", 3600, "--seed")
        self.assertEqual(len({self.hash, self.hash_of(*run, 11), self.hash_of(*run, 12)}), 3)

    def test_one_local_changes_the_hash(self):
        self.edit("local unseen = 1", "local unseen = 2")
        self.assertNotEqual(self.hash_of("replay", self.take), self.hash)
        errors = self.reel("replay", self.take, "--headless", "--verify", status=1).stderr
        self.assertIn("tick 0 differs from the recording; changed since then: main.lua", errors)

    def test_verify_names_the_first_tick_that_differs(self):
        self.edit("crate:move(", "crate:move((reel.ticks() == 1234 and 2 or 1) * ")
        errors = self.reel("replay", self.take, "--headless", "--verify", status=1).stderr
        self.assertIn("tick 1234 differs", errors)

    def test_a_comment_changes_the_file_but_not_the_run(self):
        self.edit("local DRIFT", "-- A remark.\nlocal DRIFT")
        self.verify()
        errors = self.reel("replay", self.take, "--headless").stderr
        self.assertIn("changed since it was recorded: main.lua", errors)

    def test_seek_starts_there_and_counts_from_there(self):
        whole = self.reel("replay", self.take, "--headless", "--ticks", 1300, "--hash").stdout
        flags = ["--headless", "--seek", 1200, "--ticks", 100, "--hash"]
        part = self.reel("replay", self.take, *flags).stdout
        later = [line for line in whole.splitlines()[:-1] if int(line.split()[0]) > 1200]
        self.assertEqual(part.splitlines(), later + whole.splitlines()[-1:])
        self.assertEqual(len(later), 4)


if __name__ == "__main__":
    unittest.main()
