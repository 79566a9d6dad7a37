"""The editor without a window: its commands, undo, macros and scripts."""

import json
import math
import os
import struct
import unittest

from support import ReelTest

HAND_WRITTEN = """\
// The yard. Keep this line.
version 1

sun { direction 0.6 -0.5 -0.6; intensity 1.5 }

/* The walls,
   all of them. */
entity "Wall" { shape box; position 0 1 -4; size 8 2 0.5 } // north
entity "Wall" { shape box; position 0 1 4; size 8 2 0.5 }
Entity cart
{
\tshape    cylinder
\tposition 100, 0, 50 cm   // by the gate
\trotation 0 0.7071068 0 0.7071068
\tentity wheel { shape torus; position 0 0 1 }; entity { light { range 4 } }
}
entity bare"""

NAMES = [
    '"',
    "a\\b",
    "]] -- ",
    "%s %1",
    "line\nbreak\ttab\r",
    "} entity {",
    "// no",
    "süß 箱 😀",
    "\x01",
]

# Prints each entity of main.scene as the game sees it.
LISTING_GAME = """
function reel.load()
    reel.load_scene("main.scene")
    for _, entity in ipairs(reel.find_all()) do
        local name = entity.name:gsub(".", function(c) return ("%02x"):format(c:byte()) end)
        local x, y, z = entity:world_position():unpack()
        print("n" .. name, x, y, z, entity:forward():unpack())
    end
end
"""

RANDOM_EDITS = """
math.randomseed(SEED)
local function any(list) return list[math.random(#list)] end
local function point() return { math.random(-40, 40) / 4, math.random(0, 8), math.random() * 9 } end
local function entity() return any(edit.entities()) end
local edits = {
    function() edit.add { shape = "box", position = point(), name = any(NAMES) } end,
    function() edit.add { light = { range = 3 }, parent = entity() } end,
    function() edit.move(point()) end,
    function() edit.turn(math.random(360), any { "x", "y", "z" }) end,
    function() edit.scale(any { 0.5, 2, { 1, 2, 1 } }) end,
    function() edit.rename(any(NAMES)) end,
    function() edit.set("color", { math.random(), 0.5, 0 }) end,
    function() edit.set("light.range", math.random(9)) end,
    function() edit.set(any { "light", "position", "properties" }, nil) end,
    function() edit.set("properties.note", any(NAMES)) end,
    function() edit.set_scene("sun.intensity", math.random()) end,
    function() edit.align(any { "x", "y" }, any { "min", "max" }) end,
    function() edit.set_parent(math.random(3) > 1 and entity() or nil) end,
    function() edit.random_move { degrees = 30, seed = math.random(99) } end,
    function() edit.copy() edit.paste() end,
    edit.duplicate, edit.delete, edit.group, edit.ungroup, edit.drop,
}
local function walk(action, texts)
    local at = 1
    assert(edit.text() == texts[1])
    while action() do
        at = at + (edit.text() ~= texts[at] and 1 or 0)
        assert(edit.text() == texts[at], "it went astray at edit " .. at)
    end
    assert(at == #texts, "it stopped at edit " .. at)
end
local texts = { edit.text() }
while #texts <= 1000 do
    local count = #edit.entities()
    if count > 0 then edit.select(entity(), entity()) end
    pcall(count > 30 and edit.delete or any(edits))
    texts[#texts + 1] = edit.text() ~= texts[#texts] and edit.text() or nil
end
edit.save()
local backwards = {}
for index = #texts, 1, -1 do backwards[#backwards + 1] = texts[index] end
walk(edit.undo, backwards)
walk(edit.redo, texts)
edit.save { path = "edited.scene" }
walk(edit.undo, backwards)
edit.save { path = "main.scene", overwrite = true }
"""


def lua(text):
    return '"' + "".join(f"\\{byte:03d}" for byte in text.encode()) + '"'


def gltf_of(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


class Edit(ReelTest):
    def setUp(self):
        super().setUp()
        self.game = self.make_game(LISTING_GAME)
        self.scene = self.game / "main.scene"

    def edit(self, code, *more, status=0):
        return self.reel("edit", self.game, *more, "--run", code, "--save", status=status)

    def loaded(self):
        """Each entity's name, position and front, as a game finds them."""
        lines = self.reel("run", self.game, "--headless", "--ticks", 0).stdout.splitlines()
        rows = [line.split("\t") for line in lines]
        return [(bytes.fromhex(row[0][1:]).decode(), [float(n) for n in row[1:]]) for row in rows]

    def assert_near(self, numbers, expected):
        for number, wanted in zip(numbers, expected):
            self.assertAlmostEqual(number, wanted, delta=2e-3, msg=f"{numbers} is not {expected}")

    def test_a_thousand_edits_undo_to_the_first_bytes(self):
        first = b"\xef\xbb\xbf" + HAND_WRITTEN.replace("\n", "\r\n").encode()
        names = "{" + ", ".join(map(lua, NAMES)) + "}"
        for seed in range(50 if os.environ.get("REEL_TEST_LONG") else 1):
            with self.subTest(seed=seed):
                self.scene.write_bytes(first)
                done = self.edit(RANDOM_EDITS.replace("SEED", str(seed)).replace("NAMES", names))
                self.assertEqual(done.stderr, "")
                self.assertEqual(self.scene.read_bytes(), first)
                (self.game / "edited.scene").replace(self.scene)
                self.assertNotEqual(self.scene.read_bytes(), first)
                self.loaded()

    def test_an_edit_changes_only_its_own_lines(self):
        self.scene.write_text(HAND_WRITTEN)
        self.edit(
            """edit.select { "Wall", 2 } edit.move { 0.5, 0, 0 } edit.set("body", "static")
            edit.select("cart") edit.move { 0, 2, 0 } edit.set_scene("sun.intensity", nil)"""
        )
        expected = (
            HAND_WRITTEN.replace("0 1 4; size 8 2 0.5", "0.5 1 4; size 8 2 0.5; body static")
            .replace("100, 0, 50 cm", "1 2 0.5")
            .replace("; intensity 1.5", "")
        )
        self.assertEqual(self.scene.read_text(), expected)

    def test_a_macro_rebuilds_the_file_whatever_the_names(self):
        steps = ["edit.record()"]
        for name in NAMES + NAMES[:2]:
            steps += [f"edit.add {{ name = {lua(name)}, shape = 'box' }}"]
            steps += ["edit.move(reel.vec3(math.random(), 1 / 3, 0))"]
        steps += [
            "edit.delete() edit.undo() edit.turn(10) edit.undo() edit.redo()",
            "for _, each in ipairs(edit.entities()) do edit.select(each) edit.turn(7.7, 'x') end",
            "edit.set('properties.note', edit.get(edit.entities()[5], 'name'))",
            "edit.set_parent(edit.entities()[3]) edit.select_all() edit.random_move { seed = 3 }",
            f"edit.end_record({lua('../' + ''.join(NAMES))})",
        ]
        self.edit("\n".join(steps))
        recorded = self.scene.read_bytes()
        self.assertEqual(sorted(name for name, _ in self.loaded()), sorted(NAMES + NAMES[:2]))
        (macro,) = (self.game / "editor/macros").iterdir()
        self.scene.unlink()
        self.reel("edit", self.game, "--script", macro, "--save")
        self.assertEqual(self.scene.read_bytes(), recorded)
        self.scene.unlink()
        self.edit(f"edit.macro({lua('../' + ''.join(NAMES))})")
        self.assertEqual(self.scene.read_bytes(), recorded)

    def test_parents_and_prefabs_leave_things_where_they_are(self):
        self.scene.write_text(HAND_WRITTEN)
        self.edit("edit.select('cart') edit.turn(33, { 1, 2, 3 }) edit.scale(2)")
        before = dict(self.loaded())
        for code in (
            "edit.select('bare') edit.set_parent('wheel')",
            "edit.select('cart', { 'Wall', 2 }) edit.group('both') edit.turn(50) edit.turn(-50)",
            "edit.select('both') edit.ungroup()",
            "edit.select('cart') edit.make_prefab('parts/cart.scene')",
            "edit.select('cart') edit.unpack()",
        ):
            with self.subTest(code):
                self.edit(code, "main.scene")
                after = dict(self.loaded())
                for name in ("cart", "wheel", "bare"):
                    self.assert_near(after[name], before[name])
        self.assertIn("wheel", (self.game / "parts/cart.scene").read_text())
        self.assertNotIn("prefab", self.scene.read_text())

    def test_arranging(self):
        self.edit(
            """edit.add { name = "a", shape = "box", size = 2, position = { 0, 5, 0 } }
            edit.add { name = "b", shape = "sphere", position = { 1, 9, 0.3 } }
            edit.add { name = "c", shape = "box", size = 4, position = { 10, 7, 0 } }
            edit.add { name = "floor", shape = "box", size = { 8, 1, 8 } }
            edit.invert() edit.distribute("x") edit.align("z", "max")
            edit.select("a", "c") edit.drop()"""
        )
        places = dict(self.loaded())
        self.assert_near(places["a"], [0, 1.5, 1])
        self.assert_near(places["b"], [5, 9, 1.5])
        self.assert_near(places["c"], [10, 2, 0])

    def test_the_sweep_of_an_array_stays_editable(self):
        def check(count, step, rise):
            posts = [place for name, place in self.loaded() if name.startswith("Post")]
            self.assertEqual(len(posts), count)
            for index, place in enumerate(posts):
                sin, cos = math.sin(index * step), math.cos(index * step)
                self.assert_near(place, [1 + 4 * sin, index * rise, 4 * cos, sin, 0, cos])

        self.edit(
            """edit.add { name = "Post", shape = "box", position = { 1, 0, 4 } }
            edit.radial_array { count = 8, center = { 1, 0, 0 } }"""
        )
        check(8, math.tau / 8, 0)
        self.edit("edit.select('Radial array') edit.set('properties.sweep', 70)")
        check(8, math.radians(10), 0)
        self.edit(
            "edit.select('Radial array') edit.set('properties.count', 3)"
            "edit.set('properties.rise', 1)"
        )
        check(3, math.radians(35), 0.5)

    def test_random_move_keeps_to_its_limits_and_its_seed(self):
        self.edit("for _ = 1, 30 do edit.add { shape = 'box' } end")
        start, results = self.scene.read_bytes(), []
        for seed in (1, 2, 1):
            self.scene.write_bytes(start)
            self.edit(
                f"edit.select_all() edit.random_move {{ distance = {{2, 0, 1}}, seed = {seed} }}"
            )
            results.append(self.scene.read_bytes())
        self.assertEqual(results[0], results[2])
        self.assertNotEqual(results[0], results[1])
        for axis, limit in enumerate((2, 0, 1)):
            reach = max(abs(place[axis]) for _, place in self.loaded())
            self.assertTrue(0.7 * limit <= reach <= limit)

    def test_a_misspelt_file_is_pointed_out(self):
        self.assertIn("yrd.scene: no such file", self.edit("edit.select_all()", "yrd.scene").stderr)
        self.assertNotIn("no such file", self.edit("edit.add {}", "yrd.scene").stderr)

    def test_renaming_and_exporting_many_files(self):
        (self.game / "sub").mkdir()
        paths = [self.scene, self.game / "sub/Höhle 1.scene"]
        for path in paths:
            path.write_text(
                'entity "a.b_1" { shape box; position 1 2 3 }\nentity a_b { shape cone }'
            )
        (self.game / "broken.scene").write_text("entity {")
        code = "edit.batch_rename { find = '.', replace = '/%{n}' } edit.batch_export {}"
        done = self.edit(code + " edit.batch_export { each = true }", status=1)
        self.assertIn("broken.scene:1:1: the block of 'entity' has no closing }", done.stderr)
        self.assertIn("[3/3] sub/Höhle 1.scene", done.stderr)
        for path in paths:
            self.assertRegex(path.read_text(), r'^entity "a/%1b_1" \{.*\nentity a_b \{')
            stem = self.game / "export" / path.relative_to(self.game).with_suffix("")
            whole = gltf_of(stem.with_suffix(".glb"))["nodes"]
            self.assertIn(
                [1, 2, 3], [n.get("translation") for n in whole if n.get("name") == "a/%1b_1"]
            )
            self.assertEqual(sorted(p.name for p in stem.iterdir()), ["a%2F%251b_1.glb", "a_b.glb"])
            self.assertEqual(len(gltf_of(stem / "a_b.glb")["meshes"]), 1)
        refusal = self.edit(
            "edit.add { model = 'export/main.glb' } edit.batch_export {}", "main.scene", status=1
        )
        self.assertIn("the scene uses this model", refusal.stderr)

    def test_the_game_gets_the_terrain_that_the_editor_shows(self):
        shown = self.edit(
            """edit.add { name = "Land", position = { 10, 1, 0 },
                terrain = { size = { 64, 64 }, spacing = 1, height = 0 } }
            edit.brush { points = { { 10, 0 } }, amount = 3, hardness = 0.5 }
            edit.brush { points = { { 10, 0 } }, amount = 50 } edit.undo()
            edit.brush { points = { { 14, 2 }, { 16, 2 } }, mode = "flatten", height = 7,
                hardness = 1, radius = 2 }
            edit.brush { points = { { 0, 9 } }, mode = "paint", layer = "snow", hardness = 1 }
            for x = 10, 18, 2 do
                local probe = edit.add { position = { x, 20, 2 } }
                edit.drop() print(edit.place(probe).y) edit.delete()
            end"""
        ).stdout.split()
        self.make_game(
            """function reel.load()
                reel.load_scene("main.scene")
                local land = reel.find("Land")
                for x = 10, 18, 2 do print(land:height_at(x, 2)) end
                print(land:ground_at(0, 9).layer)
            end"""
        )
        *heights, layer = self.reel("run", self.game, "--headless", "--ticks", 0).stdout.split()
        self.assertEqual((len(shown), layer), (5, "snow"))
        self.assert_near([float(n) for n in heights], [float(n) for n in shown])
        self.assert_near([float(heights[0]), float(heights[2])], [4, 7])

    def test_a_broken_scene_opens_and_can_be_mended(self):
        self.scene.write_text(
            """sun 3
            entity a { position abc; light 5; color #zz; body 7; scale 1e39 1 1
                properties { a.b 1e300 }
                entity b { prefab main.scene; position 1e30 0 0; rotation 0 0 0 0; terrain } }"""
        )
        picture = ("--screenshot", self.folder / "shown.png", "--size", "320x200")
        if os.environ.get("REEL_TEST_LONG"):
            self.reel("edit", self.scene, "--run", "edit.select('b', 'a')", *picture)
        done = self.edit("edit.select('b') edit.delete() edit.set_scene('sun', nil)")
        self.assertIn("is saved, but will not load: 'a': position needs 3 numbers", done.stderr)
        self.edit(
            """edit.select('a') edit.set('position', { 1, 2, 3 }) edit.set('light', { range = 1 })
            for name in ('properties color body scale'):gmatch('%a+') do edit.set(name, nil) end"""
        )
        self.assertEqual(self.loaded(), [("a", [1, 2, 3, 0, 0, 1])])

    def test_a_games_own_script(self):
        (self.game / "editor").mkdir()
        (self.game / "editor/eager.lua").write_text("edit.add { name = 'unasked' }")
        (self.game / "editor/tower.lua").write_text(
            """edit.command { name = "tower", parameters = { { "floors", 2 } }, run = function(def)
                for y = 1, def.floors do edit.add { shape = "box", position = { 0, y, 0 } } end
            end }"""
        )
        done = self.edit("edit.tower { floors = 3 } edit.tower() edit.undo()")
        self.assertIn("editor/eager.lua:1: edit.add: it cannot run while scripts load", done.stderr)
        self.assertEqual([name for name, _ in self.loaded()], ["Box", "Box 2", "Box 3"])

    def test_mistakes_are_explained_and_change_nothing(self):
        self.scene.write_text(HAND_WRITTEN)
        (self.game / "other.scene").write_text("entity other")
        for code, message in {
            "edit.mvoe()": "did you mean 'move'",
            "edit.select('crat')": "did you mean 'cart'",
            "edit.select('Wall')": '2 entities have that name; { "Wall", 1 } is the first',
            "edit.set('colour', 'red')": "did you mean 'color'",
            "edit.set('light.edge', 7)": "edge must be from 0 to 1, not 7",
            "edit.set('shape', 'box } entity {')": "shape",
            "edit.set('properties.a b', 1)": "is not a name",
            "edit.rename('\\255')": "UTF-8",
            "edit.move { 0 / 0, 0, 0 }": "three numbers",
            "edit.add { model = 'no.glb' }": "no.glb: no such file",
            "edit.add { prefab = 'main.scene' }": "cannot hold itself",
            "edit.set_parent('wheel')": "cannot go inside itself",
            "edit.save { path = 'other.scene' }": "other.scene: exists",
            "edit.make_prefab('other.scene')": "other.scene: exists",
            "edit.save { path = '../out.scene' }": "outside the game's folder",
            "edit.bind('ctrl+banana', 'edit.undo()')": "is not a key",
            "edit.radial_array { swep = 1 }": "did you mean 'sweep'",
        }.items():
            with self.subTest(code):
                start = "edit.select('cart') edit.move { 1, 0, 0 }\n"
                done = self.edit(start + code, "main.scene", status=1)
                self.assertIn("main.scene: --run:2: ", done.stderr)
                self.assertIn(message, done.stderr)
        self.assertIn("not saved", self.reel("edit", self.scene, "--run", "edit.add {}").stderr)
        self.assertEqual(self.scene.read_text(), HAND_WRITTEN)
        self.assertEqual((self.game / "other.scene").read_text(), "entity other")
        self.assertIn("needs a window", self.reel("edit", self.game, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
