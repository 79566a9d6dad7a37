"""Reel outside its checkout: installed, from its Debian package, and fetched by CMake."""

import os
import re
import shutil
import unittest
from pathlib import Path

from support import BUILD, ReelTest

IS_LONG = os.environ.get("REEL_TEST_LONG") == "1"
PAGE = Path("docs/installing.md").read_text()
FOUND, FETCHED = re.findall(r"(?s)```cmake\n(.*?)```", PAGE)
ONLY_FOR_GAMES = "SDL|libE?GL|epoxy|openal|lua"

ANIMATION = """
    #include <stdio.h>
    #include <reel/anim.h>
    int main(int count, char **arguments) {
        reel_model *model = reel_model_load((reel_source){0}, arguments[count - 1], NULL);
        reel_rig *rig = model ? reel_rig_create(model, NULL) : NULL;
        return !rig || printf("%d clips\\n", model->clip_count) < 0;
    }
"""

LUA_WITH_OWN_MAIN = """
    #include <stdio.h>
    #include <reel/app.h>
    #include <reel/script.h>
    // The engine has private functions of these names.
    int model_create, world_resolve, phys_solve;
    int main(int count, char **arguments) {
        reel_app_def def = {.game = reel_script_game(), .folder = arguments[count - 1],
                            .headless = true, .ticks = 30};
        reel_app *app = reel_app_create(&def, NULL);
        while (reel_app_frame(app))
            continue;
        printf("hash %016llx\\n", (unsigned long long)reel_world_hash(reel_app_world(app), true));
    }
"""

# A power goes through the linker's --wrap.
SCRIPT = """
    local box = reel.spawn { shape = "box", body = "dynamic" }
    function reel.tick() box.data.power = reel.random() ^ 1.7 end
"""

BASH = """
    source "$1"; shift
    COMP_WORDS=(reel "$@") COMP_CWORD=$#
    _reel; echo "${COMPREPLY[*]}"
"""

ZSH = """
    zmodload zsh/zpty
    zpty shell zsh -f
    zpty -w shell "fpath=($1 \\$fpath); autoload compinit; compinit -u -D"
    zpty -w shell "$2\t"
    zpty -w shell 'print "fin"ished'
    zpty -r shell all '*finished*'
    print -r -- $all
"""


class OutsideTest(ReelTest):
    def output(self, program, *arguments):
        return self.reel(*arguments, program=program).stdout

    def check_game(self, program):
        game = self.make_game(SCRIPT, "script")
        wanted = self.hash_of("run", game, "--ticks", 30)
        self.assertEqual(self.output(program, game).strip(), wanted)

    def check_stands_alone(self, program):
        self.assertNotRegex(self.output("ldd", program), ONLY_FOR_GAMES)
        self.assertNotRegex(self.output("nm", program), r" (lua_|SDL_|epoxy_)")

    def check_cmake_project(self, text, *options):
        project = self.make_game(LUA_WITH_OWN_MAIN, "project", "main.c")
        shutil.copy("examples/physics_alone/program.c", project / "tower.c")
        text += "add_executable(tower tower.c)\ntarget_link_libraries(tower reel::physics)\n"
        (project / "CMakeLists.txt").write_text(text)
        # Or the linker would hide a library that is named but not used.
        options += ("-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed",)
        self.output("cmake", "-S", project, "-B", project / "build", "-G", "Ninja", *options)
        self.output("cmake", "--build", project / "build", "--parallel", os.cpu_count())
        self.check_game(project / "build/garden")
        self.assertIn("after rewinding", self.output(project / "build/tower"))
        self.check_stands_alone(project / "build/tower")

    def check_c_game(self, reel):
        game = self.folder / "walk"
        self.output(reel, "new", game, "--template", "c")
        self.assertNotIn(f"-I{Path.cwd()}/", (game / "compile_flags.txt").read_text())
        self.hash_of("run", game, "--ticks", 5, program=reel)
        return game


class Installed(OutsideTest):
    @classmethod
    def setUpClass(cls):
        maker = OutsideTest()
        maker.setUp()
        cls.addClassCleanup(maker.doCleanups)
        maker.output("cmake", "--install", BUILD, "--prefix", maker.folder / "first")
        cls.prefix = (maker.folder / "first").rename(maker.folder / "moved")
        cls.program = cls.prefix / "bin/reel"
        cls.commands = {}
        for name in re.findall(r"(?m)^  ([a-z]+(?: [a-z]+)?) ", maker.reel("--help").stdout):
            shown = maker.reel(*name.split(), "--help").stdout
            cls.commands[name] = re.findall(r"(?m)^  (--[\w-]+)", shown)

    def test_nothing_names_the_checkout_or_the_prefix(self):
        places = (str(Path.cwd()), str(BUILD), str(self.prefix.parent))
        # Whole paths only, since the checkout may be at /reel.
        pattern = rb"(?:(?<![\w./}-])|-[IL])(?:%s)/" % b"|".join(
            re.escape(at.encode()) for at in places
        )
        for path in self.prefix.rglob("*"):
            if path.suffix in (".pc", ".cmake") or path == self.program:
                self.assertIsNone(re.search(pattern, path.read_bytes()), path)

    def test_the_libraries_take_no_name_that_a_program_might_have(self):
        listing = self.output("nm", "-g", "--defined-only", *self.prefix.rglob("libreel_*.a"))
        names = re.findall(r"(?m)^\w+ [A-Z] (\w+)$", listing)
        self.assertIn("reel_spawn", names)
        self.assertEqual([name for name in names if not name.startswith(("reel_", "_"))], [])

    def test_games_in_c_build_and_the_editor_runs(self):
        self.check_c_game(self.program)
        game = self.make_game("print(1)")
        self.output(self.program, "edit", game, "--run", "edit.add { name = 'rock' }", "--save")
        self.assertIn("rock", next(game.rglob("*.scene")).read_text())

    @unittest.skipUnless(shutil.which("arm-none-eabi-gcc"), "it needs the cross compiler")
    def test_a_cartridge_is_the_same_as_from_the_checkout(self):
        game = self.folder / "gba"
        self.output(self.program, "new", game, "--template", "gba")
        self.output(self.program, "gba", game, "-o", game / "installed.gba")
        self.assertGreater((game / "installed.gba").stat().st_size, 10000)
        if IS_LONG:
            self.reel("gba", game, "-o", game / "built.gba")
            self.output("cmp", game / "built.gba", game / "installed.gba")

    def compile(self, source, package):
        folder = self.make_game(source, package, "main.c")
        self.environment["PKG_CONFIG_PATH"] = str(next(self.prefix.rglob("reel.pc")).parent)
        flags = self.output("pkg-config", "--cflags", "--libs", package).split()
        self.output("cc", folder / "main.c", "-Wl,--no-as-needed", *flags, "-o", folder / "program")
        return folder / "program"

    def test_pkg_config(self):
        self.check_game(self.compile(LUA_WITH_OWN_MAIN, "reel"))
        program = self.compile(ANIMATION, "reel-anim")
        self.assertEqual(self.output(program, "tests/cli/data/arm.glb"), "2 clips\n")
        self.check_stands_alone(program)

    def test_the_cmake_package(self):
        self.check_cmake_project(FOUND, f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def test_the_manual_page_has_every_flag_and_variable(self):
        page = (self.prefix / "share/man/man1/reel.1").read_text()
        page = re.sub(r"\\(f.|&)", "", page).replace("\\-", "-")
        sections = re.findall(r"(?s)\.SS\nreel ([a-z ]+) [A-Z](.*?)(?=\n\.S)", page)
        flags = {name: re.findall(r"\.TP\n(--[\w-]+)", text) for name, text in sections}
        self.assertEqual(flags, self.commands)
        self.assertIn("--join", flags["run"])
        sources = [*Path("src").rglob("*.c"), *Path("tools").rglob("*.c")]
        read = {
            name for path in sources for name in re.findall(r'"(REEL_[A-Z_]+)"', path.read_text())
        }
        self.assertEqual(set(re.findall(r"REEL_[A-Z_]+", page)), read)

    def complete(self, *words):
        script = self.prefix / "share/bash-completion/completions/reel"
        return self.output("bash", "-c", BASH, "bash", script, *words).split()

    def test_bash_completes_commands_flags_and_choices(self):
        first_words = {name.split()[0] for name in self.commands}
        self.assertEqual(set(self.complete("")), first_words | {"--help", "--version"})
        for name, flags in self.commands.items():
            self.assertEqual(self.complete(*name.split(), "a", "--"), flags + ["--help"])
        self.assertEqual(self.complete("bake", "a"), ["ao"])
        self.assertEqual(self.complete("run", "a", "--quality", ""), ["low", "medium", "high"])
        self.assertEqual(self.complete("run", "--quality", "=", "h"), ["high"])
        self.assertEqual(self.complete("run", "a"), [])

    @unittest.skipUnless(IS_LONG and shutil.which("zsh"), "only in the long run")
    def test_zsh_completes_commands_flags_and_choices(self):
        folder = self.prefix / "share/zsh/vendor-completions"
        self.environment["PATH"] = f"{self.program.parent}:{os.environ['PATH']}"
        for typed, wanted in (
            ("reel inspe", "missing FILE"),
            ("reel bake mega", "missing SOURCE"),
            ("reel cars export --shee", "--sheet needs a value|expected"),
            ("reel run --quality me", "missing DIR"),
        ):
            self.assertRegex(self.output("zsh", "-fc", ZSH, "zsh", folder, typed), wanted)


@unittest.skipUnless(IS_LONG, "only in the long run")
class Packaged(OutsideTest):
    def test_the_debian_package(self):
        config = ("--config", BUILD / "CPackConfig.cmake")
        self.output("cpack", *config, "-B", self.folder)
        (package,) = self.folder.glob("reel_*.deb")
        depends = self.output("dpkg-deb", "--field", package, "Depends")
        for name in ("libassimp", "libsdl2-dev", "liblua5.4-dev", "fonts-dejavu-core", "g++"):
            self.assertIn(name, depends)
        self.output("dpkg-deb", "--extract", package, self.folder / "root")
        prefix = self.folder / "root/usr"
        game = self.check_c_game(prefix / "bin/reel")
        self.output(prefix / "bin/reel", "pack", game, "-o", self.folder / "pack")
        self.check_cmake_project(FOUND, f"-DCMAKE_PREFIX_PATH={prefix}")

    def test_fetch_content_from_a_git_url(self):
        """It is not optimised, which is quicker, and must give the same hash."""
        clone = self.folder / "reel"
        for part in ("cmake", "include", "src", "tools"):
            shutil.copytree(part, clone / part)
        shutil.copy("CMakeLists.txt", clone)
        author = ("-c", "user.name=Test", "-c", "user.email=test@localhost")
        for step in (("init", "-b", "main"), ("add", "."), (*author, "commit", "-m", "Reel")):
            self.output("git", "-C", clone, *step)
        cache = re.search("CMAKE_C_COMPILER_LAUNCHER:.*", (BUILD / "CMakeCache.txt").read_text())
        self.environment |= {"CCACHE_BASEDIR": str(self.folder), "CCACHE_NOHASHDIR": "1"}
        options = [f"-D{cache[0]}"] if cache else []
        self.check_cmake_project(FETCHED.replace("/path/to/reel", str(clone)), *options)


if __name__ == "__main__":
    unittest.main()
