import json
import shutil
from pathlib import Path

import pytest

from mcfill.core.errors import InputError
from mcfill.core.workdir import Workdir
from mcfill.evaluate.report import Cell, Figure, Section, Table, open_report, publish

STORED = Path(__file__).with_name("chapter-format-1.json")


def section(question, **parts):
    return Section(question=question, answer=["An answer."], **parts)


def test_each_command_replaces_only_its_own_part_of_the_page(tmp_path):
    for file in ("old.csv", "mine.txt"):
        (tmp_path / file).touch()
    publish(tmp_path, "sweep-mask-size", "images", [section("How large?")])
    publish(tmp_path, "evaluate", "images", [section("Who was best?", files=["old.csv"])])
    page = publish(tmp_path, "evaluate", "images", [section("Who is best?")]).page.read_text("utf-8")
    assert "Who was best?" not in page and page.index("Who is best?") < page.index("How large?")
    assert not (tmp_path / "old.csv").exists() and (tmp_path / "mine.txt").exists()


def test_users_text_stays_text(tmp_path):
    name = '"><script>alert(1)</script>'
    table = Table(title=name, columns=[name], rows=[[name, Cell(text=name, detail=name)]], note=name)
    blocks = [table, Figure(title=name, file=name), name]
    page = publish(tmp_path, "evaluate", name, [section(name, blocks=blocks, files=[name])]).page
    assert "<script" not in page.read_text("utf-8")


def test_a_chapter_in_the_first_format_still_opens(tmp_path):
    (tmp_path / ".chapters").mkdir()
    shutil.copy(STORED, tmp_path / ".chapters/evaluate.json")
    page = publish(tmp_path, "sweep-mask-size", "images", [section("How large?")]).page.read_text("utf-8")
    assert "20.96<small>20.41 to 21.50</small>" in page and 'src="scores.png"' in page


@pytest.mark.parametrize(
    ("text", "message"),
    [("{", "damaged. Delete it"), ('{"format": 1}', "damaged"), (json.dumps({"format": 2}), "Upgrade")],
)
def test_a_damaged_or_newer_chapter_stops_a_command_before_its_work(tmp_path, text, message):
    (tmp_path / "report/.chapters").mkdir(parents=True)
    (tmp_path / "report/.chapters/evaluate.json").write_text(text)
    with pytest.raises(InputError, match=message), open_report(Workdir(tmp_path)):
        pass
