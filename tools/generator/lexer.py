"""Splits a header into tokens, each with the `///` comment above it."""

import re
from dataclasses import dataclass

from .model import Doc, HeaderError, Place

TAGS = set("c_only count default index list lua maybe namespace optional range unit".split())

TOKEN = re.compile(
    r"""(?P<doc>///[^\n]*)
      | (?P<skip>//[^\n]*|/\*.*?\*/|\s+)
      | (?P<directive>\#(?:\\\n|[^\n])*)
      | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | \w+ | \.\.\. | .""",
    re.VERBOSE | re.DOTALL,
)


@dataclass
class Token:
    text: str
    place: Place
    offset: int
    doc: Doc | None

    @property
    def is_name(self) -> bool:
        return self.text.isidentifier()


def parse_doc(lines: list[str], place: Place) -> Doc:
    text = "\n".join(line[3:].removeprefix(" ").rstrip() for line in lines)
    prose, *parts = re.split(r"(?<!\S)@(\w+)", text)
    tags = [(name, " ".join(value.split())) for name, value in zip(parts[::2], parts[1::2])]
    for name, _ in tags:
        if name not in TAGS:
            raise HeaderError(place, f"unknown tag @{name} (known: {', '.join(sorted(TAGS))})")
    return Doc(prose.strip(), tags)


def tokenize(file: str, text: str) -> list[Token]:
    tokens = []
    comment: list[str] = []
    comment_place = Place(file, 1, 1)
    line, line_start = 1, 0
    for match in TOKEN.finditer(text):
        place = Place(file, line, match.start() - line_start + 1)
        if match.lastgroup == "doc":
            if not comment:
                comment_place = place
            comment.append(match.group())
        elif match.lastgroup != "skip":
            doc = parse_doc(comment, comment_place) if comment else None
            tokens.append(Token(match.group(), place, match.start(), doc))
            comment = []
        if "\n" in match.group():
            line += match.group().count("\n")
            line_start = match.start() + match.group().rindex("\n") + 1
    return tokens
