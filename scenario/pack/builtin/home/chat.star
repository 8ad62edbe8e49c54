"""Tasks that need no tool: their answers follow from the conversation and the policy."""

load("world.star", "AREAS", "WATTS")

def fahrenheit(celsius):
    return round(celsius * 1.8 + 32, 1)

def to_fahrenheit(t, db):
    step, celsius = t.pick("step", among = [2, 3, 4, 5, 6]), t.pick("starting_temperature")
    t.answer("That is %d °C, or %s °F." % (celsius - step, fahrenheit(celsius - step)), states = fahrenheit(celsius - step))

template(
    to_fahrenheit,
    type = "chat",
    topic = "conversion question",
    say = ["Start from {starting_temperature} and take off {step} degrees Celsius. What's that in Fahrenheit, to one decimal?", "If a room starts at {starting_temperature} and cools by {step} degrees Celsius, where does it end up in Fahrenheit? One decimal, please."],
    follow = ["Starting from {starting_temperature:that}, what's {step} degrees Celsius cooler, in Fahrenheit, to one decimal?", "Just curious: what would {step} degrees Celsius cooler be in Fahrenheit, to one decimal?"],
    again = ["And if the drop is {step} degrees instead, from the same start?"],
    kinds = {"starting_temperature": "temperature"},
    muddles = "temperature",
)

def lumens_at(t, db):
    percent, lumens = t.pick("brightness"), t.pick("output", among = list(range(420, 1700, 40)))
    t.answer("That gives %d lumens." % (percent * lumens // 100), states = percent * lumens // 100)

template(
    lumens_at,
    type = "chat",
    topic = "question about lumens",
    say = ["If a bulb gives {output} lumens at full power, how many does it give at {brightness}? Assume it's linear.", "Say a bulb is rated {output} lumens and dims linearly. What do I get at {brightness}?"],
    follow = ["How many lumens would a {output}-lumen bulb give at {brightness:that level}, if it dims linearly?", "With a {output}-lumen bulb that dims linearly, how many lumens would I be getting?"],
    again = ["And with a {output}-lumen bulb?", "What about at {brightness}?"],
)

def to_byte_scale(t, db):
    percent = t.pick("brightness", where = lambda n: n * 255 % 100 != 50)
    nearest = round(percent * 255 / 100)
    t.answer("%d%% is %d out of 255." % (percent, nearest), states = nearest, rivals = [nearest - 2, nearest + 2])

template(
    to_byte_scale,
    type = "chat",
    topic = "conversion question",
    say = ["My old dimmer app takes whole numbers from 0 to 255. What's the nearest to {brightness}?", "On a scale of 0 to 255, what is {brightness}, to the nearest whole number?"],
    follow = ["What's {brightness:that level} on a scale of 0 to 255, to the nearest whole number?", "My old app took whole numbers from 0 to 255 instead of percent. What would the nearest be?"],
    held_out = True,
)

def end_time(t, db):
    time, minutes = t.pick("start_time"), t.pick("length", among = [35, 50, 55, 70, 80, 85, 95, 100])
    end = add_minutes(time, minutes)
    t.answer("That would be %s." % spell(end), states = end)

template(
    end_time,
    type = "chat",
    topic = "question about timing",
    say = ["If something starts at {start_time} and takes {length} minutes, when is it over?", "A wash that begins at {start_time} runs for {length} minutes. When does it finish?"],
    follow = ["If something starts {start_time:then} and takes {length} minutes, when is it over?", "If it takes {length} minutes from the start, when is it over?"],
    again = ["What if it takes {length} minutes instead?", "And if it starts at {start_time}?"],
    kinds = {"start_time": "time"},
    muddles = "time",
)

def later_date(t, db):
    date, span = t.pick("start_date"), t.pick("span", among = list(range(17, 45)))
    t.answer("That is %s." % spell(add_days(date, span)), states = add_days(date, span))

template(
    later_date,
    type = "chat",
    topic = "calendar question",
    say = ["Starting from {start_date}, what's the date {span} days later?", "A trial starts on {start_date} and renews {span} days after that. On what date?"],
    follow = ["Starting from {start_date:then}, what's the date {span} days later?", "And what date is it {span} days later?"],
    again = ["And from the same start, {span} days instead?", "And starting from {start_date}?"],
    kinds = {"start_date": "date"},
    muddles = "date",
)

def days_away(t, db):
    date, ration = t.pick("date", where = lambda d: days_between(db.today, d) > 3), t.pick("ration", among = [45, 55, 65, 70, 85, 95])
    days = days_between(db.today, date)
    t.answer("That is %d days, so %d grams." % (days, days * ration), states = [[days * ration, days * ration / 1000]])

template(
    days_away,
    type = "chat",
    topic = "question about cat food",
    say = [
        "The cat eats {ration} grams a day. How much food covers tomorrow through {date}, both included?",
        "How many grams of cat food do I need from tomorrow through {date}, both included, at {ration} grams a day?",
    ],
    follow = ["The cat eats {ration} grams a day. How much food covers tomorrow through {date:that day}, both included?"],
    again = ["And at {ration} grams a day?", "What about through {date}?"],
)

def standing_charge(t, db):
    day = t.pick("day", where = lambda d: days_between(d, db.today) > 3)
    cost = t.pick("charge", among = [37, 43, 48, 52, 59, 64, 71])
    days = days_between(day, db.today)
    t.answer("That is %d days, so %d cents." % (days, days * cost), states = [[days * cost, days * cost / 100]])

template(
    standing_charge,
    type = "chat",
    topic = "question about the standing charge",
    muddles = "day",  # yesterday is one too
    say = [
        "At a standing charge of {charge} cents a day, what do I owe from {day} through yesterday, both included?",
        "Count the days from {day} through yesterday, both included. What do they cost at {charge} cents each?",
    ],
    follow = ["At a standing charge of {charge} cents a day, what do I owe from {day:then} through yesterday, both included?", "At a standing charge of {charge} cents a day, what has built up since? Count the day itself, and stop at yesterday."],
    again = ["And at {charge} cents a day?", "What about from {day}?"],
)

def flat_out(t, db):
    appliance, hours = t.pick("appliance"), t.pick("duration", among = [3, 5, 7, 9, 11])
    watts = WATTS[appliance["name"]]
    t.answer("At %d watts, that is %s kWh." % (watts, watts * hours / 1000), states = watts * hours / 1000)

template(
    flat_out,
    type = "chat",
    topic = "question about rated power",
    say = [
        "Going by its rated power, exactly how many kWh would {appliance} use in {duration} hours?",
        "Suppose {appliance} ran at its full rated power for {duration} hours. Exactly how many kWh is that?",
    ],
    follow = ["At {appliance:its} full rated power, exactly how many kWh would it use in {duration} hours?", "Exactly how many kWh would {duration} hours at full rated power be?"],
    again = ["And over {duration} hours?", "What about {appliance}?"],
)

def flooring_cost(t, db):
    room, rate = t.pick("room"), t.pick("rate", among = [23, 27, 34, 38, 42, 46, 53])
    area = AREAS[room["name"]]
    t.answer("It has %d m², so %s." % (area, money(area * rate)), states = area * rate)

template(
    flooring_cost,
    type = "chat",
    topic = "flooring question",
    say = ["What would new flooring for {room} cost at ${rate} a square metre?", "I was quoted ${rate} per square metre for carpet. What does that make for {room}?"],
    follow = ["What would a new floor {room:in there} cost at ${rate} a square metre?", "While I think of it, what would carpet cost at ${rate} a square metre, for the whole room?"],
    again = ["And at ${rate}?", "What about {room}?"],
)

def told(t, kind, attribute, where = lambda _: True):
    """Picks a thing that an earlier answer gave an attribute of, and returns both."""
    thing = t.pick(kind, told = attribute, where = where)
    return thing, t.told(kind, thing, attribute)

def reading_in_fahrenheit(t, db):
    room, celsius = told(t, "room", "temperature")
    t.answer("%s °C is %s °F." % (celsius, fahrenheit(celsius)), states = fahrenheit(celsius))

template(
    reading_in_fahrenheit,
    type = "chat",
    topic = "conversion question",
    say = ["That temperature reading you gave me for {room}: what is it in Fahrenheit, to one decimal?", "Convert the temperature you measured in {room} to Fahrenheit, to one decimal."],
    follow = ["What's the reading you just gave me in Fahrenheit, to one decimal?"],
    held_out = True,
)

def running_cost(t, db):
    appliance, kwh = told(t, "appliance", "kwh")
    rate = t.pick("rate", among = [20, 30, 40])
    cents = round(kwh * rate, 1)
    t.answer("%s kWh at that rate is %s cents." % (kwh, cents), states = [[cents, round(cents / 100, 3)]])

template(
    running_cost,
    type = "chat",
    topic = "question about running costs",
    say = [
        "Take your latest kWh figure for {appliance}. What does that cost at {rate} cents a kWh, to a tenth of a cent?",
        "At {rate} cents a kWh, what does your last figure for {appliance} come to? In cents, with one decimal.",
    ],
    follow = ["What does {appliance:that} cost at {rate} cents a kWh, to a tenth of a cent?", "At {rate} cents a kWh, what's the cost, to a tenth of a cent?"],
    again = ["And at {rate} cents?"],
)

def bulk_price(t, db):
    product, price = told(t, "product", "price")
    packs = t.pick("quantity", among = [3, 4, 6, 7, 9, 12])
    t.answer("%d packs would come to %s." % (packs, money(price * packs)), states = round(price * packs, 2))

template(
    bulk_price,
    type = "chat",
    topic = "question about a bulk price",
    say = ["At the price you gave me, what would {quantity} packs of {product} come to? Don't order anything.", "Just wondering: going by your price, how much for {quantity} packs of {product}?"],
    follow = ["Just wondering, what would {quantity} packs of {product:it} come to?", "What would {quantity} packs come to? Just asking."],
    again = ["And {quantity} packs?"],
)

def order_with_tip(t, db):
    order, total = told(t, "order", "total")
    tip = t.pick("tip", among = [3, 4, 5, 7])
    t.answer("With the tip, that is %s." % money(total + tip), states = round(total + tip, 2))

template(
    order_with_tip,
    type = "chat",
    topic = "question about a tip",
    say = ["Take the total you gave me for {order}. What does it make with a ${tip} tip?", "What would {order} come to if I add ${tip} for the driver?"],
    again = ["And with ${tip}?"],
)

def routine_countdown(t, db):
    routine, time = told(t, "routine", "time", where = lambda r: t.told("routine", r, "time") == r["time"])
    minutes = t.pick("lead", among = [20, 25, 40, 45, 50])
    t.answer("That would be %s." % spell(add_minutes(time, -minutes)), states = add_minutes(time, -minutes))

template(
    routine_countdown,
    type = "chat",
    topic = "question about timing",
    say = ["Going by what you told me, what time is {lead} minutes before {routine} starts?", "I want to be ready {lead} minutes before {routine} starts. What time is that?"],
    follow = ["What time is {lead} minutes before {routine:it} starts?", "So what time would {lead} minutes earlier be? Don't change anything."],
    again = ["What about {lead} minutes before?"],
)

def humidity_gap(t, db):
    rooms = t.pick("rooms", count = 2, told = "humidity")
    gap = abs(rooms[0]["humidity"] - rooms[1]["humidity"])
    t.need(gap > 3)
    t.answer("They are %d points apart." % gap, states = gap, rivals = [gap - 1, gap + 1])

template(
    humidity_gap,
    type = "chat",
    topic = "humidity question",
    say = ["From your readings, how many points apart is the humidity in {rooms}?", "What's the difference between the humidity figures you gave me for {rooms}?"],
    follow = ["How many points apart are {rooms:they}?", "How many points is the difference?"],
    held_out = True,
)
