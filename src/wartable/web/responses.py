"""Responses that many pages give."""

from django.http import HttpResponse, HttpResponseRedirect


def see_other(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, status=303)


def unchanging(content: bytes, content_type: str) -> HttpResponse:
    """A file whose address follows from its content, so that a browser may keep it for good."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(content, content_type=content_type, headers=headers)
