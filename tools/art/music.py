"""Writes MIDI files from lines of notes."""

import re
import struct
from dataclasses import dataclass, field
from pathlib import Path

TICKS_A_STEP = 48
DRUM_CHANNEL = 9
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1, "": 0}

Event = tuple[int, bytes]


def key(name: str) -> int:
    """The MIDI key of a name such as C4 (middle C), F#5 or Bb3, or of a plain number."""
    if name.isdigit():
        return int(name)
    parts = re.fullmatch(r"([A-G])([#b]?)(\d)", name)
    if not parts:
        raise ValueError(f"'{name}' is not a note")
    return 12 * (int(parts[3]) + 1) + SEMITONES[parts[1]] + SEMITONES[parts[2]]


def varying(number: int) -> bytes:
    digits = [number & 0x7F]
    while number := number >> 7:
        digits.insert(0, number & 0x7F | 0x80)
    return bytes(digits)


@dataclass
class Part:
    """One instrument's line."""

    channel: int
    events: list[Event]
    tick: int = 0

    def play(self, notes: str, velocity: int = 80, ring: float = 0.92) -> "Part":
        """Adds notes: `D5` lasts a step, `D5:2` two, `G3+D4` is a chord, `-` a rest and `>D5` an
        accent; `|` is only for the eye. A note sounds for `ring` times its length."""
        for word in notes.replace("|", " ").split():
            chord, _, steps = word.lstrip(">").partition(":")
            length = round(float(steps or 1) * TICKS_A_STEP)
            strength = min(velocity + 16 * word.startswith(">"), 127)
            for name in [] if chord == "-" else chord.split("+"):
                down = bytes([0x90 | self.channel, key(name), strength])
                up = bytes([0x80 | self.channel, key(name), 0])
                self.events += [(self.tick, down), (self.tick + round(length * ring), up)]
            self.tick += length
        return self


@dataclass
class Song:
    """Parts that start together. It is as long as the longest, and loops there."""

    step_seconds: float
    parts: list[Part] = field(default_factory=list)

    def part(self, program: int, volume: int = 100, pan: float = 0, drums: bool = False) -> Part:
        """A new part for a General MIDI instrument, counted from 0, or for a drum kit."""
        taken = [part.channel for part in self.parts] + [DRUM_CHANNEL]
        channel = DRUM_CHANNEL if drums else min(set(range(16)) - set(taken))
        controls = {7: volume, 10: round(64 + 63 * pan), 91: 50}
        events = [(0, bytes([0xC0 | channel, program]))]
        events += [(0, bytes([0xB0 | channel, *control])) for control in controls.items()]
        self.parts.append(Part(channel, events))
        return self.parts[-1]

    def save(self, path: Path) -> None:
        end = max(part.tick for part in self.parts)
        tempo = b"\xff\x51\x03" + round(self.step_seconds * 1e6).to_bytes(3, "big")
        events = [(min(tick, end), data) for part in self.parts for tick, data in part.events]
        events.sort(key=lambda event: event[0])
        track, last = b"", 0
        for tick, data in [(0, tempo), *events, (end, b"\xff\x2f\x00")]:
            track += varying(tick - last) + data
            last = tick
        header = struct.pack(">4sIHHH4sI", b"MThd", 6, 0, 1, TICKS_A_STEP, b"MTrk", len(track))
        path.write_bytes(header + track)
