"""An event's webhooks and their delivery log."""

from typing import Any

from django.contrib import messages
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from tournaments.core import limits
from tournaments.core.refusals import Conflict, Invalid
from tournaments.desk.forms.actions import RowForm
from tournaments.desk.pages.base import Done, EventPage
from tournaments.notifications.models import Delivery, Webhook
from tournaments.notifications.services import webhooks

DELIVERIES_SHOWN = 20


class WebhooksPage(EventPage):
    template = "webhooks"
    tab = "settings"

    def context(self) -> dict[str, Any]:
        hooks = [(hook, hook.deliveries.all()[:DELIVERIES_SHOWN]) for hook in self.event.webhooks.all()]
        return {"hooks": hooks, "styles": Webhook.Style.choices}

    def do_add(self) -> Done:
        sent = self.request.POST
        limits.spend("receiver", self.request)
        try:
            hook = webhooks.create(self.user, self.event, sent.get("url", "").strip(), sent.get("style", ""))
        except (Invalid, Conflict) as refusal:
            messages.error(self.request, refusal.detail)
            return self.show(sent=sent, **self.context())
        return _("Added. Send a test to see that %(host)s takes it.") % {"host": hook}

    def do_test(self) -> Done:
        limits.spend("receiver", self.request)
        webhooks.test(self.user, self._hook())
        return _("A test is on its way. Reload this page to see how it went.")

    def do_again(self) -> Done:
        limits.spend("receiver", self.request)
        own = Delivery.objects.filter(webhook__tournament=self.event)
        webhooks.send_again(self.user, get_object_or_404(own, pk=self.read(RowForm)["row"]))
        return _("It will be sent again.")

    def do_delete(self) -> Done:
        webhooks.delete(self.user, self._hook())
        return _("The webhook is deleted.")

    def _hook(self) -> Webhook:
        return get_object_or_404(self.event.webhooks, pk=self.read(RowForm)["row"])
