"""The account pages' forms. They only collect: the services check, and their refusals are shown here."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from players.names import NAME_LENGTH, USERNAME_LENGTH
from players.services.checks import EMAIL_LENGTH, PASSWORD_LENGTH


def _password(label: StrOrPromise, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, max_length=PASSWORD_LENGTH, strip=False, widget=widget, **options)


def new_password_field(label: StrOrPromise) -> forms.CharField:
    return _password(
        label, "new-password", help_text=gettext_lazy("At least 8 characters, and not a common one.")
    )


class DetailsForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=NAME_LENGTH,
        required=False,
        help_text=gettext_lazy("Shown in brackets and standings."),
        widget=forms.TextInput({"autocomplete": "name"}),
    )
    email = forms.EmailField(
        label=gettext_lazy("E-mail address"),
        max_length=EMAIL_LENGTH,
        required=False,
        help_text=gettext_lazy("For resetting your password. Players and organisers never see it."),
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    wants_email = forms.BooleanField(
        label=gettext_lazy("E-mail me when a match is ready, and other notices"), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.EMAIL_ENABLED:
            del self.fields["wants_email"]
            self.fields["email"].help_text = _(
                "This site sends no e-mail. Players and organisers never see it."
            )


class SignUpForm(DetailsForm):
    username = forms.CharField(
        label=gettext_lazy("Username"),
        max_length=USERNAME_LENGTH,
        help_text=gettext_lazy("Letters, digits, dots, dashes and underscores."),
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True}),
    )
    password = new_password_field(gettext_lazy("Password"))
    field_order = ["username", "password"]


class ProfileForm(DetailsForm):
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=lambda: [("", _("As my browser asks")), *settings.LANGUAGES],
        required=False,
    )
    password = _password(
        gettext_lazy("Current password"),
        "current-password",
        required=False,
        help_text=gettext_lazy("Only to change the address."),
    )


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": gettext_lazy("The username or the password is wrong.")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        attributes = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
        self.fields["username"] = forms.CharField(
            label=_("Username or e-mail address"), max_length=EMAIL_LENGTH, widget=forms.TextInput(attributes)
        )


class NewPasswordForm(forms.Form):
    new_password = new_password_field(gettext_lazy("New password"))


class PasswordChangeForm(NewPasswordForm):
    password = _password(gettext_lazy("Current password"), "current-password")
    field_order = ["password"]


class ForgottenForm(forms.Form):
    email = forms.EmailField(
        label=gettext_lazy("E-mail address"),
        max_length=EMAIL_LENGTH,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class TokenForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("What it is for"), max_length=NAME_LENGTH, required=False)
    password = _password(gettext_lazy("Your password"), "current-password")


class ClosingForm(forms.Form):
    password = _password(gettext_lazy("Your password"), "current-password")
