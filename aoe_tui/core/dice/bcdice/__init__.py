"""BCDice's common dice commands, which `roll` takes.

`parse` reads a line into the types of `commands`, and `throw` rolls those. `text` writes the
outcome as BCDice does, and `log` words it for the log.
"""
