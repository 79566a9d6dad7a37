"""The time controls and live editing, with real keys in a real window."""

import signal
import time
import unittest

from display import Display, Game
from support import ReelTest

# It prints only in new ticks, so its lines show which ticks were run, and with what state.
WALKER = """
    local STRIDE = 1
    local walked = 0
    function reel.tick()
        if reel.input.pressed("jump") then
            walked = walked + STRIDE
            print("walked " .. walked)
        end
        if reel.input.pressed("use") then
            print("used " .. walkde)
        end
        while reel.input.pressed("key:l") do end
        print("tick " .. reel.ticks() .. ".")
    end
"""

C_WALKER = """
    #include <reel/reel.h>
    static void tick(reel_world *world, void *state, float dt) {
        int *walked = state;
        if (reel_input_pressed(world, "jump", 0))
            reel_print(world, "walked %d", *walked += 1);
        reel_print(world, "tick %d.", (int)reel_ticks(world));
    }
    const reel_game game = {.state_size = sizeof(int), .tick = tick};
"""


class Live(ReelTest):
    @classmethod
    def setUpClass(cls):
        cls.display = Display()
        cls.addClassCleanup(cls.display.close)

    def play(self, script, *flags, entry="main.lua"):
        self.source = self.make_game(script, entry=entry) / entry
        self.take = self.folder / "run.take"
        flags = ["--size", "190x105", "--record", self.take, *flags]
        self.game = Game(self.display, self.saves, "run", self.source.parent, *flags, merged=True)
        self.addCleanup(self.game.close)
        self.game.expect("tick 10.")

    def press(self, *keys):
        self.display.xdotool("key", *keys)

    def edit(self, old, new):
        self.source.write_text(self.source.read_text().replace(old, new))

    def tick_of(self, part):
        line = self.game.expect(part)
        return int(line.split("tick ")[1].split(".")[0])

    def freeze(self):
        self.press("F5")
        return self.tick_of("Frozen at")

    def quit_and_verify(self):
        self.assertEqual(self.game.quit(), 0, self.game.lines[-10:])
        return self.reel("replay", self.take, "--headless", "--verify").stdout

    def test_an_error_is_rewound_mended_and_played_through(self):
        self.play(WALKER)
        self.press("space")
        self.game.expect("walked 1")
        self.game.expect("tick 30.")
        self.game.expect("tick ")
        self.press("e")
        self.assertIn("main.lua:9:", self.game.expect("walkde"))
        self.game.expect("stack traceback")
        failed = self.tick_of("Frozen before")
        self.assertIn(
            "walkde", self.reel("replay", self.saves / "takes/error.take", status=1).stderr
        )

        self.press("Left", "Left")
        time.sleep(0.3)
        self.edit("walkde", "walked")
        self.game.expect("main.lua has changed")
        self.press("F5")
        self.assertEqual(self.tick_of("Read main.lua again"), failed - 2)
        self.press("e")
        self.game.expect("used 1")
        self.source.with_name("game.reel").write_text("tick_rate 30")
        self.game.expect("game.reel has changed: close the game and run it again")
        self.assertIn("used 1", self.quit_and_verify())

    def test_freezing_stepping_and_scrubbing(self):
        self.play(WALKER)
        self.game.expect("tick 60.")
        frozen = self.freeze()
        self.press("F8")
        self.assertEqual(self.tick_of("tick "), frozen + 1)
        self.press("F7", "F7", "F7", "F8", "F8", "F8", "F8")
        self.assertEqual(self.tick_of("tick "), frozen + 2)

        self.display.xdotool("mousemove", "--window", self.game.window, 95, 98, "click", 1)
        self.press("F5")
        self.assertAlmostEqual(self.tick_of("tick "), frozen / 2 + 2, delta=frozen / 50 + 2)
        self.freeze()
        self.press("F4")
        self.assertEqual(self.tick_of("tick "), 1)
        self.quit_and_verify()

    def test_one_key_redoes_the_same_input_with_new_code(self):
        self.play(WALKER)
        self.press("F6", "F6", "space")
        self.game.expect("walked 1")
        self.freeze()
        self.edit("STRIDE = 1", "STRIDE = = 1")
        self.game.expect("warning: main.lua:1:")
        self.edit("STRIDE = = 1", "STRIDE = 50")
        self.game.expect("Read main.lua again")
        self.press("F6", "F9")
        self.game.expect("walked 50")
        self.game.expect("Redone up to")
        self.assertNotIn("walked 1", self.quit_and_verify())

    def test_an_endless_loop_freezes_and_the_game_goes_on(self):
        self.play(WALKER, "--patience", 0.3)
        self.press("l")
        self.assertIn("main.lua:11:", self.game.expect("interrupted"))
        failed = self.tick_of("Frozen before")
        self.press("F5")
        self.game.expect(f"tick {failed + 5}.")
        self.game.process.send_signal(signal.SIGINT)
        self.assertEqual(self.game.process.wait(60), 0)

    def test_the_free_camera_takes_its_keys_from_the_game(self):
        self.play(WALKER)
        self.press("F2", "e", "space")
        self.game.expect("walked 1")
        self.assertEqual(self.game.quit(), 0)

    def test_a_game_in_c_is_built_again_and_replayed(self):
        self.play(C_WALKER, entry="main.c")
        self.press("space")
        self.game.expect("walked 1")
        self.edit("+= 1)", "+= )")
        self.assertIn("main.c:5:", self.game.expect("warning: "))
        self.edit("+= )", "+= 10)")
        self.game.expect("Built the game again")
        self.press("space")
        self.game.expect("walked 20")
        self.game.expect(f"tick {self.tick_of('tick ') + 2}.")
        frozen = self.freeze()
        self.press("F7", "F5")
        self.assertEqual(self.tick_of("tick "), frozen)
        self.assertIn("walked 20", self.quit_and_verify())


if __name__ == "__main__":
    unittest.main()
