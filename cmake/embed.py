"""embed.py SYMBOL INPUT OUTPUT: writes a C file that holds the bytes of INPUT."""

import sys
from pathlib import Path

BYTES_PER_LINE = 24


def c_source(symbol: str, data: bytes) -> str:
    """A string literal, which compilers read far faster than a list of numbers."""
    lines = [
        '"' + "".join(f"\\{byte:03o}" for byte in data[start : start + BYTES_PER_LINE]) + '"'
        for start in range(0, len(data), BYTES_PER_LINE)
    ]
    literal = "\n".join(lines) or '""'
    return (
        f'#include "{symbol}.h"\n'
        f"const size_t {symbol}_size = {len(data)};\n"
        f"const char {symbol}[] =\n{literal};\n"
    )


def main() -> None:
    symbol, source, output = sys.argv[1:]
    draft = Path(f"{output}.new")
    draft.write_text(c_source(symbol, Path(source).read_bytes()), encoding="ascii")
    draft.replace(output)


if __name__ == "__main__":
    main()
