# Lines in a player's own words, model-written. Each entry is a step of a game's walkthrough in
# written/, and is typed where that step comes. A `right` line must do what the step does, and a
# `wrong` one must not score or set anything. A `missed` line is right, and beyond the parser.
# A bar divides the lines.
dev-bishops-teeth:
  show raffle ticket to Miss Fitch:
    right: hand my ticket to miss fitch|Here is my raffle ticket|present the pink ticket|give her the ticket please|claim my prize|trade the ticket for the net|hand in my ticket|let miss fitch see my ticket
    missed: Miss Fitch, I have ticket 88
    wrong: give bun to miss fitch|take the net|tear up the ticket|ask about the ticket|throw away the ticket|read ticket
  guess 30:
    right: I guess there are thirty marbles|is it 30?|Miss Fitch, 30|tell miss fitch there are 30 marbles in the jar|my guess is 30|thirty|say "30 marbles"|make a guess of thirty
    wrong: guess 29|say hello|guess 29 or 30|it is not 30|count the marbles|guess 300|take 30 marbles
  light torch:
    right: switch the torch on|click on the flashlight|turn on my torch so I can see|activate torch
  search jumble:
    right: dig through the heap of jumble|have a good rummage in the jumble|rummage around in the clothes|look through the pile|sift through the jumble for something flowery|go through the jumble|pull out the flowery thing|root about in the jumble heap
    wrong: look at the jumble|sit on the jumble|smell the heap|burn the jumble|search the rotas
  wear floral apron:
    right: tie the apron on|slip into the pinny|put the flowery apron on
  throw rock bun:
    right: toss the bun to the goose|lob the cake at the bird|distract the goose with the bun|offer the goose my rock bun|feed the bun to gerald|chuck the bun|pick up the bun and throw it at the goose
    wrong: throw sherry at goose|feed the goose with the torch|kick the goose|throw goose|pet the goose|drop bun|give torch to goose
  put vinegar in enamel bowl:
    right: tip the vinegar into the basin|pour in the vinegar|add some vinegar|fill the bowl with vinegar|splash some malt vinegar in the bowl
    wrong: drink vinegar|pour sherry into bowl|pour vinegar on the floor|smell vinegar
  give bottle of sherry to Colonel:
    right: swap the sherry for his stick|Colonel, would you like some sherry?|offer the colonel the sherry|bribe the colonel with the sherry|give the sherry to the colonel in exchange for the cane
    missed: pour the colonel a sherry
    wrong: hit colonel with the bottle|take the walking stick|give torch to colonel|ask colonel about sherry
  attach shrimping net to walking stick:
    right: fix the net onto the cane|fit the stick into the net|join the stick and the net|screw the cane into the net's socket|put the net on the end of the stick
    missed: use the stick as a handle for the net
    wrong: hit net with stick|attach torch to stick|break the stick
  take distant dentures:
    right: scoop the teeth out of the pond with the net|fish out the teeth|use the long net to get the teeth|retrieve the dentures using the pole|catch the teeth in the net|reach for the teeth with the net|net the teeth
    wrong: take teeth with torch|swim|look at teeth|drink pond
  put false teeth in enamel bowl:
    right: drop the teeth into the fizzing bowl|soak the teeth in the bowl|rinse the teeth|clean the green teeth in the vinegar
    missed: dunk the dentures in the mixture
    wrong: wear teeth|put torch in bowl|clean the teeth with the torch
  give false teeth to Bishop:
    right: hand the bishop his teeth|give him back his dentures|return the teeth|Bishop, here are your teeth!
    missed: Your teeth, my lord
    wrong: throw teeth at bishop|ask bishop about teeth|give net to bishop
dev-last-train:
  look behind portrait:
    right: peer behind the crooked picture|take the portrait down|push the painting aside|see what's behind the portrait|check behind the framed portrait|adjust the picture|feel behind the frame|take a peek behind the minister
    wrong: examine portrait|salute the minister|look behind stove|smash the portrait|talk to the minister
  type 2347:
    right: enter the code 2347|punch 2347 into the keypad|key in 2-3-4-7|try 2347|open the locker with code 2347|2347|press 2 3 4 7 on the keypad|use the keypad to enter 2347|set the combination to 23:47
    wrong: type 0610|type 1225 2347|open locker|say hello|kick the locker|type 234|unlock locker with brass key
  wear gloves:
    right: pull on the sheepskin gloves|put the mittens on my hands
  give sausage to dog:
    right: toss the dog the sausage|drop the sausage in the dog's bowl|feed the hungry dog|let the dog have the sausage|throw the meat to the thin dog|could you give the hound the sausage
    wrong: give diesel to dog|feed the dog with the torch|hit dog with sausage|call the dog|eat sausage|put key in bowl
  fill tank:
    right: empty the jerrycan into the tank|top up the generator with diesel|fuel the engine|pour the fuel in|add diesel to the generator|pour diesel from the can into the fuel tank
    wrong: drink diesel|pour diesel on the cable|fill tank with torch|open tank
  pull cord:
    right: give the starter cord a good yank|fire up the generator|grab the cord and pull|tug hard on the rope|try pulling the cord|start up the engine|switch the generator on
    wrong: cut the cord|push cord|kick generator|pull cable|turn off generator
  push trolley:
    right: wheel the luggage trolley under the ladder|drag the cart over to the ladder|shove the trolley|move the trolley beneath the ladder so I can climb up
    missed: roll the trolley towards the cabin
    wrong: climb ladder|examine trolley|kick trolley|jump
  pull lever:
    right: pull the lever back with my gloves on|haul on the steel lever|yank the frosty lever|pull back the lever|heave the lever towards me|pull the lever using the gloves
    wrong: lick the lever|pull the lever with the torch|read plate|break the lever
  wait:
    right: wait for the train to arrive|sit down on the bench|wait here a while|stay here
    wrong: look at rails|jump on the rails|listen
dev-telling-the-bees:
  look under stone hare:
    right: tip the hare over|peek beneath the statue|lift up the stone rabbit|pick up the hare|carefully raise the hare|reach under the hare for the key|I'd like to see what is under the hare
    wrong: stroke the hare|look under boots|sit on the step|talk to hare
  wind music box:
    right: turn the brass handle|crank the handle on the music box|wind the box up|give the handle a turn|turn the handle of the box|play a tune on the music box
    wrong: open the box|shake the music box|listen to the box|take box
  fill blue jug:
    right: fill the jug with water from the spring|scoop up some water with the jug|dunk the pitcher in the stone basin|get some water|fill up my jug at the spring
    wrong: drink water|drop jug|wash hands|break jug
  tie rope to beam:
    right: knot the rope around the oak beam|secure the rope to the crossbeam|loop the rope over the beam|lash the hemp rope to the beam so I can climb down|hang the rope from the beam
    wrong: tie rope to jug|jump into the well|cut the rope|throw letter in well
  water rosebush:
    right: pour the water on the white rose|empty the jug over the bush|pour water from the jug onto the rose|water the thirsty rose with the jug of water
    missed: give the rose some water
    wrong: pick the rose|smell the rose|pour jug on foxgloves|water the hedge
  knock on hive:
    right: knock gently on the hive door|tap on the beehive three times|rap on the white hive with my knuckles|tell the bees that grandmother has died|knock at the door
    wrong: knock over the hive|open hive|kick the hive|say hello|knock on the pear trees|listen to the bees
dev-wake-up-bear:
  stand on stool:
    right: climb up onto the stool|get on the three-legged stool|hop on the stool to reach the oats|use the stool to get the oats|stand on top of the stool
    wrong: take stool|sit on stool|kick stool|jump|take oats
  shake tree:
    right: shake the apple tree|give the tree a good shake|jiggle the thin tree trunk|shake the tree until the apple falls|rock the little tree back and forth
    wrong: climb tree|eat apple|hug the tree|chop down the tree
  ring bell:
    right: ring the shiny bell|ring the doorbell loudly|press the bell by the door|go to the bell and ring it|jingle the bell with my paw
    wrong: knock on door|take bell|shout|look at bell
  answer rain:
    right: owl, rain|tell the owl the answer is rain|Is it rain?|I think it's the rain|you are rain!|say "rain" to Owl|raindrops
    wrong: snow|say umbrella|I hate rain|is it snow or rain?|ask owl about the riddle|take honey
  look under leaves:
    right: dig into leaf pile|rummage through the heap of leaves|push the leaves aside|look beneath the brown leaves|pull out the red thing|check under the pile
    wrong: examine leaves|eat leaves|look under pebbles|burn leaves
  give rosy apple to Buttercup:
    right: offer the cow my apple|swap the apple for the milk|Here's an apple for you|feed the sweet apple to the cow
    wrong: milk the cow|give boots to cow|take milk|eat apple
  put milk in pot:
    right: pour the milk in|add the milk|empty the bottle of milk into the saucepan on the stove|mix the milk with the oats
    wrong: drink milk|pour milk on the floor|put milk on shelf
  stir pot:
    right: stir the oats|give the pot a stir|stir the porridge round and round|cook the porridge|make some porridge
    missed: stir the mixture
    wrong: take pot|wash the pot|taste the porridge
  put honey on porridge:
    right: drizzle honey over the porridge|sweeten the porridge with the honey|stir the honey into the porridge|add the honey
    wrong: eat honey|put honey on stove
  give porridge to Bear:
    right: offer Bear his breakfast|wake up bear with the hot porridge|Bear, here is your breakfast!|let bear smell the porridge
    missed: hold the porridge under Bear's nose
    wrong: wake bear|shout at bear|eat porridge|throw porridge at bear
dev-night-train:
  look under mattress:
    right: lift up the corner of the mattress|slide my hand under the mattress|feel around under the thin mattress|search the berth|check underneath the mattress for instructions|flip the mattress
    wrong: lie on the mattress|look under basin|sleep|make the bed
  wear carnation:
    right: put the carnation in my buttonhole|pin the flower to my lapel|wear the flower
  say plums:
    right: I miss the plums|answer "plums"|Plums.|tell her plums|whisper plums to the cellist
    missed: reply that I miss plums most
    wrong: say apples|ask about the list|give carnation to cellist|I miss my mother
  burn list:
    right: toss the list into the fire|set fire to the list|feed the list to the stove|burn the names in the stove|drop the list in the stove
    wrong: burn the major|warm my hands at the stove|eat the list|put key in stove|tear up the list
dev-scribes-door:
  dig sand:
    right: shovel the sand away|start digging|dig out the drift of sand with the shovel|use the spade to clear the sand|dig a hole|excavate the sand
    missed: dig at the far end
    wrong: dig with the brush|brush the sand|dig brick with rope|sit in the sand|eat sand
  brush mural:
    right: gently brush the dust off the mural|use the soft brush on the mural|sweep the mural with the brush|clean the mural using the badger brush
    missed: dust off the painting
    wrong: scrape mural with spade|clean mural with spade|look at mural|touch mural
  press fish:
    right: push in the fish tile|press the blue tile
    missed: press on the tile with the fish|tap the fish tile
    wrong: press the moon tile|push slab|pull fish tile
  search rubble:
    right: poke around in the rubble|look through the heap of rubble|pick through the rubble|dig in the rubble with the spade|look for the glint in the rubble
    wrong: examine rubble|throw rubble|search shelves
  put stylus in hand:
    right: place the pen in the statue's hand|give the scribe his pen|slip the stylus between his fingers|put the stylus into the right hand of the statue|hand the statue the stylus
    wrong: put brush in hand|hit statue with stylus|put stylus in box
dev-ticket:
  give tea bag to applicant:
    right: offer the old man a tea bag|swap the tea bag for his ticket|Would you like this tea bag?|trade the teabag to the gentleman
    wrong: take the ticket|make tea|put tea bag in caddy
  press button:
    right: hit the large button|push the PRESS button|press the button to take a photo
  attach photograph to form:
    right: stick the photo on the form|paste the picture onto the application
    missed: affix my photo to the gummed square
    wrong: tear photograph|attach tie to form
  sign form:
    right: sign the form with the pen|fill out the form|sign my name on the application
    missed: write my name on the form
    wrong: read form|sign the wall
  stamp form:
    right: stamp it with the rubber stamp|press the stamp on the form|stamp my application
dev-last-load:
  smooth bill:
    right: smooth out the five dollar bill|flatten the crumpled money|uncrumple the bill
    missed: rub the bill on the edge of the machine
    wrong: tear bill|fold bill
  put bill in change machine:
    right: feed the bill into the changer
    missed: insert the five into the machine|slide the money in the slot|get change from the machine
  empty lint trap:
    right: clean out the lint trap|pull out the trap|clear the lint trap
    missed: remove the lint from the trap
    wrong: kick dryer|examine lint trap
  give sock to woman:
    right: return the yellow sock to Mrs Okafor|Is this your sock?|hand her the sock
  put quarters in washer:
    right: feed the coins into the washing machine
    missed: pay for the wash with the quarters|drop the quarters in the slot
  start washer:
    right: switch on the washing machine|turn the washer on
    missed: run the wash|do the laundry
dev-lodger:
  light candle:
    right: strike a match and light the candle|light the candle with a match|put a match to the candle
  wind clock:
    right: wind up the tall clock|get the clock going|restart the clock
    missed: turn the winder
    wrong: stop the clock|listen to clock|open clock
  look under pillow:
    right: lift the pillow|feel beneath the pillow|pick up the pillow|reach under my aunt's pillow
    wrong: sleep on pillow|look under night-table
  give letter to lodger:
    right: hand the ghost the envelope|deliver the letter to Mr Vane|Here is your letter|hold out the letter to the young man
    wrong: read letter|burn letter|talk to lodger|give candle to lodger
dev-ships-cat:
  scratch door:
    right: scratch at the door with my claws|claw the cabin door
    missed: paw at the door
  hiss at gull:
    right: hiss loudly at the gull|scare the gull away|frighten the bird
  push cheese:
    right: push the cheese off
    missed: knock the cheese onto the floor|bat the cheese off the shelf
  pounce on rat:
    right: leap on the rat|grab the rat|jump at the rat
