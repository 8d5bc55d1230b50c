from rest_framework.permissions import BasePermission
from rest_framework.request import Request


class Nobody(BasePermission):
    """The default: a route that forgets to say who may use it is closed."""

    def has_permission(self, request: Request, view: object) -> bool:
        return False
