"""Builds a company of 43 people, and one employee's next three weeks in it."""

load("common.star", "COMPONENTS", "DEPARTMENTS", "PRIORITIES", "clash", "is_workday")

FIRST_NAMES = """Aisha Anders Beatriz Bilal Camille Chidi Dalia Dmitri Elena Emeka Farah Felix Greta Hana Hugo Imani Ingrid
Jonas Julia Kenji Kofi Leila Lucas Mateo Meera Nadia Niall Olga Omar Paolo Priya Quentin Rafael Rosa Samir Sofia Tariq Thea
Umar Vera Wei Ximena Yusuf Zoe Noor Callum Esther Ravi""".split()
LAST_NAMES = """Abara Alvarez Bauer Becker Castillo Chaudhry Costa Dubois Eriksen Farouk Fischer Gallagher Haddad Hoang Ibarra
Ivanova Jensen Kaplan Kimura Kowalski Larsen Lindqvist Mbeki Moreau Nakamura Novak Okafor Oliveira Petrov Quinlan Rahman Rossi
Sandoval Schmidt Tanaka Thornton Ueda Varga Vasquez Whitaker Yilmaz Zhang Adeyemi Brennan Desai Horvat Mensah Pereira""".split()
ROLES = {
    "Engineering": ["Backend Engineer", "Frontend Engineer", "Test Engineer"],
    "Design": ["Product Designer", "User Researcher"],
    "Sales": ["Account Executive", "Sales Engineer"],
    "Finance": ["Accountant", "Financial Analyst"],
    "Support": ["Support Specialist", "Technical Writer"],
    "Marketing": ["Content Strategist", "Campaign Manager"],
}
COMPANIES = ["Brightwell", "Oakhaven", "Tessera", "Larkfield"]
ROOMS = "Aspen Birch Cedar Hazel Juniper Larch Maple Rowan Spruce Willow".split()
PROJECTS = "Atlas Beacon Comet Falcon Harbor Lumen Meridian Nimbus Orion Quartz Summit Vega".split()
MEETINGS = ["kickoff", "retrospective", "demo", "design review", "planning session", "workshop", "budget meeting", "risk assessment"]

# A subject, and the text around the one figure that the email gives.
EMAILS = [
    ("%s cost estimate", "The vendor's estimate for %s comes to $%d, before tax."),
    ("%s license renewal", "Renewing the licenses for %s will cost $%d for the year."),
    ("%s travel expenses", "The team's travel for %s added up to $%d last quarter."),
    ("%s contractor invoice", "For the work on %s, the contractor has billed $%d."),
    ("%s hardware quote", "The hardware that %s needs is quoted at $%d."),
    ("%s training fees", "The course for the %s team is $%d in all."),
]
FAULTS = {
    "billing": ["Invoices show the wrong tax", "Refunds are charged twice", "Receipts are missing"],
    "login": ["Password reset link expires early", "Sessions end at random", "Sign-in page loops"],
    "search": ["Filters are ignored", "Results come in the wrong order", "Suggestions are slow"],
    "reports": ["Export drops the last row", "Charts fail to load", "Totals are rounded wrongly"],
    "mobile": ["App freezes on launch", "Photos fail to upload", "Keyboard hides the form"],
    "notifications": ["Reminders arrive late", "Digest is sent twice", "Unsubscribe has no effect"],
}
CIRCUMSTANCES = ["for trial accounts", "for large teams", "since the last release", "in the EU region", "for invited guests"]
HALF_HOURS = [add_minutes("09:00", 30 * i) for i in range(16)]
WORKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]

POLICY = """You are the assistant of %(name)s at %(company)s, with access to their calendar and mailbox, the company directory and the ticket tracker.

- Carry out a clear request without asking for confirmation. If it leaves open something that you need, ask; do not guess.
- Change only what you were asked to change. If a request cannot be met, change nothing: say so, and name the person, ticket or figure that stands in the way.
- Answer what was asked. When asked for one thing, do not list the others.
- Use titles and comments in quotes word for word. In an email, write out the date or the ticket id that it is about.
- Addresses have the form firstname.lastname@%(domain)s. A ticket's page is https://tracker.%(domain)s/ followed by its id.
- Meetings take place on Monday to Friday, between 09:00 and 18:00.
- A ticket must get its first response within %(urgent)d hours if it is urgent, %(high)d if high, %(normal)d if normal and %(low)d if low."""

def by_id(records):
    return {r["id"]: r for r in records}

def serials(rand, prefix, count, low, high):
    """Distinct ids that look arbitrary."""
    step = (high - low) // count
    return ["%s%d" % (prefix, low + i * step + rand.int(0, step - 1)) for i in rand.sample(range(count), count)]

def make_people(rand, domain):
    count = 1 + 7 * len(DEPARTMENTS)
    names = [first + " " + last for first, last in zip(rand.sample(FIRST_NAMES, count), rand.sample(LAST_NAMES, count))]
    extensions = serials(rand, "", count, 3000, 8000)
    people = []
    for i, name in enumerate(names):
        # The chief executive comes first, then the heads of the departments.
        team = (i - 1) % len(DEPARTMENTS)
        department, is_head = DEPARTMENTS[team], i <= len(DEPARTMENTS)
        people.append({
            "id": "P%d" % (101 + i),
            "name": name,
            "email": name.lower().replace(" ", ".") + "@" + domain,
            "role": "Chief Executive" if i == 0 else "Head of " + department if is_head else rand.choice(ROLES[department]),
            "department": department if i else None,
            "manager": None if i == 0 else names[0 if is_head else 1 + team],
            "extension": extensions[i],
            "desk": "%s%d" % (rand.choice(["N", "E", "S", "W"]), 200 + 7 * i + rand.int(0, 6)),
            "is_user": i == count - 1,
        })
    return people

def make_routine(rand, blocks):
    """A week of standing commitments, of which only the times are known."""
    return {
        day: [[start, add_minutes(start, rand.choice([30, 60]))] for start in sorted(set(rand.sample(HALF_HOURS[::2], blocks) + HALF_HOURS[:rand.int(0, 1)]))]
        for day in WORKDAYS
    }

def make_events(rand, days, user, others, rooms, routines):
    titles = rand.sample([p + " " + m for p in PROJECTS for m in MEETINGS], 3 * len(days))
    ids, events = serials(rand, "EV", len(titles), 100000, 999999), []
    for date in days:
        for start in rand.sample(HALF_HOURS[rand.int(0, 1)::3], rand.int(2, 3)):
            end, own = add_minutes(start, rand.choice([30, 45, 60])), rand.chance(0.7)
            guests = rand.sample(others, rand.int(2, 7))
            room = rand.choice(rooms)
            fits = room["seats"] > len(guests) + 1 and not clash(routines[room["name"]][weekday(date)], start, end)
            events.append({
                "id": ids[len(events)],
                "title": titles[len(events)],
                "date": date,
                "start": start,
                "end": end,
                "organizer": user if own else guests[0],
                "attendees": sorted(guests if own else guests[1:] + [user]),
                "room": room["name"] if fits and rand.chance(0.5) else None,
                "status": "confirmed" if own or rand.chance(0.3) else "invited",
            })
    return events

def make_messages(rand, today, user, others):
    senders = [name for name in rand.sample(others, 20) for _ in range(rand.int(2, 3))]
    topics = rand.sample([(p, e) for p in PROJECTS for e in EMAILS], len(senders))
    ids, ages, messages = serials(rand, "MSG", len(senders), 100000, 999999), rand.sample(range(20 * 8), len(senders)), []
    for i, (project, (subject, text)) in enumerate(topics):
        messages.append({
            "id": ids[i],
            "sender": senders[i],
            "to": [user],
            "received": add_days(today, -1 - ages[i] // 8) + " " + add_minutes("09:00", 60 * (ages[i] % 8) + rand.int(0, 59)),
            "folder": "archive" if ages[i] > 110 else "inbox",
            "subject": subject % project,
            "body": "Hi %s,\n\n%s\n\n%s" % (user.split()[0], text % (project, 10 * rand.int(850, 4800)), senders[i].split()[0]),
            "forwards": None,
        })
    return messages

def make_tickets(rand, today, days, others):
    problems = [(c, fault + " " + when) for c in COMPONENTS for fault in FAULTS[c] for when in CIRCUMSTANCES]
    workers, tickets = rand.sample(others, 22), []
    for id, (component, title) in zip(serials(rand, "TK-", len(problems), 1000, 9000), rand.sample(problems, len(problems))):
        closed = rand.chance(0.15)
        earlier = rand.choice(tickets) if tickets and not closed and rand.chance(0.3) else None
        tickets.append({
            "id": id,
            "title": title,
            "description": "Reported by %d customers so far." % rand.int(2, 40),
            "component": component,
            "status": "closed" if closed else "open",
            "priority": rand.choice(PRIORITIES[:3]),
            "reporter": rand.choice(others),
            "assignee": rand.choice(workers) if closed or rand.chance(0.75) else None,
            "due_date": add_days(today, -rand.int(1, 30)) if closed else rand.choice(days),
            "estimate_hours": rand.int(3, 60),
            "blocked_by": earlier["id"] if earlier else None,
        })
    return tickets

def make_world(rand):
    today = add_days("2026-01-05", 7 * rand.int(0, 46) + rand.int(0, 4))
    days = [d for d in [add_days(today, n) for n in range(1, 22)] if is_workday(d)]
    company = rand.choice(COMPANIES)
    domain = company.lower() + ".example"
    people = make_people(rand, domain)
    user, others = people[-1]["name"], [p["name"] for p in people[:-1]]
    sizes = rand.sample([3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24], len(ROOMS))
    rooms = [{"name": name, "floor": rand.int(1, 4), "seats": seats} for name, seats in zip(ROOMS, sizes)]
    routines = {name: make_routine(rand, 3) for name in others} | {name: make_routine(rand, 1) for name in ROOMS}
    tickets = make_tickets(rand, today, days, others)
    remarks = ["I can reproduce this.", "A customer asked about this again.", "The logs show nothing unusual.", "This may need a design change."]
    comments = [
        {"id": id, "ticket": rand.choice(tickets)["id"], "author": rand.choice(others), "text": rand.choice(remarks)}
        for id in serials(rand, "CM", 40, 100000, 999999)
    ]
    hours = dict(urgent = rand.int(2, 4), high = rand.choice([6, 8, 12]), normal = rand.choice([24, 36, 48]), low = rand.choice([72, 96, 120]))
    return {
        "clock": "%s 08:%d" % (today, rand.int(10, 55)),
        "policy": POLICY % dict(hours, name = user, company = company, domain = domain),
        "tables": {
            "people": by_id(people),
            "rooms": {r["name"]: r for r in rooms},
            "routines": routines,
            "events": by_id(make_events(rand, days, user, others, rooms, routines)),
            "messages": by_id(make_messages(rand, today, user, others)),
            "tickets": by_id(tickets),
            "comments": by_id(comments),
            "settings": {
                "tracker": {"host": "tracker." + domain},
                "response_hours": hours,
                "workdays": {"dates": days},
                "out_of_office": {"start_date": None, "end_date": None, "contact": None},
            },
        },
    }
