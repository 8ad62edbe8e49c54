def get_desk(db, desk_id):
    return db.get("desks", desk_id) or refuse("No desk has that desk_id.")

tool(get_desk, "Shows a desk.", desk_id = param.string("The desk."))

def assign_desk(db, desk_id, person_name):
    db.put("desks", desk_id, {"id": desk_id, "person": person_name})
    if not desk_id.startswith("D-"):
        refuse("No desk has that desk_id.")
    return db.get("desks", desk_id)

tool(assign_desk, "Gives a desk to someone.", desk_id = param.string("The desk."), person_name = param.string("Who."))

def misbehave(db, how):
    while how == "spin":
        pass
    return 1 // 0

tool(misbehave, "Fails.", how = param.string("In what way."))
