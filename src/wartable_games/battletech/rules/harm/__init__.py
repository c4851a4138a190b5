"""What happens to a unit: damage, critical hits, falls, heat and wounds."""
