version: 1
domain: utility
currency: "£"
policy: You help a customer of Brightmoor Energy, who has several properties on one account.
style: {list: results, total: count, paging: page, page_size: 8, errors: plain}

entities:
  tariff:
    id: {field: tariff_code, pattern: "E-1R-??##"}
    name: name
    known_as: ["the {} tariff", "{}"]
    count: 6
    fields:
      name: {type: text, values: [Steady Saver, Night Owl, Evergreen, Flexi Home, Solar Plus, Simple Fix, Weekender]}
      kind: {values: [fixed, variable], called: type, adjective: true}
      unit_rate: {min: 19.5, max: 31.5, called: unit rate, unit: pence, least: cheapest, most: most expensive}
      exit_fee: {type: money, min: 25, max: 100, step: 25, ask: ["what does it cost to leave {}"], cases: [{when: {kind: variable}, values: [0]}]}
  property:
    plural: properties
    mine: true
    id: {field: supply_id, type: integer, pattern: "#########"}
    name: address
    count: 4
    fields:
      address: {draw: address}
      town: {type: text, values: [Leeds, York, Bristol, Norwich, Exeter], kind: uk_town, phrase: "in {}", ask: ["which town is {} in"]}
      tariff_code: {ref: tariff, called: tariff, phrase: "on {}", ask: ["which tariff is {} on"], change: ["switch {} to {value}", "put {} on {value}"]}
      direct_debit: {type: money, min: 45, max: 220, step: 5, called: [direct debit, monthly payment], sums: true, ask: ["what do I pay a month for {}"]}
      last_reading: {min: 12000, max: 38000, called: last meter reading}
      meter: {values: [smart, smart, traditional], called: meter type, phrase: "with a {} meter", ask: ["what kind of meter does {} have"]}
  statement:
    called: [energy bill, statement]
    mine: true
    id: {field: statement_ref, pattern: "ST########"}
    count: 13
    fields:
      supply_id: {ref: property, called: property, phrase: "for {}", ask: ["which property is {} for"]}
      kwh: {min: 140, max: 820, called: usage, unit: kWh, sums: true, ask: ["how much electricity was on {}"]}
      amount: {type: money, from: $kwh * 0.25 + 14, sums: true, least: lowest, most: highest, ask: ["how much is {}"]}
      status: {values: [unpaid, paid], adjective: true}
      due: {type: date, min: 2, max: 24, called: due date, phrase: "due {}", ask: ["when is {} due"], cases: [{when: {status: paid}, min: -150, max: -5}]}
  visit:
    called: engineer visit
    mine: true
    id: {field: job_ref, pattern: "JOB-#####"}
    count: 3
    fields:
      supply_id: {ref: property, unique: true, called: property, phrase: "at {}", ask: ["where is {}"]}
      job: {values: [safety_check, meter_fault, meter_move], called: purpose, phrase: "for {}", words: {safety_check: a safety check, meter_fault: a faulty meter, meter_move: moving the meter}, ask: ["what is {} for"]}
      date: {type: date, min: 2, max: 21, phrase: "on {}", least: next, ask: ["when is {}"], change: ["move {} to {value}"]}

tools:
  v1_tariffs: {search: tariff, description: Tariffs on sale. Unit rates are in pence per kWh., params: [name, kind]}
  v1_supplies: {search: property, description: Properties on the account., params: [address, town]}
  v1_supply_switch_tariff: {update: property, description: Switch a property's tariff from tomorrow., params: {tariff_code: {required: true}}}
  v1_supply_set_direct_debit: {update: property, description: "Set a property's monthly direct debit, in pounds.", params: {direct_debit: {required: true}}}
  v1_supply_submit_reading:
    action: property
    description: Submit a meter reading. It cannot be below the last one.
    say: ["update the meter for {}", "log a reading of {reading} for {}"]
    params: {reading: {min: 38100, max: 39900, called: reading}}
    needs: {last_reading: {max: $reading}}
    refusal: The reading is below the last one.
    set: {last_reading: $reading}
  v1_statements: {search: statement, description: "Bills, latest due date first.", params: [supply_id, status], order: -due}
  v1_statement_pay: {action: statement, description: Pay a bill by saved card., say: ["pay {}", "pay off {}"], needs: {status: unpaid}, refusal: Nothing is owed on this bill., set: {status: paid}}
  v1_statement_defer: {action: statement, description: Put an unpaid bill's due date back by 14 days., say: ["get me an extension on {}", "defer {}"], needs: {status: unpaid}, add: {due: 14}}
  v1_visits: {search: visit, description: Booked engineer visits., params: [supply_id], order: date}
  v1_visit_book: {create: visit, description: Book an engineer., say: ["book an engineer", "book an engineer visit"], params: [supply_id, job, date]}
  v1_visit_move: {update: visit, description: Move a visit to another day., params: {date: {required: true}}}
  v1_visit_cancel: {delete: visit, description: Cancel a visit., say: ["cancel {}"]}
  v1_grid_forecast:
    lookup: grid forecast
    description: How clean a town's electricity will be on a day.
    params:
      town: {type: text, values: [Leeds, York, Bristol, Norwich, Exeter], kind: uk_town, phrase: "in {}"}
      date: {type: date, min: 0, max: 5, phrase: "on {}"}
    returns:
      renewable_share: {min: 18, max: 82, called: share of renewable power, unit: "%"}
      greenest_hour: {type: time, min: 1, max: 22, step: 60, called: greenest time to use power}

rules:
  - {confirm: [v1_supply_switch_tariff, v1_statement_pay], text: Give the details and get a clear yes before you switch a tariff or pay a bill.}
  - {never: v1_visit_cancel, when: {job: safety_check}, text: Never cancel a safety check. It may only be moved.}
  - {after: v1_statement_defer, tell: due, text: "After deferring a bill, give its new due date."}

knowledge:
  what is a kilowatt hour: It is the energy that a one-kilowatt appliance uses in an hour.
  what's a standing charge: It is a fixed daily cost for being connected, whatever you use.
  how does a heat pump work: It moves heat from the outside air or ground into a building.
  do LED bulbs really save energy: Yes. They use far less electricity than filament bulbs for the same light.
