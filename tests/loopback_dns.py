"""A name server on the loopback interface. It knows only the names that a test gives it, and asks nobody else."""

import threading
from contextlib import contextmanager
from socketserver import BaseRequestHandler, UDPServer

import dns.message
import dns.rcode
import dns.rdatatype
import dns.rrset


class NameServer(UDPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.setting = f"127.0.0.1:{self.server_address[1]}"
        """The value for PROOFPASS_DNS."""
        self.records = {}
        """(name, type) -> values."""
        self.failing = False


class _Handler(BaseRequestHandler):
    def handle(self):
        data, connection = self.request
        response = dns.message.make_response(dns.message.from_wire(data))
        (question,) = response.question
        name, kind = question.name.to_text(omit_final_dot=True), dns.rdatatype.to_text(question.rdtype)
        if self.server.failing:
            response.set_rcode(dns.rcode.SERVFAIL)
        elif values := self.server.records.get((name, kind)):
            response.answer.append(dns.rrset.from_text_list(question.name, 0, "IN", kind, values))
        else:
            response.set_rcode(dns.rcode.NXDOMAIN)
        connection.sendto(response.to_wire(), self.client_address)


@contextmanager
def serve_names():
    with NameServer() as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
