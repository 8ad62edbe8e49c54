"""Builds one household. No name of a thing is part of another's, so a mention has one reading."""

# Each room's floor area in square metres.
AREAS = {
    "kitchen": 17, "living room": 31, "dining room": 19, "study": 11, "main bedroom": 22, "guest room": 13,
    "nursery": 9, "hallway": 12, "basement": 38, "attic": 26, "sunroom": 14, "playroom": 16,
}
ROOMS = list(AREAS)

LIGHTS = [
    "reading lamp", "desk lamp", "corner lamp", "arc lamp", "tripod lamp", "brass lamp", "glass lamp", "paper lantern", "wall sconce",
    "chandelier", "pendant light", "shelf light", "picture light", "mirror light", "window light", "alcove light", "track light",
    "ceiling spot", "uplighter", "LED strip", "salt lamp", "globe lamp", "copper lamp", "night light", "bookcase light", "cabinet light",
    "wicker lamp", "marble lamp", "ring light", "bamboo lamp", "dome light", "clip lamp", "linen lamp", "ceramic lamp", "cube lamp", "neon sign",
]

DOORS = {"front door": "hallway", "back door": "kitchen", "patio door": "sunroom", "cellar hatch": "basement", "balcony door": "main bedroom", "side door": "dining room"}

# Each appliance's room, whether it can be started remotely, and its daily use in hundredths of a kWh.
APPLIANCES = {
    "dishwasher": ("kitchen", True, 80, 260),
    "washing machine": ("basement", True, 50, 240),
    "tumble dryer": ("basement", True, 120, 480),
    "water heater": ("attic", True, 250, 900),
    "dehumidifier": ("basement", True, 90, 520),
    "air purifier": ("nursery", True, 20, 130),
    "bread maker": ("kitchen", True, 25, 95),
    "robot vacuum": ("hallway", True, 11, 60),
    "freezer": ("basement", False, 60, 170),
    "oven": ("kitchen", False, 70, 420),
    "television": ("living room", False, 15, 140),
}

WATTS = {
    "dishwasher": 1850, "washing machine": 2150, "tumble dryer": 2450, "water heater": 2950, "dehumidifier": 430, "air purifier": 65,
    "bread maker": 570, "robot vacuum": 45, "freezer": 135, "oven": 3350, "television": 115,
}

ROUTINES = ["Cosy Glow", "Quiet House", "Welcome Home", "Focus Mode", "Movie Mode", "Tidy Up", "Yoga Break", "Piano Practice", "Homework Club", "Plant Care", "Away Mode", "Soft Amber"]

# Each item's aisle, and its usual price in cents.
ITEMS = {
    "oat milk": ("drinks", 380), "coffee beans": ("drinks", 1250), "green tea": ("drinks", 520), "orange juice": ("drinks", 470),
    "sparkling water": ("drinks", 640), "cocoa": ("drinks", 560), "basmati rice": ("pantry", 610), "spaghetti": ("pantry", 270),
    "granola": ("pantry", 590), "lentils": ("pantry", 310), "crackers": ("pantry", 350), "almonds": ("pantry", 880),
    "flour": ("pantry", 330), "raisins": ("pantry", 410), "laundry pods": ("cleaning", 1490), "sponges": ("cleaning", 360),
    "trash bags": ("cleaning", 820), "paper towels": ("cleaning", 970), "dust cloths": ("cleaning", 540), "toothpaste": ("bathroom", 450),
    "hand soap": ("bathroom", 390), "tissues": ("bathroom", 580), "cotton pads": ("bathroom", 290), "cat litter": ("pets", 1320),
    "dog treats": ("pets", 760), "bird seed": ("pets", 690),
}

BRANDS = ["Fernway", "Aldbrook", "Norvale", "Tansley", "Quillon", "Marlowe", "Brightwick", "Ostera", "Pellam", "Wrenfield"]

POLICY = """You run a household's smart home and its grocery account. Do what is asked without asking for confirmation, and change nothing else. If a request leaves out something that you need, ask for it; do not guess. Temperatures are in °C.

If a request cannot be met, say so, and do nothing in its place:
- For a temperature above a thermostat's limit, give the limit.
- For a product that is out of stock, give its restock date.
- For an order that has already shipped, give its delivery date.

After you place an order, give its number and total. Answer with what was asked for, and leave out the other things that you looked at.

Floor areas in m²: %s.
Rated power in watts: %s.""" % tuple([", ".join(["%s %d" % pair for pair in table.items()]) for table in [AREAS, WATTS]])

def by_id(records):
    return {r["id"]: r for r in records}

def decimals(rand, low, high, count, scale):
    """Returns distinct numbers that are never whole, so that none is mistaken for a setting or a count."""
    return [n / scale for n in rand.sample([n for n in range(low, high) if n % 10], count)]

def rooms(rand):
    temperatures, humidities = decimals(rand, 152, 238, len(ROOMS), 10), rand.sample(range(33, 70), len(ROOMS))
    return by_id([
        {"id": "RM%d" % (11 + i), "name": name, "temperature": temperatures[i], "humidity": humidities[i], "target": rand.int(16, 22), "max_target": rand.int(23, 27)}
        for i, name in enumerate(ROOMS)
    ])

def devices(rand):
    levels = rand.sample([n for n in range(28, 99) if n % 5], len(LIGHTS))
    found = [
        {"name": name, "type": "light", "room": ROOMS[i % len(ROOMS)], "on": rand.chance(0.6), "brightness": levels[i]}
        for i, name in enumerate(rand.sample(LIGHTS, len(LIGHTS)))
    ]
    unlocked = rand.sample(list(DOORS), rand.int(2, 3))
    found += [{"name": name, "type": "lock", "room": room, "locked": name not in unlocked} for name, room in DOORS.items()]
    found += [{"name": name, "type": "appliance", "room": a[0], "remote_start": a[1]} for name, a in APPLIANCES.items()]
    return by_id([{"id": "DV%d" % n} | d for n, d in zip(rand.sample(range(100, 1000), len(found)), found)])

def routines(rand):
    minutes = rand.sample([m for m in range(7 * 60, 22 * 60, 5) if m % 15], len(ROUTINES))
    return by_id([
        {
            "id": "RT%d" % (41 + i),
            "name": name,
            "time": add_minutes("00:00", minutes[i]),
            "enabled": True,
            "actions": [{"light": light, "brightness": 5 * rand.int(3, 20)} for light in rand.sample(LIGHTS, rand.int(2, 3))],
        }
        for i, name in enumerate(ROUTINES)
    ])

def products(rand, today):
    found = []
    for item, (aisle, cents) in ITEMS.items():
        prices, ratings = rand.sample(range(cents * 7 // 100, cents * 14 // 100), 4), decimals(rand, 31, 50, 4, 10)
        for i, brand in enumerate(rand.sample(BRANDS, 4)):
            product = {"name": brand + " " + item, "brand": brand, "item": item, "aisle": aisle, "price": (prices[i] * 10 + 9) / 100, "rating": ratings[i], "in_stock": True}
            if rand.chance(0.12):
                product |= {"in_stock": False, "restock_date": add_days(today, rand.int(16, 45))}
            found.append(product)
    return by_id([{"id": "PR%d" % n} | p for n, p in zip(rand.sample(range(1000, 4000), len(found)), found)])

def orders(rand, today, stock):
    found = []
    for i, product in enumerate(rand.sample(stock, 48)):
        status, days = ("pending", rand.int(3, 14)) if i < 24 else ("shipped", rand.int(1, 2)) if i < 30 else ("delivered", -rand.int(1, 60))
        quantity = rand.int(2, 6)
        found.append({
            "id": "OR%d" % (rand.int(1000, 9999) * 100 + i),
            "product": product["name"],
            "quantity": quantity,
            "total": round(product["price"] * quantity, 2),
            "status": status,
            "delivery_date": add_days(today, days),
        })
    return by_id(found)

def meter(rand, today):
    def kwh(low, high):
        n = rand.int(low, high)
        return (n if n % 10 else n + 1) / 100

    dates = [add_days(today, -n) for n in range(1, 15)]
    return {date: {"date": date, "kwh": {name: kwh(a[2], a[3]) for name, a in APPLIANCES.items()}} for date in dates}

def tariffs(rand, today):
    found = {}
    for n in range(1, 15):
        # One hour is clearly the cheapest: at night, or around a sunny midday.
        cheapest = rand.choice([1, 2, 3, 4, 5, 6, 10, 11, 13, 14, 15, 22, 23])
        cents = [rand.int(61, 119) if hour == cheapest else rand.int(280, 420) if hour in range(17, 21) else rand.int(130, 270) for hour in range(24)]
        date = add_days(today, n)
        found[date] = {"date": date, "cents_per_kwh": {add_minutes("00:00", 60 * hour): c / 10 for hour, c in enumerate(cents)}}
    return found

def world(rand):
    # No date that the user names is in another year than today.
    today = add_days("%d-01-16" % rand.int(2025, 2027), rand.int(0, 300))
    store = products(rand, today)
    stock = list(store.values())
    starters = [name for name, a in APPLIANCES.items() if a[1]]
    return {
        "clock": today + " " + add_minutes("08:00", rand.int(0, 12 * 60)),
        "policy": POLICY,
        "tables": {
            "rooms": rooms(rand),
            "devices": devices(rand),
            "routines": routines(rand),
            "runs": by_id([
                {"id": "RN%d" % (rand.int(10000, 99999) * 10 + i), "appliance": name, "date": add_days(today, rand.int(1, 14)), "time": add_minutes("06:00", 30 * rand.int(0, 30))}
                for i, name in enumerate(starters)
            ]),
            "products": store,
            "shopping_list": by_id([{"id": p["id"], "product": p["name"], "quantity": rand.int(1, 5)} for p in rand.sample(stock, 8)]),
            "orders": orders(rand, today, stock),
            "meter": meter(rand, today),
            "tariffs": tariffs(rand, today),
        },
    }
