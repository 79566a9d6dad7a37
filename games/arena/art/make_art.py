"""Writes Arena's models, textures and music.

PYTHONPATH=tools python3 games/arena/art/make_art.py [FOLDER]
"""

import sys
from pathlib import Path

import guns
import score
import station
import textures
from desert import desert
from fighter import fighter


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent
    models = {"fighter": fighter(), "desert": desert()} | guns.models() | station.models()
    for name, model in models.items():
        model.save(folder / "models" / f"{name}.glb")
    for name in ("materials", "gui", "music"):
        (folder / name).mkdir(exist_ok=True)
    textures.hurt().save(folder / "gui" / "hurt.png")
    for name, bitmap in textures.bitmaps().items():
        bitmap.save(folder / "materials" / f"{name}.png")
    score.match().save(folder / "music" / "match.mid")


if __name__ == "__main__":
    main()
