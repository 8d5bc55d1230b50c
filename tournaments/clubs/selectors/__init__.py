from tournaments.clubs.selectors.members import club_at, is_member, members_of

__all__ = ["club_at", "is_member", "members_of"]
