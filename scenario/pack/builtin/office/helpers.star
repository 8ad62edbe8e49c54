"""Helpers for the kinds and the templates."""

def colleagues(db):
    return db.find("people", is_user = False)

def open_tickets(db):
    return db.find("tickets", status = "open")

def workdays(db):
    return db.get("settings", "workdays")["dates"]

def office_time(time):
    """The spellings of a time for `states`. In an office, a bare 4:30 is 16:30."""
    hour = int(time[0]) * 10 + int(time[1])
    return [[time, "%d%s" % (hour - 12, time[2:])] if 12 < hour and hour < 19 else time]

def of_teammates(db, person, field):
    """Wrong answers: what the rest of a person's department has in a field."""
    return [p[field] for p in db.find("people", department = person["department"] or "Sales", is_user = False)]

def of_similar(db, ticket, field):
    """Wrong answers: what a few tickets about the same component have in a field."""
    return [other[field] for other in db.find("tickets", component = ticket["component"], status = "open")[:5] if other[field]]

def send(t, people, subject, body, mentions, *after):
    """An email in the agent's own words, which must mention some values."""
    t.allow("subject", "any")
    t.allow("forwards", "any")  # to send the same again, the agent may forward its own email
    t.allow("body", "any")
    t.allow("full_text", "mentions", mentions)
    t.call("send_message", to = people, subject = subject, body = body, *after)
