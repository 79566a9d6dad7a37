"""Writes the island's music: PYTHONPATH=tools python3 games/island/art/make_music.py [FOLDER]

A slow son in D: a guitar's figure over a bass that comes early, with a tune for steel drum, flute
and muted trumpet in turn.
"""

import sys
from pathlib import Path

from art.music import Song

MARIMBA, GUITAR, BASS, TRUMPET, FLUTE, STEEL_DRUM = 12, 24, 32, 59, 73, 114
MUTED_CONGA, CONGA, LOW_CONGA, MARACAS, CLAVES = 62, 63, 64, 70, 75

VERSE = """- A4 D5 >F#5:2 E5 D5:2 | B4:3 D5:2 B4 G4:2 | - A4 C#5 >E5:2 G5 F#5 E5 | F#5:3 D5:3 -:2
           - A4 D5 >F#5:2 A5 F#5:2 | G5:3 B4:2 D5 G5:2 | F#5 E5:2 C#5:2 A4 B4 C#5 | D5:5 -:3"""
CHORUS = """>B5:3 A5:2 G5 F#5 G5 | A5:3 F#5:3 D5:2 | >G5:3 F#5:2 E5 C#5 E5 | F#5:3 A5:3 -:2
            >B5:3 A5:2 G5 F#5 G5 | A5:3 F#5:2 D5 B4:2 | - E5 G5 F#5:2 E5 C#5:2 | D5:5 -:3"""
BRIDGE = """F#4:3 B4:3 D5:2 | C#5:3 A#4:3 F#4:2 | - B4 C#5 D5:2 F#5 D5:2 | E5:5 -:3
            G5:3 E5:3 B4:2 | D5:3 F#5:3 D5:2 | E5:2 D5 B4:2 G#4 B4:2 | A4:5 -:3"""
REST = "-:64"

# One chord a bar.
VERSE_CHORDS = "D G A D D G A D".split()
CHORUS_CHORDS = "G D A D G Bm A D".split()
BRIDGE_CHORDS = "Bm F# Bm Em Em Bm E A".split()
# The bass's root and fifth, and the guitar's three notes.
CHORDS = {
    "D": "D2 A2 A3 D4 F#4",
    "G": "G2 D2 B3 D4 G4",
    "A": "A2 E2 A3 C#4 E4",
    "Bm": "B2 F#2 B3 D4 F#4",
    "Em": "E2 B2 B3 E4 G4",
    "E": "E2 B2 G#3 B3 E4",
    "F#": "F#2 C#2 A#3 C#4 F#4",
}


def son() -> Song:
    song = Song(step_seconds=0.24)
    bars = 2 * VERSE_CHORDS + CHORUS_CHORDS + BRIDGE_CHORDS + VERSE_CHORDS + CHORUS_CHORDS
    song.part(STEEL_DRUM, 92, 0.25).play(f"{REST} {VERSE} {REST} {REST} {REST} {CHORUS}", 84)
    song.part(FLUTE, 88, 0.1).play(f"{REST} {REST} {CHORUS} {REST} {REST} {CHORUS}", 80)
    song.part(TRUMPET, 90, -0.15).play(f"{REST} {REST} {REST} {BRIDGE}", 84)
    song.part(MARIMBA, 110, 0.3).play(f"{REST} {REST} {REST} {REST} {VERSE}", 96)
    guitar, bass = song.part(GUITAR, 105, -0.4), song.part(BASS, 110)
    for chord, following in zip(bars, bars[1:] + bars[:1]):
        _, fifth, low, middle, top = CHORDS[chord].split()
        guitar.play(f">{low} {middle}+{top}:2 {low} {middle} >{top}:2 {middle}", 74, ring=1.3)
        bass.play(f"-:3 {fifth}:3", 96).play(f"{CHORDS[following].split()[0]}:2", 104, ring=2.3)
    clave = f"{CLAVES}:3 {CLAVES}:3 {CLAVES}:2 -:2 {CLAVES}:2 {CLAVES}:4 "
    congas = f"-:2 {MUTED_CONGA}:2 - {MUTED_CONGA} {CONGA} {LOW_CONGA} "
    song.part(0, 84, drums=True).play(len(bars) // 2 * clave, 52)
    song.part(0, 84, drums=True).play(len(bars) * congas, 62)
    song.part(0, 84, drums=True).play(len(bars) * 4 * f">{MARACAS} {MARACAS} ", 36)
    return song


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "music"
    son().save(folder / "son.mid")
