"""Reads the annotated part of the Lua API that is written by hand, in src/script/lua."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from .model import HeaderError, Place

PUBLIC_FUNCTION = re.compile(r"function (reel\.[\w.]+|[A-Z]\w*:\w+)\((.*?)\)")
PUBLIC_CLASS = re.compile(r"---@(class|alias) reel\.")


@dataclass
class Entry:
    """A `---` comment, and the function or class that it stands above."""

    comment: list[str]
    name: str = ""
    parameters: str = ""

    @property
    def prose(self) -> str:
        return " ".join(line[3:].strip() for line in self.comment if not line.startswith("---@"))

    def tags(self, tag: str) -> list[str]:
        start = f"---@{tag} "
        return [line.removeprefix(start) for line in self.comment if line.startswith(start)]

    @property
    def is_function(self) -> bool:
        return "." in self.name or ":" in self.name

    @property
    def label(self) -> str:
        return self.name.lower()


@dataclass
class Topic:
    """One file: its opening comment, and its public names."""

    name: str
    prose: str
    entries: list[Entry] = field(default_factory=list)


def read_topic(path: Path) -> Topic:
    lines = path.read_text("utf-8-sig").splitlines()
    opening = [line for line in lines[: lines.index("")] if line.startswith("-- ")]
    topic = Topic(path.name.split(".")[0], " ".join(line[3:] for line in opening))
    comment: list[str] = []
    for number, line in enumerate(lines + [""], 1):
        if line.startswith("---"):
            comment.append(line)
            continue
        entry = None
        if function := PUBLIC_FUNCTION.match(line):
            entry = Entry(comment, function[1], function[2])
        elif any(PUBLIC_CLASS.match(text) for text in comment):
            variable = re.match(r"local ([A-Z]\w*)", line)
            entry = Entry(comment, variable[1] if variable else "")
        if entry and not entry.prose:
            cause = f"'{entry.name}' has no --- comment above it"
            raise HeaderError(Place(str(path), number, 1), cause)
        topic.entries += [entry] if entry else []
        comment = []
    return topic


def read_topics(folder: Path) -> list[Topic]:
    topics = [read_topic(path) for path in sorted(folder.glob("*.lua"))]
    return [topic for topic in topics if topic.entries]


def taken_labels(topics: list[Topic]) -> set[str]:
    return {entry.label for topic in topics for entry in topic.entries} | {"entity.data"}
