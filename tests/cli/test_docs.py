"""The docs' links lead somewhere, and their whole programs run."""

import re
import shutil
import unittest
from pathlib import Path

from support import ReelTest

PAGES = [Path("README.md"), *Path("docs").rglob("*.md"), *Path("games").glob("*/*.md")]
FOX = Path("../shared/content/gltf/Fox/Fox.glb")


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def samples(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", Path(page).read_text())


class Docs(ReelTest):
    def test_links(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub("`.*?`", "", prose(page))):
                file, _, anchor = link.partition("#")
                target = page.parent / file if file else page
                with self.subTest(page=str(page), link=link):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def play(self, game):
        keys = self.folder / "keys.reel"
        keys.write_text("at 1; hold key:w")
        return self.reel("run", game, "--headless", "--ticks", 200, "--input", keys)

    def test_lua_programs(self):
        pages = ("README.md", "docs/tutorial.md", "docs/worlds.md")
        for script in (script for page in pages for script in samples(page, "lua")):
            with self.subTest(script):
                game = self.make_game(script)
                shutil.copy("games/meadow/models/shepherd.glb", game / "hero.glb")
                if "Fox.glb" in script:
                    if not FOX.exists():
                        self.skipTest(f"{FOX} is absent")
                    shutil.copy(FOX, game)
                self.assertEqual(self.play(game).stderr, "")

    def test_the_c_program(self):
        game = self.make_game(samples("docs/c-games.md", "c")[0], entry="main.c")
        self.assertEqual(self.play(game).stderr, "")


if __name__ == "__main__":
    unittest.main()
