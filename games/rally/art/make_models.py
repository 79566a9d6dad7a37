"""Writes Rally's models: PYTHONPATH=tools python3 games/rally/art/make_models.py [FOLDER]"""

import sys
from pathlib import Path

import cars
import scenery


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "models"
    for name, model in (cars.models() | scenery.models()).items():
        model.save(folder / f"{name}.glb")


if __name__ == "__main__":
    main()
