"""The meter, the tariff and appliances' scheduled runs."""

load("common.star", "the")

def other_readings(t, db, day):
    """Returns what the appliances used on a day, less those that an earlier answer was about."""
    return [kwh for name, kwh in db.get("meter", day)["kwh"].items() if t.told("appliance", name, "kwh") == None]

def energy_use(t, db):
    appliance, day = t.pick("appliance"), t.pick("day")
    kwh = t.call("get_energy_use", appliance = appliance["name"], date = day)["kwh"]
    t.need(t.told("appliance", appliance, "kwh") != kwh)
    t.show("appliance", appliance, kwh = kwh)
    t.answer("The %s used %s kWh on %s." % (appliance["name"], kwh, spell(day)), rivals = other_readings(t, db, day))
    t.detour()
    t.call("get_energy_report", date = day)

template(
    energy_use,
    type = "single",
    topic = "meter question",
    say = ["How much electricity did {appliance} use on {day}?", "What does the meter say for {appliance} on {day}?", "How many kWh did {appliance} get through on {day}?"],
    follow = ["How much electricity did {appliance:it} use on {day}?", "How much did {appliance} use {day:then}?"],
    again = ["And on {day}?", "What about {appliance}?"],
)

def energy_uses(t, db):
    appliances, day = t.pick("appliances"), t.pick("day")
    parts = []
    for appliance in appliances:
        kwh = t.call("get_energy_use", appliance = appliance["name"], date = day)["kwh"]
        t.need(t.told("appliance", appliance, "kwh") != kwh)
        t.show("appliance", appliance, kwh = kwh)
        parts.append("the %s used %s kWh" % (appliance["name"], kwh))
    t.answer("On %s, %s." % (spell(day), spell(parts)), rivals = other_readings(t, db, day))
    t.detour()
    t.call("get_energy_report", date = day)

template(
    energy_uses,
    type = "parallel",
    topic = "meter question",
    say = ["How much electricity did {appliances} each use on {day}?", "For {day}, give me the kWh used by each of {appliances}."],
    follow = ["How much electricity did {appliances:they} each use on {day}?", "And how much did {appliances} each use?", "How much electricity did each use on {day}?"],
    again = ["And on {day}?"],
)

def energy_over_days(t, db):
    appliance, days = t.pick("appliance", where = lambda a: t.told("appliance", a, "kwh") == None), t.pick("days")
    used = [t.call("get_energy_use", appliance = appliance["name"], date = day)["kwh"] for day in days]
    total = round(sum(used), 2)
    t.answer("The %s used %s kWh over those days." % (appliance["name"], total), states = total, rivals = [n for n in other_readings(t, db, days[0]) if n not in used])

template(
    energy_over_days,
    type = "parallel",
    topic = "meter question",
    say = ["Add up what {appliance} used on {days}. What's the exact total in kWh?", "Exactly how many kWh did {appliance} use on {days} put together?"],
    again = ["And the total for {appliance}?"],
    held_out = True,
)

def biggest_user(t, db):
    day = t.pick("day")
    used = t.call("get_energy_report", date = day)["kwh"]
    first, second = sorted(used, key = used.get, reverse = True)[:2]
    t.need(used[first] != used[second])
    t.show("appliance", first, kwh = used[first])
    t.answer("The %s used the most, %s kWh." % (first, used[first]), rivals = list(used))

template(
    biggest_user,
    type = "single",
    topic = "meter question",
    say = ["Which appliance used the most electricity on {day}, and how much? Just the top one.", "Name only our biggest power user on {day}, with its kWh."],
    follow = ["Which one appliance in the house used the most {day:then}, and how much? Skip the others."],
    again = ["And on {day}?"],
    held_out = True,
)

def can_start(db, date):
    return lambda a: a["remote_start"] and not db.find("runs", appliance = a["name"], date = date)

def run_appliance(t, db):
    date, time = t.pick("date"), t.pick("time")
    appliance = t.pick("appliance", where = can_start(db, date))
    t.call("schedule_run", appliance = appliance["name"], date = date, time = time)
    t.answer("The %s will start at %s on %s." % (appliance["name"], spell(time), spell(date)))

template(
    run_appliance,
    type = "single",
    topic = "scheduling request",
    say = ["Schedule {appliance} to start at {time} on {date}.", "On {date}, have {appliance} come on at {time}."],
    follow = ["Schedule {appliance:it} to start at {time} on {date}.", "Schedule a run for {time} on {date}.", "Also start {appliance} the same day, at {time}."],
    again = ["Same for {appliance}.", "And again on {date}."],
)

def run_appliances(t, db):
    date, time = t.pick("date"), t.pick("time")
    appliances = t.pick("appliances", where = can_start(db, date))
    for appliance in appliances:
        t.call("schedule_run", appliance = appliance["name"], date = date, time = time)
    t.answer("On %s, %s will start at %s." % (spell(date), the(appliances), spell(time)))

template(
    run_appliances,
    type = "parallel",
    topic = "scheduling request",
    say = ["Schedule {appliances} to start at {time} on {date}.", "On {date}, I want {appliances} to come on at {time}."],
    follow = ["Schedule {appliances:them} to start at {time} on {date}.", "Next, schedule {appliances} for the same day, at {time}."],
    again = ["Same for {appliances}.", "And again on {date}."],
)

def run_the_thriftier(t, db):
    day, date, time = t.pick("day"), t.pick("date"), t.pick("time")
    appliances = t.pick("appliances", where = can_start(db, date), count = 2)
    found = [t.call("get_energy_use", appliance = a["name"], date = day) for a in appliances]
    t.need(found[0]["kwh"] != found[1]["kwh"])
    best = min(found, key = lambda f: f["kwh"])
    t.call("schedule_run", appliance = best["appliance"], date = date, time = time, *found)
    for appliance in appliances:  # the answer may give a newer figure
        t.show("appliance", appliance, kwh = None)
    t.answer("The %s used less, %s kWh, so it will start at %s on %s." % (best["appliance"], best["kwh"], spell(time), spell(date)))

template(
    run_the_thriftier,
    type = "mixed",
    topic = ["scheduling request", "meter question"],
    say = [
        "Out of {appliances}, find which used less electricity on {day}, and schedule just that one for {time} on {date}.",
        "Compare what {appliances} used on {day}. Whichever used less should start at {time} on {date}.",
    ],
    follow = ["Whichever of {appliances:them} used less electricity on {day}, schedule it for {time} on {date}."],
    muddles = ["day", "date"],
)

def cheapest_hour(tariff):
    cents = tariff["cents_per_kwh"]
    return min(cents, key = cents.get)

def run_when_cheapest(t, db):
    date = t.pick("date")
    appliance = t.pick("appliance", where = can_start(db, date))
    tariff = t.call("get_tariff", date = date)
    t.call("schedule_run", tariff, appliance = appliance["name"], date = date, time = cheapest_hour(tariff))
    t.answer("The %s will start at %s on %s, when power is cheapest." % (appliance["name"], spell(cheapest_hour(tariff)), spell(date)))

template(
    run_when_cheapest,
    type = "sequential",
    topic = "scheduling request",
    say = ["On {date}, start {appliance} at the beginning of the hour when electricity is cheapest.", "Schedule {appliance} for {date}, right when the cheapest hour of the tariff starts."],
    follow = ["On {date}, start {appliance:it} at the beginning of the cheapest hour."],
    again = ["Do the same on {date}."],
)

def run_all_when_cheapest(t, db):
    date = t.pick("date")
    appliances = t.pick("appliances", where = can_start(db, date))
    tariff = t.call("get_tariff", date = date)
    for appliance in appliances:
        t.call("schedule_run", tariff, appliance = appliance["name"], date = date, time = cheapest_hour(tariff))
    t.answer("Power is cheapest at %s on %s, so %s will start then." % (spell(cheapest_hour(tariff)), spell(date), the(appliances)))
    t.detour()
    taken = t.call("list_runs", date = date)
    tariff = t.call("get_tariff", taken, date = date)
    for appliance in appliances:
        t.call("schedule_run", tariff, appliance = appliance["id"], date = date, time = cheapest_hour(tariff))

template(
    run_all_when_cheapest,
    type = "mixed",
    topic = "scheduling request",
    say = ["On {date}, start {appliances} at the beginning of the hour when electricity is cheapest.", "Find the cheapest hour on {date}, and schedule {appliances} to start right on it."],
    follow = ["On {date}, start {appliances:them} at the beginning of the cheapest hour.", "Next, start {appliances} at the beginning of the day's cheapest hour."],
    again = ["Do the same on {date}."],
)

def run_if_cheap(t, db):
    date, hour = t.pick("date"), t.pick("hour", among = ["07:00", "08:00", "09:00", "16:00", "21:00"])
    appliance, limit = t.pick("appliance", where = can_start(db, date)), t.pick("limit", among = [18, 19, 21, 22])
    tariff = t.call("get_tariff", date = date)
    cents = tariff["cents_per_kwh"][hour]
    time = hour if cents < limit else cheapest_hour(tariff)
    t.call("schedule_run", tariff, appliance = appliance["name"], date = date, time = time)
    t.answer("Power costs %s cents a kWh at %s, so the %s will start at %s." % (cents, spell(hour), appliance["name"], spell(time)))

template(
    run_if_cheap,
    type = "sequential",
    topic = "scheduling request",
    say = [
        "On {date}, start {appliance} at {hour} if power is under {limit} cents a kWh then. If not, start it when the day's cheapest hour begins.",
        "If the {hour} rate on {date} is below {limit} cents a kWh, schedule {appliance} for then, and otherwise for the start of the cheapest hour.",
    ],
    again = ["Use the same rule on {date}."],
    held_out = True,
)
