"""The generator, on small headers of its own; and the stubs, under the Lua language server."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ.get("REEL_BUILD", "build")).resolve()
TOOL_PATH = os.pathsep.join([os.environ["PATH"], str(BUILD / "lua-tools/bin")])

OPENING = """/// Lamps.
#pragma once
/// A world.
typedef struct reel_world reel_world;
/// A lamp.
typedef struct reel_lamp {
    /// Its id.
    uint64_t id;
} reel_lamp;
"""

LAMPS = """
/// A new lamp.
typedef struct reel_lamp_def {
    /// How bright it is. @default 2.5f @range 0..9 @unit lm
    float power;
} reel_lamp_def;
/// Makes one. @namespace light
reel_lamp reel_light_add(reel_world *world, const reel_lamp_def *def);
/// Its power.
float reel_lamp_power(reel_world *world, reel_lamp lamp);
/// Sets it.
void reel_lamp_set_power(reel_world *world, reel_lamp lamp, float power);
/// Blinks. @default times=3 @lua flash
void reel_lamp_blink(reel_world *world, reel_lamp lamp, const float *gaps, int count, int times);
/// All of them. @list
int reel_lamps(reel_world *world, reel_lamp *lamps, int capacity);
/// The nearest distance. @maybe
bool reel_nearest(reel_world *world, float *distance);
/// For C. @c_only
void *reel_secret(reel_world *world);
"""


SHORT_FORMS = """
local box = reel.spawn { size = 2, color = "red", rotation = { yaw = 1 }, data = { hits = 0 } }
box.position = { 1, 2, 3 }
box.rotation = { yaw = 1 }
box.scale = 2
box.color = "#f80"
local other = reel.spawn { parent = box }
other:move(other.rotation * other.position:with { y = 0 }:normalized() * 2)
other:move(2 * -other.position + other.scale)
print(other.color.r, other.data.hits, other.scale:length())
"""


class Generator(unittest.TestCase):
    def setUp(self):
        self.project = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.output = self.project / "out"
        for folder in ("include/reel", "src/script/lua"):
            (self.project / folder).mkdir(parents=True)

    def generate(self, declarations, what="code", *flags):
        (self.project / "include/reel/reel.h").write_text(OPENING + declarations)
        command = [sys.executable, "-B", "-m", "generator", what, self.project, self.output, *flags]
        return subprocess.run(command, cwd="tools", capture_output=True, text=True)

    def assert_refused(self, declarations, message):
        result = self.generate(declarations)
        self.assertEqual(result.returncode, 1)
        self.assertIn(message, result.stderr)

    def test_stubs_follow_the_tags(self):
        self.assertEqual(self.generate(LAMPS).stderr, "")
        stubs = (self.output / "reel.d.lua").read_text()
        for expected in (
            "---@field power? number # How bright it is. (default 2.5, 0 to 9, lm)",
            "---@field power number # Its power.",
            "---@return reel.lamp\nfunction reel.light.add(def) end",
            "---@param gaps number[]\n---@param times? integer",
            "function reel_lamp:flash(gaps, times)",
            "---@return reel.lamp[]\nfunction reel.lamps() end",
            "---@return number?\nfunction reel.nearest() end",
        ):
            self.assertIn(expected, stubs)
        self.assertNotIn("secret", stubs)

    def test_an_undocumented_name_fails(self):
        self.assert_refused("void reel_bare(void);", "reel.h:10:6: 'reel_bare' has no /// comment")
        self.assert_refused("/// S.\nstruct reel_s { int bare; };", "'bare' has no /// comment")
        self.assert_refused("#define REEL_BARE 1\n", "'REEL_BARE' has no /// comment")
        (self.project / "src/script/lua/a.lua").write_text("-- A.\n\nfunction reel.bare() end\n")
        self.assert_refused("", "a.lua:3:1: 'reel.bare' has no --- comment")

    def test_what_cannot_be_bound_fails(self):
        self.assert_refused("/// F.\nvoid reel_f(reel_world *w, void *p);", "'p' of reel_f")
        self.assert_refused("/// F.\nvoid reel_f(reel_world *w, int *p);", "tag it @c_only")
        self.assert_refused("/// F. @optional y\nvoid reel_f(reel_world *w, int x);", "names 'y'")
        self.assert_refused("/// F. @list\nvoid reel_f(reel_world *w);", "@list returns int")
        self.assert_refused(LAMPS + "/// F.\nvoid reel_light(reel_world *w);", "another reel.light")

    def test_the_reference_spells_out_callbacks_and_leads_to_other_pages(self):
        (self.project / "include/reel/wire.h").write_text(
            """/// Wires.
            #pragma once
            /// A wire.
            typedef struct reel_wire_def {
                /// Told of a spark; may be NULL.
                int (*sparked)(void *context,
                               float volts);
            } reel_wire_def;
            """
        )
        declarations = "/// Lays one. @c_only\nvoid reel_lay(const reel_wire_def *def);"
        self.assertEqual(self.generate(declarations, "docs").stderr, "")
        pages = self.output / "reference"
        self.assertIn("`int (*)(void *context, float volts)`", (pages / "wire.md").read_text())
        self.assertIn("(wire.md#reel_wire_def)", (pages / "reel.md").read_text())

    def test_check_finds_pages_that_are_out_of_date(self):
        self.assertEqual(self.generate(LAMPS, "docs").returncode, 0)
        self.assertIn(
            "`lamp:flash(gaps, [times = 3])`", (self.output / "cheat-sheet.md").read_text()
        )
        self.assertEqual(self.generate(LAMPS, "docs", "--check").returncode, 0)
        edited = LAMPS.replace("Blinks.", "Winks.")
        self.assertIn("reel.md: out of date", self.generate(edited, "docs", "--check").stderr)
        self.assertIn("Blinks.", (self.output / "reference/reel.md").read_text())


class Stubs(unittest.TestCase):
    def test_right_code_passes_and_mistakes_do_not(self):
        server = shutil.which("lua-language-server", path=TOOL_PATH)
        if not server:
            self.skipTest("lua-language-server is not installed")
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        folder = scratch / "game"
        folder.mkdir()
        shutil.copy(BUILD / "generated/reel.d.lua", folder)
        shutil.copy("examples/timers/main.lua", folder)
        (folder / "short_forms.lua").write_text(SHORT_FORMS)
        (folder / "mistakes.lua").write_text("reel.spawn():mvoe()\nreel.spawn { shape = 'boxx' }\n")
        report = scratch / "report.json"
        places = [f"--logpath={scratch}/log", f"--metapath={scratch}/meta"]
        flags = ["--check_format=json", f"--check_out_path={report}"]
        subprocess.run([server, f"--check={folder}", *places, *flags], capture_output=True)
        found = {
            Path(file).name: [
                f"{item['range']['start']['line'] + 1}: {item['code']}" for item in items
            ]
            for file, items in json.loads(report.read_text()).items()
        }
        self.maxDiff = None
        found["mistakes.lua"].sort()
        self.assertEqual(found, {"mistakes.lua": ["1: undefined-field", "2: assign-type-mismatch"]})


if __name__ == "__main__":
    unittest.main()
