import pytest
import torch

from vietcoref.methods.projection import Aligner


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """Tiny models are far slower on several threads when the cores are busy."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def aligner():
    return Aligner("google-bert/bert-base-multilingual-cased")
