"""The Python blocks of the bot author's guide run in order, from an empty folder."""

import re
from pathlib import Path

GUIDE = Path(__file__).parents[3] / "docs/guides/bot-author.md"


def test_the_guide_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)), {})
    assert "build on [(" in capsys.readouterr().out
    assert (tmp_path / "pathing.npy").exists()
