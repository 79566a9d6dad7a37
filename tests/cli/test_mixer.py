"""Mixers from Lua, and `reel view` as it tunes one."""

import json
import re
import shutil
import unittest

from support import ReelTest

SIZE = ("--headless", "--size", "160x90")


class Mixer(ReelTest):
    def setUp(self):
        super().setUp()
        self.game = self.make_game("")
        shutil.copy("examples/mixer/ranger.glb", self.game)

    def test_a_mixer_in_lua_plays_as_the_same_one_in_a_file(self):
        (self.game / "a.mixer").write_text(
            "parameter v { smoothing 0.2 }; start Idle; transition Move { when v; fade 0 }\n"
            "motion Move { x_by v; blend Walk; blend Run { x 1 }; warp 0.5 0.4; event step 0.5 }\n"
            "layer top Aim { part chest; bone head 0 }"
        )
        script = """
            local a, b
            function reel.load()
                a, b = reel.spawn { model = "ranger.glb" }, reel.spawn { model = "ranger.glb" }
                a:load_mixer("a.mixer")
                b:set_mixer {
                    parameters = { { name = "v", smoothing = 0.2 } },
                    start = "Idle",
                    transitions = { { to = "Move", when = "v", fade = 0 } },
                    motions = { {
                        name = "Move", x_by = "v", warp = { { 0.5, 0.4 } },
                        blend = { { motion = "Walk" }, { motion = "Run", x = 1 } },
                        events = { { name = "step", time = 0.5 } },
                    } },
                    layers = { {
                        name = "top", motion = "Aim", part = "chest",
                        bones = { { bone = "head", weight = 0 } },
                    } },
                }
            end
            function reel.tick()
                a:set_mix("v", 0.5)
                b:set_mix("v", 0.5)
                for _, node in ipairs(a:nodes()) do
                    assert(a:node_rotation(node) == b:node_rotation(node), node)
                end
                if b:clip_event("step") then print(b:clip(), a:clip_events()[1]) end
            end
            """
        result = self.reel("run", self.make_game(script), "--headless", "--ticks", 100)
        self.assertEqual(result.stdout.split(), ["Move", "step"] * 2)

    def view(self, name, script, *more):
        (self.folder / "input").write_text(script)
        self.reel("view", self.game / name, *SIZE, "--input", self.folder / "input", *more)

    def test_a_slider_and_save_change_one_number_of_the_file(self):
        path = self.game / "a.mixer"
        text = b"// Mine.\r\nmodel ranger.glb\r\nstart Walk\r\nmotion Walk%s // Slow.\r\n"
        path.write_bytes(text % b"")
        clicks = [(1000, 217), (1220, 243), (1090, 191)]
        script = "".join(
            f"wait 3; point {x} {y}; wait 1; hold mouse:left; wait 2; release mouse:left\n"
            for x, y in clicks
        )
        self.view("a.mixer", script, "--ticks", 24)
        self.assertEqual(re.sub(rb"2\.\d+", b"N", path.read_bytes()), text % b" { speed N }")

    def test_each_aid_changes_the_picture(self):
        pictures = set()
        for key in "xgtsw":
            shot = self.folder / "shot.png"
            more = ("--clip", "Run", "--ticks", 12, "--screenshot", shot)
            self.view("ranger.glb", f"at 1; tap key:{key}", *more)
            pictures.add(shot.read_bytes())
        self.assertEqual(len(pictures), 5)

    def test_inspect_checks_a_mixer_against_its_model(self):
        facts = json.loads(self.reel("inspect", "examples/mixer/ranger.mixer", "--json").stdout)
        self.assertEqual(facts["motions"], ["Move", "Leap", "Tilt", "Aiming"])
        (self.game / "a.mixer").write_text("model ranger.glb\nstart Wlak\n")
        result = self.reel("inspect", self.game / "a.mixer", status=1)
        self.assertIn("a.mixer:2:1: the model has no clip 'Wlak'", result.stderr)


if __name__ == "__main__":
    unittest.main()
