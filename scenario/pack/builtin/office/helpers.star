"""Helpers for the kinds and the templates."""

def colleagues(db):
    return db.find("people", is_user = False)

def open_tickets(db):
    return db.find("tickets", status = "open")

def workdays(db):
    return db.get("settings", "workdays")["dates"]

def others(t, records, field, right):
    """A few wrong answers of the same sort as the right ones."""
    return [r[field] for r in t.rand.sample(records, min(6, len(records))) if r[field] and r[field] not in right]

def send(t, people, subject, body, mentions, *after):
    """An email in the agent's own words, which must mention some values."""
    t.allow("subject", "any")
    t.allow("body", "mentions", mentions)
    t.call("send_message", to = people, subject = subject, body = body, *after)
