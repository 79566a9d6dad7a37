"""`reel pack`: what a pack holds, and that it plays as its game does without Reel."""

import os
import re
import shutil
import struct
import subprocess
import sys
import tarfile
import unittest
from pathlib import Path

from support import REEL, ReelTest
from test_sound import RATE, amplitude, read_sides

sys.path.insert(0, "tools")
from art.music import Song  # noqa: E402

IS_LONG = os.environ.get("REEL_TEST_LONG") == "1"
DATA = Path("tests/cli/data")
NAME = 'Ann\'s "Süße" $game: 2'
ON_EVERY_MACHINE = r"lib(c|m|dl|pthread|rt|stdc\+\+|gcc_s)\.so|ld-linux"

GAME = """
    local arms = {}
    for index, file in ipairs { "models/ARM.fbx", "models/arm.dae" } do
        arms[index] = reel.spawn { model = file, position = { index, 0, 0 } }
        arms[index]:play(arms[index]:clips()[1])
    end
    local wedge = reel.spawn { model = "models/wedge.obj", body = "dynamic" }
    wedge.position = { 0, 2, 0 }
    reel.spawn { shape = "box", size = { 9, 1, 9 }, position = { 0, -1, 0 }, body = "static" }
    reel.sound.music("song.mid")
    print(select(2, pcall(reel.read_text, "absent.txt")))
    function reel.tick()
        for _, arm in ipairs(arms) do
            arm.data.tip = arm:node_position("Tip")
            reel.spawn { position = arm.data.tip }
        end
    end
"""

WEDGE = """mtllib wedge.mtl
v 0 0 0\nv 1.1 0 0\nv 0 1.3 0\nv 0 0 0.7\nvt 0 0\nvt 1 0\nvt 0 1
usemtl paint
f 1/1 3/2 2/3\nf 1/1 2/2 4/3\nf 1/1 4/2 3/3\nf 2/1 3/2 4/3
"""


def write_game(test, name):
    game = test.make_game(GAME, name)
    (game / "models").mkdir()
    for model in ("arm.fbx", "arm.dae"):
        shutil.copy(DATA / model, game / "models")
    (game / "models/wedge.obj").write_text(WEDGE)
    (game / "models/wedge.mtl").write_text("newmtl paint\nmap_Kd paint.png\n")
    shutil.copy("tools/templates/gba/hero.png", game / "models/paint.png")
    song = Song(step_seconds=0.5)
    song.part(11).play("A4 E5")
    song.save(game / "song.mid")
    return game


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def needs(program):
    listing = subprocess.check_output(["readelf", "-d", program], text=True)
    return set(re.findall(r"\(NEEDED\).*\[(.*)\]", listing))


def loudness(samples, start):
    part = samples[round(start * RATE) : round((start + 0.1) * RATE)]
    return (sum(value * value for value in part) / len(part)) ** 0.5


class PackTest(ReelTest):
    def packed_hash(self, pack, *flags):
        return self.hash_of(*flags, program=pack / "play")


class LuaGame(PackTest):
    """One pack, taken from its archive as a player would."""

    @classmethod
    def setUpClass(cls):
        maker = ReelTest()
        maker.setUp()
        cls.addClassCleanup(maker.doCleanups)
        cls.game = game = write_game(maker, NAME)
        (game / ".packignore").write_bytes(
            "\ufeff# Ours\r\nNotes/\r\n!kept.py\r\n**/*.tmp\r\nb/**/d/*.x\r\n".encode()
        )
        names = "notes/a.txt .git/config art.py kept.py run.take b/notes"
        for name in f"{names} a.tmp b/c/a.tmp b/d/a.x b/d/c/d/a.x b/d/c/a.x".split():
            (game / name).parent.mkdir(exist_ok=True, parents=True)
            (game / name).write_text("text")
        (game / "b/late.lua").write_bytes("#!/usr/bin/lua\r\nreturn 'é'".encode("utf-16"))
        (game / "outside").symlink_to(maker.folder)
        (game / "b/circle").symlink_to("..")
        (game / "b/link.py.txt").symlink_to("../art.py")
        cls.made = maker.folder / "out" / f"-{NAME}"
        cls.packing = maker.reel("pack", game, "-o", cls.made)
        with tarfile.open(f"{cls.made}.tar.gz") as archive:
            cls.owners = {(member.uid, member.uname) for member in archive}
            archive.extractall(maker.folder / "player")
        cls.pack = maker.folder / "player" / cls.made.name

    def test_the_archive_is_the_folder_and_nothing_else_is_left(self):
        self.assertEqual(files_in(self.pack), files_in(self.made))
        self.assertEqual(len(list(self.made.parent.iterdir())), 2)
        self.assertEqual(self.owners, {(0, "")})

    def test_it_holds_the_games_files_converted(self):
        models = {f"models/{name}.glb" for name in ("arm.fbx", "arm.dae", "wedge.obj")}
        others = {"main.lua", "kept.py", "b/notes", "b/link.py.txt", "models/paint.png"}
        others |= {"b/d/c/a.x", "b/late.lua"}
        data = self.pack / "data" / NAME
        self.assertEqual(files_in(data), models | others | {"song.mid", "song.mid.ogg"})
        self.assertIn(b"image/png", (data / "models/wedge.obj.glb").read_bytes())
        self.assertRegex(self.packing.stderr, "circle: .* circle.*\n.*outside: .* outside")

    def test_it_gives_the_games_hash_and_takes(self):
        take = self.folder / "run.take"
        flags = ("--ticks", 100, "--seed", 5)
        wanted = self.hash_of("run", self.game, *flags)
        self.assertEqual(self.packed_hash(self.pack, *flags, "--record", take), wanted)
        self.assertNotEqual(self.packed_hash(self.pack, "--ticks", 99, "--seed", 5), wanted)
        self.assertEqual(self.hash_of("replay", take, "--verify"), wanted)
        self.assertEqual(self.hash_of("replay", take, "--verify", "--game", self.game), wanted)
        self.assertEqual(self.reel("replay", take, "--headless", "--game", self.game).stderr, "")
        self.assertIn("is a pack; start its play", self.reel("run", self.pack, status=1).stderr)

    def test_the_song_is_as_loud_as_the_instruments_and_rings_over_its_loop(self):
        flags = ("--headless", "--ticks", 140, "--sound")
        self.reel("run", self.game, *flags, self.folder / "live.wav")
        done = self.reel(*flags, self.folder / "packed.wav", program=self.pack / "play")
        self.assertEqual(done.stderr, "")
        live, packed = (read_sides(self.folder / f"{name}.wav")[0] for name in ("live", "packed"))
        for start in (0.1, 0.6, 1.1, 1.6, 2.1):
            self.assertAlmostEqual(loudness(packed, start) / loudness(live, start), 1, delta=0.1)
        ringing = [amplitude(samples, 1.05, 659.26) for samples in (live, packed)]
        self.assertGreater(ringing[0], 5 * amplitude(live, 0.05, 659.26))
        self.assertAlmostEqual(ringing[1] / ringing[0], 1, delta=0.2)

    def test_every_library_is_there_with_its_notice(self):
        programs = [path for path in (self.pack / "lib").rglob("*") if path.is_file()]
        needed = {name for path in programs for name in needs(path)}
        shipped = {path.name for path in programs} - {"runtime"}
        self.assertEqual({name for name in needed if not re.match(ON_EVERY_MACHINE, name)}, shipped)
        index = (self.pack / "licences/README.txt").read_text()
        notices = dict(re.findall(r"(?m)^(.*?): .*, see (\S+\.txt)", index))
        built_in = {"Reel", "Lua", "cglm", "DejaVu fonts", "FluidR3 instruments"}
        self.assertEqual(set(notices), shipped - {"libmp3lame.so.0"} | built_in)
        texts = {name: (self.pack / "licences" / notices[name]).read_text() for name in notices}
        self.assertIn("Bitstream", texts["DejaVu fonts"])
        self.assertIn("Sam Lantinga", texts["libSDL2-2.0.so.0"])
        self.assertIn("LESSER GENERAL", (self.pack / "licences/common/LGPL-2.1").read_text())
        common = files_in(self.pack / "licences/common")
        self.assertEqual("GPL-3" in common, bool({"LGPL", "LGPL-3"} & common))

    def test_it_has_no_tools_overlays_or_code_under_the_gpl(self):
        names = " ".join(files_in(self.pack / "lib"))
        self.assertNotRegex(names, "readline|fluid|jack|assimp|embree|stdc")
        self.assertNotRegex((self.pack / "licences/README.txt").read_text(), r"\bGPL")
        self.assertNotIn(b"LAME", (self.pack / "lib/libmp3lame.so.0").read_bytes())
        runtime, tool = (self.pack / "lib/runtime").read_bytes(), REEL.read_bytes()
        for text in (
            b"Dashboard",
            b"Redo five seconds",
            b"Frozen at tick",
            b"Makes a working project",
        ):
            self.assertTrue(text in tool and text not in runtime, text)

    def test_it_says_what_is_wrong(self):
        play = {"program": self.pack / "play"}
        self.assertIn("--join", self.reel("--help", **play).stdout)
        self.assertIn("unknown flag", self.reel("--unsafe", status=2, **play).stderr)
        self.assertIn("cannot open a window", self.reel(status=1, **play).stderr)
        manifest = self.pack / "pack.reel"
        text = manifest.read_text()
        self.addCleanup(manifest.write_text, text)
        for changed, cause in (
            (text.replace("version 1", "version 2"), "reel:2:9: the pack has format version 2"),
            (text.replace('game "', 'game "../'), "expected the name of a folder"),
            ("", "the pack is damaged"),
        ):
            manifest.write_text(changed)
            self.assertIn(cause, self.reel("--headless", status=1, **play).stderr)


class CGame(PackTest):
    def test_it_plays_without_its_source_and_joins_the_unpacked_game(self):
        game, pack = self.folder / "walk", self.folder / "pack"
        self.reel("new", game, "--template", "c")
        (pack / "lib").mkdir(parents=True)
        for earlier in ("pack.reel", "lib/runtime", "stale.txt"):
            (pack / earlier).touch()
        self.reel("pack", game, "-o", f"{pack}.tar.gz", "--check", 0)
        self.assertEqual(files_in(pack / "data"), {"walk/game.reel"})
        self.assertFalse((pack / "stale.txt").exists())
        self.environment["CC"] = "cc -O0"
        flags = ("--headless", "--ticks", 30, "--hash")
        host = self.start("run", game, *flags, "--host", "--port", 0)
        address = re.search(r"127\.0\.0\.1:\d+", host.stderr.readline())[0]
        guest = self.reel(*flags, "--join", address, program=pack / "play")
        self.assertEqual(guest.stdout.splitlines()[-1], self.finish(host).stdout.splitlines()[-1])


class Refusals(PackTest):
    def refusal(self, game, *flags):
        before = files_in(self.folder)
        done = self.reel("pack", game, "-o", self.folder / "pack", *flags, status=1)
        self.assertEqual(files_in(self.folder), before)
        return done.stderr

    def test_nothing_of_the_users_is_replaced(self):
        game = self.make_game("print(1)")
        self.assertIn("holds no main.lua", self.refusal(self.folder))
        self.assertIn("inside the other", self.refusal(game, "-o", game / "a/b"))
        self.assertIn("inside the other", self.refusal(game, "-o", self.folder))
        (self.folder / "pack.tar.gz").write_text("the source")
        self.assertIn("pack.tar.gz: is there already", self.refusal(game))
        (self.folder / "pack.tar.gz").unlink()
        self.make_game("print(2)", "pack")
        self.assertIn("is not a pack", self.refusal(game))

    def test_files_that_cannot_be_converted_are_named(self):
        game = self.make_game("print(1)")
        song = b"MThd" + struct.pack(">I", 6)
        for name, content in (("a.fbx", b"text"), ("a.mid", song), ("late.lua", b"x = = 1")):
            (game / name).write_bytes(content)
            self.assertRegex(self.refusal(game), f"(?s)^{name}.*packignore")
            (game / name).unlink()

    def test_a_game_that_needs_a_file_that_is_left_out_is_not_packed(self):
        game = self.make_game('local _, text = pcall(reel.read_text, "a.py") kept = text')
        (game / "a.py").write_text("print()")
        self.assertIn("plays differently in its pack", self.refusal(game))

    def test_nor_is_one_that_draws_such_a_file(self):
        game = self.make_game('function reel.draw() reel.draw_sprite("a.png", { 0, 0 }) end')
        shutil.copy("tools/templates/gba/hero.png", game / "a.png")
        (game / ".packignore").write_text("*.png")
        self.assertRegex(self.refusal(game), "(?s)a.png: no such file.*left out")

    def test_a_failing_game_leaves_no_take(self):
        self.environment["XDG_DATA_HOME"] = str(self.folder / "data")
        self.assertIn("the game fails", self.refusal(self.make_game('error("no")')))

    def test_a_library_with_an_unread_licence_stops_it(self):
        game = self.make_game("const int game;", entry="main.c")
        self.environment["CC"] = "cc -Wl,--no-as-needed -l:libreadline.so.8"
        self.assertRegex(self.refusal(game), "libreadline.so.8: .* licence")


@unittest.skipUnless(IS_LONG, "only in the long run")
class SampleGames(PackTest):
    def test_arena_and_totem(self):
        del self.environment["REEL_SAVE_DIR"]
        for name in ("arena", "totem"):
            with self.subTest(name):
                self.reel("pack", f"games/{name}", "-o", self.folder / name, "--check", 0)
                flags = ("--demo", "--ticks", 300, "--seed", 3)
                wanted = self.hash_of("run", f"games/{name}", *flags)
                self.assertEqual(self.packed_hash(self.folder / name, *flags), wanted)

    @unittest.skipUnless(os.geteuid() == 0 and shutil.which("debootstrap"), "it needs debootstrap")
    def test_packs_play_in_a_fresh_minimal_debian(self):
        root = self.folder / "root"
        query = ["apt-get", "indextargets", "--format", "$(CODENAME) $(REPO_URI)", "Label: Debian"]
        release, mirror = subprocess.check_output(query, text=True).split()[:2]
        self.reel("--variant=minbase", release, root, mirror, program="debootstrap")
        self.reel("new", self.folder / "c", "--template", "c")
        for game in (write_game(self, "lua"), self.folder / "c"):
            self.reel("pack", game, "-o", root / "opt" / game.name, "--check", 0)
            flags = ("--demo", "--ticks", 120, "--sound")
            wanted = self.hash_of("run", game, *flags, self.folder / "sound.wav")
            inside = (root, f"/opt/{game.name}/play", *flags, f"/{game.name}.wav")
            self.assertEqual(self.hash_of(*inside, program="chroot"), wanted)
        self.assertGreater(loudness(read_sides(root / "lua.wav")[0], 0.1), 50)


if __name__ == "__main__":
    unittest.main()
