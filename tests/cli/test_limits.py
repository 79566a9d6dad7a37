"""Every row of docs/limits.md: a reader takes a file at its limit, and refuses one past it."""

import os
import shutil
import unittest
from pathlib import Path

import big_files as big
from big_files import each, nest
from support import BUILD, REEL, ReelTest

IS_LONG = bool(os.environ.get("REEL_TEST_LONG"))
IS_SANITIZED = "REEL_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
DIALOGUE = "Conversation,ID,Character,Line,Next\n"

# The largest size in MiB, and the kinds of file that have it.
SIZES = {
    16: ".reel .scene .weapon .effect .material .mixer .terrain .track .surfaces .car .input .gui"
    " .mid",
    64: ".lua .txt .po .tmx .tmj",
    128: ".csv .xlsx .dialogue",
    256: ".bvh .md5mesh .md5anim .ttf .sprites",
    260: ".save",
    1024: ".glb .gltf .fbx .obj .png .jpg .tga .r16 .wav .ogg .take",
}

# The file, the most of something, its content for a count, and what the refusal says.
COUNTS = [
    ("big.data", 64, lambda n: nest(n, "a {", "}"), "nested too deeply"),
    ("big.scene", 15, big.prefabs, "prefabs nest more than 15"),
    (
        "big.scene",
        1024,
        lambda n: f"entity {{ properties {{ {each(n, 'p@ 1;')} }} }}",
        "1024 properties",
    ),
    ("big.effect", 32, lambda n: "emitter { burst 1 }\n" * n, "at most 32"),
    ("big.material", 8, lambda n: "stage {}\n" * n, "8 stages"),
    ("big.material", 8, lambda n: each(n, "parameter p@\n") + "stage {}", "8 parameters"),
    ("big.material", 23, lambda n: f'stage {{ alpha "{nest(n, "(", ")", "1")}" }}', "too deeply"),
    ("big.mixer", 1024, lambda n: big.mixer(each(n, "parameter p@\n")), "at most 1024"),
    ("big.mixer", 1024, lambda n: big.mixer(each(n, "motion m@ c0\n")), "at most 1024"),
    ("big.mixer", 1024, lambda n: big.mixer(each(n, "layer l@ c0\n")), "at most 1024"),
    ("big.track", 4096, big.track, "3 to 4096 points"),
    (
        "big.surfaces",
        48 - big.BUILT_IN_SURFACES,
        lambda n: each(n, "surface s@ {}\n"),
        "48 surfaces",
    ),
    ("big.map", 256, lambda n: f"size {n} 1\n" + f'row "{"0 " * n}"', "1 to 256 tiles"),
    ("big.gui", 24, lambda n: nest(n, "windowDef w {", "}"), "more than 24 deep"),
    (
        "big.gui",
        200,
        lambda n: big.window("visible " + nest(n - 1, "(", ")", "1")),
        "more than 200 deep",
    ),
    ("big.gui", 4096, lambda n: big.window(each(n, "onTime @ {}\n")), "4096 events"),
    ("big.gui", 64, big.gui_macros, "macros nest more than 64"),
    ("big.gui", 16, big.gui_includes, "more than 16 deep"),
    ("big.gui", 16384, lambda n: big.window(each(n - 1, "windowDef w@ {}\n")), "16384 windows"),
    ("big.gui", 256, lambda n: each(n, "table t@ { { 0, 1 } }\n") + big.window(""), "256 tables"),
    ("big.gltf", 256, lambda n: big.gltf_extras(nest(n - 1, "[", "]")), "more than 256 deep"),
    ("big.bvh", 16384, lambda n: big.bvh(n, 1), "more than 16384 joints"),
    ("big.md5mesh", 16384, lambda n: big.md5_mesh(joints=n), "1 to 16384"),
    ("big.md5mesh", 4096, lambda n: big.md5_mesh(meshes=n), "0 to 4096"),
    ("big.md5mesh", 64, lambda n: big.md5_mesh(weights=n), "1 to 64"),
    ("big.png", 16384, lambda n: big.png(n, 1), "1 to 16384"),
    ("big.wav", 16, lambda n: big.wav(10, n), "1 to 16"),
    ("big.mid", 24 * 3600, lambda n: big.midi(1, n), "over 24 hours"),
    ("big.fnt", 256, lambda n: big.bmfont(page=n - 1), "0 to 255"),
    ("big.fnt", 64, lambda n: big.bmfont_xml(nest(n - 1, "<a>", "</a>")), "nest too deeply"),
    ("big.tmx", 64, lambda n: big.tmx(nest(n - 1, "<a>", "</a>")), "nest too deeply"),
    ("big.xlsx", 64, lambda n: big.xlsx(nest(n - 1, "<a>", "</a>")), "nest too deeply"),
    ("big.xlsx", 1024, lambda n: big.xlsx("", n), "1024 sheets"),
    ("big.xlsx", 1 << 20, lambda n: big.xlsx(f'<row r="{n}"/>'), "too many"),
]

# These take seconds each.
LARGE_COUNTS = [
    ("big.scene", 250000, big.crowd, "at most 250000 entities"),
    ("big.gui", 999999, lambda n: big.window(";" * (n - 12)), "more than 2000000 words"),
    ("big.gltf", 1 << 22, lambda n: big.gltf_extras("[" + "0," * (n - 4) + "0]"), "4194304 values"),
    ("big.gltf", 256 << 20, lambda n: big.gltf().ljust(n), "larger than 256 MiB"),
    ("big.bvh", 1 << 14, lambda n: big.bvh(1024, n), "more than 16777216"),
    ("big.tmx", 1 << 21, lambda n: big.tmx("<a/>" * (n - 6)), "too many elements"),
    ("big.tmx", 4096, lambda n: big.tmx_layer(4096, n), "16777216 in all"),
    ("big.tmx", 6, lambda n: big.tmx_layer(4096, 4096, n), "more than 512 MiB"),
    ("big.tmx", 1 << 20, lambda n: big.tmx_sets(1, n), "1048576"),
    ("big.csv", 1 << 24, lambda n: "a,b\n" * (n // 2) + "c" * (n % 2), "16777216 cells"),
    ("big.xlsx", 127, lambda n: big.xlsx(" " * (1 << 20), n), "at most 128 MiB"),
    ("big.dialogue", 1 << 20, lambda n: DIALOGUE + "a,,b,c,\n" * n, "1048576 lines"),
    ("big.po", 1 << 18, lambda n: each(n, 'msgid "a@"\nmsgstr "b"\n'), "262144 messages"),
    ("big.fnt", 16 << 20, lambda n: big.padded(big.bmfont(), "big.fnt", n), "larger than 16 MiB"),
]


class Limits(ReelTest):
    def read(self, path):
        run = big.read(REEL, path, self.environment)
        self.assertNotRegex(run.errors, "Sanitizer|runtime error:")
        shutil.rmtree(path.parent)
        return run

    def assert_refused(self, path, cause, most_megabytes=1000):
        run = self.read(path)
        self.assertEqual(run.status, 1, run.errors)
        self.assertIn(cause, run.errors)
        self.assertRegex(run.errors, r"\w" + path.suffix)
        if not IS_SANITIZED:
            self.assertLess(run.megabytes, most_megabytes)
        return run

    def test_an_oversized_file_is_refused_unread(self):
        for size, suffixes in SIZES.items():
            for suffix in suffixes.split():
                with self.subTest(suffix):
                    name = "game.reel" if suffix == ".reel" else "big" + suffix
                    path = big.write(self.folder / "game", name, "")
                    os.truncate(path, (size << 20) + 1)
                    self.assert_refused(path, f"is larger than {size} MiB", max(size, 100))

    def check_counts(self, counts):
        for name, most, make, cause in counts:
            with self.subTest(name=name, cause=cause):
                run = self.read(big.write(self.folder / "game", name, make(most)))
                self.assertEqual(run.status, 0, run.errors)
                past = self.assert_refused(
                    big.write(self.folder / "game", name, make(most + 1)), cause
                )
                if counts is LARGE_COUNTS:
                    print(f"{name}, {cause}: {past.seconds:.2f} s, {past.megabytes:.0f} MB")

    def test_counts_and_nesting(self):
        self.check_counts(COUNTS)

    @unittest.skipUnless(IS_LONG, "`make test-long` tries the large ones")
    def test_large_counts(self):
        self.check_counts(LARGE_COUNTS)

    def test_a_models_images_are_measured_before_they_are_decoded(self):
        files = {"big.gltf": big.gltf(images=[{"uri": "a.png"}] * 65), "a.png": big.png(4096, 4096)}
        path = big.write(self.folder / "game", "big.gltf", files)
        self.assert_refused(path, "images[64]: the images so far take more than 4 GB", 100)

    @unittest.skipUnless(IS_LONG, "`make test-long` tries the large ones")
    def test_a_large_model_cannot_earn_more_than_the_most(self):
        count = 3 << 21
        accessors = [{"componentType": 5126, "type": "VEC3", "count": count}] * 20
        mesh = {"primitives": [{"attributes": {"POSITION": i}} for i in range(20)]}
        text = big.gltf(
            accessors=accessors, meshes=[mesh], buffers=[{"byteLength": 4, "uri": "a.bin"}]
        )
        path = big.write(self.folder / "game", "big.gltf", {"big.gltf": text, "a.bin": ""})
        os.truncate(path.with_name("a.bin"), 128 << 20)
        self.assert_refused(path, "meshes and clips take more than 768 MiB")

    def test_assimp_neither_crashes_the_program_nor_takes_its_memory(self):
        whole = Path("tests/cli/data/arm.dae").read_text()
        for old, new, cause in (
            ('joints-array" count="3"', 'joints-array" count=""', "Assimp crashed on it"),
            ('count="25" stride="1"', 'count="25" stride="70000"', "Assimp crashed on it"),
            ('weights count="10"', 'weights count="300000000"', "it expands to far more data"),
        ):
            if IS_SANITIZED and "expands" in cause:
                continue  # The sanitizer's `new` ends the process instead of throwing.
            with self.subTest(new):
                path = big.write(self.folder / "game", "big.dae", whole.replace(old, new))
                self.assert_refused(path, "big.dae: " + cause)

    def test_a_full_world_says_how_to_raise_it(self):
        fillers = {
            "tables": "t[#t + 1] = {}",
            "entities": "reel.spawn {}",
            "bodies": "reel.spawn { shape = 'box', body = 'dynamic' }",
            "ropes": "reel.spawn { rope = { to = { 9, 0, 0 }, segments = 128 } }",
            "waves": "reel.spawn { size = { 99, 1, 99 }, water = { grid = { cell = 0.1 } } }",
            "guis": "reel.open_gui { file = 'a.gui' }",
            "terrain": "t[1] = t[1] or reel.spawn { terrain = {} }\n"
            "t[1]:brush { position = { 99 * i, 0, 0 }, radius = 50 }",
        }
        for name, filler in fillers.items():
            with self.subTest(name):
                game = self.make_game(f"local t = {{}}\nfor i = 1, 1e6 do {filler} end", name)
                (game / "game.reel").write_text("world_memory 6")
                (game / "a.gui").write_text(big.window(each(300, "windowDef w@ {}")))
                errors = self.reel("run", game, "--headless", "--ticks", 1, status=1).stderr
                self.assertIn("its 6 MB; raise world_memory in game.reel", errors)


class Versions(ReelTest):
    FILES = {
        "game.reel": "",
        "big.scene": "entity {}",
        "big.weapon": "damage 1",
        "big.effect": "emitter { burst 1 }",
        "big.material": "stage {}",
        "big.mixer": "model one.gltf\nmotion a c0",
        "big.terrain": "size 8 8",
        "big.track": big.track(5),
        "big.surfaces": "surface moss { grip 0.5 }",
        "big.car": "top_speed 9",
        "big.input": "at 1; tap key:a",
        "big.map": 'size 1 1\nrow "0"',
        "big.gui": big.window(""),
        "big.columns": 'line "Words"',
    }

    def read(self, name, text):
        others = {"one.gltf": big.gltf_clips(1), "big.csv": "Character,Words\nAnn,Hello"}
        path = big.write(self.folder / name, name, others | {name: text})
        return big.read(REEL, path, self.environment)

    def test_every_kind_takes_version_1_and_refuses_2(self):
        for name, text in self.FILES.items():
            with self.subTest(name):
                run = self.read(name, "version 1\n" + text)
                self.assertEqual(run.status, 0, run.errors)
                errors = self.read(name, "version 2\nnovelty {}\n" + text).errors
                self.assertIn(
                    f"{name}:1:9: this file has version 2, and this Reel reads up to 1", errors
                )

    def test_it_is_one_whole_number(self):
        for line in ('version "1.0.3"', "version", "version 1.5", "version 0", "version 1 {}"):
            self.assertIn(
                "1:1: version is that of the file's format", self.read("big.weapon", line).errors
            )
        self.assertIn(
            "already set on line 1", self.read("big.weapon", "version 1; version 1").errors
        )


if __name__ == "__main__":
    unittest.main()
