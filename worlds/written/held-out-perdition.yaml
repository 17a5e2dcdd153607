title: Water for Perdition
intro: >-
  Now it was so dry in Perdition that summer that the catfish had ticks and the Baptists were
  down to using a damp rag. The town pump had been dead since Easter. And there you came, a
  stranger with nothing to your name but a harmonica, and said you'd have it running by sundown.
  Folks would have laughed, but it cracked their lips.
start: Main Street
goal: Get the town pump running
carrying: [harmonica]
rooms:
  Main Street:
    description: >-
      One street, and the wind using most of it. The pump stands in the middle, next to a trough
      full of lizards. The saloon's north, the smithy's east, the corral's west, and Boot Hill is
      off south.
    items: [pump]
    scenery:
      trough: The lizards were born there and don't believe the stories.
      lizards: Each one's lying in the shade of the next.
    passages: {north: Saloon, east: Smithy, west: Corral, south: Boot Hill}
  Saloon:
    description: >-
      The Last Drop has been serving whiskey by the slice. Behind the bar, on a velvet cushion,
      sits the only jar of water in the county. The piano's dried up and fallen in.
    scenery:
      piano: Kindling with teeth.
      cushion: Folks come in on Sundays just to look.
  Smithy:
    description: It's cooler by the forge than it is outside. Horseshoes, barrel hoops, and an anvil with a sunburn.
    scenery:
      forge: The smith hasn't had to light it since June.
      anvil: It's peeling.
  Corral:
    description:
      - {when: {done: mule moved}, text: "Four rails and a mule, standing up. He looks as surprised as anybody."}
      - Four rails and a mule. The mule is sitting down, and from under him pokes the head of a hammer.
    items: [mule]
    scenery:
      rails: They've shrunk so that the mule stays in mainly from habit.
  Boot Hill:
    description: >-
      A dozen markers and one cactus, with a prickly pear on top of it, fat and red. A pair of
      tongs got left on a grave by somebody who was through with them.
    items: [tongs, prickly pear]
    scenery:
      markers: '"Here lies Lem Tuttle. He primed it first, and THEN he pumped."'
      cactus: Even the cactus has its tongue out.
characters:
  Smith:
    room: Smithy
    aliases: [blacksmith, him]
    description:
      - {when: {done: handle made}, text: He's holding his hammer like a new baby.}
      - He's a big man with nothing in his hand, and he keeps looking at where it isn't.
    persona: A huge, mournful frontier blacksmith whose hammer a mule has sat on.
    topics:
      handle:
        words: [pump]
        lines:
          - {say: Fit that handle on the pump and prime her with water., when: {done: handle made}}
          - I'd make you a pump handle in a minute if you'd bring me my hammer.
      hammer:
        words: [mule]
        lines:
          - {say: I ain't ever setting it down again., when: {done: handle made}}
          - Mule sat on it in May. He won't get up for anything but a prickly pear.
    lines:
      - {say: Go on and fix that pump., when: {done: handle made}}
      - Bring me my hammer out from under that mule, and I'll make you a pump handle.
  Belle:
    room: Saloon
    aliases: [barkeep, bartender, woman, her]
    description:
      - {when: {done: played}, text: She's humming.}
      - She owns the place. She's telling nobody in particular what she'd give to hear somebody play a tune again.
    persona: A tough saloon keeper with a soft spot for music, who guards the county's last jar of water.
    topics:
      water:
        words: [jar, drink]
        lines:
          - {say: You've had all there is. Don't spill it., when: {done: played}}
          - It ain't for sale. But I haven't heard music since the piano died, and I might go soft.
    lines: ['A dry pump wants priming, stranger. Any child knows that.']
items:
  harmonica: {aliases: [harp, mouth organ], description: Key of G and some of the neighbors.}
  pump:
    fixed: true
    description:
      - {when: {done: [handled, primed]}, text: Handle on and primed. Nothing left but to pump it.}
      - {when: {done: handled}, text: "It's got a handle now. It still needs priming, with water poured down the top."}
      - {when: {done: primed}, text: It's primed but it hasn't got a handle.}
      - It hasn't got a handle, which is smith's work, and it'll need water poured in to prime it.
  mule: {scenery: true, description: His name is Senator. He keeps gazing off at that cactus on Boot Hill.}
  tongs: {description: Long enough to shake hands with a cactus.}
  prickly pear: {aliases: [fruit], description: "One part fruit to nine parts needle. You wouldn't pick it barehanded."}
  hammer: {description: 'Warm, and a little flatter than it was.'}
  iron handle: {description: Made to fit a pump.}
  jar of water: {description: About a pint. It's had three offers of marriage.}
rules:
  - on: [take prickly pear, take prickly pear with tongs, pick prickly pear, use tongs on prickly pear, use tongs on cactus]
    when: {has: tongs, not_done: picked}
    then: {say: You get the tongs on it and twist. The cactus says a word., give: prickly pear, set: picked, score: 1}
  - on: [take prickly pear, pick prickly pear]
    when: {not_done: picked}
    then: You try it barehanded, and they hear you in Tucson. You need something to grab it with.
  - on: [give prickly pear to mule, feed mule, feed prickly pear to mule, show prickly pear to mule, use prickly pear on mule]
    when: {has: prickly pear}
    then: {say: "Senator rises to the question and eats it, needles and all. You snatch up the hammer before he can reconsider.", consume: prickly pear, give: hammer, set: mule moved, score: 1}
    else: You haven't got a thing he wants.
  - on: [push mule, pull mule, kick mule, move mule, look under mule, talk to mule]
    when: {not_done: mule moved}
    then: Better men have tried, and they're up the hill. A Senator has to be bribed.
  - on: give hammer to Smith
    when: {has: hammer}
    then: {say: "He'd cry if he could spare it. He hits a wagon axle twice and hands you an iron handle.", consume: hammer, give: iron handle, set: handle made, score: 2}
  - on: [play harmonica, blow harmonica, use harmonica, play tune, play harmonica for Belle]
    when: {at: Saloon, has: harmonica, not_done: played}
    then: {say: "You play one about a river. Belle stands there a spell, and then she lifts down the jar of water and puts it in your hands.", give: jar of water, set: played, score: 2}
    else: You blow a few bars, and some dust. It'd go over better with someone who was pining for it.
  - on: drink jar of water
    then: Forty people cock forty pistols. You were only smelling it.
  - on: [put iron handle on pump, attach iron handle to pump, fit iron handle, attach iron handle, use iron handle on pump, fix pump]
    when: {at: Main Street, has: iron handle}
    then: {say: It goes on like it was born there., move: {iron handle: Main Street}, set: handled, score: 1}
    else:
      - {when: {done: handled}, text: The handle's on. Prime it and pump it.}
      - You need a handle, and you need it at the pump.
  - on: take iron handle
    when: {not_done: handled}
    else: It's on the pump now, and it's staying.
  - on: [pour jar of water into pump, prime pump, prime pump with jar of water, use jar of water on pump, pour jar of water]
    when: {at: Main Street, has: jar of water}
    then: {say: Down it goes. A woman faints. The pump swallows and looks thoughtful., consume: jar of water, set: primed, score: 1}
    else: Priming takes water, poured in right here at the pump.
  - on: [pump pump, pump, use pump, work pump, push pump, pull pump, start pump, pump iron handle, pull iron handle, push iron handle, work iron handle, pump water]
    when: {at: Main Street, done: [handled, primed]}
    then: {say: "Up comes dust. Up comes a lizard. Up comes a noise like Judgment Day.", win: true}
    else:
      - {when: {not_done: handled}, text: There's no handle on the pump to work it by.}
      - {when: {not_done: primed}, text: It just wheezes. It wants priming with water.}
      - The pump's back on Main Street.
endings:
  won: >-
    That water went up so high it didn't all come down till Thursday. They had to teach the
    catfish to swim, and lost a few. And if you don't believe it, you go to Lake Perdition and ask
    anybody. Ask the mule. He's governor now.
