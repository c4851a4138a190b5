"""The playtest lab, for the host. The games are played in other processes."""
