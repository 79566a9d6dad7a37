"""Writes yard.scene. Bake it with `reel bake ao examples/occlusion/yard.scene --size 384`."""

from pathlib import Path

STONE, PLASTER, CLAY, WOOD, LEAF = "#d9cdb8", "#f3e9d8", "#c96f4a", "#b08650", "#7fa85a"

Triple = tuple[float, float, float]


def entity(name: str, shape: str, size: Triple, foot: Triple, color: str, turn: int = 0) -> str:
    x, y, z = foot
    lines = [
        f"shape {shape}",
        "size {:g} {:g} {:g}".format(*size),
        f"position {x:g} {y + size[1] / 2:g} {z:g}",
        f"color {color}",
        *([f"degrees 0 {turn} 0"] if turn else []),
    ]
    return f"entity {name} {{ {'; '.join(lines)} }}\n"


def main() -> None:
    parts = [
        entity("floor", "box", (8, 0.4, 8), (0, -0.4, 0), STONE),
        entity("back_wall", "box", (8, 3.6, 0.4), (0, 0, -3.8), PLASTER),
        entity("side_wall", "box", (0.4, 3.6, 7.6), (-3.8, 0, 0.2), PLASTER),
        entity("gallery", "box", (5.2, 0.25, 1.8), (-1, 2.2, -2.7), STONE),
        entity("crate", "box", (1, 1, 1), (-2.9, 0, 2.9), WOOD, 10),
        entity("small_crate", "box", (0.7, 0.7, 0.7), (-2.95, 1, 2.9), WOOD, 40),
        entity("low_crate", "box", (0.8, 0.8, 0.8), (-2.9, 0, 1.7), WOOD, -15),
        entity("well", "torus", (2, 0.5, 2), (0.6, 0, 1.4), STONE),
        entity("ball", "sphere", (1, 1, 1), (0.6, 0, 1.4), CLAY),
    ]
    for i, x in enumerate((-2.6, -0.7, 1.2)):
        parts.append(entity(f"column{i}", "cylinder", (0.36, 2.2, 0.36), (x, 0, -2.1), PLASTER))
    for i in range(7):
        size = (1.4, 0.35 * (7 - i), 0.5 if i else 1.8)
        parts.append(entity(f"step{i}", "box", size, (2.3, 0, -2.05 + i / 2 if i else -2.7), CLAY))
    for i, (x, z) in enumerate(((-3, -0.6), (3.1, 3))):
        parts.append(entity(f"pot{i}", "cylinder", (0.7, 0.5, 0.7), (x, 0, z), CLAY))
        parts.append(entity(f"bush{i}", "sphere", (1, 1, 1), (x, 0.4, z), LEAF))
    Path(__file__).with_name("yard.scene").write_text("version 1\n\n" + "".join(parts))


if __name__ == "__main__":
    main()
