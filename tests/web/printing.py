"""Reading what goes on paper."""

from tests.web.browsing import host, in_seat, words
from wartable.web.printouts.chronicle import write_chronicle


def printed(served, game, seat, *addresses):
    with in_seat(served, host(served, game), seat) as (browser, home):
        return [browser.get(f"{home}print/{address}").raise_for_status().text for address in addresses]


def story(game):
    return words(write_chronicle(game._referee))
