"""`reel dialogue`, and conversations and barks in games."""

import csv
import io
import re
import unittest
import wave
import zipfile

from support import ReelTest

ROWS = [
    [
        "Level",
        "Conversation ID",
        "Dialogue ID",
        "Character",
        "Voice actor",
        "Line",
        "Next",
        "Event",
    ],
    ["Inn", "door", "2", "Zoë", "Alto", "A café; “open”, I hope", "", ""],
    ["Inn", "door", "1", "Guard", "Bass", "Halt!", "", ""],
    ["Inn", "door", "3", "Guard", "", "Friend or foe?", "4, 5", ""],
    ["Inn", "door", "4", "Zoë", "", "Friend", "end", ""],
    ["Inn", "door", "5", "Zoë", "", "=Foe <b>&", "fight", "insult"],
    ["Yard", "fight", "1", "Guard", "", "Have at you!", "", ""],
] + [["Yard", "idle", str(i), "Guard", "", f"Bark {i}", "end", ""] for i in range(1, 6)]

WATCHER = """
    local dialogue, last = reel.dialogue, nil
    function reel.load() dialogue.load("story.csv") %s end
    function reel.tick()
        local line = dialogue.line()
        local text = line and reel.untranslated(line.text)
        if text ~= last then print(reel.ticks(), text) end
        last = text
        if dialogue.happened("insult") then print(reel.ticks(), "insulted") end
        %s
    end
"""


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(cells, shared):
    """Style 1 is italic. The first worksheet holds notes."""
    sheets = '<sheet name="Notes" r:id="a"/><sheet name="Act 1" r:id="b"/>'
    parts = {
        "workbook.xml": f'<workbook xmlns:r="r"><sheets>{sheets}</sheets></workbook>',
        "_rels/workbook.xml.rels": '<Relationships><Relationship Id="b" Target="/xl/b.xml"/>'
        '<Relationship Id="a" Target="a.xml"/></Relationships>',
        "styles.xml": '<styleSheet><fonts><font><b val="0"/></font><font><i/></font></fonts>'
        '<cellStyleXfs><xf fontId="1"/></cellStyleXfs>'
        '<cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>',
        "sharedStrings.xml": f"<sst>{shared}</sst>",
        "a.xml": "<worksheet><sheetData/></worksheet>",
        "b.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(f"xl/{name}", xml)
    return file.getvalue()


def inline(*texts):
    return "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)


WORKBOOK = as_xlsx(
    f'<row r="3">{inline("Speaker", "", "ID", "Text")}</row>'
    f'<row>{inline("Ada")}<c r="C4"><v>1.0</v></c><c t="s"><v>0</v></c></row>'
    f'<row>{inline("Ada")}<c r="C5"><f>C4+1</f><v>2</v></c><c t="s" s="1"><v>1</v></c></row>',
    '<si><r><t xml:space="preserve">It is </t></r><r><rPr><b/><u/></rPr><t>mine</t></r>'
    "<r><rPr/><t>!</t></r><rPh><t>sound</t></rPh></si><si><t>a &lt; b</t></si>",
)


class Sheets(ReelTest):
    def sheet(self, content, name="story.csv"):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def exported(self, content):
        self.reel("dialogue", self.sheet(content), "--export", self.folder / "out.csv")
        return (self.folder / "out.csv").read_text(encoding="utf-8-sig")

    def script(self, sheet, actor, *flags):
        self.reel("dialogue", sheet, "--scripts", self.folder / "pages", *flags)
        page = (self.folder / "pages" / f"{actor}.html").read_text()
        return re.findall(r"<article class='(\w+)'>.*?dir='auto'>(.*?)</p>", page, re.DOTALL)

    def test_every_way_of_saving_gives_the_same(self):
        plain = self.exported(as_csv(ROWS))
        rows = list(csv.DictReader(io.StringIO(plain)))
        self.assertEqual([row["line"] for row in rows[:2]], ["Halt!", ROWS[1][5]])
        self.assertEqual(rows[4]["line"], "'=Foe <b>&")
        titled = [["Our script, draft 3"], [], ROWS[0], [], *ROWS[1:4], ["Part 2"], [""] * 8]
        for content in (
            as_csv(ROWS, ";"),
            as_csv(ROWS, "\t").encode("utf-16"),
            as_csv(ROWS).encode("utf-8-sig"),
            as_csv(ROWS, ";").encode("cp1252"),
            as_csv(titled + ROWS[:1] + ROWS[4:], ";"),
            as_csv([[heading.upper().replace(" ", "_") for heading in ROWS[0]]] + ROWS[1:]),
            plain,
        ):
            self.assertEqual(self.exported(content), plain)

    def test_unclear_columns_are_named_and_can_be_mapped(self):
        sheet = self.sheet("Who,Line,Text\nAda,7,Hello\n")
        self.assertIn("both 'Line' and 'Text'", self.reel("dialogue", sheet, status=1).stderr)
        sheet = self.sheet("Wer,Line,Satz\nAda,7,Hallo\n")
        self.assertIn("story.columns", self.reel("dialogue", sheet, status=1).stderr)
        self.sheet('character "wer"\nline "Satz"\nid "Line"', "story.columns")
        self.assertIn("7, Ada: Hallo", self.reel("dialogue", sheet, "--search", "hal").stdout)
        self.sheet('charactr "wer"', "story.columns")
        self.assertIn("did you mean 'character'", self.reel("dialogue", sheet, status=1).stderr)

    def test_checks(self):
        self.assertIn("no problems", self.reel("dialogue", self.sheet(as_csv(ROWS))).stdout)
        (self.folder / "voice").mkdir()
        for name in "A.wav", "spare.ogg", "notes.txt":
            self.sheet("", f"voice/{name}")
        sheet = self.sheet("convo,id,file,line,next\nx,1,a,One\nx,1,b,Two\nx,4,a,Three,9\n")
        wanted = [
            ":3: id 1 of 'x' is also in row 2",
            ":3: the recording 'b' is missing",
            ":4: 'x' has a gap between ids 1 and 4",
            ":4: '9' is next",
            ":4: the file name 'a' is also",
            "spare.ogg: no line uses",
        ]
        problems = self.reel("dialogue", sheet, status=1).stdout.splitlines()
        self.assertEqual(len(problems), len(wanted))
        for cause, problem in zip(wanted, problems):
            self.assertIn(cause, problem)

    def test_a_column_that_is_passed_over_and_a_name_that_fits_nothing_are_named(self):
        sheet = self.sheet("Level,Speaker,Text,,Notes\nTower,Keeper,Hello,,gruff\n")
        self.assertIn("passed over 'Notes'; ", self.reel("dialogue", sheet).stderr)
        for flags, cause in (
            (("--level", "Towr"), "level 'Towr' (did you mean 'Tower'?)"),
            (("--actor", "Keepr"), "'Keepr' (did you mean 'Keeper'?)"),
            (("--level", "tower", "--search", "bye"), "no line matches"),
        ):
            self.assertIn(cause, self.reel("dialogue", sheet, *flags, status=1).stderr)

    def test_numbers_are_ids_however_they_are_written(self):
        sheet = self.sheet("convo,id,line,next\nx,2.0,Two,1\nx,001,One,2\n")
        self.reel("dialogue", sheet)
        self.assertRegex(self.reel("dialogue", sheet, "--search", "x").stdout, "One\n.*Two")

    def test_search_and_count(self):
        sheet = self.sheet(as_csv(ROWS))
        found = self.reel("dialogue", sheet, "--search", "CAFÉ").stdout
        self.assertEqual(found, f"{sheet}:2: door 2, Zoë: {ROWS[1][5]}\n")
        counts = self.reel("dialogue", sheet, "--count", "--level", "inn").stdout.splitlines()
        self.assertEqual(
            [row.split() for row in counts[1:3]], [["2", "4", "Bass"], ["3", "8", "Alto"]]
        )
        self.reel("dialogue", sheet, "--export", sheet, status=2)

    def test_scripts_have_context_and_markup_stays_text(self):
        lines = self.script(self.sheet(as_csv(ROWS)), "Alto")
        kinds = ["context", "own", "context", "own", "own", "context"]
        self.assertEqual([kind for kind, _ in lines], kinds)
        self.assertEqual(lines[4][1], "=Foe &#60;b&#62;&#38;")
        sheet = self.sheet("who,line,direction\n../<i>,Hello,<script>\n")
        self.reel("dialogue", sheet, "--scripts", self.folder / "odd")
        (page,) = (self.folder / "odd").iterdir()
        self.assertNotRegex(page.read_text(), "<i>|<script>")

    def test_a_workbook_has_emphasis(self):
        sheet = self.sheet(WORKBOOK, "story.xlsx")
        lines = [text for _, text in self.script(sheet, "Ada")]
        self.assertEqual(lines, ["It is <b><u>mine</u></b>!", "<i>a &#60; b</i>"])
        self.assertIn("[Act 1]:4:  1, Ada", self.reel("dialogue", sheet, "--actor", "ada").stdout)

    def test_a_damaged_workbook_is_an_error(self):
        for content in (
            WORKBOOK[:-30],
            WORKBOOK[:60] + b"\0\0\0" + WORKBOOK[63:],
            as_xlsx('<row><c t="s"><v>5</v></c></row>', ""),
            as_xlsx('<row r="99999999999"/>', ""),
            as_xlsx('<row><c r="ZZZZZZZZZ1"><v>5</v></c></row>', ""),
            as_xlsx("<c><v>5</v></c>", ""),
            as_xlsx("<row>", ""),
        ):
            sheet = self.sheet(content, "story.xlsx")
            self.assertIn("story.xlsx: ", self.reel("dialogue", sheet, status=1).stderr)


class Games(ReelTest):
    def play(self, load, tick, ticks, rows=ROWS, status=0):
        game = self.make_game(WATCHER % (load, tick))
        (game / "story.csv").write_text(as_csv(rows), encoding="utf-8")
        take = self.folder / "run.take"
        done = self.reel(
            "run", game, "--headless", "--ticks", ticks, "--record", take, status=status
        )
        if status:
            return done.stderr
        self.assertEqual(done.stderr, "")
        self.reel("replay", take, "--headless", "--verify")
        return [line.split("\t") for line in done.stdout.splitlines()]

    def test_a_conversation_waits_for_a_choice(self):
        choose = """if reel.ticks() == 900 then
            print(900, reel.untranslated(dialogue.choice(1)) .. dialogue.choice_count())
            dialogue.move_selection(-1) dialogue.advance() end"""
        said = self.play('dialogue.start("Door")', choose, 1300)
        wanted = ["Halt!", ROWS[1][5], "Friend or foe?", "Friend2", "=Foe <b>&", "insulted"]
        self.assertEqual([text for _, text in said], wanted + ["Have at you!", "nil"])

    def test_a_recording_times_its_line(self):
        (self.folder / "game/voice").mkdir(parents=True)
        with wave.open(str(self.folder / "game/voice/long.wav"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(2 * 8000 * 3))
        rows = [
            ["convo", "line", "file", "seconds"],
            ["a", "One", "long"],
            ["", "Two", "no", "0.5"],
        ]
        ticks = [int(tick) for tick, _ in self.play('dialogue.start("a")', "", 300, rows)]
        self.assertAlmostEqual(ticks[1] - ticks[0], 3.35 * 60, delta=1)
        self.assertAlmostEqual(ticks[2] - ticks[1], 30, delta=1)

    def test_barks_do_not_repeat(self):
        said = [text for _, text in self.play("", 'dialogue.stop() dialogue.bark("idle")', 201)]
        rounds = [tuple(said[start : start + 5]) for start in range(0, 200, 5)]
        self.assertEqual(len(said), 200)
        self.assertEqual({len(set(barks)) for barks in rounds}, {5})
        self.assertGreater(len(set(rounds)), 20)

    def test_a_saved_game_goes_on_as_if_never_stopped(self):
        rules = """local now = math.floor(reel.time() * 60 + 0.5)
            if now == 200 then dialogue.start("door") end
            if now == 700 then dialogue.choose(1) end
            if now == 330 then reel.save.write("s", "") end
            dialogue.bark("idle")"""
        whole = [(int(tick), text) for tick, text in self.play("", rules, 1830)]
        resumed = [
            (int(tick), text) for tick, text in self.play('reel.save.load("s")', rules, 1500)
        ]
        later = [(tick - 330, text) for tick, text in whole if tick > 331]
        self.assertGreater(len(later), 10)
        self.assertEqual(resumed, [(1, ROWS[1][5])] + later)

    def test_mistakes_are_named(self):
        self.assertIn("did you mean 'door'", self.play('dialogue.start("dor")', "", 1, status=1))
        self.assertIn("no such choice", self.play("dialogue.choose(1)", "", 1, status=1))
        self.assertIn("whole number", self.play('reel.trn("a", "b", 1.5)', "", 1, status=1))


if __name__ == "__main__":
    unittest.main()
