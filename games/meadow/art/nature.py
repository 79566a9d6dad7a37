"""Trees, rocks, flowers, clouds and butterflies."""

import random
from typing import Callable

from art.color import WHITE, rgb
from art.glb import Material, Model, Part
from art.maths import UP, Vec, cos, euler, sin, wave
from art.mesh import Mesh, area_of, join
from art.rig import Clip, Joint, Pose, with_right_side
from art.shapes import ball, blob, cone, lathe, polygon, rod

import palette


def crown(lumps: list[tuple[float, Vec]], light: Vec, shade: Vec, detail: int = 1) -> Mesh:
    """Lumps of leaves, by radius and place, each lighter on top."""
    return join(
        blob(Vec(radius, radius * 0.85, radius), at, seed, detail).faded(
            at.y - radius, shade, at.y + radius * 0.8, light
        )
        for seed, (radius, at) in enumerate(lumps)
    )


def broadleaf(light: Vec, shade: Vec, detail: int = 1) -> Mesh:
    trunk = lathe([(0.5, -0.4), (0.3, 0.3), (0.22, 1.6), (0.2, 3)], sides=6)
    boughs = rod(UP * 1.4, Vec(1.1, 2.8, 0.3), 0.15, 0.08) + rod(UP * 1.7, Vec(-1, 3, -0.3), 0.13)
    lumps = [
        (1.65, Vec(0, 4.1, 0)),
        (1.15, Vec(1.35, 3.2, 0.4)),
        (1.2, Vec(-1.2, 3.35, -0.5)),
        (1, Vec(-0.3, 3.1, 1.15)),
    ]
    wood = (trunk + boughs if detail else trunk).painted(palette.BARK).occluded(-0.2, 1)
    return wood + crown(lumps, light, shade, detail)


def pine() -> Mesh:
    tiers = [
        cone(radius, radius * 1.5, sides=7)
        .roughened(0.08, index)
        .faded(0, palette.PINE_SHADE, radius * 1.2, palette.PINE)
        .turned(yaw=25 * index)
        .moved(y=1 + 1.25 * index)
        for index, radius in enumerate((1.9, 1.55, 1.25, 0.95))
    ]
    return join(tiers) + lathe([(0.32, -0.4), (0.2, 1.2)], sides=5).painted(palette.BARK)


def bush() -> Mesh:
    lumps = [(0.75, Vec(0, 0.45, 0)), (0.55, Vec(0.7, 0.3, 0.15)), (0.5, Vec(-0.6, 0.25, 0.25))]
    return crown(lumps, palette.LEAF * 0.8, palette.LEAF_SHADE * 0.8)


def rock() -> Mesh:
    boulder = blob(Vec(0.95, 0.75, 0.85), UP * 0.25, seed=3).roughened(0.06, 1)
    chip = blob(Vec(0.4, 0.3, 0.35), Vec(0.85, 0.08, 0.5), seed=8, detail=0)
    return (boulder + chip).painted(palette.STONE).occluded(-0.1, 0.5)


def patch(count: int, radius: float, plant: Callable[[], Mesh]) -> Mesh:
    """Plants strewn over a disc."""
    dice = random.Random(count)
    return join(
        plant()
        .scaled(dice.uniform(0.7, 1.2))
        .turned(pitch=dice.uniform(0, 16), yaw=dice.uniform(0, 360))
        .moved(z=radius * ((index + 0.5) / count) ** 0.5)
        .turned(yaw=137.5 * index + dice.uniform(-25, 25))
        for index in range(count)
    )


def spike(radius: float, height: float) -> Mesh:
    """A three-sided cone without its base."""
    return Mesh(cone(radius, height, sides=3).faces[1:])


def tuft() -> Mesh:
    blades = [spike(0.04, 0.36 - 0.05 * i).turned(pitch=14 + 7 * i, yaw=125 * i) for i in range(3)]
    return join(blades).faded(0, palette.GRASS_SHADE, 0.3, palette.GRASS)


def flower(petals: Vec, heart: Vec) -> Mesh:
    def rim(angle: float, radius: float) -> Vec:
        return Vec(radius * sin(angle), radius * 0.3, radius * cos(angle))

    petal = polygon(Vec(), rim(-28, 0.085), rim(0, 0.115), rim(28, 0.085)).painted(petals)
    head = join(petal.turned(yaw=72 * i) for i in range(5)) + spike(0.05, 0.04).painted(heart)
    return head.moved(y=0.27) + spike(0.018, 0.29).painted(palette.GRASS_SHADE)


def lupin() -> Mesh:
    bloom = lathe([(0, 0.2), (0.07, 0.29), (0, 0.62)], sides=4)
    stem = spike(0.025, 0.3).painted(palette.GRASS_SHADE)
    return bloom.faded(0.2, palette.VIOLET, 0.7, palette.PINK) + stem


def cloud() -> Model:
    lumps = [(1, 0, 0), (0.75, 1.15, 0.2), (0.7, -1.1, -0.1), (0.45, 1.95, 0), (0.45, -1.85, 0.1)]
    heap = join(ball(size).turned(yaw=40 * x).moved(x, size * 0.3, z) for size, x, z in lumps)
    flat = heap.warped(lambda p: Vec(p.x, max(p.y, 0) * 0.75, p.z))
    solid = flat.kept(lambda face: area_of(face).length() > 1e-6)
    return Model([Part("Cloud", solid.faded(0, rgb("#dfe6f5"), 0.6, WHITE), Material(unlit=True))])


def butterfly() -> Model:
    skeleton = with_right_side({"Body": Joint(None, Vec()), "LeftWing": Joint("Body", Vec())})
    fore = polygon(Vec(), Vec(0.05, 0, 0.13), Vec(0.17, 0, 0.14), Vec(0.14, 0, 0))
    hind = polygon(Vec(), Vec(0.12, 0, -0.02), Vec(0.1, 0, -0.12), Vec(0.02, 0, -0.1))

    def flap(phase: float) -> Pose:
        pose, lift = Pose(skeleton, UP * (-0.03 * wave(phase))), 30 + 50 * wave(phase)
        pose.turns.update(LeftWing=euler(Vec(z=lift)), RightWing=euler(Vec(z=-lift)))
        return pose

    wings = Part("Wings", (fore + hind).bound(LeftWing=1).paired(), Material(double_sided=True))
    return Model([wings], skeleton, [Clip("Fly", 0.24, flap, 50)])


def models() -> dict[str, Model]:
    solids = {
        "oak": broadleaf(palette.LEAF, palette.LEAF_SHADE),
        "far_oak": broadleaf(palette.LEAF, palette.LEAF_SHADE, detail=0),
        "maple": broadleaf(palette.GOLD, palette.GOLD_SHADE),
        "pine": pine(),
        "bush": bush(),
        "rock": rock(),
        "grass": patch(6, 1.1, tuft),
        "lupins": patch(7, 0.55, lupin),
    }
    flowers = {
        "daisies": patch(6, 0.8, lambda: flower(palette.CREAM, palette.YELLOW)),
        "poppies": patch(5, 0.7, lambda: flower(palette.RED, palette.SOOT)),
        "buttercups": patch(6, 0.7, lambda: flower(palette.YELLOW, palette.GOLD_SHADE)),
    }
    thin = Material(double_sided=True)
    return {
        **{name: Model([Part(name, mesh)]) for name, mesh in solids.items()},
        **{name: Model([Part(name, mesh, thin)]) for name, mesh in flowers.items()},
        "cloud": cloud(),
        "butterfly": butterfly(),
    }
