"""Units: their equipment, their designs, and what is marked on their record sheets."""
