"""Drawing a map of hexes, for any game that is played on one."""
