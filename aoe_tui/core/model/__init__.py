"""The data that rules work on and campaigns save: characters, rolls, the fight, the library."""
