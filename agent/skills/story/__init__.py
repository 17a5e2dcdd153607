"""Skills for games that show nothing but text. They know the genre, and no game in it."""

from agent.skills.base import Skill
from agent.skills.story import bearings, collecting, handling, lives, paths

SKILLS: tuple[Skill, ...] = (
    bearings.bearings,
    lives.repeat_what_scored,
    collecting.collect,
    paths.paths,
    paths.obstacles,
    handling.handle,
    handling.follow_leads,
)
