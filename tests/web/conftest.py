import pytest

from tests.support.served import hosting


@pytest.fixture
async def host(home):
    """A fight in which it is Rin's turn. It is not served yet."""
    async with hosting(home) as host:
        yield host


@pytest.fixture
async def rin(host):
    await host.serve()
    return host.invite("Rin")
