"""A plant shop: its world, the things that people point back at, and its tasks."""

NAMES = ["fern", "ivy", "hosta", "begonia", "lavender", "geranium", "jasmine", "fuchsia", "peony", "dahlia"]

def world(rand):
    prices = rand.sample(range(21, 60), len(NAMES))
    return {
        "clock": add_days("2026-03-02", rand.int(0, 200)) + " 10:00",
        "policy": "You work for a plant shop. Act without asking for confirmation, and ask only for what is missing.",
        "tables": {
            "plants": {name: {"name": name, "price": prices[i] + 0.75, "light": "shade" if i < 4 else "sun"} for i, name in enumerate(NAMES)},
            "orders": {},
        },
    }

pack(format = 1, world = world)

kind(
    "plant",
    table = "plants",
    field = "name",
    say = "the {}",
    vague = ["one of your plants"],
    hedge = ["It's a green, leafy one."],
    compare = {"price": ["cheaper", "pricier"]},
)

kind(
    "date",
    values = lambda db: [add_days(db.today, n) for n in range(2, 15)],
    vague = ["a certain day"],
    hedge = ["Some time in the next two weeks."],
    cues = ["when", "day"],
)

def price(t, db):
    plant = t.pick("plant")
    t.call("get_plant", name = plant["name"])
    t.show("plant", plant, price = plant["price"])
    t.answer("It costs %s." % money(plant["price"]), rivals = NAMES)
    t.detour()
    t.call("list_plants")

template(
    price,
    "single",
    "question about prices",
    say = ["How much is {plant}? No need for alternatives.", "Just tell me the price of {plant}."],
    follow = ["And how much does {plant:it} cost? Just that one."],
)

def prices(t, db):
    plants = t.pick("plants", count = 2)
    for plant in plants:
        t.call("get_plant", name = plant["name"])
        t.show("plant", plant, price = plant["price"])
    t.answer("They cost %s." % spell([money(p["price"]) for p in plants]), rivals = NAMES)

template(prices, "parallel", "question about prices", say = ["What do {plants} cost? Just those two."])

def order(t, db):
    plant, date = t.pick("plant"), t.pick("date")
    t.call("order_plant", name = plant["name"], date = date)
    t.answer("Your %s arrives on %s." % (plant["name"], spell(date)))

template(
    order,
    "single",
    "order",
    say = ["Please deliver {plant} on {date}.", "I'd like {plant}, to arrive on {date}."],
    follow = ["I'll take {plant:it}, for delivery on {date}.", "Then send me one on {date}."],
    again = ["Send me {plant} as well."],
)

def order_cheapest(t, db):
    light, date = t.pick("light", ["sun", "shade"]), t.pick("date")
    found = t.call("list_plants", light = light)
    cheapest = min(found["plants"], key = lambda p: p["price"])
    t.call("order_plant", found, name = cheapest["name"], date = date)
    t.answer("I ordered the %s." % cheapest["name"])

template(order_cheapest, "sequential", "order", muddles = "plant", say = ["Send me your cheapest plant for {light} on {date}."])

def reminder(t, db):
    date, days = t.pick("date"), t.pick("days", range(16, 40))
    t.answer("That's %s." % spell(add_days(date, days)), states = add_days(date, days))

template(
    reminder,
    "chat",
    "question about repotting",
    muddles = "date",
    say = ["If I repot {days} days after {date}, what date is that?"],
    follow = ["And if I repot {days} days later, what date is that?"],
)
