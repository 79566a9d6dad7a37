"""Writes GLB files."""

import json
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterable, Sequence

from art.maths import ORIGIN, Quat, Vec
from art.mesh import Mesh, Vertex, area_of
from art.rig import Clip, Skeleton, rest_offset

Json = dict[str, Any]

COMPONENT_TYPES = {"B": 5121, "H": 5123, "I": 5125, "f": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963


@dataclass(frozen=True)
class Material:
    """A surface. Its colour comes from the mesh."""

    roughness: float = 0.9
    metallic: float = 0
    glow: Vec = ORIGIN
    double_sided: bool = False
    unlit: bool = False


@dataclass(frozen=True)
class Part:
    """A node with a mesh, which games can hide and tint by name."""

    name: str
    mesh: Mesh
    material: Material = Material()


@dataclass(frozen=True)
class Model:
    """With a skeleton, every vertex of every part is bound to it."""

    parts: Sequence[Part]
    skeleton: Skeleton = field(default_factory=dict)
    clips: Sequence[Clip] = ()

    def to_glb(self) -> bytes:
        writer = _Writer(self.skeleton)
        for part in self.parts:
            writer.add_part(part)
        for clip in self.clips:
            writer.add_clip(clip)
        return writer.finish()

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(path.name + ".part")
        draft.write_bytes(self.to_glb())
        draft.replace(path)


def _snap(values: Iterable[float]) -> tuple[float, ...]:
    """Rounds away the last bits, in which maths libraries differ, so files come out the same."""
    return tuple(round(value * 16384 + 0.01) / 16384 for value in values)


class _Writer:
    def __init__(self, skeleton: Skeleton) -> None:
        self.skeleton = skeleton
        self.joints = {name: index for index, name in enumerate(skeleton)}
        self.binary = bytearray()
        self.accessors: dict[tuple[str, int, bytes], int] = {}
        self.roots = [0] if skeleton else []
        self.json: Json = {"asset": {"version": "2.0", "generator": "Reel's art kit"}}
        if skeleton:
            self.add_skeleton()

    def add(self, collection: str, item: Json) -> int:
        self.json.setdefault(collection, []).append(item)
        return len(self.json[collection]) - 1

    def add_array(self, code: str, rows: Sequence[Sequence[float]], target: int = 0) -> int:
        """Adds an accessor, or finds an equal one. `code` is the `struct` letter of its numbers."""
        width = len(rows[0])
        data = b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)
        key = (code, width, data)
        if key not in self.accessors:
            view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)}
            self.binary += data + bytes(-len(data) % 4)
            accessor = {
                "bufferView": self.add(
                    "bufferViews", view | ({"target": target} if target else {})
                ),
                "componentType": COMPONENT_TYPES[code],
                "type": ELEMENT_TYPES[width],
                "count": len(rows),
            }
            self.accessors[key] = self.add("accessors", accessor)
        return self.accessors[key]

    def add_bounded(self, rows: Sequence[Sequence[float]], target: int = 0) -> int:
        index = self.add_array("f", rows, target)
        columns = list(zip(*rows))
        self.json["accessors"][index].update(min=[*map(min, columns)], max=[*map(max, columns)])
        return index

    def add_fractions(self, code: str, rows: Sequence[Sequence[int]]) -> int:
        index = self.add_array(code, rows, VERTEX_BUFFER)
        self.json["accessors"][index]["normalized"] = True
        return index

    def add_skeleton(self) -> None:
        binds = []
        for name, joint in self.skeleton.items():
            self.add(
                "nodes", {"name": name, "translation": _snap(rest_offset(self.skeleton, name))}
            )
            if joint.parent:
                parent = self.json["nodes"][self.joints[joint.parent]]
                parent.setdefault("children", []).append(self.joints[name])
            binds.append((1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *_snap(-joint.place), 1))
        inverse = self.add_array("f", binds)
        self.add("skins", {"joints": [*self.joints.values()], "inverseBindMatrices": inverse})

    def add_material(self, material: Material) -> int:
        factors = {"metallicFactor": material.metallic, "roughnessFactor": material.roughness}
        item: Json = {"pbrMetallicRoughness": factors, "doubleSided": material.double_sided}
        if material.glow != ORIGIN:
            item["emissiveFactor"] = _snap(material.glow)
        if material.unlit:
            item["extensions"] = {"KHR_materials_unlit": {}}
            self.json["extensionsUsed"] = ["KHR_materials_unlit"]
        known: list[Json] = self.json.get("materials", [])
        return known.index(item) if item in known else self.add("materials", item)

    def influences(self, part: Part, vertex: Vertex) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """A vertex's four joints, and their weights in 255ths."""
        if not self.skeleton:
            return (), ()
        names = [name for name, _ in vertex.weights]
        if not 1 <= len(names) <= 4 or not self.joints.keys() >= set(names):
            raise ValueError(f"{part.name}: a vertex needs 1 to 4 known joints, not {names}")
        shares = [round(weight * 255) for _, weight in vertex.weights]
        shares[shares.index(max(shares))] += 255 - sum(shares)
        padding = (0,) * (4 - len(names))
        return (*(self.joints[name] for name in names), *padding), (*shares, *padding)

    def add_part(self, part: Part) -> None:
        if not part.mesh.faces:
            raise ValueError(f"{part.name}: the mesh is empty")
        # glTF shades a mesh without normals flat, which lets its faces share vertices.
        smooth = any(corner.normal for face in part.mesh.faces for corner in face)
        vertices: dict[tuple[tuple[Any, ...], ...], int] = {}
        indices = []
        for face in part.mesh.faces:
            corners = []
            for vertex in face:
                normal = _snap(vertex.normal or area_of(face).unit()) if smooth else ()
                color = [round(min(channel, 1) * 65535) for channel in _snap(vertex.color)]
                row = (_snap(vertex.position), normal, (*color, 65535))
                corners.append(
                    vertices.setdefault(row + self.influences(part, vertex), len(vertices))
                )
            for second, third in zip(corners[1:], corners[2:]):
                indices += [(corners[0],), (second,), (third,)]

        positions, normals, colors, joints, weights = zip(*vertices)
        attributes = {"POSITION": self.add_bounded(positions, VERTEX_BUFFER)}
        attributes["COLOR_0"] = self.add_fractions("H", colors)
        if smooth:
            attributes["NORMAL"] = self.add_array("f", normals, VERTEX_BUFFER)
        node: Json = {"name": part.name}
        if self.skeleton:
            attributes["JOINTS_0"] = self.add_array("B", joints, VERTEX_BUFFER)
            attributes["WEIGHTS_0"] = self.add_fractions("B", weights)
            node["skin"] = 0
        primitive = {
            "attributes": attributes,
            "indices": self.add_array("H" if len(vertices) < 65535 else "I", indices, INDEX_BUFFER),
            "material": self.add_material(part.material),
        }
        node["mesh"] = self.add("meshes", {"primitives": [primitive]})
        self.roots.append(self.add("nodes", node))

    def add_clip(self, clip: Clip) -> None:
        times, poses = zip(*clip.keys())
        tracks = [(0, "translation", [_snap(pose.root) for pose in poses])]
        for name, index in self.joints.items():
            turns = [Quat()]
            for pose in poses:
                turns.append(pose.turns[name].near(turns[-1]))
            rows = [_snap(turn) for turn in turns[1:]]
            if set(rows) != {(0, 0, 0, 1)}:
                tracks.append((index, "rotation", rows))

        samplers: list[Json] = []
        channels = []
        for node, path, rows in tracks:
            kept = [0, -1] if len(set(rows)) == 1 else range(len(rows))
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            samplers.append(
                {
                    "input": self.add_bounded([[round(times[key], 5)] for key in kept]),
                    "output": self.add_array("f", [rows[key] for key in kept]),
                }
            )
        self.add("animations", {"name": clip.name, "samplers": samplers, "channels": channels})

    def finish(self) -> bytes:
        self.json.update(scene=0, scenes=[{"nodes": self.roots}])
        self.add("buffers", {"byteLength": len(self.binary)})
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.binary), b"BIN\0") + self.binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
