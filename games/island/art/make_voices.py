"""Synthesises the adviser's lines: python3 games/island/art/make_voices.py

Run it from the project's root, after a build and `scripts/setup art`. Flite speaks the English of
adviser.csv, and eSpeak NG the Spanish of languages/es.po.
"""

import csv
import subprocess
import tempfile
import wave
from pathlib import Path

GAME = Path(__file__).parent.parent
PAUSE_SECONDS = 0.5


def run(*words: str | Path) -> None:
    subprocess.run(words, check=True)


def read_sheet(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as sheet:
        return list(csv.DictReader(sheet))


def seconds_of(path: Path) -> float:
    with wave.open(str(path)) as sound:
        return float(sound.getnframes() / sound.getframerate())


def lengthen(path: Path, seconds: float) -> None:
    with wave.open(str(path)) as sound:
        shape, frames = sound.getparams(), sound.readframes(sound.getnframes())
    with wave.open(str(path), "wb") as padded:
        padded.setparams(shape)
        padded.writeframes(frames.ljust(round(seconds * shape.framerate) * shape.sampwidth, b"\0"))


def encode(source: Path, output: Path) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    flags = "--quiet --speech --bitrate 12 --framesize 60 --padding 0 --serial 1"
    run("opusenc", *flags.split(), source, output)


def main(scratch: Path) -> None:
    run("build/reel", "strings", GAME, "--export", scratch / "strings.csv")
    spanish = {row["text"]: row["es"] for row in read_sheet(scratch / "strings.csv")}
    original, dubbed = scratch / "en.wav", scratch / "es.wav"
    for row in read_sheet(GAME / "adviser.csv"):
        if row["File name"]:
            line, file = row["Line"], f"voice/{row['File name']}.ogg"
            run("flite", "-voice", "rms", "-t", line, "-o", original)
            run(
                "espeak-ng",
                *"-v es-419+m3 -s 170 -p 35 -a 70 -w".split(),
                dubbed,
                "--",
                spanish[line],
            )
            # The English recording times the line in both languages.
            lengthen(original, max(seconds_of(original), seconds_of(dubbed)) + PAUSE_SECONDS)
            encode(original, GAME / file)
            encode(dubbed, GAME / "languages" / "es" / file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
