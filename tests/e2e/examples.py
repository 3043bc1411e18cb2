"""Every scenario in scenarios/ and tests/cases/ fits the schema, expects something, and gets it."""

import json
import unittest

import jsonschema
from harness import EVERYTHING, ROOT, ProgramTest


class Examples(ProgramTest):
    def test_each_meets_its_expectations(self) -> None:
        schema = json.loads((ROOT / "docs/scenario.schema.json").read_text())
        examples = sorted([*ROOT.glob("scenarios/*.json"), *ROOT.glob("tests/cases/*.json")])
        for path in [EVERYTHING, ROOT / "tests/samples/version-1.json", *examples]:
            with self.subTest(path.name):
                content = json.loads(path.read_text())
                jsonschema.validate(content, schema)
                self.assertTrue(content["expect"])
                self.assertEqual(
                    self.summary("run", path, "--threads", 1)["expect"]["met"], len(content["expect"])
                )


if __name__ == "__main__":
    unittest.main()
