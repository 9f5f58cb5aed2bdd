import pytest
import torch

from mcfill.model import threads


@pytest.mark.parametrize(("available", "expected"), [(3.9, 4), (2.6, 2), (0.4, 1)])
def test_threads_follow_the_free_cores_and_come_back(monkeypatch, available, expected):
    counts = [4]
    monkeypatch.setattr(torch, "get_num_threads", lambda: counts[-1])
    monkeypatch.setattr(torch, "set_num_threads", counts.append)
    monkeypatch.setattr(threads, "_cores_to_be_had", lambda: available)
    with threads.fitted_to_load():
        assert counts[-1] == expected
    assert counts[-1] == 4
