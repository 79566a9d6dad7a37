"""`python3 -m generator.check_api PROJECT REEL LIST`: checks or rewrites the list of the API."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from .__main__ import generate, write_file
from .api_list import differences, list_api, list_text
from .model import HeaderError
from .parser import read_api

EDITOR_NAMES = 'for name in pairs(edit) do print("editor edit." .. name) end'


def editor_names(program: Path) -> str:
    with tempfile.TemporaryDirectory() as game:
        words = [str(program), "edit", game, "--run", EDITOR_NAMES]
        return subprocess.check_output(words, text=True, stderr=subprocess.DEVNULL)


def current_facts(project: Path, program: Path) -> list[str]:
    commands = subprocess.check_output([program, "manual", "list"], text=True)
    stubs = generate("code", project)["reel.d.lua"]
    return list_api(read_api(project / "include/reel"), stubs, commands + editor_names(program))


def main() -> int:
    parser = argparse.ArgumentParser(prog="generator.check_api", description=__doc__)
    parser.add_argument("project", type=Path, help="the folder that holds include/ and src/")
    parser.add_argument("program", type=Path, help="the reel program")
    parser.add_argument("list", type=Path, help="the recorded list")
    parser.add_argument("--write", action="store_true", help="record the API as it is now")
    arguments = parser.parse_args()
    try:
        facts = current_facts(arguments.project, arguments.program)
        if arguments.write:
            write_file(arguments.list, list_text(facts))
        problem = differences(arguments.list.read_text("utf-8"), facts)
    except (HeaderError, OSError, subprocess.CalledProcessError) as error:
        problem = str(error)
    if problem:
        print(f"{arguments.list}:\n{problem}", file=sys.stderr)
    return 1 if problem else 0


if __name__ == "__main__":
    sys.exit(main())
