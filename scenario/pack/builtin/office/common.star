"""What the tools and the templates share."""

DEPARTMENTS = ["Engineering", "Design", "Sales", "Finance", "Support", "Marketing"]
COMPONENTS = ["billing", "login", "search", "reports", "mobile", "notifications"]
PRIORITIES = ["low", "normal", "high", "urgent"]
OPENS, CLOSES = "09:00", "18:00"
PAGE_SIZE = 10

def me(db):
    return db.find("people", is_user = True)[0]

def is_workday(date):
    return weekday(date) not in ("Saturday", "Sunday")

def standing(events):
    """Leaves out those that are cancelled or declined."""
    return [e for e in events if e["status"] in ("confirmed", "invited")]

def calendar(db, date = None):
    return standing(db.find("events", date = date))

def in_order(events):
    return sorted(events, key = lambda e: e["date"] + e["start"])

def busy(db, who, date, but = None):
    """When a person or a room is taken, as [start, end] pairs, leaving out the event `but`."""
    week = db.get("routines", who)
    blocks = list(week.get(weekday(date), [])) if week else []
    for e in calendar(db, date):
        if e["id"] != but and (who in e["attendees"] or who in (e["organizer"], e["room"])):
            blocks.append([e["start"], e["end"]])
    return sorted(blocks)

def clash(blocks, start, end):
    for block in blocks:
        if block[0] < end and start < block[1]:
            return block
    return None

def newest_first(messages):
    return sorted(messages, key = lambda m: m["received"], reverse = True)
