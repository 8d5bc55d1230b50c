from tournaments.notifications.models.messages import Announcement, Message, Mute
from tournaments.notifications.models.notices import Broadcast, Notice, Preferences, Reminder
from tournaments.notifications.models.receivers import Delivery, Device, Webhook

__all__ = [
    "Announcement",
    "Broadcast",
    "Delivery",
    "Device",
    "Message",
    "Mute",
    "Notice",
    "Preferences",
    "Reminder",
    "Webhook",
]
