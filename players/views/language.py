from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from players.models import User
from players.services import accounts


@csrf_exempt
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """Shared pages carry no token. Another site's form comes without the session, so no account changes."""
    response = set_language(request)
    chosen = response.cookies.get(settings.LANGUAGE_COOKIE_NAME)
    if chosen and isinstance(request.user, User):
        accounts.choose_language(request.user, chosen.value)
    return response
