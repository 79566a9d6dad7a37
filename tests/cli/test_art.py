"""The art kit: shapes against their formulas, and the humanoid as the engine plays it."""

import json
import math
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from support import REEL

sys.path.insert(0, "tools")

from art import shapes  # noqa: E402
from art.glb import Model, Part  # noqa: E402
from art.humanoid import CLIPS, SKELETON, humanoid  # noqa: E402
from art.maths import Vec  # noqa: E402
from art.mesh import area_of, centre_of  # noqa: E402


def volume(mesh):
    return sum(area_of(face).dot(centre_of(face)) for face in mesh.faces) / 3


def is_closed(mesh):
    """Whether each edge is walked once in each direction."""
    edges = Counter(
        (face[i - 1].position, face[i].position) for face in mesh.faces for i in range(len(face))
    )
    return all(count == 1 and edges[end, start] == 1 for (start, end), count in edges.items())


class Shapes(unittest.TestCase):
    def test_shapes_are_closed_and_have_the_volume_of_their_formula(self):
        hexagon = 1.5 * math.sqrt(3)
        icosahedron = 5 / 12 * (3 + math.sqrt(5)) / math.sin(2 * math.pi / 5) ** 3
        bevel = 0.1
        cases = [
            (shapes.box(2, 3, 5), 30),
            (shapes.box(2, 3, 5, bevel), 30 - 2 * bevel**2 * (2 + 3 + 5) + 16 / 3 * bevel**3),
            (shapes.cylinder(1, 2, sides=6), 2 * hexagon),
            (shapes.cone(1, 3, sides=6), hexagon),
            (shapes.rod(Vec(1, 1, 1), Vec(1, -2, 5), 1), 5 * hexagon),
            (shapes.ball(1, detail=0), icosahedron),
            (shapes.box(1, 1, 1).moved(x=2).paired(), 2),
        ]
        for mesh, expected in cases:
            self.assertTrue(is_closed(mesh))
            self.assertAlmostEqual(volume(mesh), expected)

    def test_a_roughened_shape_stays_closed(self):
        self.assertTrue(is_closed(shapes.blob(Vec(1, 2, 3), seed=5)))

    def test_a_vertex_without_a_joint_is_refused(self):
        with self.assertRaisesRegex(ValueError, "Hat: a vertex needs"):
            Model([Part("Hat", shapes.cone(1, 1).bound(Haed=1))], SKELETON).to_glb()


class Humanoid(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.path = Path(cls.enterClassContext(tempfile.TemporaryDirectory()), "humanoid.glb")
        humanoid().save(cls.path)

    def facts(self, clip, share):
        time = str(share * CLIPS[clip].seconds)
        command = [REEL, "inspect", self.path, "--json", "--clip", clip, "--time", time]
        return json.loads(subprocess.check_output(command))

    def places(self, clip, share):
        return {
            node["name"]: Vec(*node["matrix"][12:15]) for node in self.facts(clip, share)["nodes"]
        }

    def test_it_stands_on_the_ground_at_its_height(self):
        low, high = self.facts("Idle", 0)["bounds"]
        self.assertAlmostEqual(low[1], 0, delta=0.005)
        self.assertAlmostEqual(high[1], 1.8, delta=0.01)

    def test_planted_feet_do_not_slide(self):
        for clip, velocity, start, end in (
            ("Walk", Vec(z=1.4), 0.12, 0.56),
            ("Run", Vec(z=5), 0.06, 0.22),
            ("WalkBack", Vec(z=-1.4), 0.02, 0.46),
            ("WalkLeft", Vec(x=1.4), 0.12, 0.56),
            ("RunRight", Vec(x=-5), 0.06, 0.22),
        ):
            for foot, delay in (("LeftToes", 0), ("RightToes", 0.5)):
                shares = [delay + start + (end - start) * step / 6 for step in range(7)]
                track = [
                    self.places(clip, share % 1)[foot] + velocity * share * CLIPS[clip].seconds
                    for share in shares
                ]
                for place in track:
                    self.assertLess((place - track[0]).length(), 0.01, (clip, foot))
                    self.assertLess(abs(place.y), 0.01, (clip, foot))

    def test_no_clip_sinks_into_the_ground(self):
        # The rig lifts the whole body while it climbs.
        for clip in sorted(set(CLIPS) - {"Climb"}):
            steps = min(round(CLIPS[clip].seconds * 12), 16)
            lowest = min(self.facts(clip, i / steps)["bounds"][0][1] for i in range(steps + 1))
            self.assertGreater(lowest, -0.04, clip)

    def test_clips_end_where_the_next_begins(self):
        loops = [(clip, clip) for clip in ("Idle", "Walk", "Run", "Aim", "Cheer")]
        returns = [(clip, "Idle") for clip in ("Land", "Hit", "GetUp", "GetUpFront")]
        for before, after in [*loops, *returns, ("Jump", "Land"), ("KnockDown", "GetUp")]:
            end, start = self.places(before, 1), self.places(after, 0)
            self.assertLess(max((end[joint] - start[joint]).length() for joint in SKELETON), 0.002)


if __name__ == "__main__":
    unittest.main()
