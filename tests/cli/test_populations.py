"""Populations from Lua and through saved games, and the data syntax from Lua."""

import shutil
import unittest

from support import ReelTest

# TRAITS and START are filled in. It prints everybody after tick 40.
TOWN = """
local town = reel.population("town", {
    year = 0.05,
    traits = { TRAITS },
    needs = { { name = "food", decay = 0.01 } },
    opinions = { { name = "king", half_life = 9 } },
})
local state = reel.save.keep("state", { ticks = 0, events = 0 })

function reel.load()
    local hall = town:add_place { beds = 30, jobs = 10 }
    for age = 1, 60 do
        local person = town:add { age = age }
        town:house(person, hall)
        town:employ(person, hall)
    end
    START
end

function reel.tick()
    state.ticks, state.events = state.ticks + 1, state.events + #town:events()
    town:stir(town:living()[state.ticks], "king", -0.3)
    if state.ticks == 20 then
        reel.save.write("town")
    elseif state.ticks == 40 then
        print(state.events, table.concat(town:residents(1), " "))
        print(table.concat(town:workers(1), " "))
        for person = 1, town:total() do
            local facts = town:person(person)
            print(facts.age, facts.spouse, #town:kin(person), town:contentment(person))
            print(town:get(person, "king"), town:get(person, "wit"))
        end
        reel.quit()
    end
end
"""
WIT = '{ name = "wit" }'


class Populations(ReelTest):
    def town(self, traits=WIT, start="", seed=1):
        game = self.make_game(TOWN.replace("TRAITS", traits).replace("START", start))
        return self.reel("run", game, "--headless", "--ticks", 99, "--seed", seed)

    def test_a_loaded_population_goes_on_as_if_it_had_not_stopped(self):
        whole = self.town().stdout
        self.assertGreater(len(whole.splitlines()), 2 * 65)
        self.assertEqual(self.town(start='reel.save.load("town")', seed=2).stdout, whole)
        self.assertNotEqual(self.town(seed=2).stdout, whole)

    def test_a_save_of_the_first_version_loads_under_other_traits(self):
        self.saves.mkdir()
        shutil.copy("tests/formats/town_1.save", self.saves / "town.save")
        traits = '{ name = "luck", mean = 0.25, spread = 0 }, ' + WIT
        start = """
            reel.save.load("town")
            function reel.loaded()
                print(("%.2f %d"):format(town:years(), #town:workers(1)), town:mean("luck"))
            end
        """
        self.assertEqual(self.town(traits, start).stdout.splitlines()[0], "6.67 10\t0.25")

    def test_a_population_that_the_game_has_not_made_is_a_warning(self):
        self.town()
        game = self.make_game('function reel.load() reel.save.load("town") end')
        result = self.reel("run", game, "--headless", "--ticks", 2)
        self.assertIn("town.save: the game has made no population 'town'", result.stderr)

    def test_a_mean_that_nobody_could_have_is_an_error(self):
        game = self.make_game('reel.population("a", { traits = { { name = "cm", mean = 170 } } })')
        result = self.reel("run", game, "--headless", "--ticks", 0, status=1)
        self.assertIn("cm: mean is 170, but low and high are 0 and 1", result.stderr)

    def test_lua_reads_the_data_syntax(self):
        script = r"""
            local text = '\239\187\191// é\r\nUnit "é b" 2.5 {\r\n  hp 3; x {}\r\n}'
            local unit = reel.parse_data(text)[1]
            local hp = unit.entries[1]
            print(unit.name, unit.values[1], unit.values[2], unit.places[2].column)
            print(hp.name, hp.values[1], hp.line, hp.column, hp.entries, #unit.entries[2].entries)
            print(reel.parse_data("a {\n b", "my.data"))
            print(reel.suggest("rnage", { range = 1 }) .. reel.suggest("zzz", { range = 1 }))
        """
        result = self.reel("run", self.make_game(script), "--headless", "--ticks", 1)
        lines = result.stdout.splitlines()
        self.assertEqual(lines[:2], ["Unit\té b\t2.5\t12", "hp\t3\t3\t3\tnil\t0"])
        self.assertRegex(lines[2], r"^nil\tmy.data:\d+:\d+: ")
        self.assertEqual(lines[3], " (did you mean 'range'?)")


if __name__ == "__main__":
    unittest.main()
