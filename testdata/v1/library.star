"""The tools of library.yaml."""

PATRON = param.string("The patron's id, such as P-3.")

def find_books(db, title):
    return [book for book in db.all("books") if title.lower() in book["title"].lower()]

tool(find_books, "Finds books by title.", title = param.string("The title, or a part of it."))

def list_holds(db, patron):
    return db.find("holds", patron = patron)

tool(list_holds, "Lists a patron's holds.", patron = PATRON)

def place_hold(db, book_id, patron, branch):
    if not db.get("books", book_id):
        refuse("There is no such book.")
    if db.find("holds", book_id = book_id, patron = patron):
        refuse("The patron already has a hold on that book.")
    id = db.new_id("holds", "H-", book_id, patron)
    return db.put("holds", id, {"id": id, "book_id": book_id, "patron": patron, "branch": branch})

tool(
    place_hold,
    "Reserves a book for a patron.",
    book_id = param.string("The book's id."),
    patron = PATRON,
    branch = param.string("Where the patron will pick it up.", enum = ["Harbour", "Hillside"]),
)

def cancel_hold(db, hold_id):
    if not db.get("holds", hold_id):
        refuse("There is no such hold.")
    db.delete("holds", hold_id)
    return {"cancelled": hold_id}

tool(cancel_hold, "Cancels a hold.", hold_id = param.string("The hold's id."))
