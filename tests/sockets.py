"""The real socket application, driven inside a test and its transaction."""

from contextlib import asynccontextmanager
from unittest.mock import patch

from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator

from campaign.project.asgi import application


@asynccontextmanager
async def socket_of(client, path, origin="http://localhost"):
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
    sent = {"host": "localhost", "cookie": cookies, "origin": origin}
    headers = [(name.encode(), value.encode()) for name, value in sent.items() if value]
    # Channels would close the connection that holds the test's transaction.
    with patch("channels.db.close_old_connections"):
        socket = ApplicationCommunicator(application, {"type": "websocket", "path": path, "headers": headers})
        await socket.send_input({"type": "websocket.connect"})
        yield socket
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(30)


async def next_event(socket):
    """ "accept", "close", or the text that was sent."""
    event = await socket.receive_output(30)
    return event.get("text") or event["type"].removeprefix("websocket.")


@async_to_sync
async def is_let_in(client, path, **options):
    async with socket_of(client, path, **options) as socket:
        return await next_event(socket) == "accept"
