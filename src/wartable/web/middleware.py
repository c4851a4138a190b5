"""Headers for every answer, and errors as pages or as JSON."""

from collections.abc import Callable
from typing import cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from wartable.engine.refusals import WartableError

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # so that Back shows no secret on a shared phone
}


class Unwelcome(Exception):
    """A request without the link that it needs."""


def trouble(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    return render(request, "wartable/trouble.html", {"title": title, "message": message}, status=status)


class Guard:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if limit := cast(ASGIRequest, request).scope["broken_limit"]:
            response = trouble(request, 413, "Too large", f"That is more than the limit of {limit // 2**20} MB.")
        else:
            response = self.respond(request)
        for name, value in HEADERS.items():
            response.setdefault(name, value)
        for cookie in response.cookies.values():  # Django's own too: one server may answer both HTTP and HTTPS
            cookie["secure"] = request.is_secure()
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Unwelcome):
            return trouble(request, 401, "You need a link", str(error))
        if isinstance(error, WartableError):
            message = str(error).replace(f"{cast(ASGIRequest, request).scope['site'].club.folder}", "…")
            return trouble(request, 503, "This game can't be reached", message)
        return None


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return trouble(request, 403, "Nothing was sent", "That form is out of date, or cookies are off. Reload and retry.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return trouble(request, 400, "Bad request", "The request can't be read.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return trouble(request, 404, "Not found", "There is no such game or page here.")


def server_error(request: HttpRequest) -> HttpResponse:
    return trouble(request, 500, "Something went wrong", "The referee hit a fault. The game is as it was last saved.")
