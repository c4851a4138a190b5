"""A campaign's battle as Mech Operations."""
