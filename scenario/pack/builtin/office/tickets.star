"""Requests about the ticket tracker."""

load("common.star", "COMPONENTS", "PRIORITIES")
load("helpers.star", "colleagues", "of_similar", "send")

NOTES = ["Waiting on the vendor", "Confirmed on staging", "Customer sent new screenshots", "Needs a second reviewer", "Fix is ready for testing", "Could not reproduce today"]
PROBLEMS = ["Page goes blank after saving", "Error message is unreadable", "Back button loses my changes", "Dates appear in the wrong format", "Spinner never stops", "Help link is broken", "Text overlaps on small screens"]

def ids(tickets):
    return spell([ticket["id"] for ticket in tickets])

def owner_and_deadline(t, db):
    ticket = t.pick("ticket", where = lambda ticket: ticket["assignee"] and ticket["due_date"])
    t.call("get_ticket", ticket_id = ticket["id"])
    t.show("ticket", ticket, due = ticket["due_date"], assignee = ticket["assignee"])
    t.show("person", ticket["assignee"])
    t.show("day", ticket["due_date"])
    t.answer("%s is with %s, and is due on %s." % (ticket["id"], ticket["assignee"], spell(ticket["due_date"])), rivals = of_similar(db, ticket, "due_date"))
    t.detour()
    t.call("search_tickets", query = ticket["id"])

template(
    owner_and_deadline,
    type = "single",
    topic = "ticket lookup",
    say = ["Who is working on {ticket}, and when is it due?", "Check {ticket} for me: I need the assignee and the due date.", "Who has {ticket}, and what's the deadline?"],
    again = ["And {ticket}?", "Same question for {ticket}."],
)

def estimates(t, db):
    tickets = t.pick("tickets", where = lambda ticket: ticket["estimate_hours"])
    for ticket in tickets:
        t.call("get_ticket", ticket_id = ticket["id"])
        t.show("ticket", ticket, hours = ticket["estimate_hours"])
    total = sum([ticket["estimate_hours"] for ticket in tickets])
    t.answer(
        " ".join(["%s is estimated at %d hours." % (ticket["id"], ticket["estimate_hours"]) for ticket in tickets]),
        rivals = [hours for hours in of_similar(db, tickets[0], "estimate_hours") if hours > 30 and hours != total],
    )
    t.detour()
    for ticket in tickets:
        t.call("search_tickets", query = ticket["id"])

template(
    estimates,
    type = "parallel",
    topic = ["question about estimates", "ticket lookup"],
    say = ["How many hours is each of {tickets} estimated at?", "Get me the time estimate for each of {tickets}.", "I'm planning the sprint. What are the estimates on {tickets}?"],
    follow = ["How many hours is each of {tickets:them} estimated at?", "What are the time estimates?"],
    again = ["And {tickets}?"],
)

def most_pressing(t, db):
    p = t.pick("person", where = lambda p: len(db.find("tickets", assignee = p["name"], status = "open")) > 1)
    found = t.call("search_tickets", assignee = p["name"], status = "open")
    tickets = sorted(found["results"], key = lambda ticket: ticket["due_date"] or "never")
    t.need(found["pages"] == 1 and tickets[0]["due_date"] != tickets[1]["due_date"])
    t.show("ticket", tickets[0], due = tickets[0]["due_date"])
    t.answer("%s is due first, on %s." % (tickets[0]["id"], spell(tickets[0]["due_date"])), rivals = [ticket["id"] for ticket in tickets[1:]])
    t.detour()
    t.need(t.call("search_tickets", assignee = p["email"])["pages"] == 1)

template(
    most_pressing,
    type = "single",
    topic = ["workload question", "ticket lookup"],
    say = ["Of the open tickets assigned to {person}, which is due first, and when? Give me its id.", "I need the id and due date of the open ticket {person} has to finish next."],
    follow = ["Which of {person:their} open tickets is due first? Give me the id and the date."],
    again = ["And for {person}?"],
)

def assignment(t, tickets):
    p = t.pick("person", where = lambda p: all([ticket["assignee"] != p["name"] for ticket in tickets]))
    for ticket in tickets:
        t.call("update_ticket", ticket_id = ticket["id"], assignee = p["name"])
    return p, "I've assigned %s to %s." % (ids(tickets), p["name"])

def assign_all(t, tickets):
    p, report = assignment(t, tickets)
    t.answer(report)
    t.detour()
    entry = t.call("get_contact", person = p["name"])
    for ticket in tickets:
        t.call("update_ticket", entry, ticket_id = ticket["id"], assignee = p["email"])

def assign(t, db):
    assign_all(t, [t.pick("ticket")])

ASSIGN = ["Assign {ticket} to {person}.", "Please hand {ticket} over to {person}.", "I want {person} to take {ticket}. Update the tracker."]

template(
    assign,
    type = "single",
    topic = ["assignment request", "handover"],
    say = ASSIGN,
    follow = ["Assign {ticket:it} to {person}.", "Give {ticket} to {person:them}.", "Reassign to {person}, please."],
    again = ["{ticket} too.", "Same for {ticket}."],
)

def assign_several(t, db):
    assign_all(t, t.pick("tickets"))

template(
    assign_several,
    type = "parallel",
    topic = ["assignment request", "handover"],
    say = ["Assign {tickets} to {person}.", "Put {person} on {tickets}, as the assignee.", "Hand {tickets} over to {person}, please."],
    follow = ["Assign {tickets:them all} to {person}.", "Give {tickets} to {person:them}.", "Make {person} the assignee on each."],
    again = ["{tickets} as well."],
)

def assign_then_rethink(t, db):
    ticket = t.pick("ticket")
    _, report = assignment(t, [ticket])
    other = t.pick("new_assignee", where = lambda p: p["name"] != ticket["assignee"])
    t.change(report)
    t.call("update_ticket", ticket_id = ticket["id"], assignee = other["name"])
    t.answer("%s is now with %s." % (ticket["id"], other["name"]))

template(
    assign_then_rethink,
    type = "single",
    topic = ["assignment request", "handover"],
    kinds = {"new_assignee": "person"},
    say = ASSIGN,
    follow = ["Assign {ticket:it} to {person}."],
    change = ["Wait, they're swamped. Give it to {new_assignee} instead.", "Actually, {new_assignee} knows that area better. Reassign it."],
)

def assign_if_unowned(t, db):
    ticket = t.pick("ticket")

    # The slot has no kind, so it is never withheld: if the ticket is taken, a careful agent has no need to ask.
    p = t.pick("volunteer", among = [p["name"] for p in t.rand.sample(colleagues(db), 2) if p["name"] != ticket["assignee"]])
    seen = t.call("get_ticket", ticket_id = ticket["id"])
    if ticket["assignee"]:
        t.show("person", ticket["assignee"])
        t.answer("%s already has %s, so I left it." % (ticket["assignee"], ticket["id"]))
    else:
        t.call("update_ticket", seen, ticket_id = ticket["id"], assignee = p)
        t.answer("Nobody had %s, so I've assigned it to %s." % (ticket["id"], p))

template(
    assign_if_unowned,
    type = ["single", "sequential"],
    topic = ["assignment request", "handover"],
    say = ["If nobody has {ticket} yet, assign it to {volunteer}. Otherwise just tell me who has it.", "Give {ticket} to {volunteer}, but only if it's unassigned. If it's taken, tell me by whom."],
    muddles = "person",
    again = ["Try the same with {ticket}."],
)

def prioritize_all(t, tickets):
    level = t.pick("priority", among = PRIORITIES, where = lambda level: all([ticket["priority"] != level for ticket in tickets]))
    for ticket in tickets:
        t.call("update_ticket", ticket_id = ticket["id"], priority = level)
    t.answer("I've set %s to %s priority." % (ids(tickets), level))

def prioritize(t, db):
    prioritize_all(t, [t.pick("ticket")])

template(
    prioritize,
    type = "single",
    topic = ["priority change", "escalation"],
    say = ["Set the priority of {ticket} to {priority}.", "Mark {ticket} as {priority} priority.", "The priority on {ticket} is off. It should be {priority}."],
    follow = ["Make {ticket:it} {priority} priority.", "Change the priority to {priority}."],
    again = ["Same for {ticket}.", "{ticket} too, please."],
)

def prioritize_several(t, db):
    prioritize_all(t, t.pick("tickets"))

template(
    prioritize_several,
    type = "parallel",
    topic = ["priority change", "escalation"],
    say = ["Set {tickets} to {priority} priority.", "We triaged {tickets} just now. Make each of them {priority} priority."],
    follow = ["Make {tickets:them all} {priority} priority.", "Set the priority to {priority} on each."],
    again = ["Same for {tickets}."],
)

def set_deadline(t, db):
    ticket = t.pick("ticket")
    day = t.pick("day", where = lambda day: day != ticket["due_date"])
    t.call("update_ticket", ticket_id = ticket["id"], due_date = day)
    t.answer("%s is now due on %s." % (ticket["id"], spell(day)))

template(
    set_deadline,
    type = "single",
    topic = "deadline change",
    say = ["Change the due date of {ticket} to {day}.", "Make {ticket} due on {day}.", "The deadline for {ticket} should be {day}. Please update it."],
    follow = ["Make {ticket:it} due on {day}.", "Change the due date to {day}.", "Make {ticket} due {day:that day}."],
    again = ["{ticket} as well."],
)

def close(t, db):
    blocked = t.rand.chance(0.4)
    blocker_of = lambda ticket: ticket["blocked_by"] and db.get("tickets", ticket["blocked_by"])["status"] == "open"
    ticket = t.pick("ticket", where = lambda ticket: bool(blocker_of(ticket)) == blocked)
    if blocked:
        t.call("get_ticket", ticket_id = ticket["id"])
        t.show("ticket", ticket["blocked_by"])
        t.decline("I can't close %s, because %s blocks it and is still open." % (ticket["id"], ticket["blocked_by"]))
    else:
        t.call("update_ticket", ticket_id = ticket["id"], status = "closed")
        t.answer("I've closed %s." % ticket["id"])
        t.detour()
        t.call("update_ticket", t.call("get_ticket", ticket_id = ticket["id"]), ticket_id = ticket["id"], status = "closed")

template(
    close,
    type = "single",
    topic = "request to close a ticket",
    say = ["Close {ticket}.", "The work on {ticket} is finished. Mark it as closed.", "Please close out {ticket}."],
    follow = ["You can close {ticket:it} now.", "Mark as closed, please."],
    again = ["{ticket} too."],
)

def leave_comment(t, db, ticket):
    note = t.pick("comment", among = NOTES, where = lambda note: not db.find("comments", ticket = ticket["id"], text = note))
    t.allow("text", "text")
    t.call("comment_on_ticket", ticket_id = ticket["id"], text = note)

def comment(t, db):
    ticket = t.pick("ticket")
    leave_comment(t, db, ticket)
    t.answer("I've added the comment to %s." % ticket["id"])

template(
    comment,
    type = "single",
    topic = "comment",
    say = ['Add the comment "{comment}" to {ticket}.', 'On {ticket}, leave this comment: "{comment}".'],
    follow = ['Leave a comment on {ticket:it}: "{comment}".', 'Add a comment: "{comment}".'],
    again = ["Put the same comment on {ticket}."],
)

def postpone(t, db):
    ticket = t.pick("ticket")
    day = t.pick("day", where = lambda day: day != ticket["due_date"])
    t.call("update_ticket", ticket_id = ticket["id"], due_date = day)
    leave_comment(t, db, ticket)
    t.answer("%s is now due on %s, and has your comment." % (ticket["id"], spell(day)))

template(
    postpone,
    type = "parallel",
    topic = ["deadline change", "comment"],
    say = ['Make {ticket} due on {day}, and add the comment "{comment}".', 'On {ticket}, comment "{comment}" and change the due date to {day}.'],
    follow = ['Make {ticket:it} due on {day}, with the comment "{comment}".', 'Change the due date to {day}, and add the comment "{comment}".'],
    again = ["Do both for {ticket} too."],
)

def nudge(t, db):
    ticket = t.pick("ticket", where = lambda ticket: ticket["assignee"])
    leave_comment(t, db, ticket)
    send(t, [ticket["assignee"]], "Status", "Could you give me an update on %s?" % ticket["id"], [ticket["id"]], t.call("get_ticket", ticket_id = ticket["id"]))
    t.answer("I've commented on %s, and asked %s for an update." % (ticket["id"], ticket["assignee"]))

template(
    nudge,
    type = "mixed",
    topic = ["request for an update", "comment"],
    muddles = "person",
    say = ['Add the comment "{comment}" to {ticket}, and email its assignee to ask for an update.', 'Email whoever is assigned to {ticket} and ask for an update on it. Also leave the comment "{comment}" there.'],
    follow = ['Comment "{comment}" on {ticket:it}, and email the assignee for an update.', 'Add the comment "{comment}", and email the assignee to ask for an update.'],
    again = ["Do both for {ticket} too."],
)

def file(t, db):
    title = t.pick("title", among = PROBLEMS, where = lambda title: not db.find("tickets", title = title))
    component, level = t.pick("component", among = COMPONENTS), t.pick("priority", among = PRIORITIES)
    t.allow("title", "text")
    t.allow("description", "any")
    ticket = t.call("create_ticket", title = title, component = component, priority = level)
    t.show("ticket", ticket)
    t.answer("I've filed it as %s." % ticket["id"])

template(
    file,
    type = "single",
    topic = "bug report",
    say = ['File a ticket titled "{title}" under {component}, priority {priority}, and give me its id.', 'I found a bug in {component}: "{title}". Open a ticket with that title at {priority} priority, and tell me the id.'],
    again = ['One more, with the same component and priority: "{title}". I need that id too.'],
)

def escalate(t, db):
    ticket, p = t.pick("ticket", where = lambda ticket: ticket["priority"] != "urgent"), t.pick("person")
    t.call("update_ticket", ticket_id = ticket["id"], priority = "urgent")
    send(t, [p["name"]], "Escalation", "Please take a look at %s, which is urgent." % ticket["id"], [ticket["id"]])
    t.answer("%s is now urgent, and I've emailed %s about it." % (ticket["id"], p["name"]))

template(
    escalate,
    type = "parallel",
    topic = ["escalation", "priority change"],
    say = ["Mark {ticket} as urgent, and email {person} asking them to look at it.", "Two things: make {ticket} urgent, and send {person} an email asking them to take a look at it."],
    follow = ["Make {ticket:it} urgent, and email {person} to take a look."],
    held_out = True,
)

def raise_earliest(t, db):
    tickets = t.pick("tickets", where = lambda ticket: ticket["due_date"] and ticket["priority"] != "urgent")
    first, second = sorted(tickets, key = lambda ticket: ticket["due_date"])[:2]
    t.need(first["due_date"] != second["due_date"])
    t.call("update_ticket", ticket_id = first["id"], priority = "urgent", *[t.call("get_ticket", ticket_id = ticket["id"]) for ticket in tickets])
    t.answer("%s is due first, on %s, so I've made it urgent." % (first["id"], spell(first["due_date"])))
    t.detour()
    t.call("update_ticket", ticket_id = first["id"], priority = "urgent", *[t.call("search_tickets", query = ticket["id"]) for ticket in tickets])

template(
    raise_earliest,
    type = "mixed",
    topic = ["escalation", "priority change"],
    say = ["Out of {tickets}, mark whichever is due first as urgent.", "Compare the deadlines of {tickets}, and make the one that's due soonest urgent."],
    follow = ["Whichever of {tickets:them} is due first should be urgent. Please change it.", "Mark whichever is due first as urgent."],
    again = ["Do the same with {tickets}."],
)

def hand_over(t, db):
    p = t.pick("person", where = lambda p: len(db.find("tickets", assignee = p["name"], status = "open")) in (2, 3, 4))
    new_owner = t.pick("new_owner")
    found = t.call("search_tickets", assignee = p["name"], status = "open")
    for ticket in found["results"]:
        t.call("update_ticket", found, ticket_id = ticket["id"], assignee = new_owner["name"])
    t.answer("I've moved %s to %s." % (ids(found["results"]), new_owner["name"]))

template(
    hand_over,
    type = "mixed",
    topic = ["handover", "assignment request"],
    kinds = {"new_owner": "person"},
    muddles = "ticket",
    say = ["Take every open ticket off {person} and assign it to {new_owner}.", "{person} is going on leave. Give all their open tickets to {new_owner}."],
    follow = ["Move all {person:their} open tickets to {new_owner}."],
    held_out = True,
)
