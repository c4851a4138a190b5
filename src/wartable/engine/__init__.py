"""What every rule set is built from: orders, refusals, dice, log lines and the gate."""
