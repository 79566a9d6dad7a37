"""`reel bake ao`, against closed forms and Khronos's validator."""

import math
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from art_files import Glb, decode_png, write_png
from support import ReelTest

CONTENT = Path("../shared/content")
LIMIT = 0.02


def grid(side, place):
    """The quads of a surface. `place` takes two numbers from 0 to 1."""
    steps = [(0, 0), (0, 1), (1, 1), (1, 0)]
    return [
        [place((i + a) / side, (j + b) / side) for a, b in steps]
        for i in range(side)
        for j in range(side)
    ]


def floor(side=1, left=-2):
    return grid(side, lambda u, v: (left + (2 - left) * u, 0, 4 * v - 2))


def ball(side=48, height=1.5):
    def place(u, v):
        ring = math.sin(math.pi * v)
        turn = -2 * math.pi * u
        return ring * math.cos(turn), height + math.cos(math.pi * v), ring * math.sin(turn)

    return grid(side, place)


def under_ball(x, z):
    """A ball of radius 1 that is wholly above the horizon hides cos(angle) / distance squared."""
    return 1 - 1.5 / math.hypot(x, 1.5, z) ** 3


WALL = [[(0, 0, 50), (0, 0, -50), (0, 50, -50), (0, 50, 50)]]


def by_wall(x, length):
    """Rays of this length reach the wall through a segment of the unit disc."""
    ratio = min(x / length, 1)
    return 1 - (math.acos(ratio) - ratio * math.sqrt(1 - ratio * ratio)) / math.pi


def weights_in(corners, x, z):
    def area(a, b):
        return (a[0] - x) * (b[2] - z) - (a[2] - z) * (b[0] - x)

    parts = [area(corners[(i + 1) % 3], corners[(i + 2) % 3]) for i in range(3)]
    return [part / sum(parts) for part in parts]


def filtered(image, u, v):
    x, y = u * len(image[0]) - 0.5, v * len(image) - 0.5
    left, top = math.floor(x), math.floor(y)
    taps = [
        (image[top + j][left + i], (1 - abs(x - left - i)) * (1 - abs(y - top - j)))
        for i in (0, 1)
        for j in (0, 1)
    ]
    return [sum(texel[channel] * weight for texel, weight in taps) / 255 for channel in range(3)]


def on_floor(glb, use):
    """A function that reads a map as a renderer would, at a point of the plane y = 0."""
    image = glb.image(use)
    triangles = [
        corners
        for corners in glb.triangles("POSITION", f"TEXCOORD_{use.get('texCoord', 0)}")
        if all(position[1] == 0 for position, _ in corners)
    ]

    def read(x, z):
        for corners in triangles:
            weights = weights_in([position for position, _ in corners], x, z)
            if min(weights) > -1e-6:
                u, v = (sum(w * uv[i] for w, (_, uv) in zip(weights, corners)) for i in (0, 1))
                return filtered(image, u, v)
        raise AssertionError(f"no floor at {x}, {z}")

    return read


def linear(value):
    return value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4


class Bake(ReelTest):
    def model(self, quads, name="model.obj", uv_at=None, texture=None):
        lines = []
        if texture:
            (self.folder / "paint.mtl").write_text(f"newmtl a\nKd 1 1 1\nmap_Kd {texture.name}\n")
            lines += ["mtllib paint.mtl", "usemtl a"]
        for quad in quads:
            lines += ["v %f %f %f" % corner for corner in quad]
            lines += ["vt %f %f" % uv_at(corner) for corner in quad if uv_at]
            lines.append("f -4/-4 -3/-3 -2/-2 -1/-1" if uv_at else "f -4 -3 -2 -1")
        path = self.folder / name
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path

    def bake(self, source, *flags):
        self.reel("bake", "ao", source, *flags)
        return Glb(source.with_suffix(".ao.glb"))

    def light_map(self, quads, *flags):
        glb = self.bake(self.model(quads), "--size", 96, *flags)
        use = glb.json["materials"][-1]["occlusionTexture"]
        self.assertEqual(use["texCoord"], 1)
        read = on_floor(glb, use)
        return lambda x, z: read(x, z)[0]

    def floor_colors(self, quads, *flags):
        glb = self.bake(self.model(quads), "--into", "vertices", *flags)
        corners = {corner for tri in glb.triangles("POSITION", "COLOR_0") for corner in tri}
        return [(x, z, color) for (x, y, z), color in corners if y == 0 and abs(z) <= 2]

    def test_an_open_plane_is_white_to_its_edges(self):
        light = self.light_map(floor(), "--samples", 16)
        for x in (-2, -1, 0.3, 2):
            self.assertEqual([round(light(x, z), 3) for z in (-2, 0, 2)], [1, 1, 1])

    def test_the_foot_of_a_wall(self):
        for length in (1.5, 20):
            for x, _, color in self.floor_colors(floor(8, 0) + WALL, "--length", length):
                self.assertAlmostEqual(color[0], by_wall(x, length), delta=LIMIT)
        low_wall = [[(0, 0, 4), (0, 0, -4), (0, 1.5, -4), (0, 1.5, 4)]]
        light = self.light_map(floor(1, 0) + low_wall, "--length", 1.5)
        for x in (0, 0.1, 0.5, 1, 1.4, 2):
            self.assertAlmostEqual(light(x, 0.4), by_wall(x, 1.5), delta=LIMIT)

    def test_a_ball_over_a_plane(self):
        light = self.light_map(floor() + ball(), "--length", 9)
        for x in range(-8, 9):
            for z in range(-8, 9):
                self.assertAlmostEqual(light(x / 4, z / 4), under_ball(x / 4, z / 4), delta=LIMIT)

    def test_a_dome_lights_a_floor_as_the_sky_does_and_a_wall_by_half(self):
        light = self.light_map(floor() + ball(), "--dome", 64)
        for x in (-2, -1, 0, 0.5):
            self.assertAlmostEqual(light(x, 0), under_ball(x, 0), delta=LIMIT)
        for angle, expected in ((90, 0.5), (180, 1)):
            flags = ["--into", "vertices", "--dome", 64, "--dome-angle", angle]
            for corners in self.bake(self.model(WALL), *flags).triangles("COLOR_0"):
                self.assertAlmostEqual(corners[0][0][0], expected, delta=LIMIT)

    def test_rays_pass_through_what_is_mostly_clear(self):
        source = self.model(floor(1, 0) + WALL)
        text = source.read_text().replace("\nv 0.000000 0.000000 50", "\nusemtl a\nv 0 0 50")
        source.write_text("mtllib glass.mtl\n" + text)
        for alpha, expected in ((0.3, 1), (0.7, 0.5)):
            (self.folder / "glass.mtl").write_text(f"newmtl a\nd {alpha}\n")
            glb = self.bake(source, "--into", "vertices", "--length", 20)
            foot = [
                c for tri in glb.triangles("POSITION", "COLOR_0") for p, c in tri if p == (0, 0, 2)
            ]
            self.assertAlmostEqual(foot[0][0], expected, delta=LIMIT)

    def test_spread_and_colour(self):
        flags = ["--length", 20, "--spread", 2, "--color", "#ff0000"]
        for x, _, color in self.floor_colors(floor(2, 0) + WALL, *flags):
            self.assertEqual(color[0], 1)
            self.assertAlmostEqual(color[1], by_wall(x, 20) ** 2, delta=LIMIT)

    def test_what_lies_under_a_solid_does_not_leak_out(self):
        scene = self.folder / "room.scene"
        scene.write_text(
            "entity { shape plane; size 4 1 4 }\n"
            "entity { shape box; size 1.03 2 6; position -0.515 1 0 }\n"
            "entity { shape box; size 1 2 6; position -1.53 1 0 }\n"
        )
        glb = self.bake(scene, "--size", 96, "--length", 1.5)
        read = on_floor(glb, glb.json["materials"][0]["occlusionTexture"])
        self.assertAlmostEqual(read(0, 0)[0], 0.5, delta=0.12)
        self.assertAlmostEqual(read(-0.25, 0)[0], 0.5, delta=0.12)

    def test_dirt_gathers_in_corners_through_a_mask(self):
        mask = write_png(self.folder / "mask.png", 2, 64, lambda x, y: [255 * (y < 32)] * 3)
        quads = floor(4, 0) + [[(0, 0, 4), (0, 0, -4), (0, 3, -4), (0, 3, 4)]]
        flags = ["--length", 1, "--color", "ffffff", "--dirt-color", "ff0000"]
        for x, z, color in self.floor_colors(quads, *flags, "--mask", mask):
            if z != 0:
                expected = 1 - 2 * (1 - by_wall(x, 1)) * (z < 0)
                self.assertAlmostEqual(color[1], expected, delta=0.06)
        colors = self.floor_colors(floor(16, 0) + WALL, *flags, "--dirt", 1, "--dirt-size", 0.7)
        foot = [color[1] for x, _, color in colors if x == 0]
        self.assertGreater(max(foot) - min(foot), 0.5)
        self.assertEqual({color[1] for x, _, color in colors if x > 1}, {1})

    def test_colour_maps_are_darkened_in_place_or_laid_out_anew(self):
        paint = write_png(self.folder / "paint.png", 48, 48, lambda x, y: (255, 255 * (x < 24), 0))
        quads = floor(1, 0) + [[(0, 0, 2), (0, 0, -2), (0, 2, -2), (0, 2, 2)]]
        layouts = {
            48: lambda p: (0.5 + (p[0] - p[1]) / 4.4, 0.5 + p[2] / 4.4),
            64: lambda p: (0.5 + (p[0] + p[1]) / 4.4, 0.5 + p[2] / 4.4),
        }
        for side, uv_at in layouts.items():
            source = self.model(quads, uv_at=uv_at, texture=paint)
            glb = self.bake(source, "--into", "color", "--size", 64, "--length", 1)
            use = glb.json["materials"][-1]["pbrMetallicRoughness"]["baseColorTexture"]
            self.assertEqual((len(glb.image(use)), len(glb.json["images"])), (side, 1))
            for x in (0.2, 0.6, 1.5):
                red, green, _ = on_floor(glb, use)(x, 0)
                self.assertAlmostEqual(linear(red), by_wall(x, 1), delta=LIMIT)
                self.assertEqual(green, 0)

    def test_new_uvs_never_overlap_even_on_a_ramp_that_winds_over_itself(self):
        def ramp(u, v):
            return (1 + v) * math.cos(-14 * u), u, (1 + v) * math.sin(-14 * u)

        glb = self.bake(self.model(grid(14, ramp) + ball(10, 5)), "--size", 128, "--samples", 1)
        owners = {}
        for index, corners in enumerate(glb.triangles("TEXCOORD_1")):
            flat = [(u * 256, 0, v * 256) for ((u, v),) in corners]
            xs, zs = [p[0] for p in flat], [p[2] for p in flat]
            self.assertTrue(min(xs + zs) >= 4 and max(xs + zs) <= 252)
            a, b, c = flat
            if abs((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])) < 0.01:
                continue
            for x in range(int(min(xs)), int(max(xs)) + 1):
                for z in range(int(min(zs)), int(max(zs)) + 1):
                    if min(weights_in(flat, x + 0.3, z + 0.4)) > 0.01:
                        self.assertEqual(owners.setdefault((x, z), index), index)
        self.assertGreater(len(owners), 0.25 * 256 * 256)

    def test_normals_and_occlusion_come_from_a_detailed_model(self):
        def height(x, z):
            return 0.15 * math.sin(3 * x) + 0.1 * math.sin(2 * z)

        waves = grid(60, lambda u, v: (6 * u - 3, height(6 * u - 3, 6 * v - 3), 6 * v - 3))
        high = self.model(waves + ball(24), "high.obj")
        glb = self.bake(self.model(floor()), "--high", high, "--size", 64, "--length", 9)
        material = glb.json["materials"][-1]
        read = on_floor(glb, material["normalTexture"])
        (((tx, _, tz, side),), _, _) = next(glb.triangles("TANGENT"))
        for x, z in ((-1, 0.2), (0, 0), (1.1, -1.5), (0.5, 1.6)):
            right, up, out = (2 * value - 1 for value in read(x, z))
            slopes = [(right * tx + up * side * tz) / out, (right * tz - up * side * tx) / out]
            self.assertAlmostEqual(slopes[0], -0.45 * math.cos(3 * x), delta=0.06)
            self.assertAlmostEqual(slopes[1], -0.2 * math.cos(2 * z), delta=0.06)
        self.assertLess(on_floor(glb, material["occlusionTexture"])(0, 0)[0], 0.65)
        far = self.model(ball(6, 50), "far.obj")
        failed = self.reel("bake", "ao", self.folder / "model.obj", "--high", far, status=1)
        self.assertRegex(failed.stderr, "model.obj: no part of .*far.obj is within .* --reach")

    def test_a_game_draws_a_scenes_bake_and_its_rules_do_not_notice(self):
        game = self.make_game(
            """
            function reel.load()
                reel.load_scene("levels/pit.scene", { position = { 5, 0, 0 } })
                reel.sun { intensity = 0 }
                reel.camera.set { position = { 5, 5, 0 }, target = { 5, 0, 0 }, up = { 0, 0, -1 },
                                  height = 4 }
            end
            """
        )
        (game / "levels").mkdir()
        (game / "grey.material").write_text("stage { color #909090; mapping world }")
        scene = game / "levels/pit.scene"
        rest = (
            "entity { shape box; size 1 3 8; position -2.5 1 0; properties { bake shade } }\n"
            "entity { shape box; size 1 3 8; position 2.5 1 0; body kinematic }\n"
        )
        scene.write_text("entity { shape plane; size 4 1 4; material grey.material }\n" + rest)

        def play():
            shot = self.folder / "shot.png"
            state = self.hash_of("run", game, "--ticks", 1, "--size", "16x16", "--screenshot", shot)
            row = decode_png(shot.read_bytes())[8]
            return state, row[14][1] - row[1][1]

        plain = play()
        self.assertEqual(len(self.bake(scene, "--size", 32).json["meshes"]), 1)
        baked = play()
        self.assertEqual(baked[0], plain[0])
        self.assertLess(abs(plain[1]), 3)
        self.assertGreater(baked[1], 12)
        scene.write_text("entity { shape plane; size 5 1 5; material grey.material }\n" + rest)
        self.assertLess(abs(play()[1]), 3)

    def test_many_files_the_same_bytes_and_no_input_overwritten(self):
        first, second = self.model(floor() + ball(6), "тень 1.obj"), self.model(WALL, "b.obj")
        flags = ["--size", 48, "--samples", 8, "--dirt", 1]
        out, again = self.folder / "out", self.folder / "again.glb"
        done = self.reel("bake", "ao", first, "no.glb", second, "--output", out, *flags, status=1)
        self.assertRegex(done.stderr, r"(?s)1.obj: 100%\n.*no.glb: .*b.obj: 100%")
        self.reel("bake", "ao", first, "--output", again, "--threads", 1, *flags)
        before = again.read_bytes()
        self.assertEqual((out / "тень 1.ao.glb").read_bytes(), before)
        (self.folder / "link.glb").symlink_to(again)
        done = self.reel("bake", "ao", self.folder / "link.glb", "--output", again, status=1)
        self.assertIn("would overwrite an input", done.stderr)
        self.assertEqual(again.read_bytes(), before)
        self.reel("bake", "ao", again, "--output", again, "--overwrite", "--into", "vertices")
        self.assertNotEqual(again.read_bytes(), before)
        done = self.reel("bake", "ao", first, "--size", 8, status=1)
        self.assertRegex(done.stderr, r"1.obj: its \d+ separate patches do not fit")

    def test_khronos_accepts_the_output(self):
        if not shutil.which("node") or not CONTENT.exists():
            self.skipTest("node or the outside content is absent")
        names = ["Fox.glb", "AnimatedMorphCube.gltf", "eight-weights.glb", "blaster_view.md5mesh"]
        if os.environ.get("REEL_TEST_LONG"):
            names = ["*.glb", "*.gltf", "*.md5mesh", "*.obj"]
        sources = {
            path.stem: path for name in names for path in sorted(CONTENT.rglob(name))
        }.values()
        validator = ["node", "tests/cli/validate_gltf.js"]
        found = {"NODE_PATH": "/usr/local/lib/node_modules:/usr/lib/node_modules"}
        if subprocess.run(validator, env=os.environ | found).returncode == 3:
            self.skipTest("gltf-validator is absent: npm install --global gltf-validator")
        size = 1024 if os.environ.get("REEL_TEST_LONG") else 96
        flags = ["--samples", 1, "--size", size, "--padding", 0]
        for into in ("light-map", "color", "vertices"):
            self.reel(
                "bake", "ao", *sources, "--into", into, "--output", self.folder / into, *flags
            )
        fox = CONTENT / "gltf/Fox/Fox.glb"
        self.reel("bake", "ao", fox, "--high", fox, "--output", self.folder / "fox.gltf", *flags)
        files = [*self.folder.rglob("*.gl*"), "examples/occlusion/yard.ao.glb"]
        self.assertEqual(len(files), 3 * len(sources) + 2)
        done = subprocess.run(validator + files, env=os.environ | found, capture_output=True)
        self.assertEqual((done.returncode, done.stdout.decode()), (0, ""))


if __name__ == "__main__":
    unittest.main()
