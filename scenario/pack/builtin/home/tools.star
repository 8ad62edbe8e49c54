"""The API of a smart home: rooms and devices, routines, a grocery store and the energy meter."""

PAGE_SIZE = 10
MIN_TEMPERATURE = 10
DAYS_AHEAD = 14

def lookup(db, table, key, noun, hint):
    """Returns the record with this id or name."""
    key = key.strip()
    record = db.get(table, key.upper())
    if record:
        return record
    name = key.lower().removeprefix("the ").removesuffix(" routine")
    named = db.find(table, name = name)
    return named[0] if named else refuse("There is no %s with the name or id \"%s\". %s" % (noun, key[:60], hint))

def a_room(db, key):
    return lookup(db, "rooms", key, "room", "list_rooms shows them all.")

def a_device(db, key, type = None):
    device = lookup(db, "devices", key, type or "device", "list_devices shows them all.")
    if type and device["type"] != type:
        refuse("The %s is of the type %s, not %s." % (device["name"], device["type"], type))
    return device

def a_routine(db, key):
    return lookup(db, "routines", key, "routine", "list_routines shows them all.")

def a_product(db, key):
    return lookup(db, "products", key, "product", "Give its full name with the brand, or use search_products.")

def an_order(db, order_id):
    return db.get("orders", order_id.strip().lstrip("#").upper()) or refuse("There is no order with this id.")

def paged(records, page, fields):
    pages = max(1, (len(records) + PAGE_SIZE - 1) // PAGE_SIZE)
    if page > pages:
        refuse("`page` is beyond the last one, which is %d." % pages)
    shown = records[(page - 1) * PAGE_SIZE:page * PAGE_SIZE]
    return {"results": [{f: r[f] for f in fields if f in r} for r in shown], "total": len(records), "page": page, "pages": pages}

def check_ahead(db, date):
    if days_between(db.today, date) not in range(1, DAYS_AHEAD + 1):
        refuse("The day must be from %s to %s." % (add_days(db.today, 1), add_days(db.today, DAYS_AHEAD)))

PAGE = param.integer("The page of results, from 1.", minimum = 1)
ROOM = param.string("The room's name or id.")
ROUTINE = param.string("The routine's name or id.")
PRODUCT = param.string("The product's id, or its full name with the brand.")
APPLIANCE = param.string("The appliance's name or id.")
ORDER_ID = param.string("The order's id, such as OR123456.")

# Rooms and devices

def list_rooms(db):
    return [{"id": r["id"], "name": r["name"], "temperature": r["temperature"]} for r in db.all("rooms")]

tool(list_rooms, "Lists every room with its present temperature in °C.")

def get_room(db, room):
    return a_room(db, room)

tool(get_room, "Gets a room's present temperature in °C, its humidity in percent, and its thermostat's target and limit.", room = ROOM)

def set_thermostat(db, room, temperature):
    found = a_room(db, room)
    if temperature < MIN_TEMPERATURE:
        refuse("A thermostat cannot go below %d °C." % MIN_TEMPERATURE)
    if temperature > found["max_target"]:
        refuse("The thermostat in the %s is limited to %d °C." % (found["name"], found["max_target"]))
    db.update("rooms", found["id"], target = temperature)
    return {"room": found["name"], "target": temperature}

tool(set_thermostat, "Sets the temperature that a room is heated to.", room = ROOM, temperature = param.number("The target in °C."))

def list_devices(db, room = None, type = None, page = 1):
    found = db.find("devices", room = a_room(db, room)["name"] if room else None, type = type)
    return paged(found, page, ["id", "name", "type", "room", "on", "brightness", "locked"])

tool(
    list_devices,
    "Lists devices with their state, ten to a page.",
    room = param.string("Only those in this room, by name or id."),
    type = param.string("Only those of this type.", enum = ["light", "lock", "appliance"]),
    page = PAGE,
)

def get_device(db, device):
    return a_device(db, device)

tool(get_device, "Gets the state and details of one light, lock or appliance.", device = param.string("The device's name or id."))

def set_light(db, light, on = None, brightness = None):
    found = a_device(db, light, "light")
    if on == None and brightness == None:
        refuse("Give `on`, `brightness` or both.")
    if on == False or brightness == 0:
        return db.update("devices", found["id"], on = False)
    return db.update("devices", found["id"], on = True, brightness = brightness or found["brightness"])

tool(
    set_light,
    "Switches or dims one light. Setting its brightness also switches it on.",
    light = param.string("The light's name or id."),
    on = param.boolean("True to switch it on, false to switch it off."),
    brightness = param.integer("In percent.", minimum = 0, maximum = 100),
)

def switch_room_lights(db, room, on):
    name = a_room(db, room)["name"]
    switched = [db.update("devices", d["id"], on = on)["name"] for d in db.find("devices", room = name, type = "light") if d["on"] != on]
    return {"room": name, "on": on, "switched": switched}

tool(switch_room_lights, "Switches every light in a room on or off.", room = ROOM, on = param.boolean("True for on, false for off."))

def set_lock(db, door, locked):
    return db.update("devices", a_device(db, door, "lock")["id"], locked = locked)

tool(set_lock, "Locks or unlocks a door.", door = param.string("The lock's name or id."), locked = param.boolean("True to lock, false to unlock."))

def schedule_run(db, appliance, date, time):
    found = a_device(db, appliance, "appliance")
    if not found["remote_start"]:
        refuse("The %s cannot be started remotely." % found["name"])
    check_ahead(db, date)
    for run in db.find("runs", appliance = found["name"], date = date):
        refuse("The %s already has run %s on that day, at %s. It can have one a day." % (found["name"], run["id"], run["time"]))
    id = db.new_id("runs", "RN", found["name"], date)
    return db.put("runs", id, {"id": id, "appliance": found["name"], "date": date, "time": time})

tool(
    schedule_run,
    "Schedules an appliance to start once, from tomorrow to 14 days ahead.",
    appliance = APPLIANCE,
    date = param.date("The day to start it."),
    time = param.time("The time to start it."),
)

def list_runs(db, date = None):
    return db.find("runs", date = date)

tool(list_runs, "Lists the appliances' scheduled runs.", date = param.date("Only those on this day."))

def cancel_run(db, run_id):
    run = db.get("runs", run_id) or refuse("There is no scheduled run with this id.")
    db.delete("runs", run_id)
    return {"cancelled": run}

tool(cancel_run, "Cancels an appliance's scheduled run.", run_id = param.string("The run's id, such as RN123456."))

# Routines

def list_routines(db):
    return [{f: r[f] for f in ["id", "name", "time", "enabled"]} for r in db.all("routines")]

tool(list_routines, "Lists the daily lighting routines, with their start times.")

def get_routine(db, routine):
    return a_routine(db, routine)

tool(get_routine, "Gets a routine's start time, and the lights that it sets.", routine = ROUTINE)

def update_routine(db, routine, time = None, enabled = None):
    found = a_routine(db, routine)
    if time == None and enabled == None:
        refuse("Give `time`, `enabled` or both.")
    return db.update("routines", found["id"], time = time or found["time"], enabled = found["enabled"] if enabled == None else enabled)

tool(
    update_routine,
    "Changes a routine's daily start time, or pauses or resumes it.",
    routine = ROUTINE,
    time = param.time("The new start time."),
    enabled = param.boolean("False to pause it, true to resume it."),
)

def run_routine(db, routine):
    found = a_routine(db, routine)
    for action in found["actions"]:
        set_light(db, action["light"], brightness = action["brightness"])
    return {"ran": found["name"], "actions": found["actions"]}

tool(run_routine, "Runs a routine right now, even a paused one. Its schedule stays as it is.", routine = ROUTINE)

# Shopping

def search_products(db, query = None, aisle = None, page = 1):
    words = (query or "").lower().split()

    # A query that is just an item's name is the common case, and has an index.
    found = db.find("products", item = " ".join(words), aisle = aisle) if words else []
    if not found:
        found = db.find("products", aisle = aisle)
        for word in set(words):
            found = [p for p in found if word in p["name"].lower()]
    return paged(found, page, ["id", "name", "price", "rating", "in_stock"])

tool(
    search_products,
    "Searches the grocery store, ten products to a page. Prices are in dollars a pack.",
    query = param.string("Words that must all be in the product's name."),
    aisle = param.string("Only products of this aisle.", enum = ["pantry", "drinks", "cleaning", "bathroom", "pets"]),
    page = PAGE,
)

def get_product(db, product):
    return a_product(db, product)

tool(get_product, "Gets a product's price in dollars a pack, its rating out of 5, and whether it is in stock.", product = PRODUCT)

def get_shopping_list(db):
    return db.all("shopping_list")

tool(get_shopping_list, "Shows the shopping list, which is a reminder and orders nothing.")

def set_list_item(db, product, quantity):
    found = a_product(db, product)
    if quantity > 0:
        return db.put("shopping_list", found["id"], {"id": found["id"], "product": found["name"], "quantity": quantity})
    if not db.get("shopping_list", found["id"]):
        refuse("%s is not on the shopping list." % found["name"])
    db.delete("shopping_list", found["id"])
    return {"removed": found["name"]}

tool(
    set_list_item,
    "Puts a product on the shopping list, changes how many packs of it are there, or takes it off.",
    product = PRODUCT,
    quantity = param.integer("How many packs the list should show; 0 takes it off.", minimum = 0, maximum = 24),
)

def place_order(db, product, quantity, delivery_date):
    found = a_product(db, product)
    if not found["in_stock"]:
        refuse("%s is out of stock, and cannot be ordered until %s." % (found["name"], found["restock_date"]))
    check_ahead(db, delivery_date)
    id = db.new_id("orders", "OR", found["id"], delivery_date)
    return db.put("orders", id, {
        "id": id,
        "product": found["name"],
        "quantity": quantity,
        "total": round(found["price"] * quantity, 2),
        "status": "pending",
        "delivery_date": delivery_date,
    })

tool(
    place_order,
    "Orders a product for delivery, on the household's account.",
    product = PRODUCT,
    quantity = param.integer("The number of packs.", minimum = 1, maximum = 24),
    delivery_date = param.date("From tomorrow to 14 days ahead."),
)

def list_orders(db, status = None, delivery_date = None, page = 1):
    return paged(db.find("orders", status = status, delivery_date = delivery_date), page, ["id", "product", "quantity", "total", "status", "delivery_date"])

tool(
    list_orders,
    "Lists the household's orders, ten to a page.",
    status = param.string("Only those with this status.", enum = ["pending", "shipped", "delivered", "cancelled"]),
    delivery_date = param.date("Only those delivered or due on this day."),
    page = PAGE,
)

def get_order(db, order_id):
    return an_order(db, order_id)

tool(get_order, "Gets an order's product, total in dollars, status and delivery date.", order_id = ORDER_ID)

def a_pending_order(db, order_id):
    order = an_order(db, order_id)
    if order["status"] != "pending":
        refuse("Only a pending order can be changed. %s is %s, with the delivery date %s." % (order["id"], order["status"], order["delivery_date"]))
    return order

def cancel_order(db, order_id):
    return db.update("orders", a_pending_order(db, order_id)["id"], status = "cancelled")

tool(cancel_order, "Cancels an order that is still pending.", order_id = ORDER_ID)

def reschedule_order(db, order_id, delivery_date):
    order = a_pending_order(db, order_id)
    check_ahead(db, delivery_date)
    return db.update("orders", order["id"], delivery_date = delivery_date, rescheduled = True)

tool(reschedule_order, "Moves a pending order's delivery to another day.", order_id = ORDER_ID, delivery_date = param.date("From tomorrow to 14 days ahead."))

# Energy

def readings(db, date):
    return db.get("meter", date) or refuse("The meter has readings from %s to %s." % (add_days(db.today, -14), add_days(db.today, -1)))

def get_energy_use(db, appliance, date):
    name = a_device(db, appliance, "appliance")["name"]
    return {"appliance": name, "date": date, "kwh": readings(db, date)["kwh"][name]}

tool(get_energy_use, "Gets the kWh that one appliance used on a day.", appliance = APPLIANCE, date = param.date("One of the last 14 days, before today."))

def get_energy_report(db, date):
    return readings(db, date)

tool(get_energy_report, "Gets the kWh that each appliance used on a day.", date = param.date("One of the last 14 days, before today."))

def get_tariff(db, date):
    check_ahead(db, date)
    return db.get("tariffs", date)

tool(get_tariff, "Gets the price of electricity for each hour of a coming day, in cents a kWh.", date = param.date("From tomorrow to 14 days ahead."))
