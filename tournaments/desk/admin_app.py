from django.contrib.admin.apps import AdminConfig


class DeskAdminConfig(AdminConfig):
    """Django's admin, open to whoever has a role in an event."""

    default_site = "tournaments.desk.site.DeskSite"
