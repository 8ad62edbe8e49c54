version: 1
domain: marina
held_out: true
currency: "€"
policy: You assist the harbour master of Gannet Point Marina.
style: {list: hits, total: found, paging: offset, page_size: 9, errors: plain}

entities:
  boat:
    called: [boat, vessel]
    id: {field: reg, pattern: "SSR######"}
    name: name
    count: 13
    twins: 1
    fields:
      name: {type: text, values: [Sea Holly, Wind Song, Kittiwake, Blue Hour, Second Wind, Petrel, Salt Spray, Morning Tide, Halcyon, Driftwood, Puffin, Northern Lass, Slow Dance, Cormorant]}
      type: {values: [sailing, motor, fishing], adjective: true}
      length_m: {min: 6.5, max: 18, called: length, unit: metres, least: shortest, most: longest, ask: ["how long is {}"]}
      owner: {draw: person, phrase: "owned by {}", ask: ["who owns {}"]}
      home_port: {type: text, values: [Kinsale, Brest, Falmouth, Vigo, Ostend], kind: port, phrase: "from {}", ask: ["where is {} from"]}
      owing: {type: money, min: 200, max: 1400, step: 10, called: balance, sums: true, ask: ["how much is owed on {}"]}
  berth:
    id: {field: berth_key, type: integer, pattern: "####"}
    name: sign
    known_as: ["berth {}"]
    count: 10
    fields:
      sign: {pattern: "{A|B|C}#", called: number}
      shore_power: {type: boolean, adjective: true, words: {"true": powered, "false": unpowered}}
      depth_m: {min: 2.2, max: 5.5, called: depth, unit: metres, least: shallowest, most: deepest, ask: ["how deep is {}"]}
      nightly: {type: money, min: 24, max: 78, called: nightly rate, least: cheapest, most: dearest, ask: ["how much is {} a night"]}
  mooring:
    called: [mooring, berth booking]
    id: {field: ref, pattern: "M/####"}
    count: 8
    fields:
      reg: {ref: boat, unique: true, called: boat, phrase: "for {}", ask: ["which boat is {} for"]}
      berth_key: {ref: berth, unique: true, called: berth, phrase: "at {}", ask: ["which berth is {} at"], change: ["move {} to {value}"]}
      state: {values: [expected, expected, alongside], called: status, adjective: true, words: {expected: upcoming, alongside: current}}
      arrival: {type: date, min: 1, max: 20, called: arrival date, phrase: "arriving {}", ask: ["what's the arrival date for {}"], cases: [{when: {state: alongside}, min: -2, max: 0}]}
      nights: {min: 3, max: 14, called: number of nights, unit: nights, phrase: "for {}", sums: true, least: shortest, most: longest, ask: ["how many nights is {}"], change: ["change {} to {value}"]}
      dues: {type: money, from: $nights * $berth_key.nightly, called: fee, sums: true, ask: ["what does {} come to"]}

tools:
  vessels: {search: boat, description: vessel register; balances are in vessel_card, params: {name: , type: , owner: {match: contains}, home_port: }, show: [name, type, length_m, owner, home_port]}
  vessel_card: {get: boat, description: "one vessel, with what it owes"}
  take_payment:
    action: boat
    description: take a payment off a vessel's balance
    say: ["record a payment for {}", "record a payment of {euros} for {}"]
    params: {euros: {type: money, min: 50, max: 200, step: 10, called: amount, phrase: "in the amount of {}"}}
    needs: {owing: {min: $euros}}
    refusal: more than is owed
    add: {owing: -$euros}
  change_owner: {update: boat, description: record a new owner, params: {owner: {required: true}}}
  berths: {search: berth, description: berth list, params: {sign: , shore_power: , min_depth: {field: depth_m, match: min}}}
  reprice_berth: {update: berth, description: set the nightly rate for new bookings, params: {nightly: {required: true}}}
  moorings: {search: mooring, description: bookings by arrival date, params: [reg, berth_key, state], order: arrival}
  new_mooring: {create: mooring, description: book a vessel into a berth; boats may raft up and share one, say: ["book a mooring", "book {reg} in"], params: {reg: , berth_key: , arrival: {min: 1, max: 20}, nights: }, set: {state: expected}}
  alter_mooring: {update: mooring, description: change berth or nights, params: [berth_key, nights]}
  log_arrival: {action: mooring, description: an expected vessel came in today, say: ["check in {}", "mark {} as arrived"], needs: {state: expected}, set: {state: alongside, arrival: $today}}
  strike_mooring: {delete: mooring, description: cancel a booking before arrival, say: ["cancel {}"], needs: {state: expected}, refusal: the vessel is already alongside}
  tides:
    lookup: tide table
    description: daytime high water for a port and day
    params:
      port: {type: text, values: [Kinsale, Brest, Falmouth, Vigo, Ostend], kind: port, phrase: "at {}"}
      day: {type: date, min: 0, max: 7, phrase: "on {}"}
    returns:
      high_water: {type: time, min: 6, max: 18, step: 5, called: time of high tide, ask: ["when is high tide"]}
      height_m: {min: 3.1, max: 6.4, called: height of the tide, unit: metres}
  sea_state:
    lookup: sea forecast
    description: wind and swell off a port today
    params: {port: {type: text, values: [Kinsale, Brest, Falmouth, Vigo, Ostend], kind: port, phrase: "off {}"}}
    returns:
      wind_kn: {min: 6, max: 32, called: wind speed, unit: knots, ask: ["how windy is it off {port}"]}
      swell_m: {min: 0.4, max: 3.2, called: swell, unit: metres}

rules:
  - {confirm: [strike_mooring, change_owner], text: Repeat the details and get a yes before you cancel a mooring or change a boat's owner.}
  - {never: change_owner, when: {owing: {min: 1000}}, text: "Never change the owner of a boat that owes €1,000 or more."}
  - {after: new_mooring, tell: dues, text: "After booking a mooring, give the dues."}

knowledge:
  which side is starboard: It is the right side, as you face the bow.
  what's a spring tide: It is a tide with the greatest range, around the new and the full moon.
  what is a boat's draught: It is how far the boat reaches below the waterline.
  what does a knot measure: It measures speed, in nautical miles per hour.
