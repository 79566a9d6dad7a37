"""Meshes: lists of coloured polygons. Every change returns a new mesh, and `+` joins two."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from typing import Callable, Iterable

from art.color import WHITE
from art.maths import ORIGIN, Quat, Vec, euler, mix, ramp

Weights = tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Vertex:
    position: Vec
    color: Vec = WHITE
    weights: Weights = ()
    # Without one, the face is shaded flat.
    normal: Vec | None = None


# Corners of a convex polygon, anticlockwise from the front.
Face = tuple[Vertex, ...]


def centre_of(face: Face) -> Vec:
    return sum((corner.position for corner in face), ORIGIN) * (1 / len(face))


def area_of(face: Face) -> Vec:
    """A vector along the face's normal, as long as the face is large."""
    points = [corner.position for corner in face]
    return sum((points[i - 1].cross(point) for i, point in enumerate(points)), ORIGIN) * 0.5


def weights_of(**joints: float) -> Weights:
    total = sum(joints.values())
    return tuple((joint, weight / total) for joint, weight in joints.items())


@dataclass(frozen=True)
class Mesh:
    faces: tuple[Face, ...] = ()

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.faces + other.faces)

    def mapped(self, change: Callable[[Vertex], Vertex]) -> Mesh:
        return Mesh(tuple(tuple(map(change, face)) for face in self.faces))

    def warped(self, change: Callable[[Vec], Vec]) -> Mesh:
        """Moves each vertex, and makes the mesh flat-shaded."""
        return self.mapped(lambda v: Vertex(change(v.position), v.color, v.weights))

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> Mesh:
        return self.mapped(lambda v: replace(v, position=v.position + Vec(x, y, z)))

    def rotated(self, rotation: Quat) -> Mesh:
        def rotate(vertex: Vertex) -> Vertex:
            normal = rotation.apply(vertex.normal) if vertex.normal else None
            return replace(vertex, position=rotation.apply(vertex.position), normal=normal)

        return self.mapped(rotate)

    def turned(self, pitch: float = 0, yaw: float = 0, roll: float = 0) -> Mesh:
        return self.rotated(euler(Vec(pitch, yaw, roll)))

    def scaled(self, factor: float | Vec) -> Mesh:
        return self.warped(lambda point: point * factor)

    def flipped(self) -> Mesh:
        """The flat-shaded backs of the faces."""
        return Mesh(tuple(face[::-1] for face in self.scaled(1).faces))

    def paired(self) -> Mesh:
        """The mesh and its mirror image in X, in which "Left" joints become "Right" ones."""

        def rebind(vertex: Vertex) -> Vertex:
            weights = [(joint.replace("Left", "Right"), share) for joint, share in vertex.weights]
            return replace(vertex, weights=tuple(weights))

        return self + self.warped(Vec.mirrored).flipped().mapped(rebind)

    def roughened(self, amount: float, seed: int) -> Mesh:
        """Shakes the vertices. Those that share a place stay together."""

        def shake(point: Vec) -> Vec:
            dice = random.Random(f"{seed} {[round(value * 1024) for value in point]}")
            return point + Vec(*(dice.uniform(-amount, amount) for _ in range(3)))

        return self.warped(shake)

    def smoothed(self) -> Mesh:
        """Shades it smoothly, giving vertices that share a place one normal."""

        def place(vertex: Vertex) -> tuple[int, ...]:
            return tuple(round(value * 1024) for value in vertex.position)

        normals: dict[tuple[int, ...], Vec] = {}
        for face in self.faces:
            for corner in face:
                normals[place(corner)] = normals.get(place(corner), ORIGIN) + area_of(face)
        return self.mapped(lambda v: replace(v, normal=normals[place(v)].unit()))

    def kept(self, wanted: Callable[[Face], bool]) -> Mesh:
        return Mesh(tuple(filter(wanted, self.faces)))

    def painted(self, color: Vec) -> Mesh:
        return self.mapped(lambda v: replace(v, color=color))

    def faded(self, low: float, low_color: Vec, high: float, high_color: Vec) -> Mesh:
        """Paints it with a gradient between two heights."""

        def paint(vertex: Vertex) -> Vertex:
            amount = ramp(low, high, vertex.position.y)
            return replace(vertex, color=low_color.towards(high_color, amount))

        return self.mapped(paint)

    def occluded(self, low: float, high: float, darkest: float = 0.55) -> Mesh:
        """Darkens it from `high` down to `low`, where little of the sky would reach."""

        def darken(vertex: Vertex) -> Vertex:
            light = mix(darkest, 1, ramp(low, high, vertex.position.y))
            return replace(vertex, color=vertex.color * light)

        return self.mapped(darken)

    def bound(self, **joints: float) -> Mesh:
        """Ties all of it to joints, as in `bound(Head=1)`."""
        return self.mapped(lambda v: replace(v, weights=weights_of(**joints)))


def join(meshes: Iterable[Mesh]) -> Mesh:
    return Mesh(tuple(face for mesh in meshes for face in mesh.faces))
