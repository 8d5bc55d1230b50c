from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.matches.wording import colours
from tournaments.public.rulebook.examples import EXAMPLES


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "public/rules/page.html", {"examples": EXAMPLES, "colours": colours()})
