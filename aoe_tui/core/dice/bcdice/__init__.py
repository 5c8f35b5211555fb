"""BCDice's common commands: `parse` reads one, `throw` rolls it, and `text` and `log` word the outcome."""
