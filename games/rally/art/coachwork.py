"""What the cars are made of. The node "Paint" is white, for the game to tint."""

import itertools
from dataclasses import dataclass, field
from typing import Sequence

from art.glb import Model, Part
from art.maths import Vec
from art.mesh import Mesh, area_of, centre_of, join
from art.shapes import box, cylinder, lathe, polygon, rod

import palette as p

# Where it is along the car, its half width, and the heights of its floor and its top.
Station = tuple[float, float, float, float]


def _outwards(corners: Sequence[Vec], inside: Vec) -> Mesh:
    face = polygon(*corners)
    is_out = area_of(face.faces[0]).dot(centre_of(face.faces[0]) - inside) > 0
    return face if is_out else face.flipped()


def hull(stations: Sequence[Station], shoulder: float = 0.1) -> Mesh:
    """A closed body with cut edges, through stations that run from tail to nose."""

    def ring(z: float, half: float, floor: float, top: float) -> list[Vec]:
        cut = min(shoulder, (top - floor) / 3)
        side = [
            (half - cut, floor),
            (half, floor + cut),
            (half, top - cut),
            (half - 1.4 * cut, top),
        ]
        return [Vec(x, y, z) for x, y in side] + [Vec(-x, y, z) for x, y in reversed(side)]

    rings = [ring(*station) for station in stations]
    faces = [polygon(*reversed(rings[0])), polygon(*rings[-1])]
    for (back, front), i in itertools.product(itertools.pairwise(rings), range(8)):
        faces.append(polygon(back[i - 1], back[i], front[i], front[i - 1]))
    return join(faces)


def slab(width: float, height: float, depth: float, at: Vec, color: Vec, bevel: float = 0) -> Mesh:
    return box(width, height, depth, bevel).moved(*at).painted(color)


def disc(radius: float, depth: float, at: Vec, color: Vec) -> Mesh:
    """A round lamp or pipe, from `at` towards the front."""
    return cylinder(radius, depth, 10).turned(pitch=90).moved(*at).painted(color)


def wheel(radius: float, width: float, rim: Vec) -> Mesh:
    """A wheel of the left side, around the origin."""
    half, inner = width / 2, radius * 0.6
    tread = [(radius - 0.05, -half), (radius, 0.05 - half), (radius, half - 0.05)]
    tyre = lathe([*tread, (radius - 0.05, half)], 14).painted(p.TYRE)
    hub = lathe([(inner, half), (inner, half + 0.012)], 14).painted(p.INK)
    spoke = box(0.07, 0.04, inner).moved(y=half + 0.01, z=inner / 2)
    spokes = join(spoke.turned(yaw=72 * i) for i in range(5))
    cap = cylinder(inner * 0.36, 0.045, 8).moved(y=half)
    return (tyre + hub + (spokes + cap).painted(rim)).turned(roll=-90)


@dataclass
class Car:
    """A car as it is built up. Its wheels stand on the origin's level."""

    stations: Sequence[Station]
    # The places of its front and rear axles, and the radii of their wheels.
    axles: tuple[float, float]
    radii: tuple[float, float]
    tyre_width: float = 0.3
    rim: Vec = p.CHROME
    paint: list[Mesh] = field(default_factory=list)
    trim: list[Mesh] = field(default_factory=list)
    glass: list[Mesh] = field(default_factory=list)
    lamps: list[Mesh] = field(default_factory=list)

    @property
    def half_width(self) -> float:
        return max(station[1] for station in self.stations)

    def cabin(self, base: Sequence[float], roof: Sequence[float], pillars: int = 1) -> None:
        """A glasshouse. `base` and `roof` are its back, front, half width and height."""
        low, high = (
            [Vec(x * half, y, z) for x, z in ((1, back), (1, front), (-1, front), (-1, back))]
            for back, front, half, y in (base, roof)
        )
        middle = (low[0] + high[2]) * 0.5
        for i in range(4):
            self.glass.append(_outwards([low[i - 1], low[i], high[i], high[i - 1]], middle))
            self.paint.append(rod(low[i], high[i], 0.055, sides=4))
        for pillar in range(pillars):
            share = (pillar + 1) / (pillars + 1.3)
            foot, head = low[0].towards(low[1], share), high[0].towards(high[1], share)
            self.paint.append(rod(foot, head, 0.05, sides=4).paired())
        back, front, half, y = roof
        top = Vec(0, y + 0.015, (back + front) / 2)
        self.paint.append(slab(2 * half + 0.1, 0.09, front - back + 0.12, top, p.WHITE, 0.035))

    def stripes(self, *runs: tuple[Vec, Vec], width: float = 0.17) -> None:
        """A pair of stripes over each flat run of the body, from its back to its front."""
        across, up = Vec(width / 2, 0, 0), Vec(0, 0.008, 0)
        for back, front in runs:
            corners = (back - across, front - across, front + across, back + across)
            self.trim.append(polygon(*(at + up for at in corners)).painted(p.CREAM).paired())

    def wing(self, z: float, y: float, drop: float, half: float) -> None:
        self.trim.append(
            box(2 * half, 0.05, 0.36, 0.02).turned(pitch=10).moved(y=y, z=z).painted(p.INK)
        )
        self.trim.append(slab(0.06, drop, 0.18, Vec(half * 0.6, y - drop / 2, z), p.INK).paired())
        self.paint.append(slab(0.04, 0.2, 0.44, Vec(half, y, z), p.WHITE).paired())

    def _ends(self) -> tuple[Mesh, Mesh]:
        """Adds the bumpers, grille, plate and pipes, and returns the head and tail lamps."""
        (tail, tail_half, tail_floor, tail_top), (nose, half, floor, top) = (
            self.stations[0],
            self.stations[-1],
        )
        eye, tail_eye = (floor + top) / 2 + 0.04, tail_top - 0.17
        self.trim += [
            slab(2 * half + 0.1, 0.15, 0.24, Vec(0, floor + 0.02, nose), p.STEEL, 0.04),
            slab(2 * tail_half + 0.1, 0.15, 0.24, Vec(0, tail_floor + 0.02, tail), p.STEEL, 0.04),
            slab(half * 0.9, (top - floor) * 0.35, 0.04, Vec(0, eye, nose), p.INK),
            slab(0.38, 0.13, 0.03, Vec(0, tail_eye - 0.02, tail), p.YELLOW),
            disc(
                0.055, 0.3, Vec(tail_half * 0.55, tail_floor - 0.07, tail - 0.17), p.CHROME
            ).paired(),
        ]
        head = slab(0.26, 0.13, 0.06, Vec(half - 0.23, eye, nose), p.CREAM, 0.02).paired()
        return (
            head,
            slab(0.32, 0.13, 0.06, Vec(tail_half - 0.25, tail_eye, tail), p.RED, 0.02).paired(),
        )

    def _running_gear(self) -> list[Part]:
        parts, x = [], self.half_width + 0.07 - self.tyre_width / 2
        for name, z, radius in zip(("Front", "Rear"), self.axles, self.radii):
            left = wheel(radius, self.tyre_width, self.rim)
            parts.append(Part(f"Wheel{name}Left", left.moved(x, radius, z), p.MATT))
            parts.append(
                Part(f"Wheel{name}Right", left.turned(yaw=180).moved(-x, radius, z), p.MATT)
            )
            # A dark drum shows as the arch on either side.
            drum = cylinder(radius + 0.08, 2 * self.half_width + 0.02, 14).turned(roll=90)
            arch = drum.moved(self.half_width + 0.01, radius, z).painted(p.INK)
            floor = self.stations[1][2]
            ceiling = (
                min(station[3] for station in self.stations if abs(station[0] - z) < 0.9) - 0.1
            )
            self.trim.append(
                arch.warped(lambda at: Vec(at.x, min(max(at.y, floor), ceiling), at.z))
            )
            self.trim.append(rod(Vec(-x, radius, z), Vec(x, radius, z), 0.07).painted(p.INK))
        return parts

    def model(self) -> Model:
        wheels = self._running_gear()
        head, tail = self._ends()
        floor = self.stations[1][2]
        paint = (hull(self.stations) + join(self.paint)).occluded(floor, floor + 0.45, 0.6)
        return Model(
            [
                Part("Paint", paint, p.PAINT),
                Part("Trim", join(self.trim), p.MATT),
                Part("Glass", join(self.glass).painted(p.GLASS), p.SHINY),
                Part("Headlamps", head + join(self.lamps), p.HEADLAMP),
                Part("TailLamps", tail, p.TAIL_LAMP),
                *wheels,
            ]
        )
