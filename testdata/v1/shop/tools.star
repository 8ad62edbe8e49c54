"""The API that the agent sees."""

def get_plant(db, name):
    return (db.find("plants", name = name) or refuse("We do not sell %s." % name))[0]

tool(get_plant, "Get a plant's price and the light that it needs.", name = param.string("The plant's name."))

def list_plants(db, light = None):
    return {"plants": db.find("plants", light = light)}

tool(list_plants, "List the plants on sale.", light = param.string("Only plants for this light.", enum = ["sun", "shade"]))

def order_plant(db, name, date, quantity = 1):
    plant = get_plant(db, name)
    if date <= db.today:
        refuse("The first day for delivery is %s." % add_days(db.today, 1))
    id = db.new_id("orders", "OR", plant["name"], date)
    return db.put("orders", id, {"id": id, "plant": plant["name"], "date": date, "quantity": quantity})

tool(
    order_plant,
    "Order a plant for delivery.",
    name = param.string("The plant's name."),
    date = param.date("The day of delivery."),
    quantity = param.integer("How many.", minimum = 1, maximum = 20),
)
