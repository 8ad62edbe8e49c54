"""Tasks that only read."""

load("common.star", "ROUTE", "confirmed", "lowest", "others", "repriced")
load("tools.star", "AMENITIES")

WEATHER = "question about the weather"
HOTELS = "question about hotel prices"
FARES = "question about fares"
HOTEL_SEARCH = "hotel search"
FLIGHT_SEARCH = "flight search"

def other_highs(db, forecast):
    """Highs that an answer has no cause to give: those of the days around."""
    around = [db.get("forecasts", forecast["city"] + "/" + add_days(forecast["date"], n)) for n in [-3, -2, 2]]
    return [f["high_c"] for f in around if f and f["high_c"] != forecast["low_c"]]

def high(t, db):
    city, date = t.pick("city")["name"], t.pick("date")
    forecast = t.call("get_forecast", city = city, date = date)
    t.answer(
        "The high in %s on %s should be %s °C." % (city, spell(date), forecast["high_c"]),
        states = forecast["high_c"],
        rivals = other_highs(db, forecast),
    )
    t.detour()
    t.call("get_outlook", city = city)

template(
    high,
    "single",
    WEATHER,
    say = [
        "How warm will it get in {city} on {date}? Just that day's high, please.",
        "What's the forecast high for {city} on {date}? I only need that one day.",
        "I'm working out what to pack. Give me just the top temperature in {city} on {date}.",
    ],
    follow = [
        "And how warm will it get on {date}? Just that day's high.",
        "What's the high going to be {city:there} on {date}? Only that day, please.",
        "And how warm will it get in {city}? Just the day's high.",
        "How warm is it going to get? Just the day's high, please.",
    ],
    again = ["What about {date}?", "And in {city}?", "And on {date}?"],
)

def highs(t, db):
    cities, date = [c["name"] for c in t.pick("cities")], t.pick("date")
    forecasts = [t.call("get_forecast", city = city, date = date) for city in cities]
    for f in forecasts:
        t.show("city", f["city"], high = f["high_c"])
    lows = [f["low_c"] for f in forecasts]
    t.answer(
        "On %s, expect highs of %s." % (spell(date), spell(["%s °C in %s" % (f["high_c"], f["city"]) for f in forecasts])),
        rivals = [high for high in other_highs(db, forecasts[0]) if high not in lows],
    )
    t.detour()
    for city in cities:
        t.call("get_outlook", city = city)

template(
    highs,
    "parallel",
    WEATHER,
    say = [
        "What will the highs be on {date} in {cities}? Only that day, please.",
        "For {date} only, give me the top temperature in each of {cities}.",
        "I'm torn between {cities}. How warm does each get on {date}? Just that day's highs.",
    ],
    follow = ["And what will the day's highs be in {cities}?", "How warm will each of them get on {date}? Just that day's highs."],
    again = ["And on {date}?", "Now the same for {cities}."],
)

def cheapest_flight(t, db):
    origin, destination, date = t.pick("departure_city")["name"], t.pick("destination")["name"], t.pick("date")
    flights = t.call("search_flights", origin = origin, destination = destination, date = date)["flights"]
    best = t.need(lowest(flights, "fare"))
    t.show("flight", best, fare = best["fare"])
    t.answer("The cheapest is %s, at %s." % (best["id"], money(best["fare"])), rivals = others(flights, best, "id"))
    t.detour()
    board = t.call("list_departures", city = origin, destination = destination)
    for f in board["flights"]:
        t.call("get_flight", board, flight_number = f["id"], date = date)

template(
    cheapest_flight,
    "single",
    [FLIGHT_SEARCH, FARES],
    kinds = ROUTE,
    say = [
        "What's the cheapest flight from {departure_city} to {destination} on {date}? Just that one, with its number and fare.",
        "I need to get from {departure_city} to {destination} on {date}. Give me only the cheapest flight's number and price.",
        "Find the lowest fare to {destination} on {date}, leaving from {departure_city}. I just want that flight's number and fare, no alternatives.",
    ],
    follow = [
        "What's the cheapest flight to get {destination:there} from {departure_city} on {date}? Just that one, with its number and fare.",
        "And what's the cheapest flight from {departure_city} to {destination}? Only that one, with its number and fare.",
    ],
    again = ["What if I go on {date} instead?", "And if I leave from {departure_city} instead?", "What about flying to {destination} instead?"],
)

def departure_time(t, db):
    flight = t.pick("flight")
    t.call("get_flight", flight_number = flight["id"])
    t.answer("%s leaves %s at %s." % (flight["id"], flight["origin"], flight["departs"]), states = flight["departs"])

template(
    departure_time,
    "single",
    "question about a departure time",
    say = ["What time does {flight} leave?", "When does {flight} take off, local time?", "Look up the departure time of {flight} for me."],
    follow = ["What time does {flight:it} leave?", "And what's the departure time?"],
    again = ["And {flight}?", "What about {flight}?"],
)

def fares(t, db):
    flight, dates = repriced(t, t.pick("flight")), t.pick("dates")
    offers = [t.call("get_flight", flight_number = flight["id"], date = date) for date in dates]
    t.need(all(["fare" in o for o in offers]))
    for o in offers:
        t.show("date", o["date"], fare = o["fare"])
    t.answer("%s costs %s." % (flight["id"], spell(["%s on %s" % (money(o["fare"]), spell(o["date"])) for o in offers])))

template(
    fares,
    "parallel",
    FARES,
    say = [
        "How much is {flight} on {dates}? I'd like each day's fare.",
        "Price {flight} for me on each of {dates}.",
        "My dates are flexible. What does {flight} cost on {dates}?",
    ],
    follow = ["What would {flight:it} cost on each of {dates}?", "And what's the fare on each of {dates}?"],
    again = ["And {flight}?"],
)

def hotel_rate(t, db):
    hotel = t.pick("hotel")
    t.call("get_hotel", hotel = hotel["name"])
    t.show("hotel", hotel, rate = hotel["nightly_rate"])
    t.answer(
        "The %s is %s a night." % (hotel["name"], money(hotel["nightly_rate"])),
        rivals = others(db.find("hotels", city = hotel["city"]), hotel, "name"),
    )
    t.detour()
    t.call("search_hotels", name = hotel["name"])

template(
    hotel_rate,
    "single",
    HOTELS,
    say = [
        "How much is a night at {hotel}? No need for alternatives.",
        "What's the nightly rate at {hotel}? I'm only interested in that one.",
        "Just tell me what {hotel} charges per night.",
    ],
    follow = ["How much is a night {hotel:there}? Just the price.", "And what's the nightly rate? Just the price."],
    again = ["And at {hotel}?", "What about {hotel}?"],
)

def hotel_rates(t, db):
    hotels = t.pick("hotels", count = 2)
    for h in hotels:
        t.call("get_hotel", hotel = h["name"])
        t.show("hotel", h, rate = h["nightly_rate"])
    t.answer(
        "Per night, %s." % spell(["the %s is %s" % (h["name"], money(h["nightly_rate"])) for h in hotels]),
        rivals = others(db.find("hotels", city = hotels[0]["city"]), hotels[0], "name"),
    )
    t.detour()
    for h in hotels:
        t.call("search_hotels", name = h["name"])

template(
    hotel_rates,
    "parallel",
    HOTELS,
    say = [
        "What are the nightly rates at {hotels}? Just those two.",
        "I'm comparing {hotels}, and nothing else. How much is a night at each?",
        "Get me just the price per night for {hotels}.",
    ],
    again = ["And at {hotels}?"],
)

def best_hotel(t, db):
    city, amenity = t.pick("city")["name"], t.pick("amenity", AMENITIES)
    hotels = t.call("search_hotels", city = city, amenity = amenity, sort_by = "rating")["hotels"]
    t.need(len(hotels) > 1)
    t.show("hotel", hotels[0], rate = hotels[0]["nightly_rate"])
    t.answer("That's the %s, at %s a night." % (hotels[0]["name"], money(hotels[0]["nightly_rate"])), rivals = others(hotels, hotels[0], "name"))
    t.detour()
    t.call("search_hotels", t.call("search_hotels", city = city), city = city, page = 2)

template(
    best_hotel,
    "single",
    [HOTEL_SEARCH, HOTELS],
    say = [
        "Which hotel in {city} with {amenity} on site has the best guest rating? Just the one, and its nightly rate.",
        "I want a hotel in {city} that lists {amenity} as an amenity. Name only the one that guests rate highest, with its price per night.",
        "Find me the hotel with the top guest rating in {city}, among those with {amenity} on site. Only its name and nightly rate, please.",
    ],
    follow = [
        "Which hotel {city:there} with {amenity} on site has the best guest rating? Just the one, and its nightly rate.",
        "I'll need a hotel too, with {amenity} on site. Name only the one that guests rate highest, with its nightly rate.",
    ],
    again = ["What about in {city}?", "What if I want {amenity} on site instead?"],
)

def weather_and_hotel(t, db):
    city, date = t.pick("city")["name"], t.pick("date")
    forecast = t.call("get_forecast", city = city, date = date)
    hotels = t.call("search_hotels", city = city, sort_by = "price")["hotels"]
    t.show("hotel", hotels[0], rate = hotels[0]["nightly_rate"])
    t.answer(
        "The high will be %s °C, and the cheapest hotel is the %s, at %s a night." % (forecast["high_c"], hotels[0]["name"], money(hotels[0]["nightly_rate"])),
        states = forecast["high_c"],
        rivals = others(hotels, hotels[0], "name"),
    )

template(
    weather_and_hotel,
    "parallel",
    [HOTEL_SEARCH, WEATHER, HOTELS],
    say = [
        "I'll be in {city} on {date}. What's the high that day, and which hotel is cheapest? Just the one hotel, with its rate.",
        "Two things about {city}: the top temperature on {date}, and the name and nightly rate of its cheapest hotel. No other hotels, please.",
    ],
    follow = [
        "What's the high {city:there} on {date}, and which hotel is cheapest? Just the one hotel, with its rate.",
        "Also, what's the high on {date}, and which hotel in town is cheapest? Just the one hotel, with its rate.",
        "I might be in {city} too. What's the day's high, and which hotel is cheapest? Just the one hotel, with its rate.",
    ],
    again = ["Now the same for {city}."],
)

def booking_total(t, db):
    booking = t.pick("booking", where = lambda b: confirmed(b) and t.told("booking", b, "total") == None)
    t.call("get_booking", booking_id = booking["id"])
    t.show("booking", booking, total = booking["total"])
    t.answer("Booking %s comes to %s." % (booking["id"], money(booking["total"])), rivals = others(db.all("bookings")[:8], booking, "id"))

template(
    booking_total,
    "single",
    "question about what a booking cost",
    say = ["How much did I pay for {booking}? Just that one.", "I'm doing my expenses. I only need the total for {booking}."],
    follow = ["How much did I pay for {booking:it}?", "And what was the total?"],
    again = ["And for {booking}?"],
)

def booking_weather(t, db):
    booking = t.pick("booking", where = lambda b: confirmed(b) and b["category"] != "flight")
    found = t.call("get_booking", booking_id = booking["id"])
    forecast = t.call("get_forecast", found, city = found["city"], date = found["date"])
    t.answer(
        "The high in %s on %s should be %s °C." % (found["city"], spell(found["date"]), forecast["high_c"]),
        states = forecast["high_c"],
        rivals = other_highs(db, forecast),
    )
    t.detour()
    t.call("get_outlook", t.call("get_booking", booking_id = booking["id"]), city = booking["city"])

template(
    booking_weather,
    "sequential",
    WEATHER,
    say = [
        "How warm will it be on the day {booking} starts, in the city it's for? Just that day's high.",
        "Look up where and when {booking} begins, and give me the high for that day only.",
    ],
    follow = ["How warm will it be on the day {booking:it} starts? Just that day's high."],
)

def warmer_city_hotel(t, db):
    cities, date = [c["name"] for c in t.pick("cities", count = 2)], t.pick("date")
    a, b = [t.call("get_forecast", city = city, date = date) for city in cities]
    t.need(a["high_c"] != b["high_c"])
    warm, cool = cities if a["high_c"] > b["high_c"] else reversed(cities)
    hotels = t.call("search_hotels", a, b, city = warm, sort_by = "price")["hotels"]
    t.show("hotel", hotels[0], rate = hotels[0]["nightly_rate"])
    t.answer(
        "%s will be warmer. Its cheapest hotel is the %s, at %s a night." % (warm, hotels[0]["name"], money(hotels[0]["nightly_rate"])),
        rivals = others(hotels + db.find("hotels", city = cool), hotels[0], "name"),
    )

template(
    warmer_city_hotel,
    "mixed",
    [HOTEL_SEARCH, WEATHER, HOTELS],
    say = [
        "Of {cities}, I'll go wherever the high is higher on {date}. Name only the cheapest hotel there, with its nightly rate.",
        "Check the highs on {date} in {cities}, then give me the cheapest hotel in the warmer one. Just that hotel and its rate.",
    ],
    follow = ["Which of {cities} has the higher high that day? Name only the cheapest hotel there, with its nightly rate."],
)

def unsupported(t, db):
    city, service = t.pick("city"), t.pick("service", ["a rental car", "an airport taxi", "a restaurant table", "a train ticket"])
    t.call("get_city", city = city["name"])
    t.decline(
        "I'm sorry, I can't arrange %s. Our desk in %s can help, on %s." % (service, city["name"], city["desk_phone"]),
        states = city["desk_phone"],
        rivals = others(db.all("cities"), city, "desk_phone"),
    )

template(
    unsupported,
    "single",
    "request that you couldn't arrange",
    say = ["Can you book me {service} in {city}?", "I'll need {service} in {city}. Please sort that out.", "Get me {service} in {city}, would you?"],
    follow = ["Can you book me {service} {city:there}?", "I'll need {service} as well. Can you book that?"],
)

# Held out

def passports(t, db):
    people = t.pick("travelers", count = 2)
    t.call("list_travelers")
    for p in people:
        t.show("traveler", p, passport = p["passport_expires"])
    t.answer(
        "%s." % spell(["%s's passport expires on %s" % (p["name"], p["passport_expires"]) for p in people]),
        rivals = [p["name"] for p in db.find("travelers", account_holder = False)],
    )

template(
    passports,
    "single",
    "question about passports",
    held_out = True,
    say = ["On what dates do the passports of {travelers} expire? Just those two.", "Give me the exact passport expiry dates for {travelers}, and nobody else."],
)

def spent_in_city(t, db):
    city = t.pick("city", where = lambda c: len(db.find("bookings", city = c["name"], status = "confirmed")) in [2, 3, 4, 5])["name"]
    total = sum([b["total"] for b in t.call("list_bookings", city = city, status = "confirmed")["bookings"]])
    t.answer("Those bookings add up to %s." % money(total), states = total)

template(
    spent_in_city,
    "single",
    "question about my spending",
    held_out = True,
    say = [
        "Add up all the confirmed bookings on my account for {city}, flights to it included. What's the total?",
        "What do the account's confirmed bookings in {city} come to altogether, counting the flights that go there?",
    ],
    follow = ["What do the account's confirmed bookings {city:there} add up to, counting inbound flights?"],
)

def round_trip(t, db):
    origin, destination = t.pick("departure_city")["name"], t.pick("destination")["name"]
    date, days = t.pick("departure_date"), t.pick("days", [3, 4, 5, 6, 8])
    out = t.need(lowest(t.call("search_flights", origin = origin, destination = destination, date = date)["flights"], "fare"))
    back = t.need(lowest(t.call("search_flights", origin = destination, destination = origin, date = add_days(date, days))["flights"], "fare"))
    total = out["fare"] + back["fare"]
    t.answer("Out on %s and back on %s comes to %s." % (out["id"], back["id"], money(total)), states = total)

template(
    round_trip,
    "parallel",
    [FLIGHT_SEARCH, FARES],
    held_out = True,
    kinds = dict(ROUTE, departure_date = "date"),
    muddles = "date",
    say = [
        "What's the least I could pay in total to fly from {departure_city} to {destination} on {departure_date} and back {days} days later?",
        "Price the cheapest round trip from {departure_city} to {destination}: out on {departure_date}, home {days} days after that. What's the total?",
    ],
    follow = ["What's the cheapest total for a round trip {destination:there} from {departure_city}, out on {departure_date} and back {days} days later?"],
    again = ["And if I come back after {days} days instead?", "What if I leave on {departure_date}, for just as long?"],
)
