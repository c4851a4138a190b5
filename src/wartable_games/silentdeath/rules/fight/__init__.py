"""A stand-in: a battle of our own on a hex map, for groups without the published game, for bots and for the lab.

It decides what to mark on the ships' displays. Initiative, the clock and the reckoning are the campaign's own.
"""
