"""The site's routes, and ahead of them the least that a move could be: lock a row, insert one, update one."""

from typing import cast
from uuid import uuid4

from django.db import transaction
from django.urls import path
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config import urls
from players.models import Tally

NEVER = 2**40
_LOCK = 'SELECT * FROM players_tally WHERE "key" = %s FOR NO KEY UPDATE'


class Floor(APIView):
    """`Tally` has three plain columns, so the floor pays for no wide row and no JSON column."""

    permission_classes = [IsAuthenticated]

    def post(self, request: Request) -> Response:
        with transaction.atomic():
            [row] = Tally.objects.raw(_LOCK, [cast(dict[str, str], request.data)["key"]])
            Tally.objects.create(key=uuid4().hex, spent=row.spent, expires=NEVER)
            row.spent += 1
            row.save(update_fields=["spent"])
        return Response({"spent": row.spent})


urlpatterns = [path("api/v1/floor/", Floor.as_view()), *urls.urlpatterns]
