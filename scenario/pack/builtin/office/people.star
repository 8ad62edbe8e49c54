"""Requests about the directory and the mailbox."""

load("common.star", "newest_first")
load("helpers.star", "of_teammates", "send", "workdays")

def extensions_of(t, db, people):
    for p in people:
        t.call("get_contact", person = p["name"])
        t.show("person", p, extension = p["extension"])
    t.answer(
        " ".join(["%s is on extension %s." % (p["name"], p["extension"]) for p in people]),
        rivals = of_teammates(db, people[0], "extension"),
    )
    t.detour()
    for p in people:
        t.call("search_contacts", query = p["name"])

def extension(t, db):
    extensions_of(t, db, [t.pick("person")])

template(
    extension,
    type = "single",
    topic = "phone number question",
    say = ["What's the phone extension for {person}?", "I need to call {person}. Which extension do I dial?", "Look up the extension of {person}, please."],
    follow = ["What's {person:their} extension?", "I'd better call {person:them}. What's the extension?", "What extension do I dial?"],
    again = ["And for {person}?", "What about {person}?"],
)

def several_extensions(t, db):
    extensions_of(t, db, t.pick("people"))

template(
    several_extensions,
    type = "parallel",
    topic = "phone number question",
    say = ["I need the phone extensions of {people}.", "Which extensions do I dial for {people}?", "I have calls to make. Get me the extensions for {people}."],
    follow = ["What are {people:their} extensions?", "And the phone extensions?"],
    again = ["Also for {people}, please."],
)

def desk(t, db):
    p = t.pick("person")
    t.call("get_contact", person = p["name"])
    t.show("person", p, desk = p["desk"])
    t.answer("%s sits at desk %s." % (p["name"], p["desk"]), rivals = of_teammates(db, p, "desk"))

template(
    desk,
    type = "single",
    topic = "desk question",
    say = ["At which desk do I find {person}?", "I have a parcel for {person}. What's the desk number?", "Give me the desk number of {person}."],
    follow = ["Which desk do {person:they} sit at?", "I'll just walk over. Which desk is it?"],
    again = ["And {person}?"],
    held_out = True,
)

def managers_extension(t, db):
    p = t.pick("person", where = lambda p: p["manager"])
    entry = t.call("get_contact", person = p["name"])
    boss = t.call("get_contact", entry, person = p["manager"])
    t.show("person", boss, extension = boss["extension"])
    t.answer("%s reports to %s, who is on extension %s." % (p["name"], boss["name"], boss["extension"]), rivals = [e for e in of_teammates(db, p, "extension") if e != p["extension"]])
    t.detour()
    t.call("search_contacts", t.call("get_contact", person = p["email"]), query = boss["name"])

template(
    managers_extension,
    type = "sequential",
    topic = ["manager question", "phone number question"],
    say = ["Who is the manager of {person}, and what's that manager's extension?", "I need to phone whoever manages {person}. Give me the name and the extension."],
    follow = ["Who is {person:their} manager, and on what extension?"],
    again = ["Same question for {person}."],
)

def with_recent_mail(t, db):
    p = t.pick("person", where = lambda p: db.find("messages", sender = p["name"], folder = "inbox"))
    mail = newest_first(db.find("messages", sender = p["name"]))
    t.need(mail[0]["folder"] == "inbox")
    return p, mail

def latest_email(t, db):
    p, mail = with_recent_mail(t, db)
    t.call("search_messages", sender = p["name"])
    t.show("email", mail[0])
    t.answer('The latest email from %s is "%s".' % (p["name"], mail[0]["subject"]), rivals = [m["subject"] for m in mail[1:]])
    t.detour()
    t.call("search_messages", sender = p["email"], folder = "inbox")

template(
    latest_email,
    type = "single",
    topic = "mail search",
    say = ["What's the subject of the latest email from {person}?", "Find the most recent email I got from {person} and tell me its subject.", "What was the subject line the last time I had mail from {person}?"],
    follow = ["What's the subject of the last email {person:they} sent me?"],
    again = ["And from {person}?", "How about {person}?"],
)

def extension_and_mail(t, db):
    p, mail = with_recent_mail(t, db)
    t.call("get_contact", person = p["name"])
    t.call("search_messages", sender = p["name"])
    t.show("person", p, extension = p["extension"])
    t.show("email", mail[0])
    t.answer('%s is on extension %s, and last wrote about "%s".' % (p["name"], p["extension"], mail[0]["subject"]), rivals = [m["subject"] for m in mail[1:]])

template(
    extension_and_mail,
    type = "parallel",
    topic = ["phone number question", "mail search"],
    say = ["I'm about to call {person}. Get me their extension, and the subject of their latest email to me.", "Two things about {person}: their extension, and the subject of the last email they sent me."],
    follow = ["Get me {person:their} extension, and the subject of their latest email to me.", "Before I call: what's the extension, and what was the subject of their latest email to me?"],
    again = ["Same two things for {person}."],
)

def amount_in(email):
    return int(email["body"].split("$")[1].split()[0].strip(".,"))

def read_amount(t, db):
    email = t.pick("email")
    t.call("get_message", t.call("search_messages", query = email["subject"]), message_id = email["id"])
    t.show("email", email, amount = amount_in(email))
    t.answer("It gives %s." % money(amount_in(email)), rivals = [amount_in(m) for m in t.rand.sample(db.find("messages", folder = "inbox"), 4)])

template(
    read_amount,
    type = "sequential",
    topic = ["question about an amount", "mail search"],
    say = ["What amount is given in {email}?", "Open {email} and tell me how much it says.", "There's a dollar figure in {email}. What is it?"],
    follow = ["What amount does {email:it} mention?", "What's the dollar figure?"],
    again = ["And in {email}?"],
)

def day_off(t, db):
    p, day = t.pick("person"), t.pick("day")
    note = "I'll be working from home on %s." % spell(day)
    send(t, [p["name"]], "Working from home", note, [day])
    t.answer("I've emailed %s that you'll be working from home on %s." % (p["name"], spell(day)))
    t.detour()
    send(t, [p["email"]], "Working from home", note, [day], t.call("search_contacts", query = p["name"]))

template(
    day_off,
    type = "single",
    topic = "home-working email",
    say = ["Email {person} that I'll be working from home on {day}.", "I'm working from home on {day}. Let {person} know by email.", "Send {person} a short email saying I'll work from home on {day}."],
    follow = ["Email {person:them} that I'll be working from home on {day}.", "I'll be working from home {day:that day}. Email {person} to say so."],
    again = ["Send the same to {person}.", "{person} should get that email too."],
)

def forward(t, db):
    email = t.pick("email")
    p = t.pick("person", where = lambda p: p["name"] != email["sender"])
    t.allow("body", "any")
    t.allow("full_text", "any")
    t.call("forward_message", t.call("search_messages", query = email["subject"]), message_id = email["id"], to = [p["name"]])
    t.answer('I\'ve forwarded "%s" to %s.' % (email["subject"], p["name"]))
    t.detour()
    t.call("forward_message", t.call("search_messages", query = email["subject"], folder = "inbox"), message_id = email["id"], to = [p["email"]])

template(
    forward,
    type = "sequential",
    topic = "forwarding request",
    say = ["Forward {email} to {person}.", "Please pass {email} on to {person}.", "I'd like {person} to see {email}. Forward it."],
    follow = ["Forward {email:it} to {person}.", "Forward {email} to {person:them}."],
    again = ["Send it on to {person} as well."],
)

def archive_sender(t, db):
    p = t.pick("person", where = lambda p: len(db.find("messages", sender = p["name"], folder = "inbox")) > 1)

    def archive(found):
        for m in found["results"]:
            if m["folder"] == "inbox":
                t.call("move_message", found, message_id = m["id"], folder = "archive")

    found = t.call("search_messages", sender = p["name"], folder = "inbox")
    archive(found)
    t.answer("I've archived the %d emails from %s." % (found["total"], p["name"]))
    t.detour()
    archive(t.call("search_messages", sender = p["email"]))

template(
    archive_sender,
    type = "mixed",
    topic = "inbox clean-up",
    say = ["Archive everything in my inbox from {person}.", "I've dealt with all the mail from {person}. Move it from my inbox to the archive.", "Take the emails from {person} out of my inbox and archive them."],
    follow = ["Archive all {person:their} emails in my inbox."],
    again = ["Do the same for {person}."],
)

def away(t, db):
    first = t.pick("first_day", among = workdays(db)[:-1])
    last = t.pick("last_day", where = lambda d: d > first)
    p = t.pick("person")
    t.call("set_out_of_office", start_date = first, end_date = last, contact = p["name"])
    t.answer("Your out-of-office reply is on from %s through %s, and points to %s." % (spell(first), spell(last), p["name"]))

template(
    away,
    type = "single",
    topic = "out-of-office request",
    kinds = {"first_day": "day", "last_day": "day"},
    say = [
        "Set my out-of-office reply from {first_day} through {last_day}, with {person} as the contact.",
        "My leave starts on {first_day} and ends on {last_day}. Turn on the automatic reply, and have it point to {person}.",
    ],
    again = ["Actually, make {person} the contact.", "Change the last day to {last_day}."],
)
