"""MD5, BVH, FBX, OBJ and Collada files; clips from other files; and skin weights."""

import itertools
import json
import math
import shutil
import unittest
from pathlib import Path

from support import ReelTest

DATA = Path("tests/cli/data")
CAPTURE = Path("examples/capture")
CONTENT = Path("../shared/content")

BVH = """HIERARCHY
ROOT Base Plate
{
  OFFSET 9 9 9
  CHANNELS 6 Xposition Yposition Zposition %s
  JOINT Arm
  {
    OFFSET 1 2 3
    CHANNELS 1 Zrotation
    End Site { OFFSET 1 0 0 }
  }
}
MOTION
Frames: 3
Frame Time: .5
0 0 0 0 0 0 0
10 0 0 20 -50 1.1e2 0
0 0 0 0 0 0 90
"""
XYZ = BVH % "Xrotation Yrotation Zrotation"

MD5_MESH = """MD5Version 10
commandline ""
numJoints 2
numMeshes 1
joints {
  "base" -1 ( 0 0 1 ) ( 0 0 -0.70710678 ) // a quarter turn about Z
  "tip" 0 ( 0 0 3 ) ( 0 0 0 )
}
mesh {
  shader ""
  numverts 3
  vert 0 ( 0 0 ) 0 1
  vert 1 ( 1 0 ) 0 1
  vert 2 ( 0 1 ) 1 2
  numtris 1
  tri 0 0 1 2
  numweights 3
  weight 0 0 1 ( 2 0 0 )
  weight 1 1 0.5 ( 0 0 1 )
  weight 2 0 0.5 ( 0 -2 0 )
}
"""

MD5_ANIMATION = """MD5Version 10
numFrames 2 numJoints 2 frameRate 4 numAnimatedComponents 1
hierarchy { "base" -1 4 0 "tip" 0 0 0 }
baseframe { ( 0 0 0 ) ( 0 0 0 ) ( 5 0 0 ) ( 0 0 0 ) }
frame 0 { 1 }
frame 1 { 7 }
"""

# Lua that compares the limbs of two entities: the widest angle between their directions.
COMPARE = """
    local function direction(entity, from, to)
        return (entity:node_position(to) - entity:node_position(from)):normalized()
    end
    local function worst(source, target, pairs_of_joints)
        local least = 1
        for _, joints in ipairs(pairs_of_joints) do
            local wanted = direction(source, joints[1], joints[2])
            least = math.min(least, wanted:dot(direction(target, joints[3], joints[4])))
        end
        return math.deg(math.acos(least))
    end
"""


def turned(point, axis, degrees):
    first, second = (axis + 1) % 3, (axis + 2) % 3
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    result = list(point)
    result[first] = cosine * point[first] - sine * point[second]
    result[second] = sine * point[first] + cosine * point[second]
    return result


class ModelFilesTest(ReelTest):
    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def facts(self, path, *pose):
        flags = ("--clip", pose[0], "--time", pose[1]) if pose else ()
        facts = json.loads(self.reel("inspect", path, "--json", *flags).stdout)
        facts["places"] = {node["name"]: node["matrix"][12:15] for node in facts["nodes"]}
        facts["box"] = sum(facts["bounds"], [])
        return facts

    def assert_near(self, got, wanted, within=1e-4):
        self.assertLess(math.dist(got, wanted), within, f"{got} is not {wanted}")

    def play(self, script, *files, status=0):
        game = self.make_game(script)
        for file in files:
            shutil.copy(file, game)
        return self.reel("run", game, "--headless", "--ticks", 1, "--hash", status=status)

    def numbers(self, script, *files):
        return [float(word) for word in self.play(script, *files).stdout.split()[:-2]]

    def test_bvh_turns_in_any_order(self):
        for order in itertools.permutations(range(3)):
            channels = " ".join("XYZ"[axis] + "rotation" for axis in order)
            wanted = [1, 2, 3]
            for axis, degrees in reversed(list(zip(order, (20, -50, 110)))):
                wanted = turned(wanted, axis, degrees)
            facts = self.facts(self.write("a.bvh", BVH % channels), 0, 0.5)
            self.assert_near(facts["places"]["Arm"], [wanted[0] + 10, *wanted[1:]])
        self.assertEqual((facts["joints"], facts["clips"]), (2, [{"name": "a", "duration": 1}]))
        self.assert_near(facts["places"]["Base Plate"], [10, 0, 0])

    def test_md5_stands_in_its_bind_pose_and_upright_in_a_game(self):
        mesh = self.write("body.md5mesh", MD5_MESH)
        self.assert_near(self.facts(mesh)["box"], [0, 0, 1, 1, 2, 2.5])
        places = self.numbers(
            """
            local body = reel.spawn { model = "body.md5mesh" }
            local function show() local at = body:node_position("tip") print(at.x, at.y, at.z) end
            show()
            body:add_clips("rise.md5anim")
            body:play("rise", { start = 0.125, fade = 0 })
            show()
            """,
            mesh,
            self.write("rise.md5anim", MD5_ANIMATION),
        )
        self.assert_near(places, [0, 3, 0, 0, 4, 5])

    def test_errors_name_the_line_and_the_joint(self):
        for name, text, cause in (
            ("a.bvh", XYZ[:-4], "a.bvh:18: frame 3 of 3, joint 'Arm': the file is cut off"),
            ("a.bvh", XYZ.replace("10 0 0", "10 0"), "a.bvh:17: frame 2 of 3, joint 'Arm': the l"),
            ("a.bvh", XYZ.replace("10 0", "10 0 0"), "a.bvh:17: frame 2 of 3: it does not have"),
            ("a.bvh", XYZ.replace("1 Zrot", "1 Wrot"), "a.bvh:9: joint 'Arm': expected a channel"),
            ("a.bvh", XYZ.replace(": 3", ": 2000000000"), "the file is cut off"),
            ("a.md5mesh", MD5_MESH.replace("1 2\n", "1 3\n", 1), ":14: mesh 1 of 1: vert 2 has a"),
            ("a.md5mesh", MD5_MESH.replace('"tip" 0', '"tip" 1'), ":7: joint 'tip': its parent"),
            ("a.md5anim", MD5_ANIMATION.replace("-1 4", "-1 6"), ":3: joint 'base': it needs more"),
            ("a.md5anim", MD5_ANIMATION[:-4], ":6: frame 1 of 0 to 1: the file is cut off"),
            ("a.fbx", "not a model at all", "a.fbx: "),
            ("a.obj", "o cube\nv 0 0 0\nv 1 0 0\nv 0 1 0\n", "a.obj: it holds no faces"),
        ):
            self.assertIn(cause, self.reel("inspect", self.write(name, text), status=1).stderr)

    def test_missing_materials_are_a_warning(self):
        model = self.write("a.obj", "mtllib b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.assertRegex(self.reel("inspect", model).stderr, "a.obj: the materials in .*b.mtl")
        self.write("b.mtl", "newmtl paint\n")
        self.assertEqual(self.reel("inspect", model).stderr, "")

    def test_fbx_and_collada_from_blender_play_as_its_gltf_does(self):
        for file, own, clip, time in (
            ("arm.fbx", "Wave", "Wave", 0.77),
            ("arm.fbx", "Nod", "Nod", 0.4),
            ("arm.dae", 0, "Wave", 0.3),
        ):
            got, wanted = (
                self.facts(DATA / file, own, time),
                self.facts(DATA / "arm.glb", clip, time),
            )
            self.assertLess(got["vertices"], 3 * wanted["triangles"])
            self.assert_near(got["box"], wanted["box"])
            self.assert_near(got["places"]["Tip"], wanted["places"]["Tip"])

    def test_a_clip_from_a_file_with_other_units_and_axes_plays_by_names(self):
        apart = self.numbers(
            """
            local own, other = reel.spawn { model = "arm.glb" }, reel.spawn { model = "arm.glb" }
            other:add_clips("arm_clips.fbx", { clip = "Wave", name = "Whole" })
            other:add_clips("arm_clips.fbx", { clip = "Wave", name = "End", from = 0.5 })
            own:play("Wave", { start = 0.75 })
            for clip, start in pairs { Whole = 0.75, End = 0.25 } do
                other:play(clip, { start = start, fade = 0 })
                print((own:node_position("Tip") - other:node_position("Tip")):length())
            end
            print(other:clip_length("End") - 0.5)
            """,
            DATA / "arm.glb",
            DATA / "arm_clips.fbx",
        )
        self.assert_near(apart, [0, 0, 0], 1e-3)

    def test_a_clip_for_another_skeleton_names_the_joint(self):
        script = 'reel.spawn { model = "arm.glb" }:add_clips("a.bvh")'
        done = self.play(script, DATA / "arm.glb", self.write("a.bvh", XYZ), status=1)
        self.assertRegex(done.stderr, "a.bvh: .* another skeleton: .* no joint 'Base Plate'")

    def test_retargeted_limbs_point_as_the_captures_do_and_feet_stay_down(self):
        angle, lowest, highest = self.numbers(
            COMPARE
            + """
            local source = reel.spawn { model = "dance.bvh" }
            local target = reel.spawn { model = "dancer.glb" }
            local rest = target:node_position("LeftFoot").y
            target:add_clips("dance.bvh")
            source:play("dance")
            target:play("dance", { fade = 0 })
            local angle, lowest, highest = 0, 1, -1
            for time = 0, 2.3, 0.1 do
                source.clip_time, target.clip_time = time, time
                angle = math.max(angle, worst(source, target, {
                    { "LeftShoulder", "LeftElbow", "LeftUpperArm", "LeftLowerArm" },
                    { "RightElbow", "RightWrist", "RightLowerArm", "RightHand" },
                    { "RightHip", "RightKnee", "RightUpperLeg", "RightLowerLeg" },
                    { "LeftKnee", "LeftAnkle", "LeftLowerLeg", "LeftFoot" } }))
                local left = target:node_position("LeftFoot")
                local right = target:node_position("RightFoot")
                local height = math.min(left.y, right.y) - rest
                lowest, highest = math.min(lowest, height), math.max(highest, height)
            end
            print(angle, lowest, highest)
            """,
            CAPTURE / "dance.bvh",
            CAPTURE / "dancer.glb",
        )
        self.assertLess(angle, 0.2)
        self.assert_near([lowest, highest], [0, 0], 0.01)

    @unittest.skipUnless(CONTENT.exists(), "the outside test content is absent")
    def test_a_capture_carries_the_loose_feet_of_an_ik_rig(self):
        angle = self.numbers(
            COMPARE
            + """
            local source = reel.spawn { model = "jumping_jacks.bvh" }
            local target = reel.spawn { model = "Character_Soldier.gltf" }
            target:add_clips("jumping_jacks.bvh")
            source:play("jumping_jacks", { start = 1 })
            target:play("jumping_jacks", { start = 1 })
            print(worst(source, target, { { "LeftKnee", "LeftAnkle", "LowerLeg.L", "Foot.L" },
                { "RightShoulder", "RightElbow", "UpperArm.R", "LowerArm.R" } }))
            """,
            CONTENT / "bvh/jumping_jacks.bvh",
            CONTENT / "gltf/quaternius_soldier/Character_Soldier.gltf",
        )
        self.assertLess(angle[0], 0.2)

    @unittest.skipUnless(CONTENT.exists(), "the outside test content is absent")
    def test_a_capture_of_a_person_is_refused_on_four_legs(self):
        script = 'reel.spawn { model = "Fox.glb" }:add_clips("dance.bvh")'
        done = self.play(script, CONTENT / "gltf/Fox/Fox.glb", CAPTURE / "dance.bvh", status=1)
        self.assertRegex(done.stderr, "another skeleton: .* no joint 'pelvis'")

    @unittest.skipUnless(CONTENT.exists(), "the outside test content is absent")
    def test_fingers_on_the_forearm_stand_for_a_missing_hand(self):
        apart = self.numbers(
            """
            local soldier = reel.spawn { model = "Character_Soldier.gltf" }
            print((soldier:node_position("left_hand") - soldier:node_position("Index1.L")):length())
            """,
            CONTENT / "gltf/quaternius_soldier/Character_Soldier.gltf",
        )
        self.assertLess(apart[0], 0.05)

    def test_a_take_with_changed_models_replays(self):
        take = self.folder / "dance.take"
        played = self.hash_of("run", CAPTURE, "--ticks", 20, "--record", take)
        self.assertEqual(self.hash_of("replay", take, "--verify"), played)

    def test_pruning_gives_a_vertex_to_its_heaviest_joint(self):
        mesh = self.write(
            "body.md5mesh", MD5_MESH.replace("1 0.5", "1 0.75").replace("0 0.5", "0 0.25")
        )
        reaches = self.numbers(
            """
            local body = reel.spawn { model = "body.md5mesh" }
            body:add_clips("rise.md5anim")
            body:play("rise")
            print(body:mesh_bounds().max.z)
            body:prune_weights { least = 0.3 }
            print(body:mesh_bounds().max.z)
            """,
            mesh,
            self.write("rise.md5anim", MD5_ANIMATION),
        )
        # The vertex rests 0.5 in front of its joints; the tip moves 5 forward.
        self.assert_near(reaches, [0.75 * 5.5 + 0.25 * 0, 5.5])

    def test_automatic_weights_fall_off_with_distance(self):
        skeleton = """HIERARCHY ROOT Still { OFFSET 0 0 0 CHANNELS 0 End Site { OFFSET 0 4 0 } }
            ROOT Mover { OFFSET 3 0 0 CHANNELS 1 Zposition End Site { OFFSET 0 4 0 } }
            MOTION Frames: 1 Frame Time: 1
            10"""
        depths = self.numbers(
            """
            local flag = reel.spawn { model = "flag.obj" }
            flag:auto_skin("poles.bvh", { falloff = 2 })
            flag:play("poles")
            print(flag:mesh_bounds().min.z, flag:mesh_bounds().max.z)
            """,
            self.write("poles.bvh", skeleton),
            self.write("flag.obj", "v 1 1 0\nv 3 1 0\nv 1 2 0\nf 1 2 3"),
        )
        self.assert_near(depths, [10 * (1 / 4) / (1 + 1 / 4), 10])


if __name__ == "__main__":
    unittest.main()
