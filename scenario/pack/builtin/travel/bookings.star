"""Tasks that make bookings."""

load("common.star", "ROUTE", "booked", "lowest", "repriced")
load("tools.star", "sold_out")

FLIGHT = "request to book a flight"
ROOM = "request to book a room"
OUTING = "request to book an activity"

STAY = {"arrival_date": "date"}
NIGHTS = [2, 3, 4, 5, 6]

def flight(t, db):
    flight, date = repriced(t, t.pick("flight")), t.pick("date")
    if sold_out(flight, date):
        t.call("get_flight", flight_number = flight["id"], date = date)
        t.decline("I'm sorry, %s is sold out that day. You can reach the airline on %s." % (flight["id"], flight["airline_phone"]), states = flight["airline_phone"])
        return
    t.answer(booked(t, t.call("book_flight", flight_number = flight["id"], date = date)))
    t.detour()
    t.call("book_flight", t.call("get_flight", flight_number = flight["id"], date = date), flight_number = flight["id"], date = date)

template(
    flight,
    "single",
    FLIGHT,
    say = ["Book me on {flight} on {date}.", "I'd like a seat on {flight} on {date}, please.", "Please get me a ticket for {flight}, traveling on {date}."],
    follow = ["Book me on {flight:it} for {date}.", "Please book me a seat for {date}.", "Go ahead and book me on {flight:it}.", "Then book me on {flight}."],
)

def flight_for_group(t, db):
    flight, date, people = repriced(t, t.pick("flight")), t.pick("date"), t.pick("travelers")
    t.answer(" ".join([booked(t, t.call("book_flight", flight_number = flight["id"], date = date, traveler = p["name"])) for p in people]))
    t.detour()
    known = t.call("list_travelers")
    for p in people:
        t.call("book_flight", known, flight_number = flight["id"], date = date, traveler = p["id"])

template(
    flight_for_group,
    "parallel",
    FLIGHT,
    say = [
        "Book {flight} on {date} for {travelers}. No seat for me.",
        "I need tickets for {travelers}, not for me, on {flight} on {date}.",
    ],
    follow = ["Put {travelers} on {flight:it} for {date}. No seat for me this time.", "Now book seats just for {travelers}, same flight and day."],
    again = ["Book them on {flight} on {date} as well."],
)

def room(t, db):
    hotel, date, nights = t.pick("hotel"), t.pick("arrival_date"), t.pick("nights", NIGHTS)
    t.answer(booked(t, t.call("book_hotel", hotel = hotel["name"], check_in = date, nights = nights)))
    t.detour()
    t.call("book_hotel", t.call("search_hotels", name = hotel["name"]), hotel = hotel["id"], check_in = date, nights = nights)

template(
    room,
    "single",
    ROOM,
    kinds = STAY,
    muddles = "date",
    say = [
        "Book me {nights} nights at {hotel}, checking in on {arrival_date}.",
        "I'd like a room at {hotel} for {nights} nights, starting on {arrival_date}.",
        "Reserve {hotel} for me. I arrive on {arrival_date} and stay {nights} nights.",
    ],
    follow = [
        "Book me {nights} nights {hotel:there}, checking in on {arrival_date}.",
        "I'll take a room for {nights} nights from {arrival_date}.",
        "I'll also need {nights} nights at {hotel}, checking in {arrival_date:that day}.",
    ],
)

def room_for_friend(t, db):
    hotel, date, nights, person = t.pick("hotel"), t.pick("arrival_date"), t.pick("nights", NIGHTS), t.pick("traveler")
    t.answer(booked(t, t.call("book_hotel", hotel = hotel["name"], check_in = date, nights = nights, traveler = person["name"])))

template(
    room_for_friend,
    "single",
    ROOM,
    kinds = STAY,
    muddles = "date",
    say = [
        "Book a room for {traveler} at {hotel}: {nights} nights, checking in on {arrival_date}.",
        "{traveler} needs {nights} nights at {hotel}, arriving on {arrival_date}. Can you book that?",
    ],
    follow = ["Book {traveler} a room {hotel:there} for {nights} nights from {arrival_date}."],
    again = ["Book the same for {traveler}.", "{traveler} needs a room too."],
)

def cheapest_flight_booked(t, db):
    origin, destination, date = t.pick("departure_city")["name"], t.pick("destination")["name"], t.pick("date")
    found = t.call("search_flights", origin = origin, destination = destination, date = date)
    best = t.need(lowest(found["flights"], "fare"))
    t.answer(booked(t, t.call("book_flight", found, flight_number = best["id"], date = date)))

template(
    cheapest_flight_booked,
    "sequential",
    [FLIGHT, "flight search"],
    kinds = ROUTE,
    say = [
        "Book me the cheapest flight from {departure_city} to {destination} on {date}.",
        "I have to fly from {departure_city} to {destination} on {date}. Book whichever flight costs least.",
    ],
    follow = ["Book me the cheapest flight to get {destination:there} from {departure_city} on {date}.", "Now book me the cheapest flight from {departure_city} to {destination}, same day."],
)

def trip(t, db):
    origin, destination = t.pick("departure_city")["name"], t.pick("destination")["name"]
    date, nights = t.pick("travel_date"), t.pick("nights", NIGHTS)
    flights = t.call("search_flights", origin = origin, destination = destination, date = date)
    hotels = t.call("search_hotels", city = destination, sort_by = "price")
    seat = t.call("book_flight", flights, flight_number = t.need(lowest(flights["flights"], "fare"))["id"], date = date)
    stay = t.call("book_hotel", hotels, hotel = hotels["hotels"][0]["id"], check_in = date, nights = nights)
    t.answer(booked(t, seat) + " " + booked(t, stay))

template(
    trip,
    "mixed",
    ["request to book a whole trip", FLIGHT, ROOM, "flight search", "hotel search"],
    kinds = dict(ROUTE, travel_date = "date"),
    muddles = "date",
    say = [
        "Book me the cheapest flight from {departure_city} to {destination} on {travel_date}, and {nights} nights at the cheapest hotel there, checking in the day I fly.",
        "I'm going to {destination} on {travel_date}, one way from {departure_city}. Book the cheapest flight, plus the cheapest hotel for {nights} nights, checking in on the date I fly.",
    ],
    follow = [
        "Let's go. Book the cheapest flight from {departure_city} on {travel_date}, and the cheapest hotel for {nights} nights from that same date.",
        "Book me the cheapest flight from {departure_city} to {destination} {travel_date:that day}, and the cheapest hotel there for {nights} nights from the same date.",
    ],
)

def cheaper_room(t, db):
    hotels, date, nights = t.pick("hotels", count = 2), t.pick("arrival_date"), t.pick("nights", NIGHTS)
    a, b = [t.call("get_hotel", hotel = h["name"]) for h in hotels]
    cheaper = lowest(hotels, "nightly_rate")
    t.answer(booked(t, t.call("book_hotel", a, b, hotel = cheaper["id"], check_in = date, nights = nights)))
    t.detour()
    a, b = [t.call("search_hotels", name = h["name"]) for h in hotels]
    t.call("book_hotel", a, b, hotel = cheaper["name"], check_in = date, nights = nights)

template(
    cheaper_room,
    "mixed",
    [ROOM, "question about hotel prices"],
    kinds = STAY,
    muddles = "date",
    say = [
        "Compare {hotels}, and book me whichever is cheaper for {nights} nights from {arrival_date}.",
        "I can't choose between {hotels}. Book the one with the lower rate: {nights} nights, checking in on {arrival_date}.",
    ],
    follow = ["Book me a room at whichever is cheaper, for {nights} nights from {arrival_date}.", "Of {hotels}, book me the cheaper one for {nights} nights, checking in {arrival_date:that day}."],
)

def outing_by_weather(t, db):
    city, date, tickets = t.pick("city")["name"], t.pick("date"), t.pick("tickets", [2, 3, 4])
    forecast, found = t.call("get_forecast", city = city, date = date), t.call("search_activities", city = city)
    setting = "indoor" if forecast["rain_percent"] > 50 else "outdoor"
    best = lowest([a for a in found["activities"] if a["setting"] == setting], "price")
    booking = t.call("book_activity", forecast, found, activity = best["id"], date = date, tickets = tickets)
    t.answer("The chance of rain is %d%%, so I chose an %s one. %s" % (forecast["rain_percent"], setting, booked(t, booking)))
    t.detour()
    found = t.call("search_activities", t.call("get_outlook", city = city), city = city, setting = setting)
    t.call("book_activity", found, activity = best["name"], date = date, tickets = tickets)

template(
    outing_by_weather,
    "mixed",
    [OUTING, "question about the weather"],
    say = [
        "Get me {tickets} tickets for something to do in {city} on {date}: the cheapest indoor activity if rain is more likely than not, otherwise the cheapest outdoor one.",
        "If the chance of rain in {city} on {date} is over 50%, book the cheapest indoor activity there for that day. If not, the cheapest outdoor one. {tickets} tickets.",
    ],
    follow = [
        "We'd like something to do on {date}. Book {tickets} tickets for the cheapest indoor activity in town if rain is more likely than not, otherwise the cheapest outdoor one.",
        "Book {tickets} tickets for the cheapest activity {city:there} on {date}: indoors if the chance of rain is over 50%, outdoors if not.",
        "And for the same day in {city}, book {tickets} tickets for the cheapest activity: indoors if the chance of rain is over 50%, outdoors if not.",
    ],
    again = ["Do the same for {date}.", "Do the same in {city} on {date}."],
)

def longer_stay(t, db):
    hotel = t.pick("hotel", where = lambda h: h["refundable"])
    date, nights = t.pick("arrival_date"), t.pick("nights", NIGHTS)
    booking = t.call("book_hotel", hotel = hotel["name"], check_in = date, nights = nights)
    t.change("Your room is booked. The reference is %s and the total is %s." % (booking["id"], money(booking["total"])))
    changed = t.call("change_booking", booking_id = booking["id"], nights = t.pick("new_length", [n for n in NIGHTS if n != nights]))
    t.answer("It's now %d nights, for %s in all." % (changed["nights"], money(changed["total"])), states = changed["total"])

template(
    longer_stay,
    "single",
    ROOM,
    kinds = STAY,
    muddles = "date",
    say = ["Book me {nights} nights at {hotel}, checking in on {arrival_date}.", "Can I get a room at {hotel} on {arrival_date}, for {nights} nights? Please book it."],
    follow = ["Book me a room {hotel:there} for {nights} nights from {arrival_date}.", "Please book a room in my name for {nights} nights from {arrival_date}."],
    change = [
        "Actually, change that booking to {new_length} nights. What's the new total?",
        "Oh, wait, it should be {new_length} nights. Keep the booking, just amend it and tell me what it comes to.",
    ],
)

def other_day(t, db):
    flight, date = repriced(t, t.pick("flight", where = lambda f: f["refundable"])), t.pick("original_date")
    booking = t.call("book_flight", flight_number = flight["id"], date = date)
    t.change("Your seat is booked. The reference is %s and the total is %s." % (booking["id"], money(booking["total"])))
    changed = t.call("change_booking", booking_id = booking["id"], date = t.pick("new_date"))
    t.answer("You now fly on %s." % spell(changed["date"]))

template(
    other_day,
    "single",
    FLIGHT,
    kinds = {"original_date": "date", "new_date": "date"},
    say = ["Book me on {flight} on {original_date}.", "One seat for me on {flight} on {original_date}, please."],
    follow = ["Book me on {flight:it} for {original_date}."],
    change = ["Sorry, I've just seen a clash. Move that same booking to {new_date}.", "Hmm, on second thought, keep the booking but change its date to {new_date}."],
)

# Held out

def earliest_within_budget(t, db):
    origin, destination, date = t.pick("departure_city")["name"], t.pick("destination")["name"], t.pick("date")
    found = t.call("search_flights", origin = origin, destination = destination, date = date)
    t.need(len(found["flights"]) > 2)
    budget = t.pick("budget", [f["fare"] // 10 * 10 + 10 for f in found["flights"]])
    first = min([f for f in found["flights"] if f["fare"] <= budget], key = lambda f: f["departs"])
    t.answer(booked(t, t.call("book_flight", found, flight_number = first["id"], date = date)))

template(
    earliest_within_budget,
    "sequential",
    [FLIGHT, "flight search"],
    held_out = True,
    kinds = ROUTE,
    say = [
        "Book me the earliest flight from {departure_city} to {destination} on {date} that costs no more than ${budget}.",
        "I can spend up to ${budget} to get from {departure_city} to {destination} on {date}. Book the first departure within that.",
    ],
    follow = ["Book me the earliest flight to get {destination:there} from {departure_city} on {date} for ${budget} or less."],
)

def cheapest_day(t, db):
    flight, dates = repriced(t, t.pick("flight")), t.pick("dates")
    offers = [t.call("get_flight", flight_number = flight["id"], date = date) for date in dates]
    best = t.need(lowest([o for o in offers if "fare" in o], "fare"))
    t.answer(booked(t, t.call("book_flight", flight_number = flight["id"], date = best["date"], *offers)))

template(
    cheapest_day,
    "mixed",
    [FLIGHT, "question about fares"],
    held_out = True,
    say = ["Check the fare of {flight} on {dates}, and book me on the cheapest of those days.", "Any of {dates} would suit me for {flight}. Book the day that costs least."],
    follow = ["Check the fare on {dates}, and book me on the cheapest of those days.", "Book me on {flight:it} on whichever of {dates} is cheapest."],
)
