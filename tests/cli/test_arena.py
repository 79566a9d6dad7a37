"""Arena: whole matches of bots, what a player can do, its takes, its art and its tutorial."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
import unittest
from pathlib import Path
from typing import NamedTuple

from support import ReelTest

GAME = Path("games/arena")
IS_LONG = bool(os.environ.get("REEL_TEST_LONG"))
FIVE_MINUTES = 18000

# Leaves the player with one bot, Bolt, and runs `each_tick` before the game's own tick.
STAGE = """
    local tick, you, bolt = reel.tick, nil, nil
    local function put(fighter, place, direction)
        fighter.body:teleport(place)
        fighter.aim, fighter.shield = (reel.vec3() + direction):normalized(), 0
        if fighter == me then player.look_along(fighter.aim) end
    end
    local function make_dummy()
        bots[bolt]:retire()
        bots[bolt].orders = function() return {} end
    end
    local last
    function reel.tick(dt)
        you, bolt = me, match.fighters[2]
        if reel.ticks() == 1 then %s end
        tick(dt)
        local value = tostring(%s)
        if value ~= last then print(value) end
        last = value
    end
"""
FACE_TO_FACE = "put(you, { -3, 0, 9 }, { 0, -0.08, -1 }) put(bolt, { -3, 0, 3.5 }, { 0, 0, 1 })"


class Result(NamedTuple):
    skill: str
    frags: int
    ticks_outside: int
    longest_still: float
    where: str
    behaviours: set[str]


class ArenaTest(ReelTest):
    def copy(self, addition, **values):
        game = shutil.copytree(GAME, self.folder / "arena", dirs_exist_ok=True)
        with (game / "main.lua").open("a") as main:
            main.write(textwrap.dedent(addition))
        settings = (game / "game.reel").read_text()
        for name, value in values.items():
            settings = re.sub(f"value {name} .*", f"value {name} {value}", settings)
        (game / "game.reel").write_text(settings)
        return game

    def play(self, game, keys, ticks):
        (self.folder / "keys").write_text(keys)
        run = self.reel(
            "run", game, "--headless", "--ticks", ticks, "--input", self.folder / "keys"
        )
        self.assertEqual(run.stderr, "")
        return run.stdout.splitlines()

    def watch(self, setup, keys, ticks, expression, **values):
        """Each value that a Lua expression takes, in turn."""
        return self.play(self.copy(STAGE % (setup, expression), bots=1, **values), keys, ticks)


class Matches(ArenaTest):
    def match(self, game, seed):
        flags = ("--headless", "--demo", "--ticks", FIVE_MINUTES + 10, "--seed", seed)
        lines = self.reel("run", game, *flags).stdout.splitlines()
        self.assertRegex(lines[0], r"^\w+ wins with \d+ frags")
        rows = [line.split() for line in lines[1:]]
        return [
            Result(r[1], int(r[2]), int(r[3]), float(r[4]), r[5], {*r[6].split(",")}) for r in rows
        ]

    def test_bots_keep_moving_stay_in_and_score_and_hard_beats_easy(self):
        seeds, frag_limit = (20, 20) if IS_LONG else (2, 3)
        referee = Path("tests/cli/data/arena_referee.lua").read_text()
        game = self.copy(referee, bots=8, difficulty="mixed", frag_limit=frag_limit)
        hard_wins, behaviours = 0, set()
        for seed in range(1, seeds + 1):
            results = self.match(game, seed)
            with self.subTest(seed=seed):
                self.assertEqual(len(results), 9)
                for result in results:
                    self.assertLess(result.longest_still, 5, result.where)
                    self.assertEqual(result.ticks_outside, 0)
                    self.assertTrue(result.frags > 0 or not IS_LONG)
                    behaviours |= result.behaviours
            hard, easy = ([r.frags for r in results if r.skill == s] for s in ("hard", "easy"))
            hard_wins += sum(hard) > sum(easy) and max(hard) > max(easy)
            still = max(result.longest_still for result in results)
            print(f"seed {seed}: hard {hard}, easy {easy}, still for at most {still} s")
        # Matches of three frags are too short for skill to tell, or for all to score.
        if IS_LONG:
            self.assertGreaterEqual(hard_wins, 18)
        self.assertLessEqual({"retreat", "fetch", "fight", "hunt", "strafing_shot"}, behaviours)

    def test_a_take_of_fifteen_bots_verifies(self):
        take, game = self.folder / "demo.take", self.copy("", bots=15)
        ticks = FIVE_MINUTES if IS_LONG else 400
        self.reel("run", game, "--headless", "--demo", "--ticks", ticks, "--record", take)
        self.reel("replay", take, "--headless", "--verify", "--threads", 1)


class Playing(ArenaTest):
    DUEL = "make_dummy() " + FACE_TO_FACE

    def test_a_frag_wins_and_a_key_starts_the_next_match(self):
        state = "match.winner and match.winner.name .. ' ' .. tostring(bolt.body:is_down())"
        keys = "at 5; hold mouse:left; at 100; release mouse:left; at 200; tap key:enter"
        lines = self.watch(self.DUEL, keys, 205, state, frag_limit=1)
        self.assertEqual(lines, ["nil", "You wins with 1 frags after 1 s", "You true", "nil"])

    def test_a_bot_frags_a_player_who_sees_the_kill_cam_and_comes_back(self):
        setup = FACE_TO_FACE + " you.health = 5"
        state = "reel.playback.is_playing() and 'kill-cam' or you.died and 'dead' or 'alive'"
        lines = self.watch(setup, "at 200; tap mouse:left", 210, state)
        self.assertEqual(lines, ["alive", "dead", "kill-cam", "alive"])

    def test_a_bot_knows_nothing_of_a_quiet_player_behind_a_wall_until_it_shoots(self):
        setup = """put(you, { 16, 0, -22 }, { 1, 0, 0 }) put(bolt, { 15, 0, -11 }, { 0, 0, -1 })
                   bolt.body:behave()"""
        state = "bots[bolt].foe and reel.ticks() > 100 and bots[bolt].foe.heard or bots[bolt].foe"
        self.assertEqual(self.watch(setup, "at 100; tap mouse:left", 150, state), ["nil", "true"])

    def test_armour_takes_two_thirds(self):
        state = "('%.0f %.0f'):format(bolt.health, bolt.armour)"
        lines = self.watch(self.DUEL + " bolt.armour = 50", "at 5; tap mouse:left", 10, state)
        self.assertEqual(lines, ["100 50", "97 44"])

    def test_a_barrel_frags_for_whoever_shot_it(self):
        setup = """make_dummy() put(you, { 3.3, 0, 9 }, { 0, -0.14, -1 })
                   put(bolt, { 2, 0, 1.5 }, { 0, 0, 1 })"""
        state = "you.frags .. ' ' .. reel.count('barrel')"
        lines = self.watch(setup, "at 5; hold mouse:left; wait 20; release mouse:left", 60, state)
        self.assertEqual((lines[0], lines[-1]), ("0 7", "1 5"))

    def test_the_terminal_opens_the_vault_whose_launcher_is_taken(self):
        setup = "make_dummy() put(you, { 2.9, 0, -12.3 }, { 0, -0.12, -1 })"
        walk = "at 60; hold key:a; wait 38; release key:a; hold key:w; wait 60; release key:w"
        state = "you:gun():weapon_status().title .. ' ' .. you.guns[1].rounds"
        shut = self.watch(setup, walk, 170, state)
        self.assertEqual(shut, ["Machine gun 30"])
        opened = self.watch(setup, "at 5; tap mouse:left;" + walk, 170, state)
        self.assertEqual(opened, ["Machine gun 30", "Rocket launcher 30"])

    def test_a_diver_sinks_swims_up_and_climbs_out(self):
        setup = "make_dummy() put(you, { 7, 0.5, 14 }, { 0, 0, 1 })"
        keys = "at 170; hold key:space; wait 50; hold key:w"
        state = """you.body.position.y < -2.7 and 'bottom'
                   or you.body.position.z > 18.2 and 'out' or 'in' """
        self.assertEqual(self.watch(setup, keys, 330, state), ["in", "bottom", "in", "out"])

    def test_a_shot_from_over_the_shoulder_goes_where_the_crosshair_is(self):
        setup = self.DUEL + " put(bolt, { -2.25, 0, 3.5 }, { 0, 0, 1 })"
        keys = "at 3; tap mouse:left; at 30; tap key:v; at 60; tap mouse:left"
        state = "bolt.health < 100 and reel.ticks() > 60 or bolt.health"
        self.assertEqual(self.watch(setup, keys, 65, state), ["100", "true"])

    def test_the_menu_changes_the_number_of_bots(self):
        keys = "at 2; tap key:escape; wait 3; tap key:tab; wait 3; tap key:right; "
        keys += "wait 3; tap key:tab; " * 3 + "wait 3; tap key:enter"
        self.assertEqual(self.watch("", keys, 30, "#match.fighters"), ["2", "3"])


class Files(ArenaTest):
    def test_inspect_knows_a_weapon(self):
        facts = json.loads(self.reel("inspect", GAME / "weapons/shotgun.weapon", "--json").stdout)
        self.assertEqual((facts["title"], facts["damage_a_second"]), ("Shotgun", 125))

    @unittest.skipUnless(IS_LONG, "it takes ten seconds")
    def test_the_art_is_what_the_scripts_make(self):
        command = [sys.executable, "-B", GAME / "art/make_art.py", self.folder]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": "tools"}, check=True)
        kinds = (".glb", ".png", ".mid")
        kept = [
            p.relative_to(GAME)
            for p in GAME.rglob("*")
            if p.suffix in kinds and ".ao" not in p.name
        ]
        made = [path.relative_to(self.folder) for path in self.folder.rglob("*.*")]
        self.assertCountEqual(made, kept)
        for path in kept:
            is_same = (self.folder / path).read_bytes() == (GAME / path).read_bytes()
            self.assertTrue(is_same, f"{path} is out of date")


class Tutorial(ArenaTest):
    PAGE = Path("docs/shooter-tutorial.md").read_text()
    STEPS = re.findall(r"(?s)```lua\n(.*?)```", PAGE)

    def after_step(self, step, probe, keys, ticks):
        game = self.make_game("\n".join(self.STEPS[:step]) + probe, name="duel")
        (game / "rifle.weapon").write_text(
            re.findall(r"(?s)```c rifle.weapon\n(.*?)```", self.PAGE)[0]
        )
        return self.play(game, keys, ticks)

    def test_each_step_does_what_it_says(self):
        for step, expression, keys, seconds in (
            (1, "reel.count() == 10", "", 0.1),
            (2, "#fighters == 1", "", 0.1),
            (3, "me.position.z < 6", "at 1; hold key:w", 1),
            (4, "me.data.gun.rounds == 17", "at 1; hold fire; wait 20; release fire", 1),
            (5, "#fighters == 4 and fighters[2].velocity:length() > 1", "", 0.5),
            (
                6,
                "fighters[2].data.frags + fighters[3].data.frags + fighters[4].data.frags > 0",
                "",
                12,
            ),
        ):
            with self.subTest(step=step):
                probe = f"reel.after({seconds}, function() print({expression}) reel.quit() end)"
                self.assertEqual(self.after_step(step, probe, keys, 900), ["true"])

    def test_the_whole_game_is_won_by_someone(self):
        self.assertEqual(len(self.STEPS), 7)
        probe = (
            "reel.every(1, function() if winner then print(winner.data.frags) reel.quit() end end)"
        )
        self.assertEqual(self.after_step(7, probe, "", 7200), ["5"])


if __name__ == "__main__":
    unittest.main()
