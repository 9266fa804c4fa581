"""The HTTP server, on an event loop in a thread of its own."""

import asyncio
import inspect
import socket
import threading

from aiohttp import web
from pydantic_core import from_json, to_json

from standin.answers import Answer, Hang, Reset
from standin.batches import Batches
from standin.errors import Status
from standin.formats import ENDPOINTS, endpoint, render
from standin.request import Request

PROBE = "Please say 'hello, world'"
PREFIXES = {"openai": "/v1", "standin": "/v1", "anthropic": "", "google": "", "mistral": ""}


def first_option(request):
    return request.options[0] if request.options else "Hello."


def environment(url):
    """The variables that point every provider at a stand-in."""
    env = {}
    for provider, prefix in PREFIXES.items():
        env[f"{provider.upper()}_BASE_URL"] = f"{url}/{provider}{prefix}"
        env[f"{provider.upper()}_API_KEY"] = "standin-key"
    return env


class StandIn:
    """`behaviour` runs on the server's loop, one call at a time, and may be async.

    An exception in it gives the client status 400, and is raised again on leaving the block.
    Inspect's probe of OpenAI's /responses goes to `probes` and never reaches `behaviour`.
    """

    def __init__(self, behaviour=first_option, port=0, keep=True):
        self.behaviour = behaviour
        self.requests = []
        self.probes = []
        self.batches = Batches(self._reply)
        self.count = 0
        self._keep = keep
        self._failures = []
        self._socket = socket.create_server(("127.0.0.1", port), backlog=1024)
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}"
        self.env = environment(self.url)

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
        if self._failures:
            raise self._failures[0]

    def _run(self):
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self):
        server = web.Server(
            self._handle, access_log=None, handler_cancellation=True, read_bufsize=2**22
        )
        listener = await self._loop.create_server(server, sock=self._socket, backlog=1024)
        await self._stop.wait()
        listener.close()
        for connection in server.connections:
            if connection.transport:
                connection.transport.abort()
        await asyncio.sleep(0)

    async def _handle(self, http):
        if http.path == "/count":
            return _json(self.count)
        if endpoint(http.path) not in ENDPOINTS:
            return await self._handle_batch(http)
        request = Request.received(http, http.path, from_json(await http.content.read()))
        if request.body.get("input") == PROBE:
            self.probes.append(request)
            return _json(render(request, Answer("hello, world")))
        reply = await self._reply(request)
        if isinstance(reply, Status):
            code, headers, body = reply.render(request)
            return _json(body, code, headers)
        if isinstance(reply, Reset):
            http.transport.abort()
            return web.Response()
        body = render(request, reply)
        return _stream(body) if isinstance(body, list) else _json(body)

    async def _handle_batch(self, http):
        body = await self.batches.handle(http.clone(client_max_size=2**28))
        if body is None:
            return _json({"error": {"message": f"No route {http.path}"}}, 404)
        return web.Response(body=body) if isinstance(body, bytes) else _json(body)

    async def _reply(self, request):
        self.count += 1
        if self._keep:
            self.requests.append(request)
        try:
            reply = self.behaviour(request)
            if inspect.isawaitable(reply):
                reply = await reply
        except Exception as error:
            self._failures.append(error)
            return Status(400, f"The behaviour raised {error!r}")
        if isinstance(reply, Hang):
            await asyncio.Event().wait()
        if isinstance(reply, Answer) and reply.delay:
            await asyncio.sleep(reply.delay)
        return Answer(reply) if isinstance(reply, str) else reply


def _json(body, status=200, headers=None):
    return web.Response(
        body=to_json(body), status=status, headers=headers, content_type="application/json"
    )


def _stream(events):
    lines = []
    for event in events:
        if isinstance(event, str):
            lines.append(f"data: {event}\n\n")
        else:
            name = f"event: {event['type']}\n" if "type" in event else ""
            lines.append(f"{name}data: {to_json(event).decode()}\n\n")
    return web.Response(text="".join(lines), content_type="text/event-stream")
