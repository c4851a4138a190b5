"""Classic BattleTech, beside miniatures or on screen."""
