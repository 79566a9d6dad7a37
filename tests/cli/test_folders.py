"""No path in a running game leads outside its folder or its save folder."""

import json
import shutil
import unittest

import big_files as big
from support import ReelTest

TILE_SET = (
    '<tileset tilewidth="1" tileheight="1" tilecount="1" columns="1">'
    '<image source="PATH"/></tileset>'
)
LAYER = '<layer width="1" height="1"><data encoding="csv">1</data></layer>'

# Good files. Each is put both inside the game and beside it.
TARGETS = {
    "a.txt": "words",
    "a.lua": "return 1",
    "a.png": big.png(2, 2),
    "a.wav": big.wav(100),
    "a.bin": bytes(36),
    "a.gltf": big.gltf_meshes(1),
    "a.glsl": "vec4 effect() { return vec4(1.0); }",
    "a.scene": "entity {}",
    "a.gui": big.window(""),
    "a.effect": "emitter { burst 1 }",
    "a.weapon": "",
    "a.track": big.track(5),
    "a.reel": "",
    "a.terrain": "size 8 8",
    "a.csv": "Character,Line\nAnn,Hello",
    "a.tmx": big.tmx(""),
    "a.tsx": TILE_SET.replace("PATH", "a.png"),
    "a.tx": "<template><object/></template>",
}
BUFFER = json.loads(big.gltf_meshes(1)) | {"buffers": [{"byteLength": 36, "uri": "PATH"}]}
TEXTURE = big.gltf(
    images=[{"uri": "PATH"}],
    textures=[{"source": 0}],
    materials=[{"emissiveTexture": {"index": 0}}],
)

# The target; the Lua that names it as PATH; or that names as FILE a file that does.
WAYS = [
    ("a.txt", "reel.read_text(PATH)"),
    ("a.lua", "require((PATH:gsub('.lua$', '')))"),
    ("a.png", "reel.spawn { shape = 'box', texture = PATH }"),
    ("a.png", "reel.spawn { terrain = { height_map = PATH } }"),
    ("a.wav", "reel.sound.play(PATH)"),
    ("a.gltf", "reel.spawn { model = PATH }"),
    ("a.scene", "reel.spawn_scene(PATH)"),
    ("a.gui", "reel.open_gui { file = PATH }"),
    ("a.effect", "reel.effect.play(PATH, { 0, 0, 0 })"),
    ("a.track", "reel.track.load(PATH)"),
    ("a.reel", "reel.surface.load(PATH)"),
    ("a.terrain", "reel.spawn { terrain = { file = PATH } }"),
    ("a.mega", "reel.spawn { terrain = { size = { 8, 8 }, megatexture = PATH } }"),
    ("a.csv", "reel.dialogue.load(PATH)"),
    ("a.tmx", "reel.spawn_map(PATH)"),
    ("a.bin", "reel.spawn { model = FILE }", ".gltf", json.dumps(BUFFER)),
    ("a.png", "reel.spawn { model = FILE }", ".gltf", TEXTURE),
    (
        "a.png",
        "reel.spawn { model = FILE }",
        ".md5mesh",
        big.md5_mesh().replace("mesh {", 'mesh { shader "PATH"'),
    ),
    ("a.tsx", "reel.spawn_map(FILE)", ".tmx", big.tmx('<tileset firstgid="1" source="PATH"/>')),
    (
        "a.png",
        "reel.spawn_map(FILE):draw_map()",
        ".tmx",
        big.tmx(TILE_SET.replace("<tileset", '<tileset firstgid="1"') + LAYER),
    ),
    (
        "a.tx",
        "reel.spawn_map(FILE)",
        ".tmx",
        big.tmx('<objectgroup><object template="PATH"/></objectgroup>'),
    ),
    ("a.scene", "reel.spawn_scene(FILE)", ".scene", 'entity { prefab "PATH" }'),
    ("a.gui", "reel.open_gui { file = FILE }", ".gui", '#include "PATH"'),
    ("a.png", "reel.spawn { shape = 'box', material = FILE }", ".material", 'stage { map "PATH" }'),
    (
        "a.png",
        "reel.effect.play(FILE, { 0, 0, 0 })",
        ".effect",
        'emitter { burst 1; texture "PATH" }',
    ),
    (
        "a.png",
        "reel.draw_text('a', { 0, 0 }, { font_file = FILE })",
        ".fnt",
        big.bmfont()["big.fnt"].replace("page.png", "PATH"),
    ),
]


class Folders(ReelTest):
    def setUp(self):
        super().setUp()
        self.game, self.outside = self.folder / "game", self.folder / "outside"
        big.write(self.outside, "", TARGETS)
        self.reel(
            "bake", "megatexture", self.outside / "a.png", "--output", self.outside / "a.mega"
        )
        shutil.copytree(self.outside, self.game / "inside")

    def roads(self, folder):
        """The ways out of a folder, as the start of a path."""
        folder.mkdir(exist_ok=True)
        (folder / "linked").symlink_to(self.outside)
        (folder / "links").mkdir()
        for file in self.outside.iterdir():
            (folder / "links" / file.name).symlink_to(file)
        return ["inside/../../outside/", f"{self.outside}/", "linked/", "LINKED/", "links/"]

    def attempts(self, roads):
        """Lua that tries each way on each road, and prints a line of its own before each."""
        lines = []
        for way, (target, call, *file) in enumerate(WAYS):
            for number, road in enumerate(roads):
                name = f"file{way}_{number}{file[0]}" if file else ""
                if file:
                    (self.game / name).write_text(file[1].replace("PATH", road + target))
                lines.append(
                    f"do local PATH, FILE = '{road}{target}', '{name}'\n"
                    f"local ok, problem = pcall(function() {call} end)\n"
                    f"if not ok then warn(problem) end\n"
                    f"warn('tried {way} {road}') end"
                )
        return "\n".join(lines)

    def test_reading(self):
        roads = ["inside/", *self.roads(self.game)]
        (self.game / "main.lua").write_text(self.attempts(roads))
        errors = self.reel("run", self.game, "--headless", "--ticks", 1).stderr
        for way, row in enumerate(WAYS):
            for road in roads:
                said, _, errors = errors.partition(f"tried {way} {road}\n")
                said = said[: said.rfind("\n") + 1]
                with self.subTest(way=row[:3], road=road):
                    if road == "inside/":
                        self.assertEqual(said, "")
                    else:
                        self.assertRegex(said, "outside the game's|no such file|no image")

    def test_saves(self):
        calls = "print(pcall(reel.save.read_text, '@a.txt'))\n"
        calls += "print(pcall(reel.save.write_text, '@a.txt', 'x'))\n"
        calls += (
            "print(pcall(reel.save.write_text, '@new/b', 'x'))\npcall(reel.save.remove, '@a')\n"
        )
        (self.outside / "a.save").write_text("kept")
        before = {path: path.read_bytes() for path in self.outside.iterdir()}
        roads = [road for road in self.roads(self.saves) if road != "links/"]
        script = "".join(calls.replace("@", road) for road in roads)
        script += "print(pcall(reel.save.read_text, 'links/a.txt'))\n"
        script += "pcall(reel.save.write_text, 'links/a.txt', 'x')\n"
        (self.game / "main.lua").write_text(script + "reel.save.write_text('own/a.txt', 'x')")
        done = self.reel("run", self.game, "--headless", "--ticks", 2)
        self.assertNotIn("words", done.stdout)
        self.assertEqual((self.saves / "own/a.txt").read_text(), "x")
        self.assertEqual({path: path.read_bytes() for path in self.outside.iterdir()}, before)

    def test_a_script_has_no_other_way_to_files(self):
        game = self.make_game("print(io, os and os.remove, dofile, loadfile, package.loadlib)")
        self.assertEqual(
            set(self.reel("run", game, "--headless", "--ticks", 1).stdout.split()), {"nil"}
        )


if __name__ == "__main__":
    unittest.main()
