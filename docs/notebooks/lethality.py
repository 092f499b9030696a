# %% [markdown]
# # Side against individual initiative
#
# Is one roll for each side deadlier than one for each combatant? This notebook finds that it leaves
# the average alone and removes the middle: the enemy’s blows all come before your turn, or none do.
# Whether that is deadlier depends on your hit points.
#
# Fifth edition makes a fair test, for it has [both](../../systems/dnd5-side/) methods and nothing
# else changes between them. Mira faces four goblins, each of which hits half the time for 1d6+2.
# Nobody has an initiative bonus, and every chance is exact.

# %%
from fractions import Fraction

from charts import bars, claim, curves, percent

import rulescore

NAMES = {system.id: system.name for system in rulescore.systems()}
METHODS = {"dnd5-side": "One roll a side", "dnd5": "One roll each"}


def ambush(goblins, hp=8):
    """The goblins are listed one by one, because a group would share a roll."""
    mira = {"name": "Mira", "side": "party", "dex": 10, "hp": hp, "hits_on": 21}
    goblin = {"side": "goblins", "dex": 10, "damage": "1d6+2"}
    band = [goblin | {"name": f"Goblin {number + 1}"} for number in range(goblins)]
    return rulescore.encounter(combatant=[mira, *band])


def blows_before_her_turn(system, goblins):
    places = rulescore.odds(ambush(goblins), system, "place", "Mira").outcomes
    return {blows: places.get(str(blows + 1), 0) for blows in range(goblins + 1)}


# %% [markdown]
# ## How many blows come before her turn?

# %%
GOBLINS = 4
blows = {system: blows_before_her_turn(system, GOBLINS) for system in METHODS}
curves(
    "Chance of each number of blows",
    "Goblins who act before Mira",
    {METHODS[system]: spread for system, spread in blows.items()},
)

# %% [markdown]
# She expects two blows either way. With a roll each, every number from none to four is equally
# likely. By sides she faces all four half the time.

# %% tags=["check"]
with claim("She expects two blows either way."):
    for spread in blows.values():
        assert sum(count * chance for count, chance in spread.items()) == 2
with claim("With a roll each, every number from none to four is equally likely."):
    assert set(blows["dnd5"].values()) == {Fraction(1, 5)}
with claim("By sides she faces all four half the time, and otherwise none."):
    assert blows["dnd5-side"][0] == blows["dnd5-side"][4] == Fraction(1, 2)

# %% [markdown]
# ## Does she fall before she acts?
#
# Weight the chance that so many blows fell her by the chance that so many come first.


# %%
def felled_by(count, hp):
    return rulescore.odds(ambush(count, hp), "dnd5-side", "down", "Mira").outcomes["yes"]


counts = range(1, GOBLINS + 1)
felled = {hp: {count: felled_by(count, hp) for count in counts} for hp in range(2, 21, 2)}
falls = {
    system: {hp: sum(spread[count] * by[count] for count in by) for hp, by in felled.items()}
    for system, spread in blows.items()
}
curves(
    "Mira falls before her first turn",
    "Her hit points",
    {METHODS[system]: line for system, line in falls.items()},
)

# %% [markdown]
# The lines cross between 6 and 8 hit points. A frail Mira is *safer* by sides: any one hit may fell
# her, and half the time she is ahead of every goblin. At 2 hit points she falls 46.9% of the time
# by sides, and over 60% with a roll each.
#
# A sturdier Mira falls only to several hits together, which is what side initiative supplies. At 20
# hit points it doubles her risk, from 2.2% to 4.4%.

# %% tags=["check"]
sides, each = falls["dnd5-side"], falls["dnd5"]
with claim("The lines cross between 6 and 8 hit points."):
    assert [hp for hp in sides if sides[hp] < each[hp]] == [2, 4, 6]
with claim("At 2 hit points she falls 46.9% of the time by sides."):
    assert percent(sides[2]) == "46.9%"
with claim("At 2 hit points she falls over 60% of the time with a roll each."):
    assert each[2] > Fraction(60, 100)
with claim("At 20 hit points side initiative takes her risk from 2.2% to 4.4%."):
    assert (percent(each[20]), percent(sides[20])) == ("2.2%", "4.4%")

# %% [markdown]
# ## How much does the one roll decide?
#
# Take two equal bands, in which one hit fells anybody, and let ours win the roll.


# %%
def wins_after_winning_the_roll(size):
    band = {"count": size, "hp": 1, "damage": 1}
    fight = rulescore.encounter(
        combatant=[
            band | {"name": "Guard", "side": "party"},
            band | {"name": "Orc", "side": "orcs"},
        ],
        dice={"party initiative": 20, "orcs initiative": 1},
    )
    return rulescore.odds(fight, "dnd5-side", "wins", "party").outcomes["yes"]


wins = {size: wins_after_winning_the_roll(size) for size in range(1, 6)}
bars(
    "The side that wins the roll wins the fight",
    {f"{size} against {size}": chance for size, chance in wins.items()},
)

# %% [markdown]
# Larger fights do not average the roll away. They magnify it, because those who fall in the first
# volley never reply. It is worth 2 wins in 3 to a duellist, and 82.4% to a band of five.

# %% tags=["check"]
with claim("Larger fights magnify the roll."):
    assert list(wins.values()) == sorted(set(wins.values()))
with claim("The roll is worth 2 wins in 3 to a duellist."):
    assert wins[1] == Fraction(2, 3)
with claim("The roll is worth 82.4% to a band of five."):
    assert percent(wins[5]) == "82.4%"

# %% [markdown]
# ## Every edition
#
# The worst case is that the whole band acts before Mira does. Here it is with three goblins.

# %%
BAND = 3
worst = {system: blows_before_her_turn(system, BAND)[BAND] for system in NAMES}
bars(
    f"All {BAND} goblins act before Mira, oldest rules first",
    {NAMES[system]: chance for system, chance in worst.items() if chance},
)
print("Never:", "; ".join(NAMES[system] for system in NAMES if not worst[system]))

# %% [markdown]
# The editions fall into two camps. B/X and AD&D roll by sides and give 41.7%, short of a half only
# because of ties. Holmes, third edition and fifth give a quarter or less. The early games that
# never allow it either make these blows simultaneous or give Mira, listed first, the first blow,
# as do the two descendants that roll no dice.

# %% tags=["check"]
with claim("In B/X and AD&D the whole band acts first 41.7% of the time."):
    assert percent(worst["moldvay"]) == percent(worst["adnd1"]) == "41.7%"
with claim("Holmes, third edition and fifth give a quarter or less."):
    assert all(0 < worst[system] <= Fraction(1, 4) for system in ("holmes", "dnd3", "dnd5"))
with claim("Rules that never allow it make the blows simultaneous, or put Mira first."):
    for system in NAMES:
        if not worst[system]:
            order = rulescore.odds(ambush(BAND), system, "first", "Mira", "Goblin 1").outcomes
            assert 1 in (order["before"], order["together"])

# %% [markdown]
# ## Findings
#
# - Side initiative does not change how many blows you expect, only how they bunch.
# - It is deadlier for those who can take a hit or two, and kinder to those who cannot.
# - Among frail combatants, the more there are, the more the one roll decides.
#
# These goblins all attack Mira, and she does not thin their ranks. For a hero who fights back, see
# [the short answer](../../questions/side-initiative/).
