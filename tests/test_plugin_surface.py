"""The names that the manual promises to plug-ins."""

import ast
import re
from pathlib import Path
from pkgutil import resolve_name

PROJECT = Path(__file__).parents[1]
TABLE = (PROJECT / "docs" / "rulesets.md").read_text(encoding="utf-8").partition("## What a plug-in imports")[2]
PUBLIC = {
    f"{module}:{name}"
    for module, names in re.findall(r"^\| `(\S+)` \| (.+) \|$", TABLE, re.MULTILINE)
    for name in re.findall(r"`(\w+)`", names)
}


def test_every_listed_name_can_be_imported():
    assert "wartable.plugin:Plugin" in PUBLIC
    for address in PUBLIC:
        resolve_name(address)


def test_the_example_imports_only_listed_names():
    imported = set()
    for file in (PROJECT / "examples" / "ridge").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                imported |= {f"{node.module}:{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}

    assert "wartable.web.pages:Tab" in imported
    assert {name for name in imported if name.startswith("wartable")} - PUBLIC <= {"wartable"}
