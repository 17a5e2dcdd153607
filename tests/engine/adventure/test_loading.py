import json

import jsonschema
import pytest
import yaml
from helpers import DATA, ROOT, cli, house_data
from hypothesis import given
from hypothesis import strategies as st

from engine.adventure.loading.loader import load
from engine.adventure.loading.problems import WorldError
from engine.adventure.loading.spec import json_schema
from engine.catalog import bundled_worlds, load_file

CLEAN = """start: Café
goal: {has: [Clé]}
rooms:
  Café: {exits: {north: "No"}}
  "No": {exits: {up: "101"}}
  "101": {items: [Clé], description: "It’s here"}
"""
JSON = json.dumps(yaml.safe_load(CLEAN), indent="\t", ensure_ascii=False)


def problems(text, name="w.yaml"):
    with pytest.raises(WorldError) as caught:
        load(text if isinstance(text, bytes) else text.encode(), name)
    return [str(problem) for problem in caught.value.problems]


@pytest.mark.parametrize("text", [CLEAN, JSON])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
def test_encodings_and_line_ends(text, encoding):
    assert load(text.replace("\n", "\r\n").encode(encoding), "w") == load(CLEAN.encode(), "w")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace('"No"', "No").replace('"101"', "101"),
        CLEAN.replace("north:", "N:").replace("up:", "u:"),
        CLEAN.replace("[Clé]", "Clé"),
        f"```yaml\n{CLEAN}```\n",
        CLEAN.replace("start: Café", "start:\xa0\uff23afé"),
        CLEAN.replace("start: Café", '" Start ": " CAFE\u0301 "').replace("has: [Clé]", "HAS: clé"),
        "// a world\n" + JSON.replace('"101"\n', '"101", /* a "comment" */\n'),
        JSON.replace('"up": "101"', '"up": 101'),
    ],
)
def test_other_spellings_load_the_same(text):
    assert load(text.encode(), "w") == load(CLEAN.encode(), "w")


def test_comment_marks_inside_json_text_are_kept():
    text = JSON.replace("It’s here", "a // b, ] /* c */ #d")
    assert load(text.encode(), "w").rooms["101"].description == "a // b, ] /* c */ #d"


def test_all_problems_come_at_once_with_place_cause_and_suggestion():
    assert problems(
        "start: Hall\ngoal: {has: Gem}\ncarry_limit: 0\nrooms:\n"
        "  Hall:\n    exits: {n: Kitchn, north: Hall}\n    descripton: x\n"
        "  Kitchen: {needs: Key, items: Gem}\n  hall: {}\n"
    ) == [
        "w.yaml, line 3, at carry_limit: The value should be greater than or equal to 1. "
        "Change it or leave it out.",
        'w.yaml, line 6, at rooms > Hall > exits > n: There is no room called "Kitchn". '
        'Did you mean "Kitchen"?',
        'w.yaml, line 6, at rooms > Hall > exits > north: "north" is written twice; the first is '
        "on line 6. Rename one, or merge them.",
        'w.yaml, line 7, at rooms > Hall: "descripton" is not a known key. '
        'Did you mean "description"?',
        'w.yaml, line 8, at rooms > Kitchen > needs > #1: There is no item called "Key". '
        "Put it in a room's items or in a container.",
        'w.yaml, line 9, at rooms > hall: "Hall" is written twice; the first is on line 5. '
        "Rename one, or merge them.",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (JSON.replace('"north": "No"', '"north": "Nope"'), "line 11"),
        ('{"start": "A" "goal": 1}', "not valid JSON"),
        ("a: b: c", "not valid YAML"),
        ("", "empty"),
        (CLEAN + "format: 4", "Update Lamplight"),
        (CLEAN + "---\n" + CLEAN, "several YAML documents"),
        (CLEAN + "  Den: {items: clé}", "already in 101"),
        (CLEAN + "items: {Clé: {hidden: yes}}", "no rule reveals it"),
        (CLEAN + "items: {Box: {contains: Box}}", "inside itself"),
        (CLEAN + "rules: {on: use cle2, then: {say: x}}", "names no item"),
        (CLEAN + "rules: {on: pray, when: {done: x}, else: y}", 'no flag called "x"'),
        ("[" * 100_000, "deeper than 32"),
        ("a: " + "[" * 100, "deeper than 32"),
        (
            "a0: &a0 [x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
            "YAML alias",
        ),
    ],
    ids=lambda value: value[-20:],
)
def test_faults_are_named(text, words):
    assert words in "\n".join(problems(text, "w"))


def test_a_huge_file_is_refused():
    assert "over 20 MB" in problems(b" " * 20_000_001)[0]


@given(st.binary(max_size=200))
def test_arbitrary_bytes_give_a_clean_error(data):
    assert problems(data)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "Hall", "Key", "take key"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from("Hall Key on then give has at exits items contains needs n".split()),
            inner,
            max_size=3,
        )
    ),
)


@given(st.dictionaries(st.sampled_from(sorted(json_schema()["properties"])), VALUES, max_size=3))
def test_any_shape_loads_or_gives_a_clean_error(changes):
    try:
        assert load(json.dumps(house_data() | changes).encode(), "w").rooms
    except WorldError as error:
        assert all(problem.cause and problem.suggestion for problem in error.problems)


def test_the_published_schema_is_current_and_fits_the_bundled_worlds():
    schema = json.loads((ROOT / "docs" / "world.schema.json").read_text())
    assert schema == json.loads(cli("schema").stdout)
    for path in bundled_worlds().values():
        # YAML 1.2, which editors use, reads the key `on` as text; PyYAML doesn't.
        jsonschema.validate(yaml.safe_load(path.read_text().replace("- on:", '- "on":')), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(house_data() | {"romos": {}}, schema)


def test_a_format_1_world_opens_whole():
    spec = load_file(DATA / "formats" / "world-1.yaml")
    assert (len(spec.rooms), len(spec.rules), spec.carry_limit, len(spec.clock)) == (7, 3, 2, 2)
