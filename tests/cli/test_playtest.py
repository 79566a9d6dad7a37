"""`reel soak` and `reel report`."""

import re
import unittest
from html.parser import HTMLParser

from support import ReelTest

# The hero walks along X at 6 m/s until a wall at 12 m, and a trap at 6 m is logged.
CORRIDOR = """
    local hero = reel.spawn { shape = "box", tags = "player" }
    function reel.demo() reel.input.hold("move_x") end
    function reel.tick(dt)
        hero.position = { math.min(hero.position.x + reel.input.axis("move_x") * 6 * dt, 12), 0, 0 }
        if reel.ticks() == 60 then reel.log_event("<b>died</b> & 'fell'", hero.position) end
        if reel.ticks() == 400 then
            reel.log_event("left", hero.position)
            reel.switch_level("<script>cellar")
        end
    end
    function reel.enter_level()
        hero = reel.spawn { tags = "player" }
    end
"""


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


class Playtest(ReelTest):
    def soak(self, script, *flags, status=0):
        self.takes = self.folder / "takes"
        game = self.make_game(script)
        return self.reel("soak", game, "--output", self.takes, *flags, status=status).stdout

    def test_random_input_finds_an_error_and_only_its_take_is_kept(self):
        script = """
            reel.input.bind("dash", "key:q")
            function reel.tick()
                print("noise")
                assert(not (reel.input.down("dash") and reel.input.axis("move_x") < 0), "slipped")
            end
        """
        output = self.soak(script, "--seeds", 2, "--seed", 4, "--ticks", 1500, status=1)
        self.assertRegex(
            output, r"^seed 4, demo: 1500 ticks.*\nseed 5.*FAILED.*\n.*:4: slipped\n1 of 2"
        )
        self.assertEqual([take.name for take in self.takes.iterdir()], ["seed-5.take"])
        again = self.reel("replay", self.takes / "seed-5.take", "--headless", status=1)
        self.assertIn("main.lua:4: slipped", again.stderr)

    def test_a_run_that_does_not_replay_fails(self):
        code = """
            #include <reel/reel.h>
            static int ticks;
            static void tick(reel_world *w, void *s, float dt) { reel_random_seed(w, ticks++); }
            const reel_game game = {.tick = tick};
        """
        game = self.make_game(code, entry="main.c")
        flags = ["--seeds", 1, "--ticks", 9, "--output", self.folder]
        self.assertIn("tick 1 differs", self.reel("soak", game, *flags, status=1).stdout)

    def test_growth_shows(self):
        script = "Hoard = {} function reel.tick() Hoard[#Hoard + 1] = ('x'):rep(10000) end"
        output = self.soak(script, "--seeds", 1, "--ticks", 400)
        early, late = map(float, re.search(r"from (\S+) to (\S+) MB", output).groups())
        self.assertAlmostEqual(late - early, 200 * 10000 / 2**20, delta=0.3)

    def test_the_report_names_each_spot_and_keeps_text_as_text(self):
        self.soak(CORRIDOR, "--seeds", 1, "--ticks", 420, "--keep")
        take = (self.takes / "seed-0.take").rename(self.takes / "Zoë <i>.TAKE")
        (self.takes / "torn.take").write_bytes(b"REELTAKE")
        output = self.folder / "report.html"
        self.assertIn("torn.take", self.reel("report", self.takes, "--output", output).stderr)
        page = Page(output.read_text(encoding="utf-8"))

        self.assertEqual(page.all("b") + page.all("i") + page.all("script"), [])
        self.assertIn("<script>cellar", page.texts)
        self.assertIn(f"<b>died</b> & 'fell': {take}, tick 60", page.texts)
        self.assertEqual(len(page.all("image")), 2)
        # The first map runs from -4 to 16 m in 900 pixels.
        self.assertEqual([int(mark["cx"]) for mark in page.all("circle")], [450, 720, 720])
        stuck = next(text for text in page.texts if text.startswith("stuck: /"))
        self.assertAlmostEqual(int(stuck.split()[-1]), 120 + 180, delta=6)
        seconds = [float(text.split()[0]) for text in page.texts if " s here" in text]
        self.assertAlmostEqual(sum(seconds), 7, delta=0.3)

    def test_a_game_with_nothing_to_map_is_told_what_to_do(self):
        self.soak("reel.spawn()", "--seeds", 1, "--ticks", 5, "--keep")
        self.assertIn("reel.log_event", self.reel("report", self.takes, status=1).stderr)

    def test_takes_that_do_not_replay_are_not_blamed_on_missing_tags(self):
        torn = self.folder / "torn.take"
        torn.write_bytes(b"REELTAKE")
        errors = self.reel("report", torn, status=1).stderr
        self.assertIn("no take replays", errors)
        self.assertNotIn("reel.log_event", errors)


if __name__ == "__main__":
    unittest.main()
