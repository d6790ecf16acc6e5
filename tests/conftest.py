import os

import pytest
from hypothesis import HealthCheck, settings

from pcatheory import exact, numeric

# Seeded and quick. The slow run repeats each property test with --hypothesis-profile=long.
# PCATHEORY_EXAMPLES=2000 searches longer still, and at random.
EXAMPLES = os.environ.get("PCATHEORY_EXAMPLES")
for profile, count in (("quick", 15), ("long", 40)):
    settings.register_profile(
        profile,
        max_examples=int(EXAMPLES or count),
        derandomize=not EXAMPLES,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
settings.load_profile("quick")


@pytest.fixture(params=[exact, numeric], ids=["exact", "numeric"], scope="session")
def layer(request):
    return request.param
