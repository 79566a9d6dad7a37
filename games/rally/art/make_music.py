"""Writes Rally's music: PYTHONPATH=tools python3 games/rally/art/make_music.py [FOLDER]

One riff in E minor: idling under the menu, and flat out in a race.
"""

import sys
from pathlib import Path

from art.music import Song

PIANO, ORGAN, GUITAR, BASS, LEAD = 4, 18, 29, 34, 81
KICK, SNARE, HAT, OPEN_HAT = 36, 38, 42, 46

VERSE = """>E5:2 - B4 D5 E5:2 G5 | >F#5:2 E5 D5 B4:3 -
           >C5:2 - G4 B4 C5:2 E5 | >D5:3 F#5 A5:2 F#5 D5
           >E5:2 - B4 D5 E5:2 G5 | >B5:2 A5 G5 E5:3 -
           >G5:2 E5 C5 >A5:2 F#5 D5 | >E5:6 -:2"""
CHORUS = """>G5:3 E5:3 C5:2 | >A5:3 F#5:3 D5:2 | >B5:2 A5 G5 A5 G5 E5 D5 | >E5:6 G5 A5
            >G5:3 E5:3 C5:2 | >A5:3 F#5:3 A5:2 | >B5:3 F#5:3 D#5:2 | >B4 D#5 F#5 A5 >B5:3 -"""
VERSE_CHORDS = "E E C D E E C E".split()
CHORUS_CHORDS = "C D E E C D B B".split()
ROOTS = {"E": "E2", "C": "C2", "D": "D2", "B": "B1"}
FIFTHS = {"E": "E3+B3", "C": "C3+G3", "D": "D3+A3", "B": "B2+F#3"}
VOICINGS = {"E": "G3+B3+D4+F#4", "C": "G3+B3+C4+E4", "D": "F#3+A3+D4+E4", "B": "F#3+A3+B3+D#4"}


def garage() -> Song:
    song = Song(step_seconds=0.29)
    keys, bass = song.part(PIANO, pan=-0.2), song.part(BASS)
    for chord in VERSE_CHORDS + CHORUS_CHORDS:
        keys.play(f">{VOICINGS[chord]}:3 {VOICINGS[chord]}:4 -", velocity=74)
        bass.play(f">{ROOTS[chord]}:3 {ROOTS[chord]} -:2 {ROOTS[chord]}:2", velocity=92, ring=0.8)
    bar = f">{KICK} {HAT} {SNARE} {KICK} {HAT} {HAT} {SNARE} {OPEN_HAT} "
    song.part(0, volume=75, drums=True).play(16 * bar, velocity=66)
    return song


def race() -> Song:
    song = Song(step_seconds=0.19)
    song.part(LEAD, volume=72, pan=0.2).play(f"-:64 {VERSE} -:64 {CHORUS}", velocity=90)
    song.part(ORGAN, volume=90, pan=-0.2).play(f"-:128 {VERSE} {CHORUS}", velocity=92)
    guitar, bass = song.part(GUITAR, volume=80, pan=-0.45), song.part(BASS)
    for chord in 3 * VERSE_CHORDS + CHORUS_CHORDS:
        guitar.play(">{0}:2 {0} >{0}:2 {0} >{0} {0}".format(FIFTHS[chord]), velocity=72, ring=0.7)
        bass.play(4 * f">{ROOTS[chord]} {ROOTS[chord]} ", velocity=96, ring=0.75)
    bar = f">{KICK}+{HAT} {HAT} >{SNARE}+{HAT} {HAT} {KICK}+{HAT} {KICK} >{SNARE} {OPEN_HAT} "
    song.part(0, volume=100, drums=True).play(32 * bar, velocity=82)
    return song


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "music"
    folder.mkdir(exist_ok=True)
    garage().save(folder / "garage.mid")
    race().save(folder / "race.mid")


if __name__ == "__main__":
    main()
