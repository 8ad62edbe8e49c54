version: 1
domain: dining
policy: You are the concierge in Forkful, an app for restaurant tables and takeout. The diner is signed in.
style: {list: businesses, paging: offset, total: total, page_size: 8, errors: plain}

entities:
  restaurant:
    id: {field: restaurantId, type: integer, pattern: "#####"}
    name: name
    count: 12
    records:
      - {name: Trattoria Fosca, cuisine: italian}
      - {name: Nonna's Porch, cuisine: italian}
      - {name: Osteria Lume, cuisine: italian}
      - {name: Lotus Raft, cuisine: thai}
      - {name: Basil Monsoon, cuisine: thai}
      - {name: Little Mortar, cuisine: thai}
      - {name: Casa Pitaya, cuisine: mexican}
      - {name: Comal Azul, cuisine: mexican}
      - {name: Tres Nopales, cuisine: mexican}
      - {name: Paper Crane, cuisine: japanese}
      - {name: Yuzu Counter, cuisine: japanese}
      - {name: Kumo Kitchen, cuisine: japanese}
      - {name: Saffron Stair, cuisine: indian}
      - {name: Tiffin Yard, cuisine: indian}
    fields:
      name: text
      cuisine: {values: [italian, thai, mexican, japanese, indian], adjective: true, words: {italian: Italian, thai: Thai, mexican: Mexican, japanese: Japanese, indian: Indian}, ask: ["what kind of food does {} serve"]}
      neighborhood: {type: text, values: [Midtown, Harborside, Old Market, Westgate], kind: neighborhood, path: location.neighborhood, phrase: "in {}", ask: ["what part of town is {} in"]}
      rating: {min: 3.2, max: 4.9, unit: stars, most: [best-rated, top-rated], least: worst-rated, ask: ["how is {} rated"]}
      averageCheck: {type: money, min: 16, max: 85, called: price per person, least: cheapest, most: priciest, ask: ["how much is {} per person"]}
      closesAt: {type: time, min: 21, max: 23, called: closing time, ask: ["how late is {} open"]}
  reservation:
    called: [dinner reservation, reservation]
    mine: true
    id: {field: confirmationCode, pattern: "??##??"}
    count: 6
    fields:
      restaurantId: {ref: restaurant, phrase: "at {}", ask: ["where is {}"]}
      date: {type: date, min: 1, max: 20, phrase: "on {}", least: next, ask: ["what day is {}"], change: ["move {} to {value}"]}
      time: {type: time, min: 17, max: 20, step: 15, phrase: "at {}", ask: ["what time is {}"], change: ["move {} to {value}"]}
      partySize: {min: 2, max: 9, unit: people, phrase: "for {}", most: biggest, ask: ["how many people is {} for"], change: ["change {} to {value}"]}
  takeout:
    called: takeout order
    mine: true
    id: {field: orderNumber, pattern: "F-######"}
    count: 9
    fields:
      restaurantId: {ref: restaurant, phrase: "from {}", ask: ["where was {} from"]}
      status: {values: [placed, delivered, delivered], adjective: true, words: {placed: pending}}
      orderedOn: {type: date, min: -30, max: -1, called: date, phrase: "placed on {}", most: latest, ask: ["when did I place {}"], cases: [{when: {status: placed}, min: 0, max: 0}]}
      subtotal: {type: money, min: 14, max: 92, step: 0.05, sums: true, least: cheapest, most: most expensive, ask: ["how much was {}"]}
      tip: {type: money, values: [0, 0, 2, 3], sums: true, ask: ["what did I tip on {}"]}
  review:
    mine: true
    id: {field: reviewId, pattern: "rv######"}
    count: 4
    fields:
      restaurantId: {ref: restaurant, unique: true, phrase: "for {}", ask: ["which place is {} about"]}
      stars: {min: 2, max: 5, called: rating, unit: stars, phrase: "with {}", ask: ["how many stars did I give in {}"], change: ["change {} to {value}"]}

tools:
  findRestaurants: {search: restaurant, description: Find restaurants., params: {term: name, cuisine: , neighborhood: , minRating: {field: rating, match: min}}, show: [name, cuisine, neighborhood, rating]}
  restaurantDetails: {get: restaurant, description: Prices and hours of a restaurant.}
  myTables: {search: reservation, description: The diner's upcoming reservations., params: [restaurantId, date], order: date, style: {list: reservations, paging: none}}
  reserveTable: {create: reservation, description: Reserve a table., say: ["book a table", "get me a table", "make a reservation"], params: [restaurantId, partySize, date, time]}
  modifyTable: {update: reservation, description: Modify a reservation., params: [date, time, partySize]}
  releaseTable: {delete: reservation, description: Cancel a reservation., say: ["cancel {}", "call off {}"]}
  myTakeout: {search: takeout, description: "The diner's takeout orders, newest first.", params: [restaurantId, status], order: -orderedOn, style: {list: orders}}
  cancelTakeout: {delete: takeout, description: Cancel a takeout order before it is delivered., say: ["cancel {}"], needs: {status: placed}, refusal: That order was already delivered.}
  tipCourier:
    action: takeout
    description: Add to the tip on a delivered order.
    say: ["add a tip to {}", "add a {amount} tip to {}"]
    params: {amount: {type: money, min: 2, max: 10, phrase: "of {}"}}
    needs: {status: delivered}
    add: {tip: $amount}
  myReviews: {search: review, description: The diner's star ratings., params: [restaurantId], style: {list: reviews, paging: none}}
  postReview: {create: review, description: Rate a restaurant from 1 to 5 stars., say: ["give {restaurantId} {stars}", "rate {restaurantId}"], params: [restaurantId, stars]}
  editReview: {update: review, description: Change a rating., params: {stars: {required: true}}}
  parkingNearby:
    lookup: parking situation
    description: Garage prices and free spaces in a neighborhood.
    params: {neighborhood: {type: text, values: [Midtown, Harborside, Old Market, Westgate], kind: neighborhood, phrase: "in {}"}}
    returns:
      hourlyRate: {type: money, min: 2, max: 9, step: 0.5, called: hourly parking rate, ask: ["how much is parking in {neighborhood}"]}
      freeSpaces: {min: 4, max: 160, called: number of open parking spaces}

rules:
  - {confirm: releaseTable, text: Tell the diner which reservation you would cancel and get a yes first.}
  - never: modifyTable
    when: {restaurantId.cuisine: japanese}
    text: Our Japanese restaurants take changes only by phone, so never modify a reservation at one.
  - {after: reserveTable, tell: confirmationCode, text: Give the confirmation code of each new reservation.}

knowledge:
  what does omakase mean: It means that the chef chooses the dishes.
  what's a corkage fee: It is what a restaurant charges for serving wine that you bring.
  what does prix fixe mean: It is a set menu at a fixed price.
  what does al dente mean: It means cooked so that it is still firm to the bite.
