"""Arena's colours: a pumping station in the desert, at the end of the day."""

from art.color import rgb
from art.glb import Material, Part
from art.maths import Vec
from art.mesh import Mesh
from art.shapes import box, rod

BLACK = rgb("#15181e")
DARK = rgb("#2b323d")
STEEL = rgb("#66727f")
PALE = rgb("#d9dcd8")
TEAL = rgb("#2a8c92")
ORANGE = rgb("#f0822a")
RED = rgb("#c8412f")
YELLOW = rgb("#f2bf3a")
CONCRETE = rgb("#cdbba2")
SAND = rgb("#d9a86e")
ROCK = rgb("#b5623c")
WOOD = rgb("#b98850")
LEAF = rgb("#4f8f3f")

PAINT = Material(roughness=0.55)
METAL = Material(roughness=0.42, metallic=0.35)


def slab(size: tuple[float, float, float], at: tuple[float, float, float], color: Vec) -> Mesh:
    """A box whose bevel suits its size."""
    return box(*size, min(min(size) * 0.18, 0.05)).moved(*at).painted(color)


def tube(radius: float, back: float, front: float, y: float, color: Vec, sides: int = 10) -> Mesh:
    """A cylinder along Z."""
    return rod(Vec(0, y, back), Vec(0, y, front), radius, sides=sides).painted(color)


def lit(mesh: Mesh, color: str, name: str = "Light") -> Part:
    return Part(name, mesh.painted(rgb(color)), Material(glow=rgb(color)))
