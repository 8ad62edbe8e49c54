version: 1
domain: farm
held_out: true
currency: "€"
policy: You keep the records of Thornacre Farm for its manager.
style: {list: features, paging: page, page_size: 10, total: numberMatched, errors: plain}

entities:
  field:
    id: {field: parcel, pattern: "P##-###"}
    name: name
    count: 9
    fields:
      name: {type: text, values: [Long Meadow, Top Acre, Mill Piece, Church Close, Brook Bottom, Windy Bank, Barn Croft, Far Furlong, Stony Piece, Pond Ground, Oak Ley]}
      crop: {values: [wheat, barley, oats, maize], kind: crop, adjective: true, ask: ["what's growing in {}"]}
      hectares: {min: 3.5, max: 42, called: [area, size], unit: hectares, sums: true, least: smallest, most: biggest, ask: ["how big is {}"]}
      moisture_pct: {min: 12, max: 38, called: soil moisture, unit: "%", least: driest, most: wettest}
      organic: {type: boolean, values: [false, false, true], adjective: true, words: {"true": organic, "false": conventional}}
  cow:
    id: {field: ear_tag, pattern: "IE######"}
    name: name
    count: 15
    twins: 1
    fields:
      name: {type: text, values: [Bramble, Clover, Dottie, Hazel, Juniper, Maple, Nutmeg, Olive, Pepper, Primrose, Ruby, Sorrel, Tansy, Willow, Biscuit, Fudge, Marigold]}
      breed: {values: [Holstein, Jersey, Ayrshire], adjective: true, ask: ["what breed is {}"]}
      shed: {values: [north, south, calving], phrase: "in the {} shed", ask: ["which shed is {} in"], change: ["move {} to the {value} shed"]}
      weight_kg: {min: 480, max: 720, called: weight, unit: kg, least: lightest, most: heaviest, ask: ["what does {} weigh"]}
      litres_per_day: {min: 14, max: 38, step: 0.5, called: daily milk yield, unit: litres, sums: true, least: lowest-yielding, most: highest-yielding, ask: ["how much milk does {} give"]}
  job:
    called: [field job, job]
    id: {field: job_no, type: integer, pattern: "####"}
    count: 9
    fields:
      parcel: {ref: field, called: field, phrase: ["for {}", "in {}"], ask: ["which field is {} in"]}
      operation: {values: [spraying, weeding, irrigation, harvesting], called: kind of work, adjective: true, phrase: "for {}", cases: [{when: {parcel.organic: true}, values: [weeding, irrigation, harvesting]}]}
      status: {values: [planned, planned, done], adjective: true, words: {done: finished}}
      date: {type: date, min: 1, max: 18, phrase: "on {}", ask: ["what day is {}"], change: ["move {} to {value}"], cases: [{when: {status: done}, min: -30, max: -1}]}
  store:
    called: bin
    id: {field: bin_no, pattern: "BIN###"}
    name: name
    known_as: ["the {} bin"]
    count: 5
    fields:
      name: {type: text, values: [East, West, Yard, Lane, Dryer, Hill]}
      grain: {values: [wheat, barley, oats, maize], kind: crop, adjective: true, ask: ["which grain is in {}"]}
      tonnes: {min: 40, max: 260, called: stock, unit: tonnes, sums: true, least: emptiest, most: fullest, ask: ["how many tonnes are in {}"]}

tools:
  parcels_query: {search: field, description: "Fields, with crop, area (ha) and soil moisture (%).", params: [name, crop, organic]}
  herd_query: {search: cow, description: Herd register., params: [name, breed, shed], show: [name, breed, shed, litres_per_day]}
  herd_animal: {get: cow, description: "One animal by ear tag, with its weight."}
  herd_rehouse: {update: cow, description: Move an animal to another shed., params: {shed: {required: true}}}
  herd_weigh_in: {update: cow, description: Record a new weight (kg)., params: {weight_kg: {required: true}}}
  fieldwork_query: {search: job, description: Field jobs by date., params: [parcel, operation, status], order: date}
  fieldwork_plan: {create: job, description: Plan a field job., say: ["schedule {operation}", "plan some {operation}"], params: [operation, parcel, date], set: {status: planned}}
  fieldwork_shift: {update: job, description: Change a planned job's date., params: {date: {required: true}}, needs: {status: planned}}
  fieldwork_sign_off: {action: job, description: Record a planned job as done today., say: ["mark {} as done", "sign off {}"], needs: {status: planned}, set: {status: done, date: $today}}
  fieldwork_drop: {delete: job, description: Drop a planned job., say: ["cancel {}", "scrap {}"], needs: {status: planned}}
  bins_query: {search: store, description: Grain in store (t)., params: [name, grain]}
  bins_sell:
    action: store
    description: Sell grain from a bin to the co-op at today's price.
    say: ["sell {quantity} from {}", "sell some grain from {}"]
    params: {quantity: {min: 10, max: 40, step: 5, unit: tonnes}}
    needs: {tonnes: {min: $quantity}}
    refusal: The bin does not hold that much.
    add: {tonnes: -$quantity}
  coop_grain_price:
    lookup: grain price
    description: The co-op's bid per tonne.
    params: {grain: {values: [wheat, barley, oats, maize], kind: crop, phrase: "for {}"}}
    returns:
      spot: {type: money, min: 165, max: 245, step: 0.5, called: spot price, ask: ["what is {grain} fetching today"]}
      forward: {type: money, min: 175, max: 255, step: 0.5, called: forward price}

rules:
  - {confirm: bins_sell, text: "A sale is binding. State the bin and the tonnage, and get a yes first."}
  - {never: fieldwork_plan, when: {operation: spraying, parcel.organic: true}, text: Never plan spraying on an organic field.}
  - {after: bins_sell, tell: tonnes, text: "After a sale, say how many tonnes are left in the bin."}

knowledge:
  why do farmers rotate crops: Rotation keeps the soil fertile, and breaks the cycles of pests and diseases.
  what's the difference between hay and silage: Hay is dried, and silage is fermented while it is moist.
  what is a heifer: It is a young cow that has not yet had a calf.
  what's a cover crop: It is grown to protect and improve the soil, not to be harvested.
