"""reader_costs.py [WORD...]: times each reader on an input and on ten times as much.

It prints the table of docs/benchmarks.md#readers, or the rows that hold a WORD.
"""

import os
import sys
import tempfile
from pathlib import Path

import big_files as big
from big_files import each
from support import REEL

CELL = "<row><c><v>@</v></c></row>"
DIALOGUE = "Conversation,ID,Character,Line,Next\n"

# What grows, the file, the smaller count, and the content for a count.
INPUTS = [
    ("data entries, read by Lua", "big.data", 20000, lambda n: each(n, "item a@ 1 2\n")),
    ("scene entities", "big.scene", 10000, lambda n: each(n, 'entity "e@" { position @ 0 0 }\n')),
    (
        "scene prefabs",
        "big.scene",
        10000,
        lambda n: {
            "big.scene": "entity { prefab p.scene }\n" * n,
            "p.scene": "entity { shape box }",
        },
    ),
    (
        "properties of each of 200 entities",
        "big.scene",
        100,
        lambda n: f"entity {{ properties {{ {each(n, 'p@ 1;')} }} }}\n" * 200,
    ),
    (
        "scene files",
        "big.scene",
        1000,
        lambda n: {"big.scene": each(n, "entity { prefab @.scene }\n")}
        | {f"{i}.scene": f'entity "e{i}" {{}}' for i in range(n)},
    ),
    (
        "terrain strokes",
        "big.terrain",
        30000,
        lambda n: "size 64 64\n" + "strokes { radius 1; amount 0.001 }\n" * n,
    ),
    (
        "mixer motions",
        "big.mixer",
        100,
        lambda n: big.mixer(each(n, "motion m@ c0\ntransition m@ m0 {}\n")),
    ),
    ("material terms", "big.material", 200000, lambda n: f'stage {{ alpha "{"time+" * n}1" }}'),
    ("track points", "big.track", 400, big.track),
    ("input commands", "big.input", 50000, lambda n: each(n, "at @; tap key:a\n")),
    (
        "GUI windows",
        "big.gui",
        1600,
        lambda n: big.window(
            each(n, 'windowDef w@ { text "gui::v@" onAction { set "w@::text" "x" } }\n')
        ),
    ),
    (
        "GUI macros",
        "big.gui",
        6000,
        lambda n: each(n, "#define M@ 1\n")
        + big.window("onAction {" + each(n, "set visible M@;\n") + "}"),
    ),
    ("Lua lines", "big.lua", 10000, lambda n: "local t = {}\n" + each(n, "t[@] = 1\n")),
    ("glTF meshes", "big.gltf", 5000, big.gltf_meshes),
    ("glTF clips", "big.gltf", 5000, big.gltf_clips),
    ("glTF nodes in a chain", "big.gltf", 20000, big.gltf_chain),
    ("BVH joints", "big.bvh", 1600, lambda n: big.bvh(n, 10)),
    ("BVH frames", "big.bvh", 50000, lambda n: big.bvh(1, n)),
    ("MD5 vertices", "big.md5mesh", 50000, lambda n: big.md5_mesh(vertices=n)),
    ("MD5 frames", "big.md5anim", 50000, big.md5_clip),
    ("PNG rows of 4,096", "big.png", 400, lambda n: big.png(4096, n)),
    ("MIDI notes", "big.mid", 200000, lambda n: big.midi(n, 1)),
    ("BMFont glyphs", "big.fnt", 15000, big.bmfont),
    (
        "Tiled objects",
        "big.tmx",
        10000,
        lambda n: big.tmx(
            "<objectgroup>" + each(n, '<object id="@" x="@" y="0"/>') + "</objectgroup>"
        ),
    ),
    (
        "Tiled properties",
        "big.tmx",
        10000,
        lambda n: big.tmx(
            "<properties>" + each(n, '<property name="p@" value="1"/>') + "</properties>"
        ),
    ),
    ("Tiled rows of 4,096", "big.tmx", 400, lambda n: big.tmx_layer(4096, n)),
    ("CSV rows", "big.csv", 100000, lambda n: each(n, "a@,1.5,b\n")),
    ("XLSX rows", "big.xlsx", 30000, lambda n: big.xlsx(each(n, CELL))),
    (
        "dialogue lines",
        "big.dialogue",
        5000,
        lambda n: DIALOGUE
        + "".join(f"talk,{i + 1},Ann,Hello {i},{i // 2 + 1}\n" for i in range(n)),
    ),
    (
        "dialogue conversations",
        "big.dialogue",
        5000,
        lambda n: DIALOGUE + each(n, "c@,1,Ann@,Hello @,\n"),
    ),
    ("PO messages", "big.po", 20000, lambda n: each(n, 'msgid "a@"\nmsgstr "b"\n')),
]


def seconds(name, content, repeats):
    with tempfile.TemporaryDirectory() as folder:
        path = big.write(Path(folder, "game"), name, content)
        environment = os.environ | {"ALSOFT_DRIVERS": "null", "REEL_SAVE_DIR": f"{folder}/saves"}
        runs = [big.read(REEL, path, environment) for _ in range(repeats)]
    if runs[0].status != 0:
        raise ValueError(runs[0].errors[:300])
    return min(run.seconds for run in runs)


def main():
    print("| Input | Count | ms | Ten times as much, ms | Ratio |\n| --- | --- | --- | --- | --- |")
    for label, name, count, make in INPUTS:
        if sys.argv[1:] and not any(word in label for word in sys.argv[1:]):
            continue
        try:
            start = seconds(name, make(3), 3)
            small = max(seconds(name, make(count), 3) - start, 0.001)
            large = seconds(name, make(10 * count), 1) - start
            print(
                f"| {label} | {count:,} | {small * 1000:.0f} | "
                f"{large * 1000:,.0f} | {large / small:.0f} |",
                flush=True,
            )
        except ValueError as problem:
            print(f"| {label} | refused: {problem} |", flush=True)


if __name__ == "__main__":
    main()
