"""Guided first games: a small game against the gentle bot, with a card that teaches one thing at a time."""
