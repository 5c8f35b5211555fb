"""A fight of invented characters, with an area attack, two mirrors, a cover and a second phase."""

CAST = (
    "rule counterattack=on",
    "add Mira kind=ally hp=14 attack=9 hit=63 evade=60 initiative=9",
    "add 黒田 kind=ally hp=18 defence=3 evade=1 initiative=8",
    "add Rin kind=ally hp=6 evade=5 initiative=7",
    "add Ghoul kind=enemy hp=9 attack=9 hit=40 evade=45 initiative=1",
    "add Unbound kind=boss hp=30 attack=7 evade=10 template",
    "add Tide kind=boss hp=20 defence=2 evade=48 hit=50 attack=8 initiative=1",
    "skill Mira Barrage for=attack area gives=poison:2 uses=2",
    "skill Mira Mirror passive when=damaged on=other deals={amount}/2",
    "skill Tide Brine passive when=damaged on=other deals=4",
    "skill Tide Moult passive when=down becomes=Unbound",
    "skill 黒田 Cover when=ally-hit cover uses=1",
)
BARRAGE = "attack Mira Ghoul,Tide skill=Barrage"
