version: 1
domain: freight
policy: You work the dispatch desk of Longhaul Freight with a dispatcher, who is signed in.
style: {list: data, record: data, paging: cursor, next: nextCursor, page_size: 10, errors: code}

entities:
  driver:
    id: {field: driverId, pattern: "DRV###"}
    name: fullName
    count: 8
    twins: 1
    fields:
      fullName: {draw: person, called: name}
      homeBase: {type: text, values: [Omaha, Tulsa, Memphis, Reno], kind: us_city, phrase: "based in {}", ask: ["where is {} based"], change: ["transfer {} to {value}"]}
      hoursLeft: {min: 4, max: 60, called: number of driving hours left, unit: hours, ask: ["how many hours does {} have left"]}
      phone: {draw: phone, called: phone number}
  truck:
    id: {field: vehicleId, pattern: "V-?###"}
    name: unitNumber
    known_as: ["truck {}", "unit {}"]
    count: 8
    fields:
      unitNumber: {pattern: "T##"}
      bodyType: {values: [FLATBED, REEFER, DRY_VAN], adjective: true, words: {FLATBED: flatbed, REEFER: refrigerated, DRY_VAN: dry van}}
      driverId: {ref: driver, unique: true, phrase: "driven by {}", ask: ["who drives {}"]}
      odometer: {min: 40000, max: 480000, step: 10, called: mileage, unit: miles, most: highest-mileage, least: lowest-mileage, ask: ["how many miles are on {}"]}
      state: {values: [IN_SERVICE, IN_SERVICE, IN_SERVICE, IN_SHOP], called: status, adjective: true, words: {IN_SERVICE: in-service, IN_SHOP: out-of-service}}
  shipper:
    id: {field: shipperId, pattern: "SH####"}
    name: company
    count: 6
    fields:
      company: {pattern: "{Redwing|Tallgrass|Ironvale|Bluestem|Pinecrest} {Mills|Plastics|Paper|Tile}", called: name}
      contact: {draw: person, ask: ["who is our contact at {}"]}
  load:
    called: [load, shipment]
    id: {field: loadId, pattern: "LD-######"}
    count: 20
    fields:
      shipperId: {ref: shipper, phrase: "for {}", ask: ["who is {} for"]}
      origin: {type: text, values: [Omaha, Tulsa, Memphis, Reno], path: route.origin, kind: us_city, phrase: ["from {}", "out of {}"], ask: ["where does {} start"]}
      destination: {type: text, values: [Denver, Phoenix, Atlanta, Chicago, Dallas, Boise], path: route.destination, kind: us_city, phrase: "to {}", ask: ["where is {} going"], change: ["reroute {} to {value}"]}
      weightLbs: {min: 4000, max: 44000, step: 500, called: weight, unit: lbs, phrase: "weighing {}", sums: true, least: lightest, most: heaviest, ask: ["how heavy is {}", "what does {} weigh"]}
      status: {values: [BOOKED, BOOKED, IN_TRANSIT, DELIVERED], adjective: true, words: {BOOKED: booked, IN_TRANSIT: in-transit, DELIVERED: delivered}}
      pickupDate:
        type: date
        min: 1
        max: 12
        phrase: "for pickup on {}"
        ask: ["when is the pickup for {}"]
        cases: [{when: {status: IN_TRANSIT}, min: -3, max: -1}, {when: {status: DELIVERED}, min: -25, max: -5}]
      vehicleId: {ref: truck, called: truck, phrase: "on {}", ask: ["which truck has {}"], cases: [{when: {status: BOOKED}, absent: true}]}

tools:
  queryLoads:
    search: load
    description: Query loads. Returns summaries; call getLoad for weight and truck.
    params: {shipperId: , status: , origin: , destination: , vehicleId: , minWeightLbs: {field: weightLbs, match: min}}
    show: [shipperId, origin, destination, status, pickupDate]
  getLoad: {get: load, description: Full load record.}
  createLoad:
    create: load
    description: Book a new load for a shipper.
    say: ["book a load", "set up a new load", "put in a shipment"]
    params: [shipperId, route.origin, route.destination, weightLbs, pickupDate]
    set: {status: BOOKED}
  amendLoad: {update: load, description: Amend a load that has not been delivered., params: [destination, weightLbs], needs: {status: {not: DELIVERED}}}
  dispatchLoad:
    action: load
    description: Put a booked load on a truck and send it out today.
    say: ["dispatch {}", "send {} out on {vehicleId}"]
    params: [vehicleId]
    needs: {status: BOOKED}
    set: {status: IN_TRANSIT, pickupDate: $today}
  markDelivered: {action: load, description: Record delivery of a load in transit., say: ["mark {} as delivered"], needs: {status: IN_TRANSIT}, set: {status: DELIVERED}}
  voidLoad: {delete: load, description: Cancel a booked load., say: ["cancel {}", "void {}"], needs: {status: BOOKED}, refusal: The load has already left.}
  queryShippers: {search: shipper, description: Query shippers., params: [company]}
  queryDrivers: {search: driver, description: Query drivers., params: {name: fullName, homeBase: }}
  transferDriver: {update: driver, description: Change a driver's home base., params: {homeBase: {required: true}}}
  queryTrucks: {search: truck, description: Query the fleet., params: [unitNumber, bodyType, state, driverId]}
  sendTruckToShop: {action: truck, description: Take a truck out of service for repair., say: ["send {} to the shop", "take {} out of service"], needs: {state: IN_SERVICE}, set: {state: IN_SHOP}}
  getDieselPrice:
    lookup: diesel price
    description: Today's diesel prices in a city.
    params:
      city: {type: text, values: [Omaha, Tulsa, Memphis, Reno, Denver, Phoenix, Atlanta], kind: us_city, phrase: "in {}"}
    returns:
      perGallon: {type: money, min: 3.4, max: 4.7, step: 0.01, called: price of diesel, ask: ["how much is diesel in {city}"]}
      surchargePct: {min: 18, max: 34, called: fuel surcharge, unit: "%"}

rules:
  - {confirm: voidLoad, text: "Voiding cannot be undone, so name the load and get a yes first."}
  - never: dispatchLoad
    when: {weightLbs: {min: 40000}}
    text: Never dispatch a load of 40,000 lbs or more. The safety office does that.
  - {after: createLoad, tell: loadId, text: "After booking a load, give its ID."}

knowledge:
  what does LTL mean: It means less than truckload, where several shipments share a trailer.
  what's a bill of lading: It is the carrier's receipt for the goods, and the contract to carry them.
  what does deadhead mean in trucking: It means driving with an empty trailer.
  what is cross-docking: Freight moves straight from one truck to another without being stored.
