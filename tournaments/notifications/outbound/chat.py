"""A sentence as a message for Discord or Slack, in which nothing that users wrote can mention or format."""

import re
from typing import Any

from django.utils.text import Truncator

#: Escaped, it still fits Discord's 2,000 characters with its link.
LONGEST = 600
_MARKDOWN = re.compile(r"[\\*_~`|>#\-+\[\]()<:@]|(?<=^\d)\.|(?<=^\d\d)\.")
_NO_PREVIEWS = 1 << 2


def for_discord(text: str, link: str) -> dict[str, Any]:
    escaped = _MARKDOWN.sub(r"\\\g<0>", _one_line(text)).replace("@", "@\u200b")
    return {"content": f"{escaped}\n{link}".strip(), "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}


def for_slack(text: str, link: str) -> dict[str, Any]:
    escaped = _one_line(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    blocks = [{"type": "section", "text": {"type": "plain_text", "text": escaped, "emoji": False}}]
    if link:
        blocks.append({"type": "section", "text": {"type": "mrkdwn", "text": f"<{link}>"}})
    return {"text": escaped, "mrkdwn": False, "parse": "none", "unfurl_links": False, "blocks": blocks}


def _one_line(text: str) -> str:
    return Truncator(" ".join(text.split())).chars(LONGEST)
