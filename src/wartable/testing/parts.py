"""What must hold of a game without playing it."""

import json

from wartable.engine.fields import fields_of
from wartable.library import calc
from wartable.referee.orders import RefereeOrder
from wartable.registry import import_parts
from wartable.testing.plays import Plays, require


def every_part_can_be_imported(plays: Plays) -> None:
    import_parts(plays.game)


def no_order_takes_the_name_of_another(plays: Plays) -> None:
    taken = {order.type_name() for order in RefereeOrder.__subclasses__()}
    for order in plays.rules.orders:
        require(order.type_name() not in taken, f"two orders are called {order.type_name()}")
        taken.add(order.type_name())


def each_calculator_explains_itself_and_works_out_its_own_example(plays: Plays) -> None:
    for name, shape in plays.rules.calculators.items():
        plays.where = f' in calculator "{name}"'
        example = {
            field.name: next(iter(field.choices), None) if field.example is None else field.example
            for field in fields_of(shape)
        }
        require(shape.__doc__, "it has no docstring")
        json.dumps(calc(plays.game, name, **example))
