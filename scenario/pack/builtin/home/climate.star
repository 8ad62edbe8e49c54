"""Rooms and their thermostats."""

load("common.star", "decoys", "the", "untold")

def room_temperature(t, db):
    room = t.pick("room", where = untold(t, "room", "temperature"))
    t.call("get_room", room = room["name"])
    t.show("room", room, temperature = room["temperature"])
    t.answer("It is %s °C in the %s." % (room["temperature"], room["name"]), rivals = decoys(t, "room", db.all("rooms"), "temperature"))
    t.detour()
    t.call("list_rooms")

template(
    room_temperature,
    type = "single",
    topic = ["temperature question", "heating request"],
    say = ["How warm is it in {room} right now?", "What's the temperature in {room}?", "Could you check how many degrees it is in {room}?"],
    follow = ["How warm is it {room:in there} right now?", "And what's the actual temperature at the moment?"],
    again = ["And in {room}?"],
)

def room_humidities(t, db):
    rooms = t.pick("rooms", where = untold(t, "room", "humidity"))
    for room in rooms:
        t.call("get_room", room = room["name"])
        t.show("room", room, humidity = room["humidity"])
    readings = spell(["%d%% in the %s" % (r["humidity"], r["name"]) for r in rooms])
    t.answer("The humidity is %s." % readings, rivals = decoys(t, "room", db.all("rooms"), "humidity"))

template(
    room_humidities,
    type = "parallel",
    topic = "humidity question",
    say = ["What's the humidity in {rooms}?", "I'm worried about damp. How humid is it in {rooms}?", "Give me the humidity readings for {rooms}."],
    follow = ["How humid is it in {rooms:each of them}?", "And what are the humidity readings?"],
    again = ["What about {rooms}?"],
)

def new_target(t, slot, rooms):
    return t.pick(slot, where = lambda n: all([n != r["target"] and n <= r["max_target"] for r in rooms]))

HEAT = ["Set the heating in {room} to {temperature}.", "I'd like the thermostat in {room} at {temperature}, please.", "Can you change the thermostat in {room} to {temperature}?"]
HEAT_FOLLOW = ["Set the thermostat {room:in there} to {temperature}.", "Now put the heating at {temperature}."]

def heat_room(t, db):
    room = t.pick("room")
    temperature = new_target(t, "temperature", [room])
    t.call("set_thermostat", room = room["name"], temperature = temperature)
    t.answer("The thermostat in the %s is set to %d °C." % (room["name"], temperature))
    t.detour()
    t.call("set_thermostat", t.call("list_rooms"), room = room["id"], temperature = temperature)

template(heat_room, type = "single", topic = "heating request", say = HEAT, follow = HEAT_FOLLOW, again = ["Same for {room}.", "Do {room} too."])

def overheat_room(t, db):
    room = t.pick("room")
    t.pick("temperature", where = lambda n: n > room["max_target"])
    t.call("get_room", room = room["name"])
    t.decline(
        "I can't do that: the thermostat in the %s is limited to %d °C." % (room["name"], room["max_target"]),
        states = room["max_target"],
        rivals = decoys(t, "room", db.all("rooms"), "temperature"),
    )

template(overheat_room, type = "single", topic = "heating request", say = HEAT, follow = HEAT_FOLLOW, muddles = "temperature")

def heat_then_adjust(t, db):
    room = t.pick("room")
    first, second = new_target(t, "temperature", [room]), new_target(t, "new_temperature", [room])
    t.call("set_thermostat", room = room["name"], temperature = first)
    t.change("The thermostat in the %s is set to %d °C." % (room["name"], first))
    t.call("set_thermostat", room = room["name"], temperature = second)
    t.answer("It is at %d °C now." % second)

template(
    heat_then_adjust,
    type = "single",
    topic = "heating request",
    say = HEAT,
    follow = HEAT_FOLLOW,
    change = ["Actually, make that {new_temperature}.", "Hmm, on second thought, set it to {new_temperature} instead."],
    kinds = {"new_temperature": "temperature"},
)

def heat_rooms(t, db):
    rooms = t.pick("rooms")
    temperature = new_target(t, "temperature", rooms)
    for room in rooms:
        t.call("set_thermostat", room = room["name"], temperature = temperature)
    t.answer("The thermostats in %s are set to %d °C." % (the(rooms), temperature))
    t.detour()
    found = t.call("list_rooms")
    for room in rooms:
        t.call("set_thermostat", found, room = room["id"], temperature = temperature)

template(
    heat_rooms,
    type = "parallel",
    topic = "heating request",
    say = ["Set the heating in {rooms} to {temperature}.", "I want the thermostats in {rooms} at {temperature}.", "Could you put {rooms} at {temperature}?"],
    follow = ["Set the heating in {rooms:all of them} to {temperature}.", "Put the thermostats at {temperature}.", "Set the heating in {rooms} to the same."],
    again = ["Same for {rooms}."],
)

def heat_if_cold(t, db):
    room = t.pick("room", where = untold(t, "room", "temperature"))
    threshold = t.pick("threshold", among = [19, 20])
    high = t.pick("higher_setting", among = [21, 22, 23], where = lambda n: n != room["target"])
    low = t.pick("lower_setting", among = [16, 17, 18], where = lambda n: n != room["target"])
    target = high if room["temperature"] < threshold else low
    t.call("set_thermostat", t.call("get_room", room = room["name"]), room = room["name"], temperature = target)
    t.show("room", room, temperature = room["temperature"])
    t.answer("It is %s °C in the %s, so I set the thermostat to %d °C." % (room["temperature"], room["name"], target))

template(
    heat_if_cold,
    type = "sequential",
    topic = ["heating request", "temperature question"],
    say = [
        "Tell me the temperature in {room}. If it's under {threshold} degrees, set the heating there to {higher_setting}, and if not, to {lower_setting}.",
        "How warm is {room}? If it's below {threshold} degrees, put its thermostat at {higher_setting}. Otherwise make it {lower_setting}.",
    ],
    again = ["Now tell me the temperature in {room}, and apply the same rule."],
)

def heat_the_coldest(t, db):
    rooms = t.pick("rooms")
    coldest = min(rooms, key = lambda r: r["temperature"])
    temperature = t.pick("temperature", where = lambda n: n > max(coldest["temperature"], coldest["target"]) and n <= coldest["max_target"])
    found = [t.call("get_room", room = r["name"]) for r in rooms]
    t.call("set_thermostat", room = coldest["name"], temperature = temperature, *found)
    t.answer("The %s is coldest, at %s °C, so I set it to %d °C." % (coldest["name"], coldest["temperature"], temperature))
    t.detour()
    t.call("set_thermostat", t.call("list_rooms"), room = coldest["name"], temperature = temperature)

template(
    heat_the_coldest,
    type = "mixed",
    topic = "heating request",
    say = [
        "Check {rooms}, and set the heating in whichever is coldest to {temperature}.",
        "Out of {rooms}, find the one that's coldest right now and turn its thermostat up to {temperature}.",
    ],
    follow = ["Whichever of {rooms:them} is coldest right now, set its heating to {temperature}.", "Set the heating to {temperature} in whichever is coldest right now.", "Next, check {rooms}, and set whichever of them is coldest to the same temperature."],
    again = ["Now do the same with {rooms}: just the coldest."],
    muddles = "temperature",
)
