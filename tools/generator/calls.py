"""Decides which C functions Lua can call, under what names, and with which arguments."""

import re
from dataclasses import dataclass, replace

from .kinds import OPAQUE, field_shape, shape_of
from .model import Api, CType, Doc, Function, Header, HeaderError, Struct, Variable

INT = CType("int")


@dataclass
class Call:
    """A function as Lua sees it.

    `role` is function, method, getter or setter. `owner` is a function's namespace or a member's
    handle type. `frame` holds the parameters, then the result, then the hidden counts.
    """

    function: Function
    header: Header
    role: str
    owner: str
    name: str
    frame: Struct
    parameters: list[Variable]
    result: Variable | None

    @property
    def label(self) -> str:
        if self.role == "function":
            return ".".join(filter(None, ["reel", self.owner, self.name]))
        return (
            self.owner.removeprefix("reel_") + (":" if self.role == "method" else ".") + self.name
        )

    @property
    def arguments(self) -> list[Variable]:
        """The parameters that are written between the brackets."""
        return self.parameters if self.role == "function" else self.parameters[1:]


def tagged(variable: Variable, tag: str, value: str = "") -> Variable:
    return replace(variable, doc=Doc(variable.doc.text, variable.doc.tags + [(tag, value)]))


def default_values(function: Function) -> dict[str, str]:
    text = " ".join(value for tag, value in function.doc.tags if tag == "default")
    return dict(re.findall(r'(\w+)=(\{.*?\}|"[^"]*"|[^\s,]+)', text))


def split_result(function: Function) -> tuple[list[Variable], Variable | None, list[Variable]]:
    """The parameters that Lua gives, the result, and the count of a list."""
    given = function.parameters[1:]
    result = Variable("result", function.place, Doc(), type=function.result)
    if function.doc.has("list"):
        if len(given) < 2 or function.result != INT or given[-1].type != INT:
            raise HeaderError(function.place, "@list returns int and ends in `T *out, int room`")
        items = tagged(replace(result, type=given[-2].type), "count", "result_count")
        return given[:-2], items, [replace(result, name="result_count")]
    if function.doc.has("maybe"):
        if not given or function.result != CType("bool") or not given[-1].type.pointers:
            raise HeaderError(function.place, "@maybe returns bool and ends in `T *out`")
        return given[:-1], tagged(replace(result, type=given[-1].type), "maybe"), []
    return given, None if function.result == CType("void") else result, []


def split_counts(api: Api, given: list[Variable]) -> tuple[list[Variable], list[Variable]]:
    """Joins each `const T *items, int count` into one list."""
    parameters: list[Variable] = []
    counts = []
    for parameter in given:
        is_count = parameter.type == INT and parameter.name.split("_")[-1] == "count"
        if is_count and parameters and shape_of(api, parameters[-1].type).form == "pointer":
            parameters[-1] = tagged(parameters[-1], "count", parameter.name)
            counts.append(parameter)
        else:
            parameters.append(parameter)
    return parameters, counts


def apply_tags(function: Function, parameters: list[Variable]) -> list[Variable]:
    defaults = default_values(function)
    optional = function.doc.words("optional") + list(defaults)
    indices = function.doc.words("index")
    for name in optional + indices:
        if name not in [parameter.name for parameter in parameters] + ["result"]:
            raise HeaderError(function.place, f"a tag names '{name}', which is not a parameter")
    result = []
    for parameter in parameters:
        if parameter.name in optional:
            parameter = tagged(parameter, "optional")
        if parameter.name in defaults:
            parameter = tagged(parameter, "default", defaults[parameter.name])
        result.append(tagged(parameter, "index") if parameter.name in indices else parameter)
    return result


def check_types(api: Api, call: Call) -> None:
    for variable in call.frame.fields:
        is_written = variable.type.pointers == 1 and not variable.type.const
        if shape_of(api, variable.type) == OPAQUE or (is_written and variable is not call.result):
            cause = f"'{variable.name}' of {call.function.name} has the type '{variable.type}'"
            raise HeaderError(variable.place, cause + ", which Lua cannot use; tag it @c_only")
        field_shape(api, call.frame, variable)


def lua_name(api: Api, header: Header, function: Function) -> tuple[str, str, str]:
    """The role, the owner and the name."""
    subject = function.parameters[1].type if len(function.parameters) > 1 else CType("void")
    has_handle = shape_of(api, subject).kind == "handle" and not subject.pointers
    renamed = function.doc.value("lua").removeprefix("reel.")
    if ":" in renamed and not has_handle:
        raise HeaderError(function.place, "a method takes its handle just after the world")
    if "." in renamed:
        return "function", *renamed.rpartition(".")[::2]
    if ":" in renamed or (has_handle and function.name.startswith(subject.base + "_")):
        name = renamed.rpartition(":")[2] or function.name.removeprefix(subject.base + "_")
        return "method", subject.base, name
    namespace = (function.doc if function.doc.has("namespace") else header.doc).value("namespace")
    name = function.name.removeprefix("reel_").removeprefix(namespace + "_")
    return "function", namespace, renamed or name


def make_call(api: Api, header: Header, function: Function) -> Call:
    given, result, result_counts = split_result(function)
    parameters, counts = split_counts(api, given)
    parameters = apply_tags(function, parameters)
    if result and (("index", "") in function.doc.tags or "result" in function.doc.words("index")):
        result = tagged(result, "index")
    fields = parameters + ([result] if result else []) + counts + result_counts
    frame = Struct(f"{function.name}_frame", function.place, Doc(), fields=fields)
    call = Call(function, header, *lua_name(api, header, function), frame, parameters, result)
    check_types(api, call)
    return call


def make_properties(calls: list[Call]) -> None:
    """Turns each method that has a `set_` twin into a property."""
    methods = {(call.owner, call.name): call for call in calls if call.role == "method"}
    for (owner, name), getter in methods.items():
        setter = methods.get((owner, f"set_{name}"))
        if setter and getter.result and not getter.arguments and len(setter.arguments) == 1:
            getter.role, setter.role, setter.name = "getter", "setter", name


def check_names(calls: list[Call], taken: set[str]) -> None:
    """Two things may not have one name. `taken` are the labels of the hand-written API."""
    namespaces = {f"reel.{call.owner}": call for call in calls if call.role == "function"}
    named = list(namespaces.items()) + [(c.label, c) for c in calls if c.role != "setter"]
    seen = set(taken)
    for label, call in named:
        if label.replace(":", ".") in seen:
            raise HeaderError(call.function.place, f"Lua has another {label}; rename it with @lua")
        seen.add(label.replace(":", "."))


def is_bound(function: Function) -> bool:
    first = function.parameters[0].type if function.parameters else CType("void")
    return first.base == "reel_world" and first.pointers == 1 and not function.doc.has("c_only")


def game_headers(api: Api) -> list[Header]:
    """The headers that `reel/reel.h` brings in: Lua gets what a game in C gets."""
    includes = {header.name: header.includes for header in api.headers}
    names = ["reel"]
    for name in names:
        names += [other for other in includes.get(name, []) if other not in names]
    return [header for header in api.headers if header.name in names]


def read_calls(api: Api, taken: set[str]) -> list[Call]:
    calls = [
        make_call(api, header, function)
        for header in game_headers(api)
        for function in header.functions()
        if is_bound(function)
    ]
    make_properties(calls)
    check_names(calls, taken)
    return calls


def used_types(api: Api, calls: list[Call]) -> set[str]:
    """The names of the structs, handles and enums that Lua can meet."""
    found = {"reel_easing"} & set(api.enums)
    pending = [call.frame for call in calls]
    while pending:
        for variable in pending.pop().fields:
            shape = shape_of(api, variable.type)
            is_named = shape.kind in ("struct", "handle", "enum")
            if is_named and shape.item not in found and not variable.doc.has("c_only"):
                found.add(shape.item)
                pending += [api.structs[shape.item]] if shape.kind == "struct" else []
    return found
