"""Imports run one way, and the command line starts without the heavy ones."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OURS = {"calibration", "rules", "vision", "referee", "benchmarks", "sample_videos", "tests"}
MAY_IMPORT = {
    "calibration": ["calibration"],
    "rules": ["rules"],
    "vision": ["vision", "calibration", "rules.icecool.events", "rules.geier.events"],
    "referee": ["referee", "vision", "calibration", "rules"],
}


def imports_of(path):
    """The full name of everything that a file imports, inside functions too."""
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def modules_in(package):
    paths = sorted((ROOT / package).rglob("*.py"))
    assert paths
    return {".".join(path.relative_to(ROOT).with_suffix("").parts): set(imports_of(path)) for path in paths}


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def strays(package, allowed):
    return [(module, name) for module, names in modules_in(package).items() for name in names if not allowed(name)]


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_from_those_below_it(package):
    assert not strays(package, lambda name: not within(name, OURS) or within(name, MAY_IMPORT[package]))


def test_the_rules_need_only_the_standard_library():
    assert not strays("rules", lambda name: within(name, ["rules", *sys.stdlib_module_names]))


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_no_modules_import_each_other_in_a_ring(package):
    modules = modules_in(package)
    needs = {
        module: {other for name in names for other in (name, name.rpartition(".")[0]) if other in modules}
        for module, names in modules.items()
    }
    assert set(TopologicalSorter(needs).static_order()) == set(modules)  # a ring raises CycleError, which names it


def test_help_loads_nothing_heavy():
    words = [sys.executable, "-X", "importtime", "-m", "referee", "--help"]
    done = subprocess.run(words, capture_output=True, text=True, check=True, cwd=ROOT)
    loaded = set(done.stderr.split())
    assert "replay" in done.stdout
    assert "typer" in loaded
    assert not loaded & {"numpy", "cv2", "av", "shapely", "pydantic", "fastapi"}
