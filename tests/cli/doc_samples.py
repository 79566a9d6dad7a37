"""Finds the fenced blocks of the docs."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

PAGES = [
    Path("README.md"),
    *sorted(Path("docs").rglob("*.md")),
    *sorted(Path().glob("games/*/*.md")),
]
# The generator writes these from the headers, and their blocks are signatures.
GENERATED = Path("docs/reference")
FENCE = re.compile(r"(?ms)^ *(`{3,}|~{3,}) *(\S*) *(\S*)[^\n]*\n(.*?)^ *\1")


@dataclass
class Sample:
    page: Path
    line: int
    language: str
    # The file that it is, if the fence names one, as in ```c rifle.weapon
    file: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"


def samples_of(page):
    text = Path(page).read_text(encoding="utf-8")
    return [
        Sample(
            Path(page),
            text.count("\n", 0, found.start()) + 1,
            found[2],
            found[3],
            textwrap.dedent(found[4]),
        )
        for found in FENCE.finditer(text)
    ]


def all_samples():
    return [sample for page in PAGES if page.parent != GENERATED for sample in samples_of(page)]
