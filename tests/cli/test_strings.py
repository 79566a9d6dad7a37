"""`reel strings`, and text and speech in the player's language. GNU gettext is the judge."""

import csv
import gettext
import json
import math
import shutil
import struct
import subprocess
import unittest
import wave
from pathlib import Path

from support import ReelTest

REAL = Path("../shared/content/po")

SOURCES = {
    "main.lua": """
        -- reel.tr("in a comment")
        --[==[ reel.tr("in a long ]] comment") ]==]
        local quoted = "reel.tr('in a string')"
        local a = reel.tr("Say \\"hi\\"\\n" .. 'to \\u{e9}\\65')
        local b = reel.tr [[long]]
        -- translators: a verb.
        local c = reel.trc("menu", "Open")
        local d = reel.trn("{n} coin", "{n} coins", 3)
        local e = reel.tr("stays") -- no-translate
        local f = reel.tr("half " .. a)
        reel.draw_text("Game over", { 0, 0 })
        reel.draw_text("12:00", { 0, 0 })
    """,
    "rules/more.c": """
        /* reel_tr(world, "in a comment") */
        char quote = '"';
        const char *a = reel_trnc(world_of(x, y), "loot", "a " "gem", "gems", 2);
        const char *b = reel_tr(world, "stays too"); // no-translate
    """,
    "menu.gui": """
        windowDef A { text "Play" // text "in a comment"
            choices "Low;High"
            onAction { set "A::text" "Playing"; set "cmd" "go" } }
        windowDef B { text "gui::score" }
    """,
    "items.data": 'item sword { label "Sword"; model "sword.glb" }',
    "story.csv": "Character,Line,Direction\nAda,=1+1 is two,smug\n",
    "prices.csv": "thing,price\nsword,3\n",
}
FOUND = {
    ("", 'Say "hi"\nto éA'),
    ("menu", "Open"),
    ("loot", "a gem"),
    ("character", "Ada"),
    ("Ada", "=1+1 is two"),
} | {
    ("", text)
    for text in ["long", "{n} coin", "Game over", "Play", "Low", "High", "Playing", "Sword"]
}

SHOWS = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <reel/reel.h>
    #include <reel/translation.h>

    static void show(const reel_translation *words, const char *text) {
        reel_bytes shown = {0};
        reel_translation_apply(words, text, false, &shown);
        puts((const char *)shown.data);
        reel_bytes_free(&shown);
    }

    static void load(reel_world *world, void *state) {
        (void)state;
        const char *languages[] = {LANGUAGES};
        for (int i = 0; i < REEL_COUNT(languages); i++) {
            reel_translation *words = reel_translation_load(getenv("GAME"), languages[i], NULL);
            BODY
            reel_translation_destroy(words);
        }
    }

    const reel_game game = {.load = load};
"""


def read_table(path):
    with open(path, encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def write_tone(path, pitch, seconds):
    path.parent.mkdir(parents=True, exist_ok=True)
    angles = (2 * math.pi * pitch * i / 8000 for i in range(int(8000 * seconds)))
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"".join(struct.pack("<h", int(12000 * math.sin(a))) for a in angles))


def pitch_at(path, start):
    with wave.open(str(path)) as sound:
        sound.setpos(int(start * sound.getframerate()))
        left = memoryview(sound.readframes(sound.getframerate() // 10)).cast("h")[::2]
    return 10 * sum(a < 0 <= b for a, b in zip(left, left[1:])) if max(left) > 200 else 0


class Strings(ReelTest):
    def write(self, files):
        game = self.folder / "game"
        for name, text in files.items():
            (game / name).parent.mkdir(parents=True, exist_ok=True)
            (game / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return game

    def compile(self, path):
        if not shutil.which("msgfmt"):
            self.skipTest("msgfmt is absent")
        subprocess.run(["msgfmt", "--check", "-o", self.folder / "out.mo", path], check=True)
        with open(self.folder / "out.mo", "rb") as compiled:
            return gettext.GNUTranslations(compiled)

    def show(self, game, languages, body):
        source = SHOWS.replace("LANGUAGES", json.dumps(languages)[1:-1]).replace("BODY", body)
        shower = self.make_game(source, "shower", "main.c")
        done = self.reel("run", shower, "--headless", "--ticks", 0, environment={"GAME": str(game)})
        return done.stdout.splitlines()

    def test_finds_text_and_exports_no_formula(self):
        game, table = self.write(SOURCES), self.folder / "all.csv"
        self.reel("strings", game, "--add", "de,pt-BR", "--export", table)
        rows = read_table(table)
        self.assertEqual({(row["context"], row["text"].lstrip("'")) for row in rows}, FOUND)
        self.assertFalse([cell for row in rows for cell in row.values() if cell.startswith("=")])
        self.assertIn("#. a verb.\n#: main.lua:8\n", (game / "languages/de.po").read_text())
        for name in "de.po", "pt_BR.po", "strings.pot":
            self.compile(game / "languages" / name)

    def test_chosen_text_is_found_and_joined_text_is_a_warning(self):
        lua = """reel.tr(mood == "key" and "Rich" or names["other"] or "Poor", { a = b or "no" })
            reel.draw_text("Score: " .. score, at)
            reel.draw_text("fps " .. fps, at) -- no-translate
            reel.draw_text(reel.tr("Gold") .. ": " .. gold, at)
        """
        game = self.write({"main.lua": lua, "a.c": 'reel_trc(world, "door", x ? "In" : "Out");'})
        done = self.reel("strings", game, "--export", self.folder / "all.csv")
        found = {row["context"] + row["text"] for row in read_table(self.folder / "all.csv")}
        self.assertEqual(found, {"Rich", "Poor", "Gold", "doorIn", "doorOut"})
        self.assertRegex(done.stderr, r"\Amain.lua:2: text that is joined.*\n\Z")

    def test_a_translated_name_of_a_value_is_a_warning(self):
        german = 'msgid "{who} buys {what}"\nmsgstr "{{so} {who} kauft {was}"\n'
        game = self.write({"main.lua": 'reel.tr("{who} buys {what}")', "languages/de.po": german})
        self.assertRegex(self.reel("strings", game).stderr, r"\Ade.po: .* has \{was\}, .*\n\Z")

    def test_a_language_is_added_by_its_code(self):
        game = self.write({"main.lua": ""})
        self.assertIn("such as de", self.reel("strings", game, "--add", "German", status=1).stderr)
        self.reel("strings", game, "--add", "DE")
        self.assertEqual([path.name for path in game.glob("languages/*.po")], ["de.po"])

    def test_print_shows_a_phrase_in_words(self):
        game = self.make_game('print(1, reel.trnc("loot", "{n} gem", "{n} gems", 2))')
        self.assertEqual(self.reel("run", game, "--headless", "--ticks", 0).stdout, "1\t2 gems\n")

    def test_a_table_goes_out_and_comes_back(self):
        game, table = self.write(SOURCES), self.folder / "all.csv"
        self.reel("strings", game, "--add", "ru", "--export", table)
        rows = [row | {"ru": f"{row['text']} я{row['form']}"} for row in read_table(table)]
        with open(table, "w", encoding="utf-16", newline="") as file:
            writer = csv.DictWriter(file, rows[0], delimiter=";")
            writer.writeheader()
            writer.writerows(rows)
        self.assertIn("ru: 13 translated", self.reel("strings", game, "--import", table).stdout)
        russian = self.compile(game / "languages/ru.po")
        self.assertEqual(russian.pgettext("Ada", "=1+1 is two"), "=1+1 is two я0")
        self.assertEqual(russian.npgettext("loot", "a gem", "gems", 5), "a gem я2")

    def test_a_translation_outlives_its_text(self):
        old = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=KOI8-R\\n"\n\n'
        old += '# Mine.\nmsgid "Yes"\nmsgstr "Да"\n\nmsgid "cat"\nmsgstr "кот"\n'
        game = self.write(
            {"main.lua": 'reel.trn("cat", "cats", 2)', "languages/ru.po": old.encode("koi8-r")}
        )
        path = game / "languages/ru.po"
        self.assertIn("1 to check, 0 untranslated, 1 obsolete", self.reel("strings", game).stdout)
        first = path.read_text()
        self.assertIn('msgstr[0] "кот"', first)
        self.compile(path)
        self.reel("strings", game)
        self.assertEqual(path.read_text(), first)
        self.write({"main.lua": 'reel.tr("Yes")'})
        self.reel("strings", game)
        self.assertEqual(self.compile(path).gettext("Yes"), "Да")
        self.assertIn("# Mine.", path.read_text())

    @unittest.skipUnless(REAL.exists(), f"{REAL} is absent")
    @unittest.skipUnless(shutil.which("msgattrib"), "msgattrib is absent")
    def test_real_files_lose_nothing(self):
        for real in REAL.glob("supertuxkart/*.po"):
            game = self.write({"main.lua": "", "languages/xx.po": real.read_bytes()})
            self.reel("strings", game)
            path = game / "languages/xx.po"
            subprocess.run(["msgattrib", "--clear-obsolete", "-o", path, path], check=True)
            before, after = (vars(self.compile(file))["_catalog"] for file in (real, path))
            self.assertGreater(len(before), 1000)
            self.assertEqual(after | {"": ""}, before | {"": ""})

    def test_a_broken_file_stops_everything(self):
        cases = {
            'msgid "a"\nmsgstr "b': "de.po:2: this text has no closing quote",
            'msgid "a"\nmsgid "b"\nmsgstr ""': "de.po:1: this message has no msgstr",
            'msgid "a"\nmsgstr "b"\nmsgid "a"\nmsgstr "c"': "de.po:3: this message is in the file",
            'msgid "a"\nmsgstr "\\q"': "de.po:2: unknown escape",
            'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural='
            + "(" * 9999
            + '"': "Plural-Forms",
            "<html>": "de.po:1: expected msgid",
        }
        for text, cause in cases.items():
            game = self.write({"main.lua": 'reel.tr("a")', "languages/de.po": text})
            self.assertIn(cause, self.reel("strings", game, status=1).stderr)
            self.assertEqual([path.read_text() for path in (game / "languages").iterdir()], [text])
        self.assertIn("not the code", self.reel("strings", game, "--add", "../x", status=1).stderr)

    def test_plurals_are_those_of_gettext(self):
        forms = {"ar": 6, "cs": 3, "fr": 2, "ja": 1, "lt": 3, "pl": 3, "ro": 3, "ru": 3, "sl": 4}
        table = "text,plural,form," + ",".join(forms) + "\n"
        for form in range(6):
            cells = [f"{name}{form} {{n}}" if form < most else "" for name, most in forms.items()]
            table += f"one,many,{form}," + ",".join(cells) + "\n"
        game = self.write({"main.lua": 'reel.trn("one", "many", 1)', "t.csv": table})
        self.reel("strings", game, "--add", ",".join(forms), "--import", game / "t.csv")
        judges = [self.compile(game / f"languages/{name}.po") for name in forms]
        body = 'for (int n = 0; n < 125; n++) show(words, reel_trn(world, "one", "many", n));'
        wanted = [own.ngettext("one", "many", n).format(n=n) for own in judges for n in range(125)]
        self.assertEqual(self.show(game, list(forms), body), wanted)

    def test_values_contexts_fallbacks_and_the_pseudo_language(self):
        game = self.write(
            {
                "main.lua": 'reel.tr("{a} hit {b}") reel.trc("foe", "cat") reel.tr("Play")',
                "languages/pt_BR.po": '#, fuzzy\nmsgid "Play"\nmsgstr "?"\n\n'
                'msgctxt "foe"\nmsgid "cat"\nmsgstr "gato"\n',
                "languages/pt.po": 'msgid "{a} hit {b}"\nmsgstr "{b} levou de {a}"\n',
                "languages/strings.csv": "Our words;draft 2\n\nkey;PT\nPlay;Jogar\n",
            }
        )
        self.reel("strings", game)
        body = """
            const char *hit = reel_tr_with(world, reel_tr(world, "{a} hit {b}"), "a", "{jump}");
            show(words, reel_tr_with(world, hit, "b", reel_trc(world, "foe", "cat")));
            show(words, "Play");
            show(words, reel_tr(world, "unknown"));
        """
        wanted = ["gato levou de {{jump}", "Jogar", "unknown", "{{jump} hit cat", "Play", "unknown"]
        wanted += ["[{{jump} hît [çåt ~] ~]", "[Plåý ~]", "unknown"]
        self.assertEqual(self.show(game, ["pt-BR", "xx", "pseudo"], body), wanted)

    def test_switching_changes_the_picture_and_not_the_world(self):
        def picture(script, **how):
            game = self.write({"main.lua": script, "languages/strings.csv": "text,de\nHi {a},{a}!"})
            path = self.folder / "shot.png"
            flags = ["--ticks", 3, "--size", "96x54", "--screenshot", path]
            return self.hash_of("run", game, *flags, **how), path.read_bytes()

        draw = "function reel.draw() reel.draw_text(%s, { 0, 0 }, { size = 300 }) end "
        phrase = draw % 'reel.tr("Hi {a}", { a = 2.0 })'
        english, german = picture(phrase), picture(phrase, environment={"REEL_LANGUAGE": "de"})
        self.assertEqual(english[0], german[0])
        self.assertNotEqual(english[1], german[1])
        self.assertEqual(german[1], picture(draw % '"2!"')[1])
        switch = 'function reel.tick() reel.settings.set_text("language", "de") end'
        self.assertEqual(german[1], picture(phrase + switch)[1])

    def test_speech_is_dubbed_and_plays_to_its_own_end(self):
        game = self.make_game(
            'function reel.load() reel.sound.play("a.wav", { bus = "speech" }) end'
        )
        write_tone(game / "a.wav", 300, 0.5)
        write_tone(game / "languages/de/a.wav", 900, 2)
        heard = self.folder / "heard.wav"
        for language, pitches in ("en", [300, 0, 0]), ("de", [900, 900, 0]):
            flags = ["--headless", "--ticks", 150, "--sound", heard]
            self.reel("run", game, *flags, environment={"REEL_LANGUAGE": language})
            for start, pitch in zip((0.2, 1.8, 2.3), pitches):
                self.assertAlmostEqual(pitch_at(heard, start), pitch, delta=15)


if __name__ == "__main__":
    unittest.main()
