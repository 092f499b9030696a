# %% [markdown]
# # Ties and double turns
#
# A fresh initiative roll each round brings two surprises: both sides act at once, or one side acts
# twice running. This notebook counts both in every edition, and finds that removing the first makes
# the second commoner.
#
# Two equal fighters stand toe to toe with long swords. Each has Dexterity 10 and hits half the
# time. Every chance is exact, and every dispute takes its default reading unless one is named.

# %%
from fractions import Fraction

from charts import bars, claim, curves, percent

import rulescore

NAMES = {system.id: system.name for system in rulescore.systems()}


def duel(hits=1, bonus=0):
    """Each fighter falls to this many hits. The bonus is Aldric's."""
    alike = {"dex": 10, "hp": hits, "damage": 1}
    aldric = alike | {"name": "Aldric", "side": "party", "initiative_bonus": bonus}
    orc = alike | {"name": "Orc", "side": "orcs"}
    return rulescore.encounter(combatant=[aldric, orc])


def chance(fight, system, *question, outcome="yes", **options):
    return rulescore.odds(fight, system, *question, **options).outcomes[outcome]


# %% [markdown]
# ## How often do blows land together?

# %%
ties = {each: chance(duel(), each, "first", "Aldric", "Orc", outcome="together") for each in NAMES}
bars(
    "The first blows are simultaneous, oldest rules first",
    {NAMES[system]: tie for system, tie in ties.items() if tie},
)
print("Never:", "; ".join(NAMES[each] for each in NAMES if not ties[each]))

# %% [markdown]
# Where a tie stands, the die sets its frequency: 1 round in 6 on the d6 of B/X and AD&D, and 1 in
# 10 on second edition’s d10. In Chainmail’s mass battles and in Swords & Spells, this melee is
# simultaneous whatever is rolled. Third edition and its successors break every tie. In fifth
# edition that is the table’s choice, for which we roll off.

# %% tags=["check"]
with claim("B/X and AD&D tie 1 round in 6."):
    assert ties["moldvay"] == ties["adnd1"] == Fraction(1, 6)
with claim("Second edition ties 1 round in 10."):
    assert ties["adnd2"] == Fraction(1, 10)
with claim("In Chainmail’s mass battles and Swords & Spells this melee is always simultaneous."):
    assert ties["chainmail-mass"] == ties["swords-and-spells"] == 1
with claim("Third edition and its successors break every tie."):
    assert not any(ties[each] for each in ("dnd3", "dnd35", "dnd4", "dnd5", "dnd2024"))

# %% [markdown]
# ## Does a tie matter?
#
# It lets each fighter kill the other. That is whatever chance is left when neither side wins.


# %%
def both_fall(system, hits):
    wins = (chance(duel(hits), system, "wins", side) for side in ("party", "orcs"))
    return 1 - sum(wins)


draws = {
    system: {hits: both_fall(system, hits) for hits in range(1, 7)}
    for system in ("moldvay", "adnd2", "dnd5")
}
curves(
    "The duel ends with both fighters down",
    "Hits needed to fell a fighter",
    {NAMES[system]: line for system, line in draws.items()},
)

# %% [markdown]
# In Moldvay’s rules, 1 duel in 18 kills both when one hit is enough. When it takes four hits, fewer
# than 1 in 50 does. The tie matters most at first level, where one blow often is enough.

# %% tags=["check"]
with claim("In Moldvay’s rules 1 duel in 18 kills both, when one hit is enough."):
    assert draws["moldvay"][1] == Fraction(1, 18)
with claim("When it takes four hits, fewer than 1 duel in 50 kills both."):
    assert draws["moldvay"][4] < Fraction(1, 50)
with claim("The tie matters most when one hit is enough."):
    assert max(draws["moldvay"].values()) == draws["moldvay"][1]

# %% [markdown]
# ## How often does a side go twice running?
#
# It must go last in one round and first in the next.

# %%
twice = {system: chance(duel(), system, "twice", "party") for system in NAMES}
bars(
    "The party goes last in round 1 and first in round 2",
    {NAMES[system]: double for system, double in twice.items() if double},
)
print("Never:", "; ".join(NAMES[each] for each in NAMES if not twice[each]))

# %% [markdown]
# Every bar follows from the first chart. The party wins half of the rolls that are not tied, and it
# needs a loss and then a win, so the chance is that half, squared. Fewer ties mean more double
# turns: 17.4% on a d6, about 20% on a d10, and 25% with no ties at all. A B/X table that
# [rerolls its ties](../../disputes/#bx-ties) moves from the first figure to the last.
#
# The rules that roll once and keep the order, from third edition on, have neither ties nor double
# turns. Fifth edition’s [speed factor](../../systems/dnd5-speed-factor/) variant rolls each round,
# and the double turn comes back.

# %% tags=["check"]
with claim("The chance of a double turn is half of the untied rolls, squared."):
    assert all(double == ((1 - ties[each]) / 2) ** 2 for each, double in twice.items() if double)
with claim("Double turns come 17.4% of the time on a d6."):
    assert percent(twice["moldvay"]) == "17.4%"
with claim("Double turns come about 20% of the time on a d10."):
    assert round(100 * twice["adnd2"]) == 20
with claim("Double turns come 25% of the time with no ties."):
    rerolled = chance(duel(), "moldvay", "twice", "party", rulings={"bx-ties": "reroll"})
    assert rerolled == twice["dnd5-speed-factor"] == Fraction(1, 4)
with claim("Rules that roll once and keep the order have no double turns."):
    assert not any(twice[each] for each in ("dnd3", "dnd35", "dnd4", "dnd5", "dnd2024"))

# %% [markdown]
# ## Does a bonus buy more of them?

# %%
BONUSES = range(0, 13, 3)
by_bonus = {
    label: {
        bonus: chance(duel(bonus=bonus), "dnd5-speed-factor", *question, outcome=outcome)
        for bonus in BONUSES
    }
    for label, question, outcome in [
        ("Aldric goes first", ("first", "Aldric", "Orc"), "before"),
        ("Aldric goes twice running", ("twice", "party"), "yes"),
    ]
}
curves("Rolling a d20 each round, with speed factors", "Aldric’s initiative bonus", by_bonus)

# %% [markdown]
# It buys fewer. A fighter who seldom goes last seldom has the chance to go twice. The slow orc gets
# exactly as many double turns as he does, for each needs one win and one loss.

# %% tags=["check"]
with claim("A larger bonus buys fewer double turns."):
    doubles = by_bonus["Aldric goes twice running"]
    assert list(doubles.values()) == sorted(set(doubles.values()), reverse=True)
with claim("The orc gets exactly as many double turns as Aldric."):
    for bonus in BONUSES:
        assert chance(duel(bonus=bonus), "dnd5-speed-factor", "twice", "orcs") == doubles[bonus]

# %% [markdown]
# ## Findings
#
# - Ties and double turns trade against each other, as long as the dice are rolled each round.
# - A tie’s gravest result, a double kill, is rare and grows rarer with hit points.
# - A double turn favours neither side, even when one is much the quicker.
#
# To see one played, read [the short answer](../../questions/acting-twice/).
