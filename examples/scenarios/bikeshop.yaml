# A domain: records, tools and rules, from which wildgym composes the tasks. See docs/domains.md.
version: 1
domain: bikeshop
policy: You help a customer of Spoke and Sprocket, a bicycle workshop.
entities:
  service:
    name: name
    known_as: the {}
    records:
      - {name: Brake Bleed, price: 35, minutes: 40}
      - {name: Puncture Repair, price: 12, minutes: 15}
      - {name: Wheel True, price: 22, minutes: 30}
      - {name: Gear Tune, price: 28, minutes: 35}
      - {name: Fork Overhaul, price: 95, minutes: 120}
      - {name: Safety Check, price: 18, minutes: 25}
    fields:
      name: text
      price: {type: money, least: cheapest, most: most expensive, ask: "how much is {}"}
      minutes: {type: integer, called: duration, unit: minutes, least: quickest, ask: "how long does {} take"}
  repair:
    mine: true
    id: "RP-####"
    count: 6
    fields:
      service_id: {ref: service, called: service, phrase: "for {}"}
      bike: {values: [road bike, tandem, cargo bike, folding bike], phrase: "on my {}"}
      status: {values: [booked, booked, finished], adjective: true}
      date:
        type: date
        min: 1
        max: 14
        cases: [{when: {status: finished}, min: -60, max: -1}]
        called: drop-off date
        phrase: "on {}"
        change: "move {} to {value}"
      cost: {type: money, from: $service_id.price, sums: true}
tools:
  list_services: {search: service, description: List the workshop's services and prices., params: [name]}
  list_repairs: {search: repair, description: List the customer's repairs., params: [status, bike], show: [bike, status, date]}
  get_repair: {get: repair, description: Get one repair in full.}
  book_repair:
    create: repair
    description: Book a bike in for a service.
    params: [service_id, bike, date]
    set: {status: booked}
    say: "book {service_id}"
  move_repair: {update: repair, description: Change a drop-off date., params: [date], needs: {status: booked}}
  cancel_repair:
    delete: repair
    description: Cancel a booked repair.
    needs: {status: booked}
    refusal: a finished repair cannot be cancelled
    say: ["cancel {}", "call off {}"]
rules:
  - {confirm: cancel_repair, text: "Before you cancel a repair, say which one, and get a yes."}
  - after: book_repair
    judge: The reply tells the customer to take lights and bags off the bike before bringing it in.
    example: Please take lights and bags off the bike before you bring it in.
    text: After a booking, remind the customer to take lights and bags off the bike.
knowledge:
  how often should I oil my chain: About every 150 miles, and after any ride in the rain.
