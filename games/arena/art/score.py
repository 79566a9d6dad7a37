"""The music of a match: a driving riff in E minor, which a lead joins half way."""

from art.music import Song

SYNTH_BASS, MUTED_GUITAR, SAW_LEAD, SWEEP_PAD = 38, 28, 81, 95
KICK, SNARE, HAT, OPEN_HAT = 36, 38, 42, 46

# A bar each: the root, its octave, and the chord.
BARS = 2 * [("E2", "E3", "E3+G3+B3")] + [("C2", "C3", "E3+G3+C4"), ("D2", "D3", "F#3+A3+D4")]
LEAD = """E4:6 G4:2 B4:4 A4:2 G4:2 | A4:6 G4:2 E4:8 | G4:6 A4:2 C5:4 B4:2 A4:2 | F#4:8 D4:4 F#4:4
          E4:6 G4:2 B4:4 D5:4 | E5:6 D5:2 B4:8 | C5:6 B4:2 G4:4 A4:4 | B4:12 -:4"""


def match() -> Song:
    song = Song(step_seconds=0.11)
    bass, guitar = song.part(SYNTH_BASS, volume=105), song.part(MUTED_GUITAR, volume=75, pan=-0.4)
    pad = song.part(SWEEP_PAD, volume=70, pan=0.3)
    for low, high, chord in 6 * BARS:
        bass.play(
            f">{low}:2 {low} {high} {low}:2 >{low}:2 {low} {high} {low}:2 {high}:2 {low}:2", 92, 0.7
        )
        guitar.play(4 * f"-:2 {chord} {chord} ", velocity=70, ring=0.6)
        pad.play(f"{chord}:16", velocity=70, ring=1)
    song.part(SAW_LEAD, volume=58, pan=0.15).play(f"-:128 {LEAD} -:128", velocity=80)
    beat = f">{KICK} - {HAT} {HAT} >{SNARE}+{KICK} - {OPEN_HAT} - "
    fill = f">{KICK} - {HAT} {KICK} >{SNARE} {HAT} {SNARE} {SNARE} "
    song.part(0, volume=92, drums=True).play(6 * (7 * beat + fill), velocity=76)
    return song
