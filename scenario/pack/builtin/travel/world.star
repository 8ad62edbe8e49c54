"""Draws the agency's cities, timetable, hotels, weather and one customer's account."""

load("tools.star", "AMENITIES", "FORECAST_DAYS", "fare")

# Name, country, hours ahead of UTC, and a usual high in degrees Celsius.
CITIES = [
    ("Lisbon", "Portugal", 0, 21), ("Dublin", "Ireland", 0, 13), ("Madrid", "Spain", 1, 22), ("Rome", "Italy", 1, 21),
    ("Vienna", "Austria", 1, 16), ("Oslo", "Norway", 1, 11), ("Prague", "Czechia", 1, 14), ("Athens", "Greece", 2, 23),
    ("Helsinki", "Finland", 2, 10), ("Cairo", "Egypt", 2, 28), ("Istanbul", "Türkiye", 3, 19), ("Nairobi", "Kenya", 3, 25),
    ("Dubai", "United Arab Emirates", 4, 32), ("Bangkok", "Thailand", 7, 32), ("Seoul", "South Korea", 9, 17), ("Tokyo", "Japan", 9, 20),
    ("Toronto", "Canada", -5, 13), ("Lima", "Peru", -5, 22), ("Chicago", "United States", -6, 15), ("Denver", "United States", -7, 18),
]
AIRLINES = [("NV", "Northvane Air"), ("QL", "Quill Airways"), ("ZB", "Zephyr Blue"), ("HK", "Harkaway Air"), ("TW", "Tailwise")]

# Each hotel has a first word of its own, so that no name is part of another.
HOTEL_WORDS = """Alder Amber Ashby Aspen Bellamy Birch Bramble Calloway Cedar Clover Cobalt Copper Coral Cypress Dorset Dunmore Elm Ember
Fable Falcon Fenwick Garnet Gable Halcyon Hazel Heron Indigo Ivory Jasper Juniper Kestrel Lantern Larch Laurel Linden Magnolia Maple
Marlow Meridian Mulberry Nettle Oakley Onyx Orchid Osprey Pembroke Poplar Quince Redwood Rowan Saffron Sorrel Sterling Tamarind
Thistle Topaz Verbena Walnut Willow Wren""".split()
HOTEL_SORTS = ["Hotel", "Inn", "Suites", "Lodge", "Court", "House"]
OUTINGS = {
    "indoor": ["Cooking Class", "Pottery Workshop", "Gallery Tour", "Chocolate Tasting", "Science Museum Visit", "Jazz Evening"],
    "outdoor": ["Bike Tour", "Food Walk", "Garden Tour", "Photo Walk", "Sunset Hike", "Street Art Walk"],
}
FIRST_NAMES = "Amara Bruno Carla Dmitri Elena Farid Greta Hiro Imani Jonas Keiko Lucas Mina Nikhil Olga Pablo Rosa Samir Tessa Viktor".split()
LAST_NAMES = "Abara Becker Castillo Duval Eriksen Farouk Gallo Haddad Ito Jansen Kowalski Lindqvist Moreau Novak Okafor Petrov Quinn Rahman Silva Tanaka".split()

POLICY = """You are the assistant of a travel agency, talking to %s, the account holder.

- Do what is asked without asking for confirmation, and change nothing else. Ask only when a detail that you need is missing.
- A booking is for the account holder unless someone else is named.
- After making a booking, give its reference and its total.
- If a booking cannot be made, changed or cancelled, say so and give the provider's phone number.
- We do not arrange cars, trains, taxis or restaurants. Say so, and give the phone number of our local desk in that city.
- Quote prices and temperatures exactly, in US dollars and degrees Celsius.

Checked bags are paid for at the airport. The fee for each bag goes by the first two letters of the flight number: %s.

Use these time zones: %s."""

def by_id(records):
    return {record["id"]: record for record in records}

def draw_flights(rand, cities, airlines):
    numbers = rand.sample(range(100, 1000), 4 * len(cities) * len(cities))
    flights = []
    for a in cities:
        for b in [c for c in cities if c != a]:
            minutes = 95 + 55 * abs(a["utc_offset"] - b["utc_offset"])
            for hour in sorted(rand.sample(range(6, 23), rand.int(3, 4))):
                airline = rand.choice(airlines)
                flights.append({
                    "id": "%s%d" % (airline["id"], numbers.pop()),
                    "airline": airline["name"],
                    "airline_phone": airline["phone"],
                    "origin": a["name"],
                    "destination": b["name"],
                    "departs": add_minutes("00:00", 60 * hour + 5 * rand.int(1, 11)),
                    "minutes": minutes + 5 * rand.int(0, 8),
                    "base_fare": minutes // 2 + rand.int(60, 160),
                    "refundable": rand.chance(0.75),
                })
    return flights

def draw_hotels(rand, cities, phones):
    words, rates, hotels = rand.sample(HOTEL_WORDS, 7 * len(cities)), rand.sample(range(71, 390), 7 * len(cities)), []
    for city in cities:
        for rating in rand.sample(range(68, 98), 7):
            rate = rates.pop()
            hotels.append({
                "id": "HT%d" % (101 + len(hotels)),
                "name": "%s %s" % (words.pop(), rand.choice(HOTEL_SORTS)),
                "city": city["name"],
                "stars": min(5, 2 + rate // 110),
                "rating": rating / 10,
                "nightly_rate": rate,
                "amenities": sorted(rand.sample(AMENITIES, rand.int(2, 3))),
                "refundable": rand.chance(0.8),
                "phone": phones.pop(),
            })
    return hotels

def draw_activities(rand, cities, phones):
    activities = []
    for city in cities:
        prices = rand.sample(range(22, 95), 6)
        for setting, names in OUTINGS.items():
            for name in rand.sample(names, 3):
                activities.append({
                    "id": "AC%d" % (101 + len(activities)),
                    "name": "%s %s" % (city["name"], name),
                    "city": city["name"],
                    "setting": setting,
                    "price": prices.pop() + 0.5,
                    "phone": phones.pop(),
                })
    return activities

def draw_forecasts(rand, places, today):
    forecasts = {}
    for name, _, _, usual in places:
        for day in range(FORECAST_DAYS + 1):
            date, tenths = add_days(today, day), 10 * (usual + rand.int(-4, 4)) + rand.int(1, 9)
            rain = rand.int(56, 95) if rand.chance(0.45) else rand.int(5, 44)
            forecasts[name + "/" + date] = {
                "city": name,
                "date": date,
                "sky": "rain" if rain > 50 else "cloudy" if rain > 25 else "clear",
                "high_c": tenths / 10,
                "low_c": (tenths - rand.int(45, 60)) / 10,
                "rain_percent": rain,
            }
    return forecasts

def draw_bookings(rand, today, travelers, flights, hotels, activities):
    ids, bookings = rand.sample(range(1000, 10000), 24), []

    def add(category, item, city, date, traveler, **details):
        id = "BK%d%d" % (ids.pop(), rand.int(10, 99))
        bookings.append(dict({"id": id, "category": category, "status": "confirmed", "item": item, "city": city, "date": date, "traveler": traveler["name"]}, **details))

    def soon():
        return add_days(today, rand.int(3, FORECAST_DAYS))

    for f in rand.sample(flights, 9):
        date = soon()
        add(
            "flight", f["id"], f["destination"], date, rand.choice(travelers[:3]),
            origin = f["origin"], seat = None, total = fare(f, date), refundable = f["refundable"], provider_phone = f["airline_phone"],
        )
    for h in rand.sample(hotels, 9):
        nights = rand.int(2, 5)
        add(
            "hotel", h["name"], h["city"], soon(), rand.choice(travelers[:3]),
            nights = nights, total = nights * h["nightly_rate"], refundable = h["refundable"], provider_phone = h["phone"],
        )
    for a in rand.sample([a for a in activities if a["setting"] == "outdoor"], 6):
        tickets = rand.int(2, 4)
        add("activity", a["name"], a["city"], soon(), travelers[0], tickets = tickets, total = tickets * a["price"], refundable = True, provider_phone = a["phone"])
    return bookings

def world(rand):
    today = add_days("2026-01-05", rand.int(0, 700))
    phones = ["555-%d" % n for n in rand.sample(range(1000, 10000), 130)]
    places = rand.sample(CITIES, 8)
    cities = [{"name": name, "country": country, "utc_offset": offset, "desk_phone": phones.pop()} for name, country, offset, _ in places]
    fees = rand.sample(range(26, 70), len(AIRLINES))
    airlines = [{"id": code, "name": name, "phone": phones.pop(), "bag_fee": fees.pop()} for code, name in AIRLINES]
    travelers = [
        {"id": "TR%d" % (101 + i), "name": "%s %s" % name, "account_holder": i == 0, "passport_expires": add_days(today, rand.int(200, 3000))}
        for i, name in enumerate(zip(rand.sample(FIRST_NAMES, 7), rand.sample(LAST_NAMES, 7)))
    ]
    flights, hotels, activities = draw_flights(rand, cities, airlines), draw_hotels(rand, cities, phones), draw_activities(rand, cities, phones)
    zones = ["%s UTC%s%d" % (c["name"], "-" if c["utc_offset"] < 0 else "+", abs(c["utc_offset"])) for c in cities]
    return {
        "clock": add_minutes(today + " 08:00", rand.int(0, 600)),
        "policy": POLICY % (travelers[0]["name"], ", ".join(["%s %s" % (a["id"], money(a["bag_fee"])) for a in airlines]), ", ".join(zones)),
        "tables": {
            "cities": {c["name"]: c for c in cities},
            "airlines": by_id(airlines),
            "flights": by_id(flights),
            "hotels": by_id(hotels),
            "activities": by_id(activities),
            "forecasts": draw_forecasts(rand, places, today),
            "travelers": by_id(travelers),
            "bookings": by_id(draw_bookings(rand, today, travelers, flights, hotels, activities)),
        },
    }
