"""The Python blocks of a page run in order, from a folder that holds only the samples."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        ("docs/strategy.md", "the natural is at (55.0, 9.5)"),
        ("docs/guides/guards.md", "3 guards took cover"),
        ("docs/links-and-doors.md", "link ladder from ("),
        ("docs/senses.md", "a noise from ("),
        ("docs/python.md", "cover at ("),
        ("released-examples/bot-author.md", "build on [("),
    ],
)
def test_a_page_runs(page, printed, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)), {})
    assert printed in capsys.readouterr().out
