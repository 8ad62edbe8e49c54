"""Tasks that change or cancel bookings."""

load("common.star", "booked", "confirmed", "flexible", "lowest")

CANCEL = "request to cancel"
MOVE = "request to move a booking"

def turn_down(t, booking):
    """The same words must lead to either outcome, so that only a look at the booking tells them apart."""
    t.call("get_booking", booking_id = booking["id"])
    t.decline(
        "I'm sorry, %s is non-refundable, so I can't do that. You could try the provider on %s." % (booking["id"], booking["provider_phone"]),
        states = booking["provider_phone"],
    )

def cancel(t, db):
    booking = t.pick("booking", where = confirmed)
    if not booking["refundable"]:
        return turn_down(t, booking)
    t.call("cancel_booking", booking_id = booking["id"])
    t.answer("Booking %s is cancelled, and %s will be refunded." % (booking["id"], money(booking["total"])))
    t.detour()
    t.call("cancel_booking", t.call("get_booking", booking_id = booking["id"]), booking_id = booking["id"])

template(
    cancel,
    "single",
    CANCEL,
    say = ["Cancel {booking}, please.", "My plans have changed. I need to cancel {booking}.", "Can you call off {booking} for me?"],
    follow = ["Actually, cancel {booking:it} altogether. I'm not going.", "On second thought, I'd like to cancel the whole booking."],
    again = ["Do the same for {booking}.", "And {booking} too."],
)

def cancel_several(t, db):
    bookings = t.pick("bookings", where = flexible)
    for b in bookings:
        t.call("cancel_booking", booking_id = b["id"])
    refund = sum([b["total"] for b in bookings])
    t.answer("They are cancelled, and you get %s back in all." % money(refund), states = refund)
    t.detour()
    for b in bookings:
        t.call("cancel_booking", t.call("get_booking", booking_id = b["id"]), booking_id = b["id"])

template(
    cancel_several,
    "parallel",
    CANCEL,
    say = ["Cancel {bookings}, and tell me the total refund.", "I won't be needing {bookings}. Cancel them. How much do I get back altogether?"],
)

def move(t, db):
    booking = t.pick("booking", where = confirmed)
    date = t.pick("new_date", where = lambda date: date != booking["date"])
    if not booking["refundable"]:
        return turn_down(t, booking)
    t.call("change_booking", booking_id = booking["id"], date = date)
    t.answer("Booking %s is now for %s." % (booking["id"], spell(date)))
    t.detour()
    t.call("change_booking", t.call("get_booking", booking_id = booking["id"]), booking_id = booking["id"], date = date)

template(
    move,
    "single",
    MOVE,
    kinds = {"new_date": "date"},
    muddles = "date",
    say = ["Move {booking} to {new_date}.", "Can you change the date of {booking} to {new_date}?", "Something's come up. I need {booking} rescheduled for {new_date}."],
    follow = ["Actually, can you move {booking:it} to {new_date}?", "Sorry, the date should be {new_date}. Please change the booking."],
    again = ["Do the same with {booking}."],
)

def move_several(t, db):
    bookings = t.pick("bookings", where = flexible, count = 2)
    date = t.pick("new_date", where = lambda date: date not in [b["date"] for b in bookings])
    for b in bookings:
        t.call("change_booking", booking_id = b["id"], date = date)
    t.answer("Both are now for %s." % spell(date))

template(
    move_several,
    "parallel",
    MOVE,
    kinds = {"new_date": "date"},
    muddles = "date",
    say = ["Move both {bookings} to {new_date}.", "I need {bookings} rescheduled, both for {new_date}."],
    follow = ["Actually, move {bookings:them both} to {new_date}.", "Move {bookings} to the same day."],
)

SEATS = ["%d%s" % (row, letter) for row in range(4, 30) for letter in ["A", "C", "D", "F"]]

def seat(t, db):
    booking = t.pick("booking", where = lambda b: confirmed(b) and b["category"] == "flight")
    seat = t.pick("seat", SEATS)
    t.call("choose_seat", booking_id = booking["id"], seat = seat)
    t.answer("Seat %s is reserved on %s." % (seat, booking["item"]))

template(
    seat,
    "single",
    "request for a seat number",
    say = ["Reserve seat {seat} on {booking}.", "For {booking}, I'd like seat {seat}, please."],
    follow = ["Can I have seat {seat}?", "Add seat {seat} to {booking:it}, please."],
    again = ["Sorry, make that {seat}."],
)

def cancel_if_wet(t, db):
    booking = t.pick("booking", where = lambda b: flexible(b) and b["category"] != "flight")
    found = t.call("get_booking", booking_id = booking["id"])
    forecast = t.call("get_forecast", found, city = found["city"], date = found["date"])
    rain = forecast["rain_percent"]
    if rain > 50:
        t.call("cancel_booking", forecast, booking_id = booking["id"])
    t.answer("The chance of rain is %d%%, so I %s the booking." % (rain, "cancelled" if rain > 50 else "kept"), states = rain)

template(
    cancel_if_wet,
    "sequential",
    [CANCEL, "question about the weather"],
    say = [
        "What's the chance of rain where and when {booking} starts? If it's over 50%, cancel it. Otherwise leave it.",
        "Cancel {booking}, but only if the chance of rain there on its first day is above 50%. Tell me the figure either way.",
    ],
    follow = ["If the chance of rain on its first day is over 50%, cancel {booking:it}. Tell me the figure either way.", "What's the chance of rain on the first day? Cancel if it's over 50%."],
)

# Held out

def switch_to_cheapest(t, db):
    booking = t.pick("booking", where = lambda b: flexible(b) and b["category"] == "flight")
    old = t.call("get_booking", booking_id = booking["id"])
    found = t.call("search_flights", old, origin = old["origin"], destination = old["city"], date = old["date"])
    best = t.need(lowest(found["flights"], "fare"))
    if best["fare"] >= old["total"]:
        return t.answer("Nothing is cheaper than the %s that you paid, so I left it." % money(old["total"]), states = old["total"])
    t.call("cancel_booking", found, booking_id = old["id"])
    new = t.call("book_flight", found, flight_number = best["id"], date = old["date"], traveler = old["traveler"])
    t.answer("I cancelled the old one. " + booked(t, new))

template(
    switch_to_cheapest,
    ["mixed", "sequential"],
    ["request to look for a cheaper flight", CANCEL, "request to book a flight", "flight search"],
    held_out = True,
    say = [
        "See if there's a cheaper flight than the one in {booking}, same route, day and traveler. If so, cancel it and book the cheapest. If not, just tell me what I paid.",
        "Could {booking} be had for less on another flight that day? Then swap it for the cheapest, for the same person. Otherwise remind me of its price.",
    ],
    follow = ["Is there a cheaper flight on the same route that day? If so, cancel {booking:this booking} and book the cheapest for the same person. If not, just tell me what I paid."],
)
