version: 1

meters:
  pumps:
    label: Engines running
    max: 12
    default: 12
    visibility: public
  goodwill:
    label: The Sea's goodwill
    default: 50
    visibility: veiled
    bands: [stormy, choppy, unreadable, mild, glassy]
    owners: [the sea]

clocks:
  bailiffs:
    label: The Bailiffs close on the key
    max: 4
    visibility: hidden
    advance: {every: 10 days}
    set_piece:
      text: The Bailiffs take the Sluice Key, and leave a receipt.
      secret: true
      changes:
        - moveEntity: {entity: The Sluice Key, parent: The Dry Chapel}

tracks:
  flotsam:
    label: Found in the puddle
    list: true
    visibility: public

endings:
  renewal:
    title: Another Three Hundred Years
    tease: Somebody could always ask.
    when: goodwill >= 60
    score: goodwill
    visibility: public
  vacant_possession:
    title: Vacant Possession
    when: bailiffs >= 4 or pumps == 0
    score: 25 * bailiffs
