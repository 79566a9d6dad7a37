"""Matches between real processes, on loopback."""

import os
import re
import select
import shutil
import signal
import socket
import unittest
from collections import Counter
from math import dist, inf
from pathlib import Path

from display import Display, Game, wait_until
from shared_clock import SharedClock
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
    function reel.load()
        reel.net.configure { balance = "counts" }
        reel.net.define("rock", { movable = true })
        for number = 1, reel.net.machine() == 1 and 1000 or 0 do
            reel.net.share(reel.spawn { name = tostring(number) }, "rock")
        end
    end
    function reel.tick(dt)
        if reel.ticks() % 6 ~= 0 then return end
        local mine = {}
        for _, rock in ipairs(reel.find_all()) do
            if reel.net.master(rock) == reel.net.machine() then
                rock:move { x = 6 * dt }
                table.insert(mine, rock.name)
            end
        end
        print(table.concat(mine, " "))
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
        log = self.finish(server).stdout
        self.assertRegex(log, "(?s)machine 2 Zoë joined from 127.0.0.1:.*stopping after tick")
        replayed = self.reel("replay", take, "--verify", "--headless", "--hash")
        self.assertEqual(replayed.stdout, played)

    def test_a_forgotten_setting_or_flag_is_named(self):
        game = self.make_game('reel.net.define("ball")')
        refusal = self.reel("run", game, "--headless", "--listen", "127.0.0.1", status=1).stderr
        self.assertIn("need --host or --join", refusal)
        host, address = self.host(game, "--ticks", 2, "--timeout", 120)
        self.finish(self.join(game, address, "--timeout", 120))
        self.assertIn("put `network server` or `network peers`", self.finish(host).stderr)

    def test_a_game_on_rollback_has_no_server(self):
        refusal = self.reel("serve", self.counting_game(), status=1).stderr
        self.assertIn("`network server`", refusal)


class ClockedTest(ReelTest):
    """With a round trip of 150 ms and 5% loss, and the usual timeouts."""

    NETWORK = ("--delay", 75, "--loss", 5, "--threads", 1)

    def setUp(self):
        super().setUp()
        self.clock = SharedClock(self.folder, self.environment)
        self.addCleanup(self.clock.close)

    def listen(self, *arguments):
        host = self.clock.start(*arguments, "--port", 0, *self.NETWORK)
        self.clock.run(0)
        return host, re.search(r"listening on (\S+)", host.output() + host.errors())[1]

    def join(self, game, address, *flags):
        return self.clock.start("run", game, "--headless", "--join", address, *self.NETWORK, *flags)


def rows(machine, word):
    """The rest of each line of its output that starts with the word."""
    lines = (line.split() for line in machine.output().splitlines())
    return [line[1:] for line in lines if line[0] == word]


class Arena(ClockedTest):
    def refereed_arena(self, bots, frag_limit):
        game = shutil.copytree("games/arena", self.folder / "arena")
        with (game / "main.lua").open("a") as main:
            main.write(Path("tests/cli/data/arena_online_referee.lua").read_text())
        settings = (game / "game.reel").read_text().replace("bots 7", f"bots {bots}")
        (game / "game.reel").write_text(settings.replace("limit 20", f"limit {frag_limit}"))
        return game

    def check_copies(self, server, client):
        masters, copies = (sorted(rows(machine, "fighter")) for machine in (server, client))
        self.assertEqual([row[:3] for row in copies], [row[:3] for row in masters])
        for master, copy in zip(masters, copies):
            self.assertLess(dist(map(float, master[3:]), map(float, copy[3:])), 0.03, master)
        props = [[float(number) for number in row] for row in rows(client, "prop")]
        self.assertGreater(len(rows(server, "prop")), 4)
        for master in rows(server, "prop"):
            self.assertLess(min(dist(map(float, master), prop) for prop in props), 0.03)

    def judge_hits(self, server, clients):
        """Counts the pellets that hit on a client's screen, by weapon and by what came of them."""
        fired = {(by, seed): int(tick) for by, seed, tick in rows(server, "fired")}
        counted = Counter(tuple(row[:3]) for row in rows(server, "counted"))
        end, outcomes = int(rows(server, "ended")[0][0]), Counter()

        def was_dead(name, first, last):
            deaths, births = (
                [int(tick) for who, tick in rows(server, word) if who == name]
                for word in ("died", "respawned")
            )
            return any(died <= last and born > first for died, born in zip(deaths, births + [inf]))

        for by, seed, victim, weapon, flight in (row for c in clients for row in rows(c, "saw")):
            tick = fired.get((by, seed))
            later = [t for (who, s), t in fired.items() if who == by and int(s) >= int(seed)]
            if counted[by, seed, victim] > 0:
                counted[by, seed, victim] -= 1
                outcome = "counted"
            elif not later or (tick and tick + int(flight) >= end):
                outcome = "after the end"
            elif tick and was_dead(victim, tick, tick + int(flight)):
                outcome = "dead already"
            else:
                outcome = "lost"
                print("lost:", by, seed, victim, weapon, tick)
            outcomes[weapon, outcome] += 1
        return outcomes

    def test_a_match_converges_answers_at_once_counts_hits_and_replays(self):
        count, bots, frag_limit = (8, 7, 8) if IS_LONG else (2, 1, 1)
        game, take = self.refereed_arena(bots, frag_limit), self.folder / "client.take"
        server, address = self.listen("serve", game)
        flags = ("--demo", "--hash", "--name")
        clients = [self.join(game, address, "--record", take, *flags, "client1")]
        clients += [self.join(game, address, *flags, f"client{n}") for n in range(2, count + 1)]
        self.clock.run_until(lambda: all(c.process.returncode is not None for c in clients), 320)
        server.process.send_signal(signal.SIGTERM)
        self.clock.run(4)
        for machine in (server, *clients):
            self.assertEqual(machine.process.returncode, 0, machine.errors())

        for client in clients:
            self.check_copies(server, client)
            standing, stepping = (float(row[0]) for row in rows(client, "strode"))
            self.assertAlmostEqual(standing, 0, delta=0.001)
            self.assertAlmostEqual(stepping, 50 / 60**2, delta=0.001)  # One tick's acceleration.
        outcomes = self.judge_hits(server, clients)
        jolts = [float(row[0]) > 0.1 for client in clients for row in rows(client, "corrected")]
        print(sorted(outcomes.items()), f"{sum(jolts)} of {len(jolts)} ticks corrected by 10 cm")
        totals = Counter()
        for (_, outcome), number in outcomes.items():
            totals[outcome] += number
        self.assertGreaterEqual(totals["counted"], 200 if IS_LONG else 8)
        # A pellet may graze what is not rewound, such as the vault's door.
        self.assertLessEqual(totals["lost"], totals["counted"] // 100)
        self.assertLess(sum(jolts), len(jolts) / 50)
        replayed = self.reel("replay", take, "--verify", "--headless", "--hash")
        self.assertEqual(replayed.stdout, clients[0].output())

    def test_a_player_who_crashes_and_joins_again_has_the_same_fighter(self):
        game = shutil.copytree("games/arena", self.folder / "arena")
        with (game / "main.lua").open("a") as main:
            main.write("function reel.draw() if me then print(me.number, #match.fighters) end end")
        _, address = self.listen("serve", game)
        for _ in range(2):
            client = self.join(game, address, "--name", "same")
            self.clock.run(1.6)
            self.assertEqual(client.output().splitlines()[-1], "8\t8")
            client.process.kill()
            self.clock.run(1)


class Relay:
    """Carries a client's datagrams to the test's own server, and spoiled copies of one."""

    def __init__(self, address):
        self.server, self.client = ("127.0.0.1", int(address.split(":")[1])), None
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.address, self.count = f"127.0.0.1:{self.socket.getsockname()[1]}", 0

    def carry(self):
        while select.select([self.socket], [], [], 0)[0]:
            data, sender = self.socket.recvfrom(2000)
            if sender == self.server:
                self.socket.sendto(data, self.client)
                continue
            is_the_games = len(data) > 32  # ENet's own pings are shorter.
            self.client, self.count = sender, self.count + is_the_games
            copies = [data]
            if is_the_games and self.count == 8:
                copies += [data, data[:-3], data + bytes(1500), data + bytes(9000)]
            for copy in copies:
                self.socket.sendto(copy, self.server)


class Refusals(ClockedTest):
    def test_bad_packets_and_newcomers_get_a_reason_and_the_others_play_on(self):
        game = self.make_game(SHARING)
        (game / "game.reel").write_text("network server\n")
        newer = shutil.copytree(game, self.folder / "newer")
        (newer / "extra.lua").write_text("return 1\n")
        server, address = self.listen("serve", game, "--password", "pw")
        relay = Relay(address)
        self.addCleanup(relay.socket.close)
        players = [self.join(game, way, "--password", "pw") for way in (relay.address, address)]
        stranger, other = self.join(game, address), self.join(newer, address, "--password", "pw")
        for _ in range(400):
            self.clock.run(0.01)
            relay.carry()
        self.assertEqual([player.output() for player in players], ["scored\n"] * 2)
        self.assertIn("the password is wrong", stranger.errors())
        self.assertIn("the host has the game", other.errors())
        reasons = re.findall(r"refused .*: a packet is (.*)", server.output())
        self.assertEqual(reasons, ["repeated", "cut off"] + ["larger than 1200 bytes"] * 2)


class Dashboard(OnlineTest):
    def test_its_slider_cuts_a_client_off(self):
        game = self.make_game("function reel.draw() reel.draw_fill() end")
        (game / "game.reel").write_text("width 760; height 480; frame_cap 5; network server\n")
        display = Display()
        self.addCleanup(display.close)
        host = Game(display, self.saves, "run", game, "--host", "--port", 0, "--timeout", 120)
        self.addCleanup(host.close)
        client = self.join(game, host.expect("listening").split()[-1], "--timeout", 1)
        host.expect("joined")
        display.xdotool("key", "F3")
        full_loss = ("mousemove", "--window", host.window, 731, 427, "click", 1)
        wait_until(lambda: display.xdotool(*full_loss) or client.poll() is not None, "the loss")
        self.assertIn("it has gone silent", self.finish(client, 1).stderr)


class Peers(ClockedTest):
    def start_peers(self, game, count):
        host, address = self.listen("run", game, "--headless", "--host")
        return [host] + [self.join(game, address) for _ in range(count - 1)]

    def assert_even(self, peers):
        shares = [[int(name) for name in p.output().splitlines()[-1].split()] for p in peers]
        self.assertEqual(sorted(sum(shares, [])), list(range(1, 1001)))
        for share in shares:
            self.assertAlmostEqual(len(share), 1000 / len(peers), delta=100 / len(peers))

    def test_the_survivors_share_what_a_killed_host_had_within_three_seconds(self):
        game = self.make_game(DRIFTING)
        (game / "game.reel").write_text("network peers\n")
        peers = self.start_peers(game, 4)
        self.clock.run(6)
        self.assert_even(peers)
        peers[0].process.kill()
        self.clock.run(3)
        self.assert_even(peers[1:])

    def test_the_example_shares_its_herd_and_shows_only_part_of_it(self):
        game = shutil.copytree("examples/peers", self.folder / "peers")
        with (game / "main.lua").open("a") as main:
            main.write("reel.draw_text = function(text) print(text) end")
        peers = self.start_peers(game, 3)
        self.clock.run(5)
        for peer in peers:
            count, own, copies = map(int, re.findall(r"\d+", peer.output().splitlines()[-1]))
            self.assertEqual((count, own), (3, 50))
            self.assertIn(copies, range(5, 70))


if __name__ == "__main__":
    unittest.main()
