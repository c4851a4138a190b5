"""Django without its ORM, WhiteNoise for static files, limits on a request, and headers for every answer."""

import asyncio
import logging
import re
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from contextvars import Context
from importlib import import_module
from typing import Any

import django
from asgiref.wsgi import WsgiToAsgi
from django.conf import settings
from django.http.cookie import parse_cookie
from whitenoise import WhiteNoise

from wartable.engine.refusals import WartableError
from wartable.formats import photos
from wartable.registry import working_games
from wartable.store.links import same_token
from wartable.web.access import HOST_COOKIE, links_in
from wartable.web.pages import web_folders
from wartable.web.serving.handler import Handler
from wartable.web.serving.pending_uploads import MAX_UPLOAD_BYTES
from wartable.web.serving.site import Site

MAX_BODY_BYTES = 2**20
MAX_EDITOR_BYTES, MAX_FIELDS = 32 * 2**20, 250_000  # room for the largest thing that a shelf takes
MAX_DRAINED_BYTES = 64 * MAX_BODY_BYTES
MAX_SILENCE_SECONDS = 60  # in the middle of a request's body
LINKS = ("/host/", "/join/")  # the paths that hold a token
FOR_PHOTOS = re.compile(r"/games/([^/]+)/[^/]+/photos")

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # so that Back shows no secret on a shared phone
}

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[dict[str, Any], Receive, Send], Coroutine[Any, Any, None]]


class WithoutTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"[0-9a-f]{32}|(?<=/host/)\w+", "[token]", super().format(record))


def _configure() -> None:
    if settings.configured:
        return
    settings.configure(
        SECRET_KEY=secrets.token_hex(32),  # nothing is signed with it
        ALLOWED_HOSTS=["*"],  # a laptop's names change, and it is tokens that guard the games
        ROOT_URLCONF="wartable.web.urls",
        MIDDLEWARE=[
            "wartable.web.serving.guard.Guard",
            "django.middleware.csrf.CsrfViewMiddleware",
            "wartable.web.house_figures.HouseLinks",
        ],
        CSRF_COOKIE_NAME="wartable_csrf",
        CSRF_COOKIE_HTTPONLY=True,
        CSRF_FAILURE_VIEW="wartable.web.errors.stale_form",
        DATA_UPLOAD_MAX_MEMORY_SIZE=MAX_EDITOR_BYTES,
        DATA_UPLOAD_MAX_NUMBER_FIELDS=MAX_FIELDS,
        DATA_UPLOAD_MAX_NUMBER_FILES=100_000,
        FILE_UPLOAD_HANDLERS=["django.core.files.uploadhandler.MemoryFileUploadHandler"],
        FILE_UPLOAD_MAX_MEMORY_SIZE=MAX_UPLOAD_BYTES,
        USE_I18N=False,
        TIME_ZONE=None,
        USE_TZ=False,  # pages turn times into local ones themselves
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": web_folders("templates", working_games()),
                "OPTIONS": {"builtins": ["wartable.web.tags", "wartable.web.dice_tags", "wartable.web.field_tags"]},
            }
        ],
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "formatters": {"plain": {"()": WithoutTokens}},
            "handlers": {"errors": {"class": "logging.StreamHandler", "formatter": "plain", "level": "ERROR"}},
            "loggers": {
                name: {"handlers": ["errors"], "propagate": False}
                for name in ("asyncio", "django", "uvicorn", "wartable")
            },
        },
    )
    django.setup(set_prefix=False)
    import_module(settings.ROOT_URLCONF)  # before there are threads, which could each see a module half made


def _static_files() -> App:
    def not_found(_: object, start_response: Callable[..., object]) -> list[bytes]:
        start_response("404 Not Found", [("Content-Type", "text/plain")])
        return [b"Not found"]

    static = WhiteNoise(not_found, max_age=60)
    for folder in web_folders("static", working_games()):
        static.add_files(folder, prefix="static/")
    return WsgiToAsgi(static)  # type: ignore[no-untyped-call]


def _holds_a_seat(site: Site, game_id: str, cookies: Mapping[str, str]) -> bool:
    with suppress(WartableError):
        if referee := site.data_folder.game(game_id):
            return any(link.seats for link in links_in(cookies, game_id, referee))
    return False


async def _body_limit(scope: Message, site: Site) -> int:
    """More than an order's worth is taken only as a seat's photo, or from the host as an upload or an editor's form."""
    if photo := scope["method"] == "POST" and FOR_PHOTOS.fullmatch(scope["path"]):
        limit = photos.MAX_BYTES
    elif scope["path"] == "/upload":
        limit = MAX_UPLOAD_BYTES
    elif scope["path"].startswith("/shelf/"):
        limit = MAX_EDITOR_BYTES
    else:
        return MAX_BODY_BYTES
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    if same_token(cookies.get(HOST_COOKIE, ""), site.data_folder.host_token):
        return limit
    return limit if photo and await asyncio.to_thread(_holds_a_seat, site, photo[1], cookies) else MAX_BODY_BYTES


async def _read_body(receive: Receive, limit: int) -> bytes | None:
    """None if it is too large. The excess is read and dropped, or the client would never see the answer."""
    chunks, size, more = [], 0, True
    while more and size < limit + MAX_DRAINED_BYTES:
        async with asyncio.timeout(MAX_SILENCE_SECONDS):
            message = await receive()
        chunk, more = message.get("body", b""), message.get("more_body", False)
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        size += len(chunk)
        if size <= limit:
            chunks.append(chunk)
    return b"".join(chunks) if size <= limit else None


def _with_headers(send: Send, path: str) -> Send:
    """The page that says why a link didn't open has the token in its address, so it names no referrer."""
    headers = HEADERS | ({"Referrer-Policy": "no-referrer"} if path.startswith(LINKS) else {})

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            given = {name.lower().decode() for name, _ in message["headers"]}
            missing = [(name.encode(), value.encode()) for name, value in headers.items() if name.lower() not in given]
            message = {**message, "headers": [*message["headers"], *missing]}
        await send(message)

    return sending


def make_app(site: Site) -> App:
    _configure()
    pages = Handler()
    static = _static_files()

    async def app(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        limit = await _body_limit(scope, site)
        try:
            body = await _read_body(receive, limit)
        except (ConnectionAbortedError, TimeoutError):
            return
        unread = [{"type": "http.request", "body": body or b""}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        handler = static if scope["path"].startswith("/static/") else pages
        scope = {**scope, "site": site, "broken_limit": limit if body is None else 0}
        answering = handler(scope, receive_again, _with_headers(send, scope["path"]))
        # On a kept-alive connection, asgiref would find the last request's finished executor in the context.
        await asyncio.create_task(answering, context=Context())

    return app
