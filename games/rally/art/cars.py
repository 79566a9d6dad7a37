"""The eight cars."""

from art.glb import Model
from art.maths import Vec
from art.shapes import cylinder, rod

import palette as p
from coachwork import Car, disc, slab, wheel


def pip() -> Car:
    """A tiny hatchback."""
    body = [(-1.55, 0.72, 0.3, 0.86), (-1.35, 0.8, 0.24, 0.9), (0.7, 0.8, 0.24, 0.9)]
    car = Car(
        [*body, (1.35, 0.79, 0.24, 0.82), (1.6, 0.68, 0.3, 0.72)],
        (1.05, -1.0),
        (0.3, 0.3),
        0.26,
        p.CREAM,
    )
    car.cabin((-1.42, 0.68, 0.68, 0.9), (-1.2, 0.25, 0.58, 1.38))
    car.trim.append(slab(1.16, 0.03, 1.44, Vec(0, 1.445, -0.475), p.CREAM, 0.01))
    car.stripes((Vec(0.3, 0.9, 0.7), Vec(0.3, 0.82, 1.35)))
    car.lamps.append(disc(0.1, 0.07, Vec(0.2, 0.52, 1.66), p.CREAM).paired())
    return car


def baron() -> Car:
    """A long, soft saloon."""
    body = [(-2.45, 0.9, 0.36, 0.86), (-2.1, 0.97, 0.27, 0.92), (-1.2, 0.97, 0.27, 0.94)]
    nose = [(0.9, 0.97, 0.27, 0.94), (2.1, 0.97, 0.27, 0.9), (2.4, 0.92, 0.34, 0.84)]
    car = Car(body + nose, (1.5, -1.4), (0.35, 0.35))
    car.cabin((-1.35, 0.85, 0.82, 0.93), (-0.95, 0.35, 0.7, 1.4))
    fin = slab(0.08, 0.2, 1.1, Vec(), p.WHITE, 0.03).turned(pitch=8).moved(0.85, 0.94, -1.9)
    car.paint.append(fin.paired())
    car.trim.append(slab(1.97, 0.04, 1.9, Vec(0, 0.7, 0.05), p.CHROME))
    car.trim.append(slab(1.4, 0.03, 1.3, Vec(0, 1.465, -0.3), p.CREAM, 0.01))
    return car


def mule() -> Car:
    """A farm pick-up."""
    bed = [(-2.2, 0.9, 0.5, 1.02), (-2.0, 0.94, 0.45, 1.02), (-0.5, 0.94, 0.45, 1.02)]
    nose = [
        (-0.45, 0.94, 0.45, 1.18),
        (1.0, 0.94, 0.45, 1.18),
        (1.9, 0.92, 0.45, 1.12),
        (2.1, 0.86, 0.5, 1.05),
    ]
    car = Car(bed + nose, (1.35, -1.3), (0.42, 0.42), 0.34, p.CREAM)
    car.cabin((-0.42, 0.95, 0.8, 1.17), (-0.36, 0.55, 0.7, 1.74), pillars=0)
    car.paint.append(slab(0.1, 0.3, 1.7, Vec(0.85, 1.08, -1.33), p.WHITE, 0.03).paired())
    car.paint.append(slab(1.7, 0.26, 0.08, Vec(0, 1.1, -2.15), p.WHITE, 0.03))
    car.trim.append(slab(1.6, 0.02, 1.6, Vec(0, 1.03, -1.3), p.DARK_WOOD))
    car.trim.append(slab(1.0, 0.42, 0.6, Vec(0.15, 1.24, -0.95), p.STRAW, 0.06))
    car.trim.append(cylinder(0.19, 0.42, 8, 0.03).moved(-0.45, 1.03, -1.7).painted(p.CHROME))
    return car


def wasp() -> Car:
    """A rally hatchback, with wings and lamps."""
    body = [(-1.8, 0.82, 0.3, 0.88), (-1.55, 0.9, 0.22, 0.92), (0.8, 0.9, 0.22, 0.9)]
    car = Car(
        [*body, (1.6, 0.89, 0.22, 0.8), (1.9, 0.78, 0.26, 0.66)],
        (1.2, -1.15),
        (0.33, 0.33),
        0.32,
        p.YELLOW,
    )
    car.cabin((-1.65, 0.8, 0.76, 0.9), (-1.15, 0.15, 0.62, 1.34))
    car.wing(-1.62, 1.42, 0.4, 0.72)
    car.stripes(
        (Vec(0.14, 0.9, 0.8), Vec(0.14, 0.8, 1.6)), (Vec(0.14, 1.4, -1.15), Vec(0.14, 1.4, 0.15))
    )
    car.lamps += [disc(0.1, 0.08, Vec(x, 0.76, 1.82), p.CREAM).paired() for x in (0.13, 0.38)]
    car.trim.append(slab(0.3, 0.24, 0.03, Vec(0.78, 0.2, -1.6), p.RED).paired())
    return car


def bison() -> Car:
    """A muscle car."""
    body = [(-2.3, 0.92, 0.38, 0.98), (-1.95, 1.0, 0.26, 0.98), (-1.5, 1.0, 0.26, 0.98)]
    nose = [(0.55, 0.98, 0.24, 0.92), (2.0, 0.98, 0.24, 0.86), (2.3, 0.92, 0.3, 0.78)]
    car = Car(body + nose, (1.45, -1.35), (0.34, 0.39), 0.38)
    car.cabin((-1.7, 0.55, 0.82, 0.93), (-0.8, -0.02, 0.66, 1.33), pillars=0)
    bonnet, roof = (Vec(0.4, 0.92, 0.55), Vec(0.4, 0.86, 2.0)), (
        Vec(0.2, 1.39, -0.8),
        Vec(0.2, 1.39, -0.02),
    )
    car.stripes(bonnet, roof, (Vec(0.2, 0.98, -2.3), Vec(0.2, 0.98, -1.72)), width=0.24)
    car.trim.append(slab(0.42, 0.24, 0.6, Vec(0, 1.0, 1.2), p.CHROME, 0.05))
    car.trim.append(disc(0.06, 1.7, Vec(1.02, 0.27, -0.8), p.CHROME).paired())
    car.paint.append(slab(1.7, 0.04, 0.26, Vec(), p.WHITE).turned(pitch=28).moved(y=1.04, z=-2.25))
    return car


def hauler() -> Car:
    """A delivery van, with a ladder on its roof."""
    body = [(-2.15, 0.93, 0.42, 1.2), (-1.95, 0.98, 0.34, 1.2), (1.35, 0.98, 0.34, 1.2)]
    car = Car(
        [*body, (1.95, 0.96, 0.34, 1.06), (2.15, 0.88, 0.4, 0.95)],
        (1.35, -1.25),
        (0.38, 0.38),
        0.34,
    )
    car.cabin((-2.08, 1.35, 0.86, 1.19), (-2.02, 0.85, 0.78, 1.86), pillars=0)
    car.paint.append(slab(1.76, 0.74, 2.1, Vec(0, 1.52, -0.96), p.WHITE, 0.06))
    car.trim.append(slab(1.985, 0.16, 3.2, Vec(0, 1.0, -0.3), p.CREAM))
    car.trim.append(slab(0.06, 0.06, 2.6, Vec(0.28, 2.0, -0.6), p.CHROME).paired())
    car.trim += [slab(0.56, 0.04, 0.05, Vec(0, 2.0, -1.75 + 0.45 * i), p.CHROME) for i in range(6)]
    car.trim += [slab(1.4, 0.07, 0.07, Vec(0, 1.94, z), p.INK) for z in (-1.5, 0.2)]
    return car


def comet() -> Car:
    """A low wedge with its engine behind the seats."""
    body = [(-2.1, 0.96, 0.3, 0.86), (-1.75, 1.03, 0.18, 0.9), (-0.9, 1.03, 0.18, 0.88)]
    nose = [(0.95, 0.98, 0.18, 0.78), (1.6, 0.98, 0.18, 0.72), (2.25, 0.8, 0.2, 0.44)]
    car = Car(body + nose, (1.3, -1.3), (0.31, 0.35), 0.38, p.YELLOW)
    car.cabin((-1.3, 1.1, 0.8, 0.77), (-0.55, 0.15, 0.56, 1.13), pillars=0)
    car.wing(-1.98, 1.24, 0.38, 0.98)
    car.stripes(
        (Vec(0.1, 0.72, 1.6), Vec(0.1, 0.44, 2.25)), (Vec(0.1, 1.19, -0.55), Vec(0.1, 1.19, 0.15))
    )
    car.trim += [slab(1.1, 0.03, 0.07, Vec(0, 0.905, -1.38 - 0.13 * i), p.INK) for i in range(3)]
    car.trim.append(slab(2.08, 0.24, 0.4, Vec(0, 0.52, -0.6), p.INK, 0.04))
    return car


def rhino() -> Car:
    """A desert truck on long springs."""
    bed = [(-2.25, 0.9, 0.78, 1.28), (-1.9, 1.08, 0.62, 1.32), (-0.6, 1.08, 0.62, 1.32)]
    car = Car(
        [*bed, (1.0, 1.08, 0.62, 1.34), (1.9, 1.06, 0.66, 1.24), (2.25, 0.88, 0.76, 1.14)],
        (1.5, -1.4),
        (0.53, 0.53),
        0.46,
        p.ORANGE,
    )
    car.cabin((-0.55, 1.0, 0.88, 1.32), (-0.45, 0.42, 0.72, 1.84), pillars=0)
    car.trim.append(rod(Vec(0.68, 1.84, -0.5), Vec(0.75, 1.3, -2.05), 0.05).painted(p.INK).paired())
    car.trim.append(
        wheel(0.42, 0.3, p.ORANGE).turned(roll=90).turned(pitch=-25).moved(y=1.5, z=-1.45)
    )
    car.trim.append(slab(1.4, 0.18, 0.12, Vec(0, 1.99, 0.3), p.INK, 0.03))
    car.lamps += [disc(0.085, 0.05, Vec(x, 1.99, 0.35), p.CREAM).paired() for x in (0.17, 0.5)]
    car.stripes((Vec(0.3, 1.34, 1.0), Vec(0.3, 1.24, 1.9)), width=0.3)
    return car


def models() -> dict[str, Model]:
    makers = (pip, baron, mule, wasp, bison, hauler, comet, rhino)
    return {make.__name__: make().model() for make in makers}
