"""Tasks that need no tool: the answer follows from the conversation and the policy."""

def days_after(t, db):
    date = t.pick("date", where = lambda date: days_between(db.today, date) < 13)
    days = t.pick("days", range(2, 15 - days_between(db.today, date)))
    answer = add_days(date, days)
    t.show("date", answer)
    t.answer("That's %s, %s." % (weekday(answer), spell(answer)), rivals = [add_days(answer, n) for n in [1, 2]])

template(
    days_after,
    "chat",
    "question about counting days",
    say = [
        "My leave ends {days} days after {date}. What date is that?",
        "Quick one: what's the date {days} days after {date}?",
        "A friend is free to join me {days} days after {date}. Which date does that make it?",
    ],
    follow = ["And what's the date {days} days later?", "My leave ends {days} days after {date:that day}. What date is that?"],
)

TIMES = [add_minutes("10:15", 30 * n) for n in range(10)]

def local_time(t, db):
    city, time = t.pick("city", where = lambda c: c["utc_offset"] != 0), t.pick("time", TIMES)
    local = add_minutes(time, 60 * city["utc_offset"])
    t.answer("That's %s in %s." % (spell(local), city["name"]), states = local)

template(
    local_time,
    "chat",
    "question about time zones",
    say = [
        "I have a call at {time} UTC. What time is that in {city}?",
        "What's the local time in {city} when it's {time} UTC?",
        "My team meets at {time} UTC. When would that be if I'm in {city}?",
    ],
    follow = ["I have a call at {time} UTC. What time is that {city:there}?", "And when it's {time} UTC, what's the local time?"],
    again = ["And in {city}?", "What about {time} UTC?"],
)

def call_between_cities(t, db):
    here, time = t.pick("home_city"), t.pick("time", TIMES)
    there = t.pick("destination", where = lambda c: abs(c["utc_offset"] - here["utc_offset"]) in range(1, 10))
    local = add_minutes(time, 60 * (there["utc_offset"] - here["utc_offset"]))
    t.answer("That's %s in %s." % (spell(local), there["name"]), states = local)

template(
    call_between_cities,
    "chat",
    "question about time zones",
    kinds = {"home_city": "city", "destination": "city"},
    say = [
        "When it's {time} back home in {home_city}, what time is it in {destination}, where I'm headed?",
        "I'm traveling to {destination}, and want to call home to {home_city} at {time} their time. What will my clock say?",
    ],
    follow = ["When it's {time} back home in {home_city}, what time is it {destination:there}, where I'm headed?"],
    again = ["And when it's {time} back home?"],
)

def bag_fees(t, db):
    flight, bags = t.pick("flight"), t.pick("bags", [2, 3, 4, 5])
    fee = db.get("airlines", flight["id"][:2])["bag_fee"]
    t.answer("%d bags at %s each come to %s." % (bags, money(fee), money(bags * fee)), states = bags * fee)

template(
    bag_fees,
    "chat",
    "question about bag fees",
    say = ["What would {bags} checked bags cost in total on {flight}?", "If I check {bags} bags on {flight}, how much do I pay altogether?"],
    follow = ["What would {bags} checked bags cost in total on {flight:it}?", "And how much for {bags} checked bags, all told?"],
    again = ["And with {bags} bags?", "What about on {flight}?"],
)

def stay_cost(t, db):
    hotel, nights = t.pick("hotel", told = "rate"), t.pick("nights", range(2, 10))
    total = nights * hotel["nightly_rate"]
    t.answer("%d nights at %s come to %s." % (nights, money(hotel["nightly_rate"]), money(total)), states = total)

template(
    stay_cost,
    "chat",
    ["question about the cost of a whole stay", "question about hotel prices"],
    say = ["Don't book anything, but what would {nights} nights at {hotel} come to, at the rate you gave me?", "Going by the price you quoted, how much are {nights} nights at {hotel}?"],
    follow = ["So what would {nights} nights come to? Don't book anything.", "Just so I know, how much would {nights} nights {hotel:there} be?"],
    again = ["And {nights} nights?"],
)

def group_fare(t, db):
    flight, people = t.pick("flight", told = "fare"), t.pick("people", range(3, 8))
    fare = t.told("flight", flight, "fare")
    t.answer("%d seats at %s come to %s." % (people, money(fare), money(people * fare)), states = people * fare)

template(
    group_fare,
    "chat",
    ["question about the cost for a group", "question about fares"],
    say = ["At the fare you quoted, what would {people} seats on {flight} add up to? Don't book.", "Just thinking aloud: how much is {flight} for {people} people, at the price you gave me?"],
    follow = ["So what would the fare add up to for {people} people? Don't book anything."],
    again = ["And for {people}?"],
)

def share_of_total(t, db):
    booking = t.pick("booking", told = "total", where = lambda b: b["status"] == "confirmed" and t.told("booking", b, "total") == b["total"])
    percent = t.pick("percent", [20, 30, 40, 60, 70, 80])
    share = round(booking["total"] * percent / 100, 2)
    t.answer("%d%% of %s is %s." % (percent, money(booking["total"]), money(share)), states = share)

template(
    share_of_total,
    "chat",
    "question about what my employer pays",
    say = ["My employer pays {percent}% of {booking}. How much is that, to the cent?", "I can claim back {percent}% of the total you gave me for {booking}. What's that exactly?"],
    follow = ["My employer pays {percent}% of the total. How much is that, to the cent?", "I can claim back {percent}% of {booking:it}. What's that exactly?"],
    again = ["And if it's {percent}%?"],
)

# Held out

def nights_within_budget(t, db):
    hotel, budget = t.pick("hotel", told = "rate"), t.pick("budget", range(900, 2000, 50))
    nights, left = budget // hotel["nightly_rate"], budget % hotel["nightly_rate"]
    t.need(left > 20)
    t.answer("You could stay %d nights, with %s left over." % (nights, money(left)), states = [nights, left])

template(
    nights_within_budget,
    "chat",
    ["question about my budget", "question about hotel prices"],
    held_out = True,
    say = ["With ${budget}, how many nights could I afford at {hotel}, and how much would be left?", "I've set aside ${budget}. How many nights does that buy at {hotel}, and what's left over?"],
    follow = ["How many nights could I afford with ${budget}, and how much would be left?"],
)

def time_in_utc(t, db):
    city = t.pick("city", where = lambda c: c["utc_offset"] != 0)
    time, minutes = t.pick("time", TIMES), t.pick("minutes", [50, 80, 100, 140])
    end = add_minutes(time, minutes - 60 * city["utc_offset"])
    t.answer("It ends at %s UTC." % end, states = end)

template(
    time_in_utc,
    "chat",
    "question about time zones",
    held_out = True,
    say = ["A {minutes}-minute meeting starts at {time} local time in {city}. When does it end, in UTC?", "I'm giving a talk in {city} at {time} local time, for {minutes} minutes. What's the UTC time when I finish?"],
    follow = ["I have a {minutes}-minute meeting {city:there} at {time} local time. When does it end, in UTC?", "My {minutes}-minute meeting starts at {time} local time. When does it end, in UTC?"],
)
