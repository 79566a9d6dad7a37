"""Homes, services and the state's buildings. A cell is 4 m wide."""

from art.color import rgb
from art.maths import Vec
from art.mesh import Mesh, join
from art.shapes import ball, cone, cylinder, lathe, rod

import palette as hue
from masonry import arch, around, awning, balcony, barrel, block, colonnade, cottage, crate, door
from masonry import fence, flag, parasol, plot, portico, railing, roof, scattered, shed, spread
from masonry import terrace, walls
from plants import bush, palm

BLOSSOM = rgb("#e8509a")


def shack(boards: Vec, top: Vec) -> Mesh:
    patch = block(1.1, 0.06, 1.2, hue.SKY * 0.6).turned(pitch=30).moved(0.6, 2.85, 0.9)
    return shed(3, 2.2, 2.7, boards, top) + patch + barrel().scaled(0.8).moved(1.85, 0, 0.9)


def house(color: Vec, shutters: Vec, floors: int) -> Mesh:
    body = cottage(6, 4.6, floors, color, shutters)
    if floors > 1:
        body += balcony(4.4).moved(0, 3, 2.3)
    else:
        body += awning(2, 1.1, shutters).moved(0, 2.85, 2.3)
    garden = bush(0.75, BLOSSOM).moved(3, 0, 2.9) + bush(0.65).moved(-2.8, 0, 2.9)
    return plot(7.8, hue.PAVING) + body.moved(z=-0.9) + garden


def tenement(color: Vec, shutters: Vec) -> Mesh:
    body = walls(9.8, 7.4, 3, color, shutters) + terrace(9.8, 7.4, hue.TILE * 0.9).moved(y=9)
    body += join(balcony(3, hue.IRON).moved(x, y, 3.7) for x in (-2.9, 2.9) for y in (3, 6))
    tank = cylinder(1, 1.6, 12).painted(hue.TIN) + cone(1.1, 0.5, 12).moved(y=1.6).painted(hue.RUST)
    colors = (hue.LIME, hue.RED, hue.SKY, hue.GOLD, hue.LIME)
    washing = join(block(0.6, 0.8, 0.05, c).moved(x, 0.8) for x, c in zip(spread(5, 4), colors))
    line = colonnade(9, 5.6, 2, hue.IRON).scaled(Vec(1, 0.3, 0.3)) + washing
    body += (tank.moved(-3, 0, -1.8) + line.moved(1.6, 0, 1.2)).moved(y=9.1)
    return plot(11.8, hue.PAVING) + body.moved(z=-0.8) + scattered(bush(0.8), (4.8, 4.8))


def pool(width: float, depth: float) -> Mesh:
    return block(width + 0.7, 0.24, depth + 0.7, hue.LIME) + block(width, 0.27, depth, hue.WATER)


def villa() -> Mesh:
    body = cottage(7.8, 5, 2, hue.LIME, hue.NAVY) + balcony(7).scaled(Vec(1, 1, 1.7)).moved(
        0, 3, 2.5
    )
    body += colonnade(8.4, 3, 4).moved(z=3.7)
    garden = pool(3.6, 2.2).moved(2.6, 0, 3.6) + parasol(hue.GOLD).moved(-1.2, 0, 4.2)
    garden += palm(5, 0.5, 3).moved(4.6, 0, -3.5) + bush(0.9, BLOSSOM).moved(-4.4, 0, 4.2)
    hedge = around(11.4, lambda width: block(width, 0.55, 0.3, hue.CREAM))
    return plot(11.8, hue.LAWN) + hedge + body.moved(-1, 0, -2.6) + garden


def cross(size: float, color: Vec) -> Mesh:
    arm = size / 3
    return block(arm, size, 0.2, color) + block(size, arm, 0.22, color).moved(y=arm)


def clinic() -> Mesh:
    body = walls(6.2, 5, 2, hue.LIME, hue.MINT * 0.8) + terrace(6.2, 5, hue.MINT).moved(y=6)
    sign = block(2.2, 2.1, 0.25, hue.LIME, 0.08) + cross(1.6, hue.TEAL).moved(0, 0.25, 0.08)
    body += sign.moved(0, 6.2, 2.55) + awning(2.4, 1.3, hue.TEAL).moved(0, 3, 2.5)
    return plot(7.8, hue.PAVING) + body.moved(z=-0.7) + bush(0.7).moved(3, 0, 3)


def belfry(height: float, color: Vec, top: Vec) -> Mesh:
    openings = around(2.8, lambda _: arch(1.1, 1.9, hue.IRON)).moved(y=height - 2.5)
    bands = join(block(3.15, 0.25, 3.15, hue.LIME).moved(y=y) for y in (height - 3.1, height - 0.1))
    dome = lathe([(1.45, 0), (1.4, 0.7), (1, 1.5), (0.3, 2), (0, 2.6)], sides=12).painted(top)
    return block(2.8, height, 2.8, color) + openings + bands + dome.moved(y=height)


def church() -> Mesh:
    nave = block(6, 5.4, 8.4, hue.LIME) + roof(7.4, 6, 2.4, hip=0).turned(yaw=90).moved(y=5.5)
    nave += join(arch(0.9, 2.6, hue.NAVY).turned(yaw=90).moved(3, 1.8, z) for z in spread(4, 8))
    nave += join(block(0.7, 4, 0.5, hue.OCHRE).moved(3.2, 0, z) for z in (-2, 0, 2, 4))
    front = (
        block(6.4, 6, 0.5, hue.OCHRE) + arch(4.2, 8.6, hue.OCHRE, 0.52) + door(width=2).moved(z=0.3)
    )
    rose = cylinder(0.95, 0.1, 14).painted(hue.LIME) + cylinder(0.7, 0.15, 14).painted(hue.NAVY)
    front += rose.turned(pitch=90).moved(0, 5.6, 0.26)
    crucifix = block(0.16, 1.5, 0.16, hue.GOLD) + block(0.9, 0.16, 0.17, hue.GOLD).moved(y=0.9)
    tower = belfry(10.5, hue.OCHRE, hue.TILE) + crucifix.moved(y=12.9)
    body = (nave + front.moved(z=4.2)).moved(1.3, 0, -1) + tower.moved(-3.4, 0, 2.2)
    return plot(11.8, hue.PAVING) + body


def pub() -> Mesh:
    body = cottage(6, 3.6, 1, hue.RED.towards(hue.PINK, 0.4), hue.GOLD, hue.THATCH)
    body += awning(5.6, 1.3, hue.GOLD).moved(0, 2.75, 1.9)
    yard = parasol(hue.TEAL).moved(-2.3, 0, 2.7) + parasol(hue.RED).moved(2.4, 0, 2.7)
    return plot(7.8, hue.PLANK) + body.moved(-0.4, 0, -1.7) + yard + barrel().moved(3.3, 0, -0.4)


def school() -> Mesh:
    body = cottage(9.8, 4.6, 1, hue.OCHRE, hue.RED)
    body += belfry(5, hue.LIME, hue.RED).scaled(0.5).moved(y=4)
    posts = block(0.12, 1.5, 0.12, hue.LIME).moved(1.1).paired()
    goal = (posts + block(2.3, 0.12, 0.12, hue.LIME).moved(y=1.5)).turned(yaw=90)
    pitch = block(6.4, 0.16, 3.6, hue.LAWN) + goal.moved(3).paired()
    yard = (pitch + ball(0.25).moved(0.6, 0.4, 0.4).painted(hue.LIME)).moved(1.8, 0, 3.2)
    yard += flag(6).moved(-4.2, 0, 3.4) + around(11.4, fence)
    return plot(11.8, hue.PAVING) + body.moved(z=-2.8) + yard


def college() -> Mesh:
    body = cottage(9.8, 5.6, 2, hue.BRICK, hue.LIME, hue.SLATE)
    body += portico(5.2, 5, 4, hue.SLATE).moved(z=2.8)
    body += belfry(6, hue.LIME, hue.TEAL).scaled(0.65).moved(y=6.5)
    return plot(11.8, hue.LAWN) + body.moved(z=-2) + scattered(bush(), (4.4, 4), (-4.4, 4))


def police() -> Mesh:
    body = walls(6, 3.4, 2, hue.SKY * 0.7, hue.NAVY) + terrace(6, 3.4, hue.SLATE).moved(y=6)
    body += block(6.1, 0.5, 3.5, hue.NAVY).moved(y=3) + flag(3.4).moved(-2, 6, 0)
    body += ball(0.45).moved(0, 7, 1.7).painted(hue.NAVY * 2.5)
    bars = around(7.2, lambda width: railing(width, hue.IRON, 1.9))
    piers = around(7.2, lambda width: block(0.6, 2.3, 0.6, hue.STONE, 0.08).moved(x=width / 2))
    return plot(7.8, hue.STONE) + body.moved(z=-1.5) + bars + piers


def radio() -> Mesh:
    def corner(level: int, turn: int) -> Vec:
        reach = 1.1 - 0.125 * level
        return Vec(reach * (1, 1, -1, -1)[turn % 4], 1.7 * level, reach * (1, -1, -1, 1)[turn % 4])

    mast = join(
        rod(corner(level, turn), corner(level + up, turn + side), 0.07).painted(
            hue.RED if level // 2 % 2 else hue.LIME
        )
        for level in range(8)
        for turn in range(4)
        for up, side in ((1, 0), (1, 1), (0, 1))
    )
    mast += ball(0.35).moved(y=13.8).painted(hue.RED)
    studio = walls(5.8, 3.4, 1, hue.MINT, hue.NAVY) + terrace(5.8, 3.4, hue.TIN).moved(y=3)
    return plot(7.8, hue.PAVING) + studio.moved(z=1.2) + mast.moved(-1.4, 0, -2.3)


def hotel() -> Mesh:
    body = walls(9.8, 5, 4, hue.PINK, hue.LIME) + roof(9.8, 5, 1.6, hue.TEAL).moved(y=12.1)
    body += join(balcony(9).moved(0, y, 2.5) for y in (3, 6, 9))
    yard = pool(5, 2.6).moved(0.4, 0, 3.4) + palm(5.5, 0.6, 5).moved(5, 0, 1.4)
    yard += parasol(hue.GOLD).moved(-4.2, 0, 2) + parasol(hue.TEAL).moved(-3.8, 0, 4.6)
    return plot(11.8, hue.CREAM) + body.moved(z=-2.8) + yard


def palace() -> Mesh:
    body = walls(13.6, 6.6, 2, hue.LIME, hue.TEAL) + terrace(13.6, 6.6, hue.TILE).moved(y=6)
    body += portico(6.4, 5.4, 4).moved(z=3.3)
    drum = cylinder(2.3, 3, 12).painted(hue.LIME) + cylinder(2.6, 0.25, 12).moved(y=3)
    drum += join(
        arch(0.6, 1.4, hue.GLASS).moved(0, 1.3, 2.22).turned(yaw=30 * i) for i in range(12)
    )
    dome = lathe([(2.35, 0), (2.2, 0.9), (1.7, 1.8), (0.9, 2.4), (0.3, 2.6), (0.3, 3.2)], sides=24)
    body += drum.moved(y=6) + dome.painted(hue.GOLD).moved(y=9.2) + flag(3).moved(y=12.3)
    body += (
        (block(2.6, 1.2, 2.6, hue.LIME) + roof(2.4, 2.4, 1.2).moved(y=1.3)).moved(5.3, 6).paired()
    )
    jet = lathe([(0.2, 0), (0.15, 1), (0.6, 1.2), (0, 1.3)]).painted(hue.LIME)
    fountain = cylinder(1.4, 0.5, 14).painted(hue.LIME) + cylinder(1.15, 0.53, 14).painted(
        hue.WATER
    )
    lawn = block(4.2, 0.18, 5, hue.LAWN) + palm(5, 0.3, 4).moved(1, 0, 1.4)
    lawn += bush(0.7, BLOSSOM).moved(-1, 0, 1.6)
    garden = (fountain + jet).moved(z=5.7) + lawn.moved(5.4, 0, 4.8).paired()
    return plot(15.8, hue.PAVING) + body.moved(z=-3.4) + garden


def office() -> Mesh:
    """For kinds that a player adds without a model."""
    body = cottage(6, 5, 2, hue.LIME, hue.STONE, hue.TIN).moved(z=-0.7)
    return plot(7.8, hue.PAVING) + body + crate().moved(2.8, 0, 3)


def models() -> dict[str, Mesh]:
    return {
        "shack": shack(hue.PLANK, hue.RUST),
        "shack_2": shack(hue.WOOD, hue.TIN),
        "house": house(hue.LIME, hue.TEAL, 1),
        "house_2": house(hue.OCHRE, hue.NAVY, 2),
        "house_3": house(hue.SKY, hue.LIME, 1),
        "house_4": house(hue.PINK, hue.TEAL, 2),
        "tenement": tenement(hue.CREAM, hue.TEAL),
        "tenement_2": tenement(hue.MINT, hue.BRICK),
        "tenement_3": tenement(hue.OCHRE, hue.NAVY),
    } | {
        make.__name__: make()
        for make in (
            villa,
            clinic,
            church,
            pub,
            school,
            college,
            police,
            radio,
            hotel,
            palace,
            office,
        )
    }
