title: The Night of the Comet
intro: The comet rises in an hour, and the day staff have put everything away.
start: Gravel Turnaround
goal: {text: Bring the eyepiece to the Great Dome, has: eyepiece, at: Great Dome}
rooms:
  Gravel Turnaround:
    description: The mountain road ends here, below a white building with one lit window.
    passages: {in: Lobby, southeast: Weather Hut}
    scenery: {road: Nineteen hairpins and no guardrail.}
  Weather Hut:
    description: A barograph scratches away on a shelf. The wind hums in the louvres.
    items: [staff badge, rain gauge]
    scenery: {barograph: The line is high and flat. It will stay clear.}
  Lobby:
    description: A meteorite sits on a plinth, polished by the hands of school parties.
    passages: {west: Canteen, north: Plate Library, up: Mezzanine}
    items: [postcard]
    scenery: {meteorite: Forty kilos of nickel and iron.}
  Canteen:
    description: Six chairs stand round a table ringed with coffee stains.
    items: [thermos]
    exits:
      north: {to: Bunk Room, back: east, say: The corridor turns left at the boiler.}
  Bunk Room:
    description: Blackout curtains hang round four narrow beds. Someone is snoring in the farthest.
    items: [red flashlight, wool socks]
  Plate Library:
    description: A century of night skies is filed here in paper sleeves.
    needs: [staff badge]
    passages: {down: Optics Shop}
    items: [star atlas]
  Optics Shop:
    description: No daylight has ever reached this basement. The benches are pink with polishing rouge.
    needs: [red flashlight]
    items: [eyepiece, cracked prism]
  Mezzanine:
    description: Portraits of past directors frown along a curving rail.
    passages: {northeast: Director's Office, up: Great Dome}
  Director's Office:
    description: Unanswered letters cover the desk and most of the sofa.
    items: [dome key]
  Great Dome:
    description: The refractor points through the open slit at a sky thick with stars.
    needs: [dome key]
