"""What the docs' samples take for granted: the files and the variables that they name."""

import json
import struct
from pathlib import Path

HUMANOID = Path("examples/mixer/ranger.glb")
OUTSIDE = Path("../shared/content/gltf")
TOTEM = Path("games/totem")
TILE_ART = Path("examples/tiles/art")


def glb(document, data):
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def renamed(path, names, material=None):
    """Makes a copy of a GLB file in which some things have other names."""

    def make():
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        document = json.loads(data[20 : 20 + length])
        for item in document["nodes"] + document["animations"]:
            item["name"] = names.get(item["name"], item["name"])
        if material:
            document["materials"][-1]["name"] = material
        return glb(document, data[28 + length :])

    return make


def console():
    """One triangle with texture coordinates."""
    primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}
    numbers = {"bufferView": 0, "componentType": 5126, "count": 3}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Dial", "mesh": 0}],
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"name": "Screen"}],
        "accessors": [numbers | {"type": "VEC3"}, numbers | {"type": "VEC2", "byteOffset": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "buffers": [{"byteLength": 60}],
    }
    return glb(document, struct.pack("<15f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0))


# A file that a sample names is a copy of this, unless FILES has it or its page shows it.
BY_EXTENSION = {
    "glb": HUMANOID,
    "png": Path("examples/staged_materials/clouds.png"),
    "ogg": Path("examples/dialogue/voice/grumble_1.ogg"),
    "wav": Path("examples/dialogue/voice/grumble_1.ogg"),
    "flac": Path("examples/dialogue/voice/grumble_1.ogg"),
    "mid": Path("games/meadow/music/grazing.mid"),
    "fbx": Path("tests/cli/data/arm.fbx"),
    "bvh": Path("examples/capture/dance.bvh"),
    "ttf": Path("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"),
    "gui": Path("examples/gui/menu.gui"),
    "effect": Path("examples/particles/vent.effect"),
    "material": "stage { color #80c0ff }",
    "scene": 'entity "Box" { shape box }',
    "terrain": "size 64 64",
}

# A path is copied, and text is written. The key "page/name" holds for one page.
FILES = {
    "Fox.glb": OUTSIDE / "Fox/Fox.glb",
    "Rogue.glb": OUTSIDE / "kaykit_rogue/Rogue.glb",
    "rogue.glb": OUTSIDE / "kaykit_rogue/Rogue.glb",
    "car.glb": Path("examples/vehicle/car.glb"),
    "shepherd.glb": Path("games/meadow/models/shepherd.glb"),
    "barn.glb": Path("games/meadow/models/barn.glb"),
    "barn.sprites": Path("examples/depth_sprites/barn.sprites"),
    "shepherd.sprites": Path("examples/depth_sprites/shepherd.sprites"),
    "console.glb": console,
    "materials/hero.glb": renamed(HUMANOID, {"Blaster": "Sword"}, "Visor"),
    "style.guicode": Path("examples/gui/style.guicode"),
    "editor/macros/tidy.lua": "edit.select_all() edit.snap(1)",
    "door.gui": Path("examples/gui/terminal.gui"),
    "hud.gui": Path("examples/gui/hud.gui"),
    "level.glb": Path("games/meadow/models/rock.glb"),
    "level.tmx": Path("examples/tiled_map/level.tmx").read_text().replace('"Hero"', '"Start"'),
    "tiled/tiles.png": Path("examples/tiled_map/tiles.png"),
    "ground.tsx": Path("examples/tiles/ground.tsx"),
    "ground.sheet.png": Path("examples/tiles/ground.sheet.png"),
    "ik/hero.glb": renamed(HUMANOID, {"Blaster": "Tail1"}),
    "night.reel": "intensity 0.1",
    "jump.reel": "height 3",
    "robot.glb": Path("examples/ik/robot.glb"),
    "pirate.glb": Path("examples/ik/robot.glb"),
    "moves.glb": renamed(HUMANOID, {"Idle": "Take 3"}),
    "story.xlsx": Path("examples/dialogue/story.csv"),
    "retro-art/font.png": TOTEM / "sprites/font.png",
    "retro-art/title.png": TOTEM / "scenery/title.png",
    "retro-art/grove.map": Path("tools/templates/gba/hills.map"),
    "retro-art/road.png": TOTEM / "scenery/ground.png",
    "retro-art/skyline.png": TOTEM / "scenery/skyline.png",
    "retro-art/bricks.png": TOTEM / "scenery/wall.png",
    "retro-art/dusk.png": TOTEM / "scenery/dusk.png",
    "retro-art/hero.png": TOTEM / "sprites/fox.png",
    "retro-art/heart.png": TOTEM / "sprites/heart.png",
    "tiles/starfish.png": TILE_ART / "starfish.png",
}

# There is no FBX file of a humanoid in the repository.
OTHER_FORMATS = {"moves.fbx": "moves.glb"}

BODY = 'reel.spawn { shape = "box", position = { y = 2 }, mass = 10 }'
POINT = "reel.vec3(1, 0, 2)"
PIXEL = "reel.vec2(100, 100)"
NOTHING = "function() end"

# The Lua variables that a sample may use without making them. They may use those above them.
LUA_NAMES = {
    "hero": 'reel.spawn { model = "hero.glb", position = { z = -1 }, character = {}, data = {} }',
    "point": POINT,
    "hit": "{ point = reel.vec3(0, 1.5, 0), normal = reel.vec3(0, 1, 0) }",
    **dict.fromkeys(["door", "frame", "nest", "crane", "squid", "rocket", "turret"], BODY),
    **dict.fromkeys(["second_hero", "bird", "lever", "enemy", "killer", "boss", "car"], BODY),
    **dict.fromkeys(["boat", "nozzle", "walker", "monster"], BODY),
    **dict.fromkeys(["eye", "here", "hut", "muzzle", "house_corner", "other_corner"], POINT),
    **dict.fromkeys(["market", "home", "velocity"], POINT),
    **dict.fromkeys(["forward", "direction", "aim"], "reel.vec3(0, 0, -1)"),
    **dict.fromkeys(["position", "at"], PIXEL),
    **dict.fromkeys(["explode", "spawn_enemy", "draw_inventory", "cast_off", "shoot"], NOTHING),
    **dict.fromkeys(["walk", "add_car", "move_drops", "add_drops", "wander", "soak"], NOTHING),
    **dict.fromkeys(["hit_time", "speed", "coins", "score"], "2"),
    **dict.fromkeys(["speech", "name"], '"Robin"'),
    "dt": "1 / 60",
    "springs/position": POINT,
    "Citizen": "{}",
    "BUILDINGS": "{ farm = {} }",
    "ray": "reel.camera.ray { 640, 360 }",
    "terminal": 'reel.open_gui { file = "door.gui" }',
    "radar": 'reel.spawn { model = "console.glb" }',
    "surface": '{ color = "red" }',
    "land": """reel.spawn { terrain = { size = 128, height = 1, layers = {
        { name = "grass" }, { name = "forest" }, { name = "road" } } } }""",
}

# The blocks of a page and a language that another test takes from the page and runs.
RUN_ELSEWHERE = {("docs/installing.md", "cmake"): "tests/cli/test_install.py"}

# Commands that make what a sample needs.
PREPARATIONS = {
    '"range.mega"': ["bake megatexture range.terrain --width 128"],
    "slow.take": ["run walker --ticks 30 --record slow.take"],
    "takes/ more.take": [
        f"run walker --ticks 30 --record {take}" for take in ("takes/one.take", "more.take")
    ],
}

# Pages whose Lua samples are whole games, and get none of those names.
WHOLE_GAMES = {"README", "tutorial", "worlds"}

# Pages whose Lua samples are the parts of one program.
ONE_PROGRAM = {"shooter-tutorial"}

# Lua around a sample that holds the key: what comes before it, and after.
LUA_AROUND = {
    "local function splash(": ("", "reel.after(0.1, function() splash { 9, 9 } end)"),
    "reel.water.": (
        "reel.spawn { size = 60, position = { y = -30 }, water = { grid = { cell = 1 } } }",
        "",
    ),
    "scatter = { {": ("", "reel.spawn { terrain = { size = 64, scatter = scatter } }"),
    "radar:show_canvas": ('reel.draw_canvas("map", { size = 32 })', ""),
    "reel.net.place(": ('reel.net.define("egg") reel.net.share(monster, "egg")', ""),
    'name = "tower"': ("", "edit.tower { floors = 2 }"),
    "hero:set_mixer": ("", 'hero:set_mix("speed", 2)'),
}

# The C variables that a fragment may use without declaring them.
C_NAMES = {
    "error": "reel_error error = {0};",
    "dt": "float dt = 1 / 60.0f;",
    "point": "reel_vec3 point = {1, 1, 0};",
}

C_OPENING = """
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#include <stdio.h>
#include <reel/data.h>
#include <reel/mixer.h>
#include <reel/physics.h>
#include <reel/reel.h>
#include <reel/render.h>
#include <reel/widgets.h>
#include <reel/window.h>
#include <reel/world.h>
// The bytes of the game's state that each fragment has, at `room`.
enum { ROOM = 4096 };
"""

# What `reel run` says of code that is meant for a program of its own.
C_EXCUSED = "is not rewound"


def spawned(name, fields):
    return f"reel_entity {name} = reel_spawn(world, &(reel_entity_def){{{fields}}});"


# C around a fragment that holds the key, as for Lua.
C_AROUND = {
    "fox": (spawned("fox", '.model = "fox.glb"'), ""),
    "hero, ": (spawned("hero", '.model = "hero.glb"'), ""),
    "reel_entity_controller": (
        spawned("entity", ".character = &(reel_character_def){0}")
        + "int unconfirmed = 2; reel_character_input inputs[2] = {0};",
        "",
    ),
    "reel_source_folder(folder)": ('const char *folder = ".";', ""),
    "reel_mixer_create": (
        spawned("figure", '.model = "hero.glb"')
        + """const reel_rig *rig = reel_entity_rig(world, figure);
        reel_mixer_def def = {.start = "Walk"};
        reel_poser *poser = reel_poser_create(NULL, &error);
        reel_mat4 matrices[64];""",
        "",
    ),
    "jump_fields": (
        """typedef struct { float height; reel_color tint; } jump;
        struct { jump jump; } *state = room;""",
        "",
    ),
    "reel_renderer_read": (
        "reel_image *image;",
        "reel_renderer_destroy(renderer); reel_offscreen_destroy(context);",
    ),
    "reel_archive_count": (
        """enum { MOST_UNITS = 4 };
        typedef struct { int gold, unit_count; struct { reel_entity body; } units[4]; } level;""",
        'reel_save_write(world, "one", NULL);',
    ),
    "reel_spring_over": (
        """struct { reel_quat aim; reel_vec3 aim_spin, eye, eye_velocity; } *game = room;
        reel_quat wanted = game->aim = REEL_QUAT_IDENTITY;
        reel_vec3 target = {1, 2, 3};""",
        "",
    ),
    "reel_widgets_feed": (
        """reel_window_def small = {.width = 64, .height = 64};
        reel_window *window = reel_window_open(&small, &error);
        reel_device_event event;
        reel_drawing *drawing = reel_drawing_create();
        reel_vec2 size = {64, 64};
        reel_sky_def sky = {0};
        #define use_elsewhere(event) (void)(event)
        """,
        "reel_window_close(window);",
    ),
}

TITLE_CARTRIDGE = """
#include <reel/cartridge.h>
static void show(reel_retro *retro, void *state) {
    reel_retro_enter(retro, reel_retro_find(retro, "title"));
}
const reel_cartridge cartridge = {4, show, show};
"""

FOREIGN_SHEET = "Rolle,Spoken words,File\nFerryman,Last boat tonight.,x\n"

# A game that draws with each shader.
SHADER_USES = {
    "flash.glsl": """function reel.draw()
        reel.draw_fill {}
        reel.draw_push { shader = "flash.glsl" }
        reel.draw_uniform("flash", 0.8)
        reel.draw_sprite("hero.png", { 0, 0 })
        reel.draw_pop()
    end""",
    "dissolve.glsl": 'reel.spawn { shape = "box", material = "dissolve.material" }',
}

PYTHON_AROUND = {
    "humanoid(": ("from art.humanoid import Outfit, humanoid\nfrom art.shapes import cone", "")
}

# The folders that commands name.
FOLDERS = {
    "mygame": "examples/occlusion",
    "my-game": "examples/translation",
    "walker": "tools/templates/platformer",
}

OUTPUT_FLAGS = {"--output", "-o", "--record", "--screenshot", "--sound", "--trace"}

# Outside the long run, a block with such a command has only its flags and folders checked.
COSTLY_COMMANDS = r"games/|\b(bake|sprites|gba|sound)\b"
# The same holds for these in any run: the tests of online play choose their own ports.
ONLINE_COMMANDS = r"--host|--join|\bserve\b"

# A command that is not `reel` builds or installs, so it is not run. A file must have what it names.
OTHER_COMMANDS = [
    (r"^cc main.c .*pkg-config", "tests/cli/test_install.py", "pkg-config"),
    (r"^[\w-]+/play$", "tests/cli/test_pack.py", r"\\bplay\\b"),
    (r"^make (\w[\w-]*)", "Makefile", r"(?m)^\1:"),
    (r"^ninja -C build (\w+)", "cmake/generate.cmake", r"add_custom_target\(\1 "),
    (r"^sudo apt install (\S+)$", "scripts/packages.txt", r"\1"),
    (r"ctest .* -R (\w+)", "tests/CMakeLists.txt", r"\1"),
]


def cheaper(words):
    """Flags that make a command take less time, and that replace its own."""
    return {
        ("bake", "ao"): ["--samples", 2],
        ("bake", "megatexture"): ["--width", 128],
        ("sprites", words[1]): ["--density", 4],
        ("soak", words[1]): ["--seeds", 1, "--ticks", 10],
    }.get(tuple(words[:2]), [])
