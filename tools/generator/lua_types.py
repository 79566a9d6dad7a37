"""How C types, defaults and names are written for Lua users."""

import re

from .calls import Call
from .kinds import INTEGERS, field_shape
from .model import Api, Struct, Variable

PLAIN = {"bool": "boolean", "float": "number", "double": "number"}
PLAIN |= {"text": "string", "chars": "string"} | {kind: "integer" for kind in INTEGERS}
VECTORS = {"vec2", "vec3", "vec4", "quat", "color"}
UNIFORM_NAMES = ("size", "scale", "repeat", "padding")
KEYWORDS = set("and end false function in local nil not or repeat then true until".split())


def type_name(c_name: str) -> str:
    return "reel." + c_name.removeprefix("reel_")


def lua_type(api: Api, owner: Struct, variable: Variable, is_input: bool) -> str:
    """A type for the language server. An input may also be written in a shorter form."""
    shape = field_shape(api, owner, variable)
    text = PLAIN.get(shape.kind) or type_name(shape.item)
    if is_input and shape.kind in VECTORS:
        text += "_like"
    if shape.form in ("array", "list"):
        return text + "[]"
    is_uniform = shape.kind in VECTORS and any(name in variable.name for name in UNIFORM_NAMES)
    return text + "|number" if is_input and is_uniform else text


def result_type(api: Api, call: Call) -> str:
    if not call.result:
        return ""
    shape = field_shape(api, call.frame, call.result)
    says_so = re.search(r"\b(nothing|if any|if there is one)\b", call.function.doc.text)
    may_be_nil = shape.form == "pointer" or (shape.kind in ("handle", "text") and says_so)
    is_optional = may_be_nil and shape.form != "list"
    return lua_type(api, call.frame, call.result, False) + ("?" if is_optional else "")


def property_type(api: Api, getter: Call) -> str:
    """A property has one type for reading and writing, so it has to admit the short forms."""
    text = result_type(api, getter)
    return text + "|number[]|any" if text.removeprefix("reel.") in VECTORS else text


def lua_default(api: Api, variable: Variable) -> str:
    """A C initialiser as Lua writes it."""
    text = variable.doc.value("default")
    enum = api.enums.get(variable.type.base)
    for name, value in enum.choices() if enum else []:
        text = f'"{name}"' if text == value.name else text
    return re.sub(r"(?<=\d)f\b", "", text)


def is_optional(variable: Variable) -> bool:
    is_def = variable.type.base.endswith("_def") and not variable.doc.has("count")
    return variable.doc.has("optional") or (is_def and variable.type.pointers == 1)


def parameter_name(variable: Variable) -> str:
    return variable.name + "_" if variable.name in KEYWORDS else variable.name


def field_notes(api: Api, variable: Variable) -> list[str]:
    """The default, range and unit of a field. An index counts from 1."""
    notes = [f"default {lua_default(api, variable)}"] if variable.doc.has("default") else []
    if variable.doc.has("range"):
        limits = variable.doc.value("range").split("..")
        if variable.doc.has("index"):
            limits = [str(int(limit) + 1) if limit.isdigit() else limit for limit in limits]
        low, high = limits
        notes.append(f"{low} to {high}" if low and high else f"from {low}" if low else f"to {high}")
    return notes + ([variable.doc.value("unit")] if variable.doc.has("unit") else [])


def signature(api: Api, call: Call) -> str:
    """Such as `entity:turn(angle, [axis])` or `reel.spawn { ... }`."""
    if call.role in ("getter", "setter"):
        return call.label
    if [item.type.base.endswith("_def") for item in call.arguments] == [True]:
        return call.label + " { ... }"
    names = []
    for item in call.arguments:
        default = f" = {lua_default(api, item)}" if item.doc.has("default") else ""
        names.append(f"[{item.name}{default}]" if is_optional(item) else item.name)
    return f"{call.label}({', '.join(names)})"
