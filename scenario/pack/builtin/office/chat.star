"""Questions that need no tool: the answer is in the conversation, in the policy, or a matter of arithmetic."""

load("common.star", "PRIORITIES")
load("helpers.star", "of_similar", "of_teammates", "office_time")

def day_of_week(t, db):
    day = t.pick("day")
    later = [weekday(add_days(day, n)) for n in (1, 2)]  # an answer that counts up to the day does not name these
    t.answer("%s is a %s." % (spell(day), weekday(day)), states = weekday(day), rivals = [d for d in later if d != weekday(db.today)])

template(
    day_of_week,
    type = "chat",
    topic = "weekday question",
    say = ["Which weekday does {day} fall on?", "I've lost track: is {day} early or late in the week? Name the weekday."],
    follow = ["What day of the week is {day:that}?", "Sorry, which day of the week?"],
    again = ["And {day}?"],
)

def days_until(t, db):
    day = t.pick("day", where = lambda day: days_between(db.today, day) > 1)
    days = days_between(db.today, day)
    start = int(db.today[-2:])
    working = [days - 1, days + 1, start, int(day[-2:]), 28 - start, 30 - start, 31 - start]  # numbers that a good answer may show
    t.answer("It is %d days from today." % days, states = days, rivals = [n for n in range(16, 22) if n not in working])

template(
    days_until,
    type = "chat",
    topic = "question about counting days",
    say = ["How many days from today is {day}, weekends included?", "If tomorrow is one day away, how many days away is {day}?"],
    follow = ["How many days from today is {day:that}, weekends included?", "How many days to go, weekends included?"],
    again = ["And {day}?"],
)

def ending_time(t, db):
    start, minutes = t.pick("time"), t.pick("length", among = [25, 40, 50, 75, 80, 100, 110])
    end = add_minutes(start, minutes)
    t.answer("It would end at %s." % spell(end), states = office_time(end), rivals = [add_minutes(end, 10), add_minutes(end, 60)])

template(
    ending_time,
    type = "chat",
    topic = "question about an end time",
    say = ["If a call starts at {time} and runs for {length} minutes, when does it end?", "Quick math: what time is {length} minutes after {time}?"],
    follow = ["If something starts {time:at that time} and takes {length} minutes, when is it over?"],
    again = ["And with {length} minutes?", "What if the start is {time}?"],
)

def response_time(t, db):
    level, hours = t.pick("priority", among = PRIORITIES), db.get("settings", "response_hours")
    t.answer("It must get a first response within %d hours." % hours[level], states = hours[level], rivals = [h for h in hours.values() if h > 12])

template(
    response_time,
    type = "chat",
    topic = "question about response times",
    say = ["Within how many hours do we have to respond to a ticket of {priority} priority?", "How many hours does our policy allow for the first response when the priority is {priority}?"],
    again = ["And if it's {priority}?", "What about {priority} ones?"],
)

def address(t, db):
    p = t.pick("person")
    t.answer("It's %s." % p["email"], states = p["email"], rivals = of_teammates(db, p, "email"))

template(
    address,
    type = "chat",
    topic = "question about an address",
    say = ["No need to look it up: going by our usual pattern, what's the email address of {person}?", "Spell out the email address of {person} for me. It follows the company pattern."],
    follow = ["What's {person:their} email address, going by the usual pattern?", "And the email address? It follows the usual pattern."],
    again = ["And for {person}?"],
)

def link(t, db):
    ticket, host = t.pick("ticket"), db.get("settings", "tracker")["host"]
    t.answer("Here it is: https://%s/%s" % (host, ticket["id"]), states = host + "/" + ticket["id"], rivals = [host + "/" + id for id in of_similar(db, ticket, "id")])

template(
    link,
    type = "chat",
    topic = "request for a link",
    say = ["Write out the link to {ticket} so I can paste it in a chat.", "What's the web address of the page for {ticket}?"],
    follow = ["Write out the link to {ticket:it} for me.", "What's the link to the ticket's page?"],
    again = ["And for {ticket}?"],
)

def still_true(t, noun, attribute, field):
    """Picks a thing of which an earlier answer gave this attribute, and that has not changed since."""
    return t.pick(noun, told = attribute, where = lambda thing: t.told(noun, thing, attribute) == thing[field])

def recall_extension(t, db):
    p = still_true(t, "person", "extension", "extension")
    t.answer("%s is on extension %s." % (p["name"], p["extension"]), states = p["extension"], rivals = of_teammates(db, p, "extension"))

template(
    recall_extension,
    type = "chat",
    topic = ["reminder of an extension", "phone number question"],
    say = ["What was the extension for {person} again?", "Remind me which extension you gave me for {person}."],
    follow = ["Sorry, what was {person:their} extension again?", "I didn't write it down. Which extension?"],
)

def recall_start(t, db):
    e = still_true(t, "meeting", "start", "start")
    t.answer("The %s starts at %s." % (e["title"], spell(e["start"])), states = office_time(e["start"]), rivals = [add_minutes(e["start"], n) for n in (-60, 120)])

template(
    recall_start,
    type = "chat",
    topic = ["reminder of a start time", "question about a meeting's time"],
    say = ["What time did you say {meeting} starts?", "Remind me of the start time of {meeting}."],
    follow = ["What time did you say {meeting:it} starts?", "Sorry, starting at what time?"],
)

def leave_early(t, db):
    e, minutes = still_true(t, "meeting", "start", "start"), t.pick("lead", among = [10, 20, 25, 40, 50])
    alarm = add_minutes(e["start"], -minutes)
    t.answer("You should start at %s." % spell(alarm), states = office_time(alarm), rivals = [add_minutes(alarm, n) for n in (-60, 180)])

template(
    leave_early,
    type = "chat",
    topic = "question about preparing",
    say = ["I want {lead} minutes to prepare right before {meeting}. At what time should I begin?", "What time is it {lead} minutes before {meeting} starts?"],
    follow = ["I want {lead} minutes to prepare right before {meeting:it}. At what time should I begin?", "I need {lead} minutes of preparation right beforehand. At what time should I begin?"],
    held_out = True,
)

def recall_deadline(t, db):
    ticket = still_true(t, "ticket", "due", "due_date")
    t.answer("%s is due on %s." % (ticket["id"], spell(ticket["due_date"])), states = ticket["due_date"], rivals = of_similar(db, ticket, "due_date"))

template(
    recall_deadline,
    type = "chat",
    topic = "reminder of a deadline",
    say = ["On what date did you say {ticket} is due?", "Remind me of the due date of {ticket}."],
    follow = ["On what date did you say {ticket:it} is due?", "Sorry, what was the due date?"],
)

def total_hours(t, db):
    tickets = t.pick("tickets", told = "hours")
    hours = sum([ticket["estimate_hours"] for ticket in tickets])
    t.answer("Together they come to %d hours." % hours, states = hours, rivals = [hours + 1, hours + 10])

template(
    total_hours,
    type = "chat",
    topic = ["question about total hours", "question about estimates"],
    say = ["How many hours do {tickets} come to in total?", "Add up the estimates of {tickets} for me."],
    follow = ["How many hours do {tickets:they} come to in total?", "How many hours is that in total?"],
)
