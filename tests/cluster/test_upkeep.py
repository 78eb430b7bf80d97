import asyncio

import pytest

from deploy.programs import Nats
from landlord.cluster.nats_bus import NatsBus
from landlord.store.errors import CannotOpen
from tests.cluster.helpers import owner, port
from tests.support.players import until
from tests.support.sql import execute


async def test_a_nats_password_may_be_percent_encoded(tmp_path):
    (tmp_path / "secret").write_text("p@ss/w,rd#1")
    with Nats(tmp_path) as nats:
        bus = NatsBus(f"nats://landlord:p%40ss%2Fw%2Crd%231@127.0.0.1:{nats.port}")
        await bus.start(lambda: None)
        assert bus.connected
        await bus.close()


async def test_a_nats_password_that_needs_encoding_is_not_shown():
    with pytest.raises(CannotOpen, match="%2F") as raised:
        await NatsBus("nats://127.0.0.1:hunter2/x@127.0.0.1").start(lambda: None)
    assert "hunter2" not in str(raised.value)


async def test_a_failed_renewal_is_a_warning(nodes, postgres_url):
    [node] = nodes(1)
    await execute(postgres_url, "ALTER TABLE nodes ADD CONSTRAINT jam CHECK (false) NOT VALID")
    await until(lambda: any("warning" in line and "renewing the lease" in line for line in node.output.splitlines()))
    await execute(postgres_url, "ALTER TABLE nodes DROP CONSTRAINT jam")
    await until(lambda: "renewing the lease works again" in node.output)


async def test_a_failing_desk_is_closed_through_another_node(nodes, postgres_url, connect):
    home, other = nodes(2)
    player = await connect(home)
    desk = (await player.ok("desk:create"))["desk"]
    assert owner(other, desk) == port(home)
    await execute(postgres_url, f"ALTER TABLE journal ADD CHECK (1 / (desk_id <> '{desk}')::int = 1) NOT VALID")
    assert await player.refusal("desk:ready", ready=True) == "unavailable"
    assert home.request("GET", "/readyz")[0] == 200
    await asyncio.to_thread(other.admin, "DELETE", f"/desks/{desk}")
    await player.message("desk:gone")
    await player.ok("desk:create")
