import pytest

from world import World


@pytest.fixture(scope="session")
def shared_world(tmp_path_factory):
    """For tests that only judge. Judging changes nothing."""
    return World(tmp_path_factory.mktemp("world"))


@pytest.fixture
def world(tmp_path):
    return World(tmp_path)
