"""The sheet of cars, as Python's csv module saves it; and cars from other people's models."""

import csv
import re
import shutil
import unittest
from pathlib import Path

from support import ReelTest

CONTENT = Path("../shared/content/gltf")


class Sheet(ReelTest):
    def setUp(self):
        super().setUp()
        self.game = shutil.copytree("games/rally/cars", self.folder / "game/cars").parent
        self.sheet = self.folder / "cars.csv"
        self.rows = self.export()
        self.before = self.files()

    def export(self):
        self.reel("cars", "export", self.game, "--sheet", self.sheet)
        with self.sheet.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    def files(self):
        return {path.name: path.read_text() for path in self.game.rglob("*.car")}

    def load(self, rows, status=0, encoding="utf-8", delimiter=","):
        with self.sheet.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
        return self.reel("cars", "import", self.game, "--sheet", self.sheet, status=status)

    def put(self, car, heading, text):
        row = next(row for row in self.rows if row[0] == f"cars/{car}")
        row[self.rows[0].index(heading)] = text

    def test_an_export_overwrites_only_a_sheet(self):
        car = next(self.game.rglob("*.car"))
        done = self.reel("cars", "export", self.game, "--sheet", car, status=1)
        self.assertIn("is not a .csv file", done.stderr)
        self.assertEqual(self.files(), self.before)
        self.assertEqual(self.export(), self.rows)

    def test_it_reads_back_the_same_after_any_spreadsheet(self):
        self.assertEqual(len(self.rows), 9)

        def as_shown(cell):
            return (
                f"{float(cell):.15g}".replace(".", ",") if re.fullmatch(r"[-\d.e]+", cell) else cell
            )

        commas = [[as_shown(cell) for cell in row] for row in self.rows]
        for encoding, delimiter in (("cp1252", ";"), ("utf-8-sig", ";"), ("utf-16", "\t")):
            self.assertIn("0 of 8 cars changed", self.load(commas, 0, encoding, delimiter).stdout)
        self.assertEqual(self.files(), self.before)
        shutil.rmtree(self.game / "cars")
        self.load([["Cars, spring"], [], *commas], delimiter=";")
        self.assertEqual(len(self.files()), 8)
        self.assertIn("0 of 8 cars changed", self.load(self.rows).stdout)

    def test_a_change_touches_only_its_line(self):
        self.put("pip", "top_speed (mph)", "105")
        self.put("pip", "mass (kg)", "0.8 t")
        self.put("pip", "drive", "All")
        self.put("baron", "gears_4", "0.8")
        self.assertIn("2 of 8 cars changed", self.load(self.rows).stdout)
        pip = self.before["pip.car"].replace("100 mph", "105 mph").replace("760 kg", "800 kg")
        baron = self.before["baron.car"].replace("2.5 1.5 1", "2.5 1.5 1 0.8")
        changed = {"pip.car": pip.replace("drive front", "drive all"), "baron.car": baron}
        self.assertEqual(self.files(), self.before | changed)

    def test_angles_are_in_degrees_and_an_automatic_zero_says_so(self):
        (self.game / "cars/new.car").write_text("mass 900\n")
        self.rows = self.export()
        self.assertNotRegex(",".join(self.rows[0]), r"\(rad")
        self.assertRegex(",".join(self.rows[0]), r",travel \(\w+\) 0 = automatic,")
        self.put("new", "steer_angle (deg)", "30")
        self.assertIn("1 of 9 cars changed", self.load(self.rows).stdout)
        self.assertEqual(self.files()["new.car"], "mass 900\nsteer_angle 30 deg\n")

    def test_a_bad_value_is_named_and_changes_nothing(self):
        self.put("baron", "mass (kg)", "999")
        good = [row[:] for row in self.rows]
        for heading, text, cause in (
            ("mass (kg)", "heavy", "row 9, column B: 'heavy' is not a number"),
            ("mass (kg)", "0", "row 9, column B: mass must be from 1 to 50000 kg, not 0"),
            ("mass (kg)", "9 mph", "'mph' is not one of its units"),
            ("drive", "sideways", "choose from rear, front, all"),
            ("gears_8", "1", "gears_7 is empty"),
            ("file", "../../outside", "row 9, column A"),
            ("file", "cars/pip", "has a row already"),
        ):
            self.rows = [row[:] for row in good]
            self.put("wasp", heading, text)
            self.assertIn(cause, self.load(self.rows, status=1).stderr)
            self.assertEqual(self.files(), self.before)
        self.assertIn("did you mean 'mass'", self.load([["file", "mas"]], status=1).stderr)

    def test_text_stays_text(self):
        (self.game / "=süß.car").write_text('category "=1+1; \\"x\\""', encoding="utf-8")
        rows = self.export()
        self.assertEqual([rows[1][0], rows[1][rows[0].index("category")]], ["'=süß", '\'=1+1; "x"'])
        self.assertIn("0 of 9 cars changed", self.load(rows).stdout)


class Models(ReelTest):
    def test_the_page_s_program_drives_any_car(self):
        script = re.search(r"(?s)```lua\n(.*?)```", Path("docs/vehicles.md").read_text())[1]
        self.assertLess(len(script.splitlines()), 20)
        probe = "reel.after(4.9, function() print(car.position.x, car:vehicle().grounded) end)"
        (self.folder / "keys").write_text(
            "at 1; hold key:w; at 120; hold key:d; at 170; release key:d"
        )
        for model in ("kaykit_city/car_taxi.gltf", "kenney_racing/vehicle-truck-red.glb"):
            if not (CONTENT / model).exists():
                self.skipTest(f"{CONTENT / model} is absent")
            path = Path(model)
            program = script.replace("car.glb", path.name).replace("car:chase()", probe)
            game = self.make_game(program, path.stem)
            shutil.copytree(CONTENT / path.parent, game, dirs_exist_ok=True)
            result = self.reel(
                "run", game, "--headless", "--ticks", 300, "--input", self.folder / "keys"
            )
            right, grounded = result.stdout.split()
            self.assertEqual((result.stderr, grounded), ("", "4"))
            self.assertLess(float(right), -20)


if __name__ == "__main__":
    unittest.main()
