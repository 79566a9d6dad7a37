"""White, flat-shaded shapes to build with."""

import itertools
import math
from dataclasses import dataclass, field
from typing import Callable, Sequence

from art.maths import ORIGIN, UP, Vec, between, cos, sin
from art.mesh import Face, Mesh, Vertex, area_of, centre_of, weights_of


def polygon(*corners: Vec) -> Mesh:
    """One convex face, whose corners run anticlockwise from its front."""
    return Mesh((tuple(map(Vertex, corners)),))


def _facing_out(corners: Sequence[Vec]) -> Face:
    face = tuple(map(Vertex, corners))
    return face if area_of(face).dot(centre_of(face)) > 0 else face[::-1]


def box(width: float, height: float, depth: float, bevel: float = 0) -> Mesh:
    """A box around the origin, with `bevel` metres cut from each edge."""
    half = (width / 2, height / 2, depth / 2)

    def point(axis: int, signs: Sequence[int]) -> Vec:
        """Where the side that faces along `axis` comes closest to a corner."""
        return Vec(*(signs[i] * (half[i] - (0 if i == axis else bevel)) for i in range(3)))

    def signs_from(axis: int, *signs: int) -> list[int]:
        return [signs[(i - axis) % 3] for i in range(3)]

    square = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    faces = []
    for axis, side in itertools.product(range(3), (-1, 1)):
        faces.append([point(axis, signs_from(axis, side, *corner)) for corner in square])
    if bevel > 0:
        for axis, corner in itertools.product(range(3), square):
            start, end = signs_from(axis, -1, *corner), signs_from(axis, 1, *corner)
            one, other = (axis + 1) % 3, (axis + 2) % 3
            faces.append(
                [point(one, start), point(one, end), point(other, end), point(other, start)]
            )
        for signs in itertools.product((-1, 1), repeat=3):
            faces.append([point(axis, signs) for axis in range(3)])
    return Mesh(tuple(map(_facing_out, faces)))


@dataclass(frozen=True)
class Ring:
    """A level oval of a loft: its middle, its radii along X and Z, and the joints that move it."""

    centre: Vec
    width: float
    depth: float
    joints: dict[str, float] = field(default_factory=dict)


def loft(rings: Sequence[Ring], sides: int = 8) -> Mesh:
    """A closed skin over rings that run from bottom to top. One flat side faces the front."""

    def corners(ring: Ring) -> list[Vertex]:
        angles = [360 * (side + 0.5) / sides for side in range(sides)]
        offsets = [Vec(sin(angle) * ring.width, 0, cos(angle) * ring.depth) for angle in angles]
        return [Vertex(ring.centre + at, weights=weights_of(**ring.joints)) for at in offsets]

    rows = [corners(ring) for ring in rings]
    faces = [rows[0][::-1], rows[-1]]
    for lower, upper in zip(rows, rows[1:]):
        faces += [[lower[i - 1], lower[i], upper[i], upper[i - 1]] for i in range(sides)]
    # A ring of no size is a tip, at which corners coincide.
    distinct = [tuple(dict.fromkeys(face)) for face in faces]
    return Mesh(tuple(face for face in distinct if len(face) >= 3))


def lathe(profile: Sequence[tuple[float, float]], sides: int = 8) -> Mesh:
    """(radius, height) points, from the bottom round the outside to the top, turned about Y."""
    return loft([Ring(UP * height, radius, radius) for radius, height in profile], sides)


def cylinder(radius: float, height: float, sides: int = 8, bevel: float = 0) -> Mesh:
    """A cylinder that stands on the origin."""
    inner = radius - bevel
    profile = [(inner, 0), (radius, bevel), (radius, height - bevel), (inner, height)]
    return lathe(list(dict.fromkeys(profile)), sides)


def cone(radius: float, height: float, sides: int = 8) -> Mesh:
    """A cone that stands on the origin."""
    return lathe([(radius, 0), (0, height)], sides)


def rod(start: Vec, end: Vec, radius: float, end_radius: float = 0, sides: int = 6) -> Mesh:
    """A straight rod, which tapers if it has an `end_radius`."""
    upright = lathe([(radius, 0), (end_radius or radius, (end - start).length())], sides)
    return upright.rotated(between(UP, end - start)).moved(*start)


def ball(radius: float, detail: int = 1) -> Mesh:
    """A sphere of 20 triangles, each cut into four `detail` times."""
    golden = (1 + math.sqrt(5)) / 2
    points = []
    for short, long in itertools.product((-1, 1), (-golden, golden)):
        points += [Vec(0, short, long), Vec(short, long, 0), Vec(long, 0, short)]
    triangles = [
        (a.unit(), b.unit(), c.unit())
        for a, b, c in itertools.combinations(points, 3)
        if max((a - b).length(), (b - c).length(), (c - a).length()) < 2.1
    ]
    for _ in range(detail):
        coarse, triangles = triangles, []
        for a, b, c in coarse:
            ab, bc, ca = (a + b).unit(), (b + c).unit(), (c + a).unit()
            triangles += [(a, ab, ca), (b, bc, ab), (c, ca, bc), (ab, bc, ca)]
    return Mesh(tuple(map(_facing_out, triangles))).scaled(radius)


def blob(size: Vec, at: Vec = ORIGIN, seed: int = 0, detail: int = 1) -> Mesh:
    """A lumpy ball with these radii, for rocks, leaves, clouds and wool."""
    lumpy = ball(1, detail).turned(seed * 47, seed * 101).roughened(0.17 / (1 + detail), seed)
    return lumpy.scaled(size).moved(*at)


def grid(xs: Sequence[float], zs: Sequence[float], place: Callable[[float, float], Vec]) -> Mesh:
    """Ground made of triangles, with a vertex at `place(x, z)` for each rising x and z."""
    rows = [[Vertex(place(x, z)) for x in xs] for z in zs]
    faces: list[Face] = []
    for row, column in itertools.product(range(len(zs) - 1), range(len(xs) - 1)):
        a, d = rows[row][column : column + 2]
        b, c = rows[row + 1][column : column + 2]
        faces += [(a, b, c), (a, c, d)] if (row + column) % 2 else [(a, b, d), (b, c, d)]
    return Mesh(tuple(faces))
