"""What several templates need."""

ROUTE = {"departure_city": "city", "destination": "city"}

def lowest(records, field):
    """Returns the record with the least value, or None if there is a tie or nothing to choose between."""
    ranked = sorted(records, key = lambda r: r[field])
    return ranked[0] if len(ranked) > 1 and ranked[0][field] != ranked[1][field] else None

def others(records, chosen, field):
    return [r[field] for r in records if r[field] != chosen[field]]

def confirmed(booking):
    return booking["status"] == "confirmed"

def flexible(booking):
    return confirmed(booking) and booking["refundable"]

def repriced(t, flight):
    """After another day's fare has come up, "the fare you quoted" could mean either."""
    t.show("flight", flight, fare = None)
    return flight

def booked(t, booking):
    """Requires what the policy promises after a booking, and returns it in words."""
    t.show("booking", booking, total = booking["total"])
    return "%s on %s for %s is booked. The reference is %s and the total is %s." % (
        booking["item"],
        spell(booking["date"]),
        booking["traveler"],
        booking["id"],
        money(booking["total"]),
    )
