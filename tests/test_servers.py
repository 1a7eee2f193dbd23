import socket

from scambait.demo.servers import HOST, free_port


def test_a_free_port_is_handed_out_once_and_a_server_can_take_it():
    ports = [free_port() for _ in range(300)]
    assert len(set(ports)) == len(ports)
    socket.create_server((HOST, ports[-1])).close()
