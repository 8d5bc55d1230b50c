import logging
import re

#: In each pattern the first group stays, and the rest of the match is a secret.
SECRETS = (
    re.compile(r"(://[^/\s:@]*:)[^\s/]+(?=@)"),  # the password in a database, Redis or mail URL
    re.compile(r"(/account/(?:reset|unsubscribe|confirm)/|/api/v1/calendars/)[^\s'\"]+"),
    re.compile(r"(Bearer )[\w.~+/-]{16,}", re.IGNORECASE),
    re.compile(r"((?:invite|password|token)=)[^\s&'\"]+", re.IGNORECASE),
    re.compile(r"()[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b", re.IGNORECASE),  # an e-mail address
)


class Discreet(logging.Formatter):
    """Nothing logs a secret on purpose, but a library's error can quote an address that holds one."""

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in SECRETS:
            line = secret.sub(r"\1***", line)
        return line
