"""What the public headers declare."""

from dataclasses import dataclass, field
from typing import Iterator


@dataclass(frozen=True)
class Place:
    """A position in a header."""

    file: str
    line: int
    column: int


class HeaderError(Exception):
    """A header breaks a rule. Reads `file:line:column: cause`."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(f"{place.file}:{place.line}:{place.column}: {cause}")


@dataclass
class Doc:
    """A `///` comment: its prose, and the tags that end it."""

    text: str = ""
    tags: list[tuple[str, str]] = field(default_factory=list)

    def has(self, tag: str) -> bool:
        return any(name == tag for name, _ in self.tags)

    def value(self, tag: str) -> str:
        return next((value for name, value in self.tags if name == tag), "")

    def words(self, tag: str) -> list[str]:
        """The words after every use of a tag."""
        values = [value for name, value in self.tags if name == tag]
        return " ".join(values).replace(",", " ").split()


@dataclass(frozen=True)
class CType:
    """A type: `lengths` are the sizes of a fixed array, and `opaque` marks one not looked into."""

    base: str
    pointers: int = 0
    const: bool = False
    lengths: tuple[str, ...] = ()
    opaque: bool = False

    def __str__(self) -> str:
        text = ("const " if self.const else "") + self.base
        stars = " " + "*" * self.pointers if self.pointers else ""
        return text + stars + "".join(f"[{length}]" for length in self.lengths)


@dataclass
class Declaration:
    """A public name. `source` is its C text, without a body."""

    name: str
    place: Place
    doc: Doc
    source: str = ""


@dataclass
class Variable(Declaration):
    """A field or a parameter."""

    type: CType = CType("void")


@dataclass
class Struct(Declaration):
    fields: list[Variable] = field(default_factory=list)

    @property
    def is_def(self) -> bool:
        return self.name.endswith("_def")

    @property
    def is_handle(self) -> bool:
        shape = [(member.name, member.type) for member in self.fields]
        return shape == [("id", CType("uint64_t"))]


@dataclass
class Enum(Declaration):
    values: list[Declaration] = field(default_factory=list)

    def choices(self) -> list[tuple[str, Declaration]]:
        """The values that Lua and data files can name, with those names."""
        return [
            (value.name.removeprefix(self.name.upper() + "_").lower(), value)
            for value in self.values
            if not value.doc.has("c_only") and value.name != self.name.upper() + "_COUNT"
        ]


@dataclass
class Alias(Declaration):
    type: CType = CType("void")


@dataclass
class Function(Declaration):
    result: CType = CType("void")
    parameters: list[Variable] = field(default_factory=list)


@dataclass
class Header:
    name: str
    doc: Doc
    declarations: list[Declaration]
    includes: list[str]

    def structs(self) -> Iterator[Struct]:
        return (item for item in self.declarations if isinstance(item, Struct))

    def functions(self) -> Iterator[Function]:
        return (item for item in self.declarations if isinstance(item, Function))


class Api:
    """All the headers, with their types by name."""

    def __init__(self, headers: list[Header]) -> None:
        self.headers = headers
        everything = [item for header in headers for item in header.declarations]
        self.structs = {item.name: item for item in everything if isinstance(item, Struct)}
        self.enums = {item.name: item for item in everything if isinstance(item, Enum)}
        self.aliases = {item.name: item.type for item in everything if isinstance(item, Alias)}
