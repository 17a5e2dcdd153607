"""The manual's table of events has every event that a text game emits, and no other."""

import ast
import re

from helpers import ROOT

EVENT_NAME = re.compile(r"[a-z]+(?:_[a-z]+)+")


def strings_in(node):
    """The strings that an expression can give. In `a if test else b`, the test's don't count."""
    if isinstance(node, ast.IfExp):
        return strings_in(node.body) | strings_in(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) else set()


def events_in(source):
    """The names given to `emit`, directly or through a module's table of event names."""
    tree, names, uses_a_table = ast.parse(source), set(), False
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("emit", "_emit"):
            given = strings_in(node.args[0])
            names |= given
            uses_a_table = uses_a_table or not given
    if uses_a_table:
        values = [getattr(statement, "value", None) for statement in tree.body]
        for table in (value for value in values if isinstance(value, ast.Dict)):
            for entry in table.values:
                names.update(EVENT_NAME.findall(ast.unparse(entry)))
    return names


def test_the_table_lists_every_event():
    emitted = set()
    for package in ("adventure", "story"):
        for path in (ROOT / "engine" / package).rglob("*.py"):
            emitted |= events_in(path.read_text("utf-8"))
    table = (ROOT / "docs" / "mcp-and-http.md").read_text("utf-8").partition("| Event |")[2]
    first_cells = re.findall(r"^\| (.*?) \|", table, re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", " ".join(first_cells))) == emitted
