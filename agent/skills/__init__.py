"""Small skills, each of which offers commands with a worth and a reason."""

from agent.skills import (
    collecting,
    errands,
    exploring,
    fighting,
    handling,
    instructions,
    lighting,
    obstacles,
    pairing,
    replaying,
    responding,
    retrying,
    talking,
    waiting,
)
from agent.skills.base import CERTAIN, URGENT, Skill
from agent.skills.specialists import recipes, spells, tasks, zork

SKILLS: dict[Skill, float] = {
    responding.respond: URGENT,
    tasks.follow_task: URGENT,
    recipes.follow_recipe: URGENT,
    replaying.replay: URGENT,
    lighting.light: URGENT,
    fighting.fight: URGENT,
    zork.fight: URGENT,
    zork.hoard: URGENT,
    errands.run_errands: CERTAIN,
    collecting.collect: CERTAIN,
    handling.study: CERTAIN,
    exploring.explore: CERTAIN,
    obstacles.clear_the_way: CERTAIN,
    retrying.retry: CERTAIN,
    talking.talk: CERTAIN,
    instructions.follow_hints: 1,
    handling.handle: 1,
    replaying.start_again: 1,
    pairing.pair: 1,
    spells.cast: 1,
    exploring.look_again: 1,
    waiting.wait: 1,
}
"""Every skill, with a rough bound on its worths, so that it isn't asked while it can't win."""
SPECIALISTS = {tasks.follow_task, recipes.follow_recipe, spells.cast, zork.fight, zork.hoard}
