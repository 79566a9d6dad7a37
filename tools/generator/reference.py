"""Writes the reference: a page for each header and each Lua topic, an index and a cheat sheet."""

import re

from .calls import Call, used_types
from .fields import BANNER
from .kinds import visible_fields
from .lua_types import field_notes, lua_type, result_type, signature
from .model import Api, Declaration, Enum, Function, Header, Struct, Variable
from .sugar import Entry, Topic

OPENING = f"<!-- {BANNER} -->"


def first_sentence(text: str) -> str:
    return re.split(r"(?<=\.)\s", " ".join(text.split()))[0]


def table(heads: list[str], rows: list[list[str]]) -> str:
    lines = [heads, ["---"] * len(heads)] + rows
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in line] for line in lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def page(title: str, parts: list[str]) -> str:
    return "\n\n".join([OPENING, f"# {title}"] + [part for part in parts if part]) + "\n"


def plain_type(text: str) -> str:
    return text.replace("reel.", "").replace("_like", "")


def entry_signature(entry: Entry) -> str:
    optional = {tag.split("?")[0] for tag in entry.tags("param") if tag.split()[0].endswith("?")}
    names = [name.strip() for name in entry.parameters.split(",")]
    return (
        f"{entry.label}({', '.join(f'[{name}]' if name in optional else name for name in names)})"
    )


def note(tag: str) -> str:
    """A line of a list for `name type meaning`."""
    parts = re.fullmatch(r"(\S+?)\?? (fun\(.*?\)(?:: \S+)?|\S+<.*?>|\S+) ?(.*)", tag)
    if not parts:
        return f"- `{tag}`"
    return f"- `{parts[1]}`: `{plain_type(parts[2])}`. {parts[3]}".rstrip()


def topic_page(topic: Topic) -> str:
    parts = [topic.prose]
    for entry in topic.entries:
        named = entry.tags("class") + entry.tags("alias")
        title = entry_signature(entry) if entry.is_function else named[0].split()[0].rstrip(":")
        parts += [f"## `{title}`", entry.prose]
        notes = [note(tag) for tag in entry.tags("param") + entry.tags("field")]
        notes += [f"- returns {plain_type(tag.split()[0])}" for tag in entry.tags("return")]
        parts.append("\n".join(notes))
    return page(f"Lua: {topic.name}", parts)


def c_type(struct: Struct, field: Variable) -> str:
    """A callback has its whole signature, which only the struct's own text holds."""
    code = " ".join(re.sub("//.*", "", struct.source).split())
    found = re.search(rf"([^;{{]*)\(\*{field.name}\)(\(.*?\));", code)
    return f"{found[1].lstrip()}(*){found[2]}" if found else str(field.type)


class Reference:
    def __init__(self, api: Api, calls: list[Call], topics: list[Topic]) -> None:
        self.api = api
        self.topics = topics
        self.calls = {call.function.name: call for call in calls}
        self.lua_types = used_types(api, calls)
        self.pages = {
            item.name: header.name
            for header in api.headers
            for item in header.declarations
            if isinstance(item, Enum) or (isinstance(item, Struct) and not item.is_handle)
        }

    def link(self, name: str, text: str, here: str) -> str:
        """Leads to a type that is described on another page, other than a vector or the like."""
        home = self.pages.get(name, here)
        return f"`{text}`" if home in (here, "math", "error") else f"[`{text}`]({home}.md#{name})"

    def other_pages(self, function: Function, here: str) -> str:
        types = [parameter.type for parameter in function.parameters] + [function.result]
        links = dict.fromkeys(self.link(ctype.base, ctype.base, here) for ctype in types)
        found = [link for link in links if link.startswith("[")]
        return f"See {', '.join(found)}." if found else ""

    def struct_table(self, struct: Struct, here: str) -> str:
        in_lua = visible_fields(struct) if struct.name in self.lua_types else []
        rows = []
        for field in struct.fields:
            lua = plain_type(lua_type(self.api, struct, field, True)) if field in in_lua else ""
            notes = ", ".join(field_notes(self.api, field))
            text = field.doc.text + (f" ({notes})" if notes else "")
            shown = self.link(field.type.base, c_type(struct, field), here)
            rows.append([f"`{field.name}`", shown] + [lua] * bool(in_lua) + [text])
        return table(["Field", "C"] + ["Lua"] * bool(in_lua) + ["Meaning"], rows)

    def enum_table(self, enum: Enum) -> str:
        names = {value.name: f'`"{name}"`' for name, value in enum.choices()}
        rows = [[f"`{item.name}`", names.get(item.name, ""), item.doc.text] for item in enum.values]
        return table(["C", "Lua and data files", "Meaning"], rows)

    def lua_form(self, call: Call) -> str:
        if call.role == "setter":
            return f"{call.label} = {call.arguments[0].name}"
        result = plain_type(result_type(self.api, call))
        return signature(self.api, call) + (f" --> {result}" if result else "")

    def section(self, item: Declaration, here: str) -> list[str]:
        parts = [f"## `{item.name}`", item.doc.text]
        if isinstance(item, Struct):
            return parts + [self.struct_table(item, here)]
        if isinstance(item, Enum):
            return parts + [self.enum_table(item)]
        if item.name in self.calls:
            parts.append(f"```lua\n{self.lua_form(self.calls[item.name])}\n```")
        parts.append(f"```c\n{item.source}\n```")
        return parts + [self.other_pages(item, here) if isinstance(item, Function) else ""]

    def header_page(self, header: Header) -> str:
        sections = [
            part for item in header.declarations for part in self.section(item, header.name)
        ]
        return page(f"`reel/{header.name}.h`", [header.doc.text] + sections)

    def game_headers(self) -> list[Header]:
        with_calls = {call.header.name for call in self.calls.values()}
        return [header for header in self.api.headers if header.name in with_calls]

    def index(self) -> str:
        def rows(headers: list[Header]) -> list[list[str]]:
            return [[f"[{h.name}]({h.name}.md)", first_sentence(h.doc.text)] for h in headers]

        games = self.game_headers()
        others = [header for header in self.api.headers if header not in games]
        lua = [[f"[{t.name}](lua-{t.name}.md)", first_sentence(t.prose)] for t in self.topics]
        parts = ["The [cheat sheet](../cheat-sheet.md) has the Lua API on one page."]
        for title, listed in [
            ("For games in Lua and C", rows(games)),
            ("For games in Lua", lua),
            ("Modules and types", rows(others)),
        ]:
            parts += [f"## {title}", table(["Page", "Topic"], listed)]
        return page("Reference", parts)

    def cheat_sheet(self) -> str:
        groups = {}
        for topic in self.topics:
            entries = [entry_signature(entry) for entry in topic.entries if entry.is_function]
            groups[f"[{topic.name}](reference/lua-{topic.name}.md)"] = entries
        for header in self.game_headers():
            calls = [c for c in self.calls.values() if c.header is header and c.role != "setter"]
            title = f"[{header.name}](reference/{header.name}.md)"
            groups[title] = [signature(self.api, call) for call in calls]
        parts = [
            "The Lua API. `[x]` may be left out. `{ ... }` and `def` are tables of named fields, as"
            ' in `reel.spawn { model = "hero.glb" }`; the page of each heading lists them. In C,'
            " `reel.camera.set` is `reel_camera_set(world, ...)` and `entity:move` is"
            " `reel_entity_move(world, entity, ...)`."
        ]
        for title, names in groups.items():
            parts.append(f"**{title}**\n" + " ·\n".join(f"`{name}`" for name in names))
        return page("Cheat sheet", parts)

    def files(self) -> dict[str, str]:
        pages = {f"reference/{h.name}.md": self.header_page(h) for h in self.api.headers}
        pages |= {f"reference/lua-{topic.name}.md": topic_page(topic) for topic in self.topics}
        return pages | {"reference/README.md": self.index(), "cheat-sheet.md": self.cheat_sheet()}
