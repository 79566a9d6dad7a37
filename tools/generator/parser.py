"""Parses the small part of C that public headers are written in."""

import re
from pathlib import Path

from .lexer import Token, tokenize
from .model import Alias, Api, CType, Declaration, Doc, Enum, Function, Header, HeaderError
from .model import Place, Struct, Variable

NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
QUALIFIERS = set("const volatile restrict static inline extern struct enum union typedef".split())


def split(tokens: list[Token], separator: str) -> list[list[Token]]:
    """Splits at each separator outside brackets, and drops empty parts."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += NESTING.get(token.text, 0)
        if depth == 0 and token.text == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def find(tokens: list[Token], text: str) -> int:
    return next((index for index, token in enumerate(tokens) if token.text == text), -1)


def closing(tokens: list[Token], opening: int) -> int:
    depth = 0
    for index in range(opening, len(tokens)):
        depth += NESTING.get(tokens[index].text, 0)
        if depth == 0:
            return index
    raise HeaderError(tokens[opening].place, f"this '{tokens[opening].text}' is never closed")


def without_attributes(tokens: list[Token]) -> list[Token]:
    for index, token in enumerate(tokens[:-1]):
        if token.text in ("_Alignas", "alignas", "__attribute__"):
            return tokens[:index] + without_attributes(tokens[closing(tokens, index + 1) + 1 :])
    return tokens


def required_doc(first: Token, name: Token) -> Doc:
    if first.doc is None or not first.doc.text:
        raise HeaderError(name.place, f"'{name.text}' has no /// comment above it")
    return first.doc


def parse_type(tokens: list[Token], lengths: tuple[str, ...] = ()) -> CType:
    words = [token.text for token in tokens]
    base = " ".join(word for word in words if word.isidentifier() and word not in QUALIFIERS)
    return CType(base, words.count("*"), "const" in words, lengths)


def parse_declarator(tokens: list[Token]) -> tuple[Token, CType]:
    """Reads `const char *name[4]` or `void (*name)(int)`."""
    texts = [token.text for token in tokens]
    bracket = texts.index("[") if "[" in texts else len(texts)
    if "{" in texts:
        after = [token for token in tokens[closing(tokens, texts.index("{")) :] if token.is_name]
        return (after or tokens)[0], CType(texts[0], opaque=True)
    if "(" in texts[:bracket]:
        inside = [token for token in tokens[texts.index("(") :] if token.is_name]
        return (inside or tokens)[0], CType("function", pointers=1, opaque=True)
    if ":" in texts:
        return tokens[texts.index(":") - 1], CType("bit field", opaque=True)
    if bracket < 2 or not tokens[bracket - 1].is_name:
        raise HeaderError(tokens[0].place, "expected a type and a name")
    lengths = tuple(re.findall(r"\[(.*?)\]", "".join(texts[bracket:])))
    return tokens[bracket - 1], parse_type(tokens[: bracket - 1], lengths)


def spelling(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


def parse_fields(statement: list[Token]) -> list[Variable]:
    first, *others = split(without_attributes(statement), ",")
    name, _ = parse_declarator(first)
    base = [token for token in first[: first.index(name)] if token.text != "*"]
    fields = []
    for declarator in [first] + [base + other for other in others]:
        name, ctype = parse_declarator(declarator)
        doc = required_doc(statement[0], name)
        fields.append(Variable(name.text, name.place, doc, spelling(declarator), ctype))
    return fields


class Parser:
    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.text = text
        self.tokens = tokenize(file, text)

    def source(self, tokens: list[Token]) -> str:
        return self.text[tokens[0].offset : tokens[-1].offset + len(tokens[-1].text)]

    def statements(self) -> list[list[Token]]:
        """The directives and declarations, without their `;` or function body."""
        statements = []
        start = index = 0
        while index < len(self.tokens):
            text = self.tokens[index].text
            is_body = text == "{" and self.tokens[index - 1].text == ")"
            end = index + 1 if text.startswith("#") else index
            if NESTING.get(text, 0) > 0:
                index = closing(self.tokens, index)
            index += 1
            if text == ";" or text.startswith("#") or is_body:
                statements.append(self.tokens[start:end])
                start = index
        if start < len(self.tokens):
            raise HeaderError(self.tokens[start].place, "this declaration has no ';'")
        return [statement for statement in statements if statement]

    def header(self) -> Header:
        if not self.tokens or self.tokens[0].doc is None:
            raise HeaderError(Place(self.file, 1, 1), "a header starts with a /// paragraph")
        found = [self.declaration(statement) for statement in self.statements()]
        declarations = [item for item in found if item]
        includes = re.findall(r"^#include <reel/(\w+)\.h>", self.text, re.MULTILINE)
        return Header(Path(self.file).stem, self.tokens[0].doc, declarations, includes)

    def declaration(self, tokens: list[Token]) -> Declaration | None:
        first = tokens[0].text
        if first.startswith("#"):
            return self.macro(tokens[0])
        if first in ("_Static_assert", "static_assert") or (first == "struct" and len(tokens) == 2):
            return None
        if first in ("typedef", "struct", "enum", "union") and find(tokens, "{") >= 0:
            return self.compound(tokens)
        if first != "typedef" and find(tokens, "(") >= 0:
            return self.function(tokens)
        name, ctype = parse_declarator(tokens)
        doc = required_doc(tokens[0], name)
        if first == "typedef" and ctype.base != name.text:
            return Alias(name.text, name.place, doc, self.source(tokens), ctype)
        return Declaration(name.text, name.place, doc, self.source(tokens))

    def macro(self, token: Token) -> Declaration | None:
        match = re.match(r"#\s*define\s+(\w+)(\([^)]*\))?(.*)", token.text, re.DOTALL)
        if not match or not match[3].strip():
            return None
        # Another compiler's version of a macro that is documented above.
        if not token.doc and f"#define {match[1]}(" in self.text[: token.offset]:
            return None
        doc = required_doc(token, Token(match[1], token.place, token.offset, None))
        source = f"#define {match[1]}{match[2]}" if match[2] else token.text
        return Declaration(match[1], token.place, doc, source)

    def compound(self, tokens: list[Token]) -> Declaration:
        opening = find(tokens, "{")
        end = closing(tokens, opening)
        name = tokens[-1] if tokens[-1].is_name else tokens[opening - 1]
        doc = required_doc(tokens[0], name)
        body = tokens[opening + 1 : end]
        if find(tokens[:opening], "enum") < 0:
            fields = [field for part in split(body, ";") for field in parse_fields(part)]
            return Struct(name.text, name.place, doc, self.source(tokens), fields)
        values = []
        for value, *_ in split(body, ","):
            prefix = name.text.upper() + "_"
            if name.text != "enum" and not value.text.startswith(prefix):
                raise HeaderError(value.place, f"'{value.text}' must start with {prefix}")
            values.append(Declaration(value.text, value.place, required_doc(value, value)))
        return Enum(name.text, name.place, doc, self.source(tokens), values)

    def function(self, statement: list[Token]) -> Function:
        tokens = without_attributes(statement)
        opening = find(tokens, "(")
        end = closing(tokens, opening)
        name, result = parse_declarator(tokens[:opening])
        parameters = []
        for part in split(tokens[opening + 1 : end], ","):
            if part[0].text == "...":
                parameters.append(Variable("...", part[0].place, Doc(), type=CType("...")))
            elif [token.text for token in part] != ["void"]:
                token, ctype = parse_declarator(part)
                parameters.append(Variable(token.text, token.place, Doc(), spelling(part), ctype))
        source = " ".join(self.source(tokens[: end + 1]).split()).removeprefix("static inline ")
        doc = required_doc(statement[0], name)
        return Function(name.text, name.place, doc, source, result, parameters)


def read_api(folder: Path) -> Api:
    paths = sorted(folder.glob("*.h"))
    return Api([Parser(str(path), path.read_text("utf-8-sig")).header() for path in paths])
