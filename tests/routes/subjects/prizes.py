from tournaments.prizes import services


def extend(world):
    purse = {"fee": "10", "side_pools": [{"slug": "side", "fee": "5"}]}
    world.event("jackpot", 0, 0, start=False, purse=purse | {"public": True})
    event = world.event("cash", 0, 0, purse=purse)
    services.mark_all_paid(world.organiser, event.tournament)
    event.win("the-player")
