from django.urls import path

from tournaments.prizes.api import views

urlpatterns = [
    path("entries/<int:id>/payment/", views.Payment.as_view(), name="entry-payment"),
    path("entries/<int:id>/payout/", views.Payout.as_view(), name="entry-payout"),
    path("tournaments/<slug:slug>/payments/", views.Payments.as_view(), name="tournament-payments"),
    path("tournaments/<slug:slug>/payouts/", views.Payouts.as_view(), name="tournament-payouts"),
    path("tournaments/<slug:slug>/prizes/", views.Prizes.as_view(), name="tournament-prizes"),
    path("tournaments/<slug:slug>/pools/", views.Pools.as_view(), name="tournament-pools"),
]
