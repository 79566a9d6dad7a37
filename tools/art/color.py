"""Colours. A palette names them in sRGB; meshes hold them in linear light, as glTF does."""

from art.maths import Vec

WHITE = Vec(1, 1, 1)


def rgb(text: str) -> Vec:
    """The linear colour of "#rrggbb"."""
    channels = [byte / 255 for byte in bytes.fromhex(text.removeprefix("#"))]
    if len(channels) != 3:
        raise ValueError(f"{text!r} is not a colour such as '#80c040'")
    return Vec(*(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels))
