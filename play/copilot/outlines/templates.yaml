# The shapes of arcs. {heroes}, {foe}, {ally}, {place} and {prize} are filled from canon, and any of them may be one
# or many, so no verb here agrees with them. `needs` lists those slots. A description is also the event that is adopted.
THREE_ACT:
  name: Three acts
  about: A threat shows itself, grows, and is faced.
  theme: What is worth the price of winning?
  games: 6
  prize: what both sides want
  incident: An open move by {foe} for {prize} leaves {heroes} no way to stay out of it.
  complications:
    - An offer reaches {ally} from {foe}, and it is a good one.
    - Word spreads through {place} that blames {heroes}.
    - A first success shows that more is at stake than anyone said.
  crises:
    - Press the advantage against {foe}, or turn back to help {ally}?
    - Take terms that would end it now, or refuse and risk it all?
  milestones:
    - {name: Committed, description: "{heroes} took a stand against {foe}."}
    - {name: The reversal, description: "{foe} gained the upper hand.", needs: [foe]}
    - {name: The reckoning, description: "{heroes} faced {foe} with everything at stake."}
  endings:
    - name: Victory
      description: "{heroes} defeated {foe}."
      condition: They win the last contest.
      after: [The reckoning]
      fallout: ["Others move into the room left by {foe}."]
    - name: Terms
      description: "{heroes} came to terms with {foe}."
      condition: They find something that the other side wants more.
      needs: [foe]
      fallout: [Some on each side call it betrayal.]
    - name: Defeat
      description: "{heroes} failed, and lost {prize}."
      condition: They lose the last contest, or come to it too late.
      fallout: ["Those who helped {heroes} must hide or pay."]
HEIST:
  name: Heist
  about: Study the mark, get in, and get away.
  theme: Who can be trusted once the prize is in hand?
  games: 3
  prize: the prize
  incident: Word reaches {heroes} of one short chance to take {prize} from under the eyes of {foe}.
  complications:
    - The guard on {place} changes its habits on the very day.
    - Another crew has the same idea.
    - People ask {ally} questions that are too well informed.
  crises:
    - When the alarm goes up, finish the job or go back for the one who was caught?
    - Hand over the haul as promised, or keep it?
  milestones:
    - {name: A way in, description: "{heroes} found a weakness in the defences of {foe}."}
    - {name: In hand, description: "{heroes} got hold of {prize}.", needs: [prize]}
    - {name: The alarm, description: "{foe} learnt who was behind the theft.", needs: [foe]}
  endings:
    - name: Clean away
      description: "{heroes} got away unseen with {prize}."
      condition: They leave no trail.
      after: [In hand]
      unless: [The alarm]
      needs: [prize]
      fallout: [Someone innocent is blamed.]
    - name: Hunted
      description: "{heroes} escaped with {prize}, and with pursuers."
      condition: They get out, but are known.
      after: [In hand, The alarm]
      needs: [prize]
      fallout: ["It is no longer safe to be seen in {place}."]
    - name: Caught
      description: "{heroes} fell into the hands of {foe}."
      condition: Every way out is shut.
      needs: [foe]
      fallout: [Freedom is offered for one job in return.]
MYSTERY:
  name: Mystery
  about: Something has happened, and someone is hiding why.
  theme: Is the truth worth what it breaks?
  games: 4
  prize: the heart of the matter
  incident: A crime in {place} touches {prize}, and the official account convinces nobody who looks closely.
  complications:
    - A witness takes back what they said.
    - Suspicion falls on {ally}.
    - A polite warning comes from {foe}.
  crises:
    - Accuse now on thin proof, or wait and risk another victim?
    - Publish the whole truth, or spare someone whom it would hurt?
  milestones:
    - {name: The first lead, description: "{heroes} showed that the official account was false."}
    - {name: The motive, description: "{heroes} learnt who stood to gain."}
    - {name: The proof, description: "{heroes} found proof of who was guilty."}
  endings:
    - name: Exposed
      description: "{heroes} exposed the part played by {foe}."
      condition: They bring proof to someone who can act on it.
      after: [The proof]
      fallout: [Accomplices run or turn on each other.]
    - name: Hushed up
      description: "{heroes} kept silent, at a price paid by {foe}."
      condition: They value a hold over the guilty above justice.
      needs: [foe]
      fallout: [They are now a loose end themselves.]
    - name: The wrong culprit
      description: Someone innocent was condemned.
      condition: They accuse too soon, or not at all.
      unless: [The proof]
      fallout: [It will happen again.]
JOURNEY:
  name: Journey
  about: A long road, and what it does to those on it.
  theme: What do we leave behind in order to arrive?
  games: 5
  prize: what they carry
  incident: For the sake of {prize}, {heroes} must leave {place} ahead of {foe}.
  complications:
    - The known road is closed, and the other has a bad name.
    - Supplies run short among strangers who have none to spare.
    - A message from {ally} begs for their return.
  crises:
    - Take the quick way through danger, or the slow way and be overtaken?
    - Stop to help those who need it, or keep the lead?
  milestones:
    - {name: Setting out, description: "{heroes} set out from {place}."}
    - {name: No way back, description: "{heroes} passed the last place from which to turn back."}
    - {name: In sight, description: "{heroes} came within sight of the journey's end."}
  endings:
    - name: Arrival
      description: "{heroes} arrived in time."
      condition: They keep their lead.
      after: [In sight]
      fallout: [The welcome is not the one that was promised.]
    - name: Overtaken
      description: "{foe} got there first."
      condition: They lose too many days.
      needs: [foe]
      fallout: [What they came to do must now be undone first.]
    - name: Turning back
      description: "{heroes} gave up the road and returned to {place}."
      condition: Home comes to matter more.
      unless: [No way back]
      needs: [place]
      fallout: [Someone else must go in their stead.]
SIEGE:
  name: Siege
  about: Hold a place against a stronger enemy.
  theme: What is being defended, the walls or the people?
  games: 4
  prize: what lies within
  incident: Forces sent by {foe} close around {place}, demanding {prize}.
  complications:
    - The stores are smaller than the books say.
    - Someone inside is signalling by night.
    - There is talk of surrender, and it reaches {ally}.
  crises:
    - Open the gate to those who are fleeing, or keep it shut?
    - Spend the last strength on a sortie, or wait for help that may not come?
  milestones:
    - {name: The first assault, description: "{heroes} threw back the first assault on {place}.", needs: [place]}
    - {name: Word gets out, description: A call for help got through the lines.}
    - {name: The breach, description: "{foe} broke through the outer defences.", needs: [foe]}
  endings:
    - name: Relieved
      description: The siege of {place} was lifted.
      condition: They hold until help comes.
      after: [Word gets out]
      needs: [place]
      fallout: [The rescuers present their bill.]
    - name: Surrender on terms
      description: "{heroes} gave up {place} in return for its people's lives."
      condition: They bargain while they still have something to offer.
      needs: [foe, place]
      fallout: [Resistance goes on in cellars.]
    - name: The fall
      description: "{foe} took {place} by storm."
      condition: The breach cannot be held.
      after: [The breach]
      fallout: [The survivors need somewhere to go.]
POLITICAL:
  name: Intrigue
  about: Favours, factions, and a decision that all want to sway.
  theme: Can power be won with clean hands?
  games: 6
  prize: the succession
  incident: A decision over {prize} is coming, and {foe} began counting friends long ago.
  complications:
    - Two backers each make it a condition that the other is dropped.
    - An old letter could ruin {ally}.
    - The crowds of {place} take a side.
  crises:
    - Use a secret that would win the day and hurt the innocent?
    - Keep a promise to a weak friend, or trade it for a strong one?
  milestones:
    - {name: A seat at the table, description: "{heroes} won a hearing among the powerful."}
    - {name: A coalition, description: "{heroes} gathered enough backers to challenge {foe}."}
    - {name: The betrayal, description: "A trusted backer went over to {foe}.", needs: [foe]}
  endings:
    - name: Carried
      description: "{heroes} carried the decision over {prize}."
      condition: The coalition holds.
      after: [A coalition]
      fallout: [Every promise falls due at once.]
    - name: Shared power
      description: "{heroes} divided the spoils with {foe}."
      condition: Neither side can win outright.
      needs: [foe]
      fallout: [Each side prepares for the next round.]
    - name: Cast out
      description: "{heroes} lost all standing in {place}."
      condition: Their backers desert them.
      fallout: [Others who lost come looking for leaders.]
DUNGEON:
  name: Dungeon
  about: Go down into a dangerous place, and try to come back.
  theme: How deep is too deep?
  games: 4
  prize: what lies at the bottom
  incident: A way opens beneath {place} that may lead to {prize}, and {foe} heard of it too.
  complications:
    - The way in closes behind them.
    - Those who live down there have a quarrel of their own, and want help.
    - The map from {ally} is wrong in a way that looks deliberate.
  crises:
    - Rest and lose the lead, or go on hurt?
    - Break the last seal, or heed the warning on it?
  milestones:
    - {name: The threshold, description: "{heroes} went down beneath {place}.", needs: [place]}
    - {name: What it was for, description: "{heroes} learnt why the depths were shut."}
    - {name: The last chamber, description: "{heroes} reached the deepest chamber."}
  endings:
    - name: Brought to light
      description: "{heroes} came back up, having won {prize}."
      condition: They get past the guardian and find a way out.
      after: [The last chamber]
      needs: [prize]
      fallout: [Others lay claim to it.]
    - name: Sealed again
      description: "{heroes} shut the depths for good."
      condition: They decide that it is better left there.
      after: [What it was for]
      fallout: [Someone must now keep watch.]
    - name: Let loose
      description: Something long shut away got out into {place}.
      condition: The last seal is broken carelessly, by anyone.
      needs: [place]
      fallout: [People want to know who opened the door.]
CUSTOM:
  name: Free form
  about: Only the cast and the conflict. The rest is yours.
