"""Siphon: it can be won and lost, its takes verify, and its rules hold."""

import os
import shutil
import subprocess
import sys
import textwrap
import unittest
from pathlib import Path

from support import ReelTest

GAME = Path("games/siphon")
IS_LONG = bool(os.environ.get("REEL_TEST_LONG"))


class Siphon(ReelTest):
    def variant(self, probe):
        """A copy of the game, with `probe` added to main.lua."""
        game = shutil.copytree(GAME, self.folder / "siphon", dirs_exist_ok=True)
        with (game / "main.lua").open("a") as main:
            main.write(textwrap.dedent(probe))
        return game

    def play(self, script, ticks, each_tick):
        """Plays scripted input, runs some Lua after each tick, and returns the printed lines."""
        game = self.variant(
            f"""
            local draw, kept = reel.draw, {{}}
            function reel.draw()
                draw()
                local tick, ship = reel.ticks(), round and round.ship
                {each_tick}
            end
            """
        )
        (self.folder / "input").write_text(script)
        flags = ("--headless", "--ticks", ticks, "--input", self.folder / "input")
        result = self.reel("run", game, *flags)
        self.assertEqual(result.stderr, "")
        return result.stdout.splitlines()

    def test_the_demo_wins_and_its_take_verifies(self):
        # The short run has one guardian, and a serpent that is nearly spent.
        short = """
            SWARMS = { { colors = { "r" }, radius = 3, spin = 0.4, rest = 1 } }
            local health = spectrum.health
            function spectrum.health() return health("g", 0.05) end
        """
        ending = """
            local draw = reel.draw
            function reel.draw()
                draw()
                if round and round.outcome then reel.quit() end
            end
        """
        game = self.variant(ending if IS_LONG else short + ending)
        take = self.folder / "demo.take"
        for seed in range(4 if IS_LONG else 1):
            flags = ("--headless", "--demo", "--seed", seed, "--ticks", 14000, "--record", take)
            self.assertRegex(self.reel("run", game, *flags).stdout, r"^won: \d+ points")
            self.reel("replay", take, "--headless", "--verify", "--threads", 1)
        self.assertFalse((self.saves / "best_score").exists())

    def test_only_a_low_ship_draws_up_the_colour_of_the_water(self):
        probe = """
            reel.set_time_scale(3)
            if tick == 155 or tick == 200 then
                local tank = ship.nozzle:tank()
                print(("%.1f %.0f %.0f %.0f"):format(tank.level, tank.color:unpack()))
            end
        """
        self.assertEqual(self.play("at 155; hold key:s", 201, probe), ["0.4 1 0 0", "1.0 0 1 0"])

    def test_the_mouse_moves_the_crosshair_and_the_turret_lags_it(self):
        probe = """
            if tick == 22 or tick == 70 then
                local wanted = (round.sight:predict(0) - ship.turret:world_position()):normalized()
                local lag = wanted.x - ship.turret:forward().x
                print(reel.aim.crosshair().position.x > 650, math.abs(lag) < 0.005)
            end
        """
        lines = self.play("at 20; move look_x 0.2", 71, probe)
        self.assertEqual(lines, ["true\tfalse", "true\ttrue"])

    def test_a_collision_keeps_momentum_and_the_springs_bring_the_ship_back(self):
        probe = """
            if tick == 5 then
                local before = ship:velocity()
                local from = ship.entity.position + { 3, 0, 0 }
                local change = ship:collide(from, before + { -20, 0, 0 }, 600)
                local own = ship:velocity() - before
                print(("%.1f %.1f"):format(own.x, (own * ship.MASS + change * 600):length()))
            elseif tick == 17 or tick == 100 then
                print(("%.0f"):format(math.abs(ship.entity.position.x)))
            end
        """
        self.assertEqual(self.play("", 101, probe), ["-10.0 0.0", "1", "0"])

    def test_a_geyser_throws_a_guardian_and_only_its_own_colour_hurts(self):
        probe = """
            reel.set_time_scale(2)
            local guardians = round and round.swarm and round.swarm.guardians
            if tick == 140 then
                kept.green = guardians[2]
                kept.height = kept.green.position.y
                round.powers:erupt((kept.green.position - rail.origin):with { y = 0 })
            elseif tick == 165 then
                local health = kept.green.data.health
                print(kept.green.position.y > kept.height + 4, health.left.y == health.full)
            end
        """
        self.assertEqual(self.play("", 166, probe), ["true\ttrue"])

    @unittest.skipUnless(IS_LONG, "it takes 3,000 attacks")
    def test_a_third_of_the_attacks_hit_a_ship_that_holds_still(self):
        probe = """
            if tick == 1 then
                SWARMS[1].rest, kept.hits = 0.1, 0
                function ship.throw() end
                function ship.damage() kept.hits = kept.hits + 1 end
            elseif round and round.swarm and round.swarm.attacks == 3000 then
                print(kept.hits)
                reel.quit()
            end
        """
        self.assertIn(int(self.play("", 100000, probe)[0]), range(840, 1141))

    def test_it_is_lost_keeps_the_best_score_and_restarts(self):
        probe = """
            if tick == 3 then
                round.score, ship.hull = 700, 1
                pulses.aim(round, ship.entity.position + { 0, 0, -10 }, 1)
            elseif tick == 125 then
                print(round.outcome, ship.hull)
            end
        """
        lines = self.play("at 120; tap key:r", 126, probe)
        self.assertRegex(lines[0], "^lost: 700 points")
        self.assertEqual(lines[1:], ["nil\t100"])
        self.assertEqual((self.saves / "best_score").read_text(), "700\n")

    def test_the_art_is_what_its_scripts_make(self):
        for script, kept in (("make_models.py", "models"), ("make_music.py", "music")):
            made = self.folder / kept
            made.mkdir()
            command = [sys.executable, "-B", GAME / "art" / script, made]
            subprocess.run(command, env=os.environ | {"PYTHONPATH": "tools"}, check=True)
            self.assertEqual(sorted(os.listdir(made)), sorted(os.listdir(GAME / kept)))
            for path in (GAME / kept).iterdir():
                is_same = (made / path.name).read_bytes() == path.read_bytes()
                self.assertTrue(is_same, f"{path} is out of date")


if __name__ == "__main__":
    unittest.main()
