"""Starts `clothbake edit`, and talks to it as its page does."""

import http.client
import json
import struct
import subprocess
import urllib.parse

import numpy as np
from harness import PROGRAM


def packet(content):
    arrays = bytearray()

    def reference(array):
        data = np.float32(array).tobytes()
        arrays.extend(data)
        return {"$array": "Float32", "offset": len(arrays) - len(data), "bytes": len(data)}

    text = json.dumps(content, default=reference).encode()
    return struct.pack("<I", len(text)) + text + arrays


def unpacked(data):
    start = 4 + struct.unpack_from("<I", data)[0]

    def array(each):
        if "$array" not in each:
            return each
        first = start + each["offset"]
        return np.frombuffer(data[first : first + each["bytes"]], each["$array"].lower())

    return json.loads(data[4:start], object_hook=array)


class Refused(Exception):
    pass


class Server:
    def __init__(self, *arguments, port=0, under=()):
        ports = [] if port is None else ["--port", port]
        command = [*under, PROGRAM, "edit", *arguments, "--no-open", "-q", *ports]
        self.process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        address = urllib.parse.urlsplit(self.url)
        assert address.hostname == "127.0.0.1"
        self.port, self.query = address.port, address.query

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def request(self, method, target, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        connection.request(method, target, body, {k.replace("_", "-"): headers[k] for k in headers})
        response = connection.getresponse()
        return response.status, response.read()

    def ask(self, name, **content):
        status, body = self.request("POST", f"/api/{name}?{self.query}", packet(content))
        if status != 200:
            raise Refused(body.decode())
        return unpacked(body)

    def save(self, draft):
        assert self.ask("save", draft=draft, revision=self.ask("status")["revision"])["isSaved"]
