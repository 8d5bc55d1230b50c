from django.contrib.auth.views import LogoutView
from django.urls import path

from players.views import account, entry, language

app_name = "players"
urlpatterns = [
    path("account/sign-up/", entry.SignUp.as_view(), name="sign_up"),
    path("account/sign-in/", entry.SignIn.as_view(), name="sign_in"),
    path("account/sign-out/", LogoutView.as_view(), name="sign_out"),
    path("account/forgotten/", entry.Forgotten.as_view(), name="forgotten"),
    path("account/reset/<int:user_id>/<slug:token>/", entry.Reset.as_view(), name="reset"),
    path("account/unsubscribe/<str:token>/", entry.unsubscribe, name="unsubscribe"),
    path("account/confirm/<str:token>/", entry.confirm, name="confirm"),
    path("account/", account.Profile.as_view(), name="account"),
    path("account/password/", account.Password.as_view(), name="password"),
    path("account/tokens/", account.Tokens.as_view(), name="tokens"),
    path("account/tokens/revoke/", account.Revoke.as_view(), name="revoke_all"),
    path("account/tokens/<int:token_id>/revoke/", account.Revoke.as_view(), name="revoke"),
    path("account/data/", account.Data.as_view(), name="data"),
    path("i18n/setlang/", language.switch, name="language"),
    path("account/export/", account.Export.as_view(), name="export"),
]
