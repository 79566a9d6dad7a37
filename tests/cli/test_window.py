"""A game in a real window, with real keys."""

import signal
import time
import unittest
from unittest import mock

from display import Display, Game, wait_until
from support import ReelTest

SETTINGS = """
title "Fenêtre"
width 320; height 180; design_width 640; design_height 360
quality low
action dash key:q
"""

SCRIPT = """
local input = reel.input
local names = { "jump", "dash", "move_y", "fire", "key:w", "key:z", "mouse:wheel_up" }
local was_rebinding = false

function reel.load()
    reel.spawn { shape = "box" }
    print("loaded", reel.settings.text("name", "nobody"))
end

function reel.tick()
    print("tick")
    for _, name in ipairs(names) do
        if input.pressed(name) then print("pressed " .. name) end
        if input.released(name) then print("released " .. name) end
    end
    if input.text() ~= "" then print("typed " .. input.text()) end
    if input.pressed("fire") then print("pointer", input.pointer().x, input.pointer().y) end
    if input.axis("mouse:x") ~= 0 then print("look", input.look().yaw, input.look().pitch) end
    if input.pressed("key:1") then input.capture_mouse() end
    if input.pressed("key:2") then input.rebind("dash") end
    if input.pressed("key:3") then reel.settings.set_text("name", "Zoë") end
    if input.is_rebinding() ~= was_rebinding then
        was_rebinding = not was_rebinding
        print("rebinding " .. tostring(was_rebinding))
    end
end
"""

# X numbers keys by their place: this is W on a US keyboard.
PLACE_OF_W = 25


class WindowTest(ReelTest):
    @classmethod
    def setUpClass(cls):
        cls.display = Display()
        cls.addClassCleanup(cls.display.close)

    def setUp(self):
        super().setUp()
        self.game = self.make_game(SCRIPT)
        (self.game / "game.reel").write_text(SETTINGS, encoding="utf-8")
        self.xdotool = self.display.xdotool

    def play(self, *flags):
        game = Game(self.display, self.saves, "run", self.game, *flags)
        self.addCleanup(game.close)
        game.expect("tick")
        return game

    def leave(self, game):
        """An OpenGL error would be on stderr."""
        self.assertEqual(game.quit(), 0, "\n".join(game.errors))
        self.assertEqual(game.errors, [])

    def prove_alive(self, game):
        self.xdotool("key", "space")
        game.expect("released jump")

    def test_keys_and_the_mouse_reach_the_game_and_its_take(self):
        take = self.folder / "run.take"
        game = self.play("--record", take)
        self.assertEqual(self.xdotool("getwindowname", game.window), "Fenêtre")
        # Stopped, the game gets all five taps between two ticks.
        game.process.send_signal(signal.SIGSTOP)
        self.xdotool("key", "--repeat", 5, "--repeat-delay", 20, "q")
        game.process.send_signal(signal.SIGCONT)
        for _ in range(5):
            game.expect("pressed dash")
        self.xdotool("mousemove", "--window", game.window, 80, 45, "click", 1, "click", 4)
        pointer = [float(word) for word in game.expect("pointer").split()[1:]]
        self.assertEqual(pointer, [160, 90])
        wait_until(lambda: "pressed mouse:wheel_up" in game.lines, "the wheel")
        self.leave(game)
        self.assertEqual(game.lines.count("pressed dash"), 5)
        self.reel("replay", take, "--headless", "--verify")

    def test_another_layout_changes_the_text_but_not_the_keys(self):
        game = self.play()
        self.addCleanup(self.display.run, "setxkbmap", "us")
        for layout, letter in (("us", "w"), ("fr", "z"), ("ru", "ц")):
            self.display.run("setxkbmap", layout)
            self.xdotool("key", PLACE_OF_W)
            game.expect("pressed move_y")
            self.assertEqual(game.expect("typed"), f"typed {letter}")
        self.assertEqual(game.lines.count("pressed key:w"), 3)
        self.assertNotIn("pressed key:z", game.lines)

    def test_the_captured_mouse_turns_the_view(self):
        game = self.play()
        self.xdotool("mousemove", "--window", game.window, 100, 100, "key", "1")
        self.prove_alive(game)

        def push():
            self.xdotool("mousemove_relative", "--", 20, -10)
            return any(line.startswith("look") for line in game.lines)

        wait_until(push, "the view to turn")
        yaw, pitch = (float(word) for word in game.expect("look").split()[1:])
        self.assertLess(yaw, 0)
        self.assertAlmostEqual(pitch, -yaw / 2, places=3)
        self.leave(game)

    def test_minimised_it_lets_go_and_rests(self):
        game = self.play()
        self.xdotool("keydown", "w")
        self.addCleanup(self.xdotool, "keyup", "w")
        game.expect("pressed move_y")
        self.xdotool("windowminimize", "--sync", game.window)
        game.expect("released move_y")
        self.xdotool("keyup", "w")
        time.sleep(0.3)
        used, began = game.cpu_seconds(), time.monotonic()
        time.sleep(1)
        self.assertLess((game.cpu_seconds() - used) / (time.monotonic() - began), 0.15)
        self.xdotool("windowactivate", "--sync", game.window)

        # The window is called active a moment before it has the keyboard again.
        def is_heard():
            self.xdotool("key", "space")
            return "released jump" in game.lines

        wait_until(is_heard, "a key to reach the restored window")
        self.leave(game)

    def test_it_lives_through_one_pixel(self):
        game = self.play()
        for size in ((1, 1), (1, 300), (400, 1), (320, 180)):
            self.xdotool("windowsize", game.window, *size)
            wait_until(lambda: game.size() == size, f"the size {size}")
            self.prove_alive(game)
        self.leave(game)

    def test_stopped_and_continued_it_does_not_catch_up(self):
        game = self.play()
        game.process.send_signal(signal.SIGSTOP)
        time.sleep(1.5)
        before, began = game.lines.count("tick"), time.monotonic()
        game.process.send_signal(signal.SIGCONT)
        self.prove_alive(game)
        self.leave(game)
        due = 60 * (time.monotonic() - began)
        self.assertLess(game.lines.count("tick") - before, due + 20)

    def test_settings_and_bindings_survive_a_restart(self):
        game = self.play()
        self.xdotool("key", "2")
        game.expect("rebinding true")
        self.xdotool("key", "x")
        game.expect("rebinding false")
        self.xdotool("key", "3", "windowsize", "--sync", game.window, 400, 200)
        self.prove_alive(game)
        self.xdotool("key", "alt+Return")
        screen = (Display.WIDTH, Display.HEIGHT)
        wait_until(lambda: game.size() == screen, "full screen")
        self.leave(game)

        again = self.play()
        self.assertEqual(again.lines[0], "loaded\tZoë")
        wait_until(lambda: again.size() == screen, "full screen")
        self.xdotool("key", "x")
        again.expect("pressed dash")
        self.xdotool("key", "q", "alt+Return")
        wait_until(lambda: again.size() == (400, 200), "the saved size")
        self.prove_alive(again)
        self.assertEqual(again.lines.count("pressed dash"), 1)
        self.leave(again)

    def test_it_has_the_games_icon_shrunk_to_fit(self):
        picture = ("--size", "512x32", "--screenshot", self.game / "icon.png")
        self.reel("run", self.game, "--headless", "--ticks", 1, *picture)
        (self.game / "game.reel").write_text(SETTINGS + "icon icon.png", encoding="utf-8")
        game = self.play()
        icon = self.display.run("xprop", "-id", game.window, "32c", "_NET_WM_ICON")
        self.assertIn("= 256, 16, ", icon[:50])
        self.leave(game)

    def test_without_opengl_3_it_uses_opengl_es(self):
        with mock.patch.dict(self.display.environment, MESA_GL_VERSION_OVERRIDE="2.1"):
            game = self.play()
        self.prove_alive(game)
        self.leave(game)

    def test_without_a_display_the_user_is_told(self):
        self.assertIn("there is no display", self.reel("run", self.game, "--ticks", 1).stderr)


if __name__ == "__main__":
    unittest.main()
