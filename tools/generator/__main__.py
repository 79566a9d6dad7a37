"""The command line: `python3 -m generator code|docs PROJECT OUTPUT`, run from tools/."""

import argparse
import sys
from pathlib import Path

from .bindings import bindings_source
from .calls import read_calls
from .fields import fields_header, fields_source
from .model import HeaderError
from .parser import read_api
from .reference import Reference
from .stubs import stubs_source
from .sugar import read_topics, taken_labels


def generate(what: str, project: Path) -> dict[str, str]:
    api = read_api(project / "include/reel")
    topics = read_topics(project / "src/script/lua")
    calls = read_calls(api, taken_labels(topics))
    if what == "docs":
        return Reference(api, calls, topics).files()
    files = {f"fields/{header.name}.c": fields_source(api, header) for header in api.headers}
    return files | {
        "reel_fields.h": fields_header(api),
        "bindings.c": bindings_source(api, calls),
        "reel.d.lua": stubs_source(api, calls, topics),
    }


def is_current(path: Path, text: str) -> bool:
    return path.exists() and path.read_text("utf-8") == text


def write_file(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_text(text, "utf-8")
    partial.replace(path)


def update(output: Path, files: dict[str, str], only_check: bool) -> int:
    """Leaves current files alone, so that nothing that depends on them is built again."""
    wanted = {output / name: text for name, text in files.items()}
    stale = [path for path, text in wanted.items() if not is_current(path, text)]
    left_over = sorted(set(output.glob("reference/*.md")) - set(wanted))
    if only_check:
        for path in stale + left_over:
            print(f"{path}: out of date; run `ninja -C build reference`", file=sys.stderr)
        return 1 if stale or left_over else 0
    for path in stale:
        write_file(path, wanted[path])
    for path in left_over:
        path.unlink()
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="generator", description=__doc__)
    parser.add_argument("what", choices=["code", "docs"])
    parser.add_argument("project", type=Path, help="the folder that holds include/ and src/")
    parser.add_argument("output", type=Path, help="the folder to write to")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    arguments = parser.parse_args()
    try:
        files = generate(arguments.what, arguments.project)
        return update(arguments.output, files, arguments.check)
    except (HeaderError, OSError) as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
