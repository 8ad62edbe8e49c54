version: 1
domain: nursery
clock: 2026-03-12 09:30:00
entities:
  plant:
    name: name
    records: [{id: P1, name: Dwarf Fern, price: 12}, {id: P2, name: Silver Ivy, price: 45}, {id: P3, name: Alpine Sage, price: 30}]
    fields: {name: text, price: money}
  order:
    mine: true
    records: [{id: OR-1001, plant_id: P1, pots: 4}, {id: OR-1002, plant_id: P2, pots: 7}, {id: OR-1003, plant_id: P3, pots: 1}]
    fields: {plant_id: {ref: plant, phrase: "for {}"}, pots: {min: 1, max: 9}}
tools:
  find_plants: {search: plant, params: [name]}
  list_orders: {search: order}
  quote:
    lookup: delivery quote
    params: {plant_id: {ref: plant, phrase: "for {}"}, km: {min: 2, max: 80, unit: km, phrase: "over {}"}}
    returns: {fee: money}
    script: |
      def run(db, args):
          price = db.get("plant", args["plant_id"])["price"]
          return {"fee": args["km"] * (0.2 if price > 40 else 0.5)}
  split_order:
    action: order
    say: "split {} in half"
    script: |
      def run(db, args, record):
          half = record["pots"] // 2 or refuse("One pot cannot be split.")
          id = db.new_id("order", "OR-", record["id"])
          db.put("order", id, dict(record, id = id, pots = half))
          db.update("order", record["id"], pots = record["pots"] - half)
  opening_hours:
    script: |
      def run(db, args):
          return "Open until 18:00 on " + db.today
