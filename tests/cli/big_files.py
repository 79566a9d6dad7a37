"""Files of any size for each reader, for test_limits.py and reader_costs.py."""

import base64
import io
import json
import math
import resource
import shutil
import struct
import subprocess
import tempfile
import zipfile
import zlib
from collections import namedtuple

# The Lua that reads each kind of file in a game. `reel inspect` reads the others.
LOADERS = {
    ".scene": "reel.load_scene(FILE)",
    ".track": "reel.track.load(FILE)",
    ".surfaces": "reel.surface.load(FILE)",
    ".car": "reel.spawn { model = 'car.glb', vehicle_file = FILE }",
    ".lua": "require('big')",
    ".txt": "reel.read_text(FILE)",
    ".data": "assert(reel.parse_data(reel.read_text(FILE), FILE))",
    ".dialogue": "reel.dialogue.load(FILE)",
    ".r16": "reel.spawn { terrain = { height_map = FILE } }",
    ".reel": "",
    ".columns": "reel.dialogue.load('big.csv')",
}

BUILT_IN_SURFACES = 20

Run = namedtuple("Run", "status errors seconds megabytes")


def child_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def read(reel, path, environment):
    """Has `reel` read a file, and gives its processor time and its most resident memory."""
    loader = LOADERS.get(path.suffix)
    if path.suffix == ".car":
        shutil.copy("examples/vehicle/car.glb", path.parent)
    if path.suffix == ".input":
        (path.parent / "main.lua").write_text("")
        command = ["run", path.parent, "--headless", "--ticks", 1, "--input", path]
    elif path.suffix == ".map":
        (path.parent / "nothing.lua").write_text("")
        command = ["edit", path, "--script", path.parent / "nothing.lua"]
    elif loader is None:
        command = ["inspect", path]
    else:
        (path.parent / "main.lua").write_text(f"local FILE = '{path.name}'\n{loader}")
        command = ["run", path.parent, "--headless", "--ticks", 1, "--threads", 1]
    # A child of this process would start with its resident memory, which may hold a large file.
    with tempfile.NamedTemporaryFile("r") as costs:
        words = [
            "time",
            "-q",
            "-f",
            "%M",
            "-o",
            costs.name,
            "timeout",
            "-s",
            "KILL",
            "120",
            reel,
            *map(str, command),
        ]
        before = child_seconds()
        done = subprocess.run(
            words, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        seconds = child_seconds() - before
        errors = done.stderr.decode(errors="replace")
        return Run(done.returncode, errors, seconds, int(costs.read()) / 1024)


def write(folder, name, content):
    """`content` is text or bytes, or several such files by name. Gives the path of `name`."""
    folder.mkdir(parents=True, exist_ok=True)
    for file, data in (content if isinstance(content, dict) else {name: content}).items():
        (folder / file).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / name


def each(count, line):
    return "".join(line.replace("@", str(i)) for i in range(count))


def nest(count, opening, closing, inside=""):
    return opening * count + inside + closing * count


def png(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes((width + 1) * height)))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


def wav(frames, channels=1):
    shape = struct.pack("<IHHIIHH", 16, 1, channels, 8000, 16000 * channels, 2 * channels, 16)
    samples = bytes(2 * frames * channels)
    body = b"WAVEfmt " + shape + b"data" + struct.pack("<I", len(samples)) + samples
    return b"RIFF" + struct.pack("<I", len(body)) + body


def midi(notes, beats=0):
    """`beats` of a second each pass before the end."""
    wait = bytes([0x80 | beats >> 14, 0x80 | beats >> 7 & 127, beats & 127])
    track = b"\0\xff\x51\3\x0f\x42\x40" + b"\0\x90\x40\x40" * notes + wait + b"\xff\x2f\0"
    return (
        b"MThd" + struct.pack(">IHHH", 6, 0, 1, 1) + b"MTrk" + struct.pack(">I", len(track)) + track
    )


def gltf(**members):
    return json.dumps({"asset": {"version": "2.0"}} | members, separators=(",", ":"))


def gltf_extras(text):
    return '{"asset":{"version":"2.0"},"extras":' + text + "}"


TRIANGLE = {
    "buffers": [{"byteLength": 36, "uri": "data:;base64," + "A" * 48}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
}


def gltf_meshes(count):
    return gltf(
        accessors=[{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}] * count,
        materials=[{"name": f"m{i}"} for i in range(count)],
        meshes=[
            {"primitives": [{"attributes": {"POSITION": i}, "material": i}]} for i in range(count)
        ],
        nodes=[{"mesh": i, "name": f"n{i}"} for i in range(count)],
        **TRIANGLE,
    )


def gltf_clips(count):
    accessors = [
        {"bufferView": 0, "componentType": 5126, "count": 1, "type": kind}
        for kind in ("SCALAR", "VEC3")
    ]
    channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
    clip = {"samplers": [{"input": 0, "output": 1}], "channels": [channel]}
    clips = [clip | {"name": f"c{i}"} for i in range(count)]
    return gltf(accessors=accessors, nodes=[{}], animations=clips, **TRIANGLE)


def gltf_chain(count):
    return gltf(nodes=[{"children": [i + 1]} for i in range(count - 1)] + [{}])


def bvh(joints, frames):
    children = each(joints - 1, "JOINT j@\n{ OFFSET 0 1 0 }\n")
    root = f"HIERARCHY\nROOT hips\n{{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n{children}}}\n"
    return root + f"MOTION\nFrames: {frames}\nFrame Time: 0.01\n" + "1\n" * frames


def md5_mesh(joints=1, meshes=1, vertices=3, weights=1):
    mesh = (
        f"mesh {{\nnumverts {vertices}\n{each(vertices, f'vert @ ( 0 0 ) 0 {weights} ')}\n"
        f"numtris 1\ntri 0 0 1 2\nnumweights {weights}\n"
        f"{each(weights, 'weight @ 0 1 ( 0 0 0 ) ')}}}\n"
    )
    bones = each(joints, '"j@" -1 ( 0 0 0 ) ( 0 0 0 )\n')
    sizes = f'MD5Version 10\ncommandline ""\nnumJoints {joints}\nnumMeshes {meshes}\n'
    return sizes + f"joints {{\n{bones}}}\n" + mesh * meshes


def md5_clip(frames):
    return (
        f'MD5Version 10\ncommandline ""\nnumFrames {frames}\nnumJoints 1\nframeRate 24\n'
        'numAnimatedComponents 1\nhierarchy { "a" -1 1 0 }\nbaseframe { ( 0 0 0 ) ( 0 0 0 ) }\n'
    ) + each(frames, "frame @ { 1 }\n")


def tmx(inside):
    sizes = 'width="1" height="1" tilewidth="8" tileheight="8"'
    return f'<map orientation="orthogonal" {sizes}>{inside}</map>'


def tmx_layer(columns, rows, count=1):
    cells = base64.b64encode(zlib.compress(bytes(4 * columns * rows), 1)).decode()
    data = f'<data encoding="base64" compression="zlib">{cells}</data>'
    return tmx(f'<layer width="{columns}" height="{rows}">{data}</layer>' * count)


def tmx_sets(count, tiles=1):
    sets = "".join(
        f'<tileset firstgid="{1 + i * tiles}" tilewidth="1" tileheight="1" tilecount="{tiles}" '
        f'columns="1024"><image source="page.png"/></tileset>'
        for i in range(count)
    )
    return {"big.tmx": tmx(sets), "page.png": png(1, 1)}


def bmfont(glyphs=1, page=0):
    head = 'info size=8\ncommon lineHeight=8\npage id=0 file="page.png"\n'
    head += "".join(f'page id={i} file="page.png"\n' for i in range(1, page + 1))
    lines = each(
        glyphs, "char id=@ x=0 y=0 width=1 height=1 xadvance=1\nkerning first=@ second=0 amount=1\n"
    )
    return {"big.fnt": head + lines, "page.png": png(1, 1)}


def bmfont_xml(inside):
    head = '<font><common lineHeight="8"/><page id="0" file="page.png"/>'
    glyph = '<char id="65" x="0" y="0" width="1" height="1" xadvance="1"/>'
    return {"big.fnt": head + glyph + inside + "</font>", "page.png": png(1, 1)}


def xlsx(rows, sheets=1):
    parts = {
        "xl/workbook.xml": "<workbook>" + each(sheets, '<sheet name="s@" id="a"/>') + "</workbook>",
        "xl/_rels/workbook.xml.rels": '<all><Relationship Id="a" Target="sheet.xml"/></all>',
        "xl/sheet.xml": f"<sheet>{rows}</sheet>",
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


def window(inside):
    return f"windowDef Desktop {{ rect 0, 0, 640, 480\n{inside}\n}}"


def gui_includes(depth):
    files = {f"{i}.gui": f'#include "{i + 1}.gui"' for i in range(1, depth)}
    return files | {"big.gui": '#include "1.gui"', f"{depth}.gui": window("")}


def gui_macros(depth):
    chain = "".join(f"#define M{i} M{i + 1}\n" for i in range(1, depth))
    return f"{chain}#define M{depth} 1\n" + window("visible M1")


def prefabs(depth):
    files = {f"{i}.scene": f"entity {{ prefab {i + 1}.scene }}" for i in range(1, depth)}
    return files | {"big.scene": "entity { prefab 1.scene }", f"{depth}.scene": "entity {}"}


def track(points):
    angles = (2 * math.pi * i / points for i in range(points))
    radius = 1000
    return "".join(
        f"point {{ position {radius * math.cos(a):.3f} 0 {radius * math.sin(a):.3f} }}\n"
        for a in angles
    )


def mixer(text):
    return {"big.mixer": "model one.gltf\n" + text, "one.gltf": gltf_clips(1)}


def crowd(count):
    """A scene that spawns `count` entities, a thousand from each prefab."""
    whole, rest = divmod(count, 1000)
    text = "entity { prefab part.scene }\n" * whole + "entity {}\n" * rest
    return {"big.scene": text, "part.scene": "entity {\n" + "entity {}\n" * 999 + "}"}


def padded(files, name, size):
    return files | {name: files[name].ljust(size)}
