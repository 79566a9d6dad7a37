"""`reel inspect` on models and images: good, cut off and inconsistent."""

import base64
import json
import struct
import unittest
from pathlib import Path

from support import ReelTest

IMAGES = Path("tests/asset/data")


def sliding_triangle():
    """A unit triangle whose clip "Slide" takes it 4 m along X in 2 s."""
    data = struct.pack("<17f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 4, 0, 0)
    floats = {"bufferView": 0, "componentType": 5126}
    channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
    return {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 68, "uri": "data:;base64," + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": 68}],
        "accessors": [
            {**floats, "type": "VEC3", "count": 3},
            {**floats, "type": "SCALAR", "count": 2, "byteOffset": 36},
            {**floats, "type": "VEC3", "count": 2, "byteOffset": 44},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"name": 'Ёж "1"\n', "mesh": 0}],
        "animations": [
            {"name": "Slide", "samplers": [{"input": 1, "output": 2}], "channels": [channel]}
        ],
    }


class Inspect(ReelTest):
    def write(self, model, name="модель.GLTF"):
        path = self.folder / name
        path.write_text(json.dumps(model))
        return path

    def facts(self, *arguments):
        return json.loads(self.reel("inspect", *arguments, "--json").stdout)

    def assert_refused(self, arguments, cause, status=1):
        done = self.reel("inspect", *arguments, status=status)
        self.assertEqual(done.stdout, "")
        self.assertIn(cause, done.stderr)

    def test_a_model_at_rest(self):
        facts = self.facts(self.write(sliding_triangle()))
        self.assertEqual((facts["kind"], facts["triangles"], facts["joints"]), ("model", 1, 0))
        self.assertEqual(facts["clips"], [{"name": "Slide", "duration": 2}])
        self.assertEqual(facts["bounds"], [[0, 0, 0], [1, 1, 0]])
        self.assertEqual(facts["nodes"][0]["name"], 'Ёж "1"\n')

    def test_a_clip_poses_it_by_index_or_name(self):
        path = self.write(sliding_triangle())
        for clip, time, x in (("0", "0.5", 1), ("Slide", "1.5", 3), ("0", "1e300", 4)):
            facts = self.facts(path, "--clip", clip, "--time", time)
            self.assertEqual(facts["nodes"][0]["matrix"][12:], [x, 0, 0, 1])
            self.assertEqual(facts["bounds"], [[x, 0, 0], [x + 1, 1, 0]])

    def test_without_json_it_prints_lines(self):
        lines = self.reel("inspect", self.write(sliding_triangle())).stdout.splitlines()
        self.assertIn("triangles: 1", lines)
        self.assertIn('   0  name "Slide", duration 2', lines)

    def test_an_empty_model_has_an_empty_box(self):
        facts = self.facts(self.write({"asset": {"version": "2.0"}}))
        self.assertEqual((facts["nodes"], facts["bounds"]), ([], [[0, 0, 0], [0, 0, 0]]))

    def test_a_wrong_clip_is_explained(self):
        path = self.write(sliding_triangle())
        self.assert_refused([path, "--clip", "1"], "there is no clip 1")
        self.assert_refused([path, "--clip", "slid"], "did you mean 'Slide'")
        self.assert_refused([path, "--time", "1"], "--time needs --clip", status=2)

    def test_a_missing_texture_is_a_warning(self):
        done = self.reel(
            "inspect", self.write(sliding_triangle() | {"images": [{"uri": "gone.png"}]}), "--json"
        )
        self.assertEqual(json.loads(done.stdout)["images"], 0)
        self.assertRegex(done.stderr, "warning: .*gone.png")

    def test_bad_models_name_the_file_and_the_place(self):
        model = sliding_triangle()
        model["accessors"][0]["count"] = 30
        path = self.write(model)
        self.assert_refused([path, "--json"], f"{path}: accessors[0]")
        path.write_text(path.read_text()[:200])
        self.assert_refused([path, "--json"], "cut off")
        self.assert_refused([self.folder / "gone.glb"], "gone.glb")
        self.assert_refused([self.write(model, "model.blend")], ".glb .gltf")

    def test_images_whole_and_cut_off(self):
        for name in ("interlaced16.png", "progressive.jpg"):
            expected = {"kind": "image", "width": 40, "height": 24, "opaque": True}
            self.assertEqual(self.facts(IMAGES / name), expected)
            (self.folder / name).write_bytes((IMAGES / name).read_bytes()[:-30])
            self.assert_refused([self.folder / name], "cut off")


if __name__ == "__main__":
    unittest.main()
