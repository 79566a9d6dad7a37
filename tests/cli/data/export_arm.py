"""Writes one animated, skinned arm as arm.glb, arm.fbx and arm.dae, and its clips alone as
arm_clips.fbx. Run it with `blender --background --python tests/cli/data/export_arm.py`."""

from pathlib import Path

import bpy  # type: ignore[import]
import numpy  # type: ignore[import]

# The glTF exporter of Blender 3.4 uses a name that NumPy has dropped.
numpy.bool = bool

FOLDER = Path(__file__).parent
# Each bone's head and tail, each bone the child of the one before.
BONES = {
    "Upper": ((0, 0, 0.2), (0.1, 0, 1)),
    "Lower": ((0.1, 0, 1), (0, 0.2, 1.8)),
    "Tip": ((0, 0.2, 1.8), (0, 0.2, 2.2)),
}
# For each clip and frame, how far every bone turns, and where the first one moves to.
CLIPS = {
    "Wave": {0: (0, 0), 12: (0.7, 0.3), 24: (-0.5, 0)},
    "Nod": {0: (0.2, 0), 12: (-0.4, -0.2)},
}


def make_rig():  # type: ignore[no-untyped-def]
    bpy.ops.object.armature_add(enter_editmode=True)
    rig = bpy.context.object
    bones = rig.data.edit_bones
    bones.remove(bones[0])
    parent = None
    for name, (head, tail) in BONES.items():
        bone = bones.new(name)
        bone.head, bone.tail, bone.roll, bone.parent = head, tail, 0.3, parent
        parent = bone
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.frame_start, bpy.context.scene.frame_end = 0, 24
    rig = make_rig()  # type: ignore[no-untyped-call]
    bpy.ops.mesh.primitive_cylinder_add(vertices=5, radius=0.2, depth=2, location=(0, 0, 1.2))
    skin = bpy.context.object
    skin.parent = rig
    skin.modifiers.new("Skin", "ARMATURE").object = rig
    for index, name in enumerate(BONES):
        group = skin.vertex_groups.new(name=name)
        for vertex in skin.data.vertices:
            weights = (0, 0.25, 0.75) if vertex.co.z > 0 else (0.875, 0.125, 0)
            group.add([vertex.index], weights[index], "REPLACE")
    rig.animation_data_create()
    for clip, keys in CLIPS.items():
        rig.animation_data.action = bpy.data.actions.new(clip)
        for frame, (turn, shift) in keys.items():
            for bone in rig.pose.bones:
                bone.rotation_mode = "XYZ"
                bone.rotation_euler = (turn, turn / 2, -turn / 3)
                bone.keyframe_insert("rotation_euler", frame=frame)
            rig.pose.bones[0].location = (shift, 0, shift / 2)
            rig.pose.bones[0].keyframe_insert("location", frame=frame)
    rig.animation_data.action = bpy.data.actions["Wave"]
    bpy.context.scene.frame_set(0)
    bpy.ops.wm.collada_export(filepath=str(FOLDER / "arm.dae"), include_all_actions=False)
    bpy.ops.export_scene.fbx(filepath=str(FOLDER / "arm.fbx"), bake_anim_simplify_factor=0)
    bpy.ops.export_scene.fbx(
        filepath=str(FOLDER / "arm_clips.fbx"),
        bake_anim_simplify_factor=0,
        object_types={"ARMATURE"},
    )
    bpy.ops.export_scene.gltf(filepath=str(FOLDER / "arm.glb"))


if __name__ == "__main__":
    main()
