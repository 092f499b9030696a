# %% [markdown]
# # Weapon choice in Chainmail, Holmes and AD&D
#
# All three games let the weapon change who strikes when, and they disagree about which to carry.
# This notebook fights the same duel with six weapons under each, then under every other edition.
#
# The fighters are equals who start within reach. Every weapon hits half the time and two hits fell
# a fighter, so that only the timing differs. Chainmail has no hit points: there every blow kills on
# 8 or more, and its table of weapons against armour is left out. Every chance is exact, and every
# dispute takes its default reading.

# %%
from fractions import Fraction

from charts import bars, claim, percent

import rulescore

NAMES = {system.id: system.name for system in rulescore.systems()}
WEAPONS = ("dagger", "mace", "long sword", "spear", "two-handed sword", "pike")
ALIKE = {"dex": 10, "hp": 2, "damage": 1}


def share(system, ours, theirs):
    """Our share of the duels that somebody wins. Each fighter is the attacker in half."""
    pair = [
        ALIKE | {"name": "Aldric", "side": "ours"} | ours,
        ALIKE | {"name": "Orc", "side": "theirs"} | theirs,
    ]
    fights = [rulescore.encounter(combatant=each) for each in (pair, pair[::-1])]
    won, lost = (
        sum(rulescore.odds(each, system, "wins", side).outcomes["yes"] for each in fights)
        for side in ("ours", "theirs")
    )
    return won / (won + lost)


def against_a_sword(system):
    sword = {"weapon": "long sword"}
    shares = {each: share(system, {"weapon": each}, sword) for each in WEAPONS}
    bars(f"{NAMES[system]}: duels won against a long sword", shares)
    return shares


# %% [markdown]
# ## Chainmail: reach once, speed ever after

# %%
chainmail = against_a_sword("chainmail-man-to-man")

# %% [markdown]
# Nothing here beats the sword. A defender with a much longer weapon strikes first, which costs the
# dagger its opening blow and leaves it at 45.8%. But a weapon four classes lighter strikes
# [twice in every round](../../systems/chainmail-man-to-man/#chainmail-man-to-man.extra-blows), and
# that soon outweighs reach. The spear wins 31.4% of its duels, and the pike fewer still.

# %% tags=["check"]
with claim("In Chainmail nothing beats the sword."):
    assert max(chainmail.values()) == chainmail["long sword"]
with claim("In Chainmail the dagger wins 45.8% of its duels."):
    assert percent(chainmail["dagger"]) == "45.8%"
with claim("In Chainmail the spear wins 31.4%, and the pike fewer."):
    assert percent(chainmail["spear"]) == "31.4%"
    assert chainmail["pike"] < chainmail["spear"]

# %% [markdown]
# ## Holmes: carry a dagger

# %%
holmes = against_a_sword("holmes")

# %% [markdown]
# Holmes has [three rates](../../systems/holmes/#holmes.weapon-rate): a light weapon strikes twice
# a round, an ordinary one once, and a heavy one every other round. The dagger wins 76.6% of its
# duels against the sword, and the sword does just as well against the heavy weapons.

# %% tags=["check"]
with claim("In Holmes the dagger wins 76.6% of its duels against the sword."):
    assert percent(holmes["dagger"]) == "76.6%"
with claim("In Holmes the sword does just as well against the heavy weapons."):
    assert holmes["two-handed sword"] == holmes["pike"] == 1 - holmes["dagger"]

# %% [markdown]
# ## AD&D: it hardly matters

# %%
adnd = against_a_sword("adnd1")

# %% [markdown]
# Between two fighters, [speed factors](../../systems/adnd1/#adnd1.speed-factor) count only when the
# initiative dice tie. The dagger’s edge is 51.5%. A weapon slow enough to concede extra blows on a
# tie does suffer: the two-handed sword wins 40.8%.

# %% tags=["check"]
with claim("In AD&D the dagger wins 51.5%."):
    assert percent(adnd["dagger"]) == "51.5%"
with claim("In AD&D the two-handed sword wins 40.8%."):
    assert percent(adnd["two-handed sword"]) == "40.8%"

# %% [markdown]
# ## Every edition
#
# Now set two extremes against each other.

# %%
DAGGER, GREAT_SWORD = {"weapon": "dagger"}, {"weapon": "two-handed sword"}
edge = {system: share(system, DAGGER, GREAT_SWORD) for system in NAMES}
EVEN = Fraction(1, 2)
bars(
    "Duels won by a dagger against a two-handed sword, oldest rules first",
    {NAMES[system]: won for system, won in edge.items() if won != EVEN},
)
print("Even:", "; ".join(NAMES[each] for each in NAMES if edge[each] == EVEN))

# %% [markdown]
# No edition’s timing favours the great sword in this duel. The 1974 game favours the dagger most,
# if it borrows Chainmail’s extra blows, as it does by default here. Moldvay’s rule that
# [two-handed weapons lose initiative](../../systems/moldvay/#moldvay.two-handed) gives the dagger
# 59.3%, within a point of what AD&D gets from its table of speed factors. From third edition on the
# standard rules ignore the weapon.

# %% tags=["check"]
with claim("No edition’s timing favours the great sword."):
    assert min(edge.values()) == EVEN
with claim("The 1974 game favours the dagger most."):
    assert max(edge.values()) == edge["odnd"]
with claim("Moldvay gives the dagger 59.3%, within a point of AD&D."):
    assert percent(edge["moldvay"]) == "59.3%"
    assert abs(edge["moldvay"] - edge["adnd1"]) < Fraction(1, 100)
with claim("From third edition on the standard rules ignore the weapon."):
    assert {edge[each] for each in ("dnd3", "dnd35", "dnd4", "dnd5", "dnd2024")} == {EVEN}

# %% [markdown]
# ## Does damage pay it back?
#
# Give each fighter 8 hit points, the dagger 1d4 and the great sword 1d10.

# %%
dagger = DAGGER | {"hp": 8, "damage": "1d4"}
great_sword = GREAT_SWORD | {"hp": 8, "damage": "1d10"}
armed = {each: share(each, dagger, great_sword) for each in ("holmes", "adnd1", "moldvay", "dnd5")}
bars(
    "Duels won by a 1d4 dagger against a 1d10 two-handed sword",
    {NAMES[system]: won for system, won in armed.items()},
)

# %% [markdown]
# It does in all of these but Holmes, where the dagger still wins 65.3%. Elsewhere it wins fewer
# than 3 duels in 10.

# %% tags=["check"]
with claim("With damage dice, Holmes’s dagger still wins 65.3%."):
    assert percent(armed["holmes"]) == "65.3%"
with claim("With damage dice, the dagger elsewhere wins fewer than 3 duels in 10."):
    assert all(won < Fraction(3, 10) for system, won in armed.items() if system != "holmes")

# %% [markdown]
# ## Findings
#
# - Extra blows decide duels. The first blow only tilts them.
# - Against a sword, Chainmail rewards a weapon of middling length, Holmes the lightest, and AD&D
#   almost any.
# - Holmes’s rates are so strong that larger damage dice do not repair them.
#
# These duels leave out the [charge](../../questions/charge/), where length counts for more. See
# also [Holmes’s daggers](../../questions/holmes-daggers/) and
# [weapon speed in AD&D](../../questions/weapon-speed/).
