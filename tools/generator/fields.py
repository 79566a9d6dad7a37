"""Writes the `reel_fields` descriptions of structs and enums as C."""

import json

from .kinds import OPAQUE, Shape, count_fields, field_shape
from .model import Api, Enum, Header, HeaderError, Struct, Variable

BANNER = "Generated from the public headers by tools/generator. Do not edit."


def c_string(text: str) -> str:
    return json.dumps(" ".join(text.split()), ensure_ascii=False).replace("??", "?\\?")


def initializer(members: dict[str, str]) -> str:
    return "{" + ", ".join(f".{name} = {value}" for name, value in members.items()) + "}"


class Describer:
    """Collects the descriptions for one C file. Those not in `public` are private copies."""

    def __init__(self, api: Api, public: set[str]) -> None:
        self.api = api
        self.public = public
        self.described: set[str] = set()
        self.lines: list[str] = []

    def type_members(self, shape: Shape) -> dict[str, str]:
        """The members of a `reel_field` that say what one item is."""
        members = {"type": f"REEL_FIELD_TYPE_{shape.kind.upper()}"}
        if shape != OPAQUE:
            members |= {"type_name": c_string(shape.item), "size": f"sizeof({shape.item})"}
        if shape.kind == "enum":
            members["choices"] = self.enum(self.api.enums[shape.item])
        if shape.kind == "struct":
            members["fields"] = "&" + self.struct(self.api.structs[shape.item])
        return members

    def enum(self, enum: Enum) -> str:
        symbol = f"{enum.name}_choices"
        if enum.name not in self.described:
            self.described.add(enum.name)
            self.lines.append(f"static const reel_choice {symbol}[] = {{")
            for name, value in enum.choices():
                self.lines.append(f'    {{"{name}", {value.name}, {c_string(value.doc.text)}}},')
            self.lines += ["    {0},", "};", ""]
        return symbol

    def struct(self, struct: Struct) -> str:
        is_public = struct.name in self.public
        symbol = f"{struct.name}_fields" if is_public else f"{struct.name}_description"
        if struct.name in self.described:
            return symbol
        self.described.add(struct.name)
        storage = "" if is_public else "static "
        # Declared first, because a struct may hold a list of its own kind.
        self.lines.append(f"{storage or 'extern '}const reel_fields {symbol};")
        fields = [initializer(self.field(struct, field)) for field in struct.fields]
        defaults = {f.name: f.doc.value("default") for f in struct.fields if f.doc.has("default")}
        members = {
            "name": c_string(struct.name),
            "doc": c_string(struct.doc.text),
            "size": f"sizeof({struct.name})",
            "defaults": f"&{struct.name}_default_values",
            "items": f"{struct.name}_field_list",
            "count": str(len(fields)),
            "is_def": "true" if struct.is_def or defaults else "false",
        }
        values = initializer(defaults) if defaults else "{0}"
        self.lines.append(f"static const {struct.name} {struct.name}_default_values = {values};")
        self.lines.append(f"static const reel_field {struct.name}_field_list[] = {{")
        self.lines += [f"    {field}," for field in fields]
        self.lines += ["};", f"{storage}const reel_fields {symbol} = {initializer(members)};", ""]
        return symbol

    def field(self, struct: Struct, field: Variable) -> dict[str, str]:
        shape = field_shape(self.api, struct, field)
        members = {"name": c_string(field.name), "doc": c_string(field.doc.text)}
        members |= self.type_members(shape)
        members["form"] = f"REEL_FIELD_FORM_{shape.form.upper()}"
        members["offset"] = f"offsetof({struct.name}, {field.name})"
        if shape == OPAQUE:
            members["size"] = f"sizeof((({struct.name} *)0)->{field.name})"
        if shape.form == "array":
            members["length"] = field.type.lengths[0]
        if field.doc.has("count") and shape != OPAQUE:
            members["has_count"] = "true"
            members["count_offset"] = f"offsetof({struct.name}, {field.doc.value('count')})"
        if field.doc.has("c_only") or shape == OPAQUE or field.name in count_fields(struct):
            members["hidden"] = "true"
        return members | tag_members(field)


def tag_members(field: Variable) -> dict[str, str]:
    members = {}
    if field.doc.has("default"):
        if not field.doc.value("default"):
            raise HeaderError(field.place, "@default needs a C initialiser")
        members["has_default"] = "true"
    if field.doc.has("range"):
        low, dots, high = field.doc.value("range").partition("..")
        if not dots:
            raise HeaderError(field.place, "@range is written LOW..HIGH")
        members |= {"has_range": "true", "low": low or "-HUGE_VAL", "high": high or "HUGE_VAL"}
    if field.doc.has("unit"):
        members["unit"] = c_string(field.doc.value("unit"))
    if field.doc.has("index"):
        members["is_index"] = "true"
    return members


def fields_source(api: Api, header: Header) -> str:
    defs = [struct for struct in header.structs() if struct.is_def]
    describer = Describer(api, {struct.name for struct in defs})
    for struct in defs:
        describer.struct(struct)
    includes = ["math.h", "reel/fields.h", f"reel/{header.name}.h"]
    lines = [f"// {BANNER}"] + [f"#include <{name}>" for name in includes]
    return "\n".join(lines + [""] + describer.lines)


def fields_header(api: Api) -> str:
    lines = [f"// {BANNER}", "#ifndef REEL_GENERATED_FIELDS_H", "#define REEL_GENERATED_FIELDS_H"]
    lines += ["", "#include <reel/fields.h>", ""]
    names = [struct.name for struct in api.structs.values() if struct.is_def]
    lines += [f"extern const reel_fields {name}_fields;" for name in names]
    return "\n".join(lines + ["", "#endif", ""])
