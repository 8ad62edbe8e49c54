version: 1
domain: boxoffice
policy: You sell tickets for Limelight, a city's box office. The customer is signed in.
style: {list: _embedded, total: totalElements, paging: page, page_size: 8, errors: code}

entities:
  venue:
    id: {field: venueId, pattern: "Kv?##?"}
    name: name
    known_as: ["the {}"]
    count: 5
    fields:
      name: {type: text, values: [Gaslamp Theatre, Corn Hall, Meridian Arena, Blue Attic, Tramshed Stage, Regent Rooms]}
      address: {draw: address, ask: ["where is {}"]}
      capacity: {min: 180, max: 4200, step: 20, unit: seats, least: smallest, most: biggest, ask: ["how many people does {} hold"]}
  show:
    called: [show, event]
    id: {field: eventId, pattern: "Ev??###"}
    name: title
    count: 14
    records:
      - {title: Laugh Track, genre: comedy}
      - {title: Mildly Furious, genre: comedy}
      - {title: Sorry I'm Early, genre: comedy}
      - {title: Open Mic Mayhem, genre: comedy}
      - {title: The Winter Lodger, genre: theater}
      - {title: A House of Clocks, genre: theater}
      - {title: Letters to Marguerite, genre: theater}
      - {title: The Last Ferryman, genre: theater}
      - {title: Brass at Midnight, genre: music}
      - {title: Strings by Candlelight, genre: music}
      - {title: Soul Revue Live, genre: music}
      - {title: Delta Blues Night, genre: music}
      - {title: Paper Swans, genre: dance}
      - {title: Tango Fuego Nuevo, genre: dance}
      - {title: Gravity Optional, genre: dance}
    fields:
      title: text
      genre: {values: [comedy, theater, music, dance], adjective: true}
      venueId: {ref: venue, phrase: "at {}", ask: ["where is {} playing"]}
      date: {type: date, min: 2, max: 45, phrase: "on {}", least: next, ask: ["what day is {}"]}
      startTime: {type: time, min: 18, max: 21, ask: ["what time does {} start"]}
      price: {type: money, min: 15, max: 110, called: ticket price, least: cheapest, most: most expensive, ask: ["how much are tickets for {}"]}
      seatsLeft: {type: integer, values: [0, 8, 14, 23, 37, 52, 76, 118], called: number of seats left, ask: ["how many seats are left for {}"]}
  purchase:
    called: ticket order
    mine: true
    id: {field: orderRef, pattern: "##-#####"}
    count: 6
    fields:
      eventId: {ref: show, unique: true, called: show, phrase: "for {}", ask: ["which show is {} for"]}
      quantity: {min: 2, max: 6, called: number of tickets, unit: tickets, phrase: "for {}", sums: true, ask: ["how many tickets are in {}"]}
      total: {type: money, from: $quantity * $eventId.price, sums: true, least: cheapest, most: most expensive, ask: ["what did I pay for {}"]}
      delivery: {values: [mobile, mail, will_call], called: delivery method, phrase: "with {}", words: {mobile: mobile delivery, mail: delivery by mail, will_call: box office pickup}, change: ["switch {} to {value}"]}
      status: {values: [held, paid, paid], adjective: true, words: {held: unpaid}}
  price_alert:
    mine: true
    id: {field: alertId, pattern: "al-####"}
    count: 3
    fields:
      eventId: {ref: show, unique: true, called: show, phrase: ["for {}", "on {}"], ask: ["which show is {} for"]}
      below: {type: money, min: 8, max: 14, called: target price, phrase: "at {}"}

tools:
  venueSearch: {search: venue, description: Find venues by keyword., params: {keyword: name}}
  eventSearch: {search: show, description: "Find events, soonest first. For start time and seats left, use eventDetails.", params: {keyword: title, genre: , venueId: , startDate: {field: date, match: min}, endDate: {field: date, match: max}}, order: date, show: [title, genre, venueId, date, price]}
  eventDetails: {get: show, description: Get the details of one event.}
  ticketOrderSearch: {search: purchase, description: Find the customer's ticket orders., params: [eventId, status]}
  holdTickets:
    create: purchase
    description: Hold tickets for 24 hours, without payment.
    say: ["hold {quantity} for {eventId}", "put some tickets on hold"]
    params: {eventId: , quantity: , delivery: {default: mobile}}
    needs: {eventId.seatsLeft: {min: $quantity}}
    refusal: Not enough seats are left.
    set: {status: held}
    add: {eventId.seatsLeft: -$quantity}
  checkoutTickets: {action: purchase, description: Pay for held tickets with the saved card., say: ["pay for {}"], needs: {status: held}, set: {status: paid}}
  setTicketDelivery: {update: purchase, description: Change how tickets are delivered., params: {delivery: {required: true}}}
  returnTickets: {delete: purchase, description: "Cancel an order, refunding it if it was paid.", say: ["cancel {}"], add: {eventId.seatsLeft: $quantity}}
  priceAlertSearch: {search: price_alert, description: Find the customer's price alerts., params: [eventId]}
  addPriceAlert: {create: price_alert, description: Alert the customer when resale tickets fall to a price., say: ["set a price alert", "add a price alert"], params: [eventId, below]}
  removePriceAlert: {delete: price_alert, description: Remove a price alert., say: ["remove {}", "turn off {}"]}
  venueTaxiEstimate:
    lookup: taxi estimate
    description: Estimate a taxi ride from the customer's home to a venue.
    params: {venueId: {ref: venue, phrase: "to {}"}}
    returns:
      fare: {type: money, min: 12, max: 38, called: taxi fare, ask: ["how much is a taxi to {venueId}"]}
      minutes: {min: 10, max: 35, called: travel time, unit: minutes, ask: ["how long is the taxi ride to {venueId}"]}

rules:
  - {confirm: [checkoutTickets, returnTickets], text: "Before you pay for an order or cancel one, say which it is and get a yes."}
  - {never: returnTickets, when: {delivery: mail, status: paid}, text: Never cancel a paid order that is delivered by mail. The paper tickets must come back first.}
  - {after: holdTickets, tell: total, text: "After holding tickets, give the total."}

knowledge:
  what does will call mean: It means that you collect your tickets at the venue.
  what's a matinee: It is a performance in the afternoon.
  what is general admission: Seats are not assigned, so you choose a place when you arrive.
  what's an understudy: It is a performer who learns a role in order to stand in if needed.
