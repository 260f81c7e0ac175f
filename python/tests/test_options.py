from pathlib import Path

import pytest

from tilebase import _options, _tilebase

GUIDE = Path(__file__).parents[2] / "docs" / "python.md"


@pytest.mark.parametrize(("name", "choices"), _tilebase.settings())
def test_the_types_and_the_guide_name_every_option(name, choices):
    lines = Path(_options.__file__).read_text(encoding="utf-8").splitlines()
    declared = next(line for line in lines if line.startswith(f"    {name}: "))
    assert [choice for choice in choices if f'"{choice}"' not in declared] == []
    assert f"`{name}`" in GUIDE.read_text(encoding="utf-8")
