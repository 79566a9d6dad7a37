"""The record of the API notices what would break a program, and nothing else."""

import shutil
import sys
import unittest
from pathlib import Path

from support import ReelTest

sys.path.insert(0, "tools")
from generator.__main__ import generate  # noqa: E402
from generator.api_list import differences, list_api, list_text  # noqa: E402
from generator.parser import read_api  # noqa: E402

HEADER = """/// Lamps.
#pragma once
/// The most.
#define REEL_MAX_LAMPS 8
/// A world.
typedef struct reel_world reel_world;
/// A kind.
typedef enum reel_bulb {
    /// Warm.
    REEL_BULB_WARM,
    /// Cold.
    REEL_BULB_COLD,
} reel_bulb;
/// A new lamp.
typedef struct reel_lamp_def {
    /// How bright it is. @default 2.5f
    float power;
    /// Its bulb.
    reel_bulb bulb;
    /// Called when it fails. @c_only
    void (*failed)(int hours);
} reel_lamp_def;
/// Makes one. @namespace light
int reel_light_add(reel_world *world, const reel_lamp_def *def, float height);
"""

SUGAR = """-- Dimming.

---Dims.
---@param by fun(old: number): number How much.
function reel.light.dim(by) end
"""

COMMANDS = "reel run DIR\nreel run --ticks N\n"

EVERY_NAME = """
    local function walk(name, values)
        for key, value in pairs(values) do
            print(name .. "." .. key)
            if type(value) == "table" and values == reel then
                walk(name .. "." .. key, value)
            end
        end
    end
    walk("reel", reel)
"""


class Record(ReelTest):
    def facts(self, old="", new=""):
        shutil.rmtree(self.folder)
        for name, text in (("include/reel/reel.h", HEADER), ("src/script/lua/dim.lua", SUGAR)):
            (self.folder / name).parent.mkdir(parents=True)
            (self.folder / name).write_text(text.replace(old, new))
        stubs = generate("code", self.folder)["reel.d.lua"]
        return list_api(read_api(self.folder / "include/reel"), stubs, COMMANDS.replace(old, new))

    def verdict(self, old, new):
        self.assertIn(old, HEADER + SUGAR + COMMANDS)
        return differences(list_text(self.facts()), self.facts(old, new))

    def test_removals_and_changes_fail(self):
        for old, new in (
            ("float height", "double height"),
            ("int reel_light_add", "void reel_light_add"),
            ("@namespace light", "@c_only"),
            ("float power", "float watts"),
            ("2.5f", "3"),
            ("    /// Its bulb.", "    /// New.\n    int size;\n    /// Its bulb."),
            ("    /// Cold.", "    /// New.\n    REEL_BULB_RED,\n    /// Cold."),
            ("REEL_BULB_WARM,", "REEL_BULB_WARM = 4,"),
            ("int hours", "float hours"),
            ("LAMPS 8", "LAMPS 4"),
            ("light.dim", "light.fade"),
            ("): number", "): string"),
            ("--ticks N", "--steps N"),
        ):
            with self.subTest(new):
                self.assertIn("removed or changed", self.verdict(old, new))

    def test_additions_say_how_to_record_them(self):
        for old, added in (
            ("} reel_bulb;", "/// Red.\nREEL_BULB_RED,\n"),
            ("} reel_lamp_def;", "/// Its size.\nint size;\n"),
            ("/// Makes one.", "/// Counts.\nint reel_lamp_count(reel_world *world);\n"),
            ("reel run DIR", "reel run --loud\n"),
        ):
            with self.subTest(added):
                self.assertRegex(self.verdict(old, added + old), r"^(\+ .*\n)+.*ninja -C build api")

    def test_comments_are_free_to_change(self):
        for old in ("How bright it is.", "Warm.", "Makes one.", "Dims.", "How much."):
            self.assertEqual(self.verdict(old, "Other words, (and more)."), "")

    def test_it_has_every_name_that_a_running_game_sees(self):
        seen = self.reel("run", self.make_game(EVERY_NAME), "--headless", "--ticks", 0).stdout
        lines = Path("tests/api.txt").read_text().splitlines()
        recorded = {line.split()[1].rstrip(";") for line in lines if line.startswith("lua ")}
        self.assertIn("reel.camera.set", seen.split())
        self.assertEqual(set(seen.split()) - recorded, set(), "run `ninja -C build api`")


if __name__ == "__main__":
    unittest.main()
