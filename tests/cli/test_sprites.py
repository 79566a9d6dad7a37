"""`reel sprites`, and its sprites in the 3D scene."""

import json
import math
import re
import unittest

from art_files import decode_png, write_png
from support import ReelTest

FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


class Sprites(ReelTest):
    def boxes(self, path, *boxes):
        lines = []
        for low, high in boxes:
            ends = list(zip(low, high))
            lines += [f"v {x} {y} {z}" for x in ends[0] for y in ends[1] for z in ends[2]]
            lines += ["f " + " ".join(str(corner - 8) for corner in face) for face in FACES]
        path.write_text("\n".join(lines) + "\n")
        return path

    def sheet(self, source, *flags):
        """The frames of each row, as dictionaries from places around the origin to pixels."""
        said = self.reel("sprites", source, "--sheet", *flags).stdout
        width, height, left, top = map(
            int, re.search(r"of (\d+) x (\d+),.* (\d+), (\d+)", said).groups()
        )
        rows = decode_png(source.with_suffix(".sheet.png").read_bytes())
        cells = [[{} for _ in rows[0][::width]] for _ in rows[::height]]
        for y, row in enumerate(rows):
            for x, pixel in enumerate(row):
                if pixel[3]:
                    cells[y // height][x // width][x % width - left, y % height - top] = pixel
        return cells

    def facts(self, path):
        return json.loads(self.reel("inspect", path, "--json").stdout)

    def shoot(self, game):
        shot = self.folder / "shot.png"
        flags = ["--size", "64x64", "--screenshot", shot, "--ticks", 0, "--quality", "low"]
        self.assertEqual(self.reel("run", game, "--headless", *flags).stderr, "")
        return decode_png(shot.read_bytes())

    def test_each_direction_shows_the_model_turned(self):
        nose = self.boxes(self.folder / "nose.obj", ((-0.1, 0.9, 0.9), (0.1, 1.1, 1.1)))
        for count, flags, stored in ((4, [], 4), (8, ["--mirror"], 5), (16, [], 16)):
            rows = self.sheet(nose, "--directions", count, "--density", 20, *flags)
            self.assertEqual(len(rows), stored)
            for direction, (frame,) in enumerate(rows):
                yaw, weight = 2 * math.pi * direction / count, sum(p[3] for p in frame.values())
                x, y = (
                    sum((at[i] + 0.5) * p[3] for at, p in frame.items()) / weight for i in (0, 1)
                )
                self.assertAlmostEqual(x, 20 * math.sin(yaw), delta=0.25)
                self.assertAlmostEqual(
                    y, 10 * math.cos(yaw) - 20 * math.cos(math.pi / 6), delta=0.25
                )

    def test_the_engine_picks_and_mirrors_directions(self):
        game = self.make_game(
            """
            function reel.load()
                for i, yaw in ipairs { 1.5, -1.5, 3.1 } do
                    reel.spawn { sprite = "nose.sprites", position = { 0, 3 - 2 * i, 0 },
                                 rotation = { yaw = yaw }, color = "#f00" }
                end
                reel.camera.set { position = { 0, 0, 9 }, height = 8 }
            end
            """
        )
        self.boxes(game / "nose.obj", ((-0.25, -0.25, 1.75), (0.25, 0.25, 2.25)))
        self.reel("sprites", game / "nose.obj", "--mirror", "--pitch", 0, "--density", 8)
        rows = self.shoot(game)
        found = [[x for x, p in enumerate(rows[y]) if p[1] < 10] for y in (24, 40, 56)]
        self.assertEqual(found, [list(range(x - 2, x + 2)) for x in (48, 16, 32)])

    def test_a_unit_is_behind_one_part_of_a_building_and_in_front_of_another(self):
        game = self.make_game(
            """
            function reel.load()
                local house = reel.spawn { sprite = "house.sprites", color = "#00f" }
                local unit = reel.spawn { sprite = "unit.sprites" }
                reel.spawn { shape = "box", size = { 9, 0.5, 0.1 }, position = { 0, 3, 0.5 },
                             color = "#0f0", unlit = true }
                reel.camera.set { position = { 0, 2, 9 }, target = { 0, 2, 0 }, height = 8 }
                assert(reel.pick_sprite({ -1, 1, 9 }, { 0, 0, -1 }) == house)
                assert(reel.pick_sprite({ 1, 1, 9 }, { 0, 0, -1 }) == unit)
                assert(not reel.pick_sprite({ 0, 3.5, 9 }, { 0, 0, -1 }))
            end
            """
        )
        self.boxes(game / "house.obj", ((-1.5, 0, 1), (-0.5, 4, 2)), ((0.5, 0, -2), (1.5, 4, -1)))
        write_png(game / "unit.png", 32, 16, lambda x, y: RED)
        flags = ["--directions", 1, "--pitch", 0, "--density", 8]
        self.reel("sprites", game / "house.obj", game / "unit.png", *flags)
        rows = self.shoot(game)

        def strongest(x, y):
            return "rgb"[max(range(3), key=lambda i: rows[48 - 8 * y][32 + 8 * x][i])]

        self.assertEqual([strongest(x, 1) for x in (-1, 0, 1)], ["b", "r", "r"])
        self.assertEqual([strongest(x, 3) for x in (-1, 0, 1)], ["b", "g", "g"])
        self.assertEqual(rows[40][32], RED)
        # The same with a painted depth, in place of the house's own.
        write_png(game / "house.png", 24, 32, lambda x, y: BLUE if abs(x - 11.5) > 4 else (0,) * 4)
        write_png(game / "house.depth.png", 24, 32, lambda x, y: [230 if x < 12 else 20] * 3)
        self.reel("sprites", game / "house.png", *flags)
        rows = self.shoot(game)
        self.assertEqual([strongest(x, 1) for x in (-1, 0, 1)], ["b", "r", "r"])

    def test_a_shadow_shows_on_ground_that_rises_by_its_slope(self):
        game = self.make_game(
            """
            function reel.load()
                reel.spawn { sprite = "post.sprites" }
                reel.spawn { shape = "plane", size = 40, rotation = { roll = 0.25 }, unlit = true }
                reel.camera.set { position = { 0, 10, 17.3 }, height = 8 }
            end
            """
        )
        self.boxes(game / "post.obj", ((-0.5, 0, -0.5), (0.5, 5, 0.5)))
        greys = []
        for slope in (0, 0.3):
            flags = ["--directions", 1, "--density", 8, "--shadow", 0.8, "--shadow-slope", slope]
            self.reel("sprites", game / "post.obj", *flags)
            greys.append(min(row[52][0] for row in self.shoot(game)))
        self.assertEqual(greys[0], 255)
        self.assertLess(greys[1], 150)

    def test_pictures_are_cropped_scaled_tinted_and_lightened(self):
        source = write_png(self.folder / "a.png", 8, 8, lambda x, y: (200, 100, 0, 255 * (y > 1)))
        ((frame,),) = self.sheet(
            source, "--crop", "0,0,4,8", "--scale", 2, "--hard", "--tint", "ff0000"
        )
        self.assertEqual(
            frame, {(x, y): (200, 0, 0, 255) for x in range(-8, 0) for y in range(-12, 0)}
        )
        for amount, color in ((0.2, (211, 131, 51, 255)), (-0.5, (100, 50, 0, 255))):
            ((frame,),) = self.sheet(
                source, f"--lighten={amount}", "--scale", 0.5, "--origin", "0,0"
            )
            self.assertEqual(frame[1, 3], color)

    def test_a_folder_becomes_clips_that_play_in_time(self):
        game = self.make_game(
            """
            local unit
            function reel.load()
                unit = reel.spawn { sprite = "unit.sprites" }
                print(table.concat(unit:sprite_clips(), " "))
                unit:play_sprite("walk", { once = true, speed = 2 })
            end
            function reel.tick()
                unit:play_sprite("walk", { once = true, speed = 2 })
                if reel.ticks() % 15 == 0 then
                    print(unit:sprite_frame_index(), unit:sprite_finished())
                end
            end
            """
        )
        unit = game / "unit"
        unit.mkdir()
        for name, spot in (("walk_1", 1), ("walk_2", 2), ("walk_10", 3), ("idle", 0)):
            write_png(unit / f"{name}.png", 9, 9, lambda x, y: RED if x == y == spot else BLUE)
        _, walk = self.sheet(unit, "--rate", 2)
        self.assertEqual([frame[i - 3, i - 8] for i, frame in enumerate(walk)], [RED] * 3)
        facts = self.facts(game / "unit.sprites")
        self.assertEqual((facts["key_frames"], facts["deltas"]), (2, 2))
        said = self.reel("run", game, "--headless", "--ticks", 45).stdout
        self.assertEqual(said, "idle walk\n2\tfalse\n3\tfalse\n3\ttrue\n")

    def test_many_files_share_one_palette_and_give_the_same_bytes(self):
        sources = ["games/meadow/models/shepherd.glb", "games/meadow/models/ewe.glb"]
        flags = ["--clips", "Walk", "--rate", 3, "--directions", 4, "--density", 12, "--sheet"]
        results = []
        for threads in (1, 2):
            out = self.folder / str(threads)
            done = self.reel(
                "sprites", *sources, *flags, "--colors", 12, "--threads", threads, "--output", out
            )
            results.append([path.read_bytes() for path in sorted(out.iterdir())])
        self.assertIn("ewe.glb: 100%", done.stderr)
        self.assertEqual(results[0], results[1])
        sheets = [decode_png(path.read_bytes()) for path in out.glob("*.png")]
        self.assertEqual(len({pixel for rows in sheets for row in rows for pixel in row}), 12)
        self.assertEqual(self.facts(out / "shepherd.sprites")["clips"][0]["duration"], 1)
        done = self.reel("sprites", sources[0], "--clips", "Wlk", "--output", out, status=1)
        self.assertIn("shepherd.glb: it has no clip 'Wlk'", done.stderr)
        sheet = out / "ewe.sheet.png"
        done = self.reel("sprites", sheet, "--sheet", "--output", out / "ewe.sprites", status=1)
        self.assertIn("would overwrite an input", done.stderr)


if __name__ == "__main__":
    unittest.main()
