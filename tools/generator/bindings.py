"""Writes the table of calls that src/script/binding.c runs."""

from dataclasses import replace

from .calls import Call, tagged, used_types
from .fields import BANNER, Describer, c_string, initializer
from .model import Api, CType, Doc, Struct, Variable


def declaration(variable: Variable) -> str:
    ctype = variable.type
    item = replace(ctype, const=ctype.const and ctype.pointers > 0, lengths=())
    return f"{item} {variable.name}" + "".join(f"[{length}]" for length in ctype.lengths)


def call_statements(call: Call) -> list[str]:
    function = call.function
    names = [parameter.name for parameter in function.parameters[1:]]
    if function.doc.has("list"):
        names[-2:] = ["result", "result_count"]
    elif function.doc.has("maybe"):
        names[-1] = "result"
    text = f"{function.name}({', '.join(['world'] + [f'frame->{name}' for name in names])})"
    if function.doc.has("list"):
        return [f"frame->result_count = {text};"]
    if function.doc.has("maybe"):
        return [f"if (!{text})", "    frame->result = NULL;"]
    return [f"frame->result = {text};"] if call.result else ["(void)frame;", f"{text};"]


def filled_frame(call: Call) -> Struct:
    """The frame, which C does not allow to be empty."""
    filler = tagged(Variable("unused", call.function.place, Doc(), type=CType("bool")), "c_only")
    return replace(call.frame, fields=call.frame.fields or [filler])


def write_call(describer: Describer, call: Call) -> str:
    """Adds the call's frame and caller to the describer's lines, and returns its table entry."""
    frame = filled_frame(call)
    lines = describer.lines
    lines += [f"typedef struct {frame.name} {{"]
    lines += [f"    {declaration(field)};" for field in frame.fields] + [f"}} {frame.name};", ""]
    description = describer.struct(frame)
    caller = f"call_{call.function.name}"
    lines += [f"static void {caller}(reel_world *world, void *memory) {{"]
    lines += [f"    {line}" for line in [f"{frame.name} *frame = memory;"] + call_statements(call)]
    lines += ["}", ""]
    optional = [1 << i for i, item in enumerate(call.parameters) if item.doc.has("optional")]
    members = {
        "role": f"BINDING_{call.role.upper()}",
        "owner": c_string(call.owner),
        "name": c_string(call.name),
        "label": c_string(call.label),
        "frame": f"&{description}",
        "call": caller,
        "parameter_count": str(len(call.parameters)),
        "optional": str(sum(optional)),
        "result": f"&{frame.name}_field_list[{len(call.parameters)}]" if call.result else "NULL",
    }
    return initializer(members)


def bindings_source(api: Api, calls: list[Call]) -> str:
    describer = Describer(api, set())
    entries = [write_call(describer, call) for call in calls]
    easings = describer.enum(api.enums["reel_easing"]) if "reel_easing" in api.enums else "NULL"
    structs = [api.structs[name] for name in sorted(used_types(api, calls)) if name in api.structs]
    handles = [c_string(struct.name) for struct in structs if struct.is_handle]
    most_fields = max((len(struct.fields) for struct in structs), default=0)
    lines = [f"// {BANNER}"] + [f"#include <reel/{header.name}.h>" for header in api.headers]
    lines += ["", '#include "script/binding.h"', '#include "script/convert.h"', ""]
    lines += [f'_Static_assert({most_fields} <= CONVERT_MAX_FIELDS, "too many fields");', ""]
    lines += describer.lines + ["const binding bindings_all[] = {"]
    lines += [f"    {entry}," for entry in entries + ["{0}"]] + ["};", ""]
    lines += [f"const char *const bindings_handle_types[] = {{{', '.join(handles + ['NULL'])}}};"]
    return "\n".join(lines + [f"const reel_choice *const bindings_easings = {easings};", ""])
