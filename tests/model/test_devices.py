import pytest
import torch

from mcfill.core.errors import InputError
from mcfill.model.devices import explaining_memory


@pytest.mark.parametrize(("message", "shown"), [("", "cuda:1 ran out of memory"), ("Do less.", "^Do less")])
def test_running_out_of_memory_names_a_way_out(message, shown):
    with pytest.raises(InputError, match=shown), explaining_memory(torch.device("cuda:1"), message):
        raise torch.OutOfMemoryError
