"""Lists the public API, one fact a line, and compares it with the list that was recorded."""

import re
from typing import Iterator

from .model import Alias, Api, Declaration, Enum, Function, Struct, Variable

HEADING = "# The public API. `ninja -C build api` writes this file; see docs/contributing.md."
# These are meant to rise.
VERSIONS = ("_VERSION", "_FORMAT")


def plain(source: str) -> str:
    return " ".join(re.sub(r"//.*|\\\n", " ", source).split())


def type_of(variable: Variable) -> str:
    return variable.source if variable.type.opaque else str(variable.type)


def field_fact(field: Variable) -> str:
    tags = (tag for tag in ("default", "unit") if field.doc.has(tag))
    return type_of(field) + "".join(f", {tag} {field.doc.value(tag)}" for tag in tags)


def enum_facts(enum: Enum) -> Iterator[str]:
    base, step = "", 0
    for value in enum.values:
        if given := re.search(rf"\b{value.name} = ([^,}}]+)", plain(enum.source)):
            base, step = given[1].strip() + " + ", 0
        is_count = value.name.endswith("_COUNT")
        yield value.name + ("" if is_count else f" = {base}{step}".removesuffix(" + 0"))
        step += 1


def c_facts(item: Declaration) -> Iterator[str]:
    """Fields and values have their places, since initialisers and stored numbers rely on them."""
    if isinstance(item, Function):
        types = ", ".join(type_of(parameter) for parameter in item.parameters)
        yield f"{item.name}({types}): {item.result}"
    elif isinstance(item, Struct):
        yield f"struct {item.name}"
        for place, field in enumerate(item.fields, 1):
            yield f"{item.name}.{field.name} #{place}: {field_fact(field)}"
    elif isinstance(item, Enum):
        yield f"enum {item.name}"
        yield from enum_facts(item)
    elif isinstance(item, Alias) or not item.name.endswith(VERSIONS):
        yield plain(item.source)
    else:
        yield f"#define {item.name}"


def without_prose(text: str, word_count: int) -> str:
    """The first words of an annotation. Spaces in brackets, or after a colon or bar, part none."""
    depth = 0
    for at, character in enumerate(text):
        depth += (character in "([{<") - (character in ")]}>")
        if (
            character == " "
            and depth == 0
            and text[at - 1] not in ":|,"
            and text[at + 1 :][:1] != "|"
        ):
            word_count -= 1
            if word_count == 0:
                return text[:at]
    return text


def lua_block_facts(block: str) -> Iterator[str]:
    """`block` is one declaration of the editor stubs. Prose is dropped."""
    block = re.sub(r" # .*", "", block)
    if owner := re.search(r"(?m)^---@(?:class|alias) (\S+)(.*)", block):
        yield owner[1] + owner[2]
        for member in re.findall(r"(?m)^---(?:@field|\|) (.*)", block):
            yield f"{owner[1]} {without_prose(member, 2)}"
    last = block.splitlines()[-1]
    if not last.startswith(("-", "local")):
        name = re.match(r"(?:function )?([^( ]+)", last)
        tags = re.findall(r"(?m)^---@(param|return|type) (.*)", block)
        assert name
        facts = [f"{tag} {without_prose(text, 1 + (tag == 'param'))}" for tag, text in tags]
        yield "; ".join([name[1]] + facts)


def list_api(api: Api, stubs: str, printed: str) -> list[str]:
    """`printed` has the lines that the program itself gives."""
    facts = [
        f"c {header.name}.h {fact}"
        for header in api.headers
        for item in header.declarations
        for fact in c_facts(item)
    ]
    facts += [f"lua {fact}" for block in stubs.split("\n\n") for fact in lua_block_facts(block)]
    return sorted(set(facts + printed.splitlines()))


def list_text(facts: list[str]) -> str:
    return "\n".join([HEADING] + facts) + "\n"


def differences(recorded: str, facts: list[str]) -> str:
    """What to tell whoever changed the API; empty if nothing differs."""
    known = {line for line in recorded.splitlines() if line and not line.startswith("#")}
    gone, new = sorted(known - set(facts)), sorted(set(facts) - known)
    lines = [f"- {fact}" for fact in gone] + [f"+ {fact}" for fact in new]
    if gone:
        lines.append(
            "The lines with - were removed or changed, which breaks programs that use them. Put "
            "them back; new fields and values go last."
        )
    elif new:
        lines.append("The lines with + are new. To record them, run `ninja -C build api`.")
    return "\n".join(lines)
