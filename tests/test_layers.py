"""Each layer imports only from those before it, as docs/architecture.md lists them."""

import ast
from pathlib import Path

import pytest

import pypsych

LAYERS = [
    "errors",
    "settings",
    "environment",
    "files",
    "rbase",
    "numerics",
    "inputs",
    "text",
    "plots",
    "tables",
    "results",
    "analyses",
]
LAYERS += ["readers", "reporting", "crosscheck", "api", "__init__", "cli", "__main__"]
PACKAGE = Path(pypsych.__file__).parent


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [(prefix + alias.name).split(".") for alias in node.names]
            yield from (name[1] for name in names if name[0] == "pypsych")


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_go_one_way(layer):
    files = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    assert files
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    assert [(path.name, other) for path in files for other in imported_layers(path) if other not in allowed] == []


def test_every_module_is_in_a_layer():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")} == set(LAYERS)
