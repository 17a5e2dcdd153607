title: Ticket 4471
intro: >-
  Dear Citizen, our records show that you are dead. If you disagree, you may apply in person for a
  Certificate of Continued Existence. Please do not reply to this letter, as it would upset the staff.
start: Waiting Hall
goal: {text: Obtain a Certificate of Continued Existence, has: certificate}
rooms:
  Waiting Hall:
    description: >-
      Four hundred chairs face a display that says NOW SERVING 4471. A ticket dispenser offers
      number 9006. An elderly applicant has been here long enough to have put up a shelf.
      Enquiries is west, Photography east, the Registrar north. Stairs go down to Stamps.
    scenery:
      chairs: They are arranged so that no two people can comfort each other.
      display: It has said 4471 since the spring. The holder has not come forward.
      dispenser: Number 9006 is expected to be called by your grandchildren. You leave it.
      shelf: A kettle, a cup, a geranium, and an empty tea caddy.
    passages:
      west: Enquiries
      east: Photography
      down: Stamps
      north: {to: Registrar's Office, when: {has: ticket}, else: 'A voice says, "Ticket 4471 only." It is not a voice with a person in it.'}
  Enquiries:
    description: >-
      A counter, a clerk, and a notice of requirements. The staff tea trolley has been left on the
      public side, through an error for which someone has been promoted.
    items: [notice, trolley]
    scenery:
      counter: It is slightly too high to lean on. There was a study.
  Photography:
    description: >-
      A booth with half a curtain. Inside are a stool and a large button. A placard says: NO
      PHOTOGRAPH WILL BE ISSUED TO PERSONS WITHOUT A TIE. There is a lost property box.
    items: [button, lost property box]
    scenery:
      booth: Press the button, and it will show you as the Ministry sees you.
      stool: It goes down but not up.
      placard: It applies regardless of sex, age or neck.
  Stamps:
    description: >-
      The Department of Stamps is at lunch, and has been since it was founded. It has left its
      rubber stamp on a chain, and a pen on a shorter one.
    items: [rubber stamp, pen]
    scenery:
      chain: The strongest thing the state has ever made.
  Registrar's Office:
    description: >-
      A carpet, the first you have seen. The Registrar sits behind a desk with nothing on it, and
      holds out one hand for your form.
    items: [Registrar]
    scenery:
      desk: It is dusted hourly.
      carpet: Grade Seven and above.
characters:
  Clerk:
    room: Enquiries
    description: She is permitted to help anyone who asks for exactly the right thing.
    persona: A ministry clerk, perfectly polite, who volunteers nothing and regards the visitor as dead.
    topics:
      form:
        words: [application, 12b, paperwork]
        lines: [It must be signed and stamped downstairs and have a photograph attached.]
      certificate:
        words: [dead, alive, existence]
        lines: [I am sorry for your loss. You will want to ask me for a form.]
      ticket:
        words: [number, queue, '4471']
        lines: [I believe the gentleman with the geranium has 4471.]
    gives:
      form: {about: form, say: Form 12B. We don't usually get the deceased in person., set: form issued}
    lines: [I can't tell you that you should ask me for a form. That would be advice.]
  Applicant:
    room: Waiting Hall
    aliases: [man, old man, gentleman, elderly applicant]
    description: He is using ticket 4471 as a bookmark, and gazing sadly at his kettle.
    persona: A contented old man who has forgotten what he came for and has run out of tea.
    topics:
      ticket:
        words: [number, '4471', bookmark]
        lines:
          - {say: Keep it. I have a life here., when: {done: swapped}}
          - If I went in, it would all be over. I'd swap it for a tea bag.
      tea:
        words: [kettle, caddy]
        lines: [The staff have tea. They keep it on a trolley in Enquiries.]
    lines:
      - {say: Do call again., when: {done: swapped}}
      - I've run out of tea. I would give my ticket for one tea bag, I really would.
items:
  notice:
    fixed: true
    description: &n "Applicants must (a) ask the clerk for a form, (b) sign it, (c) stamp it, (d) attach a photograph to it, and (e) give it to the Registrar when their ticket is called."
    text: *n
  trolley: {supporter: true, contains: [tea bag, biscuit], description: One wheel is under review.}
  tea bag: {aliases: [teabag], description: "Government issue, used only once."}
  biscuit: {description: It has a serial number.}
  ticket: {description: '4471, soft with age.'}
  form:
    aliases: [application]
    description:
      - {when: {not_done: signed}, text: Form 12B. It has not been signed.}
      - {when: {not_done: stamped}, text: "Form 12B, signed. It has not been stamped."}
      - {when: {not_done: attached}, text: "Form 12B, signed and stamped, with a gummed square for a photograph."}
      - Form 12B, complete. It is rather beautiful.
  button: {scenery: true, description: It says PRESS. It is the clearest guidance in the building.}
  lost property box: {contains: [tie, umbrella], description: "Cardboard, with the flaps shut."}
  tie: {wearable: true, aliases: [necktie], description: "Brown, with a pattern of smaller browns."}
  umbrella: {description: Its owner is thought to be still in the building.}
  photograph: {aliases: [photo, picture], description: It does not help your case.}
  rubber stamp: {fixed: true, description: It says NOT UNAPPROVED.}
  pen: {fixed: true, description: It works. There will be an inquiry.}
  Registrar: {scenery: true, description: He has a kind face. It came with the post.}
  certificate: {description: Valid for ninety days.}
rules:
  - on: each turn
    once: true
    when: {done: form issued}
    then: {score: 1}
  - on: give tea bag to Applicant
    when: {has: tea bag}
    then: {say: He smells it for some time. Then he hands you the ticket and turns down the corner of his page instead., consume: tea bag, give: ticket, set: swapped, score: 2}
  - on: give biscuit to Applicant
    then: '"Not without tea," he says, shocked.'
  - on: eat biscuit
    then: The dead are not entitled to biscuits.
  - on: [push button, use booth, use button]
    when: {wearing: tie, not_done: photographed}
    then: {say: "The flash goes off while you are asking whether it has started. A photograph drops into your hand.", give: photograph, set: photographed, score: 1}
    else:
      - {when: {done: photographed}, text: One face per applicant.}
      - The booth inspects your collar and remains dark. You are not wearing a tie.
  - on: [sign form, sign form with pen, use pen on form, fill in form, write on form, use pen]
    when: {at: Stamps, has: form, not_done: signed}
    then: {say: You sign on behalf of the deceased., set: signed, score: 1}
    else:
      - {when: {done: signed}, text: A second signature would make you two people.}
      - That takes a form and a pen, and the only pen is in Stamps.
  - on: [stamp form, stamp form with rubber stamp, use rubber stamp on form, use rubber stamp]
    when: {at: Stamps, has: form, done: signed, not_done: stamped}
    then: {say: Thump. You begin to see the appeal., set: stamped, score: 1}
    else:
      - {when: {done: stamped}, text: A second stamp would cancel the first.}
      - Only a signed form may be stamped, and only in Stamps.
  - on: [attach photograph to form, attach photograph, put photograph on form, stick photograph to form, glue photograph to form, use photograph on form]
    when: {has: [photograph, form]}
    then: {say: The gum tastes of the previous government., consume: photograph, set: attached, score: 1}
    else: You must be holding both the photograph and the form.
  - on: [talk to Registrar, ask Registrar about anything]
    then: He is unable to hear you until you exist. The hand stays out for the form.
  - on: [give form to Registrar, show form to Registrar, put form on desk, submit form]
    when: {at: Registrar's Office, has: form, done: [signed, stamped, attached]}
    then: {say: "He reads it twice, looking for the mistake. Then, with real grief, he opens a drawer.", consume: form, give: certificate}
    else:
      - {when: {not_done: signed}, text: Forms must be signed. It is returned to you.}
      - {when: {not_done: stamped}, text: Forms must be stamped. It is returned to you.}
      - {when: {not_done: attached}, text: Forms must have a photograph attached. It is returned to you.}
      - The Registrar must receive it in person.
endings:
  won: You exist. On the way out you are handed a bill for the back taxes.
