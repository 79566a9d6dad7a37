"""What a newcomer gets wrong has a message that says what to do, and what they expect works."""

import json
import os
import re
import shutil
import unittest
from pathlib import Path

from art_files import decode_png
from support import ReelTest


class Slips(ReelTest):
    def run_lua(self, script, files=(), ticks=0, flags=()):
        game = self.make_game(script)
        for name, source in dict(files).items():
            (game / name).write_bytes(source.read_bytes() if isinstance(source, Path) else source)
        result = self.reel("run", game, "--headless", "--ticks", ticks, *flags)
        self.assertEqual(result.stderr, "")
        return result.stdout.splitlines()

    def assert_errors(self, slips, files=()):
        script = "".join(f"print(select(2, pcall(function() {code} end)))\n" for code in slips)
        messages = self.run_lua(script, files)
        self.assertEqual(len(messages), len(slips))
        for (code, wanted), message in zip(slips.items(), messages):
            with self.subTest(code):
                self.assertIn(wanted, message)

    def test_hints(self):
        self.assert_errors(
            {
                'reel.spawn { tags = { "a" } }': 'write tags = "enemy flying"',
                "reel.spawn { agent = {} }": "call entity:add_agent",
                "reel.spawn { radius = 2 }": "a shape takes a size",
                "reel.spawn { character = true }": "write {} for the defaults",
                'reel.spawn { vehicle = "x.car" }': "goes in vehicle_file",
                'reel.spawn { tile_set = "a.tsx" }': "it goes inside 'terrain'",
                "reel.spawn { sensor = true }": "it goes inside 'collider'",
                "reel.spawn { colour = 1 }": "did you mean 'color'?",
                'reel.spawn { terrain = { tile_set = "a.tiles" } }': "`reel tiles a.tiles` writes",
                'reel.spawn({ sprite = "a.sprites" }):play("Walk")': "play_sprite",
                'reel.effect.play("builtin:explosoin", {})': "did you mean 'builtin:explosion'?",
                'reel.effect.play("builtin:blood", {})': "effect; there are bubbles, droplets",
                'reel.effect.play("smoke", {})': "did you mean 'builtin:smoke'?",
                'reel.surface.number("asphalt")': "'asphalt'; there are tarmac, ",
                'reel.spawn { collider = { surface = "ice" } }': "reel.surface.number(name)",
                'reel.save.write("c:one")': "'c:one' is not a name in the save folder, which",
                'reel.load_scene("a.scene")': "a.scene:1:10: unknown name 'sensor' (it goes inside",
            },
            {
                "a.sprites": Path("examples/depth_sprites/oak.sprites"),
                "a.scene": b"entity { sensor true }",
            },
        )

    def test_a_part_of_a_weapon_needs_what_switches_it_on(self):
        self.assert_errors(
            {
                'reel.spawn({}).weapon = "a.weapon"': "a.weapon:2:1: light needs an intensity",
                'reel.spawn({}).weapon = "b.weapon"': "b.weapon:1:1: splash needs a radius",
                'reel.weapon.define("c", { projectile = { bounce = 1 } })': "needs a speed",
                'reel.weapon.define("d", { splash = { radius = 0 } }) error("ok")': "ok",
            },
            {"a.weapon": b"rate 2\nlight { color red }", "b.weapon": b"splash { damage 50 }"},
        )
        errors = self.reel("inspect", self.folder / "game/a.weapon", status=1).stderr
        self.assertIn("light needs an intensity", errors)

    def test_data_files_have_the_colours_of_lua(self):
        scene = b'entity "A" { color Orange }\nentity "B" { color #f80 }'
        script = """
            reel.load_scene("a.scene")
            local function same(name, color)
                return reel.find(name).color == reel.spawn({ color = color }).color
            end
            print(same("A", "#f7882f"), same("B", "#ff8800"))
            print(pcall(reel.load_scene, "b.scene"))
            reel.define_material("named", "stage { color orange }")
            print(pcall(reel.define_material, "wrong", "stage { color orage }"))
        """
        lines = self.run_lua(script, {"a.scene": scene, "b.scene": b"sun { color ornage }"})
        self.assertEqual(lines[0], "true\ttrue")
        self.assertRegex(lines[1], r"b.scene:1:13: color must be a colour.*mean 'orange'")
        self.assertRegex(lines[2], "^false")

    def test_mass_friction_and_restitution_can_be_set(self):
        script = """
            reel.spawn { shape = "plane", size = 200, body = "static" }
            local heavy = reel.spawn { position = { 0, 0.5, 0 }, mass = 10 }
            local slider = reel.spawn { position = { 5, 0.5, 0 }, mass = 10 }
            local saved = reel.spawn { position = { x = -9 }, mass = 1, saved = true, name = "A" }
            local ball = reel.spawn { shape = "sphere", position = { 10, 5.5, 0 }, mass = 1 }
            ball.restitution = 0.8
            saved.mass, saved.friction = 7, 0
            print(select(2, pcall(function() heavy.mass = 0 end)))
            reel.start(function()
                reel.save.write("one")
                reel.wait(1)
                heavy.mass = 40
                heavy:add_impulse { y = 80 }
                print(heavy.velocity.y)
                slider.friction, slider.velocity = 0.015, { z = 5 }
                reel.wait_until(function() return ball.velocity.y > 0 end)
                print(ball.velocity.y)
                reel.wait(1)
                local before = slider.velocity.z
                reel.wait(1)
                print(before - slider.velocity.z)
                reel.save.load("one")
            end)
            function reel.loaded() print(reel.find("A").mass, reel.find("A").friction) end
        """
        refusal, kicked, bounced, slowed, loaded = self.run_lua(script, ticks=220)
        self.assertIn("mass must be from", refusal)
        self.assertAlmostEqual(float(kicked), 80 / 40, delta=0.01)
        self.assertAlmostEqual(float(bounced), 0.8 * (2 * 9.81 * 5) ** 0.5, delta=0.4)
        self.assertAlmostEqual(float(slowed), (0.015 * 0.6) ** 0.5 * 9.81, delta=0.03)
        self.assertEqual([float(number) for number in loaded.split()], [7, 0])

    def test_a_car_is_built_from_shapes_or_from_nothing(self):
        script = """
            reel.spawn { shape = "plane", size = 200, body = "static" }
            local wheels = {}
            for i = 0, 3 do
                wheels[i + 1] = { position = { i % 2 * 2 - 1, 0.33, i < 2 and 1 or -1 } }
            end
            local bare, built = reel.spawn { position = { x = 9 } }, reel.spawn { position = {} }
            reel.spawn { parent = built, shape = "box", size = { 2, 1, 5 }, position = { y = 1 },
                         rotation = {} }
            bare:add_vehicle({}, wheels)
            built:add_vehicle({}, wheels)
            reel.draw_text("Go", {}, { padding = 4 })
            print(reel.physics.raycast({ 0, 1, 9 }, { 0, 1, 0 }).point.z)
            reel.after(0.5, function() print(bare:vehicle().grounded, built:vehicle().grounded) end)
        """
        nose, grounded = self.run_lua(script, ticks=40)
        self.assertAlmostEqual(float(nose), 2.5, delta=0.01)
        self.assertEqual(grounded, "4\t4")

    def test_joints_move_alike_with_the_locks_of_a_2d_game(self):
        script = """
            local cases = {
                { kind = "hinge", axis = { z = 1 }, at = { x = -0.3 } },
                { kind = "hinge", axis = { z = -1 }, at = { -3, 1, 0 } },
                { kind = "slider", axis = { 1, 2, 0 }, at = {} },
                { kind = "ball", axis = { 1, 1, 0 }, at = { x = 2 } },
            }
            for row, case in ipairs(cases) do
                local function drop(x, locks)
                    local start = reel.vec3(x, row * 20, 0)
                    local plank = reel.spawn { size = { 2, 0.3, 1 }, position = start,
                                               rotation = { roll = row - 1 }, physics = locks }
                    local anchor = start + case.at
                    plank:join(nil, { kind = case.kind, axis = case.axis, anchor = anchor })
                    return function() return plank.position - start end
                end
                local free = drop(0, {})
                local flat = drop(20, { lock_position = "z", lock_rotation = "xy" })
                reel.after(0.5, function() print(free():length(), free():distance(flat())) end)
            end
        """
        lines = self.run_lua(script, ticks=35)
        self.assertEqual(len(lines), 4)
        for moved, apart in (map(float, line.split()) for line in lines):
            self.assertGreater(moved, 0.2)
            self.assertLess(apart, 0.005)

    def test_scattered_shapes_stand_on_the_ground(self):
        script = """
            local posts = { shape = "box", size = { 4, 3, 4 }, scale = 1, spacing = 2,
                            color = "#f00" }
            reel.spawn { terrain = { size = 16, height = 0, scatter = { posts } } }
            reel.sun { shadow_distance = 0 }
            reel.camera.set { position = { 0, 2, 100 }, target = { 0, 2, 0 }, fov = 0.04 }
            print(select(2, pcall(reel.spawn, { terrain = { scatter = { { spacing = 2 } } } })))
        """
        picture = self.folder / "posts.png"
        flags = ["--size", "16x16", "--quality", "low", "--screenshot", picture]
        self.assertIn("it needs a model or a shape", self.run_lua(script, flags=flags)[0])
        rows = decode_png(picture.read_bytes())
        red = [row[8][0] > 2 * row[8][2] for row in rows]
        self.assertEqual(red[:3] + red[5:15], [False] * 3 + [True] * 10)

    def test_a_tool_names_the_kind_of_file_that_it_was_given_and_those_that_it_takes(self):
        for command, name, wanted in (
            ("bake ao", "a.png", "is an image, and `reel bake ao` takes a model or a scene"),
            ("bake megatexture", "a.glb", "is a model, and `reel bake megatexture` takes an image"),
            ("sprites", "a.scene", "is a scene, and `reel sprites` takes a model"),
            ("tiles", "a.tmx", "is a map, and `reel tiles` takes a .tiles file"),
            ("report", "main.lua", "is a program, and `reel report` takes the .take files"),
            ("view", "a.weapon", "`reel inspect` reads it"),
        ):
            with self.subTest(command):
                (self.folder / name).write_text("nothing")
                errors = self.reel(*command.split(), self.folder / name, status=1).stderr
                self.assertRegex(errors, f"^[^\n]*/{name}: .*{re.escape(wanted)}.*\n$")

    def test_a_wrong_clip_for_sprites(self):
        model = shutil.copy("examples/mixer/ranger.glb", self.folder)
        for clips, wanted in (("Run,walk", "did you mean 'Walk'?"), ("Crouch", "has Idle, Walk, ")):
            self.assertIn(wanted, self.reel("sprites", model, "--clips", clips, status=1).stderr)


class EveryKindOfFile(ReelTest):
    """Each file, and facts that can be counted in it."""

    FILES = {
        "a.car": ("mass 2 t; top_speed 72 km/h; drive all", {"mass": 2000, "top_speed": 20}),
        "a.track": (
            "".join(f"point {{ position {x} 0 {z} }}\n" for x, z in ((90, 0), (0, 90), (-90, 0))),
            {"points": 3, "shortcuts": 0},
        ),
        "parts/a.scene": (
            'entity "Top" { shape box; body static; entity { prefab parts/b.scene } }',
            {"entities": 2, "top": ["Top"], "bodies": 1},
        ),
        "a.tiles": ("size 8; variants 1\nground sand { image sand.png }", {"grounds": ["sand"]}),
        "a.map": ('size 2 1\nrow "3 ."\nobject gem 0.5 0.5', {"width": 2, "pits": 1, "objects": 1}),
        "game.reel": ("tick_rate 30", {"tick_rate": 30, "entries": ["tick_rate"]}),
    }

    def setUp(self):
        super().setUp()
        (self.folder / "parts").mkdir()
        (self.folder / "parts/b.scene").write_text("entity { shape cone }")
        shutil.copy("examples/tiles/art/sand.png", self.folder)
        for name, (text, _) in self.FILES.items():
            (self.folder / name).write_text(text)

    def test_inspect(self):
        for name, (text, wanted) in self.FILES.items():
            with self.subTest(name):
                facts = json.loads(self.reel("inspect", self.folder / name, "--json").stdout)
                self.assertEqual({key: facts[key] for key in wanted}, wanted)

    @unittest.skipUnless(os.environ.get("REEL_TEST_LONG"), "it draws")
    def test_view_frames_what_it_shows(self):
        picture = self.folder / "frame.png"
        flags = ["--headless", "--size", "64x36", "--quality", "low", "--screenshot", picture]
        (self.folder / "far.scene").write_text(
            "entity { entity { shape box; color #f00; position 900 0 0 } }"
        )
        (self.folder / "a.track").write_text(
            self.FILES["a.track"][0] + "paint #f00; stripes #f00; fence_height 9"
        )
        for name in ("far.scene", "a.track"):
            self.reel("view", self.folder / name, *flags)
            pixels = [pixel for row in decode_png(picture.read_bytes()) for pixel in row]
            self.assertTrue(20 < sum(red > 2 * green for red, green, *_ in pixels) < 1000, name)

    def test_view(self):
        for name, (text, _) in list(self.FILES.items())[:-1]:
            with self.subTest(name):
                path = self.folder / name
                self.reel("view", path, "--headless", "--ticks", 3)
                path.write_text(text + "\nnonsense 1")
                errors = self.reel("view", path, "--headless", status=1).stderr
                self.assertRegex(errors, rf"{name}:\d:1: .*nonsense")


if __name__ == "__main__":
    unittest.main()
