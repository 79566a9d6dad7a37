"""Sound from Lua to a file: MIDI through FluidSynth, replays, seeks and volumes."""

import array
import cmath
import json
import math
import sys
import unittest
import wave

from support import ReelTest

sys.path.insert(0, "tools")
from art.music import Song  # noqa: E402

RATE = 44100
FLUTE = 73


def read_sides(path):
    with wave.open(str(path)) as file:
        samples = array.array("h", file.readframes(file.getnframes()))
    return samples[0::2], samples[1::2]


def amplitude(samples, start, frequency, seconds=0.1):
    part = samples[round(start * RATE) : round((start + seconds) * RATE)]
    turn = 2j * math.pi * frequency / RATE
    return abs(sum(value * cmath.exp(turn * i) for i, value in enumerate(part))) / len(part) / 16384


def strongest(samples, start, frequencies):
    return max(frequencies, key=lambda frequency: amplitude(samples, start, frequency))


class Sound(ReelTest):
    def listen(self, *arguments):
        done = self.reel(*arguments, "--headless", "--sound", self.folder / "out.wav")
        return (*read_sides(self.folder / "out.wav"), done)

    def write_song(self, path):
        song = Song(step_seconds=0.5)
        song.part(FLUTE).play("A4 E5")
        song.save(path)

    def test_midi_notes_have_their_frequencies_and_loop(self):
        game = self.make_game('reel.sound.music("Süße Weise.MID")')
        self.write_song(game / "Süße Weise.MID")
        left, _, done = self.listen("run", game, "--ticks", 90)
        self.assertEqual(done.stderr, "")
        for start, frequency in ((0.2, 440), (0.7, 659.26), (1.2, 440)):
            cents = (-1200, -100, -40, -20, 0, 20, 40, 100, 1200)
            heard = strongest(left, start, [frequency * 2 ** (cent / 1200) for cent in cents])
            self.assertEqual(heard, frequency)
            self.assertGreater(amplitude(left, start, frequency), 0.01)

    def test_midi_converts_and_says_what_it_lacks(self):
        song, ogg = self.folder / "song.mid", self.folder / "song.ogg"
        self.write_song(song)
        facts = json.loads(self.reel("inspect", song, "--json").stdout)
        self.assertEqual(facts, {"kind": "sound", "format": "midi", "duration": 1, "notes": 2})
        self.reel("sound", song, "--output", ogg, "--loop")
        facts = json.loads(self.reel("inspect", ogg, "--json").stdout)
        self.assertEqual((facts["duration"], facts["channels"]), (1, 2))
        left, _, _ = self.listen("view", ogg, "--ticks", 60)
        self.assertEqual(strongest(left, 0.7, (440, 659, 880)), 659)
        without = {"REEL_SOUNDFONT": str(song)}
        done = self.reel("sound", song, "--output", ogg, status=1, environment=without)
        self.assertIn("cannot be read as a SoundFont", done.stderr)
        done = self.reel("sound", song, "--output", self.folder / "song.txt", status=1)
        self.assertIn(".wav, .flac or .ogg", done.stderr)

    def test_a_replay_sounds_the_same_and_a_seek_resumes_only_the_music(self):
        game = self.make_game(
            """
            local tune = { frequency = 200, hold = 3, notes = { 0, 12, 24 }, note_length = 1 }
            reel.sound.define("tune", tune)
            reel.sound.define("bang", { frequency = 3000, hold = 1.5, volume = 0.1 })
            reel.sound.music("tune")
            reel.after(0.9, function() reel.sound.play("bang", { pan = -1 }) end)
            """
        )
        take = self.folder / "run.take"
        flags = ("--ticks", 90, "--hash")
        left, right, done = self.listen("run", game, "--record", take, *flags)
        self.assertAlmostEqual(amplitude(left, 1.3, 3000), 0.1, delta=0.005)
        self.assertLess(amplitude(right, 1.3, 3000), 0.005)
        self.assertEqual(done.stdout.strip(), self.hash_of("run", game, "--ticks", 90))
        self.assertEqual(self.listen("replay", take, "--verify")[0], left)
        resumed, _, _ = self.listen("replay", take, "--seek", 70)
        self.assertAlmostEqual(amplitude(resumed, 0.1, 400), amplitude(left, 1.3, 400), delta=0.005)
        self.assertLess(amplitude(resumed, 0.1, 3000), 0.001)

    def test_the_players_volumes_apply_and_a_missing_sound_warns_once(self):
        game = self.make_game(
            """
            reel.sound.define("tone", { frequency = 500, hold = 1 })
            reel.sound.music("tone")
            reel.after(0.2, function() reel.settings.set_number("music_volume", 0.5) end)
            reel.after(0.4, function() reel.settings.set_number("volume", 0) end)
            reel.every(0.2, function() reel.sound.play("gone.ogg") end)
            """
        )
        left, _, done = self.listen("run", game, "--ticks", 45)
        self.assertAlmostEqual(amplitude(left, 0.25, 500) / amplitude(left, 0.05, 500), 0.25, 2)
        self.assertGreater(amplitude(left, 0.2, 880), 0.01)
        self.assertEqual(set(left[RATE // 2 :]), {0})
        self.assertEqual(done.stderr, "warning: gone.ogg: no such file\n")

    def test_the_built_in_effects_are_heard_and_do_not_clip(self):
        names = "blip click coin explosion hit jump laser lose power_up shot splash step".split()
        script = "reel.start(function()\n"
        for name in names:
            script += f'local {name} = reel.sound.play("synth:{name}", {{ pan = -1 }})\n'
            script += f"reel.wait(0.25) {name}:stop()\n"
        left, _, _ = self.listen("run", self.make_game(script + "end)"), "--ticks", 15 * len(names))
        for index, name in enumerate(names):
            peak = max(map(abs, left[index * RATE // 4 + 100 : (index * 2 + 1) * RATE // 8]))
            self.assertTrue(5000 < peak < 32000, f"{name} peaks at {peak}")


if __name__ == "__main__":
    unittest.main()
