"""One person, one record: merges and claims."""

from django.conf import settings
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from players.models import Merge, Player
from players.selectors import find_player
from tournaments.clubs.api import serializers
from tournaments.clubs.api.base import ClubView
from tournaments.clubs.models import Claim
from tournaments.clubs.selectors import custody
from tournaments.clubs.selectors.duplicates import likely_duplicates
from tournaments.clubs.services import claims, merges
from tournaments.clubs.services.checks import require_keeper
from tournaments.core import limits
from tournaments.core.refusals import invalid


class TwoRecords(ClubView):
    def both(self, username: str, field: str = "into") -> tuple[Player, Player]:
        record = custody.record_named(username)
        require_keeper(self.actor, record)
        kind = serializers.MergeTargetSerializer if field == "into" else serializers.DistinctPlayerSerializer
        if (other := find_player(self.read(kind)[field])) is None:
            raise invalid(field, _("There is no player with that username."))
        return record, other


class PreviewMerge(TwoRecords):
    @extend_schema(
        summary="What merging a record into another would do",
        request=serializers.MergeTargetSerializer,
        responses=serializers.MergePreviewSerializer,
    )
    def post(self, request: Request, username: str) -> Response:
        return Response(
            serializers.MergePreviewSerializer(merges.preview(self.actor, *self.both(username))).data
        )


class MakeMerge(TwoRecords):
    @extend_schema(
        summary="Merge a record with no account into another",
        request=serializers.MergeTargetSerializer,
        responses={201: serializers.MergeSerializer},
    )
    def post(self, request: Request, username: str) -> Response:
        return Response(serializers.MergeSerializer(merges.merge(self.actor, *self.both(username))).data, 201)


class TellApart(TwoRecords):
    @extend_schema(
        summary="Stop suggesting two records as one person",
        request=serializers.DistinctPlayerSerializer,
        responses={204: None},
    )
    def post(self, request: Request, username: str) -> Response:
        merges.tell_apart(self.actor, *self.both(username, "other"))
        return Response(status=204)


class Merges(ClubView):
    @extend_schema(summary="The merges that you can undo", responses=serializers.MergeSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(serializers.MergeSerializer, custody.merges_for(self.actor))


class UndoMerge(ClubView):
    @extend_schema(summary="Undo a merge", request=None, responses=serializers.MergeSerializer)
    def post(self, request: Request, id: int) -> Response:
        merges.undo(self.actor, merge := get_object_or_404(Merge, pk=id))
        return Response(serializers.MergeSerializer(merge).data)


class Duplicates(ClubView):
    @extend_schema(
        summary="Your records that are likely to be one person",
        responses=serializers.LikelyDuplicateSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(serializers.LikelyDuplicateSerializer, likely_duplicates(self.actor))


class MakeClaim(ClubView):
    @extend_schema(
        summary="Say that a record with no account is yours",
        request=serializers.CoveringNoteSerializer,
        responses={201: serializers.PlayerClaimSerializer},
    )
    def post(self, request: Request, username: str) -> Response:
        record = custody.record_named(username)
        limits.spend("entry", request)
        claim = claims.claim(self.actor, record, **self.read(serializers.CoveringNoteSerializer))
        return Response(serializers.PlayerClaimSerializer(claim).data, 201)


class Claims(ClubView):
    @extend_schema(
        summary="Your own claims, and those that wait for your answer",
        responses=serializers.PlayerClaimSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        found = Claim.objects.filter(Q(user=self.actor) | Q(pk__in=custody.claims_for(self.actor)))
        return self.page(
            serializers.PlayerClaimSerializer, found.select_related("player", "user").order_by("-pk")
        )


class ApproveClaim(ClubView):
    @extend_schema(summary="Approve a claim", request=None, responses=serializers.MergeSerializer)
    def post(self, request: Request, id: int) -> Response:
        merge = claims.approve(self.actor, get_object_or_404(Claim, pk=id))
        return Response(serializers.MergeSerializer(merge).data)


class DeclineClaim(ClubView):
    @extend_schema(
        summary="Decline a claim, or take back your own",
        request=None,
        responses=serializers.PlayerClaimSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        claims.decline(self.actor, claim := get_object_or_404(Claim, pk=id))
        return Response(serializers.PlayerClaimSerializer(claim).data)


class ClaimLink(ClubView):
    @extend_schema(
        summary="Make a link that gives a record to whoever follows it",
        request=None,
        responses={201: serializers.ClaimLinkSerializer},
    )
    def post(self, request: Request, username: str) -> Response:
        held = claims.make_link(self.actor, custody.record_named(username))
        url = settings.SITE_URL + held.link if settings.SITE_URL else request.build_absolute_uri(held.link)
        link = {"url": url, "code": held.secret, "expires_at": held.secret_expires_at}
        return Response(serializers.ClaimLinkSerializer(link).data, 201)

    @extend_schema(summary="Withdraw a record's claim link", responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        claims.withdraw_link(self.actor, custody.record_named(username))
        return Response(status=204)


class FollowClaimLink(ClubView):
    @extend_schema(
        summary="Take a record with its claim link", request=None, responses=serializers.MergeSerializer
    )
    def post(self, request: Request, code: str) -> Response:
        return Response(serializers.MergeSerializer(claims.follow_link(self.actor, code)).data)
