"""Runs every fenced block of the docs. One that this cannot run fails.

A block of data names its file after its language, as in ```c rifle.weapon, and one that only shows
output is ```text. `sample_stages.py` has the files and variables that samples take for granted.
"""

import os
import re
import shlex
import shutil
import sys
import unittest
from pathlib import Path

import sample_stages as stages
from display import Display
from doc_samples import Sample, all_samples
from support import BUILD, ReelTest

IS_LONG = bool(os.environ.get("REEL_TEST_LONG"))
SAMPLES = all_samples()
FILE_NAME = re.compile(r"[\w/*]+(?:\.[a-z]+)+\b")
KEYS = "at 1; hold key:w; at 5; tap jump; tap fire; tap confirm; tap pause; tap key:q"
TICKS = 200


def is_whole_c(sample):
    return re.search(r"(?m)^const reel_(game|cartridge) ", sample.text)


def way_to_run(sample):
    if sample.language == "text":
        return "not code"
    if (str(sample.page), sample.language) in stages.RUN_ELSEWHERE:
        return "elsewhere"
    if sample.file:
        return "file"
    if sample.language == "lua":
        return "editor" if re.match(r"edit\.", sample.text) else "lua"
    if sample.language == "c" and re.search(r"reel_\w+ ?\(", sample.text):
        return "c program" if is_whole_c(sample) else "c fragment"
    return sample.language if sample.language in ("sh", "python") else None


def of_kind(way):
    return [sample for sample in SAMPLES if way_to_run(sample) == way]


def for_page(table, page):
    """The entries of a table, with those for this page in place of the others."""
    own = {key.split("/", 1)[1]: it for key, it in table.items() if key.startswith(f"{page.stem}/")}
    return {key: it for key, it in table.items() if not re.match(r"[\w-]+/\w+(\.\w+)?$", key)} | own


def surround(sample, table):
    found = [around for key, around in table.items() if key in sample.text]
    return "\n".join(before for before, _ in found), "\n".join(after for _, after in found)


def with_lua_names(sample, code):
    for name, value in reversed(for_page(stages.LUA_NAMES, sample.page).items()):
        plain = re.sub(r'"[^"\n]*"|--.*', "", code)
        is_made = re.search(rf"(?m)^local ([\w, ]+, )?{name}\b", plain)
        if not is_made and re.search(rf"(?<![\w.:]){name}\b(?! =)", plain):
            code = f"local {name} = {value} {code}"
    return code


def lua_program(sample):
    """The sample keeps its lines, so that an error's line counts from its start."""
    if sample.page.stem in stages.WHOLE_GAMES:
        return sample.text
    before, after = surround(sample, stages.LUA_AROUND)
    code = FILE_NAME.sub(lambda name: stages.OTHER_FORMATS.get(name[0], name[0]), sample.text)
    if re.search(r"(?m)^reel\.wait", code):
        code = f"reel.start(function() {code} end)"
    return with_lua_names(sample, f"{before} {code}\n{after}")


def c_fragment(sample, number):
    before, after = surround(sample, stages.C_AROUND)
    if sample.text.startswith("static void "):
        before = f'{before}\n#line {sample.line + 1} "{sample.page}"\n{sample.text}'
        return f"{before}void sample_{number}(reel_world *world, void *room) {{ {after} }}\n"
    includes = "".join(re.findall(r"(?m)^#include.*\n", sample.text))
    code = f'{before}\n#line {sample.line + 1} "{sample.page}"\n'
    code += re.sub(r"(?m)^#include.*", "", sample.text) + after
    for name, declaration in stages.C_NAMES.items():
        if re.search(rf"\b{name}\b", code) and not re.search(rf"reel_\w+ \*?{name}\b", code):
            code = f"{declaration}\n{code}"
    if re.search(r"\berror\b", code) and "reel_error error;" not in code:
        code += f'\nif (error.message[0]) reel_world_fail(world, "{sample}: %s", error.message);'
    return f"{includes}void sample_{number}(reel_world *world, void *room) {{\n{code}\n}}\n"


class SampleTest(ReelTest):
    def furnish(self, folder, page, text):
        """Puts the files that a text names into a folder, and those that they name."""
        shown = {it.file: it.text for it in SAMPLES if it.page == page and it.file}
        known = for_page(stages.FILES, page) | shown
        for name in FILE_NAME.findall(text):
            target = folder / name.replace("*", "some")
            source = known.get(name, stages.BY_EXTENSION.get(target.suffix[1:]))
            if source is None or target.exists():
                continue
            if isinstance(source, Path) and stages.OUTSIDE in source.parents:
                if not source.exists():
                    self.skipTest(f"{source} is absent")
            content = source.read_bytes() if isinstance(source, Path) else source
            content = content() if callable(content) else content
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content.encode() if isinstance(content, str) else content)
            if b"\0" not in target.read_bytes():
                self.furnish(target.parent, page, target.read_text())

    def stage(self, sample, text):
        folder = self.folder / f"{sample.page.parent.name}-{sample.page.stem}-{sample.line}"
        folder.mkdir(exist_ok=True)
        self.furnish(folder, sample.page, text)
        self.environment["REEL_SAVE_DIR"] = str(folder / "saves")
        for key, commands in stages.PREPARATIONS.items():
            for command in commands if key in sample.text else ():
                self.run_reel(sample, folder, command.split())
        return folder

    def run_reel(self, sample, folder, words):
        for word in words:
            source = Path(stages.FOLDERS.get(word, word))
            if re.match("(games|examples|tools)/", str(source)) and not (folder / word).exists():
                shutil.copytree(source, folder / word)
        home = words[1] if words[0] == "edit" else ""
        outputs = {later for word, later in zip(words, words[1:]) if word in stages.OUTPUT_FLAGS}
        inputs = [word.removeprefix(f"{home}/") for word in words if word not in outputs]
        self.furnish(folder / home, sample.page, " ".join(inputs))
        words = [str(it) for word in words for it in sorted(folder.glob(word)) or [word]]
        if words[0] in ("run", "replay", "view"):
            words += ["--headless", "--size", "64x36", "--quality", "low"]
            words += [] if "--ticks" in words else ["--ticks", 600 if "--record" in words else 2]
        self.reel(*words, *stages.cheaper(words), folder=folder)

    def play(self, folder, *flags, ticks=TICKS):
        (self.folder / "keys").write_text(KEYS)
        keys = [] if "--input" in flags else ["--input", self.folder / "keys"]
        quickly = ["--headless", "--threads", 1, "--ticks", ticks]
        result = self.reel("run", folder, *quickly, *keys, *flags)
        self.assertEqual(result.stderr, "")
        return result

    def play_lua(self, sample, program, *flags, ticks=TICKS):
        folder = self.stage(sample, program)
        (folder / "main.lua").write_text(program)
        return self.play(folder, *flags, ticks=ticks)


class Samples(SampleTest):
    def test_there_is_a_way_to_run_each(self):
        self.assertGreater(len(SAMPLES), 100)
        self.assertEqual([str(sample) for sample in of_kind(None)], [], __doc__)
        for (page, _), test in stages.RUN_ELSEWHERE.items():
            self.assertIn(page, Path(test).read_text())

    def test_lua(self):
        programs = {}
        for sample in of_kind("lua"):
            is_part = sample.page.stem in stages.ONE_PROGRAM
            first, code = programs.get(sample.page if is_part else None, (sample, ""))
            code += sample.text if is_part else lua_program(sample)
            programs[sample.page if is_part else str(sample)] = first, code
        for sample, program in programs.values():
            with self.subTest(str(sample)):
                self.play_lua(sample, program)

    def test_lua_names_exist_even_in_branches_that_are_not_taken(self):
        stubs = (BUILD / "generated/reel.d.lua").read_text()
        functions = set(re.findall(r"(?m)^function ([\w.:]+)\(", stubs))
        methods = {name.split(":")[-1] for name in functions} | {"format"}
        for sample in SAMPLES:
            code = re.sub(r'"[^"\n]*"|--.*|function reel\.\w+', "", sample.text)
            if sample.language == "lua":
                with self.subTest(str(sample)):
                    called = set(re.findall(r"\b(reel\.[\w.]+) ?[({]", code))
                    self.assertEqual(called - functions, set())
                    self.assertEqual(set(re.findall(r":(\w+) ?[({]", code)) - methods, set())

    def test_editor_scripts(self):
        for sample in of_kind("editor"):
            with self.subTest(str(sample)):
                code = sample.text + surround(sample, stages.LUA_AROUND)[1]
                folder = self.stage(sample, code)
                self.assertEqual(
                    self.reel("edit", folder, "new.scene", "--run", code, "--save").stderr, ""
                )

    def test_files(self):
        for sample in of_kind("file"):
            with self.subTest(str(sample)):
                self.use_file(sample)

    def use_file(self, sample):
        folder = self.stage(sample, sample.file)
        path = folder / sample.file
        if sample.file == "view.lua":
            (folder / "main.lua").touch()
            self.play(folder)
        elif sample.file == "cartridge.reel":
            (folder / "main.c").write_text(stages.TITLE_CARTRIDGE)
            self.play(folder, ticks=1)
        elif sample.file == "keys.reel":
            self.play_lua(sample, "", "--input", path)
        elif sample.file == ".packignore":
            self.pack(folder, sample)
        elif path.suffix == ".columns":
            path.with_suffix(".csv").write_text(stages.FOREIGN_SHEET)
            found = self.reel("dialogue", path.with_suffix(".csv"), "--search", "boat").stdout
            self.assertIn("Ferryman", found)
        elif path.suffix == ".glsl":
            picture = ["--size", "32x18", "--quality", "low", "--screenshot", folder / "frame.png"]
            self.play_lua(sample, stages.SHADER_USES[sample.file], *picture, ticks=1)
        else:
            self.assertEqual(self.reel("inspect", path).stderr, "")

    def pack(self, folder, sample):
        if not IS_LONG:
            self.skipTest("it is long")
        (folder / sample.file).write_text(sample.text)
        for name in ("main.lua", "tools.py", "a.wav.old"):
            (folder / name).touch()
        self.reel("pack", folder, "-o", self.folder / "pack")
        packed = {path.name for path in (self.folder / "pack").rglob("*")}
        self.assertEqual(packed & {"main.lua", "tools.py", "a.wav.old"}, {"main.lua", "tools.py"})

    def test_c_programs(self):
        for sample in of_kind("c program"):
            with self.subTest(str(sample)):
                folder = self.stage(sample, "")
                if "reel_cartridge" in sample.text:
                    self.reel("new", folder, "--template", "gba")
                (folder / "main.c").write_text(sample.text)
                self.play(folder)

    def test_c_fragments(self):
        """They are the functions of one game. Those that need OpenGL run only in the long run."""
        fragments = of_kind("c fragment")
        code, calls = stages.C_OPENING, []
        for number, sample in enumerate(fragments):
            code += c_fragment(sample, number)
            self.furnish(self.folder, sample.page, c_fragment(sample, number))
            if IS_LONG or not re.search("reel_window|reel_offscreen", sample.text):
                calls.append(f"sample_{number}(world, (char *)state + {number} * ROOM);")
        code += f"static void load(reel_world *world, void *state) {{ {' '.join(calls)} }}\n"
        code += f"const reel_game game = {{{len(fragments)} * ROOM, load, .archive = archive}};\n"
        (self.folder / "main.c").write_text(code)
        if IS_LONG:
            display = Display()
            self.addCleanup(display.close)
            self.environment["DISPLAY"] = display.environment["DISPLAY"]
        # Programs with a `main` of their own may print, and do not free what they make.
        self.environment["ASAN_OPTIONS"] = "detect_leaks=0"
        result = self.reel("run", ".", "--headless", "--ticks", 2, folder=self.folder)
        lines = result.stderr.splitlines()
        self.assertEqual([line for line in lines if not re.search(stages.C_EXCUSED, line)], [])

    def test_python(self):
        """The samples of a page are one program."""
        for page in {sample.page for sample in of_kind("python")}:
            with self.subTest(str(page)):
                program = ""
                for sample in (it for it in of_kind("python") if it.page == page):
                    before = surround(sample, stages.PYTHON_AROUND)[0]
                    compile(sample.text, str(sample), "exec")
                    if IS_LONG or "humanoid(" not in sample.text:
                        program += f"{before}\n{sample.text}"
                how = {"environment": {"PYTHONPATH": str(Path("tools").resolve())}}
                self.reel("-B", "-c", program, program=sys.executable, folder=self.folder, **how)
                for model in self.folder.glob("*.glb"):
                    self.assertIn("triangles", self.reel("inspect", model).stdout)


class Commands(SampleTest):
    helps = {}

    def check_flags(self, words):
        """Each flag is one that the command's help lists, and each game is there."""
        if not self.helps:
            self.helps[()] = self.reel("--help").stdout
        command = tuple(words[:2] if f"  {' '.join(words[:2])} " in self.helps[()] else words[:1])
        if command not in self.helps:
            self.helps[command] = self.reel(*command, "--help").stdout
        for word in words:
            if word.startswith("-"):
                self.assertRegex(self.helps[command], rf"\s{word}\b")
            if re.match("(games|examples)/", word):
                self.assertTrue(Path(word).exists(), word)

    def check_other(self, sample, words):
        line = " ".join(words)
        for pattern, file, wanted in stages.OTHER_COMMANDS:
            if found := re.search(pattern, line):
                return self.assertRegex(Path(file).read_text(), found.expand(wanted))
        self.fail(f"nothing checks `{line}`: add it to OTHER_COMMANDS in sample_stages.py")

    def test_commands(self):
        for sample in of_kind("sh"):
            folder = self.stage(sample, "")
            runs = IS_LONG or not re.search(stages.COSTLY_COMMANDS, sample.text)
            for line in sample.text.replace("\\\n", " ").splitlines():
                words = shlex.split(line, comments=True)
                with self.subTest(str(sample), line=line):
                    if words and words[0] not in ("reel", "build/reel"):
                        self.check_other(sample, words)
                    elif words and runs and not re.search(stages.ONLINE_COMMANDS, " ".join(words)):
                        self.run_reel(sample, folder, words[1:])
                    elif words:
                        self.check_flags(words[1:])


class TheCheckItself(SampleTest):
    def test_a_wrong_sample_fails(self):
        for code in ("hero:jmup()", "nobody:jump()", 'reel.draw_sprite("lost.jpg", at)'):
            sample = Sample(Path("docs/new.md"), 1, "lua", "", code)
            with self.subTest(code), self.assertRaises(AssertionError):
                self.play_lua(sample, lua_program(sample), ticks=1)
        self.assertIsNone(way_to_run(Sample(Path("docs/new.md"), 1, "c", "", "damage 12")))


if __name__ == "__main__":
    unittest.main()
