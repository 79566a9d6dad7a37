"""Writes Siphon's models: PYTHONPATH=tools python3 games/siphon/art/make_models.py [FOLDER]"""

import sys
from pathlib import Path

import craft
import serpent
import valley


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "models"
    for name, model in (craft.models() | serpent.models() | valley.models()).items():
        model.save(folder / f"{name}.glb")


if __name__ == "__main__":
    main()
