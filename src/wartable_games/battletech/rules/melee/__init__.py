"""Physical attacks, and battle armor's attacks on 'Mechs."""
