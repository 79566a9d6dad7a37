"""Matches between real processes, on loopback."""

import os
import re
import shutil
import signal
import unittest

from support import ReelTest

BAD_NETWORK = ("--delay", 75, "--jitter", 10, "--loss", 5, "--reorder", 5, "--timeout", 120)
IS_LONG = os.environ.get("REEL_TEST_LONG") == "1"

COUNTING = """
    local sums = { 0, 0, 0 }
    function reel.tick()
        for player = 1, reel.net.players() do
            if reel.input.pressed("jump", player) then
                sums[player] = sums[player] + reel.random_int(1, 1000)
                print(("%d jumps in %d"):format(player, reel.ticks()))
            end
        end
        if reel.ticks() == 70 then
            reel.spawn { position = { x = tonumber(reel.read_text("place.txt")) } }
        end
    end
"""

SHARING = """
    local ball
    function reel.load()
        reel.net.define("ball", { fields = { { name = "score" } } })
        reel.net.offer("kick")
        if reel.net.machine() == 1 then
            ball = reel.spawn {}
            reel.net.share(ball, "ball")
        end
    end
    function reel.tick()
        for _, event in ipairs(reel.net.events()) do
            if event.kind == "appeared" then
                ball = event.entity
                reel.net.call("kick", { entity = ball, text = "7" })
            elseif event.kind == "call" then
                reel.net.set(event.entity, "score", tonumber(event.text))
            end
        end
        if reel.net.machine() > 1 and ball and reel.net.get(ball, "score") == 7 then
            print("scored")
            reel.quit()
        end
    end
"""

DRIFTING = """
    local has_begun, death
    function reel.load()
        reel.net.configure { balance = "counts" }
        reel.net.define("rock", { movable = true })
        for number = 1, reel.net.machine() == 1 and 1000 or 0 do
            reel.net.share(reel.spawn { name = tostring(number) }, "rock")
        end
    end
    function reel.tick(dt)
        local mine = {}
        for _, rock in ipairs(reel.find_all()) do
            if reel.net.master(rock) == reel.net.machine() then
                rock:move { x = dt }
                table.insert(mine, rock.name)
            end
        end
        local is_whole = #reel.net.machines() == 3 and reel.count() == 1000
        if is_whole and math.abs(#mine - 250) < 5 and not has_begun then
            has_begun = true
            print("even")
        end
        if has_begun and #reel.net.machines() == 2 and not death then
            death = reel.time()
        end
        -- The silence took two seconds.
        if death and reel.time() > death + 0.9 then
            print(table.concat(mine, " "))
            death = math.huge
        end
    end
"""


class OnlineTest(ReelTest):
    def address_from(self, stream):
        line = stream.readline()
        self.assertRegex(line, r"^listening on 127\.0\.0\.1:\d+$")
        return line.split()[-1]

    def host(self, game, *flags):
        host = self.start("run", game, "--headless", "--host", "--port", 0, *flags)
        return host, self.address_from(host.stderr)

    def join(self, game, address, *flags):
        return self.start("run", game, "--headless", "--join", address, *flags)

    def counting_game(self, name="game", place="1"):
        game = self.make_game(COUNTING, name)
        (game / "place.txt").write_text(place)
        return game

    def script(self, name, lines):
        path = self.folder / name
        path.write_text("\n".join(lines) + "\n")
        return path


class Rollback(OnlineTest):
    def test_three_players_see_each_jump_once_and_end_alike(self):
        game, take = self.counting_game(), self.folder / "last.take"
        flags = ("--ticks", 100, "--hash", *BAD_NETWORK)
        scripts = [
            self.script(f"{step}.input", [f"at {tick}; tap jump" for tick in range(step, 90, step)])
            for step in (7, 11, 13)
        ]
        host, address = self.host(game, "--players", 3, "--input", scripts[0], *flags)
        second = self.join(game, address, "--input", scripts[1], *flags)
        third = self.join(game, address, "--input", scripts[2], "--record", take, *flags)
        outputs = [self.finish(process).stdout for process in (host, second, third)]
        self.assertEqual(outputs[1:], outputs[:1] * 2)
        jumps = [int(tick) for tick in re.findall(r"jumps in (\d+)", outputs[0])]
        wanted = [tick + 2 for step in (7, 11, 13) for tick in range(step, 90, step)]
        self.assertEqual(jumps, sorted(wanted))
        replayed = self.reel("replay", take, "--verify", "--headless", "--hash")
        self.assertEqual(replayed.stdout, outputs[0])

    def test_a_desync_names_its_tick_and_leaves_both_takes(self):
        host, address = self.host(self.counting_game(), "--ticks", 600, *BAD_NETWORK)
        guest = self.join(self.counting_game("other", "2"), address, *BAD_NETWORK)
        hashes = []
        for player, process in enumerate((host, guest), 1):
            stderr = self.finish(process, 1).stderr
            take = self.saves / "takes" / f"desync-player-{player}.take"
            self.assertIn("desync: tick 70 came out differently", stderr)
            self.assertIn(str(take), stderr)
            hashes.append([self.hash_of("replay", take, "--ticks", tick) for tick in (69, 70)])
        self.assertEqual(hashes[0][0], hashes[1][0])
        self.assertNotEqual(hashes[0][1], hashes[1][1])

    def test_a_wrong_password_or_version_is_refused_and_the_match_is_played(self):
        game = self.counting_game()
        changed = shutil.copytree(game, self.folder / "changed")
        (changed / "main.lua").write_text("-- newer\n")
        host, address = self.host(game, "--password", "pä ss", "--ticks", 20, "--timeout", 120)
        refusal = self.finish(self.join(game, address, "--password", "pass"), 1).stderr
        self.assertIn("the password is wrong", refusal)
        refusal = self.finish(self.join(changed, address, "--password", "pä ss"), 1).stderr
        self.assertIn("the host has the game", refusal)
        guest = self.finish(self.join(game, address, "--password", "pä ss", "--timeout", 120))
        self.assertIn("player 1 has left", guest.stderr)
        self.assertRegex(self.finish(host).stderr, "refused 127.0.0.1:\\d+: the password is wrong")

    def test_rally_ends_with_equal_hashes(self):
        ticks = 9000 if IS_LONG else 330
        flags = ("--ticks", ticks, "--hash", "--threads", 1, *BAD_NETWORK)
        # The demo drives in both worlds alike, so the players also pull at their wheels.
        pulls = [
            self.script(
                f"{step}.input", [f"at {tick}; tap move_x" for tick in range(220, ticks, step)]
            )
            for step in (31, 47)
        ]
        host, address = self.host("games/rally", "--demo", "--input", pulls[0], *flags)
        guest = self.join("games/rally", address, "--input", pulls[1], *flags)
        first, second = self.finish(host).stdout, self.finish(guest).stdout
        self.assertEqual(first, second)
        self.assertRegex(first, r"\(player 2\)" if IS_LONG else "hash")


class Server(OnlineTest):
    def test_it_serves_logs_and_ends_on_sigterm_and_a_clients_take_replays(self):
        game, take = self.make_game(SHARING), self.folder / "client.take"
        (game / "game.reel").write_text("network server\n")
        settings = {"REEL_PORT": "0", "REEL_PASSWORD": "pw"}
        server = self.start("serve", game, "--timeout", 120, environment=settings)
        address = self.address_from(server.stdout)
        self.assertIn("password is wrong", self.finish(self.join(game, address), 1).stderr)
        flags = ("--password", "pw", "--name", "Zoë", "--record", take, "--hash", *BAD_NETWORK)
        played = self.finish(self.join(game, address, "--ticks", 6000, *flags)).stdout
        self.assertRegex(played, "^scored\nhash ")
        server.send_signal(signal.SIGTERM)
        self.assertIn("machine 2 Zoë joined from 127.0.0.1:", self.finish(server).stdout)
        replayed = self.reel("replay", take, "--verify", "--headless", "--hash")
        self.assertEqual(replayed.stdout, played)

    def test_arena_plays_with_clients_and_a_take_replays(self):
        count, ticks = (8, 3600) if IS_LONG else (1, 120)
        flags = ("--threads", 1, *BAD_NETWORK)
        server = self.start("serve", "games/arena", "--port", 0, *flags)
        address, take = self.address_from(server.stdout), self.folder / "client.take"
        flags += ("--demo", "--ticks", ticks, "--hash")
        clients = [self.join("games/arena", address, "--record", take, *flags)]
        clients += [self.join("games/arena", address, *flags) for _ in range(count - 1)]
        played = [self.finish(client).stdout for client in clients]
        server.send_signal(signal.SIGTERM)
        self.assertEqual(self.finish(server).stdout.count(" joined from "), count)
        replayed = self.reel("replay", take, "--verify", "--headless", "--hash")
        self.assertEqual(replayed.stdout, played[0])

    def test_a_game_on_rollback_has_no_server(self):
        refusal = self.reel("serve", self.counting_game(), status=1).stderr
        self.assertIn("`network server`", refusal)


class Peers(OnlineTest):
    @unittest.skipUnless(IS_LONG, "it needs real time, and a machine that keeps up")
    def test_the_survivors_share_what_a_killed_host_had(self):
        game = self.make_game(DRIFTING)
        (game / "game.reel").write_text("network peers\n")
        flags = ("--delay", 75, "--loss", 5, "--ticks", 3600)
        host, address = self.host(game, *flags)
        peers = [self.join(game, address, *flags) for _ in range(3)]
        for process in (host, *peers):
            self.assertEqual(process.stdout.readline(), "even\n")
        host.kill()
        shares = [[int(name) for name in peer.stdout.readline().split()] for peer in peers]
        self.assertEqual(sorted(sum(shares, [])), list(range(1, 1001)))
        for share in shares:
            self.assertAlmostEqual(len(share), 1000 / 3, delta=100 / 3)


if __name__ == "__main__":
    unittest.main()
