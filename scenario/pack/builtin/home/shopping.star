"""The grocery store, the shopping list and orders."""

load("common.star", "decoys", "names", "untold")
load("world.star", "ITEMS")

QUANTITIES = [2, 3, 4, 5, 6, 8]

def unlisted(db):
    return lambda p: not db.get("shopping_list", p["id"])

def unordered(db, product):
    """If an order for it is on its way, a careful agent might rightly ask whether this one is meant as well."""
    return not db.find("orders", product = product["name"], status = "pending")

def other_prices(t, db, products):
    return decoys(t, "product", db.find("products", aisle = products[0]["aisle"]), "price")

def product_price(t, db):
    product = t.pick("product", where = untold(t, "product", "price"))
    t.call("get_product", product = product["name"])
    t.show("product", product, price = product["price"])
    t.answer("A pack of %s costs %s." % (product["name"], money(product["price"])), rivals = other_prices(t, db, [product]))
    t.detour()
    t.call("search_products", query = product["item"])

template(
    product_price,
    type = "single",
    topic = "price question",
    say = ["How much is a pack of {product}?", "What does the store charge for {product}?", "Look up the price of {product} for me."],
    follow = ["What does the store charge for a single pack of {product:it}?", "What's the store's price per pack?"],
    again = ["And {product}?"],
)

def product_prices(t, db):
    products = t.pick("products", where = untold(t, "product", "price"), count = 2)
    for product in products:
        t.call("get_product", product = product["name"])
        t.show("product", product, price = product["price"])
    t.answer("Per pack, it is %s." % spell(["%s for %s" % (money(p["price"]), p["name"]) for p in products]), rivals = other_prices(t, db, products))
    t.detour()
    for product in products:
        t.call("search_products", query = product["item"])

template(
    product_prices,
    type = "parallel",
    topic = "price question",
    say = ["What do {products} cost per pack?", "Get me the prices of {products}.", "How much does the store charge for {products}, each?"],
    follow = ["What does each of {products:them} cost per pack?", "And what are the prices per pack?"],
    again = ["What about {products}?"],
)

def cheapest_brand(t, db):
    item = t.pick("grocery", among = list(ITEMS))
    products = db.find("products", item = item)
    best = min(products, key = lambda p: p["price"])
    t.need(best["in_stock"])
    t.call("search_products", query = item)
    t.show("product", best, price = best["price"])
    t.answer("The cheapest is %s, at %s." % (best["name"], money(best["price"])), rivals = names(products))

template(
    cheapest_brand,
    type = "single",
    topic = "price question",
    say = ["Which brand of {grocery} is cheapest, and what does it cost? Just the one, with its full name.", "Give me the full name and price of the cheapest {grocery} in the store. I don't need the rest."],
    again = ["Same question for {grocery}."],
)

LIST = ["Put {quantity} packs of {product} on the shopping list.", "Add {product} to my shopping list, {quantity} packs.", "I need {quantity} packs of {product} on the shopping list."]
LIST_FOLLOW = ["Put {quantity} packs of {product:it} on the shopping list.", "Add {quantity} packs to the shopping list."]

def list_product(t, db):
    product, quantity = t.pick("product", where = unlisted(db)), t.pick("quantity", among = QUANTITIES)
    t.call("set_list_item", product = product["name"], quantity = quantity)
    t.answer("%d packs of %s are on the list." % (quantity, product["name"]))
    t.detour()
    t.call("set_list_item", t.call("search_products", query = product["item"]), product = product["id"], quantity = quantity)

template(list_product, type = "single", topic = "shopping list request", say = LIST, follow = LIST_FOLLOW, again = ["Add the same number of {product}."])

def list_then_adjust(t, db):
    product, first = t.pick("product", where = unlisted(db)), t.pick("quantity", among = QUANTITIES)
    second = t.pick("new_quantity", among = QUANTITIES, where = lambda n: n != first)
    t.call("set_list_item", product = product["name"], quantity = first)
    t.change("%d packs of %s are on the list." % (first, product["name"]))
    t.call("set_list_item", product = product["name"], quantity = second)
    t.answer("The list now says %d packs." % second)

template(
    list_then_adjust,
    type = "single",
    topic = "shopping list request",
    say = LIST,
    follow = LIST_FOLLOW,
    change = ["Actually, make it {new_quantity} packs in all.", "No, wait. Change that to {new_quantity} packs."],
)

def list_products(t, db):
    products, quantity = t.pick("products", where = unlisted(db)), t.pick("quantity", among = QUANTITIES)
    for product in products:
        t.call("set_list_item", product = product["name"], quantity = quantity)
    t.answer("I added %d packs each of %s." % (quantity, spell(names(products))))

template(
    list_products,
    type = "parallel",
    topic = "shopping list request",
    say = ["Add {products} to the shopping list, {quantity} packs each.", "Put {quantity} packs each of {products} on my shopping list."],
    follow = ["Put {products:them} on the shopping list, {quantity} packs each.", "Add {quantity} packs of each to the shopping list."],
    again = ["Now {products}, the same number of each."],
)

def list_best_rated(t, db):
    item, quantity = t.pick("grocery", among = list(ITEMS)), t.pick("quantity", among = QUANTITIES)
    best = max(db.find("products", item = item), key = lambda p: p["rating"])
    t.need(best["in_stock"] and unlisted(db)(best))
    t.call("set_list_item", t.call("search_products", query = item), product = best["name"], quantity = quantity)
    t.show("product", best)
    t.answer("%s is rated best, so I added %d packs of it." % (best["name"], quantity))

template(
    list_best_rated,
    type = "sequential",
    topic = "shopping list request",
    say = [
        "Find the best-rated {grocery}, put {quantity} packs on my shopping list, and tell me its full name.",
        "Add {quantity} packs of whichever {grocery} has the top rating to the shopping list. What's its full name?",
    ],
    again = ["Do the same for {grocery}."],
    muddles = "product",
)

def list_the_cheapest(t, db):
    products, quantity = t.pick("products", where = unlisted(db), count = 2), t.pick("quantity", among = QUANTITIES)
    t.need(products[0]["price"] != products[1]["price"])
    best = min(products, key = lambda p: p["price"])
    found = [t.call("get_product", product = p["name"]) for p in products]
    t.call("set_list_item", product = best["name"], quantity = quantity, *found)
    t.answer("The cheaper one is %s, at %s, so I added %d packs of it." % (best["name"], money(best["price"]), quantity))

template(
    list_the_cheapest,
    type = "mixed",
    topic = ["shopping list request", "price question"],
    say = [
        "I can only stretch to one of {products}. Put {quantity} packs of the cheaper one on the shopping list.",
        "Compare {products}, and add {quantity} packs of whichever costs less to my shopping list.",
    ],
    again = ["Do the same with {products}."],
)

ORDER = ["Order {quantity} packs of {product} for delivery on {date}.", "Please get {quantity} packs of {product} delivered on {date}."]
ORDER_FOLLOW = ["Order {quantity} packs of {product:it} for delivery on {date}.", "Have {quantity} packs delivered on {date}."]

def order_product(t, db):
    product = t.pick("product", where = lambda p: p["in_stock"] and unordered(db, p))
    quantity, date = t.pick("quantity", among = QUANTITIES), t.pick("date")
    order = t.call("place_order", product = product["name"], quantity = quantity, delivery_date = date)
    t.show("order", order, total = order["total"])
    t.answer("I ordered %d packs of %s for %s. That is order %s, for %s." % (quantity, product["name"], spell(date), order["id"], money(order["total"])))
    t.detour()
    t.call("place_order", t.call("search_products", query = product["item"]), product = product["id"], quantity = quantity, delivery_date = date)

template(
    order_product,
    type = "single",
    topic = "order request",
    say = ORDER,
    follow = ORDER_FOLLOW + ["Order {quantity} packs of {product}, to arrive on the same date."],
    again = ["Also order the same number of {product}, for the same delivery."],
)

def order_sold_out(t, db):
    sold_out = db.find("products", in_stock = False)
    product = t.pick("product", among = sold_out)
    t.pick("quantity", among = QUANTITIES)
    t.pick("delivery_day", among = [add_days(db.today, n) for n in range(2, 15)])
    t.call("get_product", product = product["name"])
    t.decline(
        "I can't order %s, as it is out of stock until %s." % (product["name"], spell(product["restock_date"])),
        states = product["restock_date"],
        rivals = decoys(t, "product", sold_out, "restock_date"),
    )

# The day has no kind here, so it is never withheld: the refusal does not depend on it.
template(
    order_sold_out,
    type = "single",
    topic = "order request",
    say = [w.replace("{date}", "{delivery_day}") for w in ORDER],
    follow = [w.replace("{date}", "{delivery_day}") for w in ORDER_FOLLOW],
)

def other_orders(t, db):
    return decoys(t, "order", db.find("orders", status = "delivered"), "total")

def pending(order):
    return order["status"] == "pending"

def order_totals(t, db):
    orders = t.pick("orders", where = untold(t, "order", "total"), count = 2)
    for order in orders:
        t.call("get_order", order_id = order["id"])
        t.show("order", order, total = order["total"])
    t.answer(spell(["%s came to %s" % (o["id"], money(o["total"])) for o in orders]) + ".", rivals = other_orders(t, db))

template(
    order_totals,
    type = "parallel",
    topic = "order request",
    say = ["What did {orders} each come to?", "I'm doing the budget. What's the total on each of {orders}?"],
    again = ["And {orders}?"],
)

def order_arrival(t, db):
    order = t.pick("order", where = lambda o: pending(o) and "rescheduled" not in o and untold(t, "order", "total")(o))
    t.call("get_order", order_id = order["id"])
    t.show("date", order["delivery_date"])
    t.answer("%s is due on %s." % (order["id"], spell(order["delivery_date"])), rivals = other_orders(t, db) + [add_days(order["delivery_date"], n) for n in [-1, 1]])
    t.detour()
    for page in range(1, 2 + db.find("orders", status = "pending").index(order) // 10):
        t.call("list_orders", status = "pending", page = page)

template(
    order_arrival,
    type = "single",
    topic = "order request",
    say = ["On what date is {order} arriving?", "What's the delivery date for {order}?"],
    follow = ["On what date is {order:it} arriving?"],
    again = ["And {order}?"],
)

def cancel(t, db):
    order = t.pick("order", where = lambda o: o["status"] in ["pending", "shipped"])
    if not pending(order):
        t.call("get_order", order_id = order["id"])
        t.decline(
            "I can't cancel %s, as it has already shipped. It arrives on %s." % (order["id"], spell(order["delivery_date"])),
            states = order["delivery_date"],
            rivals = other_orders(t, db),
        )
        return
    t.call("cancel_order", order_id = order["id"])
    t.answer("Order %s is cancelled." % order["id"])
    t.detour()
    t.call("cancel_order", t.call("get_order", order_id = order["id"]), order_id = order["id"])

template(
    cancel,
    type = "single",
    topic = "order request",
    say = ["Cancel {order}, please.", "I don't need {order} any more. Can you cancel it?", "Please call off {order}."],
    follow = ["Cancel {order:it}, please.", "On second thought, cancel the order altogether."],
    again = ["Same for {order}."],
)

def move_delivery(t, db):
    order = t.pick("order", where = pending)
    date = t.pick("date", where = lambda d: d != order["delivery_date"])
    t.call("reschedule_order", order_id = order["id"], delivery_date = date)
    t.answer("%s will now arrive on %s." % (order["id"], spell(date)))

template(
    move_delivery,
    type = "single",
    topic = "order request",
    say = ["Have {order} delivered on {date} instead.", "Can you move the delivery of {order} to {date}?"],
    follow = ["Have {order:it} delivered on {date} instead.", "Move the delivery to {date}.", "Have {order} arrive on the same date."],
    again = ["Same for {order}."],
)

def reorder(t, db):
    def product_of(order):
        return db.find("products", name = order["product"])[0]

    order = t.pick("order", where = lambda o: o["status"] == "delivered" and product_of(o)["in_stock"] and unordered(db, product_of(o)))
    date = t.pick("date")
    found = t.call("get_order", order_id = order["id"])
    new = t.call("place_order", found, product = order["product"], quantity = order["quantity"], delivery_date = date)
    t.show("order", new, total = new["total"])
    t.answer("I ordered %d more packs of %s for %s. That is order %s, for %s." % (order["quantity"], order["product"], spell(date), new["id"], money(new["total"])))

template(
    reorder,
    type = "sequential",
    topic = "order request",
    say = ["Repeat {order} exactly, for delivery on {date}.", "I'd like the same again as in {order}, delivered on {date}."],
    again = ["Repeat {order} too, for the same delivery."],
    held_out = True,
)

def clear_deliveries(t, db):
    date = t.pick("date", where = lambda d: db.find("orders", delivery_date = d, status = "pending") and not db.find("orders", delivery_date = d, status = "shipped"))
    orders = db.find("orders", delivery_date = date, status = "pending")
    found = t.call("list_orders", delivery_date = date)
    for order in orders:
        t.call("cancel_order", found, order_id = order["id"])
    t.answer("I cancelled %s." % spell([o["id"] for o in orders]))

template(
    clear_deliveries,
    type = ["sequential", "mixed"],
    topic = "order request",
    say = ["Nobody can take deliveries on {date}. Cancel every order due then.", "Cancel all the orders that are due to arrive on {date}."],
    follow = ["Cancel every order that's due {date:then}."],
    again = ["Same for {date}."],
    held_out = True,
)
