"""In a cluster behind the shipped nginx.conf, a desk's pages gather on its node."""

from tests.browser.support import button, has_turn, open_desk, play_until, ready_up, take_turn
from tests.support.server import Server
from tests.support.services import new_database

CROWDED = True


def test_a_guest_on_another_node_moves_over_without_going_offline(tmp_path, postgres, nats_url, nginx, visit):
    settings = {"db": new_database(postgres), "nats": nats_url}
    with Server(tmp_path / "one", **settings) as one, Server(tmp_path / "other", **settings) as other:
        front, frames = nginx([node.settings["port"] for node in (one, other)]), []

        def connections():
            return sorted(node["connections"] for node in one.admin("GET", "/nodes")["nodes"])

        def wait_for(*wanted):
            while connections() not in wanted:
                host.wait_for_timeout(100)

        def listen(page):
            page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))

        host = visit(front.url, before=listen)
        guest = visit(open_desk(host))
        while True:  # Each load draws another key, until one leads to the other node.
            guest.locator(".table").wait_for()
            wait_for([0, 2], [1, 1])
            if connections() == [1, 1]:
                break
            guest.reload()
        button(host, "Add bot").click()
        frames.clear()
        ready_up([host, guest])
        wait_for([0, 2])
        play_until(lambda: has_turn(guest, "play"), [host, guest])
        take_turn(guest)
        assert any('"landlord"' in frame for frame in frames)
        assert not any('"presence"' in frame for frame in frames)
