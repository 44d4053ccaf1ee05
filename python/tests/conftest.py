import importlib
import os
from pathlib import Path

import pytest


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def need():
    """Import an optional package. Without it a test is skipped, except in CI."""
    return importlib.import_module if os.environ.get("HENCE_TEST_ALL") else pytest.importorskip
