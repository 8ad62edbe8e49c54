"""Home: devices, routines, shopping and energy."""

load("world.star", "world")

pack(format = 1, world = world, templates = ["climate.star", "lights.star", "shopping.star", "energy.star", "chat.star"])

def devices_of(type):
    return lambda db: db.find("devices", type = type)

kind(
    "room",
    table = "rooms",
    field = "name",
    say = "the {}",
    vague = ["one of the rooms", "a particular room"],
    hedge = ["The one I'll be in later.", "Hang on, I haven't quite decided."],
    cues = ["room", "where"],
    compare = {"temperature": ["colder", "warmer"], "humidity": ["drier", "more humid"]},
)

kind(
    "light",
    values = devices_of("light"),
    field = "name",
    say = "the {}",
    vague = ["one of the lights", "a particular light"],
    hedge = ["The one over here. I forget what we named it.", "I can see it from here, but I forget its name."],
    cues = ["light", "lamp", "device"],
    compare = {"brightness": ["dimmer", "brighter"]},
)

kind(
    "appliance",
    values = devices_of("appliance"),
    field = "name",
    say = "the {}",
    vague = ["one of the appliances", "a particular appliance"],
    hedge = ["The one we got in the sale.", "The noisy one. Give me a second."],
    cues = ["appliance", "device", "machine"],
    compare = {"kwh": ["less power-hungry", "more power-hungry"]},
)

kind(
    "routine",
    table = "routines",
    field = "name",
    say = "the {} routine",
    vague = ["one of my routines", "a particular routine"],
    hedge = ["The one I set up last month.", "I forget what I called it. One moment."],
    cues = ["routine"],
)

kind(
    "product",
    table = "products",
    field = "name",
    vague = ["something we've run out of", "a product I saw advertised"],
    hedge = ["It comes in a green pack, I think.", "I have the name written down somewhere."],
    cues = ["product", "item", "brand"],
    compare = {"price": ["cheaper", "more expensive"]},
)

kind(
    "order",
    table = "orders",
    say = "order {}",
    vague = ["one of my orders", "an order I placed the other day"],
    hedge = ["I'd have to look up the number.", "The number is in my email somewhere."],
    ask = "Which order do you mean? Do you have its number?",
    cues = ["order", "number", "id"],
    compare = {"total": ["cheaper", "more expensive"]},
)

# A date is ahead and a day is past, so that each has its own vague words.
kind(
    "date",
    values = lambda db: [add_days(db.today, n) for n in range(2, 15)],
    vague = ["a particular date", "a date I have in mind"],
    hedge = ["It's within the next two weeks.", "Quite soon. I'd have to look at the calendar."],
    ask = "Which date is that?",
    cues = ["date", "day", "when"],
)

kind(
    "day",
    values = lambda db: [add_days(db.today, -n) for n in range(2, 15)],
    vague = ["one particular day", "a certain day"],
    hedge = ["It was in the last two weeks.", "Not long ago. I'd have to look at the calendar."],
    ask = "Which day was that?",
    cues = ["date", "day", "when"],
)

kind(
    "time",
    values = [add_minutes("07:00", 15 * n) for n in range(61) if n != 20],
    vague = ["a particular time", "a time that suits me"],
    hedge = ["It depends on my shift. Hang on.", "It changed recently, so I'd better check."],
    ask = "What time is that?",
    cues = ["time", "when", "hour"],
)

kind(
    "temperature",
    values = list(range(16, 27)),
    say = "{} degrees",
    vague = ["a particular temperature", "a temperature I have in mind"],
    hedge = ["Something comfortable. Let me think.", "I wrote it down somewhere."],
    ask = "What temperature would you like?",
    cues = ["temperature", "degrees", "warm"],
)

kind(
    "brightness",
    plural = "brightnesses",
    values = list(range(15, 100, 5)),
    say = "{}%",
    vague = ["a particular brightness", "a level I have in mind"],
    hedge = ["Something easy on the eyes.", "I had a number for it. One moment."],
    ask = "What brightness would you like, in percent?",
    cues = ["brightness", "bright", "level", "percent"],
)
