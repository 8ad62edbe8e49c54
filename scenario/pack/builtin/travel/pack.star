"""Travel: flights, hotels, weather and bookings."""

load("world.star", "world")

pack(format = 1, world = world, templates = ["questions.star", "bookings.star", "changes.star", "chat.star"])

kind(
    "city",
    plural = "cities",
    table = "cities",
    field = "name",
    vague = ["a certain city", "one particular city", "one of the cities on my list"],
    hedge = ["I've never been there myself.", "A fairly big one. The name has slipped my mind for a second."],
    cues = ["city", "where", "place", "location"],
    compare = {"high": ["cooler", "warmer"]},
)

kind(
    "date",
    values = lambda db: [add_days(db.today, n) for n in range(3, 15)],
    vague = ["a certain date", "one of my days off", "a particular day"],
    hedge = ["Some time in the next two weeks or so.", "It's fairly soon. I'd have to look at my calendar."],
    ask = "Which date do you have in mind?",
    cues = ["when", "date", "day"],
)

kind(
    "flight",
    table = "flights",
    say = "flight {}",
    vague = ["one of the flights on my shortlist", "a particular flight"],
    hedge = ["I wrote the number down somewhere.", "It's a direct one, I know that much."],
    ask = "What is the flight number?",
    cues = ["flight", "number", "route", "airline"],
)

kind(
    "hotel",
    table = "hotels",
    field = "name",
    say = "the {}",
    vague = ["a particular hotel", "one of the hotels on my shortlist"],
    hedge = ["It's a smallish place. I have the name somewhere.", "It had very good photos, I remember that."],
    ask = "What is the name of the hotel?",
    cues = ["hotel", "name", "property", "stay"],
    compare = {"rate": ["cheaper", "pricier"]},
)

kind(
    "booking",
    table = "bookings",
    say = "booking {}",
    vague = ["one of my bookings", "one of the bookings on my account"],
    hedge = ["It's one that's coming up soon.", "I have the confirmation email here somewhere."],
    ask = "Which booking do you mean? Its reference would help.",
    cues = ["booking", "reference", "reservation", "confirmation", "id"],
)

kind(
    "traveler",
    values = lambda db: db.find("travelers", account_holder = False),
    field = "name",
    vague = ["one of my travel companions", "one of the people on my account"],
    hedge = ["Someone I've traveled with before.", "They're already saved on my account."],
    ask = "What is the traveler's name?",
    cues = ["who", "name", "traveler", "passenger", "companion", "friend", "guest"],
)
