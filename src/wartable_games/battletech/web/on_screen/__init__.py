"""Playing a battle on its map."""
