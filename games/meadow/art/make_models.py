"""Writes the meadow's models: PYTHONPATH=tools python3 games/meadow/art/make_models.py [FOLDER]"""

import sys
from pathlib import Path

import farm
import nature
from sheep import ewe, ram
from shepherd import shepherd


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "models"
    actors = {"ewe": ewe(), "ram": ram(), "shepherd": shepherd()}
    for name, model in (actors | nature.models() | farm.models()).items():
        model.save(folder / f"{name}.glb")


if __name__ == "__main__":
    main()
