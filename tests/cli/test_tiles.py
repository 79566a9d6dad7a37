"""`reel tiles`, tiles on terrain, and maps in a game, beside Tiled itself if it is there."""

import itertools
import os
import random
import shutil
import unittest
from pathlib import Path
from xml.etree import ElementTree

from art_files import decode_png, write_png
from support import ReelTest

CONTENT = Path("../shared/content/tiled")
SIZE = 16
COLORS = {"water": (20, 40, 200), 'sand & "<é>"': (200, 200, 20), "grass": (20, 200, 20)}
WATER, SAND, GRASS = COLORS
RECIPE = r"""
    size 16; variants 2; frames 2
    ground water { image 0.png; ripple 0.1 }
    ground "sand & \"<é>\"" { image 1.png; rare 0.png 0.1 }
    ground grass { image 2.png }
    touch water "sand & \"<é>\"" { edge #ffffff80 }
    touch "sand & \"<é>\"" grass { rough 1 }
"""
FLIP_X, FLIP_Y, SWAP = 1 << 31, 1 << 30, 1 << 29


def turns(rows):
    """A square in each of its four turns, and their mirror images."""
    for _ in range(4):
        rows = [list(row) for row in zip(*rows[::-1])]
        yield rows
        yield rows[::-1]


def read_png(path):
    return decode_png(path.read_bytes())


def share_that_differs(first, second, tolerance=6):
    pairs = [pair for rows in zip(first, second, strict=True) for pair in zip(*rows, strict=True)]
    wrong = sum(max(abs(a - b) for a, b in zip(*pair)) > tolerance for pair in pairs)
    return wrong / len(pairs)


class TileTest(ReelTest):
    def make_set(self, folder, more=""):
        dice = random.Random(1)
        for i, color in enumerate(COLORS.values()):
            write_png(
                folder / f"{i}.png",
                40,
                33,
                lambda x, y: [c + dice.randrange(30) + x // 2 for c in color],
            )
        (folder / "ground.tiles").write_text(RECIPE + more, encoding="utf-8")
        return self.reel("tiles", folder / "ground.tiles")

    def shoot(self, game, width, height, ticks=0):
        shot = self.folder / "shot.png"
        flags = ["--size", f"{width}x{height}", "--screenshot", shot, "--ticks", ticks]
        self.assertEqual(self.reel("run", game, "--headless", *flags).stderr, "")
        return read_png(shot)

    def drawn_by_tiled(self, path):
        if not shutil.which("tmxrasterizer"):
            self.skipTest("Tiled is absent: apt-get install tiled")
        shot = self.folder / "tiled.png"
        quiet = {"QT_QPA_PLATFORM": "offscreen", "HOME": str(self.folder)}
        self.finish(
            self.start("--no-smoothing", path, shot, program="tmxrasterizer", environment=quiet)
        )
        return read_png(shot)


class Tool(TileTest):
    def test_every_legal_pair_matches_along_its_edge_in_every_turn_and_frame(self):
        self.make_set(self.folder, "touch grass water")
        root = ElementTree.parse(self.folder / "ground.tsx").getroot()
        sheet, columns = read_png(self.folder / "ground.sheet.png"), int(root.get("columns"))
        self.assertEqual([color.get("name") for color in root.iter("wangcolor")], list(COLORS))

        def picture(tile, frame):
            frames = root.findall(f"tile[@id='{tile}']/animation/frame")
            row, column = divmod(int(frames[frame].get("tileid") if frames else tile), columns)
            return [line[column * SIZE :][:SIZE] for line in sheet[row * SIZE :][:SIZE]]

        edges, cases, insides = {}, set(), set()
        for tile, frame in itertools.product(root.iter("wangtile"), (0, 1)):
            ids = tile.get("wangid").split(",")
            pixels = picture(tile.get("tileid"), frame)
            insides.add(str(pixels))
            for corners, rows in zip(turns([[ids[7], ids[1]], [ids[5], ids[3]]]), turns(pixels)):
                edges.setdefault((frame, *corners[0]), set()).add(tuple(rows[0]))
                cases.add("".join(corners[0] + corners[1]))
        self.assertEqual([len(found) for found in edges.values()], [1] * 18)
        self.assertEqual(len(cases), 3**4)
        self.assertEqual(len(insides), 2 * (2 + 8 + 8 + 6) + 3 + 2 + 8)
        self.assertEqual(root.find("tile[@type='rare']").get("probability"), "0.222222")

    def test_the_wrapping_tile_has_no_seam(self):
        ramp = write_png(self.folder / "ramp.png", 64, 64, lambda x, y: (x * 3, y * 3, 99))
        recipe = self.folder / "a.tiles"
        recipe.write_text(f"size 32\nground a {{ image {ramp.name}; flatten 0 }}")
        self.reel("tiles", recipe)
        for rows in turns(read_png(self.folder / "a.a.wrap.png")):
            steps = sorted(abs(a - b) for pair in zip(rows[0], rows[-1]) for a, b in zip(*pair))
            self.assertLessEqual(steps[len(steps) * 9 // 10], 6)

    def test_tiled_opens_it_and_draws_the_preview(self):
        self.make_set(self.folder)
        drawn = self.drawn_by_tiled(self.folder / "ground.preview.tmx")
        self.assertEqual(drawn, read_png(self.folder / "ground.preview.png"))

    def test_many_files_the_same_bytes_and_no_input_overwritten(self):
        self.assertIn("ground.tiles: 100%", self.make_set(self.folder).stderr)
        out = self.folder / "out"
        self.reel("tiles", self.folder / "ground.tiles", self.folder / "1.png", "--output", out)
        self.assertTrue((out / "1.tsx").exists())
        for path in out.glob("ground.*"):
            self.assertEqual(path.read_bytes(), (self.folder / path.name).read_bytes())
        recipe = self.folder / "ground.tiles"
        for text, cause in (
            ("ground a { image ground.sheet.png }", "would overwrite an input"),
            ("ground sand { image 0.png }\ntouch sand snd", "tiles:2:12: there is no ground 'snd'"),
            ("ground a { image none.png }", "tiles:1:18: "),
            ("size 3", "tiles:1:1: size needs one whole number from 8 to 1024"),
        ):
            recipe.write_text(text)
            self.assertIn(cause, self.reel("tiles", recipe, status=1).stderr)

    def test_a_terrain_lays_it_and_leads_from_water_to_grass_through_sand(self):
        game = self.make_game(
            """
            local land
            function reel.load()
                land = reel.spawn { unlit = true, terrain = {
                    height = 0, size = { 40, 40 }, spacing = 1, tile_set = "ground.tsx" } }
                reel.camera.set { position = { 0, 9, 0 }, up = { 0, 0, -1 }, height = 10 }
                land:brush { mode = "paint", layer = "grass", radius = 3.5, hardness = 1 }
            end
            """
        )
        self.make_set(game)
        rows = self.shoot(game, 80, 80)

        def ground(pixel):
            return min(
                COLORS, key=lambda name: sum(abs(a - b) for a, b in zip(pixel, COLORS[name]))
            )

        for turned in turns(rows):
            found = [ground(turned[40][40 + 8 * x]) for x in range(5)]
            self.assertEqual(found, [GRASS, GRASS, GRASS, SAND, WATER])
        later = self.shoot(game, 80, 80, ticks=15)
        self.assertEqual(later[40][36:44], rows[40][36:44])
        self.assertNotEqual(later[2], rows[2])


DRAW = """
    local map
    function reel.load() map = reel.spawn_map("%s") end
    function reel.draw()
        reel.draw_fill { color = "black" }
        map:draw_map()
    end
"""


def on_black(rows):
    return [[(r * a // 255, g * a // 255, b * a // 255, 255) for r, g, b, a in row] for row in rows]


class Maps(TileTest):
    def drawn_by_reel(self, game, name, width, height):
        self.make_game(DRAW % name)
        (game / "game.reel").write_text(f"design_width {width}\ndesign_height {height}")
        return self.shoot(game, width, height)

    def write_map(self, orientation, offset):
        game = self.make_game("")
        write_png(
            game / "tall.png",
            32,
            24,
            lambda x, y: (x * 8, y * 10, 255 * (x < 16), 255 * (x % 16 < y + 4)),
        )
        cells = [0] * 36
        for place, cell in ((14, 1), (15, 2), (20, 2 | FLIP_X), (21, 1 | FLIP_Y)):
            cells[place] = cell
        if orientation == "orthogonal":
            cells[24:28] = [1 | SWAP | flips for flips in (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y)]
        (game / "map.tmx").write_text(
            f"""<map version="1.8" orientation="{orientation}" width="6" height="6"
                     tilewidth="16" tileheight="8">
            <tileset firstgid="1" name="tall" tilewidth="16" tileheight="24">
              <tileoffset x="{offset}" y="{offset}"/>
              <image source="tall.png" width="32" height="24"/>
            </tileset>
            <layer width="6" height="6"><data encoding="csv">{str(cells)[1:-1]}</data></layer>
            <objectgroup><object gid="2" x="44" y="28" width="16" height="24"/></objectgroup>
            </map>"""
        )
        return game

    def test_a_tall_isometric_tile_stands_on_the_bottom_of_its_diamond(self):
        rows = self.drawn_by_reel(self.write_map("isometric", 0), "map.tmx", 96, 48)
        # Column 2, row 2: its diamond spans x = 40 to 56 and y = 16 to 24.
        self.assertEqual(rows[0][40], (0, 0, 255, 255))
        self.assertEqual(rows[3][42], (16, 30, 255, 255))
        self.assertEqual(rows[0][39], (0, 0, 0, 255))

    def test_tiles_and_objects_are_where_tiled_draws_them(self):
        for orientation in ("isometric", "orthogonal"):
            game = self.write_map(orientation, 2)
            expected = on_black(self.drawn_by_tiled(game / "map.tmx"))
            drawn = self.drawn_by_reel(game, "map.tmx", 96, 48)
            self.assertEqual(share_that_differs(drawn, expected, 1), 0, orientation)

    @unittest.skipUnless(os.environ.get("REEL_TEST_LONG"), "it is long")
    def test_a_real_isometric_map_looks_as_it_does_in_tiled(self):
        if not CONTENT.exists():
            self.skipTest(f"{CONTENT} is absent")
        game = Path(shutil.copytree(CONTENT / "iso_desert", self.folder / "game"))
        name = "maps/isometric/finite_diamond.tmx"
        tree = ElementTree.parse(game / name)
        # Tiled's picture shows shapes, and grows to hold an image layer.
        tree.getroot().remove(tree.find("imagelayer"))
        for shape in [it for it in tree.iter("object") if not it.get("gid")]:
            tree.find("objectgroup").remove(shape)
        tree.write(game / name)
        expected = on_black(self.drawn_by_tiled(game / name))
        drawn = self.drawn_by_reel(game, name, 2320, 1100)
        share = share_that_differs(drawn, expected, 40)
        print(f"{share:.4%} of the pixels differ")
        self.assertLess(share, 0.005)

    def test_colliders_spawn_points_and_changes_which_replay(self):
        game = self.make_game(
            """
            local map
            local function floor_at(x)
                local hit = reel.physics.raycast({ x, 0, 0 }, { x, -9, 0 })
                return hit and math.floor(hit.point.y * 100 + 0.5) / 100 or "none"
            end
            function reel.load()
                map = reel.spawn_map("map.tmx")
                local start = reel.find_all("start")[1]
                print(start.name, start:world_position().x, start:number_property("lives"))
                print(floor_at(0.5), floor_at(1.25), floor_at(2.25), floor_at(3.5))
                print(floor_at(4.25), floor_at(5), #map:find("Cup"):outline())
                print(map:tile("Ground", 2, 1), map:tile_class(2), map:tile_property(2, "grip"))
                map:set_tile("Ground", 0, 1, 0)
                local iso = reel.spawn_map("iso.tmx", { position = { 0, 50, 0 }, cell_size = 2 })
                local place = iso:find("Start"):world_position()
                local hit = reel.physics.raycast({ 1, 60, 3 }, { 1, 40, 3 })
                print(place.x, place.z, iso:to_pixels(place).x, hit.point.y)
            end
            function reel.tick()
                if reel.ticks() == 2 then print(floor_at(0.5)) end
            end
            """
        )
        text = f"""<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
            <tileset firstgid="1" tilewidth="8" tileheight="8">
              <image source="none.png" width="16" height="8"/>
              <tile id="1" type="slope"><properties><property name="grip" value="ice"/></properties>
                <objectgroup><object y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup>
              </tile>
            </tileset>
            <layer name="Ground"><properties><property name="solid" value="true"/></properties>
              <data encoding="csv">0,0,0,0, 1,2,{2 | FLIP_X},0</data></layer>
            <objectgroup>
              <object name="Start" type="start" x="12" y="4"><point/>
                <properties><property name="lives" type="int" value="3"/></properties></object>
              <object name="Cup" x="32" y="8">
                <properties><property name="solid" type="bool" value="true"/></properties>
                <polygon points="0,0 4,0 4,8 12,8 12,0 16,0 16,12 0,12"/></object>
            </objectgroup></map>"""
        (game / "map.tmx").write_text(text)
        (game / "iso.tmx").write_text(text.replace("orthogonal", "isometric"))
        take = self.folder / "run.take"
        lines = self.reel("run", game, "--headless", "--ticks", 3, "--record", take).stdout
        self.assertEqual(
            [line.split("\t") for line in lines.splitlines()],
            [
                ["Start", "1.5", "3.0"],
                ["-1.0", "-1.75", "-1.25", "none"],
                ["-1.0", "-2.0", "8"],
                ["2", "slope", "ice"],
                ["3.0", "1.0", "12.0", "52.0"],
                ["none"],
            ],
        )
        self.reel("replay", take, "--headless", "--verify")


if __name__ == "__main__":
    unittest.main()
