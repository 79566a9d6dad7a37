"""view.lua beside a game, and the commands that take a GUI script."""

import json
import textwrap
import unittest
import wave
from pathlib import Path

from display import Display, Game
from support import ReelTest

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "gui"

GAME = """
    local steps = 0
    reel.input.bind("dash", "key:q")
    function reel.receive(name, text)
        print("received", name, #text, text:sub(-3), reel.paused())
    end
    function reel.tick()
        steps = steps + 1
        reel.view.publish_number("steps", steps)
        for _, action in ipairs { "jump", "dash", "move_y" } do
            if reel.input.pressed(action) then print("game", action) end
            if reel.input.released(action) then print("game lets go", action) end
        end
    end
"""

VIEW = """
    local is_open = false
    function reel.tick()
        if reel.input.pressed("key:m") then
            is_open = not is_open
            reel.view.keep_input(is_open)
        elseif reel.input.pressed("key:p") then
            reel.view.pause_game()
        elseif reel.input.pressed("key:g") then
            print("steps", reel.view.number("steps"), reel.view.text("none", "fallback"))
            reel.view.send("go", ("é"):rep(100) .. "end")
            reel.view.pause_game(false)
            reel.view.hold("dash")
        elseif reel.input.pressed("dash") then
            print("view dash")
        end
    end
"""


class ViewTest(ReelTest):
    def make(self, view, game=GAME):
        self.make_game(view, entry="view.lua")
        return self.make_game(game)

    def play(self, game, keys, *flags, status=0):
        script = self.folder / "keys.txt"
        script.write_text(textwrap.dedent(keys), encoding="utf-8")
        flags = ("--headless", "--ticks", 40, "--input", script, *flags)
        return self.reel("run", game, *flags, status=status)


class Headless(ViewTest):
    def test_what_a_view_does_is_in_the_take(self):
        game, take = self.make(VIEW), self.folder / "run.take"
        keys = """
            at 2; hold key:w
            at 4; tap key:m
            at 8; tap key:space; tap key:q
            at 12; tap key:m
            at 16; tap key:space
            at 20; tap key:p
            at 30; tap key:g
        """
        lines = self.play(game, keys, "--record", take, "--hash").stdout.splitlines()
        by_view = ["view dash", "steps\t21.0\tfallback"]
        self.assertEqual(
            lines[:-1],
            ["game\tmove_y", "game lets go\tmove_y", by_view[0], "game\tjump", "game lets go\tjump"]
            + [by_view[1], "received\tgo\t203\tend\tfalse"],
        )
        (game / "view.lua").unlink()
        replayed = self.reel("replay", take, "--headless", "--verify", "--hash").stdout
        self.assertEqual(replayed.splitlines(), [line for line in lines if line not in by_view])

    def test_a_view_does_not_change_the_hash(self):
        game = self.make_game(GAME)
        alone = self.hash_of("run", game, "--ticks", 10)
        self.make("function reel.tick() reel.random() reel.spawn { shape = 'box' } end")
        self.assertEqual(self.hash_of("run", game, "--ticks", 10), alone)

    def test_a_view_is_heard_while_the_game_is_paused(self):
        view = """
            reel.view.pause_game()
            reel.after(0.25, function() reel.sound.play("synth:coin") end)
        """
        self.play(self.make(view), "", "--sound", self.folder / "heard.wav")
        with wave.open(str(self.folder / "heard.wav")) as heard:
            before, after = (heard.readframes(heard.getframerate() // 4) for _ in range(2))
        self.assertEqual((any(before), any(after)), (False, True))

    def test_each_side_is_told_what_belongs_to_the_other(self):
        failed = self.play(self.make("\nreel.view.publish_flag('a', true)"), "", status=1)
        self.assertRegex(failed.stderr, r"view.lua:1:.*only the game publishes")
        failed = self.play(self.make("", game="reel.view.send('a')"), "", status=1)
        self.assertRegex(failed.stderr, r"main.lua:1:.*move it to view.lua")

    def test_the_example_rebinds_a_key_and_saves_its_options(self):
        keys = """
            at 2; tap key:up; wait 2; tap key:up; wait 2; tap key:enter
            wait 2; type " H"; wait 2; tap key:right; wait 2; tap pad:a
            wait 2; tap key:i; wait 2; tap key:left; wait 2; tap key:down; wait 2; tap key:down
            wait 2; tap key:right
        """
        self.assertEqual(self.play(EXAMPLE, keys).stderr, "")
        saved = (self.saves / "player.reel").read_text(encoding="utf-8")
        for line in ['value name "Robin H"', "action move_y key:i ", "quality low"]:
            self.assertIn(line, saved)

    def test_inspect_and_view_take_a_script(self):
        facts = json.loads(self.reel("inspect", EXAMPLE / "terminal.gui", "--json").stdout)
        self.assertEqual((facts["windows"], facts["width"], facts["warnings"]), (10, 400, []))
        script = self.folder / "a.gui"
        script.write_text("windowDef a { onTime 100 { set cmd hello } }", encoding="utf-8")
        self.assertEqual(
            self.reel("view", script, "--headless", "--ticks", 9).stdout, "cmd hello\n"
        )
        script.write_text("windowDef a {\n  rect 1 }", encoding="utf-8")
        for command in (["inspect", script], ["view", script, "--headless"]):
            self.assertIn("a.gui:2:3: 'rect' takes 4", self.reel(*command, status=1).stderr)


class Windowed(ViewTest):
    def test_a_view_runs_while_frozen_and_is_mended_by_an_edit(self):
        display = Display()
        self.addCleanup(display.close)
        view = """
            local presses = 0
            function reel.load() print("view loaded") end
            function reel.tick()
                if reel.input.pressed("key:k") then
                    presses = presses + 1
                    print("press", presses, reel.view.is_live())
                end
                assert(not reel.input.pressed("key:x"), "broken")
            end
        """
        game = self.make(view, game="function reel.draw() reel.draw_fill() end")
        running = Game(display, self.saves, "run", game, "--size", "190x105")
        self.addCleanup(running.close)
        running.expect("view loaded")
        source = game / "view.lua"

        def edit(old, new):
            source.write_text(source.read_text().replace(old, new))

        display.xdotool("key", "F5", "k")
        running.expect("press\t1\tfalse")
        edit('"press"', '"push"')
        running.expect("Read view.lua again")
        display.xdotool("key", "k")
        running.expect("push\t2")
        display.xdotool("key", "x")
        running.expect("view.lua:8: broken")
        edit("view loaded", "view is back")
        running.expect("view is back")
        self.assertEqual(running.quit(), 0)


if __name__ == "__main__":
    unittest.main()
