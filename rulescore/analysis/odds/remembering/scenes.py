"""What the rules have done from each scene, as trees of calls.

A fork makes a call that the rules made, and a leaf is the scene that they came to. Off the tree,
the rules run and it grows. So the fights are those of seeded play, die for die.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from rulescore.analysis.odds.questions import Memo
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.analysis.odds.remembering.fight import Fight, Stage
from rulescore.analysis.odds.remembering.tracing import Tracer
from rulescore.engine.table import Table

_Tree = dict[Hashable, tuple[Any, Any, Any]]
"""By what was found: a call and the tree beyond it, or else None, a scene and a cost."""

_A_FORK = 10
_MOST_KEPT = 1_000_000
"""Statuses, notes and moments, with so many for each fork: some tens of megabytes."""


@dataclass(slots=True)
class Scene:
    """All of a fight that the calls do not ask about."""

    stage: Stage
    memo: Memo
    tree: _Tree


@dataclass
class Motion:
    run: Callable[[Table, Any, Memo], tuple[Memo, int]]
    """Given its name and a question's memo, it returns the next memo and what it cost."""
    patience: int
    """Traces, before it must begin to repay the cost of them."""
    veiled: tuple[str, ...] = ()
    """The table's lists that may hold something as it begins."""
    played: int = 0
    traced: int = 0
    repays: bool = True
    """Ten separate d10s seldom fall alike, so such a motion is left to the rules."""


class Scenes:
    def __init__(self, reckoning: Reckoning) -> None:
        self._tracer = Tracer(reckoning)
        self._scenes: dict[Hashable, Scene] = {}
        self._shared: dict[Hashable, Any] = {}
        self._kept = self.cost = 0

    def play(self, fight: Fight, scene: Scene, motion: Motion, name: Hashable) -> Scene:
        """`name` tells it from any other motion in this scene. It sets `cost`."""
        if not motion.repays:
            memo, self.cost = motion.run(fight.lay_out(scene.stage), name, scene.memo)
            return self.of(fight.pack_up(), memo, fight.round_number)
        motion.played += 1
        tree, found, answers = scene.tree, name, []
        fight.losses = []
        while fork := tree.get(found):
            function, arguments, tree = fork
            if function is None:
                self.cost = tree
                return arguments  # type: ignore[no-any-return]
            answers.append(found := function(fight, *arguments))
        tracer = self._tracer
        tracer.begin(fight, scene.stage, answers, motion.veiled)
        memo, self.cost = motion.run(tracer, name, scene.memo)
        after = self.of(tracer.end(), memo, fight.round_number)
        for function, arguments, answer in tracer.calls:
            onward: _Tree = {}
            tree[found] = function, self._share(function, arguments), onward
            tree, found = onward, answer
        tree[found] = None, after, self.cost
        motion.traced += 1
        motion.repays = motion.traced < motion.patience + motion.played // 2
        self._kept += _A_FORK * (1 + len(tracer.calls))
        return after

    def _share(self, function: object, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        """Equal moments are kept as one, which is smaller and quicker to look up."""
        if function is not Fight.put_all:
            return arguments
        name, items = arguments
        self._kept += len(items)
        return name, tuple([self._shared.setdefault(each, each) for each in items])

    def of(self, stage: Stage, memo: Memo, round_: int) -> Scene:
        # Rules can tell surprise and the first round from the rest.
        key = stage, memo, min(round_, 2)
        if not (scene := self._scenes.get(key)):
            scene = self._scenes[key] = Scene(stage, memo, {})
            self._kept += _A_FORK + len(stage[0]) + 4 * len(stage[1])
        return scene

    def make_room(self) -> None:
        if self._kept > _MOST_KEPT:
            self.forget()

    def forget(self) -> None:
        # Scenes lead to one another in circles, which would wait long for the collector.
        for scene in self._scenes.values():
            scene.tree.clear()
        self._scenes, self._shared, self._kept = {}, {}, 0
