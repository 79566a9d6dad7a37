"""Hums each line of story.csv that names a recording. Run it from the repository's root."""

import csv
import math
import struct
import subprocess
import tempfile
import wave
from pathlib import Path

HERE = Path(__file__).parent
RATE = 11025


def hum(word: str) -> bytes:
    pitch = 105 + sum(map(ord, word)) % 40
    length = int(RATE * (0.1 + 0.035 * len(word)))
    samples = bytearray()
    for index in range(length):
        angle = 2 * math.pi * pitch * index / RATE
        tone = sum(math.sin(harmonic * angle) / harmonic for harmonic in range(1, 7))
        samples += struct.pack("<h", int(7000 * tone * math.sin(math.pi * index / length)))
    return bytes(samples)


def record(line: str, path: Path) -> None:
    with tempfile.NamedTemporaryFile(suffix=".wav") as raw:
        with wave.open(raw.name, "wb") as sound:
            sound.setparams((1, 2, RATE, 0, "NONE", ""))
            sound.writeframes(b"".join(hum(word) for word in line.split()))
        subprocess.run(["build/reel", "sound", raw.name, "--output", path], check=True)


if __name__ == "__main__":
    with open(HERE / "story.csv", encoding="utf-8") as sheet:
        for row in csv.DictReader(sheet):
            if row["File name"]:
                record(row["Line"], HERE / "voice" / f"{row['File name']}.ogg")
