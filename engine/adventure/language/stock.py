"""All that the game says in its own words. A world's `messages` may replace any of it.

In a message, {thing} and {other} come with their articles, and {is|are} agrees with {thing}.
"""

import re

SILENT = "none"
"""As an author's message, it shows nothing."""
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")

MESSAGES = {
    # Rooms and things
    "goal": "Goal: {goal}",
    "exits": "Exits: {list}.",
    "no_exits": "Exits: none.",
    "things_here": "You see: {list}.",
    "fixtures_here": "Also here: {list}.",
    "person_here": "{thing} {is|are} here.",
    "people_here": "Present: {list}.",
    "dark": "It is too dark to see.",
    "inventory": "You are carrying: {list}.",
    "inventory_empty": "You are carrying: nothing.",
    "note_closed": "closed",
    "note_worn": "worn",
    "note_lit": "lit",
    "note_unlit": "unlit",
    "on_it": "On {it|them} you see: {list}.",
    "inside": "Inside you see: {list}.",
    "is_empty": "{It is|They are} empty.",
    "is_open": "{It is|They are} open.",
    "is_closed": "{It is|They are} closed.",
    "is_lit": "{It is|They are} lit.",
    "is_unlit": "{It is|They are} unlit.",
    "has_writing": "There is writing to read.",
    "nothing_special": "You see nothing special about {thing}.",
    "person_looks": "{thing} {looks|look} back.",
    "nothing_more": "You notice nothing more.",
    "nothing_found": "You find nothing of interest.",
    "nothing_there": "You find nothing {preposition} {thing}.",
    "nothing_written": "You see nothing written on {thing}.",
    "not_here": "You see no {words} here.",
    "in_view": "You can see {list}.",
    "not_at_hand": "You can't {verb} {thing} as things stand.",
    "scenery": "{thing} {is|are} only part of the scenery.",
    # Going
    "no_exit": "There is no exit {direction} from here.",
    "no_route": "It isn't clear which way you mean.",
    "go_where": "Go where?",
    "already_there": "You are already there.",
    "no_closer": "Walking takes you no closer to {thing}.",
    "blocked": "The way {direction} is blocked.",
    "cannot_go": "You can't go {direction} just now.",
    "way": "the way {direction}",
    "way_is_free": "Nothing bars your way. Go {direction} to pass through.",
    "way_opens": "You open the way with {keys}.",
    "door_unlocked": "You unlock {thing} with {keys}, and open {it|them}.",
    "locked": "{thing} {is|are} locked, and you lack what opens {it|them}.",
    "locked_needs": "{thing} {is|are} locked: you need {keys}.",
    "locked_no_key": "{thing} {is|are} locked, and no key will open {it|them}.",
    # Handling
    "taken": "Taken: {name}.",
    "dropped": "Dropped: {name}.",
    "received": "You now have: {list}.",
    "set_down": "Your hands are full, so {thing} {is|are} set down for you.",
    "hands_full": "Your hands are full: you can carry {number}. Drop something.",
    "already_held": "You already have {thing}.",
    "fixed": "{thing} can't be taken.",
    "not_held": "You have no {words}.",
    "take_first": "You would have to take {thing} first.",
    "nothing_to": "There is nothing to {verb}.",
    "put": "You put {thing} {preposition} {other}.",
    "put_elsewhere": "Things go {preposition} {thing}.",
    "put_in_itself": "{thing} can't go {preposition} {itself|themselves}.",
    "put_already": "{thing} {is|are} already there.",
    "put_nowhere": "You find no good place for {thing} there.",
    "opened": "You open {thing}.",
    "closed": "You close {thing}.",
    "shut": "{thing} {is|are} closed.",
    "already_open": "{thing} {is|are} already open.",
    "already_closed": "{thing} {is|are} already closed.",
    "cannot_open": "You can't open {thing} like that.",
    "cannot_close": "You can't close {thing} like that.",
    "key_turned": "You {verb} {thing} with {keys}.",
    "already_locked": "{thing} {is|are} already locked.",
    "not_locked": "{thing} {isn't|aren't} locked.",
    "cannot_lock": "You have nothing that locks {thing}.",
    "close_first": "You would have to close {thing} first.",
    "wrong_key": "{thing} {doesn't|don't} fit {other}.",
    "worn": "You put on {thing}.",
    "taken_off": "You take off {thing}.",
    "cannot_wear": "{thing} can't be worn.",
    "already_worn": "You are already wearing {thing}.",
    "not_worn": "You aren't wearing {thing}.",
    "take_off_first": "You would have to take {thing} off first.",
    "lit": "You light {thing}.",
    "put_out": "You put out {thing}.",
    "already_lit": "{thing} {is|are} already lit.",
    "already_out": "{thing} {is|are} already out.",
    "nothing_happens": "Nothing happens.",
    "done": "Done.",
    "stopped": "Something stops you.",
    # The usual verbs
    "wait": "Time passes.",
    "self": "You look much as you always do.",
    "listen": "You hear nothing unexpected.",
    "smell": "You smell nothing unexpected.",
    "taste": "You taste nothing unexpected.",
    "touch": "You feel nothing unexpected.",
    "jump": "You jump, and land where you were.",
    "sit": "You rest for a moment, and get up again.",
    "stand": "You are ready to go on.",
    "sleep": "You don't feel like sleeping.",
    "eat": "You think better of eating that.",
    "drink": "You think better of drinking that.",
    "climb": "You find no way to climb {thing}.",
    "sing": "You make a little noise. Nothing comes of it.",
    "think": "You think it over.",
    "gesture": "You do so. Nothing comes of it.",
    # People
    "speech": "{name}: “{words}”",
    "no_words": "Hm.",
    "no_reply": "There is no reply.",
    "person_absent": "{thing} {isn't|aren't} here.",
    "person_refuses": "{thing} won't have that. Try talk, or give.",
    "not_wanted": "{thing} {doesn't|don't} want that.",
    "no_taker": "Your offer isn't taken up.",
    "person_unlocks": "{thing} {unlocks|unlock} the way to {other}.",
    # The parser
    "empty_line": "Type a command.",
    "not_understood": 'I don\'t understand "{words}".',
    "your_choice": "That is for you to decide. To do it, type it as a command.",
    "withdrawn": "Very well. You do nothing.",
    "try_basics": "Try go north, take and a thing's name, look, inventory or help.",
    "try_another_verb": "Try another verb, such as use or examine.",
    "try_this": 'Try "{command}".',
    "not_quite": 'Not quite like that. Try "{command}".',
    "unclear": 'I can\'t tell what you mean by "{words}".',
    "which": "Which do you mean: {list}?",
    "which_command": "Do you mean {list}?",
    "what": "{verb} what? Name a thing.",
    "what_else": "What do you want to {verb} {thing} {preposition}?",
    "what_word": "What is the {words}?",
    "one_thing": "Name one thing to {verb}.",
    "say_what": "Say what? Try talk and then your words.",
    "nothing_to_repeat": "There is no command to repeat.",
    "one_command": "One command at a time: the rest was not played.",
    # The game
    "help": (
        "Move with go north, north or n. Handle things with take, take all, drop, open, examine, "
        'read, give, put, wear, use X and use X on Y. Speak with talk MESSAGE or say "MESSAGE". '
        "See where you stand with look, inventory and score."
    ),
    "help_for_people": (
        "Join commands with then. Repeat one with again, take one back with undo, and begin anew "
        "with restart."
    ),
    "score": "Your score is {points} of {most}.",
    "score_up": "[Your score has gone up by {number} {point|points}.]",
    "score_down": "[Your score has gone down by {number} {point|points}.]",
    "final_score": "You scored {points} of {most}, in {number} {turn|turns}.",
    "won": "*** You have won ***",
    "lost": "*** You have lost ***",
    "out_of_time": "Your time has run out.",
    "game_over": "The game is over: you have {outcome}. Start again to play on.",
    "undone": "Undone.",
    "nothing_to_undo": "There is nothing to undo.",
    "only_people": "Only a person can {verb}.",
}
_LOCKS = ("locked", "locked_needs")


def placeholders(key: str) -> set[str]:
    """What a replacement for a message may have in braces, besides counters and agreements."""
    names = {name for name in PLACEHOLDER.findall(MESSAGES[key]) if "|" not in name}
    if "thing" in names or "name" in names:
        names |= {"thing", "name"}
    return names | {"keys", "key_names"} if key in _LOCKS else names
