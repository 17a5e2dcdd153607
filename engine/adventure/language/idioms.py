"""Roundabout ways to put a deed, each with its plain form."""

import re

from engine.adventure.language.lexicon import word_list

FRAME = frozenset(
    word_list("i i'd i'll i'm i've we we'd we'll we're you let's lets am are is it's")
    + word_list("will would shall should can could may might must ought had better best to gonna")
    + word_list("want wanna need like love hope plan mean intend decide try trying going")
    + word_list("think guess suppose reckon time now just also still first next then please well")
    + word_list("ok okay right oh ah aha hmm alright maybe perhaps mind able ready got gotta")
)
"""Words that may come before the verb of a wish: "well I guess we'd better just"."""
WAYS = {
    verb: word_list(plain)
    for verbs, plain in (
        ("jab thumb bat swat", "push"),
        ("run operate trigger engage", "start"),
        ("clear unclog unblock", "empty clean"),
        ("scan skim browse study decipher", "read"),
        ("check investigate", "search"),
        ("unbutton unbuckle unzip unclasp uncork unscrew unhook unpack crack", "open"),
        ("fasten button buckle zip lace knot", "wear"),
        ("pounce spring dive lunge leap", "jump+on catch"),
        ("slip sneak flash", "give show"),
        ("bite nibble chew munch gobble swallow", "eat"),
        ("eat", "swallow"),
        ("pinch bag extract withdraw nick fish", "take"),
    )
    for verb in verbs.split()
}
"""Verbs that may be a way of doing others, which a thesaurus doesn't say."""
APPLYING = frozenset(
    word_list("apply try hold press pay feed insert slot fit touch wedge jam slide slip")
    + word_list("dab squirt spray aim point shine swipe")
)
"""Verbs that, with two things, say no more than that one is used on the other."""
DEED_AS_NOUN = re.compile(
    r"(?:let out|do|make|try|perform|have|take|give(?: it)?) (?:an?|some|my|another) (?:\w+ ){0,2}?"
    r"(?P<verb>\w+)(?P<rest> (?:at|on|in|with|to|under|behind|through) .+)?"
)
"""As in "let out a long whistle" and "do some digging"."""
_OFFER = re.compile(
    r"(?:here(?:'s| is| are)|(?:please |do |you can |you may )?(?:have|accept)(?! you| i )"
    r"|(?:would|do) you (?:like|want|fancy|care for)|(?:can|may) i (?:offer|interest) you(?: in)?"
    r"|how about|(?:i|we)(?:'ve| have)? (?:brought|(?:found|got)(?= you|.* for you))(?: you| back)?"
    r"|(?:i (?:think|believe) )?(?:this is|these are|is this|are these)(?= your)"
    r"|(?:i (?:think|believe) )?you (?:dropped|lost|left)"
    r"|take(?= this| your| my)|try(?= this| some)|care for) (?P<gift>.+)"
    r"|(?:i (?:think|believe) )?(?P<subject>.+?)(?:'s| is| are| must be) (?:for you|yours)"
)

_SEEING = r"(?:see|know|check|(?:take a |have a )?look at|find out|discover|learn|look to see)"
_WHETHER = r"(?:what|whether|if)(?:'s)?"
_IDIOMS = tuple(
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r" (?:along )?with (?:me|us)$|(?<!lower) myself$| for (?:myself|later)$", ""),
        (r"^(?:bring|carry) (?!.* to )(?!(?:him|her) )(.+?)(?: along)?$", r"take \1"),
        (r"\b(?:the (?:whole )?lot|it all|all (?:of )?(?:this|that|the) stuff)$", "everything"),
        (r"^(?!take|get|grab|drop)(\w+) it all\b", r"\1 it"),
        (r" (?:at|on|round|in) the back of ", " behind "),
        (rf"^{_SEEING} {_WHETHER} .*?\b(under\w*|beneath|behind|inside|in) ", r"look \1 "),
        (rf"^{_SEEING} (?:if|whether) (.+?) (?:knows|has heard) (?:about )?", r"ask \1 about "),
        (
            r"^(?:lift|raise|flip|take|prise|pry) (?:up |off )?(?:the )?lid (?:off|of|on|from) ",
            "open ",
        ),
        (r"^(?:pull|slide|tug|draw) (?:out (.*drawer)|(.*drawer) out)$", r"open \1\2"),
        (r"^(?:get|set) (.+) (?:going|started|running|working)\b.*", r"start \1"),
        (r"^(?:get rid of|let go of|ditch|abandon) ", "drop "),
        (r"^(?:help (?:myself )?to|make off with|get hold of|lay hands on) ", "take "),
        (r"^(?:stuff|slip|stick|pop|put|tuck) (.+) (?:in|into) my pocket$", r"take \1"),
        (r"^(take|grab|get) both (?=.* and )", r"\1 "),
        (r"^(?:(?:set|cut|let|get) (.+) (?:free|loose)|let (.+) (?:go|out))$", r"free \1\2"),
        (r"^make (the .+) (ring|turn|spin|move|fall|play|open|start|stop|burn)$", r"\2 \1"),
        (r"^(?:dress|disguise|get dressed|get changed|shrug)\b.*? (?:in|into|with) ", "wear "),
        (r"^try (?:on (.+)|(.+) on(?: for size)?)$", r"wear \1\2"),
        (r"^(?:any|some)thing (?:\w+ )?(under\w*|beneath|behind|inside|in) ", r"look \1 "),
        (r"^(?:he|she|they) (?:can|may) have ", "give "),
        (r"^(.* everything) (?:in sight|here|there|i can)\b.*", r"\1"),
        (r" (?:back )?in(?:to)? (?:its )?(?:place|position)$", " in"),
        (r"^peel (?:(?:back|off|up|away) (.+)|(.+) (?:back|off|up|away))$", r"lift \1\2"),
        (r"^(drink|sip) (?:some )?(?:from|out of) ", r"\1 "),
        (r"^((?:put|place|set|hang|lay) .+) back (?=in|on)", r"\1 "),
        (r"^request ", "ask for "),
        (r"^(?:inquire|enquire|find out) about ", "ask about "),
        (r"^(?:question|quiz|interrogate) (?=.* about )", "ask "),
        (r" (?:a?round|about) my (\w+)$", r" on my \1"),
        (r" (in|on) (?:top|there)$", r" \1"),
        (r"^hold (.+) (?:out|up) (?:to|for|towards?) ", r"give \1 to "),
        (r"^(?:lower|let) myself (?:down )?", "climb down "),
        (r"^(?:go|look) through (?=it|them)", "search "),
        (r"^cover (my \w+) with (.+)", r"put \2 on \1"),
    )
)


def plainly(text: str) -> str:
    """The folded text of one clause, with its idioms put plainly."""
    for pattern, plain in _IDIOMS:
        text = pattern.sub(plain, text)
    return text


def offered(clause: str) -> str:
    """The words for what a clause holds out to someone. Empty if it is no offer."""
    found = _OFFER.fullmatch(clause)
    return (found["gift"] or found["subject"]) if found else ""
