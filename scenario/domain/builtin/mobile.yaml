version: 1
domain: mobile
policy: You support the account holder of a family plan at Pinwheel Mobile.
style: {errors: code, list: resources}

entities:
  plan:
    id: {field: offeringId, pattern: "PO-###"}
    name: name
    known_as: ["the {} plan"]
    records:
      - {name: Starter, dataGb: 5, monthlyPrice: 15, network: 4G}
      - {name: Everyday, dataGb: 12, monthlyPrice: 22, network: 4G}
      - {name: Social, dataGb: 20, monthlyPrice: 28, network: 4G}
      - {name: Streamer, dataGb: 50, monthlyPrice: 39, network: 5G}
      - {name: Nomad, dataGb: 80, monthlyPrice: 52, network: 5G}
      - {name: Max, dataGb: 150, monthlyPrice: 65, network: 5G}
    fields:
      name: text
      dataGb: {type: integer, called: data allowance, unit: GB, least: smallest, most: biggest, ask: ["how much data comes with {}"]}
      monthlyPrice: {type: money, least: cheapest, most: most expensive, ask: ["how much is {} a month"]}
      network: {values: [4G, 5G], adjective: true}
  line:
    called: [line, phone line]
    mine: true
    id: {field: subscriptionId, pattern: "SUB########"}
    name: user
    known_as: ["{}'s line", "{}'s phone"]
    count: 5
    fields:
      user: {draw: first_name, phrase: "for {}"}
      msisdn: {draw: phone, called: phone number}
      offeringId: {ref: plan, called: plan, phrase: "on {}", ask: ["which plan is {} on"], change: ["switch {} to {value}", "put {} on {value}"]}
      usedGb: {min: 0.4, max: 4.9, called: data usage, unit: GB, sums: true, ask: ["how much data has {} used"], cases: [{when: {offeringId.dataGb: {min: 20}}, min: 4, max: 19}]}
      extraGb: {type: integer, values: [0, 0, 2], called: extra data, unit: GB, quiet: true}
      state: {values: [active, active, active, active, active, active, suspended, suspended, closed], called: status, adjective: true}
      contract: {values: [rolling, rolling, fixed_term], called: contract type, phrase: "on a {} contract", words: {fixed_term: fixed-term}}
  call:
    called: international call
    id: {field: usageId, pattern: "U#########"}
    count: 15
    fields:
      subscriptionId: {ref: line, called: line, phrase: "from {}", ask: ["whose line was {} made from"]}
      country: {type: text, values: [Mexico, India, Canada, Japan, Ireland], kind: country, phrase: "to {}", ask: ["which country was {} to"]}
      date: {type: date, min: -28, max: -1, phrase: "on {}", most: latest, ask: ["when was {}"]}
      minutes: {min: 2, max: 75, called: length, unit: minutes, sums: true, least: shortest, most: longest, ask: ["how long was {}"]}
      charge: {type: money, from: $minutes * 0.25, called: cost, sums: true, ask: ["how much did {} cost"]}
  pass:
    called: [roaming pass, travel pass]
    plural: [roaming passes, travel passes]
    mine: true
    id: {field: passId, pattern: "RP#####"}
    count: 4
    fields:
      subscriptionId: {ref: line, called: line, phrase: "on {}", ask: ["whose line is {} on"]}
      country: {draw: country, phrase: "for {}", ask: ["which country is {} for"]}
      startDate: {type: date, min: 2, max: 40, phrase: "starting {}", ask: ["when does {} start"]}
      days: {min: 3, max: 14, called: length, unit: days, phrase: "lasting {}", ask: ["how many days does {} last"]}
      price: {type: money, from: $days * 6, sums: true, ask: ["how much is {}"]}

tools:
  listProductOffering: {search: plan, description: This operation lists the plans on sale., params: {name: , network: , minDataGb: {field: dataGb, match: min}}}
  listSubscription: {search: line, description: "This operation lists the account's lines, each with the first name of its user.", params: [user, state, offeringId]}
  patchSubscriptionOffering: {update: line, description: This operation moves an active line to another plan., params: {offeringId: {required: true}}, needs: {state: active}}
  suspendSubscription: {action: line, description: This operation bars calls and data on a line., say: ["suspend {}", "pause service on {}"], needs: {state: active}, set: {state: suspended}}
  resumeSubscription: {action: line, description: This operation restores a suspended line., say: ["reactivate {}", "turn {} back on"], needs: {state: suspended}, set: {state: active}}
  terminateSubscription: {action: line, description: This operation closes a line for good., say: ["close {} for good", "terminate {}"], needs: {state: {not: closed}}, set: {state: closed}}
  topUpData:
    action: line
    description: This operation adds data to an active line for the current month.
    say: ["add {gigabytes} to {}", "top up the data on {}"]
    params: {gigabytes: {type: integer, values: [2, 3, 5, 10], called: amount of data, unit: GB, phrase: "by {}"}}
    needs: {state: active}
    add: {extraGb: $gigabytes}
  listCallUsage: {search: call, description: This operation lists the last four weeks of international calls., params: [subscriptionId, country], order: -date, style: {paging: offset, total: totalCount}}
  listRoamingPass: {search: pass, description: This operation lists roaming passes that have yet to start., params: [subscriptionId, country]}
  createRoamingPass: {create: pass, description: This operation buys a roaming pass for a line., say: ["buy a roaming pass", "add a travel pass"], params: [subscriptionId, country, validFor.startDate, validFor.days], needs: {subscriptionId.state: active}}
  patchRoamingPass: {update: pass, description: This operation changes the start or length of a pass., params: [startDate, days]}
  deleteRoamingPass: {delete: pass, description: This operation cancels and refunds a pass., say: ["cancel {}"]}
  retrieveRoamingRate:
    lookup: roaming rates
    description: This operation retrieves what usage costs in a country without a pass.
    params: {country: {draw: country, phrase: "in {}"}}
    returns:
      perMinute: {type: money, min: 0.2, max: 1.9, step: 0.05, called: roaming rate per minute}
      perGb: {type: money, min: 4, max: 18, called: roaming rate per GB, ask: ["how much is a gig of data in {country}"]}

rules:
  - {confirm: [terminateSubscription, patchSubscriptionOffering], text: Spell out the change and get a yes before you close a line or move it to another plan.}
  - {never: terminateSubscription, when: {contract: fixed_term}, text: Never close a line that is on a fixed-term contract.}
  - {after: createRoamingPass, tell: price, text: "After buying a pass, state its price."}

knowledge:
  what's an eSIM: It is a SIM built into the phone, which is set up by download.
  what does it mean when a phone is unlocked: It can be used with any carrier.
  what is tethering: It is sharing a phone's data connection with another device.
  how does wifi calling work: Calls travel over a Wi-Fi network instead of a cell tower.
