"""Writes the definition file for the Lua language server."""

from .calls import Call, used_types
from .fields import BANNER
from .kinds import visible_fields
from .lua_types import KEYWORDS, field_notes, is_optional, lua_type, parameter_name
from .lua_types import property_type, result_type, type_name
from .model import Api, Doc, Enum, Struct
from .sugar import Entry, Topic


def comment(doc: Doc) -> list[str]:
    return [f"---{line}" for line in doc.text.splitlines()]


def one_line(doc: Doc) -> str:
    return " ".join(doc.text.split())


def enum_stub(enum: Enum) -> list[str]:
    choices = [f'---| "{name}" # {one_line(value.doc)}' for name, value in enum.choices()]
    return comment(enum.doc) + [f"---@alias {type_name(enum.name)}"] + choices


def struct_stub(api: Api, struct: Struct, is_input: bool) -> list[str]:
    lines = comment(struct.doc) + [f"---@class {type_name(struct.name)}"]
    for field in visible_fields(struct):
        notes = ", ".join(field_notes(api, field))
        text = one_line(field.doc) + (f" ({notes})" if notes else "")
        name = field.name + ("?" if is_input else "")
        lines.append(f"---@field {name} {lua_type(api, struct, field, is_input)} # {text}")
    if struct.name == "reel_entity_def":
        lines.append("---@field data? table # Becomes its `data`.")
    return lines


def handle_stub(api: Api, handle: Struct, calls: list[Call]) -> list[str]:
    lines = comment(handle.doc) + [f"---@class {type_name(handle.name)}"]
    for call in calls:
        if call.role == "getter" and call.owner == handle.name:
            kind = property_type(api, call)
            lines.append(f"---@field {call.name} {kind} # {one_line(call.function.doc)}")
    if handle.name == "reel_entity":
        lines.append("---@field data table # The game's own values; they go when the entity does.")
    return lines + [f"local {handle.name} = {{}}"]


def call_stub(api: Api, call: Call) -> list[str]:
    lines = comment(call.function.doc)
    for item in call.arguments:
        kind = lua_type(api, call.frame, item, True)
        kind += "|number" if kind == "string" and item.name == "text" else ""
        lines.append(f"---@param {parameter_name(item)}{'?' if is_optional(item) else ''} {kind}")
    lines += [f"---@return {result_type(api, call)}"] if call.result else []
    names = ", ".join(parameter_name(item) for item in call.arguments)
    table = call.owner if call.role == "method" else call.label.rpartition(".")[0]
    if call.name in KEYWORDS:
        return lines + [f'{table}["{call.name}"] = function({names}) end']
    separator = ":" if call.role == "method" else "."
    return lines + [f"function {table}{separator}{call.name}({names}) end"]


def entry_stub(entry: Entry, is_callback: bool) -> list[str]:
    if is_callback:
        # Declared as a field, so that a game's own definition is no duplicate.
        words = (tag.replace(", ", ",").split() for tag in entry.tags("param"))
        parameters = ", ".join(f"{name}: {kind}" for name, kind, *_ in words)
        return [f"---{entry.prose}", f"---@type fun({parameters})?", f"{entry.name} = nil"]
    if entry.is_function:
        return entry.comment + [f"function {entry.name}({entry.parameters}) end"]
    return entry.comment + ([f"local {entry.name} = {{}}"] if entry.name else [])


def stubs_source(api: Api, calls: list[Call], topics: list[Topic]) -> str:
    blocks = [["---@meta reel", f"-- {BANNER}"], ["---The engine.", "reel = {}"]]
    namespaces = sorted({call.owner for call in calls if call.role == "function"} - {""})
    blocks += [[f"reel.{name} = {{}}"] for name in namespaces]
    outputs = {call.result.type.base for call in calls if call.result}
    # Plain numbers that some call takes may be given in part, even if another returns them all.
    taken = {argument.type.base for call in calls for argument in call.arguments}
    for name in taken & outputs & api.structs.keys():
        if all(field.type.base in ("bool", "int", "float") for field in api.structs[name].fields):
            outputs.remove(name)
    for name in sorted(used_types(api, calls)):
        if name in api.enums:
            blocks.append(enum_stub(api.enums[name]))
        elif api.structs[name].is_handle:
            blocks.append(handle_stub(api, api.structs[name], calls))
        else:
            is_input = api.structs[name].is_def or name not in outputs
            blocks.append(struct_stub(api, api.structs[name], is_input))
    for topic in topics:
        blocks += [entry_stub(entry, topic.name == "callbacks") for entry in topic.entries]
    blocks += [call_stub(api, call) for call in calls if call.role in ("function", "method")]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"
