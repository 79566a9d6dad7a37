"""The kit's humanoid, with a straw hat, a neckerchief and a crook."""

from dataclasses import replace

from art.color import rgb
from art.glb import Model, Part
from art.humanoid import CLIPS, humanoid
from art.humanoid.body import Outfit
from art.maths import Vec, cos, sin
from art.mesh import Mesh, join
from art.shapes import box, cone, cylinder, lathe, rod

from palette import BARK, CREAM, RED, STRAW, WOOD


def hat() -> Mesh:
    straw = lathe([(0.27, 0), (0.27, 0.014), (0.14, 0.045), (0.12, 0.14), (0.08, 0.16)], sides=10)
    band = lathe([(0.146, 0.04), (0.138, 0.082)], sides=10)
    return (straw.painted(STRAW) + band.painted(RED)).turned(pitch=-9).moved(y=1.72).bound(Head=1)


def neckerchief() -> Mesh:
    roll = cylinder(0.092, 0.05, bevel=0.016).turned(pitch=12).moved(0, 1.465, 0)
    tip = cone(0.07, 0.13, sides=4).scaled(Vec(1, 1, 0.4)).turned(pitch=155).moved(0, 1.47, 0.085)
    return (roll + tip).painted(CREAM).bound(Chest=1)


def gear() -> Mesh:
    """A satchel, and a crook slung across the back, which leaves the hands free."""
    bag = box(0.26, 0.26, 0.11, 0.03).moved(0, 1.25, -0.175).painted(BARK)
    flap = box(0.27, 0.12, 0.125, 0.025).moved(0, 1.33, -0.178).painted(WOOD)
    hook = [Vec(0.08 - 0.08 * cos(38 * i), 0.62 + 0.08 * sin(38 * i), 0) for i in range(7)]
    points = [Vec(0, -0.5, 0), *hook]
    crook = join(rod(a, a.towards(b, 1.1), 0.017) for a, b in zip(points, points[1:]))
    slung = crook.turned(roll=-32).moved(0, 1.25, -0.245).painted(WOOD)
    return (bag + flap + slung).bound(Chest=1)


def shepherd() -> Model:
    outfit = replace(Outfit(), shirt=RED, trousers=rgb("#3d5a8a"))
    extras = [Part("Hat", hat()), Part("Neckerchief", neckerchief()), Part("Gear", gear())]
    names = ("Idle", "Walk", "Run", "Jump", "KnockDown", "GetUp", "Cheer")
    return humanoid(outfit, extras, [CLIPS[name] for name in names])
