"""What a request can reach of the server that it came to."""

from dataclasses import dataclass, field
from typing import Any, cast

from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest

from wartable.referee.referee import Referee
from wartable.web.lab.jobs import LabJobs
from wartable.web.serving.backup_job import BackupJob
from wartable.web.serving.bot_pool import BotPool
from wartable.web.serving.data_folder import DataFolder
from wartable.web.serving.live_updates import LiveUpdates
from wartable.web.serving.network import Network
from wartable.web.serving.notifier import Notifier
from wartable.web.serving.pending_uploads import PendingUploads
from wartable.web.serving.rate_limiter import RateLimiter
from wartable.web.serving.sent_forms import SentForms


@dataclass(frozen=True)
class Site:
    data_folder: DataFolder
    live_updates: LiveUpdates
    network: Network
    notifier: Notifier
    lab_jobs: LabJobs
    backup_job: BackupJob
    rate_limiter: RateLimiter = field(default_factory=RateLimiter)
    pending_uploads: PendingUploads = field(default_factory=PendingUploads)
    sent_forms: SentForms = field(default_factory=SentForms)
    bot_pool: BotPool = field(default_factory=BotPool)


def site_of(request: HttpRequest) -> Site:
    site: Site = cast(ASGIRequest, request).scope["site"]
    return site


def game_or_404(request: HttpRequest, game_id: str) -> Referee[Any]:
    referee = site_of(request).data_folder.game(game_id)
    if not referee:
        raise Http404
    return referee
