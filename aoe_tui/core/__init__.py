"""What every game shares: dice, characters, the fight, the command language."""
