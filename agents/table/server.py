"""The web server round a table."""

import asyncio
import contextlib
import errno
import mimetypes
import os
import socket
from collections.abc import AsyncIterator
from http import HTTPStatus
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from fastapi.telemetry import TelemetryConfig

from coven_rl.agents.table.guard import Guard, serves_all
from coven_rl.agents.table.hall import Hall, Stale
from coven_rl.agents.table.routes import router
from coven_rl.agents.table.saves import NoSuchGame
from coven_rl.agents.table.table import Table
from coven_rl.envs import InputError
from coven_rl.envs.core.files import MOST_TEXT_BYTES

PAGE = Path(__file__).parent / "page"
SWEEP_SECONDS, SHUTDOWN_SECONDS = 60, 2
MOST_PORT = 65535
NO_TELEMETRY = TelemetryConfig(tracing=False, metrics=False, logs=False, auto_configure=False)
STATUSES = {Stale: HTTPStatus.CONFLICT, NoSuchGame: HTTPStatus.NOT_FOUND}

mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which will not run


def make_app(table: Table, host: str) -> FastAPI:
    app = FastAPI(
        openapi_url=None,  # its pages would load scripts from the network
        telemetry=NO_TELEMETRY,
        max_body_size=MOST_TEXT_BYTES,
        lifespan=sweeping,
        exception_handlers={InputError: refuse, RequestValidationError: refuse_malformed},
    )
    app.state.hall = Hall(table)
    app.include_router(router)
    app.mount("/", StaticFiles(directory=PAGE, html=True))
    app.add_middleware(Guard, host=host)
    return app


@contextlib.asynccontextmanager
async def sweeping(app: FastAPI) -> AsyncIterator[None]:
    async def sweep() -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            app.state.hall.evict()

    sweeper = asyncio.create_task(sweep())
    yield
    sweeper.cancel()


async def refuse(request: Request, error: InputError) -> JSONResponse:
    message = str(error).encode(errors="replace").decode()  # it may quote half of a character
    return JSONResponse({"error": message}, STATUSES.get(type(error), HTTPStatus.BAD_REQUEST))


async def refuse_malformed(request: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    return await refuse(request, InputError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}."))


def listen(host: str, port: int) -> socket.socket:
    """Port 0 is any free one."""
    if not 0 <= port <= MOST_PORT:
        raise InputError(f"a port is a number from 0 to {MOST_PORT}, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use, perhaps by another table. Choose another with --port, "
                "or --port 0 for any that is free."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(f"cannot listen on {host}, port {port}: {cause}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listener


def url_of(host: str, listener: socket.socket) -> str:
    name = "localhost" if serves_all(host) else f"[{host}]" if ":" in host else host
    return f"http://{name}:{listener.getsockname()[1]}/"


def make_server(app: FastAPI) -> uvicorn.Server:
    settings = uvicorn.Config(
        app, log_level="warning", ws="none", timeout_graceful_shutdown=SHUTDOWN_SECONDS
    )
    return uvicorn.Server(settings)
