"""All that `check` tells an author: whether the world can be won, and what else can be had."""

from dataclasses import dataclass

from engine.adventure.loading.spec import WorldSpec
from engine.adventure.solver.causes import NO_ENDING
from engine.adventure.solver.search import Verdict, solve
from engine.adventure.solver.survey import Survey, survey
from engine.adventure.solver.wordings import dead_wordings


@dataclass(frozen=True)
class CheckFindings:
    """The verdict on the win, and the survey of points and endings if there is a win."""

    verdict: Verdict
    survey: Survey | None = None
    wordings: tuple[str, ...] = ()
    """The warnings on how the file is written, and on each wording that will never fire."""

    @property
    def problems(self) -> tuple[str, ...]:
        """The faults: why there is no win, or else each point and ending that can't be had."""
        return self.survey.impossible if self.survey else self.verdict.problems

    @property
    def warnings(self) -> tuple[str, ...]:
        """Those on wordings, the survey's choices and doubts, and the verdict's but for faults."""
        if not self.survey:
            return (*self.wordings, *self.verdict.warnings)
        others = [warning for warning in self.verdict.warnings if not warning.startswith(NO_ENDING)]
        return (*self.wordings, *self.survey.choices, *self.survey.unsettled, *others)


def examine(spec: WorldSpec, on_file: tuple[str, ...] = ()) -> CheckFindings:
    """Prove that a world can be won, and then that each point and ending can be had.

    `on_file` has the warnings that `proofread` gave with the spec.
    """
    verdict, wordings = solve(spec), (*on_file, *dead_wordings(spec))
    if verdict.solution is None:
        return CheckFindings(verdict, wordings=wordings)
    return CheckFindings(verdict, survey(spec, verdict.solution), wordings)
