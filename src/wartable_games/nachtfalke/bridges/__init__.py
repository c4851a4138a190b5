"""A campaign's battle fought as another game, and its result brought back as a report.

A linked fight is part of the campaign's state. So it is saved, undone and exported with the campaign, and the
order that ends it files its report in the same transaction.
"""
