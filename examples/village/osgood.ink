// What Osgood talks about while he waits for his key. headland.scene starts the knot.

// These are the screenplays' variables too.
VAR knows_bait = false
VAR baked = false
VAR knows_of_the_storm = false

=== osgood_waits ===
Osgood: {Sun's getting low. It's a fine pasty, but I can hardly taste it for worrying.|Still no key? No. No, you'd have said.|I've started on the crust.}
- (topics)
* [Has the light ever gone out?] -> storm
* {knows_bait and not baked} [Barnaby says she likes honey buns.]
    Osgood: So do I, and nobody ever offers me one to get off something.
* {baked} [I've got the bun!]
    >>> jump Osgood 3
    Osgood: Then don't stand there letting me smell it. Run!
    -> DONE
* [Couldn't we climb the gate?]
    >>> emote Osgood !
    Osgood: I built that gate so that nobody could. It's the one time I've been sorry to be good at something.
+ [I'd better go.]
    Osgood: {knows_of_the_storm: She'll see it, lass. She always has.|Mind your fingers.}
    -> DONE
- -> topics

= storm
>>> face Osgood east
Osgood: Once. Twelve years back, in the great gale. The wind took the fire clean out of the basket.
Osgood: And there was one little boat still out, with one stubborn girl at the tiller.
* [What did you do?]
* [Was it Mum?]
    Osgood: Who's telling this?
- Osgood: I set light to my chair. Then my table. Then my other chair.
>>> face Osgood Wren
Osgood: She came in on the last leg of it, and told me that I'd let the light burn crooked.
>>> emote Wren ♥
~ knows_of_the_storm = true
-> osgood_waits.topics
