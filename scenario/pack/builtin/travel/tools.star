"""A travel agency's API: flights, hotels, activities, weather and bookings."""

PAGE_SIZE = 5
FORECAST_DAYS = 14
FULL = 88  # the demand at which a flight is sold out
AMENITIES = ["pool", "gym", "spa", "parking", "breakfast"]

CITY = param.string("The city's name, such as Lisbon.")
FLIGHT = param.string("The flight number, such as NV214.")
HOTEL = param.string("The hotel's id or its name.")
BOOKING = param.string("The booking reference, such as BK123456.")
TRAVELER = param.string("The traveler's full name. Leave it out for the account holder.")
PAGE = param.integer("Which page of results to return.", minimum = 1)

def paged(key, rows, page):
    pages = max(1, (len(rows) + PAGE_SIZE - 1) // PAGE_SIZE)
    if page > pages:
        refuse("The results end at page %d." % pages)
    return {key: rows[(page - 1) * PAGE_SIZE:page * PAGE_SIZE], "matches": len(rows), "pages": pages}

def city_named(db, name):
    # People add the country: "Lisbon, Portugal".
    found = db.find("cities", name = name.split(",")[0].strip())
    if not found:
        refuse("We do not serve %s. Our cities are %s." % (name, ", ".join([c["name"] for c in db.all("cities")])))
    return found[0]

def by_id_or_name(db, table, key, advice):
    found = db.get(table, key.upper())
    if found:
        return found
    name = key[4:] if key.lower().startswith("the ") else key
    return (db.find(table, name = name.strip()) or refuse("Nothing matches %s. %s" % (key, advice)))[0]

def flight_numbered(db, number):
    return db.get("flights", number.upper().replace(" ", "")) or refuse("There is no flight %s. search_flights lists them." % number)

def hotel_called(db, key):
    return by_id_or_name(db, "hotels", key, "search_hotels lists the hotels.")

def traveler_named(db, name):
    if name == None:
        return db.find("travelers", account_holder = True)[0]
    return by_id_or_name(db, "travelers", name, "list_travelers lists the people on this account.")

def bookable(db, date):
    if date < db.today:
        refuse("%s is in the past." % date)
    if days_between(db.today, date) > 330:
        refuse("Bookings open 330 days ahead.")

def demand(flight, date):
    """A number from 0 to 96 that is fixed for a flight and a day."""
    return hash(date + flight["id"]) * 7919 % 1009 % 97

def sold_out(flight, date):
    return demand(flight, date) >= FULL

def fare(flight, date):
    return flight["base_fare"] + demand(flight, date)

def timetable(flight):
    row = dict(flight)
    row.pop("base_fare")
    return row

def offer(flight, date):
    row = timetable(flight)
    row["date"] = date
    level = demand(flight, date)
    if level >= FULL:
        row["sold_out"] = True
    else:
        row["fare"] = flight["base_fare"] + level
    return row

# Places

def get_city(db, city):
    return city_named(db, city)

tool(get_city, "Get a city's country, time zone and the phone number of our local desk.", city = CITY)

def get_forecast(db, city, date):
    name = city_named(db, city)["name"]
    return db.get("forecasts", name + "/" + date) or refuse("Forecasts run from %s to %s." % (db.today, add_days(db.today, FORECAST_DAYS)))

tool(get_forecast, "Get the weather forecast for a city on one day.", city = CITY, date = param.date("The day."))

def get_outlook(db, city):
    return db.find("forecasts", city = city_named(db, city)["name"])

tool(get_outlook, "Get a city's weather for each of the next two weeks' days.", city = CITY)

# Flights

def search_flights(db, origin, destination, date):
    bookable(db, date)
    route = db.find("flights", origin = city_named(db, origin)["name"], destination = city_named(db, destination)["name"])
    return {"flights": [row for row in [offer(f, date) for f in route] if "fare" in row]}

tool(
    search_flights,
    "Find the flights with free seats between two cities on one day, with their fares in US dollars.",
    origin = param.string("The city to leave from."),
    destination = param.string("The city to fly to."),
    date = param.date("The day of departure."),
)

def list_departures(db, city, destination = None, page = 1):
    to = city_named(db, destination)["name"] if destination else None
    flights = db.find("flights", origin = city_named(db, city)["name"], destination = to)
    return paged("flights", [timetable(f) for f in flights], page)

tool(
    list_departures,
    "List the daily timetable of flights that leave a city, without fares.",
    city = CITY,
    destination = param.string("Only flights to this city."),
    page = PAGE,
)

def get_flight(db, flight_number, date = None):
    flight = flight_numbered(db, flight_number)
    if date == None:
        return timetable(flight)
    bookable(db, date)
    return offer(flight, date)

tool(
    get_flight,
    "Get a daily flight's route and local departure time and, for a given day, its fare in US dollars.",
    flight_number = FLIGHT,
    date = param.date("The day to price."),
)

# Hotels and activities

def search_hotels(db, city = None, name = None, amenity = None, min_stars = 1, sort_by = "name", page = 1):
    if city == None and name == None:
        refuse("Give `city` or `name`.")
    hotels = db.find("hotels", city = city_named(db, city)["name"] if city else None, amenities = amenity)
    part = (name or "").lower().removeprefix("the ")
    hotels = [h for h in hotels if h["stars"] >= min_stars and part in h["name"].lower()]
    field = "nightly_rate" if sort_by == "price" else sort_by
    return paged("hotels", sorted(hotels, key = lambda h: h[field], reverse = sort_by == "rating"), page)

tool(
    search_hotels,
    "Search for hotels. Rates are per night, in US dollars.",
    city = CITY,
    name = param.string("Part of the hotel's name."),
    amenity = param.string("Only hotels that have this.", enum = AMENITIES),
    min_stars = param.integer("The fewest stars to accept.", minimum = 1, maximum = 5),
    sort_by = param.string("The order: alphabetical, cheapest first, or best guest rating first.", enum = ["name", "price", "rating"]),
    page = PAGE,
)

def get_hotel(db, hotel):
    return hotel_called(db, hotel)

tool(get_hotel, "Get one hotel's nightly rate, guest rating, amenities and phone number.", hotel = HOTEL)

def search_activities(db, city, setting = None):
    return {"activities": db.find("activities", city = city_named(db, city)["name"], setting = setting)}

tool(
    search_activities,
    "List the tours and visits that run daily in a city, with their ticket prices in US dollars.",
    city = CITY,
    setting = param.string("Only activities of this sort.", enum = ["indoor", "outdoor"]),
)

# The account

def list_travelers(db):
    return {"travelers": db.all("travelers")}

tool(list_travelers, "List the account holder and their travel companions, with passport expiry dates.")

def get_booking(db, booking_id):
    return db.get("bookings", booking_id.upper()) or refuse("There is no booking %s. list_bookings lists them." % booking_id)

tool(get_booking, "Get one booking.", booking_id = BOOKING)

def list_bookings(db, category = None, city = None, traveler = None, status = None, page = 1):
    rows = db.find(
        "bookings",
        category = category,
        city = city_named(db, city)["name"] if city else None,
        traveler = traveler_named(db, traveler)["name"] if traveler else None,
        status = status,
    )
    return paged("bookings", sorted(rows, key = lambda b: (b["date"], b["id"])), page)

tool(
    list_bookings,
    "List this account's bookings, soonest first.",
    category = param.string("Only bookings of this sort.", enum = ["flight", "hotel", "activity"]),
    city = param.string("Only bookings in, or flights to, this city."),
    traveler = param.string("Only bookings for the person with this full name."),
    status = param.string("Only bookings in this state.", enum = ["confirmed", "cancelled"]),
    page = PAGE,
)

# Booking and changing

def refuse_twin(db, item, date, traveler):
    for twin in db.find("bookings", item = item, date = date, traveler = traveler, status = "confirmed"):
        refuse("%s already has %s on %s, as booking %s." % (traveler, item, date, twin["id"]))

def reserve(db, category, item, city, date, traveler, **details):
    bookable(db, date)
    name = traveler_named(db, traveler)["name"]
    refuse_twin(db, item, date, name)
    id = db.new_id("bookings", "BK", item, date, name)
    booking = {"id": id, "category": category, "status": "confirmed", "item": item, "city": city, "date": date, "traveler": name}
    booking.update(details)
    return db.put("bookings", id, booking)

def seat_price(flight, date):
    if sold_out(flight, date):
        refuse("%s is sold out on %s. The airline keeps a waiting list on %s." % (flight["id"], date, flight["airline_phone"]))
    return fare(flight, date)

def book_flight(db, flight_number, date, traveler = None):
    f = flight_numbered(db, flight_number)
    return reserve(
        db, "flight", f["id"], f["destination"], date, traveler,
        origin = f["origin"], seat = None, total = seat_price(f, date), refundable = f["refundable"], provider_phone = f["airline_phone"],
    )

tool(book_flight, "Book one seat on a flight.", flight_number = FLIGHT, date = param.date("The day of departure."), traveler = TRAVELER)

NIGHTS = param.integer("The length of the stay.", minimum = 1, maximum = 21)

def book_hotel(db, hotel, check_in, nights, traveler = None):
    h = hotel_called(db, hotel)
    return reserve(
        db, "hotel", h["name"], h["city"], check_in, traveler,
        nights = nights, total = nights * h["nightly_rate"], refundable = h["refundable"], provider_phone = h["phone"],
    )

tool(book_hotel, "Book one room.", hotel = HOTEL, check_in = param.date("The day of arrival."), nights = NIGHTS, traveler = TRAVELER)

def book_activity(db, activity, date, tickets = 1):
    a = by_id_or_name(db, "activities", activity, "search_activities lists the activities.")
    return reserve(
        db, "activity", a["name"], a["city"], date, None,
        tickets = tickets, total = round(tickets * a["price"], 2), refundable = True, provider_phone = a["phone"],
    )

tool(
    book_activity,
    "Book a tour or visit in the account holder's name.",
    activity = param.string("The activity's id or its name."),
    date = param.date("The day."),
    tickets = param.integer("How many people go.", minimum = 1, maximum = 10),
)

def active(db, booking_id):
    booking = get_booking(db, booking_id)
    if booking["status"] != "confirmed":
        refuse("Booking %s is already cancelled." % booking["id"])
    return booking

def flexible(db, booking_id):
    booking = active(db, booking_id)
    if not booking["refundable"]:
        refuse("Booking %s is non-refundable, so it cannot be changed or cancelled here. The provider's number is %s." % (booking["id"], booking["provider_phone"]))
    return booking

def change_booking(db, booking_id, date = None, nights = None):
    booking = flexible(db, booking_id)
    if date == None and nights == None:
        refuse("Give `date`, `nights` or both.")
    changes = {}
    if date != None and date != booking["date"]:
        bookable(db, date)
        refuse_twin(db, booking["item"], date, booking["traveler"])
        changes["date"] = date
        if booking["category"] == "flight":
            changes["total"] = seat_price(db.get("flights", booking["item"]), date)
    if nights != None:
        if booking["category"] != "hotel":
            refuse("Only a hotel booking has `nights`.")
        changes.update(nights = nights, total = nights * hotel_called(db, booking["item"])["nightly_rate"])
    return db.update("bookings", booking["id"], **changes)

tool(
    change_booking,
    "Move a refundable booking to another day, or change the length of a hotel stay. The total is worked out again.",
    booking_id = BOOKING,
    date = param.date("The new day of the flight, activity or check-in."),
    nights = NIGHTS,
)

def cancel_booking(db, booking_id):
    booking = flexible(db, booking_id)
    return db.update("bookings", booking["id"], status = "cancelled", refund = booking["total"])

tool(cancel_booking, "Cancel a refundable booking, for a full refund. This cannot be undone.", booking_id = BOOKING)

def choose_seat(db, booking_id, seat):
    booking, seat = active(db, booking_id), seat.upper()
    if booking["category"] != "flight":
        refuse("Booking %s is not a flight." % booking["id"])
    if seat[:-1] not in [str(row) for row in range(1, 33)] or seat[-1] not in "ABCDEF":
        refuse("There is no such seat. Rows run from 1 to 32, and letters from A to F.")
    for other in db.find("bookings", item = booking["item"], date = booking["date"], seat = seat, status = "confirmed"):
        if other["id"] != booking["id"]:
            refuse("Seat %s is taken by %s." % (seat, other["traveler"]))
    return db.update("bookings", booking["id"], seat = seat)

tool(choose_seat, "Reserve a seat on a booked flight, at no charge.", booking_id = BOOKING, seat = param.string("Row and letter, such as 14C."))
