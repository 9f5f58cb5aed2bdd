import csv

import pytest

from mcfill.core.errors import InputError
from mcfill.core.files import atomic, check_format, existing, read_jsonl, write_csv, write_jsonl
from mcfill.core.parallel import ordered_map


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "file").write_text("old")
    with pytest.raises(OSError), atomic(tmp_path / "file") as partial:
        partial.write_text("ne")
        raise OSError("No space left on device")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("file", "old")]


def test_a_mistyped_path_gets_the_nearest_one(tmp_path):
    (tmp_path / "screenshots").mkdir()
    with pytest.raises(InputError, match=r"Did you mean .*screenshots.a\.png"):
        existing(tmp_path / "screnshots/a.png")


def test_a_truncated_manifest_names_its_line(tmp_path):
    write_jsonl(tmp_path / "rows", [{"name": "雪\n"}, {"name": "b"}])
    assert next(read_jsonl(tmp_path / "rows", "")) == {"name": "雪\n"}
    (tmp_path / "rows").write_bytes((tmp_path / "rows").read_bytes()[:-4])
    with pytest.raises(InputError, match=r"Line 2 .* damaged\. Do this\."):
        list(read_jsonl(tmp_path / "rows", "Do this."))


def test_text_in_a_csv_file_is_no_formula_and_numbers_stay_numbers(tmp_path):
    write_csv(tmp_path / "table", [{"name": "=1+1", "score": -1.5}])
    assert list(csv.reader((tmp_path / "table").read_text().splitlines()))[1] == ["'=1+1", "-1.5"]


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    with pytest.raises(InputError, match="Upgrade mcfill"):
        check_format(tmp_path, 2, newest_known=1)


def test_ordered_map_keeps_order_and_reads_little_ahead():
    numbers = iter(range(1000))
    results = ordered_map(lambda number: -number, numbers, workers=2)
    assert [next(results) for _ in range(3)] == [0, -1, -2]
    assert next(numbers) < 20
