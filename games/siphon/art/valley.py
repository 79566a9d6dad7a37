"""What grows, lies and flies in the valley."""

from art.color import rgb
from art.glb import Material, Model, Part
from art.maths import Vec
from art.mesh import Mesh, join
from art.shapes import blob, cone, cylinder, polygon

BARK, SHADE, NEEDLES = rgb("#4a3630"), rgb("#1d4a44"), rgb("#4f8a5c")
STONE, RUST, GOLD = rgb("#9a8c8c"), rgb("#b8502c"), rgb("#f0b040")


def pine() -> Mesh:
    tiers = join(cone(2.6 - 0.6 * i, 4.4, sides=6).turned(yaw=30 * i).moved(y=1.2 + 2.2 * i)
                 for i in range(3))  # fmt: skip
    trunk = cylinder(0.35, 3, sides=4).moved(y=-1.5).painted(BARK)
    return trunk + tiers.faded(1, SHADE, 10, NEEDLES)


def maple() -> Mesh:
    crown = blob(Vec(2.9, 2.5, 2.9), Vec(0, 4.6, 0), 3, 0) + blob(Vec(2, 1.7, 2), Vec(1, 6.5), 5, 0)
    return cylinder(0.35, 4.5, sides=4).moved(y=-1.5).painted(BARK) + crown.faded(2, RUST, 8, GOLD)


def bird() -> Mesh:
    elbow = Vec(0.7, 0.6, 0.25)
    inner = polygon(Vec(0, 0.15, 0.5), elbow, Vec(0, -0.15, -0.5))
    return (inner + polygon(elbow, Vec(1.5, 0.2, -0.3), Vec(0.4, 0.2, -0.1))).paired()


def cloud() -> Mesh:
    puffs = [(0, 30, 11), (32, 22, 7), (-34, 24, 6), (58, 14, 4)]
    heap = join(blob(Vec(size, tall, 18), Vec(x, tall / 2), x, 1) for x, size, tall in puffs)
    return heap.faded(-2, rgb("#e8b4b4"), 14, rgb("#fff4e0"))


def models() -> dict[str, Model]:
    rock = blob(Vec(2.6, 2, 2.2), Vec(0, 0.4, 0), 2, 0).painted(STONE).occluded(-0.5, 2)
    plain = {"pine": pine(), "maple": maple(), "rock": rock}
    return {name: Model([Part(name, mesh)]) for name, mesh in plain.items()} | {
        "bird": Model([Part("bird", bird(), Material(double_sided=True, unlit=True))]),
        "cloud": Model([Part("cloud", cloud(), Material(unlit=True))]),
    }
