import os
from pathlib import Path

import pytest
from hypothesis import settings

import vietcoref

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def resolver():
    return vietcoref.load()


@pytest.fixture(scope="session")
def data():
    """The folder of outside corpora and real files, which the repository does not hold."""
    folder = Path(os.environ.get("VIETCOREF_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the data folder: set VIETCOREF_DATA")
    return folder
