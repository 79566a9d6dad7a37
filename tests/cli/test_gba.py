"""From `reel new` to a cartridge file, Totem on the desktop, and isometric maps in the editor."""

import array
import cmath
import filecmp
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import unittest
import wave
from pathlib import Path

from display import Display, Game, wait_until
from support import ReelTest

TOTEM = Path("games/totem")
IS_LONG = bool(os.environ.get("REEL_TEST_LONG"))
needs_compiler = unittest.skipUnless(
    shutil.which("arm-none-eabi-gcc"), "gcc-arm-none-eabi is not installed"
)


class NewGame(ReelTest):
    def setUp(self):
        super().setUp()
        self.game = self.folder / "mein Spiel ü"
        self.rom = self.folder / "game.gba"
        self.reel("new", self.game, "--template", "gba")


class Cartridge(NewGame):
    @needs_compiler
    def test_header(self):
        logo = self.folder / "logo.bin"
        logo.write_bytes(bytes(range(156)))
        result = self.reel("gba", self.game, "-o", self.rom, "--logo", logo)
        rom = self.rom.read_bytes()
        self.assertEqual(result.stderr, "")
        self.assertRegex(result.stdout, rf"ROM +{len(rom) / 1024:.1f} KB of 32768")
        self.assertRegex(result.stdout, r"\nRAM +\d+\.\d KB of 256.*\nFast RAM +\d+\.\d KB of 32")
        (branch,) = struct.unpack_from("<I", rom)
        self.assertEqual((branch >> 24, 8 + 4 * (branch & 0xFFFFFF)), (0xEA, 0xC0))
        self.assertEqual(rom[4:0xA0], bytes(range(156)))
        self.assertEqual(rom[0xA0:0xBD], b"MY GAME\0\0\0\0\0REEL00\x96" + bytes(10))
        self.assertEqual(rom[0xBD:0xC0], bytes([(-sum(rom[0xA0:0xBD]) - 0x19) % 256, 0, 0]))
        self.assertEqual(rom.index(b"SRAM_V113") % 4, 0)
        # Emulators would take a shorter branch for that of a link-cable program.
        self.assertEqual(struct.unpack_from("<I", rom, 0xC0), (0xEA000006,))

    @needs_compiler
    @unittest.skipUnless(IS_LONG, "each of these compiles a cartridge")
    def test_what_only_the_compiler_finds(self):
        self.reel("gba", self.game, "-o", self.rom)
        self.assertEqual(self.rom.read_bytes()[4:0xA0], bytes(156))
        before, main = self.rom.read_bytes(), self.game / "main.c"
        source = main.read_text()
        for old, new, message in [
            ("MAX_GEMS = 32", "MAX_GEMS = 32000", "Make it smaller"),
            ("game->rounds++;", "game->rounds++", "main.c:"),
        ]:
            main.write_text(source.replace(old, new))
            self.assertIn(message, self.reel("gba", self.game, "-o", self.rom, status=1).stderr)
        self.assertEqual(self.rom.read_bytes(), before)

    def test_refusals(self):
        def refusal(*arguments, **how):
            return self.reel("gba", *arguments, "-o", self.rom, status=1, **how).stderr

        no_tools = {"PATH": str(self.folder)}
        self.assertIn("apt install gcc-arm-none-eabi", refusal(self.game, environment=no_tools))
        self.assertIn("--template gba", refusal("games/meadow"))
        shutil.copy(self.game / "gem.png", self.game / "hero.png")
        self.assertIn("hero.png: it is 16 x 16 pixels. For frames of 24 x 32", refusal(self.game))
        self.assertFalse(self.rom.exists())

    def test_the_template_answers_keys_and_replays(self):
        keys, take = self.folder / "keys.reel", self.folder / "run.take"
        keys.write_text("at 30; hold key:w")
        flags = [self.game, "--ticks", 60]
        moved = self.hash_of("run", *flags, "--input", keys, "--record", take)
        self.assertNotEqual(moved, self.hash_of("run", *flags))
        self.assertEqual(moved, self.hash_of("replay", take, "--verify", "--seek", 45))

    def test_the_song_is_heard_on_the_desktop(self):
        self.reel("run", self.game, "--headless", "--ticks", 30, "--sound", self.folder / "a.wav")
        with wave.open(str(self.folder / "a.wav")) as sound:
            samples = array.array("h", sound.readframes(sound.getnframes()))[::2]

        def strength(hertz, start):
            part = enumerate(samples[start : start + 6000])
            return abs(sum(s * cmath.exp(2j * cmath.pi * hertz * i / 44100) for i, s in part))

        # C5, and a quarter of a second later E5.
        self.assertGreater(strength(523.3, 3000), 10 * strength(440, 3000))
        self.assertGreater(strength(659.3, 14000), 10 * strength(523.3, 14000))


class Maps(NewGame):
    def edit(self, script, status=0):
        return self.reel("edit", self.game, "new.map", "--run", script, "--save", status=status)

    def test_editing_and_exporting(self):
        self.edit(
            """
            edit.resize_map(6, 5)
            edit.select_tiles(2, 2); edit.raise_hill(1)
            edit.select_tiles(0, 0); edit.raise_tiles(4); edit.raise_corner("east", 2)
            edit.raise_tiles(9); edit.undo()
            edit.define_surface("ice", { grip = 0.25, tag = 3 })
            edit.select_tiles(); edit.select_alike(5, 0); edit.set_surface("ice")
            edit.add_object("gem", 1.5, 2, 7); edit.add_object("rock", 5.5, 4.5)
            edit.select_tiles(5, 4); edit.remove_objects(); edit.clear_tiles()
            edit.select_tiles(4, 4); edit.place_tiles { 1, 2, 3, 4 }
            edit.export_map()
            """
        )
        data = json.loads((self.game / "new-collision.json").read_text())
        tiles = {(i % 6, i // 6): tile for i, tile in enumerate(data["tiles"])}
        for place, corners, surface in [
            ((0, 0), [24, 32, 24, 24], 0),
            ((1, 1), [8, 8, 12, 8], 0),
            ((2, 2), [12, 12, 12, 12], 0),
            ((3, 2), [12, 8, 8, 12], 0),
            ((0, 4), [8, 8, 8, 8], 1),
            ((4, 4), [4, 8, 12, 16], 0),
        ]:
            self.assertEqual((tiles[place]["corners"], tiles[place]["surface"]), (corners, surface))
        self.assertIsNone(tiles[5, 4])
        self.assertEqual(data["surfaces"][1], dict(name="ice", tag=3, solid=False, grip=0.25))
        self.assertEqual(data["objects"], [dict(kind="gem", value=7, x=1.5, z=2)])

        # The saved file gives the same, and its template serves as a painted layer.
        self.reel("gba", "export", self.game / "new.map", "-o", self.folder / "out")
        for name in ("new-collision.json", "new-template.png"):
            self.assertTrue(filecmp.cmp(self.game / name, self.folder / "out" / name, False))
        self.edit('edit.set_layer("middle", "new-template.png")')
        self.assertIn('middle "new-template.png"', (self.game / "new.map").read_text())

    def test_refused_edits_change_nothing(self):
        self.edit("edit.select_tiles(1, 1); edit.raise_tiles(1)")
        before = (self.game / "new.map").read_text()
        for script, message in [
            ("edit.raise_tiles(1)", "no tile is selected"),
            ("edit.select_tiles(0, 0, 3, 3); edit.raise_tiles(-3)", "tile 0, 0: heights are"),
            ('edit.select_tiles(0, 0); edit.raise_corner("west", 5)', "differ by at most 4"),
            ('edit.add_object("a b", 1, 1)', "is not a name"),
            ('edit.set_layer("back", "gem.png")', "must be 384 x 320"),
        ]:
            self.assertIn(message, self.edit(script, status=1).stderr)
        self.assertEqual((self.game / "new.map").read_text(), before)

    @unittest.skipUnless(IS_LONG, "it opens a window")
    def test_the_mouse_and_keys(self):
        display = Display()
        self.addCleanup(display.close)
        arguments = ("edit", self.game, "new.map", "--size", "760x520", "--quality", "low")
        editor = Game(display, self.saves, *arguments, merged=True)
        self.addCleanup(editor.close)
        wait_until(lambda: "new.map" in display.xdotool("getwindowname", editor.window), "a title")
        display.xdotool("key", "F11")
        line = "print('at', edit.project_tile(2.5, 3.5, 2), edit.project_tile(5.85, 4.15, 2))\r"
        display.xdotool("type", "--delay", 2, line)
        x, y, to_x, to_y = (
            round(float(n)) for n in re.findall(r"\b\d+\.?\d*", editor.expect("at\t"))
        )
        display.xdotool("key", "Escape")
        move = ("mousemove", "--window", editor.window)
        display.xdotool(*move, x, y, "mousedown", 1, *move, to_x, to_y, "mouseup", 1)
        editor.expect("edit.select_tiles(2, 3, 5, 4")
        for key, echo in [
            ("c", 'edit.raise_corner("east", 1)'),
            ("shift+r", "edit.raise_tiles(-1)"),
            ("o", 'edit.add_object("gem", 2.5, 3.5, 0)'),
            ("ctrl+s", "edit.save"),
        ]:
            display.xdotool("key", key)
            editor.expect(echo)
        self.assertIn(
            'row "2 2 1^0100 1^0100 1^0100 1^0100 2 ', (self.game / "new.map").read_text()
        )


class FromLua(ReelTest):
    def test_each_engine(self):
        game = shutil.copytree(TOTEM, self.folder / "game")
        script = """
            local retro = reel.retro
            function reel.load()
                retro.enter("grove")
                local walker = { position = retro.objects()[1].position }
                for _ = 1, 10 do walker = retro.walk(walker, { 1, 0, 0 }, { speed = 0.125 }) end
                print(walker.position.y, walker.velocity.x, walker.is_grounded)
                retro.enter("chase")
                print(retro.track_place(retro.track_length()):unpack())
                retro.look_on_track { position = { 130, 30, 620 } }
                retro.draw_on_track("tree", retro.track_place(90, 40))
                retro.enter("spire")
            end
            function reel.tick()
                retro.look_at_tower(reel.time(), 0)
                retro.draw_on_tower(reel.ticks() < 30 and "ledge" or "legde", { 0, 0, 8 })
            end
        """
        self.make_game(script)
        result = self.reel("run", game, "--headless", "--ticks", 40, status=1)
        self.assertEqual(result.stdout.split(), "12.0 0.125 true 130.0 0.0 620.0".split())
        self.assertIn("draw_on_tower: cartridge.reel: nothing is called 'legde'", result.stderr)


class Totem(ReelTest):
    def test_the_demo_wins(self):
        take = self.folder / "run.take"
        result = self.reel("run", TOTEM, "--headless", "--demo", "--ticks", 4600, "--record", take)
        self.assertEqual(result.stderr, "")
        save = (self.saves / "cartridge.sav").read_bytes()
        slots = [struct.unpack_from("<8I", save, offset) for offset in (0, 1024)]
        _, _, saves, _, chapter, _, most_seeds, _ = max(slots, key=lambda slot: slot[2])
        self.assertEqual((saves, chapter), (4, 1))
        self.assertGreater(most_seeds, 30)
        if IS_LONG:
            self.reel("replay", take, "--headless", "--verify")

    @unittest.skipUnless(IS_LONG, "it paints every level")
    def test_the_art_is_what_its_scripts_make(self):
        copy = shutil.copytree(TOTEM, self.folder / "totem")
        for script in ("draw_sprites", "paint_levels", "paint_scenery"):
            environment = self.environment | {"PYTHONPATH": "tools"}
            subprocess.run([sys.executable, copy / f"art/{script}.py"], env=environment, check=True)
        for image in TOTEM.rglob("*.png"):
            self.assertTrue(filecmp.cmp(image, copy / image.relative_to(TOTEM), False), image)


if __name__ == "__main__":
    unittest.main()
