"""The fence, the gateway, the barn and the windmill."""

from art.glb import Model, Part
from art.maths import UP, Vec, euler
from art.mesh import Mesh, join
from art.rig import Clip, Joint, Pose
from art.shapes import box, cone, cylinder, lathe, polygon, rod

from palette import BARK, BLUE, CREAM, RED, SLATE, SOOT, STONE, STRAW, WOOD, YELLOW


def beam(start: Vec, end: Vec, width: float, depth: float) -> Mesh:
    """A plank between two points that have the same Z."""
    plank = rod(Vec(start.x, start.y, 0), Vec(end.x, end.y, 0), width * 0.707, sides=4)
    return plank.scaled(Vec(1, 1, depth / width)).moved(z=start.z)


def fence() -> Mesh:
    """A post at the origin, and rails that run 2 m along +Z to the next one."""
    post = box(0.18, 1.5, 0.18, 0.035).moved(y=0.4).painted(WOOD * 0.7).occluded(-0.1, 0.7)
    rails = [
        box(0.06, 0.15, 2).turned(pitch=tilt).moved(0, height, 1).painted(WOOD)
        for height, tilt in ((0.45, 1.2), (0.88, -0.8))
    ]
    return post + join(rails)


def gateway() -> Mesh:
    """Two poles 6 m apart, with bunting between them."""

    def string(x: float) -> Vec:
        return Vec(x, 3.1 + 0.06 * x * x, 0)

    pole = cylinder(0.14, 4.1, sides=6, bevel=0.04).painted(CREAM).occluded(0, 1.5)
    knob = cone(0.22, 0.35, sides=6).moved(y=4.1).painted(RED)
    flags = []
    for index in range(10):
        left, right = string(0.6 * index - 3), string(0.6 * index - 2.4)
        flag = polygon(left, left.towards(right, 0.5) - UP * 0.6, right)
        flags.append((flag + flag.flipped()).painted((RED, YELLOW, BLUE, CREAM)[index % 4]))
        flags.append(rod(left, right, 0.018, sides=3).painted(CREAM))
    return (pole + knob).moved(3, -0.3).paired() + join(flags)


def barn() -> Mesh:
    """8 m wide and 9 m long, with its doors at +Z."""
    outline = [Vec(4, -1), Vec(4, 3.6), Vec(2.7, 5.8), Vec(0, 7)]
    gable = polygon(*outline, *(point.mirrored() for point in outline[2::-1])).moved(z=4.5)
    side = box(0.1, 4.6, 9).moved(3.95, 1.3).paired()
    boards = join(box(0.07, 4.6, 9.08).moved(x * 0.8, 1.3) for x in range(-4, 5))
    walls = (gable + gable.turned(yaw=180) + side).painted(RED) + boards.painted(RED * 0.75)

    slopes = list(zip([Vec(4.3, 3.1), *outline[2:]], outline[2:]))
    roof = join(beam(low, high, 0.24, 9.8) for low, high in slopes).moved(y=0.1).paired()
    eaves = join(beam(low, high, 0.32, 0.14) for low, high in slopes).moved(z=4.92)
    corner = box(0.3, 4.6, 0.3, 0.04).moved(3.92, 1.3, 4.42)
    frame = [Vec(0.06, 0.1), Vec(1.7, 0.1), Vec(1.7, 3), Vec(0.06, 3)]
    edges = ((0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (1, 3))
    door = join(beam(frame[a], frame[b], 0.17, 0.16 + 0.01 * (a + b)) for a, b in edges)
    loft = box(1.5, 1.4, 0.14, 0.03).moved(0, 4.7, 4.53)
    trim = (eaves + corner + door.moved(z=4.56)).paired() + loft
    hatch = box(1.15, 1.05, 0.1).moved(0, 4.7, 4.57).painted(SOOT)
    hay = box(1.05, 0.4, 0.3, 0.08).moved(0, 4.36, 4.62).painted(STRAW)
    whole = walls + roof.painted(SLATE) + trim.painted(CREAM) + hatch + hay
    return whole.occluded(-0.5, 2.5, 0.65)


def bale() -> Mesh:
    straw = cylinder(0.7, 1.1, sides=10, bevel=0.1).painted(STRAW)
    twine = join(cylinder(0.71, 0.05, sides=10).moved(y=y) for y in (0.3, 0.75)).painted(WOOD)
    core = cylinder(0.32, 1.14, sides=10).moved(y=-0.02).painted(STRAW * 0.75)
    return (straw + twine + core).moved(y=-0.55).turned(pitch=90).moved(y=0.62).occluded(0, 0.7)


def windmill() -> Model:
    hub = Vec(0, 8.6, 2.3)
    skeleton = {"Tower": Joint(None, Vec()), "Sails": Joint("Tower", hub)}
    base = lathe([(2.9, -2), (2.7, 1.2)]).painted(STONE)
    wall = lathe([(2.5, 1.2), (1.6, 8)]).painted(CREAM)
    cap = lathe([(2, 7.9), (1.7, 9.2), (0, 10.8)]).painted(RED)
    door = box(1.1, 2.2, 0.5, 0.1).moved(0, 0.9, 2.4) + box(0.6, 0.8, 0.4).moved(0, 5, 1.75)
    spar = box(0.2, 6, 0.2).moved(y=3).painted(BARK)
    cloth = box(1.3, 4.4, 0.06).moved(0.72, 3.7).turned(yaw=12).painted(CREAM)
    axle = rod(Vec(0, 0, -1), Vec(0, 0, 0.3), 0.3).painted(BARK)
    sails = (axle + join((spar + cloth).turned(roll=90 * i) for i in range(4))).moved(*hub)

    def turn(share: float) -> Pose:
        pose = Pose(skeleton, Vec())
        pose.turns["Sails"] = euler(Vec(z=360 * share))
        return pose

    mesh = (base + wall + cap + door.painted(BARK)).bound(Tower=1) + sails.bound(Sails=1)
    return Model([Part("Windmill", mesh)], skeleton, [Clip("Turn", 12, turn, 1)])


def models() -> dict[str, Model]:
    meshes = {"fence": fence(), "gateway": gateway(), "barn": barn(), "bale": bale()}
    still = {name: Model([Part(name, mesh)]) for name, mesh in meshes.items()}
    return still | {"windmill": windmill()}
