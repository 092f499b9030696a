# %% [markdown]
# # Spell loss across the editions
#
# A wizard can lose a spell only while the rules leave her exposed. This notebook measures that
# exposure in every edition, then varies the spell and the number of enemies.
#
# Mira casts *fireball* while orcs sling stones at her. She has too many hit points to fall, and the
# spell does no harm, so that only the timing matters. Every chance is exact, and every dispute
# takes its default reading.

# %%
from fractions import Fraction

from charts import bars, claim, curves, percent

import rulescore

NAMES = {system.id: system.name for system in rulescore.systems()}


def loss(system, orcs=1, hits_on=11, **spell):
    """The chance that Mira loses her spell in the first round."""
    mira = {"name": "Mira", "side": "party", "hp": 100, "level": 5, "action": "cast"}
    mira |= {"spell": "fireball", "spell_effect": "none"} | spell
    orc = {"name": "Orc", "side": "orcs", "action": "shoot", "weapon": "sling"}
    orc |= {"count": orcs, "hits_on": hits_on, "damage": 1}
    fight = rulescore.encounter(combatant=[mira, orc])
    return rulescore.odds(fight, system, "spell-lost", "Mira").outcomes["yes"]


# %% [markdown]
# ## How long is she exposed?
#
# Give one orc a sling that never misses. What remains is the chance that its shot falls while the
# spell can be spoiled.

# %%
exposure = {system: loss(system, hits_on=1) for system in NAMES}
bars(
    "Spell lost to a slinger who never misses, oldest rules first",
    {NAMES[system]: chance for system, chance in exposure.items() if chance},
)
print("Never:", "; ".join(NAMES[each] for each in NAMES if not exposure[each]))

# %% [markdown]
# The risk belongs to the middle of the game’s history, and to the clones of those years. It is nil
# in the 1974 game and in Holmes, and nil again in 3.5 and fifth edition, where a one-action spell
# is over before an ordinary shot can come. A nought does not promise that the spell is cast: some
# rules let a hit prevent a spell without using it up.
#
# In the [Expert rules](../../systems/cook/#cook.spoiled-spell) she is exposed when she loses the
# roll, 5 times in 12. In AD&D it is one round in two. [OSRIC 3.0](../../systems/osric3/) reaches
# 72.2%, for any wound between the declaration and the finish counts. In
# [Swords & Wizardry](../../systems/swords-and-wizardry/) every shot comes before every spell, so
# she is always exposed; we saw no source for its rule that a wound spoils one.

# %% tags=["check"]
with claim("The risk is nil in the 1974 game, Holmes, 3.5 and fifth edition."):
    assert not any(exposure[each] for each in ("odnd", "holmes", "dnd35", "dnd5"))
with claim("In the Expert rules she is exposed 5 times in 12."):
    assert exposure["cook"] == Fraction(5, 12)
with claim("In AD&D she is exposed one round in two."):
    assert exposure["adnd1"] == Fraction(1, 2)
with claim("In Swords & Wizardry she is always exposed."):
    assert exposure["swords-and-wizardry"] == 1
with claim("OSRIC 3.0 comes next, at 72.2%."):
    assert sorted(exposure.values())[-2] == exposure["osric3"]
    assert percent(exposure["osric3"]) == "72.2%"

# %% [markdown]
# ## Does a quicker spell help?
#
# From here on the orc hits half the time. The casting time runs from 1, as for *magic missile*,
# to 9. *Fireball* takes 3.

# %%
by_time = {
    system: {time: loss(system, casting_time=time) for time in range(1, 10)}
    for system in ("cook", "adnd1", "adnd2-individual", "osric2", "osric3")
}
curves(
    "Spell lost to one slinger",
    "Casting time",
    {NAMES[system]: line for system, line in by_time.items()},
)

# %% [markdown]
# The Expert line is flat, for those rules have no casting times. AD&D starts at the same 20.8%,
# because a caster who loses the roll is shot at first however quick the spell. From a casting time
# of 7 the stone always comes first, and only a miss saves her.
#
# Second edition’s individual initiative is the kindest of these to a quick spell, at 5%. The two
# OSRICs part widely: OSRIC 2 counts only a wound taken
# [during the casting](../../systems/osric2/#osric2.spoiled-spell), so its risk stops at 29.2%.

# %% tags=["check"]
with claim("The Expert line is flat, and AD&D starts at the same 20.8%."):
    assert set(by_time["cook"].values()) == {by_time["adnd1"][1]}
    assert percent(by_time["adnd1"][1]) == "20.8%"
with claim("From a casting time of 7, AD&D loses half of her spells."):
    assert by_time["adnd1"][6] < by_time["adnd1"][7] == by_time["adnd1"][9] == Fraction(1, 2)
with claim("Second edition’s individual initiative is kindest to a quick spell, at 5%."):
    assert min(line[1] for line in by_time.values()) == by_time["adnd2-individual"][1]
    assert percent(by_time["adnd2-individual"][1]) == "5%"
with claim("OSRIC 2’s risk stops at 29.2%."):
    assert percent(max(by_time["osric2"].values())) == "29.2%"
with claim("Her fireball has a casting time of 3, and magic missile of 1."):
    assert loss("adnd1") == by_time["adnd1"][3]
    assert loss("adnd1", spell="magic missile") == by_time["adnd1"][1]

# %% [markdown]
# ## Does a crowd make it certain?

# %%
by_crowd = {
    system: {orcs: loss(system, orcs) for orcs in range(1, 5)}
    for system in ("cook", "adnd1", "osric3", "basic-fantasy")
}
curves(
    "Fireball lost to several slingers",
    "Number of orcs",
    {NAMES[system]: line for system, line in by_crowd.items()},
)

# %% [markdown]
# Not where a side shares one roll. More stones make a hit likelier, but they all fly at the same
# time, so the risk never passes the exposure in the first chart. Four orcs bring the Expert rules
# to 39.1%, and no army could take them past 5 in 12.
#
# [Basic Fantasy](../../systems/basic-fantasy/#basic-fantasy.spoiled-spell) has no such ceiling.
# Each orc rolls for itself, and any attack on the caster’s own number spoils the spell, hit or
# miss. It is the safest of these against one orc, and passes AD&D at four.

# %% tags=["check"]
with claim("Where a side shares a roll, the risk is the exposure times the chance of a hit."):
    for system in ("cook", "adnd1", "osric3"):
        for orcs, chance in by_crowd[system].items():
            assert chance == exposure[system] * (1 - Fraction(1, 2) ** orcs)
with claim("Four orcs bring the Expert rules to 39.1%."):
    assert percent(by_crowd["cook"][4]) == "39.1%"
with claim("In Basic Fantasy each orc spoils the spell 1 time in 6, with no ceiling."):
    fantasy = by_crowd["basic-fantasy"]
    assert fantasy == {orcs: 1 - Fraction(5, 6) ** orcs for orcs in fantasy}
with claim("Basic Fantasy is the safest against one orc, and passes AD&D at four."):
    assert fantasy[1] == min(line[1] for line in by_crowd.values())
    assert min(orcs for orcs in fantasy if fantasy[orcs] > by_crowd["adnd1"][orcs]) == 4

# %% [markdown]
# ## Findings
#
# - Where sides share a roll, the risk is the exposure multiplied by the chance of at least one hit.
# - A quick spell is worth nothing in the Expert rules, and much in second edition’s optional ones.
# - A clone need not keep its model’s odds: the OSRICs differ from AD&D and from each other.
#
# AD&D’s figures depend on [when casting begins](../../questions/casting-start/). For a sword in
# place of the sling, see [the short answer](../../questions/spell-loss/).
