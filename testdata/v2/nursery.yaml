# A domain declares an API, and wildgym composes tasks over it. The format is in docs/domains.md.
version: 1
domain: nursery
policy: You help a customer of a plant nursery.

entities:
  plant:
    name: name # the field by which people name one
    known_as: "the {}"
    fields:
      name: {pattern: "{Dwarf|Silver|Golden|Alpine} {Fern|Ivy|Maple|Sage|Aloe}"}
      light: {values: [shade, sun], phrase: "for {}", called: light requirement}
      price: {type: money, min: 5, max: 60, least: cheapest, most: most expensive, ask: "how much is {}"}
  order:
    mine: true # "my order"
    id: "OR-####"
    count: 7
    fields:
      plant_id: {ref: plant, phrase: "for {}"}
      date: {type: date, min: 1, max: 14, called: delivery date, phrase: "for delivery on {}", change: "move {} to {value}"}
      total: {type: money, from: $plant_id.price + 6, sums: true}
      status: {values: [open, open, shipped], adjective: true}

tools:
  find_plants: {search: plant, description: Finds plants in the catalog., params: [name, light]}
  list_orders: {search: order, description: Lists the customer's orders., params: [status]}
  place_order:
    create: order
    description: Orders one plant.
    say: ["order {plant_id}", "place an order"]
    params: [plant_id, date]
    set: {status: open}
  move_order: {update: order, description: Changes an open order's delivery date., params: [date], needs: {status: open}}
  cancel_order: {delete: order, description: Cancels an open order., needs: {status: open}, say: "cancel {}"}
  get_frost_risk:
    lookup: frost forecast
    description: Forecasts one night in a city.
    params: {city: {draw: city, phrase: "in {}"}, date: {type: date, min: 0, max: 9, phrase: "on {}"}}
    returns: {low: {min: 2, max: 14, unit: °C, called: overnight low, ask: how cold will it get}}

rules:
  - {confirm: cancel_order, text: Get the customer's yes before you cancel an order.}
  - {after: place_order, tell: total, text: "After you place an order, give its total."}
  - {after: move_order, judge: It says that the courier will text on the day., example: The courier will text you on the day., text: "After you move an order, say that the courier will text on the day."}

knowledge:
  what's a perennial: It is a plant that lives for more than two years.
