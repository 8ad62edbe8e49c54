"""Lights, locks and routines."""

load("common.star", "decoys", "names", "the", "untold")

def all_lights(db):
    return db.find("devices", type = "light")

# The levels and times that the user sets are round, and the world's are not. So a
# question can keep to what the user does not know, and a rival to what nobody has said.

def light_levels(t, db):
    lights = t.pick("lights", where = lambda l: l["on"] and l["brightness"] % 5 and untold(t, "light", "brightness")(l))
    for light in lights:
        t.call("get_device", device = light["name"])
        t.show("light", light, brightness = light["brightness"])
    levels = spell(["the %s is at %d%%" % (l["name"], l["brightness"]) for l in lights])
    t.answer("Right now %s." % levels, rivals = [n for n in decoys(t, "light", all_lights(db), "brightness") if n % 5])

template(
    light_levels,
    type = "parallel",
    topic = ["brightness question", "lighting request"],
    say = ["How bright are {lights} set right now?", "What brightness are {lights} at?", "Tell me the dimmer level of {lights}."],
    again = ["And {lights}?"],
)

def find_light(t, db):
    light = t.pick("light")
    t.call("get_device", device = light["name"])
    t.show("room", light["room"])
    t.answer("The %s is in the %s." % (light["name"], light["room"]), rivals = names(db.all("rooms")))

template(
    find_light,
    type = "single",
    topic = ["question about where a light is", "lighting request"],
    say = ["Which room is {light} registered in?", "Remind me which room the system has {light} in."],
    follow = ["Which room is {light:it} registered in?"],
    again = ["And {light}?"],
    held_out = True,
)

def dim_light(t, db):
    light = t.pick("light")
    brightness = t.pick("brightness", where = lambda n: n != light["brightness"])
    t.call("set_light", light = light["name"], brightness = brightness)
    t.answer("The %s is at %d%%." % (light["name"], brightness))

template(
    dim_light,
    type = "single",
    topic = "lighting request",
    say = ["Set {light} to {brightness}.", "Could you put {light} on at {brightness}?", "I'd like {light} at {brightness}, please."],
    follow = ["Set {light:it} to {brightness}.", "Change the brightness to {brightness}.", "Set {light} to the same level."],
    again = ["Same for {light}."],
)

def dim_lights(t, db):
    lights = t.pick("lights")
    brightness = t.pick("brightness", where = lambda n: n not in [l["brightness"] for l in lights])
    for light in lights:
        t.call("set_light", light = light["name"], brightness = brightness)
    t.answer("I set %s to %d%%." % (the(lights), brightness))
    t.detour()
    for light in lights:
        t.call("set_light", t.call("set_light", light = light["name"], on = True), light = light["id"], brightness = brightness)

template(
    dim_lights,
    type = "parallel",
    topic = "lighting request",
    say = ["Set {lights} to {brightness}.", "Put {lights} on at {brightness}, would you?", "I want {lights} at {brightness}."],
    follow = ["Set {lights:them} to {brightness}.", "Change the brightness to {brightness}.", "Set {lights} to the same level."],
    again = ["Same for {lights}."],
)

def lit(db, room):
    return db.find("devices", room = room["name"], type = "light", on = True)

def darken_room(t, db):
    room = t.pick("room", where = lambda r: lit(db, r))
    lights = lit(db, room)
    t.call("switch_room_lights", room = room["name"], on = False)
    t.answer("The lights in the %s are off." % room["name"])
    t.detour()
    found = t.call("list_devices", room = room["name"], type = "light")
    for light in lights:
        t.call("set_light", found, light = light["id"], on = False)

template(
    darken_room,
    type = "single",
    topic = "lighting request",
    say = ["Turn off all the lights in {room}.", "Can you kill the lights in {room}?", "Lights off in {room}, please."],
    follow = ["Turn off all the lights {room:in there}.", "And switch the room's lights off."],
    again = ["Same in {room}."],
)

def dim_what_is_on(t, db):
    room = t.pick("room", where = lambda r: len(lit(db, r)) in [1, 2])
    lights = lit(db, room)
    brightness = t.pick("brightness", where = lambda n: n not in [l["brightness"] for l in lights])
    found = t.call("list_devices", room = room["name"], type = "light")
    for light in lights:
        t.call("set_light", found, light = light["name"], brightness = brightness)
    t.answer("I set %s to %d%%, and the rest stay off." % (the(lights), brightness))

template(
    dim_what_is_on,
    type = ["sequential", "mixed"],
    topic = "lighting request",
    say = [
        "Whichever lights are on in {room}, set them to {brightness}. Leave the others off.",
        "In {room}, put the lights that are already on at {brightness}, but don't switch any more on.",
    ],
    follow = ["Set whichever lights are on {room:in there} to {brightness}, and leave the others off.", "Set the room's lights to {brightness}, but only those that are already on.", "In {room}, set the lights that are already on to the same level."],
    again = ["Do the same in {room}."],
)

def match_light(t, db):
    light = t.pick("light")
    levels = {l["name"]: l["brightness"] for l in db.find("devices", type = "light", on = True)}
    model = t.pick("other_lamp", among = list(levels), where = lambda name: levels[name] != light["brightness"])
    t.call("set_light", t.call("get_device", device = model), light = light["name"], brightness = levels[model])
    t.answer("The %s is now at %d%%, like the %s." % (light["name"], levels[model], model))

template(
    match_light,
    type = "sequential",
    topic = "lighting request",
    say = ["Make {light} exactly as bright as the {other_lamp}.", "Put {light} on at whatever level the {other_lamp} is at."],
    again = ["Match {light} to that level as well."],
    muddles = ["light", "brightness"],
    held_out = True,
)

def lock_up(t, db):
    doors = t.need(db.find("devices", type = "lock", locked = False))
    found = t.call("list_devices", type = "lock")
    for door in doors:
        t.call("set_lock", found, door = door["name"], locked = True)
    t.answer("I locked %s. The rest were locked already." % the(doors))
    t.detour()
    for door in db.find("devices", type = "lock"):
        t.call("set_lock", door = door["name"], locked = True)

template(
    lock_up,
    type = "mixed",
    topic = "request about the locks",
    say = ["I'm heading out. Lock whatever is still unlocked.", "Check all the locks, and lock any that are open.", "Did I leave anything unlocked? If so, lock it."],
)

def routine_time(t, db):
    routine = t.pick("routine", where = lambda r: r["enabled"] and int(r["time"][3:]) % 15 and untold(t, "routine", "time")(r))
    t.call("get_routine", routine = routine["name"])
    t.show("routine", routine, time = routine["time"])
    others = [time for time in decoys(t, "routine", db.all("routines"), "time") if time != db.now[-5:] and int(time[3:]) % 15]
    t.answer("%s starts at %s every day." % (routine["name"], spell(routine["time"])), rivals = others)
    t.detour()
    t.call("list_routines")

template(
    routine_time,
    type = "single",
    topic = "routine request",
    say = ["What time does {routine} start?", "When is {routine} set to run each day?"],
    follow = ["What time does {routine:it} normally start?"],
    again = ["And {routine}?"],
)

MOVE = ["Change {routine} to start at {time}.", "I want {routine} to begin at {time} from now on.", "Can you move {routine} to {time}?"]
MOVE_FOLLOW = ["Move {routine:it} to {time}.", "Change the daily start to {time}."]

def move_routine(t, db):
    routine = t.pick("routine")
    time = t.pick("time", where = lambda x: x != routine["time"])
    t.call("update_routine", routine = routine["name"], time = time)
    t.answer("%s now starts at %s." % (routine["name"], spell(time)))

template(move_routine, type = "single", topic = "routine request", say = MOVE, follow = MOVE_FOLLOW, again = ["Same for {routine}."])

def move_routine_twice(t, db):
    routine = t.pick("routine")
    first = t.pick("time", where = lambda x: x != routine["time"])
    second = t.pick("new_time", among = [add_minutes(first, n) for n in [-45, -30, -15, 15, 30, 45]], where = lambda x: x not in [routine["time"], "12:00"])
    t.call("update_routine", routine = routine["name"], time = first)
    t.change("%s now starts at %s." % (routine["name"], spell(first)))
    t.call("update_routine", routine = routine["name"], time = second)
    t.answer("I moved it to %s." % spell(second))

template(
    move_routine_twice,
    type = "single",
    topic = "routine request",
    say = MOVE,
    follow = MOVE_FOLLOW,
    change = ["Wait, that won't work. Make it {new_time}.", "Sorry, I've changed my mind: {new_time} is better."],
    kinds = {"new_time": "time"},
)

def pause_routines(t, db):
    routines = t.pick("routines", where = lambda r: r["enabled"])
    for routine in routines:
        t.call("update_routine", routine = routine["name"], enabled = False)
    t.answer("I paused %s." % spell(names(routines)))

template(
    pause_routines,
    type = "parallel",
    topic = "routine request",
    say = ["Pause {routines} for now.", "Stop {routines} from running until I say otherwise."],
    again = ["Same for {routines}."],
)

def move_routines(t, db):
    routines = t.pick("routines", count = 2)
    time = t.pick("time", where = lambda x: x not in [r["time"] for r in routines])
    for routine in routines:
        t.call("update_routine", routine = routine["name"], time = time)
    t.answer("%s now start at %s." % (spell(names(routines)), spell(time)))

template(
    move_routines,
    type = "parallel",
    topic = "routine request",
    say = ["Have {routines} both start at {time}.", "Change the start of {routines} to {time}."],
    follow = ["Have {routines:them} both start at {time}."],
    held_out = True,
)

def start_routine(t, db):
    routine = t.pick("routine")
    t.call("run_routine", routine = routine["name"])
    t.answer("I ran %s." % routine["name"])
    t.detour()
    found = t.call("get_routine", routine = routine["name"])
    for action in routine["actions"]:
        t.call("set_light", found, light = action["light"], brightness = action["brightness"])

template(
    start_routine,
    type = "single",
    topic = "routine request",
    say = ["Run {routine} now.", "Could you trigger {routine} right away?"],
    follow = ["Run {routine:it} once right now."],
    again = ["Now {routine}."],
)

def undo_routine(t, db):
    routine = t.pick("routine", where = lambda r: all([db.find("devices", name = a["light"])[0]["on"] for a in r["actions"]]))
    found = t.call("get_routine", routine = routine["name"])
    for action in routine["actions"]:
        t.call("set_light", found, light = action["light"], on = False)
    t.answer("I switched off %s." % spell(["the " + a["light"] for a in routine["actions"]]))

template(
    undo_routine,
    type = "mixed",
    topic = ["routine request", "lighting request"],
    say = ["Switch off every light that {routine} uses.", "See which lights are part of {routine}, and turn them all off."],
    follow = ["Switch off every light that {routine:it} uses."],
    again = ["Do the same for {routine}."],
    held_out = True,
)
