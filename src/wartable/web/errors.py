"""Errors, as pages or as JSON."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from msgspec import to_builtins

from wartable.web.api_bodies import Error


class Unauthorized(Exception):
    """A request without the link that it needs."""


def trouble(request: HttpRequest, status: int, title: str, message: str, **more: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(to_builtins(Error(message)), status=status)
    return render(request, "wartable/trouble.html", {"title": title, "message": message, **more}, status=status)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return trouble(request, 403, "Nothing was sent", "That form is out of date, or cookies are off. Reload and retry.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return trouble(request, 400, "Bad request", "The request can't be read.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return trouble(request, 404, "Not found", "There is no such game or page here.")


def server_error(request: HttpRequest) -> HttpResponse:
    return trouble(request, 500, "Something went wrong", "The referee hit a fault. The game is as it was last saved.")
