"""The guests' entrance: a second server, on the local network, that exists only once phones are invited."""

import ipaddress
import re
import secrets
from contextlib import ExitStack, suppress

import ifaddr
import segno
from starlette.types import ASGIApp

from referee.live.guests import Guests
from referee.match import Json
from referee.web.server import PORT, Server

NOT_THE_WIFI = re.compile(r"docker|veth|br-|virbr|vmnet|vbox|virtual|vmware|vpn|^u?tun|^tap|^wg", re.IGNORECASE)


def lan_addresses() -> list[str]:
    """This computer's addresses on private networks, the likeliest to be shared with a phone first."""
    found = [
        (bool(NOT_THE_WIFI.search(adapter.nice_name)), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and (address := ipaddress.ip_address(ip.ip)).is_private
        if not address.is_loopback and not address.is_link_local
    ]
    return [address for *_, address in sorted(found)]


class Entrance:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._running = ExitStack()
        self._servers: dict[str, Server] = {}
        self._token: str | None = None

    def open(self, guests: Guests) -> list[Json]:
        """Lets the guests in, and gives the invitation's address and QR code on each network."""
        guests.token = guests.token or secrets.token_urlsafe(16)
        if guests.token != self._token:
            self.close()
            self._token = guests.token
        invitations = []
        for address in lan_addresses():
            with suppress(OSError):  # an adapter that is switched off keeps its address
                if address not in self._servers:
                    server = Server(self._app, guests.port or PORT + 1, address, guests.token)
                    self._servers[address] = self._running.enter_context(server)
                    guests.port = guests.port or server.port
                url = f"{self._servers[address].url}?token={guests.token}"
                invitations.append({"url": url, "qr": segno.make(url).svg_data_uri(scale=8, light="white")})
        return invitations

    def close(self) -> None:
        self._running.close()
        self._servers = {}
