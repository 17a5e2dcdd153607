"""Skills for games that show nothing but text. They know the genre, and no game in it."""

from agent.skills.base import Skill
from agent.skills.story import (
    bearings,
    collecting,
    company,
    fighting,
    handling,
    heeding,
    lighting,
    lives,
    obstacles,
    pairing,
    paths,
    patience,
    recipes,
    spells,
)

SKILLS: tuple[Skill, ...] = (
    bearings.get_going,
    heeding.obey_orders,
    heeding.take_hints,
    lives.repeat_what_scored,
    recipes.follow_recipe,
    lighting.deal_with_darkness,
    fighting.fight,
    collecting.collect,
    paths.try_ways,
    obstacles.clear_the_way,
    handling.handle,
    company.socialise,
    pairing.pair_things,
    spells.cast_spells,
    patience.persist,
)
