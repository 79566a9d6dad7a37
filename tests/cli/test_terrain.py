"""Terrain from Lua, 16-bit height maps, and `reel bake megatexture`."""

import struct
import unittest
import zlib

from support import ReelTest


def png(width, height, row_at, depth=8, kind=2):
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    packer = zlib.compressobj(1)
    rows = b"".join(packer.compress(b"\0" + row_at(y)) for y in range(height)) + packer.flush()
    header = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    )


def pattern(left, top, width, height):
    def row_at(y):
        y += top
        return b"".join(bytes((x % 256, y, x * y % 256)) for x in range(left, left + width))

    return png(width, height, row_at)


class FromLua(ReelTest):
    def test_a_height_map_keeps_16_bits(self):
        game = self.make_game(
            """
            local land = reel.spawn { terrain = { height_map = "Map.png", height = 65535 } }
            print(land:height_at(-1, -1), land:height_at(1, -1), land:height_at(1, 1))
            """
        )
        rows = [struct.pack(">HH", 1, 258), struct.pack(">HH", 0, 65535)]
        (game / "map.png").write_bytes(png(2, 2, rows.__getitem__, depth=16, kind=0))
        printed = self.reel("run", game, "--headless", "--ticks", 1).stdout.split()
        self.assertEqual([round(float(word), 2) for word in printed], [1, 258, 65535])

    def test_changes_are_saved_and_replayed(self):
        game = self.make_game(
            """
            local land = reel.spawn { terrain = { heights = { 0, 0, 0, 0, 0, 0 }, columns = 3 } }
            print(land:load_terrain("a.edits"))
            land:brush { position = { 0, 0, 1 }, radius = 1, amount = 2 }
            land:write_terrain { column = 2, paint = { 3, 3 }, columns = 1 }
            print(land:height_at(0, 1), land:ground_at(2, 0).layer)
            land:save_terrain("a.edits")
            """
        )
        take = self.folder / "run.take"
        for expected in (["false", "2.0", "rock"], ["true", "4.0", "rock"]):
            run = self.reel("run", game, "--headless", "--ticks", 2, "--record", take)
            self.assertEqual(run.stdout.split(), expected)
        (self.saves / "a.edits").write_bytes((self.saves / "a.edits").read_bytes()[:-3])
        self.reel("replay", take, "--headless", "--verify")
        run = self.reel("run", game, "--headless", "--ticks", 2, status=1)
        self.assertIn("a.edits: the file is cut off", run.stderr)


class Bake(ReelTest):
    def bake(self, *arguments, status=0):
        return self.reel("bake", "megatexture", *arguments, status=status)

    def write_tiles(self, name_of):
        tiles = self.folder / "Kacheln ü"
        tiles.mkdir(exist_ok=True)
        for old in tiles.iterdir():
            old.unlink()
        (tiles / "notes.txt").write_text("not a tile")
        for column, (left, width) in enumerate([(0, 100), (100, 100), (200, 70)]):
            for row, (top, height) in enumerate([(0, 90), (90, 50)]):
                (tiles / name_of(column, row)).write_bytes(pattern(left, top, width, height))
        return tiles

    def test_tiles_give_the_same_file_as_their_image(self):
        (self.folder / "whole.png").write_bytes(pattern(0, 0, 270, 140))
        printed = self.bake(self.folder / "whole.png").stdout
        self.assertRegex(printed, r"(?s) 50%\n.*100%\n.*whole.mega: 270 x 140 pixels in 3 levels")
        for name_of, flags in [
            ("map2_x{}_y{}.png".format, []),
            (lambda column, row: f"R{row + 1}C{column + 9}.PNG", []),
            (lambda column, row: f"{row}-{column}.png", ["--row-first"]),
        ]:
            tiles = self.write_tiles(name_of)
            self.bake(tiles, *flags)
            made = tiles.with_suffix(".mega").read_bytes()
            self.assertEqual(made, (self.folder / "whole.mega").read_bytes())

    def test_bad_sources_leave_no_file(self):
        tiles = self.write_tiles("{}_{}.png".format)
        (tiles / "1_1.png").write_bytes(pattern(0, 0, 100, 51))
        self.assertIn("1_1.png: is 100 x 51 pixels", self.bake(tiles, status=1).stderr)
        (tiles / "1_1.png").write_bytes(pattern(0, 0, 100, 50)[:-900])
        self.assertIn("1_1.png: the file is cut off", self.bake(tiles, status=1).stderr)
        (tiles / "1_1.png").unlink()
        self.assertIn("column 1, row 1 is missing", self.bake(tiles, status=1).stderr)
        with open("docs/pictures/examples/water.jpg", "rb") as photograph:
            (tiles / "a.jpg").write_bytes(photograph.read(5000))
        self.assertIn("a.jpg: the file is cut off", self.bake(tiles / "a.jpg", status=1).stderr)
        (tiles / "a.terrain").write_text("seed 3")
        self.assertIn("is endless", self.bake(tiles / "a.terrain", status=1).stderr)
        self.bake(tiles / "0_0.png", "--output", tiles / "0_0.png", status=2)
        self.assertEqual([*self.folder.glob("**/*.mega*")], [])

    def test_a_terrain_bakes_alike_on_any_threads_and_a_cut_file_is_an_error(self):
        game = self.make_game('reel.spawn { terrain = { file = "a.terrain" } }')
        (game / "a.terrain").write_text("size 128 64; megatexture a.mega", encoding="utf-16")
        files = []
        for threads in (1, 3):
            run = self.bake(game / "a.terrain", "--width", 500, "--threads", threads)
            self.assertIn("512 x 256 pixels", run.stdout)
            files.append((game / "a.mega").read_bytes())
        self.assertEqual(files[0], files[1])
        self.reel("run", game, "--headless", "--ticks", 1)
        self.assertIn('"width":512', self.reel("inspect", game / "a.mega", "--json").stdout)
        self.assertIn('"columns":65', self.reel("inspect", game / "a.terrain", "--json").stdout)
        for name in ("a.mega", "a.terrain"):
            self.reel("view", game / name, "--headless", "--ticks", 2)
        (game / "a.mega").write_bytes(files[0][:-1])
        run = self.reel("run", game, "--headless", "--ticks", 1, status=1)
        self.assertIn("a.mega: the file is cut off", run.stderr)

    def test_a_jpeg_bakes(self):
        output = self.folder / "a.mega"
        run = self.bake("docs/pictures/examples/water.jpg", "--output", output)
        self.assertIn("480 x 270 pixels", run.stdout)


if __name__ == "__main__":
    unittest.main()
