"""Farms, workshops and what stands on the shore."""

from art.color import rgb
from art.maths import ORIGIN, Vec
from art.mesh import Mesh, join
from art.shapes import ball, blob, cone, cylinder, lathe, rod

import palette as hue
from masonry import around, awning, barrel, block, chimney, cottage, crate, fence, plot, roof
from masonry import scattered, shed, spread, walls
from plants import frond, rosette


def field(plant: Mesh, per_row: int, barn: Mesh) -> Mesh:
    """Rows of a crop, with a barn in the far corner."""
    mesh = plot(15.8, hue.SOIL) + around(15.4, fence) + barn.moved(-4.6, 0, -5)
    for row, z in enumerate(spread(8, 14.6)):
        places = [x for x in spread(per_row, 14) if z > -2 or x > -1]
        ridge = block(places[-1] - places[0] + 1, 0.3, 0.9, hue.SOIL * 1.3, 0.12)
        mesh += ridge.moved((places[0] + places[-1]) / 2, 0, z)
        mesh += join(plant.turned(yaw=x * 97 + row * 53).moved(x, 0.25, z) for x in places)
    return mesh


def farm() -> Mesh:
    maize = rod(ORIGIN, Vec(0, 1.1, 0), 0.05).painted(hue.PALE_LEAF)
    maize += rosette(frond(0.6, 0.1, 1.3, 1), 4, hue.PALE_LEAF).moved(y=0.5)
    maize += lathe([(0.05, 0.85), (0.15, 1.05), (0, 1.5)], sides=5).painted(hue.GOLD)
    return field(maize, 14, shed(4.6, 2.8, 3.8, hue.RED * 0.8, hue.TIN))


def sugar_plantation() -> Mesh:
    canes = join(rod(ORIGIN, Vec(0.25, 1.5, 0), 0.06).turned(yaw=120 * i) for i in range(3))
    leaves = rosette(frond(0.8, 0.09, 1.6, 1), 6, rgb("#9ad858")).moved(y=1.3)
    return field(canes.painted(hue.THATCH) + leaves, 13, cottage(4.2, 3.6, 1, hue.LIME))


def tobacco_plantation() -> Mesh:
    plant = rosette(frond(0.75, 0.24, 0.9, 0.6), 6, rgb("#3f9c62"))
    plant += rosette(frond(0.45, 0.17, 1.6, 0.6), 4, rgb("#7cc878"), 2).moved(y=0.15)
    return field(plant, 9, shed(4.8, 2.6, 4, hue.PLANK, hue.THATCH))


def coffee_plantation() -> Mesh:
    shrub = blob(Vec(0.62, 0.75, 0.62), Vec(0, 0.6, 0), 2).painted(hue.DARK_LEAF * 1.3)
    berries = [ball(0.11, 0).moved(0.56, 0.5 + 0.08 * i).turned(yaw=137 * i) for i in range(7)]
    barn = cottage(4.2, 3.6, 1, hue.OCHRE, hue.RED)
    return field(shrub + join(berries).painted(hue.RED), 8, barn)


def logs(rows: int, length: float) -> Mesh:
    log = cylinder(0.36, length).painted(hue.BARK)
    log += cylinder(0.29, length + 0.06).moved(y=-0.03).painted(hue.CREAM)
    lying = log.turned(pitch=90).moved(z=-length / 2)
    return join(
        lying.moved(x, 0.45 + 0.58 * row)
        for row in range(rows)
        for x in spread(rows - row, 0.7 * (rows - row))
    )


def lumber_camp() -> Mesh:
    yard = logs(3, 3).moved(2, 0, 1.8) + logs(2, 2.4).turned(yaw=90).moved(-2, 0, 2.6)
    return (
        plot(7.8, hue.SOIL * 1.5) + shed(5, 2.6, 3.2, hue.WOOD, hue.TIN).moved(-0.6, 0, -1.9) + yard
    )


def mine() -> Mesh:
    hill = blob(Vec(4.4, 4.6, 3.2), Vec(-1, 0, -2.4), 5).painted(hue.STONE * 0.55)
    adit = (block(2.8, 2.9, 2, hue.WOOD) + block(2, 2.5, 2.1, hue.IRON * 0.3)).moved(-1.6, 0, 0.4)
    rails = block(0.1, 0.25, 4.4, hue.IRON).moved(0.45).paired()
    rails += join(block(1.5, 0.18, 0.22, hue.WOOD).moved(z=z) for z in spread(6, 4.4))
    ore = blob(Vec(0.5, 0.4, 0.65), Vec(0, 1.15, 0), 3, 0).painted(hue.GOLD)
    cart = block(1.1, 0.8, 1.5, hue.RUST, 0.1).moved(y=0.35) + ore
    leg = rod(Vec(1.3, 0, 1.3), Vec(0.4, 6.4, 0.4), 0.15)
    leg += rod(Vec(1.3, 0, 1.3), Vec(0.85, 3.2, -0.85), 0.09)
    leg += rod(Vec(0.85, 3.2, 0.85), Vec(0.85, 3.2, -0.85), 0.11)
    frame = join(leg.turned(yaw=90 * i) for i in range(4)).painted(hue.WOOD)
    frame += cylinder(1, 0.2, 14).turned(pitch=90).moved(y=6.8).painted(hue.RED)
    heap = cone(1.6, 1.4, 9).roughened(0.15, 1).painted(hue.COPPER).moved(2.6, 0, 3.8)
    track = (rails + cart).moved(-1.6, 0, 3.4)
    return plot(11.8, hue.STONE * 0.8) + hill + adit + track + frame.moved(3.9, 0, -0.2) + heap


def distillery() -> Mesh:
    body = cottage(7.8, 5, 2, hue.BRICK, hue.CREAM, hue.TIN).moved(-1.4, 0, -2.6)
    pot = lathe([(1.1, 0), (1.35, 1), (1.1, 2), (0.4, 2.7), (0.25, 4)], sides=14).smoothed()
    still = (pot + rod(Vec(0, 3.9, 0), Vec(0, 3, -3), 0.16)).painted(hue.COPPER)
    casks = scattered(barrel(), (-4.6, 4), (-3.6, 4.3), (-4.2, 3), (-2.8, 3.4), (-4.8, 2))
    yard = scattered(still, (1.2, 2.8), (4.1, 2.8)) + casks
    return plot(11.8, hue.STONE) + body + yard + chimney(11, hue.BRICK).moved(4.2, 0, -3.6)


def cigar_factory() -> Mesh:
    body = walls(9.8, 7, 2, hue.CREAM, hue.WOOD)
    bay = roof(6.4, 2.6, 1.5, hue.RUST, hip=0).turned(yaw=90)
    body += join(bay.moved(x, 6.1) for x in spread(3, 9.8))
    cigar = lathe([(0.1, -2.4), (0.42, -1.9), (0.42, 2.2)], sides=10).painted(hue.WOOD)
    cigar += cylinder(0.46, 0.6, 10).moved(y=-1.2).painted(hue.GOLD)
    cigar += cylinder(0.4, 0.35, 10).moved(y=2.2).painted(hue.RED)
    body += cigar.turned(roll=-80).moved(0, 7.2, 4.2) + chimney(10.5, hue.BRICK).moved(
        -3.6, 0, -2.4
    )
    goods = scattered(crate(), (3.2, 4.6), (4.5, 4.4)) + crate(0.8).moved(3.9, 1, 4.5)
    return plot(11.8, hue.STONE) + body.moved(z=-1.4) + goods


def boat(length: float, color: Vec) -> Mesh:
    """A hull along Z."""
    size = Vec(length * 0.17, length * 0.16, length / 2)
    hull = lathe([(0.55, -0.3), (0.9, 0.4), (1, 1)], sides=10).turned(yaw=18).painted(color)
    deck = cylinder(0.86, 0.03, 10).turned(yaw=18).moved(y=1).painted(hue.PLANK)
    return (hull + deck).scaled(size)


def wharf(width: float) -> Mesh:
    boards = [
        block(
            width / int(width * 1.5) - 0.05, 0.2, width, hue.PLANK * (0.85 + 0.08 * (i * 7 % 3))
        ).moved(x=x)
        for i, x in enumerate(spread(int(width * 1.5), width))
    ]
    pile = cylinder(0.2, 3.2).moved(y=-2.5).painted(hue.BARK)
    return join(boards) + around(
        width, lambda _: join(pile.moved(x) for x in spread(4, width * 1.3))
    )


def fishery() -> Mesh:
    rack = block(0.12, 1.9, 0.12, hue.WOOD).moved(1.4).paired()
    rack += block(3, 0.1, 0.1, hue.WOOD).moved(y=1.8)
    fish = lathe([(0, 0), (0.16, 0.3), (0.04, 0.7), (0.14, 0.85)], sides=5).painted(hue.TIN * 1.4)
    rack += join(fish.moved(x, 0.95) for x in spread(6, 2.6))
    hut = shed(4.2, 2.5, 3.2, hue.SKY * 0.8, hue.THATCH).moved(-1.2, 0.2, -1.8)
    gear = rack.moved(-1.6, 0.2, 2.6) + boat(4.6, hue.RED).moved(2.5, 0.4, 0.9)
    return wharf(7.6) + hut + gear + barrel().moved(2.4, 0.2, -2.8)


def dock() -> Mesh:
    store = shed(7, 3.8, 4.6, hue.TEAL, hue.TIN) + awning(3.4, 1.2, hue.RED).moved(0, 3.4, 2.3)
    tip = Vec(-1.5, 8.5, 3.2)
    crane = block(1.6, 1.8, 1.6, hue.GOLD, 0.1).moved(y=3) + cylinder(0.55, 3).painted(hue.IRON)
    crane += rod(Vec(0, 4, 0), tip, 0.26, 0.14).painted(hue.GOLD)
    cables = rod(tip, tip - Vec(0, 3.4, 0), 0.04) + rod(Vec(0.4, 4.8, -0.6), tip, 0.04)
    crane += cables.painted(hue.IRON) + crate(1.2).moved(tip.x, 4, tip.z)
    cargo = scattered(crate(1.3), (-4, 3.8), (-2.5, 4.1), (-4.2, 2.3)) + crate().moved(
        -3.4, 1.3, 3.8
    )
    cargo += scattered(barrel(), (0, 4.4), (1, 4.6), (4.4, -4), (4.4, -3))
    return wharf(11.6) + (store.moved(-1.6, 0, -2.8) + crane.moved(4, 0, 1.2) + cargo).moved(y=0.2)


def pier() -> Mesh:
    """Three metres of it, along Z."""
    boards = join(
        block(2.4, 0.16, 0.54, hue.PLANK * (0.85 + 0.08 * (i % 3))).moved(z=z)
        for i, z in enumerate(spread(5, 3))
    )
    return boards + cylinder(0.17, 3.2).moved(1.2, -2.6, 1.3).painted(hue.BARK).paired()


def freighter() -> Mesh:
    bridge = block(3.4, 2.4, 3.4, hue.LIME, 0.1) + block(3.5, 0.6, 3.5, hue.GLASS).moved(y=1.4)
    funnel = cylinder(0.7, 2, 10).painted(hue.RED) + cylinder(0.73, 0.5, 10).moved(y=1.6).painted(
        hue.IRON
    )
    cargo = crate(1.8).moved(z=0.2) + crate(1.8, hue.TEAL).moved(z=2.3) + crate(1.4).moved(z=4.3)
    deck = (bridge + funnel.moved(y=2.4)).moved(z=-3.4) + cargo
    return boat(16, hue.NAVY) + deck.moved(y=2.6)


def models() -> dict[str, Mesh]:
    fields = (farm, sugar_plantation, tobacco_plantation, coffee_plantation)
    others = (lumber_camp, mine, distillery, cigar_factory, fishery, dock)
    return {make.__name__: make() for make in (*fields, *others)}
