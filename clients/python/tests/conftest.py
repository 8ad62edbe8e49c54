import os

import pytest

import wildgym
from support import LAMPS

# A developer's own models and token must not reach the tests' servers.
KEPT = ("WILDGYM_BINARY", "WILDGYM_PUBLIC_DATA", "WILDGYM_FLEET_EPISODES")
for name in list(os.environ):
    if name.startswith(("WILDGYM_", "OPENAI_")) and name not in KEPT:
        del os.environ[name]


@pytest.fixture(scope="session")
def env():
    """A server of the small scenario."""
    with wildgym.serve(LAMPS, offer_solve=True) as client:
        yield client


@pytest.fixture(scope="session")
def travel():
    with wildgym.serve("pack:travel", offer_solve=True) as client:
        yield client
