"""Writes the meadow's music: PYTHONPATH=tools python3 games/meadow/art/make_music.py [FOLDER]

One tune in G and in 6/8: a slow air while the sheep graze, and a jig while they are herded.
"""

import sys
from pathlib import Path

from art.music import Song

ACCORDION, GUITAR, BASS, HARP, FLUTE, RECORDER = 21, 24, 32, 46, 73, 74
LOW_DRUM, SHAKER, TAMBOURINE = 41, 70, 54

VERSE = """>G4 B4 D5 >G5:2 D5 | >E5 G5 E5 >D5:2 B4 | >C5 E5 C5 >B4 D5 B4 | >A4:2 B4 >A4:2 F#4
           >G4 B4 D5 >G5:2 D5 | >E5 G5 E5 >D5:2 B4 | >C5 B4 A4 >D5:2 F#4  | >G4:3 G4:2 -"""
TURN = """>B4 E5 E5 >G5 F#5 E5 | >D5 B4 D5 >G5:2 D5 | >E5 C5 E5 >G5 A5 G5 | >F#5:2 E5 >D5:3
          >B4 E5 E5 >G5 F#5 E5 | >D5 G5 B5 >A5:2 G5 | >E5 G5 E5 >D5 C5 A4 | >G4:4 -:2"""
SILENCE = "-:48"

# Two chords a bar.
VERSE_CHORDS = "G G C G C G D D G G C G Am D G G".split()
TURN_CHORDS = "Em Em G G C C D D Em Em G G C D G G".split()
ROOTS = {"G": "G2", "C": "C3", "D": "D2", "Em": "E2", "Am": "A2"}
VOICINGS = {
    "G": ("G3", "B3", "D4"),
    "C": ("G3", "C4", "E4"),
    "D": ("F#3", "A3", "D4"),
    "Em": ("G3", "B3", "E4"),
    "Am": ("A3", "C4", "E4"),
}


def grazing() -> Song:
    song = Song(step_seconds=0.36)
    song.part(FLUTE, volume=100, pan=0.2).play(f"-:12 {VERSE} {TURN}", velocity=96, ring=0.97)
    harp = song.part(HARP, volume=120, pan=-0.3)
    for chord in ["G", "G", "C", "D"] + VERSE_CHORDS + TURN_CHORDS:
        _, middle, top = VOICINGS[chord]
        harp.play(f">{ROOTS[chord]} {middle} {top}", velocity=92, ring=2.5)
    return song


def herding() -> Song:
    song = Song(step_seconds=0.175)
    song.part(RECORDER, pan=0.25).play(f"{VERSE} {SILENCE} {TURN} {TURN}", velocity=98)
    song.part(ACCORDION, volume=88, pan=-0.1).play(f"{SILENCE} {VERSE} {SILENCE} {TURN}", 96)
    guitar, bass = song.part(GUITAR, pan=-0.4), song.part(BASS)
    for chord in 2 * VERSE_CHORDS + 2 * TURN_CHORDS:
        strum = "+".join(VOICINGS[chord])
        guitar.play(f">{strum}:2 {strum}", velocity=78, ring=0.8)
        bass.play(f"{ROOTS[chord]}:3", velocity=108, ring=0.7)
    bar = f">{LOW_DRUM} {SHAKER} {SHAKER} {TAMBOURINE} {SHAKER} {LOW_DRUM} "
    song.part(0, volume=80, drums=True).play(32 * bar, velocity=70)
    return song


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "music"
    grazing().save(folder / "grazing.mid")
    herding().save(folder / "herding.mid")


if __name__ == "__main__":
    main()
