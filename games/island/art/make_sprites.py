"""Bakes the sprites and icons: PYTHONPATH=tools python3 games/island/art/make_sprites.py [NAME...]

Run it from the project's root, after a build. With names, it bakes only those.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from art.glb import Model, Part
from art.mesh import Mesh

import folk
import plants
import town
import works
from palette import RED

GAME = Path(__file__).parent.parent
FIXED = "--directions 1 --turn 45"
SCENERY = f"{FIXED} --density 20 --shadow 0.34 --colors 96"
FIGURE = "--density 30 --mirror --rate 8 --colors 24"
# The layers of a citizen that cast the shadow of all.
SHADED = ("trousers", "skirt", "shirt", "shirt_stout")


def still(mesh: Mesh) -> Model:
    """Turns its front to the sun, which is on the camera's left."""
    return Model([Part("Body", mesh.turned(yaw=-90))])


def bake(model: Model, flags: str, output: Path) -> None:
    """Writes a sprite set, or for a `.png` its one frame."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, output.stem + ".glb")
        model.save(source)
        command = ["build/reel", "sprites", str(source), "--sheet", "--output", scratch]
        subprocess.run(command + flags.split(), check=True)
        output.parent.mkdir(parents=True, exist_ok=True)
        made = source.with_suffix(".sheet.png" if output.suffix == ".png" else ".sprites")
        output.write_bytes(made.read_bytes())


def main() -> None:
    jobs = []
    for name, mesh in (town.models() | works.models()).items():
        jobs.append((still(mesh), SCENERY, f"sprites/{name}.sprites"))
        if not name[-1].isdigit():
            width = max(corner.position.x for face in mesh.faces for corner in face)
            flags = f"{FIXED} --density {32 / width:.1f} --colors 64"
            jobs.append((still(mesh), flags, f"icons/{name}.png"))
    for name, mesh in plants.models().items():
        jobs.append((still(mesh), SCENERY + " --shadow-slope 0.25", f"sprites/wild/{name}.sprites"))
    afloat = {"freighter": works.freighter(), "boat": works.boat(4.6, RED), "pier": works.pier()}
    for name, mesh in afloat.items():
        flags = "--mirror --density 18 --colors 64"
        jobs.append((Model([Part("Body", mesh)]), flags, f"sprites/{name}.sprites"))
    for name, model in folk.models().items():
        flags = FIGURE + (" --shadow 0.3 --shadow-slope 0.3" if name in SHADED else "")
        jobs.append((model, flags, f"sprites/folk/{name}.sprites"))
    for model, flags, path in jobs:
        if len(sys.argv) == 1 or Path(path).stem in sys.argv:
            bake(model, flags, GAME / path)


if __name__ == "__main__":
    main()
