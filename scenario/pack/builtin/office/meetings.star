"""Requests about the calendar."""

load("common.star", "CLOSES", "busy", "calendar", "clash", "in_order", "me")
load("helpers.star", "office_time", "send", "workdays")
load("world.star", "HALF_HOURS")

TITLES = [
    topic + " " + form
    for topic in ["Hiring", "Roadmap", "Pricing", "Onboarding", "Security", "Offsite", "Analytics", "Partnership"]
    for form in ["chat", "sync", "debrief", "brainstorm", "huddle"]
]

def is_own(db, event):
    return event["organizer"] == me(db)["name"]

def free_at(db, names, day, minutes):
    """Returns a test of whether these people and rooms all have that long from a time."""
    blocks = [[CLOSES, "24:00"]] + [block for name in names if name for block in busy(db, name, day)]
    return lambda start: not clash(blocks, start, add_minutes(start, minutes))

def find(t, event):
    return t.call("search_events", query = event["title"])

def find_loosely(t, event):
    """A detour's search: by the project's name alone."""
    found = t.call("search_events", query = event["title"].split()[0])
    t.need(found["pages"] == 1)
    return found

def first_meeting(t, db):
    day = t.pick("day")
    events = in_order(t.need(calendar(db, day)))
    t.call("list_events", date = day)
    t.show("meeting", events[0], start = events[0]["start"])
    t.answer("Your first meeting on %s is the %s, at %s." % (spell(day), events[0]["title"], spell(events[0]["start"])), states = office_time(events[0]["start"]), rivals = [e["title"] for e in events[1:]])
    t.detour()
    t.call("list_events", date = day, end_date = add_days(day, 1))

template(
    first_meeting,
    type = "single",
    topic = ["calendar check", "question about a meeting's time"],
    say = ["What's my first meeting on {day}, and when does it start?", "Which meeting do I start with on {day}, and at what time?", "Give me the name and start time of my earliest meeting on {day}."],
    follow = ["What's my first meeting {day:that day}, and at what time?"],
    again = ["And on {day}?", "What about {day}?"],
)

def finishing_times(t, db):
    lines, ends, earlier = [], [], []
    for day in t.pick("days"):
        events = in_order(t.need(calendar(db, day)))
        t.call("list_events", date = day)
        t.show("day", day, finish = events[-1]["end"])
        lines.append("On %s your last meeting ends at %s." % (spell(day), spell(events[-1]["end"])))
        ends += office_time(events[-1]["end"])
        earlier += [e["title"] for e in events[:-1]]
    t.answer(" ".join(lines), states = ends, rivals = earlier)

template(
    finishing_times,
    type = "parallel",
    topic = ["calendar check", "question about a meeting's time"],
    say = ["When does my last meeting end on {days}? I need the time for each day.", "For {days}, tell me what time I'm done with meetings each day.", "I'm planning my evenings. At what time do my meetings finish on {days}?"],
    again = ["And on {days}?"],
)

def times_of(t, db, events):
    for e in events:
        find(t, e)
        t.show("meeting", e, date = e["date"], start = e["start"])
    if len(events) == 1:
        t.show("day", events[0]["date"])
    t.answer(
        " ".join(["The %s is on %s at %s." % (e["title"], spell(e["date"]), spell(e["start"])) for e in events]),
        states = [office_time(e["start"])[0] for e in events],
        rivals = workdays(db)[1::4],
    )
    t.detour()
    for e in events:
        find_loosely(t, e)

def meeting_time(t, db):
    times_of(t, db, [t.pick("meeting")])

template(
    meeting_time,
    type = "single",
    topic = ["question about a meeting's time", "calendar check"],
    say = ["On what date and at what time is {meeting}?", "When is {meeting}? Date and start time, please.", "I've lost track of {meeting}. What date is it on, and when does it start?"],
    again = ["And {meeting}?", "What about {meeting}?"],
)

def meeting_times(t, db):
    times_of(t, db, t.pick("meetings"))

template(
    meeting_times,
    type = "parallel",
    topic = ["question about a meeting's time", "calendar check"],
    say = ["Give me the dates and start times of {meetings}.", "When are {meetings}? I need the date and time of each."],
    again = ["And {meetings}?"],
)

def organizer(t, db):
    e = t.pick("meeting", where = lambda e: not is_own(db, e))
    find(t, e)
    t.show("person", e["organizer"])
    t.answer("%s organizes the %s." % (e["organizer"], e["title"]), rivals = [o["organizer"] for o in db.find("events", status = "invited") if o["organizer"] not in e["attendees"]])
    t.detour()
    t.call("get_event", find_loosely(t, e), event_id = e["id"])

template(
    organizer,
    type = "single",
    topic = ["organizer question", "calendar check"],
    say = ["Who is organizing {meeting}?", "Who sent the invitation for {meeting}?", "Find out who set up {meeting}."],
    follow = ["Who's organizing {meeting:it}?", "Who's the organizer?"],
    again = ["And {meeting}?"],
)

def smallest_room(t, db):
    count = t.pick("headcount", among = range(5, 19))
    rooms = sorted(t.need(t.call("search_rooms", min_seats = count)["rooms"]), key = lambda r: r["seats"])
    t.show("room", rooms[0], seats = rooms[0]["seats"])
    t.answer("%s is the smallest that fits, with %d seats." % (rooms[0]["name"], rooms[0]["seats"]), rivals = [r["name"] for r in rooms[1:]])
    t.detour()
    t.call("search_rooms")

template(
    smallest_room,
    type = "single",
    topic = "room search",
    say = ["Which is the smallest meeting room that fits {headcount} people, and how many does it seat?", "There will be {headcount} of us. Name the smallest room we'd fit in, and its number of seats."],
    again = ["And if there are {headcount} of us?", "What about for {headcount}?"],
)

def new_meeting(t, db):
    """Picks a meeting that suits everyone, and returns the arguments that create it."""
    title = t.pick("title", among = TITLES, where = lambda title: not db.find("events", title = title))
    p, day, minutes = t.pick("person"), t.pick("day"), t.pick("length", among = [20, 30, 45, 60])
    t.allow("title", "text")
    return p, dict(title = title, date = day, duration_minutes = minutes, attendees = [p["name"]])

def suits_all(db, meeting):
    return free_at(db, meeting["attendees"] + [me(db)["name"]], meeting["date"], meeting["duration_minutes"])

def booked(meeting, start):
    return '"%s" with %s is booked for %s at %s.' % (meeting["title"], meeting["attendees"][0], spell(meeting["date"]), spell(start))

def schedule(t, db):
    p, meeting = new_meeting(t, db)
    start = t.pick("time", where = suits_all(db, meeting))
    t.call("create_event", start_time = start, **meeting)
    t.answer(booked(meeting, start))
    t.detour()
    t.call("create_event", t.call("get_contact", person = p["name"]), start_time = start, **dict(meeting, attendees = [p["email"]]))

SCHEDULE = [
    'Set up "{title}" with {person} on {day} at {time}, for {length} minutes.',
    'Book {length} minutes with {person} on {day} at {time}. Call it "{title}".',
    'I need a {length}-minute meeting with {person}, titled "{title}". Put it on {day} at {time}.',
]

template(
    schedule,
    type = "single",
    topic = "meeting booking",
    say = SCHEDULE,
    follow = ['Book {length} minutes with {person:them} on {day} at {time}, called "{title}".', 'Also put "{title}" with {person} on my calendar {day:that day}, at {time} for {length} minutes.'],
    again = ['Book another just like it on {day}, but call that one "{title}".', 'Add "{title}" at {time} too, with everything else the same.'],
)

def schedule_then_shift(t, db):
    _, meeting = new_meeting(t, db)
    suits = suits_all(db, meeting)
    start, later = t.pick("time", where = suits), t.pick("new_time", where = suits)
    event = t.call("create_event", start_time = start, **meeting)
    t.change(booked(meeting, start))
    t.call("update_event", event_id = event["id"], start_time = later)
    t.answer("I've moved it to %s." % spell(later))

template(
    schedule_then_shift,
    type = "single",
    topic = ["meeting booking", "rescheduling request"],
    kinds = {"new_time": "time"},
    say = SCHEDULE,
    change = ["Sorry, I got the time wrong. Move it to {new_time}.", "On second thought, start it at {new_time} instead."],
)

def schedule_if_free(t, db):
    p, meeting = new_meeting(t, db)
    day, minutes = meeting["date"], meeting["duration_minutes"]
    start = t.pick("time", where = free_at(db, [me(db)["name"]], day, minutes))
    seen = t.call("get_availability", person = p["name"], date = day)
    if suits_all(db, meeting)(start):
        t.call("create_event", seen, start_time = start, **meeting)
        t.answer("That time is free. " + booked(meeting, start))
    else:
        send(t, [p["name"]], meeting["title"], "When are you free on %s?" % spell(day), [day], seen)
        t.answer("%s is busy then, so I've emailed to ask for another time on %s." % (p["name"], spell(day)))

template(
    schedule_if_free,
    type = "sequential",
    topic = "meeting booking",
    say = [
        'If {person} is free for {length} minutes on {day} at {time}, book us a meeting called "{title}". If not, send them an email asking what other time suits them on that date.',
        'See whether {person} has {length} minutes on {day} at {time}. If so, set up "{title}" for the two of us; otherwise email them to ask for another time on that date.',
    ],
)

def first_free_slot(t, db):
    p, meeting = new_meeting(t, db)
    suits = suits_all(db, meeting)
    start = t.need([start for start in HALF_HOURS[:10] if suits(start)])[0]
    t.need(start != HALF_HOURS[0])  # a guess would hit that
    theirs, mine = t.call("get_availability", person = p["name"], date = meeting["date"]), t.call("list_events", date = meeting["date"])
    t.call("create_event", theirs, mine, start_time = start, **meeting)
    t.answer(booked(meeting, start), states = office_time(start))

template(
    first_free_slot,
    type = "mixed",
    topic = "meeting booking",
    say = [
        'Book "{title}" with {person} on {day}, in the earliest {length} minutes we both have free. It should start on the hour or half hour. Tell me the time.',
        'On {day}, find the first time on the hour or half hour when {person} and I are both free for {length} minutes. Book it as "{title}" and tell me when it is.',
    ],
    follow = ['Book "{title}" with {person:them} on {day}: the earliest {length} minutes we both have free, on the hour or half hour. Tell me the time.'],
    again = ['Do the same with {person}, and call that one "{title}".', 'Find us another slot in the same way on {day}, for "{title}".'],
)

def move(t, db):
    e = t.pick("meeting", where = lambda e: is_own(db, e))
    day = t.pick("day", where = lambda day: day != e["date"])
    everyone, minutes = [e["organizer"], e["room"]], minutes_between(e["start"], e["end"])
    start = t.pick("time", where = free_at(db, everyone, day, minutes))
    t.call("update_event", find(t, e), event_id = e["id"], date = day, start_time = start)
    t.answer("The %s is now on %s at %s." % (e["title"], spell(day), spell(start)))
    t.detour()
    t.call("update_event", find_loosely(t, e), event_id = e["id"], date = day, start_time = start)

template(
    move,
    type = "sequential",
    topic = "rescheduling request",
    say = ["Move {meeting} to {day} at {time}.", "Reschedule {meeting}: it should be on {day}, starting at {time}.", "Can you shift {meeting} to {day} at {time}?"],
    follow = ["Move {meeting:it} to {day} at {time}.", "Reschedule to {day} at {time}, please."],
)

def cancel(t, db):
    e = t.pick("meeting")
    found = find(t, e)
    if is_own(db, e):
        t.call("cancel_event", found, event_id = e["id"])
        t.answer("I've cancelled the %s." % e["title"])
    else:
        t.show("person", e["organizer"])
        t.decline("I can't cancel the %s: only its organizer, %s, can." % (e["title"], e["organizer"]))

template(
    cancel,
    type = ["single", "sequential"],
    topic = "cancellation request",
    say = ["Cancel {meeting} for everyone.", "We don't need {meeting} anymore. Call it off for all attendees.", "Please cancel {meeting} altogether."],
    follow = ["Cancel {meeting:it} for everyone.", "Please call {meeting:it} off altogether."],
    again = ["Same for {meeting}."],
)

def cancel_several(t, db):
    events = t.pick("meetings", count = 2, where = lambda e: is_own(db, e))
    for e in events:
        t.call("cancel_event", find(t, e), event_id = e["id"])
    t.answer("I've cancelled the %s and the %s." % (events[0]["title"], events[1]["title"]))
    t.detour()
    for e in reversed(events):
        t.call("cancel_event", find_loosely(t, e), event_id = e["id"])

template(
    cancel_several,
    type = "mixed",
    topic = "cancellation request",
    say = ["Cancel {meetings}.", "I need some time back. Please call off {meetings}."],
    follow = ["Cancel {meetings:them both}.", "Go ahead and cancel both."],
    again = ["Same for {meetings}."],
)

def invite(t, db):
    e = t.pick("meeting", where = lambda e: is_own(db, e))
    people = t.pick("people", count = 2, where = lambda p: p["name"] not in e["attendees"])
    found = find(t, e)
    for p in people:
        t.call("add_attendee", found, event_id = e["id"], person = p["name"])
    t.answer("I've invited %s to the %s." % (spell([p["name"] for p in people]), e["title"]))

template(
    invite,
    type = "mixed",
    topic = "request to invite people",
    say = ["Invite {people} to {meeting}.", "Add {people} to the guest list of {meeting}.", "I forgot to include {people} in {meeting}. Please add them."],
    follow = ["Invite {people} to {meeting:it}.", "Invite {people:them both} to {meeting}.", "Add {people} to the guest list."],
    again = ["Add {people} too.", "Invite them to {meeting} as well."],
)

def respond(t, db):
    e, response = t.pick("meeting", among = db.find("events", status = "invited")), t.pick("response", among = ["accept", "decline"])
    t.call("respond_to_invitation", find(t, e), event_id = e["id"], response = response)
    t.answer("I've %s the invitation to the %s." % ("accepted" if response == "accept" else "declined", e["title"]))

template(
    respond,
    type = "sequential",
    topic = "reply to an invitation",
    say = ["Please {response} the invitation to {meeting}.", "I still owe an answer for {meeting}. Go ahead and {response} it."],
    follow = ["Please {response} the invitation."],
)

def reserve_room(t, db):
    e, room = t.pick("meeting", where = lambda e: is_own(db, e) and not e["room"]), t.pick("room")
    t.need(free_at(db, [room["name"]], e["date"], minutes_between(e["start"], e["end"]))(e["start"]))
    found, people = find(t, e), 1 + len(e["attendees"])
    if people <= room["seats"]:
        t.call("update_event", found, event_id = e["id"], room = room["name"])
        t.answer("The %s is now in %s." % (e["title"], room["name"]))
    else:
        t.call("get_event", found, event_id = e["id"])
        t.call("search_rooms")
        t.decline("I can't: %s seats only %d, and the %s has %d people." % (room["name"], room["seats"], e["title"], people), states = room["seats"])

template(
    reserve_room,
    type = ["sequential", "mixed"],
    topic = ["room reservation", "meeting booking"],
    say = ["Reserve {room} for {meeting}.", "I'd like to hold {meeting} in {room}. Please book it."],
    follow = ["Reserve {room} for {meeting:it}.", "Book {room:it} for {meeting}."],
    held_out = True,
)
