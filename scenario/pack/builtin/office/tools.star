"""The APIs of one employee's workplace: the directory, a calendar, a mailbox and a ticket tracker."""

load("common.star", "CLOSES", "COMPONENTS", "DEPARTMENTS", "OPENS", "PAGE_SIZE", "PRIORITIES", "busy", "calendar", "clash", "in_order", "is_workday", "me", "newest_first", "standing")

PAGE = param.integer("Which page of results to return, from 1.", minimum = 1)
WHO = " Give a full name or an email address."

def paged(records, page, fields):
    pages = max(1, (len(records) + PAGE_SIZE - 1) // PAGE_SIZE)
    if page > pages:
        refuse("There is no such page. The last is %d." % pages)
    shown = records[(page - 1) * PAGE_SIZE:page * PAGE_SIZE]
    return {"total": len(records), "page": page, "pages": pages, "results": [{f: r[f] for f in fields} for r in shown]}

def search(db, table, query, first, second, **filters):
    """The records whose first field is the query, or else those with its every word in two fields."""
    query = (query or "").replace('"', " ").strip().lower()
    exact = db.find(table, **dict(filters, **{first: query})) if query else []
    if exact:
        return exact
    records = db.find(table, **filters)
    for word in set(query.split()):
        records = [r for r in records if word in r[first].lower() or (second and word in r[second].lower())]
    return records

def filled(text, what):
    return text.strip() or refuse("The %s cannot be empty." % what)

def future(db, date):
    if date < db.today:
        refuse("%s is in the past." % date)
    return date

# Directory

def person_named(db, who):
    who = who.strip()
    found = db.find("people", email = who) if "@" in who else db.find("people", name = who)
    return found[0] if found else refuse("Nobody in the directory has that full name or address. Look them up with search_contacts.")

def name_of(db, who):
    return None if who == None else person_named(db, who)["name"]

def search_contacts(db, query = None, department = None, page = 1):
    found = search(db, "people", query, "name", "role", department = department)
    return paged(found, page, ["name", "email", "role", "department", "extension"])

tool(
    search_contacts,
    "Searches the company directory for employees.",
    query = param.string("Words that must all be in an employee's name or job title."),
    department = param.string("Only employees of this department.", enum = DEPARTMENTS),
    page = PAGE,
)

def get_contact(db, person):
    return person_named(db, person)

tool(
    get_contact,
    "Returns one employee's directory entry, with their phone extension, desk and manager.",
    person = param.string("The employee." + WHO),
)

# Calendar

EVENT_ID = param.string("The event's id, such as EV123456.")
EVENT_FIELDS = ["id", "title", "date", "start", "end", "organizer", "room", "status"]

def event_with(db, event_id):
    return db.get("events", event_id.strip().upper()) or refuse("There is no event with that id. Find the id with search_events.")

def own_event(db, event_id, verb):
    event = event_with(db, event_id)
    if event["organizer"] != me(db)["name"]:
        refuse("Only the organizer, %s, can %s this event." % (event["organizer"], verb))
    if event["status"] == "cancelled":
        refuse("This event has been cancelled.")
    return event

def room_named(db, room):
    found = db.find("rooms", name = room.strip().lower().removeprefix("the ").removesuffix(" room"))
    return found[0] if found else refuse("There is no such room. See search_rooms.")

def check_seats(db, room, attendees):
    seats, people = db.get("rooms", room)["seats"], 1 + len(attendees)
    if people > seats:
        refuse("%s seats only %d, and the event has %d people." % (room, seats, people))

def vetted(db, event):
    """Refuses an event that breaks a rule of the calendar."""
    date, start, end = future(db, event["date"]), event["start"], event["end"]
    if not is_workday(date) or start < OPENS or end > CLOSES or end <= start:
        refuse("Events must fall on Monday to Friday, between %s and %s." % (OPENS, CLOSES))
    if date + " " + start < db.now:
        refuse("That time has passed.")
    for other in calendar(db, date):
        if other["id"] != event["id"] and clash([[other["start"], other["end"]]], start, end):
            refuse('That overlaps "%s", from %s to %s.' % (other["title"], other["start"], other["end"]))
    if event["room"]:
        check_seats(db, event["room"], event["attendees"])
        taken = clash(busy(db, event["room"], date, event["id"]), start, end)
        if taken:
            refuse("%s is taken from %s to %s." % (event["room"], taken[0], taken[1]))
    return event

def list_events(db, date, end_date = None, page = 1):
    if end_date and end_date < date:
        refuse("end_date cannot be before `date`.")
    events = standing([e for e in db.all("events") if date <= e["date"] and e["date"] <= end_date]) if end_date else calendar(db, date)
    return paged(in_order(events), page, EVENT_FIELDS)

tool(
    list_events,
    "Lists the events on the user's calendar for one day or a range of days, earliest first.",
    date = param.date("The day, or the first day of the range."),
    end_date = param.date("The last day of the range."),
    page = PAGE,
)

def search_events(db, query, page = 1):
    return paged(in_order(standing(search(db, "events", query, "title", None))), page, EVENT_FIELDS)

tool(
    search_events,
    "Finds upcoming events on the user's calendar by their title.",
    query = param.string("Words that must all be in the title."),
    page = PAGE,
)

def get_event(db, event_id):
    return event_with(db, event_id)

tool(get_event, "Returns one calendar event in full, with its attendees.", event_id = EVENT_ID)

def get_availability(db, person, date):
    name = name_of(db, person)
    return {"person": name, "date": date, "busy": [{"from": b[0], "until": b[1]} for b in busy(db, name, date)]}

tool(
    get_availability,
    "Returns the times at which an employee is busy on a day. They are free at all others.",
    person = param.string("The employee." + WHO),
    date = param.date("The day to look at."),
)

def search_rooms(db, min_seats = 1, floor = None):
    return {"rooms": [r for r in db.find("rooms", floor = floor) if r["seats"] >= min_seats]}

tool(
    search_rooms,
    "Lists the meeting rooms, with their floor and number of seats.",
    min_seats = param.integer("Only rooms that seat at least this many.", minimum = 1),
    floor = param.integer("Only rooms on this floor."),
)

def create_event(db, title, date, start_time, duration_minutes, attendees = [], room = None):
    user = me(db)["name"]
    event = vetted(db, {
        "id": db.new_id("events", "EV", date, start_time),
        "title": filled(title, "title"),
        "date": date,
        "start": start_time,
        "end": add_minutes(start_time, duration_minutes),
        "organizer": user,
        "attendees": sorted(set([name_of(db, who) for who in attendees]).difference([user])),
        "room": room_named(db, room)["name"] if room else None,
        "status": "confirmed",
    })
    return db.put("events", event["id"], event)

tool(
    create_event,
    "Puts a new event on the user's calendar and invites the attendees. It cannot overlap another of the user's events.",
    title = param.string("What the event is called.", maxLength = 200),
    date = param.date("The day on which it takes place."),
    start_time = param.time("When it starts."),
    duration_minutes = param.integer("How long it lasts, in minutes.", minimum = 5, maximum = 480),
    attendees = param.array("Whom to invite, besides the user: full names or email addresses.", items = param.string(), maxItems = 30),
    room = param.string("The name of a meeting room to reserve."),
)

def update_event(db, event_id, date = None, start_time = None, room = None):
    event = dict(own_event(db, event_id, "change"))
    if not (date or start_time or room):
        refuse("Give a new `date`, start_time or `room`.")
    minutes, start = minutes_between(event["start"], event["end"]), start_time or event["start"]
    event.update(date = date or event["date"], start = start, end = add_minutes(start, minutes))
    if room:
        event["room"] = room_named(db, room)["name"]
    return db.put("events", event["id"], vetted(db, event))

tool(
    update_event,
    "Moves an event that the user organizes to another day, time or room. It keeps its length and whatever is not given.",
    event_id = EVENT_ID,
    date = param.date("The new day."),
    start_time = param.time("The new time at which it starts."),
    room = param.string("The name of the meeting room to reserve for it."),
)

def add_attendee(db, event_id, person):
    event, name = own_event(db, event_id, "invite people to"), name_of(db, person)
    if name in event["attendees"] or name == event["organizer"]:
        refuse("%s is already invited." % name)
    attendees = sorted(event["attendees"] + [name])
    if event["room"]:
        check_seats(db, event["room"], attendees)
    return db.update("events", event["id"], attendees = attendees)

tool(
    add_attendee,
    "Invites one more employee to an event that the user organizes.",
    event_id = EVENT_ID,
    person = param.string("Whom to invite." + WHO),
)

def cancel_event(db, event_id):
    return db.update("events", own_event(db, event_id, "cancel")["id"], status = "cancelled")

tool(cancel_event, "Cancels an event that the user organizes, for everyone, and notifies the attendees.", event_id = EVENT_ID)

def respond_to_invitation(db, event_id, response):
    event = event_with(db, event_id)
    if event["organizer"] == me(db)["name"]:
        refuse("The user organizes this event, so there is no invitation to answer.")
    return db.update("events", event["id"], status = "confirmed" if response == "accept" else "declined")

tool(
    respond_to_invitation,
    "Accepts or declines the user's invitation to an event that someone else organizes.",
    event_id = EVENT_ID,
    response = param.string("The user's answer.", enum = ["accept", "decline"]),
)

# Mail

MESSAGE_ID = param.string("The email's id, such as MSG123456.")

def message_with(db, message_id):
    return db.get("messages", message_id.strip().upper()) or refuse("There is no email with that id. Find the id with search_messages.")

def as_shown(message):
    return {field: value for field, value in message.items() if field != "full_text"}

def deliver(db, to, subject, body, forwards = None):
    names = sorted(set([name_of(db, who) for who in to]))
    id = db.new_id("messages", "MSG", names)
    message = dict(id = id, sender = me(db)["name"], to = names, received = db.now, folder = "sent", subject = subject, body = body, forwards = forwards)

    # Goals look at full_text, since what an email must mention may be in its subject or its body.
    db.put("messages", id, dict(message, full_text = subject + "\n" + body))
    return message

def search_messages(db, query = None, sender = None, folder = None, page = 1):
    found = search(db, "messages", query, "subject", "body", sender = name_of(db, sender), folder = folder)
    return paged(newest_first(found), page, ["id", "sender", "subject", "received", "folder"])

tool(
    search_messages,
    "Searches the user's mailbox, newest first. The results leave out the text of each email.",
    query = param.string("Words that must all be in the subject or the text."),
    sender = param.string("Only emails from this employee." + WHO),
    folder = param.string("Only emails in this folder.", enum = ["inbox", "archive", "sent", "trash"]),
    page = PAGE,
)

def get_message(db, message_id):
    return as_shown(message_with(db, message_id))

tool(get_message, "Returns one email in full, with its text.", message_id = MESSAGE_ID)

RECIPIENTS = param.array("The recipients: full names or email addresses of employees.", items = param.string(), minItems = 1, maxItems = 30)

def send_message(db, to, subject, body):
    return deliver(db, to, filled(subject, "subject"), filled(body, "text"))

tool(
    send_message,
    "Sends a new email from the user. It cannot be recalled.",
    to = RECIPIENTS,
    subject = param.string("The subject line.", maxLength = 200),
    body = param.string("The text of the email."),
)

def forward_message(db, message_id, to, note = ""):
    original = message_with(db, message_id)
    subject, body = "Fwd: " + original["subject"].removeprefix("Fwd: "), (note + "\n\n" + original["body"]).strip()
    return deliver(db, to, subject, body, original["forwards"] or original["id"])

tool(
    forward_message,
    "Forwards an email in the mailbox to other employees.",
    message_id = MESSAGE_ID,
    to = RECIPIENTS,
    note = param.string("Words to put above the forwarded email."),
)

def move_message(db, message_id, folder):
    message = message_with(db, message_id)
    if message["folder"] == "sent":
        refuse("Sent mail cannot be moved.")
    db.update("messages", message["id"], folder = folder)
    return {"id": message["id"], "subject": message["subject"], "folder": folder}

tool(
    move_message,
    "Moves a received email to another folder.",
    message_id = MESSAGE_ID,
    folder = param.string("Where to put it.", enum = ["inbox", "archive", "trash"]),
)

def set_out_of_office(db, start_date, end_date, contact = None):
    if end_date < future(db, start_date):
        refuse("end_date cannot be before start_date.")
    return db.put("settings", "out_of_office", {"start_date": start_date, "end_date": end_date, "contact": name_of(db, contact)})

tool(
    set_out_of_office,
    "Turns on the user's automatic out-of-office reply for a range of days, in place of any earlier one.",
    start_date = param.date("The first day away."),
    end_date = param.date("The last day away."),
    contact = param.string("Whom the reply tells people to turn to." + WHO),
)

# Tickets

TICKET_ID = param.string("The ticket's id, such as TK-0123.")

def ticket_with(db, ticket_id):
    return db.get("tickets", ticket_id.strip().upper()) or refuse("There is no ticket with that id.")

def search_tickets(db, query = None, assignee = None, status = None, priority = None, component = None, page = 1):
    found = search(db, "tickets", query, "id", "title", assignee = name_of(db, assignee), status = status, priority = priority, component = component)
    return paged(found, page, ["id", "title", "status", "priority", "assignee", "due_date", "estimate_hours"])

tool(
    search_tickets,
    "Searches the ticket tracker. A ticket must pass every filter that is given.",
    query = param.string("Words that must all be in the id or the title."),
    assignee = param.string("Only tickets assigned to this employee." + WHO),
    status = param.string("Only tickets in this state.", enum = ["open", "closed"]),
    priority = param.string("Only tickets of this priority.", enum = PRIORITIES),
    component = param.string("Only tickets about this part of the product.", enum = COMPONENTS),
    page = PAGE,
)

def get_ticket(db, ticket_id):
    ticket = ticket_with(db, ticket_id)
    return dict(ticket, comments = [{"author": c["author"], "text": c["text"]} for c in db.find("comments", ticket = ticket["id"])])

tool(get_ticket, "Returns one ticket in full, with its comments and any ticket that blocks it.", ticket_id = TICKET_ID)

def create_ticket(db, title, component, priority = "normal", description = ""):
    number = 9000 + hash(component + priority) % 900
    while db.get("tickets", "TK-%d" % number):
        number += 1
    id = "TK-%d" % number
    return db.put("tickets", id, {
        "id": id,
        "title": filled(title, "title"),
        "description": description,
        "component": component,
        "status": "open",
        "priority": priority,
        "reporter": me(db)["name"],
        "assignee": None,
        "due_date": None,
        "estimate_hours": None,
        "blocked_by": None,
    })

tool(
    create_ticket,
    "Files a new, unassigned ticket in the user's name.",
    title = param.string("The problem, in one line.", maxLength = 200),
    component = param.string("The part of the product that it is about.", enum = COMPONENTS),
    priority = param.string("How pressing it is.", enum = PRIORITIES),
    description = param.string("Further details of the problem."),
)

def update_ticket(db, ticket_id, status = None, priority = None, assignee = None, due_date = None):
    ticket = ticket_with(db, ticket_id)
    given = dict(status = status, priority = priority, assignee = name_of(db, assignee), due_date = due_date and future(db, due_date))
    changes = {field: value for field, value in given.items() if value}
    if not changes:
        refuse("Give a new `status`, `priority`, `assignee` or due_date.")
    if ticket["status"] == "closed" and status != "open":
        refuse("%s is closed. It must be reopened before anything else can change." % ticket["id"])
    blocker = ticket["blocked_by"]
    if status == "closed" and blocker and db.get("tickets", blocker)["status"] == "open":
        refuse("%s cannot be closed while %s, which blocks it, is open." % (ticket["id"], blocker))
    return db.update("tickets", ticket["id"], **changes)

tool(
    update_ticket,
    "Changes the fields of a ticket that are given. A ticket cannot be closed while one that blocks it is open.",
    ticket_id = TICKET_ID,
    status = param.string("Closes or reopens it.", enum = ["open", "closed"]),
    priority = param.string("Its new priority.", enum = PRIORITIES),
    assignee = param.string("Who is to work on it." + WHO),
    due_date = param.date("Its new deadline."),
)

def comment_on_ticket(db, ticket_id, text):
    ticket = ticket_with(db, ticket_id)["id"]
    id = db.new_id("comments", "CM", ticket)
    return db.put("comments", id, {"id": id, "ticket": ticket, "author": me(db)["name"], "text": filled(text, "comment")})

tool(
    comment_on_ticket,
    "Adds a comment to a ticket, in the user's name.",
    ticket_id = TICKET_ID,
    text = param.string("What the comment says."),
)
