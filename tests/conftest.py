import gc
import os

import pytest
from hypothesis import HealthCheck, settings

import pcatheory

# OpenBLAS's idle threads spin after each product, and take the core of the other test process.
# It reads this when numpy is first imported.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")

# Seeded and quick. The slow run repeats each property test with --hypothesis-profile=long.
# PCATHEORY_EXAMPLES=2000 searches longer still, and at random.
EXAMPLES = os.environ.get("PCATHEORY_EXAMPLES")
for profile, count in (("quick", 10), ("long", 40)):
    settings.register_profile(
        profile,
        max_examples=int(EXAMPLES or count),
        derandomize=not EXAMPLES,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.name in ("pictures.md", "eigenfaces.md"):  # they draw the manual's pictures
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    gc.freeze()  # the libraries and the tests stay to the end, so the collector need not keep visiting them


@pytest.fixture(params=["exact", "numeric"], scope="session")
def layer(request):
    return getattr(pcatheory, request.param)
