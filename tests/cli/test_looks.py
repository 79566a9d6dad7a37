"""Lights, materials, mirrors and split screens, from a script to the pixels of a screenshot."""

import json
import shutil
import struct
import unittest
import zlib

from support import ReelTest

SIDE = 32

# An orthographic camera looks down on a black world from y = 5; x and z run from -1 to 1.
DARK = """
    reel.sun { intensity = 0 }
    reel.sky { top = "black", horizon = "black", ground = "black" }
    reel.camera.set { position = { 0, 5, 0 }, up = { 0, 0, -1 }, height = 2 }
"""

TRIANGLE = {
    "asset": {"version": "2.0"},
    "buffers": [{"uri": "corners.bin", "byteLength": 36}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "materials": [{"name": "Skin"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "nodes": [{"mesh": 0}],
    "scenes": [{"nodes": [0]}],
}


def predict(kind, left, above, corner):
    paeth = min((left, above, corner), key=lambda value: abs(left + above - corner - value))
    return (0, left, above, (left + above) // 2, paeth)[kind]


def read_png(path):
    """The rows of an 8-bit PNG with one IDAT chunk, as lists of (red, green, blue)."""
    data = path.read_bytes()
    width, height, _, color_type = struct.unpack(">IIBB", data[16:26])
    size = 4 if color_type == 6 else 3
    packed = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :])
    stride = width * size + 1
    rows = [[0] * (size + stride)]
    for start in range(0, height * stride, stride):
        row, above = [0] * size, rows[-1]
        for at, byte in enumerate(packed[start + 1 : start + stride]):
            row.append((byte + predict(packed[start], row[at], above[at + size], above[at])) % 256)
        rows.append(row)
    return [[tuple(row[at : at + 3]) for at in range(size, len(row), size)] for row in rows[1:]]


class Looks(ReelTest):
    def shoot(self, *arguments):
        shot = self.folder / "shot.png"
        flags = ["--headless", "--quality", "low", "--size", f"{SIDE}x{SIDE}", "--screenshot", shot]
        self.reel(*arguments, *flags)
        return read_png(shot)

    def test_a_flash_lights_the_floor_until_its_time_is_up_also_after_a_seek(self):
        game = self.make_game(
            f"""
            function reel.load()
                {DARK}
                reel.spawn {{ shape = "plane", size = 9 }}
                reel.flash({{ 0, 1, 0 }}, {{ color = "#f00", intensity = 3, duration = 0.5 }})
            end
            """
        )
        take = self.folder / "run.take"
        ended = self.shoot("run", game, "--ticks", 30, "--record", take)
        self.assertEqual(ended[16][16], (0, 0, 0))
        red, green, _ = self.shoot("replay", take, "--seek", 29, "--ticks", 0)[16][16]
        self.assertGreater(red, 80)
        self.assertEqual(green, 0)

    def test_each_player_sees_their_own_camera_material_and_hud(self):
        game = self.make_game(
            f"""
            function reel.load()
                {DARK}
                local text = "parameter red; stage {{ light none; color red 0 1 }}"
                reel.define_material("paint", text)
                local hero = reel.spawn {{ model = "hero.gltf" }}
                assert(hero:model_materials()[1] == "Skin")
                hero:replace_material("Skin", "paint")
                hero:set_parameter("red", 1)
                reel.camera.split(2, "side_by_side")
                reel.camera.set {{ player = 2, position = {{ 0, 1, 0 }}, target = {{ 0, 9, 1 }} }}
            end
            function reel.draw()
                reel.draw_push_player(2)
                reel.draw_fill {{ color = "#0f0" }}
                reel.draw_pop()
            end
            """
        )
        corners = struct.pack("<9f", -9, 0, 9, 9, 0, 9, 0, 0, -9)
        (game / "corners.bin").write_bytes(corners)
        (game / "hero.gltf").write_text(json.dumps(TRIANGLE))
        row = self.shoot("run", game, "--ticks", 1)[16]
        self.assertEqual((row[7], row[24]), ((255, 0, 255), (0, 255, 0)))

    def test_a_head_and_its_hat_are_hidden_from_one_camera_alone(self):
        game = self.make_game(
            f"""
            {DARK}
            local hero = reel.spawn {{ model = "dancer.glb", unlit = true }}
            local hat = reel.spawn {{ shape = "box", size = 0.2, color = "#f00", unlit = true }}
            hat:attach(hero, "Head")
            hat.position = {{ 0, 0.4, 0 }}
            reel.camera.split(2, "side_by_side")
            local eye = reel.vec3(-0.05, 1.6, 0)
            local front = {{ position = eye + {{ 0, 0, 5 }}, target = eye, height = 1.6 }}
            reel.camera.set(front)
            front.player, front.hide_head = 2, hero
            reel.camera.set(front)
            """
        )
        shutil.copy("examples/capture/dancer.glb", game)
        rows = self.shoot("run", game, "--ticks", 1)
        hat, head, chest = (rows[12], rows[15], rows[20])
        self.assertEqual((hat[8], hat[24]), ((255, 0, 0), (0, 0, 0)))
        self.assertEqual((any(head[8]), any(head[24])), (True, False))
        self.assertTrue(any(chest[8]))
        self.assertEqual(chest[8], chest[24])

    def test_view_and_inspect_read_a_material_and_name_a_broken_line(self):
        material = self.folder / "é paint.material"
        material.write_text("parameter level 1\nstage { light none; color 0 level 0 }")
        self.assertEqual(self.shoot("view", material)[16][16], (0, 255, 0))
        facts = json.loads(self.reel("inspect", material, "--json").stdout)
        self.assertEqual(facts, {"kind": "material", "stages": 1, "parameters": {"level": 1}})
        material.write_text("stage {\n    map lost.png\n}")
        refusal = self.reel("view", material, "--headless", status=1).stderr
        self.assertIn("é paint.material:2:9: map: ", refusal)


if __name__ == "__main__":
    unittest.main()
