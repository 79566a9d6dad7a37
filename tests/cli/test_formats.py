"""Files of every format version, as releases wrote them. Never rewrite one: add the next.

The kept saves are loaded in test_saves.py, beside their game.
"""

import json
import shutil
import unittest
from pathlib import Path

from support import ReelTest

FORMATS = Path("tests/formats")

YARD = """
    function reel.load()
        reel.load_scene("SCENE")
        local lamp = reel.find("Gate lamp")
        local bulb = lamp:find("Bulb"):world_position()
        print(lamp:property("switch"), lamp:number_property("delay", 0), lamp:property("lit"))
        print(("%.2f %.2f %.2f"):format(bulb.x, bulb.y, bulb.z), reel.find_all("ground")[1].name)
    end
"""


class Formats(ReelTest):
    def kept(self, pattern):
        paths = sorted(FORMATS.glob(pattern))
        self.assertTrue(paths)
        return paths

    def facts(self, path):
        return json.loads(self.reel("inspect", path, "--json").stdout)

    def test_takes_play_their_keys_settings_and_edits(self):
        today = self.folder / "new.take"
        self.reel("run", FORMATS / "walk", "--headless", "--ticks", 1, "--record", today)
        simulation = self.facts(today)["simulation_version"]
        for take in self.kept("walk_*.take"):
            verify = ["--verify"] * (self.facts(take)["simulation_version"] == simulation)
            self.assertEqual(
                self.reel("replay", take, "--headless", *verify).stdout.splitlines(),
                ["difficulty 3", "walked 1 in tick 27", "walked 11 in tick 119"],
            )

    def test_scenes_keep_their_prefabs_and_properties(self):
        for scene in self.kept("yard_*.scene"):
            game = self.make_game(YARD.replace("SCENE", scene.name))
            shutil.copytree(FORMATS, game, dirs_exist_ok=True)
            self.assertEqual(
                self.reel("run", game, "--headless", "--ticks", 1).stdout.splitlines(),
                ["Levier à gauche\t2.0\ttrue", "5.00 2.00 2.00\tFloor"],
            )

    def test_maps_keep_their_heights_surfaces_and_objects(self):
        for path in self.kept("hills_*.map"):
            self.reel("gba", "export", path, "-o", self.folder)
            ground = json.loads((self.folder / f"{path.stem}-collision.json").read_text())
            names = [surface["name"] for surface in ground["surfaces"]]
            self.assertEqual(
                [tile and (tile["corners"], names[tile["surface"]]) for tile in ground["tiles"]],
                [([24] * 4, "ground"), ([24, 8, 8, 24], "ground"), ([8] * 4, "ice")]
                + [([24] * 4, "tree"), None, ([4] * 4, "water")],
            )
            self.assertEqual(ground["objects"], [{"kind": "gem", "value": 7, "x": 1.5, "z": 0.5}])

    def test_the_formats_that_are_written_today_are_among_those_kept(self):
        game = self.make_game('function reel.tick() reel.save.write("slot") end')
        take = self.folder / "new.take"
        self.reel("run", game, "--headless", "--ticks", 2, "--record", take)
        for written in (take, next(self.saves.rglob("slot.save"))):
            # Both start with eight letters and the format's number.
            starts = [path.read_bytes()[:12] for path in self.kept("*" + written.suffix)]
            self.assertIn(written.read_bytes()[:12], starts)


if __name__ == "__main__":
    unittest.main()
