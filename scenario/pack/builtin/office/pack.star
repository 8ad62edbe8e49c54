"""Office: one employee's calendar, mail, contacts and tickets."""

load("common.star", "calendar")
load("helpers.star", "colleagues", "open_tickets", "workdays")
load("world.star", "HALF_HOURS", "make_world")

pack(format = 1, world = make_world, templates = ["people.star", "meetings.star", "tickets.star", "chat.star"])

kind(
    "person",
    plural = "people",
    field = "name",
    values = colleagues,
    vague = ["a colleague of mine", "one of my colleagues", "someone I work with"],
    hedge = ["The name escapes me for a second.", "Someone I met at the offsite. What was the name..."],
    ask = "Which colleague do you mean?",
    cues = ["who", "whom", "whose", "colleague", "name", "recipient", "assignee", "attendee", "employee"],
)

kind(
    "day",
    values = workdays,
    vague = ["a certain day", "a particular day"],
    hedge = ["Sometime in the next three weeks.", "It's a weekday, I know that much."],
    ask = "Which day do you have in mind?",
    cues = ["when", "date", "day", "deadline"],
)

kind(
    "time",
    values = HALF_HOURS,
    vague = ["a certain time", "a particular time"],
    hedge = ["During office hours, anyway.", "Let me think. I had a slot in mind."],
    ask = "At what time should it start?",
    cues = ["when", "time", "start", "hour"],
)

kind(
    "meeting",
    field = "title",
    values = calendar,
    say = "the {}",
    vague = ["one of my meetings", "a meeting of mine"],
    hedge = ["The title is on the tip of my tongue.", "One of those in the next few weeks."],
    ask = "Which meeting do you mean?",
    cues = ["meeting", "event", "title", "invitation"],
)

kind(
    "room",
    table = "rooms",
    field = "name",
    say = "the {} room",
    vague = ["a certain room", "a particular room"],
    hedge = ["It's named after a tree.", "The one with the good chairs."],
    ask = "Which room do you mean?",
    cues = ["room", "where"],
    compare = {"seats": ["smaller", "larger"]},
)

kind(
    "email",
    field = "subject",
    values = lambda db: db.find("messages", folder = "inbox"),
    say = 'the "{}" email',
    vague = ["one of the emails in my inbox", "an email I got recently"],
    hedge = ["It was about money.", "It came in the last couple of weeks."],
    ask = "Which email do you mean? What is its subject?",
    cues = ["email", "message", "subject"],
)

kind(
    "ticket",
    values = open_tickets,
    vague = ["one of our tickets", "a ticket I'm tracking"],
    hedge = ["It's one of the open ones.", "The one a customer called about."],
    ask = "Which ticket do you mean?",
    cues = ["ticket", "id", "number", "issue"],
    compare = {"hours": ["smaller", "bigger"]},
)
