"""The command line: `python3 -m generator code HEADERS OUTPUT`, run from tools/."""

import argparse
import sys
from pathlib import Path

from .fields import fields_header, fields_source
from .model import Api, HeaderError
from .parser import read_api


def code_files(api: Api) -> dict[str, str]:
    files = {f"fields/{header.name}.c": fields_source(api, header) for header in api.headers}
    return files | {"reel_fields.h": fields_header(api)}


def write_if_changed(path: Path, text: str) -> None:
    """Leaves a current file alone, so that nothing that depends on it is built again."""
    if path.exists() and path.read_text("utf-8") == text:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_text(text, "utf-8")
    partial.replace(path)


def main() -> int:
    parser = argparse.ArgumentParser(prog="generator", description=__doc__)
    parser.add_argument("what", choices=["code"])
    parser.add_argument("headers", type=Path, help="the folder of the public headers")
    parser.add_argument("output", type=Path, help="the folder to write to")
    arguments = parser.parse_args()
    try:
        for name, text in code_files(read_api(arguments.headers)).items():
            write_if_changed(arguments.output / name, text)
    except (HeaderError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
