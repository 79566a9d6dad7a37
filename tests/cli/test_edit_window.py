"""The editor in a real window, with a real mouse and keys."""

import os
import re
import unittest

from display import Display, Game, wait_until
from support import ReelTest

# Places in a window of this size.
SIZE = "760x520"
ASSETS = {"Box": (60, 364), "Sphere": (60, 390)}
FIRST_ENTITY, ROW = (70, 127), 26
NAME_FIELD, POSITION_Y = (700, 97), (691, 123)
LAST_LOG_LINE, USER_BUTTON = (300, 466), (40, 48)
ARROW, RING = 60, 76

GAME = """
function reel.load()
    reel.load_scene("main.scene")
end

function reel.tick()
    local ball = reel.find('Ball "a{b}"')
    if not ball:is_awake() then
        print(("rests at %.1f %.1f %.1f"):format((ball.position + { 10, 0, 10 }):unpack()))
        reel.quit()
    end
end

function reel.draw() reel.draw_fill() end
"""

BUILT = """\
version 1

entity "Box" {
    shape box
    position 0 0.5 0
    scale 2 2 2
    body static
}

entity "Box 2" {
    shape box
    position 4 0.5 0
    degrees 0 45 0
    scale 2 2 2
    body static
}

entity "Ball \\"a{b}\\"" {
    shape sphere
    position 0 4 0
    body dynamic
}
"""


class EditorWindow(ReelTest):
    @classmethod
    def setUpClass(cls):
        cls.display = Display()
        cls.addClassCleanup(cls.display.close)

    def setUp(self):
        super().setUp()
        self.game = self.make_game(GAME)
        (self.game / "game.reel").write_text("width 160; height 160; quality low; frame_cap 10")
        self.scene = self.game / "main.scene"

    def open(self):
        flags = ("--size", SIZE, "--quality", "low")
        self.editor = Game(self.display, self.saves, "edit", self.game, *flags, merged=True)
        self.addCleanup(self.editor.close)
        wait_until(lambda: "main.scene" in self.title(), "the title")

    def title(self):
        return self.display.xdotool("getwindowname", self.editor.window)

    def to(self, point):
        return ["mousemove", "--window", self.editor.window, round(point[0]), round(point[1])]

    def click(self, point, echo=None):
        self.display.xdotool(*self.to(point), "click", 1)
        return echo and self.editor.expect(echo)

    def drag(self, start, end, echo):
        middle = [(a + b) / 2 for a, b in zip(start, end)]
        path = (*self.to(start), "mousedown", 1, *self.to(middle), *self.to(end), "mouseup", 1)
        self.display.xdotool(*path)
        return self.editor.expect(echo)

    def key(self, keys, echo=None):
        self.display.xdotool("key", "--delay", 0, *keys.split())
        return echo and self.editor.expect(echo)

    def type(self, text, echo):
        self.display.xdotool("type", "--delay", 2, text + "\r")
        return self.editor.expect(echo)

    def enter(self, line):
        self.key("F11")
        self.type(line, line)
        self.key("Escape")

    def look_down(self):
        """Sets a view from above, and returns what finds a point of the ground in it."""
        self.key("7", "edit.view")
        self.enter("print('at', edit.project { 0, 0, 0 }, edit.project { 1, 0, 0 })")
        x, y, further, _ = map(float, re.findall(r"\b\d+\.?\d*", self.editor.expect("at\t")))
        return lambda east, south: (x + east * (further - x), y + south * (further - x))

    def test_builds_saves_reopens_and_plays(self):
        self.open()
        ground = self.look_down()
        self.key("F9", "edit.record()")
        self.click(ASSETS["Box"])
        self.click(ground(0.1, -0.1), 'edit.add { body = "static", position = { 0, 0.5, 0 }')
        x, y = ground(0, 0)
        self.key("r", "scale")
        self.drag((x, y), (x + RING, y), "edit.scale(2)")
        self.key("ctrl+d w", "move")
        self.drag((x + ARROW, y), (ground(4.1, 0)[0] + ARROW, y + 9), "edit.move { 4, 0, 0 }")
        x, y = ground(4, 0)
        self.key("e", "turn")
        self.drag((x - 70, y - 29), (x - 70, y + 29), 'edit.turn(45, "y")')
        self.key("Delete ctrl+z", "edit.undo()")

        self.click(ASSETS["Sphere"])
        self.click(ground(-3, 0), "edit.add")
        self.click(NAME_FIELD)
        self.key("ctrl+a")
        self.type('Ball "a{b}"', "edit.rename")
        self.click(POSITION_Y)
        self.type("4", 'edit.set("position", { -3, 4, 0 })')
        self.enter('edit.set("body", "dynamic")')
        self.drag(ground(-4.1, -3), ground(1.6, 3), 'edit.select { "Box", "Ball')
        self.key("ctrl+i", "edit.invert()")
        self.click((FIRST_ENTITY[0], FIRST_ENTITY[1] + 2 * ROW), "edit.select(")
        self.enter("edit.move { 1, 0, 0 }")
        self.click(LAST_LOG_LINE)
        self.key("End Left Left Left Left Left Left Left Left BackSpace")
        self.type("2", "edit.move { 2, 0, 0 }")
        self.key("Escape ctrl+s", "main.scene: saved")
        self.key("F9")
        self.type("yard", "yard.lua")
        self.assertEqual(self.editor.quit(), 0)
        self.assertEqual(self.scene.read_text(), BUILT)

        self.open()
        self.key("F5", "edit.play()")
        self.editor.expect("rests at 10.0 2.0 10.0")
        self.editor.expect("The game has ended")
        self.assertEqual(self.editor.quit(), 0)

        saved = self.scene.read_bytes()
        self.scene.unlink()
        self.reel("edit", self.game, "--script", self.game / "editor/macros/yard.lua")
        self.assertEqual(self.scene.read_bytes(), saved)

    def test_shortcuts_simulation_and_recovery_after_a_kill(self):
        self.scene.write_text(BUILT)
        shortcuts = "edit.bind('Shift+Ctrl+K', 'edit.move { 0, 1, 0 }')"
        self.reel("edit", self.game, "--run", shortcuts + "edit.button('All', 'edit.select_all()')")
        self.open()
        self.click(USER_BUTTON, "edit.select_all()")
        self.key("F6", "edit.simulate()")
        self.key("Escape", "edit.stop()")
        self.assertEqual(self.title(), "main.scene - Reel")
        self.key("ctrl+shift+k", "edit.move")
        wait_until(
            lambda: any(b"0 5 0" in p.read_bytes() for p in self.saves.glob("editor-*[0-9a-f]")),
            "the autosave",
        )
        self.editor.close()
        self.assertEqual(self.scene.read_text(), BUILT)

        self.open()
        self.editor.expect("recovered unsaved changes")
        self.key("ctrl+s", "main.scene: saved")
        self.assertEqual(
            self.scene.read_text(), BUILT.replace(" 0.5 ", " 1.5 ").replace("0 4 0", "0 5 0")
        )
        self.key("ctrl+z", "edit.undo()")
        self.scene.write_text("entity theirs")
        self.key("ctrl+s", "give `overwrite = true`")
        self.assertEqual(self.scene.read_text(), "entity theirs")
        if not os.environ.get("REEL_TEST_LONG"):
            return
        self.assertEqual(self.editor.quit(), 0)
        self.open()
        self.editor.expect("the file has changed since")
        self.key("ctrl+s", "give `overwrite = true`")
        self.assertEqual(self.scene.read_text(), "entity theirs")

    @unittest.skipUnless(os.environ.get("REEL_TEST_LONG"), "only in the long run")
    def test_sculpting(self):
        self.scene.write_text("entity { terrain { size 16 16; spacing 1; height 0 } }")
        self.open()
        ground = self.look_down()
        self.key("b", "brush")
        echo = self.drag(ground(-4, 2), ground(4, 2), "edit.brush")
        points = re.findall(r"\{ (\S+), (\S+) \}", echo)
        self.assertEqual(len(points), 4)
        for index, (x, z) in enumerate(points):
            self.assertAlmostEqual(float(x), -4 + 2.4 * index, delta=0.2)
            self.assertAlmostEqual(float(z), 2, delta=0.2)
        self.key("ctrl+s", "main.scene: saved")
        self.assertEqual(self.scene.read_text().count("mode raise"), 4)


if __name__ == "__main__":
    unittest.main()
