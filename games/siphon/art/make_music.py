"""Writes Siphon's music: PYTHONPATH=tools python3 games/siphon/art/make_music.py [FOLDER]

A flight in D Dorian over running sixteenths, and a fight in seven on a Phrygian riff.
"""

import sys
from pathlib import Path

from art.music import Song

VIBES, ORGAN, GUITAR, BASS, TIMPANI, STRINGS, CHOIR, BRASS, SAW = 11, 19, 30, 38, 47, 50, 52, 62, 81
DRUMS = {"k": 36, "s": 38, "h": 42, "o": 46, "t": 45, "c": "49+36"}

CALL = """>D5:6 E5:2 F5:4 A5:4 | >G5:6 E5:2 C5:8     | >D5:6 B4:2 D5:4 G5:4 | >A5:12 -:4
          >D5:6 E5:2 F5:4 A5:4 | >C6:6 B5:2 G5:8     | >B5:4 A5:4 G5:4 E5:4 | >D5:12 -:4"""
ANSWER = """>F5:3 F5:3 G5:2 A5:4 C6:4 | >G5:3 G5:3 E5:2 C5:8 | >E5:3 E5:3 G5:2 A5:4 E5:4
            >F5:8 D5:8 | >F5:3 F5:3 G5:2 A5:4 C6:4 | >E6:6 D6:2 C6:4 G5:4
            >B5:6 A5:2 G5:4 B5:4 | >A5:14 -:2"""
CALL_CHORDS = "Dm C G Dm Dm C G Dm".split()
ANSWER_CHORDS = "F C Am Dm F C G A".split()
CHORDS = {
    "Dm": ("D", "D4 F4 A4 D5"),
    "C": ("C", "C4 E4 G4 C5"),
    "G": ("G", "B3 D4 G4 B4"),
    "F": ("F", "C4 F4 A4 C5"),
    "Am": ("A", "C4 E4 A4 C5"),
    "A": ("A", "C#4 E4 A4 C#5"),
}

RIFF = "D D F D Eb D C".split()
THREAT = """>D5:8 Eb5:6 | >A4:14 | >D5:8 F5:4 Eb5:2 | >D5:14
            >A5:8 Bb5:6 | >G5:8 F5:4 Eb5:2 | >F5:4 Eb5:4 C5:6 | >D5:12 -:2"""


def beat(pattern: str) -> str:
    """A step for each letter of `DRUMS`, and a rest for a dot."""
    return " ".join(str(DRUMS.get(letter, "-")) for letter in pattern) + " "


def flight() -> Song:
    song = Song(step_seconds=0.112)
    chords = CALL_CHORDS[:4] + CALL_CHORDS + ANSWER_CHORDS + CALL_CHORDS
    song.part(SAW, volume=74, pan=0.15).play(f"-:64 {CALL} {ANSWER} -:128", velocity=92)
    song.part(BRASS, volume=96, pan=-0.15).play(f"-:320 {CALL}", velocity=98)
    runs, pad, bass = song.part(VIBES, 92, -0.45), song.part(STRINGS, 78, 0.4), song.part(BASS, 104)
    for chord in chords:
        root, notes = CHORDS[chord][0], CHORDS[chord][1].split()
        runs.play(" ".join(notes[int(i)] for i in "0123212301232132"), velocity=78, ring=1.4)
        pad.play("+".join(notes[:3]) + ":16", velocity=74, ring=1)
        bass.play(2 * f">{root}2:3 {root}2 {root}2:2 {root}3:2 ", velocity=92, ring=0.7)
    bars = beat("c.h.s.hkk.h.s.o.") + 2 * beat("k.h.s.hkk.h.s.o.") + beat("k.h.s.hkk.s.sstt")
    song.part(0, volume=92, drums=True).play(len(chords) // 4 * bars, velocity=88)
    return song


def serpent() -> Song:
    song = Song(step_seconds=0.1)
    fifths = {"D": "A2", "Eb": "Bb2", "F": "C3", "C": "G2"}
    guitar, bass = song.part(GUITAR, 88, -0.3), song.part(BASS, 104)
    for note in 20 * RIFF:
        guitar.play(f"{note}2+{fifths[note]}:2", velocity=84 if note == "D" else 104, ring=0.75)
        bass.play(f"{note}2 {note}2", velocity=96, ring=0.7)
    song.part(ORGAN, volume=100, pan=0.3).play(f"-:56 {THREAT} {THREAT}", velocity=100, ring=0.98)
    song.part(CHOIR, volume=96).play("-:168 " + 4 * "D4+A4:14 Eb4+G4:14 ", velocity=96, ring=1)
    song.part(TIMPANI, volume=110).play(10 * ">D2:8 A2:6 >D2:10 A2:2 A2:2 ", velocity=96)
    bars = beat("c.h.s.kkh.s.ks") + 2 * beat("k.h.s.kkh.s.ks") + beat("k.h.s.kkssttst")
    song.part(0, volume=96, drums=True).play(5 * bars, velocity=94)
    return song


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "music"
    flight().save(folder / "flight.mid")
    serpent().save(folder / "serpent.mid")


if __name__ == "__main__":
    main()
