"""BattleTech files: MegaMek's unit files and lists, and Alpha Strike lists."""
