"""Serves the page, takes its commands, and keeps it up to date over one socket."""

import asyncio
import logging
import mimetypes
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, get_type_hints
from urllib.parse import urlsplit

import msgspec
from aiohttp import WSMsgType, web

from proofpass.browser.errors import BrowserLost, DocumentGone, PageStuck, PageTooLarge
from proofpass.browser.gestures import Gesture
from proofpass.pilot.replay.files import DamagedFile
from proofpass.spec.errors import SpecError, UnreadableSpecs
from proofpass.studio.guarding import LOOPBACK, SOCKET_PROTOCOL, add_headers, guard
from proofpass.studio.panel import Refusal
from proofpass.studio.panels import PANELS
from proofpass.studio.studio import Studio

_PAGE = Path(__file__).parent / "page"
_OF_THE_BROWSER = (BrowserLost, PageStuck, PageTooLarge, DocumentGone)
_FOR_THE_PERSON = (Refusal, SpecError, UnreadableSpecs, DamagedFile, OSError, *_OF_THE_BROWSER)
_CLOSING_SECONDS = 0.5
_USUAL_PORT = 8732


@asynccontextmanager
async def serving(studio: Studio, port: int | None = 0) -> AsyncIterator[str]:
    """Yields the address to open. Its token is in the fragment, which a browser sends to nobody.

    With no `port` it takes the usual one if that is free, since a browser keeps unsaved words by the page's address.
    """
    token = secrets.token_urlsafe(24)
    app = web.Application(middlewares=[guard(token)])
    app.on_response_prepare.append(add_headers)
    app.router.add_get("/api/socket", partial(_keep_in_touch, studio))
    for panel in PANELS:
        for command in (*panel.commands, *panel.questions):
            handler = partial(_obey, studio, command, changes=command in panel.commands)
            app.router.add_post(f"/api/{panel.name}/{command.__name__}", handler)
    for file in filter(Path.is_file, _PAGE.rglob("*")):
        app.router.add_get(f"/{file.relative_to(_PAGE).as_posix()}".removesuffix("index.html"), partial(_send, file))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_CLOSING_SECONDS)
    await runner.setup()
    may_open = studio.chromium.may_open
    try:
        taken = await _listen(runner, port)
        studio.chromium.may_open = lambda address: urlsplit(address).netloc not in _own_addresses(taken)
        yield f"http://{LOOPBACK}:{taken}/#{token}"
    finally:
        studio.chromium.may_open = may_open
        await runner.cleanup()


async def _listen(runner: web.AppRunner, port: int | None) -> int:
    try:
        await web.TCPSite(runner, LOOPBACK, _USUAL_PORT if port is None else port).start()
    except OSError:
        if port is not None:
            raise
        await web.TCPSite(runner, LOOPBACK, 0).start()
    return int(runner.addresses[0][1])


def _own_addresses(port: int) -> tuple[str, str]:
    return f"{LOOPBACK}:{port}", f"localhost:{port}"


async def _send(file: Path, _: web.Request) -> web.Response:
    # Python's own table, since a system's may call a script plain text.
    kind = mimetypes.MimeTypes().guess_type(file.name)[0]
    return web.Response(body=file.read_bytes(), content_type=kind, charset="utf-8")


async def _obey(studio: Studio, command: Callable[..., Any], request: web.Request, *, changes: bool) -> web.Response:
    shape = get_type_hints(command).get("asked")
    try:
        asked = [msgspec.json.decode(await request.read(), type=shape)] if shape else []
        return _json(await command(studio, *asked))
    except msgspec.DecodeError as error:
        return _json({"refusal": f"The command cannot be read: {error}."}, 400)
    except _FOR_THE_PERSON as error:
        return _json({"refusal": str(error)}, 409)
    except Exception as error:
        logging.getLogger(__name__).exception("A command of the studio failed.")
        return _json({"refusal": f"proofpass failed with {error!r}. This is no fault of the application."}, 500)
    finally:
        if changes:
            studio.changed()


def _json(value: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


async def _keep_in_touch(studio: Studio, request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(protocols=[SOCKET_PROTOCOL], compress=False)
    await socket.prepare(request)
    telling = asyncio.create_task(_tell(studio, socket))
    try:
        async for message in socket:
            if message.type is WSMsgType.TEXT and studio.session:
                with suppress(msgspec.DecodeError, *_OF_THE_BROWSER):
                    await studio.session.pass_on(msgspec.json.decode(message.data, type=Gesture))
    finally:
        telling.cancel()
    return socket


async def _tell(studio: Studio, socket: web.WebSocketResponse) -> None:
    """Only what is newest, so that a slow line drops pictures and never falls behind."""
    told: dict[str, object] = {}
    version = -1
    with studio.watching() as news, suppress(ConnectionError):
        while True:
            news.clear()
            parts: dict[str, object] = {"screen": studio.screen.shown()}
            if version != studio.version:
                version = studio.version
                parts |= {panel.name: panel.state(studio) for panel in PANELS}
            encoded = {name: msgspec.json.encode(part) for name, part in parts.items()}
            if changed := {name: msgspec.Raw(part) for name, part in encoded.items() if told.get(name) != part}:
                told |= encoded
                await socket.send_str(msgspec.json.encode(changed).decode())
            if (picture := studio.screen.picture) and told.get("picture") is not picture:
                told["picture"] = picture
                await socket.send_bytes(picture.jpeg)
            await news.wait()
