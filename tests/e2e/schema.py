"""The JSON Schema and the reader agree: on the keys, the choices, the types and the ranges."""

import copy
import json
import re
import unittest
from typing import Any, Iterator

import jsonschema
from harness import EVERYTHING, ROOT, Json, ProgramTest, throng

SCHEMA: Json = json.loads((ROOT / "docs/scenario.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
DEFINITIONS: Json = SCHEMA["definitions"]
SAMPLE: Json = json.loads(EVERYTHING.read_text())
NONSENSE = "qqqqqqqqqqqq"  # too far from any word for a suggestion, so the reader lists its choices
GONE = object()

JsonPath = tuple[str | int, ...]


def changed(path: JsonPath, value: Any) -> Json:
    result = parent = copy.deepcopy(SAMPLE)
    for step in path[:-1]:
        parent = parent[step]
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return result


def rule_for(value: Any, rule: Json) -> Json:
    """The part of the schema that describes a value, through references, verbs and alternatives."""
    if "$ref" in rule:
        return rule_for(value, DEFINITIONS[rule["$ref"].split("/")[-1]])
    if rule in (DEFINITIONS["command"], DEFINITIONS["carried_order"]):
        keys = rule_for(value, DEFINITIONS[value["do"]])["properties"]
        shared = {key: rule["properties"].get(key, own) for key, own in keys.items()}
        own = {key: own for key, own in keys.items() if own is not True}
        return {"properties": {key: part for key, part in {**shared, **own}.items() if part}}
    if "else" in rule:
        return rule_for(value, rule["then" if "building" in value else "else"])
    if "anyOf" in rule and "properties" not in rule:
        return rule_for(
            value, next(way for way in rule["anyOf"] if VALIDATOR.evolve(schema=way).is_valid(value))
        )
    return rule


def members(value: Any, rule: Json, path: JsonPath = ()) -> Iterator[tuple[JsonPath, Any, Json]]:
    """The sample's objects and their members, each with its rule."""
    rule = rule_for(value, rule)
    yield path, value, rule
    if isinstance(value, dict):
        for key, member in value.items():
            yield from members(
                member, rule.get("properties", {}).get(key) or rule["additionalProperties"], (*path, key)
            )
    elif isinstance(value, list) and isinstance(value[0], dict):
        for index, item in enumerate(value):
            yield from members(item, rule["items"], (*path, index))


MEMBERS = list(members(SAMPLE, SCHEMA))


def one_of_each_kind() -> list[tuple[JsonPath, Any, Json]]:
    return list(
        {(path[0], path[-1], id(rule)): (path, value, rule) for path, value, rule in MEMBERS[1:]}.values()
    )


class Agreement(ProgramTest):
    def complaint(self, content: Json) -> str:
        return throng("check", self.write(content)).stderr

    def choices_offered(self, content: Json) -> set[str]:
        return set(re.findall(r"[$\w]+", self.complaint(content).split("choices are")[1]))

    def test_the_sample_uses_every_verb(self) -> None:
        verbs = {command["do"] for command in SAMPLE["commands"]}
        self.assertEqual(verbs, set(DEFINITIONS["command"]["properties"]["do"]["enum"]))

    def test_keys_and_choices(self) -> None:
        for path, _, rule in MEMBERS:
            with self.subTest(path):
                if "properties" in rule:
                    self.assertEqual(
                        self.choices_offered(changed((*path, NONSENSE), 1)), set(rule["properties"])
                    )
                elif "enum" in rule and "order" not in path:
                    self.assertEqual(self.choices_offered(changed(path, NONSENSE)), set(rule["enum"]))

    def test_ranges(self) -> None:
        for path, _, rule in one_of_each_kind():
            # The limits of these depend on the rest of the scenario.
            if "minimum" in rule and not (path[0] == "expect" and path[-1] in ("tick", "since")):
                with self.subTest(path):
                    limits = re.search(
                        r"from (\S+) to (\S+),", self.complaint(changed(path, rule["minimum"] - 1))
                    )
                    assert limits
                    self.assertEqual(
                        [float(limit) for limit in limits.groups()], [rule["minimum"], rule["maximum"]]
                    )

    def test_what_must_be_there_and_of_what_type(self) -> None:
        for path, _, _ in one_of_each_kind():
            for value in (None, GONE):
                if value is GONE and (
                    isinstance(path[-1], int) or path[0] in ("places", "types") and len(path) < 3
                ):
                    continue
                with self.subTest(path=path, value=value):
                    content = changed(path, value)
                    complaint = self.complaint(content)
                    # A schema cannot see that a name is missing elsewhere, or where units can stand.
                    if not re.search("there is no|of its own|in a wall|cannot stand", complaint):
                        self.assertEqual(VALIDATOR.is_valid(content), not complaint, complaint)


if __name__ == "__main__":
    unittest.main()
