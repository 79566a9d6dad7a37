"""Plain readers and writers of PNG and GLB, which share no code with the engine."""

import json
import struct
import zlib


def _predict(kind, left, above, corner):
    if kind < 4:
        return (0, left, above, (left + above) // 2)[kind]
    return min((left, above, corner), key=lambda value: abs(left + above - corner - value))


def _chunks(data):
    at = 8
    while at < len(data):
        (size,) = struct.unpack_from(">I", data, at)
        yield data[at + 4 : at + 8], data[at + 8 : at + 8 + size]
        at += size + 12


def decode_png(data):
    """The rows of an 8-bit colour PNG, as lists of (red, green, blue, alpha)."""
    width, height, _, color_type = struct.unpack(">IIBB", data[16:26])
    size = {2: 3, 6: 4}[color_type]
    packed = zlib.decompress(b"".join(body for kind, body in _chunks(data) if kind == b"IDAT"))
    stride = width * size + 1
    rows = [[0] * (size + stride)]
    for start in range(0, height * stride, stride):
        row, above, kind = [0] * size, rows[-1], packed[start]
        for at, byte in enumerate(packed[start + 1 : start + stride]):
            row.append((byte + _predict(kind, row[at], above[at + size], above[at])) % 256)
        rows.append(row)
    return [
        [(*row[at : at + size], 255)[:4] for at in range(size, len(row), size)] for row in rows[1:]
    ]


def write_png(path, width, height, pixel_at):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    rows = (
        b"\0" + b"".join(bytes((*pixel_at(x, y), 255)[:4]) for x in range(width))
        for y in range(height)
    )
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(b"".join(rows)))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + body + chunk(b"IEND", b""))
    return path


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20 : 20 + size])
        self.binary = data[28 + size :]

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.binary[view["byteOffset"] :][: view["byteLength"]]

    def array(self, index):
        accessor = self.json["accessors"][index]
        code = {5123: "H", 5125: "I", 5126: "f"}[accessor["componentType"]]
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        return list(struct.iter_unpack(f"<{width}{code}", self.view(accessor["bufferView"])))

    def image(self, use):
        image = self.json["images"][self.json["textures"][use["index"]]["source"]]
        return decode_png(self.view(image["bufferView"]))

    def primitives(self):
        return [primitive for mesh in self.json["meshes"] for primitive in mesh["primitives"]]

    def triangles(self, *names):
        """Each triangle's corners, as tuples of these attributes."""
        for primitive in self.primitives():
            vertices = list(zip(*(self.array(primitive["attributes"][name]) for name in names)))
            corners = [vertices[index] for (index,) in self.array(primitive["indices"])]
            yield from zip(corners[0::3], corners[1::3], corners[2::3])
