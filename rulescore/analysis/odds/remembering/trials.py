"""Seeded fights, with each motion played from memory if it can be."""

from rulescore.analysis.odds import stepping
from rulescore.analysis.odds.budget import Budget, Job, cost_of_round
from rulescore.analysis.odds.deadlock import last_planned
from rulescore.analysis.odds.questions import Memo, Question
from rulescore.analysis.odds.reckoning import Reckoning
from rulescore.analysis.odds.remembering.fight import Fight, Untraceable
from rulescore.analysis.odds.remembering.rote import Rote
from rulescore.analysis.odds.remembering.scenes import Motion, Scene, Scenes
from rulescore.analysis.odds.trials import Trials
from rulescore.engine.rounds import begin_moment, perform, take_effect
from rulescore.engine.state import Act, Beat
from rulescore.engine.table import Table


class RememberedTrials(Trials):
    """It serves neither a question of order, nor a side that is to win initiative."""

    def __init__(self, reckoning: Reckoning, question: Question, work: Budget) -> None:
        super().__init__(reckoning, question, work)
        self._scenes, self._rote = Scenes(reckoning), Rote()
        self._openings, self._closings = Motion(self._open, 300), Motion(self._close, 300)
        self._moments = Motion(self._resolve, 3000, ("agenda",))
        self._acts = Motion(_perform, 3000, ("agenda", "harms", "leaving"))

    def play(self, seed: int) -> Job[str]:
        """Raises `Untraceable` if the fight must be left to the rules."""
        if not (self._moments.repays and self._acts.repays):
            raise Untraceable
        self._now = Fight(self._reckoning, seed, self._rote)
        self._scene: Scene | None = None
        self._unplanned = last_planned(self._now) + 1
        return self._fight(self._now, seed)

    def forget(self) -> None:
        self._scenes.forget()
        self._rote.forget()

    def _round(self, table: Table, memo: Memo, number: int) -> tuple[Memo, int]:
        fight, scenes, play, moments = self._now, self._scenes, self._scenes.play, self._moments
        scenes.make_room()
        scene = self._scene or scenes.of(fight.pack_up(), memo, number)
        if fight.agenda:
            cost = cost_of_round(fight)
        else:
            fight.enter_round(number)
            fight.source.begin_round(number)
            scene = play(fight, scene, self._openings, min(number, self._unplanned))
            cost = scenes.cost
        while fight.agenda and not isinstance(scene.memo, str):
            if len(fight.agenda[0].acts) == 1:
                scene = play(fight, scene, moments, fight.agenda.pop(0))
            else:
                scene = self._crowded_moment(fight, scene)
        if not isinstance(scene.memo, str):
            last = number == self._question.last_round
            scene = play(fight, scene, self._closings, "last" if last else "closing")
        self._scene = scene
        return scene.memo, cost

    def _up_to_date(self, table: Table) -> Table:
        return self._now.lay_out(self._scene.stage) if self._scene else table

    def _crowded_moment(self, fight: Fight, scene: Scene) -> Scene:
        """Its acts seldom all go the same way twice, though each of them does."""
        for act in begin_moment(fight):
            scene = self._scenes.play(fight, scene, self._acts, act)
        take_effect(fight.lay_out(scene.stage))
        memo = self._question.after_moment(fight, scene.memo)
        return self._scenes.of(fight.pack_up(), memo, fight.round_number)

    def _open(self, table: Table, name: int, memo: Memo) -> tuple[Memo, int]:
        return self._opening(table, memo, table.round_number)

    def _resolve(self, table: Table, beat: Beat, memo: Memo) -> tuple[Memo, int]:
        table.harms, table.leaving = [], []
        for act in beat.acts:
            perform(table, act)
        take_effect(table)
        return self._question.after_moment(table, memo), 0

    def _close(self, table: Table, name: str, memo: Memo) -> tuple[Memo, int]:
        return stepping.closing(table, self._question, memo, table.round_number), 0


def _perform(table: Table, act: Act, memo: Memo) -> tuple[Memo, int]:
    perform(table, act)
    return memo, 0
