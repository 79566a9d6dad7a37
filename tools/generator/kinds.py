"""Sorts C types into the closed set that fields and bindings understand."""

from dataclasses import dataclass, replace

from .model import Api, CType, HeaderError, Struct, Variable

BUILT_IN = {
    "bool": "bool",
    "int": "int",
    "int32_t": "int",
    "uint8_t": "uint8",
    "uint16_t": "uint16",
    "uint32_t": "uint32",
    "unsigned": "uint32",
    "int64_t": "int64",
    "uint64_t": "uint64",
    "float": "float",
    "double": "double",
    "reel_vec2": "vec2",
    "reel_vec3": "vec3",
    "reel_vec4": "vec4",
    "reel_quat": "quat",
    "reel_color": "color",
}
INTEGERS = {"int", "uint8", "uint16", "uint32", "int64", "uint64"}


@dataclass(frozen=True)
class Shape:
    """A type as a `kind` of item (a `reel_field_type`) and a `form` (a `reel_field_form`)."""

    kind: str
    item: str
    form: str = "single"


OPAQUE = Shape("opaque", "")


def shape_of(api: Api, ctype: CType) -> Shape:
    """The shape of a type, which is OPAQUE if it is outside the set."""
    if ctype.base in api.aliases:
        alias = api.aliases[ctype.base]
        pointers, lengths = ctype.pointers + alias.pointers, ctype.lengths + alias.lengths
        const = ctype.const or alias.const
        return shape_of(api, CType(alias.base, pointers, const, lengths, alias.opaque))
    kind, item, pointers, lengths = "", ctype.base, ctype.pointers, ctype.lengths
    if item == "char" and pointers:
        kind, item, pointers = "text" if ctype.const else "", "const char *", pointers - 1
    elif item == "char" and lengths:
        kind, item, lengths = "chars", f"char[{lengths[-1]}]", lengths[:-1]
    elif item in BUILT_IN:
        kind = BUILT_IN[item]
    elif item in api.enums:
        kind = "enum"
    elif item in api.structs:
        kind = "handle" if api.structs[item].is_handle else "struct"
    if not kind or ctype.opaque or pointers + len(lengths) > 1:
        return OPAQUE
    return Shape(kind, item, "pointer" if pointers else "array" if lengths else "single")


def count_fields(struct: Struct) -> set[str]:
    return {field.doc.value("count") for field in struct.fields if field.doc.has("count")}


def visible_fields(struct: Struct) -> list[Variable]:
    """The fields that Lua and data files name."""
    hidden = count_fields(struct)
    return [f for f in struct.fields if f.name not in hidden and not f.doc.has("c_only")]


def field_shape(api: Api, struct: Struct, field: Variable) -> Shape:
    """The shape of a field. Only a `@c_only` one may be outside the set."""
    shape = shape_of(api, field.type)
    if field.doc.has("count") and shape != OPAQUE:
        types = {other.name: other.type for other in struct.fields}
        if types.get(field.doc.value("count")) != CType("int") or shape.form == "single":
            raise HeaderError(field.place, "@count goes on an array and names an int beside it")
        shape = replace(shape, form="list") if shape.form == "pointer" else shape
    if field.doc.has("c_only") and shape.form == "pointer":
        return OPAQUE
    if shape.form == "pointer" and shape.kind != "struct" and not field.doc.has("maybe"):
        raise HeaderError(field.place, f"the array '{field.name}' needs @count or @c_only")
    if shape == OPAQUE and not field.doc.has("c_only") and not struct.doc.has("c_only"):
        cause = (
            f"'{field.name}' of {struct.name} has the type '{field.type}', which cannot be bound"
        )
        raise HeaderError(field.place, cause + "; change it or tag it @c_only")
    return shape
