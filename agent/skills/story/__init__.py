"""Skills for games that show nothing but text. They know the genre, and no game in it."""

from agent.skills.base import Skill
from agent.skills.story import bearings, collecting, fighting, handling, lives, paths, recipes

SKILLS: tuple[Skill, ...] = (
    bearings.bearings,
    lives.repeat_what_scored,
    recipes.recipes,
    fighting.fight,
    collecting.collect,
    paths.paths,
    paths.obstacles,
    handling.handle,
    handling.follow_leads,
    handling.persist,
)
