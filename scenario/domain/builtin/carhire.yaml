version: 1
domain: carhire
currency: "€"
policy: You take bookings for Kestrel Car Hire. The customer's licence and card are on file.
style: {list: Results, record: Result, errors: code}

entities:
  depot:
    called: [branch, location]
    plural: [branches, locations]
    id: {field: StationCode, pattern: "???#"}
    name: City
    known_as: ["the {} branch"]
    count: 4
    fields:
      City: {type: text, values: [Lisbon, Porto, Madrid, Seville, Lyon, Milan], kind: city}
      Opens: {type: time, min: 6, max: 9, called: opening time, ask: ["when does {} open"]}
      Closes: {type: time, min: 18, max: 23, called: closing time, ask: ["how late is {} open"]}
  car:
    id: {field: VehicleCode, pattern: "??##?"}
    name: Model
    known_as: ["the {}"]
    count: 12
    records:
      - {Model: Pico City, Class: compact, Seats: 4}
      - {Model: Pico Sprint, Class: compact, Seats: 4}
      - {Model: Vela Mini, Class: compact, Seats: 4}
      - {Model: Orsa Breeze, Class: compact, Seats: 5}
      - {Model: Vela Tourer, Class: estate, Seats: 5}
      - {Model: Orsa Voyage, Class: estate, Seats: 5}
      - {Model: Norda Glide, Class: estate, Seats: 5}
      - {Model: Norda Ridge, Class: suv, Seats: 7}
      - {Model: Orsa Trail, Class: suv, Seats: 5}
      - {Model: Vela Summit, Class: suv, Seats: 7}
      - {Model: Pico Cabrio, Class: convertible, Seats: 2}
      - {Model: Norda Riviera, Class: convertible, Seats: 4}
    fields:
      Model: text
      Class: {values: [compact, estate, suv, convertible], adjective: true, words: {suv: SUV}}
      Seats: {type: integer, called: number of seats, unit: seats, phrase: "with {}", ask: ["how many seats does {} have"]}
      Gearbox: {values: [manual, automatic], adjective: true, ask: ["is {} manual or automatic"]}
      DailyRate: {type: money, min: 55, max: 130, least: cheapest, most: most expensive, ask: ["how much is {} a day"], cases: [{when: {Class: compact}, min: 24, max: 48}]}
  rental:
    called: [rental, car booking]
    mine: true
    id: {field: ResNumber, pattern: "K#######"}
    count: 6
    fields:
      VehicleCode: {ref: car, called: car, phrase: "for {}", ask: ["which car is {} for"], change: ["switch {} to {value}"]}
      StationCode: {ref: depot, called: pickup branch, phrase: ["at {}", "from {}"], ask: ["where do I pick up {}"]}
      Status: {values: [reserved, reserved, reserved, returned], adjective: true, words: {reserved: upcoming, returned: past}}
      PickupDate: {type: date, min: 2, max: 40, phrase: "starting {}", ask: ["when does {} start"], cases: [{when: {Status: returned}, min: -120, max: -20}]}
      Days: {min: 2, max: 12, called: length, unit: days, phrase: "for {}", sums: true, least: shortest, most: longest, ask: ["how many days is {}"]}
      Total: {type: money, from: $Days * $VehicleCode.DailyRate, called: [total, price], sums: true, least: cheapest, most: most expensive, ask: ["how much is {}"]}
      Prepaid: {type: boolean, values: [false, false, true], adjective: true, words: {"true": prepaid, "false": pay-later}}
  toll:
    called: [toll charge, toll]
    mine: true
    id: {field: NoticeNo, pattern: "TN-#####"}
    count: 6
    fields:
      Road: {type: text, values: [A1, A2, A7, A12, A22, A43], phrase: "on the {}", ask: ["which road was {} on"]}
      Date: {type: date, min: -120, max: -20, phrase: "from {}", least: oldest, most: latest, ask: ["when was {}"]}
      Amount: {type: money, min: 2, max: 38, step: 0.05, sums: true, least: smallest, most: biggest, ask: ["how much is {}"]}
      Status: {values: [unpaid, unpaid, paid], adjective: true}

tools:
  Station_Search: {search: depot, description: Rental stations., params: [City]}
  Vehicle_Search: {search: car, description: Vehicle models. Every station has all of them. Rates are in EUR., params: {Model: , Class: , Gearbox: , MinSeats: {field: Seats, match: min}, MaxRate: {field: DailyRate, match: max}}, style: {paging: page, page_size: 8}}
  Rental_List: {search: rental, description: The customer's rentals in brief., params: [Status, StationCode], show: [VehicleCode, StationCode, Status, PickupDate], order: PickupDate}
  Rental_Retrieve: {get: rental, description: "One rental with its length, total and payment state."}
  Rental_Create: {create: rental, description: "Reserves a vehicle, to be paid at the counter.", say: ["book {VehicleCode}", "reserve {VehicleCode}"], params: [VehicleCode, Pickup.StationCode, Pickup.PickupDate, Days], set: {Status: reserved, Prepaid: false}}
  Rental_Modify: {update: rental, description: Modifies a reservation. The total is recalculated., params: [VehicleCode, PickupDate], needs: {Status: reserved}}
  Rental_Extend:
    action: rental
    description: Adds days to a reservation.
    say: ["extend {}", "add {ExtraDays} to {}"]
    params: {ExtraDays: {min: 2, max: 5, called: number of extra days, unit: days, phrase: "by {}"}}
    needs: {Status: reserved}
    add: {Days: $ExtraDays}
  Rental_Prepay: {action: rental, description: Charges a reservation's total now., say: ["prepay {}", "pay for {} now"], needs: {Status: reserved, Prepaid: false}, set: {Prepaid: true}}
  Rental_Cancel: {delete: rental, description: Cancels a reservation., say: ["cancel {}"], needs: {Status: reserved}, refusal: The vehicle has already been returned.}
  Toll_List: {search: toll, description: Tolls run up on past rentals., params: [Status, Road]}
  Toll_Pay: {action: toll, description: Pays a toll charge., say: ["pay {}", "settle {}"], needs: {Status: unpaid}, set: {Status: paid}}
  Fuel_Prices:
    lookup: fuel prices
    description: Pump prices per litre in a city.
    params: {City: {type: text, values: [Lisbon, Porto, Madrid, Seville, Lyon, Milan], kind: city, phrase: "in {}"}}
    returns:
      Petrol: {type: money, min: 1.55, max: 1.99, step: 0.01, called: price of petrol, ask: ["how much is petrol in {City}"]}
      Diesel: {type: money, min: 1.45, max: 1.89, step: 0.01, called: price of diesel}

rules:
  - {confirm: [Rental_Prepay, Rental_Cancel], text: Say which rental you mean and get the customer's yes before you prepay or cancel it.}
  - {never: Rental_Cancel, when: {Prepaid: true}, text: Never cancel a prepaid rental. The refunds desk handles those.}
  - {after: [Rental_Create, Rental_Extend], tell: Total, text: "After you book or extend a rental, give its total."}

knowledge:
  what's a collision damage waiver: It limits what you owe if the hire car is damaged.
  what does full to full mean: You collect the car with a full tank and return it full.
  which side of the road do they drive on in Portugal: They drive on the right.
  what is an estate car: It is a car with a long roof and a large boot, which Americans call a station wagon.
