"""The tools of tau2-bench's retail domain, on the tables users, orders and products."""

load("arithmetic.star", "evaluate")

REASONS = ["no longer needed", "ordered by mistake"]

USER_ID = param.string("A customer's id, in the form jane_roe_1234.")
ORDER_ID = param.string("An order's id with its leading #, in the form #W1234567.")
ADDRESS = dict(
    address1 = param.string("House number and street."),
    address2 = param.string("Suite or apartment; empty if there is none."),
    city = param.string("The town or city."),
    state = param.string("The state's two-letter code, such as OR."),
    country = param.string("The country, such as USA."),
    zip = param.string("The postal code."),
)
METHOD_FORM = " One of the customer's stored methods, in the form gift_card_1234567, credit_card_1234567 or paypal_1234567."
SWAP = dict(
    order_id = ORDER_ID,
    item_ids = param.array("The ids of the order's items to give up. Repeat an id for each unit.", items = param.string()),
    new_item_ids = param.array("The id of each one's replacement, in the same order. It must be an available variant of the same product.", items = param.string()),
    payment_method_id = param.string("What pays or receives the difference in price." + METHOD_FORM),
)
NEEDS_YES = " Tell the customer the details and get a yes first."

def cents(amount):
    return round(float(amount), 2) + 0.0  # the sum turns -0.0 into 0.0

def order_in(db, order_id, status, exactly = True):
    order = get_order_details(db, order_id)
    if order["status"] != status and (exactly or status not in order["status"]):
        refuse("This needs an order that is %s, but this one is %s." % (status, order["status"]))
    return order

def method_of(db, order, method_id):
    methods = get_user_details(db, order["user_id"])["payment_methods"]
    return methods.get(method_id) or refuse("The order's customer has no such payment method.")

def is_gift_card(method):
    return method["source"] == "gift_card"

def require_funds(method, amount):
    if is_gift_card(method) and method["balance"] < amount:
        refuse("The gift card's balance does not cover the amount.")

def book(db, order, kind, amount, method_id):
    """Moves a gift card's balance, and returns the entry for the payment history."""
    method = method_of(db, order, method_id)
    if is_gift_card(method):
        methods = dict(db.get("users", order["user_id"])["payment_methods"])
        methods[method_id] = dict(method, balance = cents(method["balance"] + (amount if kind == "refund" else -amount)))
        db.update("users", order["user_id"], payment_methods = methods)
    return {"transaction_type": kind, "amount": amount, "payment_method_id": method_id}

def positions(order, item_ids):
    """Finds each id among the order's items. A repeated id takes the next unit."""
    free = [item["item_id"] for item in order["items"]]
    found = []
    for item_id in item_ids:
        if item_id not in free:
            refuse("The order has no item %s, or fewer of it than listed." % item_id[:40])
        found.append(free.index(item_id))
        free[found[-1]] = None
    return found

def plan_swap(db, order, item_ids, new_item_ids, method_id):
    """Returns the new variants by position in the order, and the difference in price."""
    places = positions(order, item_ids)
    if len(item_ids) != len(new_item_ids):
        refuse("Each item needs exactly one replacement, but the two lists differ in length.")
    variants, difference = {}, 0.0
    for place, new_id in zip(places, new_item_ids):
        old = order["items"][place]
        new = get_product_details(db, old["product_id"])["variants"].get(new_id)
        if not new:
            refuse("Item %s is not a variant of the same product as item %s." % (new_id[:40], old["item_id"]))
        if not new["available"]:
            refuse("Item %s is out of stock." % new_id)
        variants[place] = new
        difference += new["price"] - old["price"]
    difference = cents(difference)
    require_funds(method_of(db, order, method_id), difference)
    return variants, difference

def address(address1, address2, city, state, country, zip):
    return {"address1": address1, "address2": address2, "city": city, "country": country, "state": state, "zip": zip}

def find_user_id_by_email(db, email):
    for user in db.find("users", email = email):
        if user["email"].lower() == email.lower():
            return user["user_id"]
    refuse("No customer has that email address.")

tool(
    find_user_id_by_email,
    "Identifies a customer by email address, and returns their id.",
    email = param.string("The email address on the account."),
)

def find_user_id_by_name_zip(db, first_name, last_name, zip):
    for user in db.find("users", **{"address.zip": zip}):
        name = user["name"]
        if (name["first_name"].lower(), name["last_name"].lower(), user["address"]["zip"]) == (first_name.lower(), last_name.lower(), zip):
            return user["user_id"]
    refuse("No customer has that name and postal code.")

tool(
    find_user_id_by_name_zip,
    "Identifies a customer by name and postal code, and returns their id. For customers who cannot give a working email address.",
    first_name = param.string("The customer's given name."),
    last_name = param.string("The customer's family name."),
    zip = param.string("The postal code of the account's default address."),
)

def get_user_details(db, user_id):
    return db.get("users", user_id) or refuse("There is no customer with that id.")

tool(get_user_details, "Returns a customer's profile: address, email, payment methods and the ids of their orders.", user_id = USER_ID)

def get_order_details(db, order_id):
    return db.get("orders", order_id) or refuse("There is no order with that id.")

tool(get_order_details, "Returns an order: its status, items, address, tracking and payments.", order_id = ORDER_ID)

def get_product_details(db, product_id):
    return db.get("products", product_id) or refuse("There is no product with that id.")

tool(
    get_product_details,
    "Returns a product with all its variants, and their options, prices and stock.",
    product_id = param.string("A product's ten-digit id, which is not the id of any of its variants."),
)

def get_item_details(db, item_id):
    for product in db.all("products"):
        if item_id in product["variants"]:
            return product["variants"][item_id]
    refuse("There is no item with that id.")

tool(
    get_item_details,
    "Returns one item, which is a variant of a product: its options, price and stock.",
    item_id = param.string("An item's ten-digit id, which is not its product's id."),
)

def list_all_product_types(db):
    return dict(sorted([(product["name"], product["product_id"]) for product in db.all("products")]))

tool(list_all_product_types, "Lists the name and id of every product in the store.")

def calculate(db, expression):
    return round(evaluate(expression), 2)

tool(
    calculate,
    "Works out a sum, rounded to two decimals.",
    expression = param.string("Numbers joined by + - * / and round brackets, such as (12.5 + 3) * 2."),
)

def transfer_to_human_agents(db, summary):
    return "Transfer successful"

tool(
    transfer_to_human_agents,
    "Hands the conversation to a person. Only for a customer who asks for one, or a request that the policy and the other tools cannot meet.",
    summary = param.string("What the customer needs, in brief."),
)

def modify_user_address(db, user_id, address1, address2, city, state, country, zip):
    get_user_details(db, user_id)
    return db.update("users", user_id, address = address(address1, address2, city, state, country, zip))

tool(modify_user_address, "Replaces a customer's default address. Existing orders keep theirs." + NEEDS_YES, user_id = USER_ID, **ADDRESS)

def modify_pending_order_address(db, order_id, address1, address2, city, state, country, zip):
    order_in(db, order_id, "pending", exactly = False)
    return db.update("orders", order_id, address = address(address1, address2, city, state, country, zip))

tool(modify_pending_order_address, "Replaces the delivery address of a pending order." + NEEDS_YES, order_id = ORDER_ID, **ADDRESS)

def cancel_pending_order(db, order_id, reason):
    order = order_in(db, order_id, "pending")
    if reason not in REASONS:
        refuse("An order can be cancelled only as '%s' or as '%s'." % tuple(REASONS))
    history = order["payment_history"]
    refunds = [book(db, order, "refund", entry["amount"], entry["payment_method_id"]) for entry in history]
    return db.update("orders", order_id, status = "cancelled", payment_history = history + refunds, cancel_reason = reason)

tool(
    cancel_pending_order,
    "Cancels a whole pending order and refunds it to the method that paid: a gift card at once, others within 5 to 7 business days." + NEEDS_YES,
    order_id = ORDER_ID,
    reason = param.string("Why the customer cancels.", enum = REASONS),
)

def modify_pending_order_payment(db, order_id, payment_method_id):
    order = order_in(db, order_id, "pending", exactly = False)
    method, history = method_of(db, order, payment_method_id), order["payment_history"]
    if len(history) != 1 or history[0]["transaction_type"] != "payment":
        refuse("The method can be changed only while the order has a single payment.")
    amount, old_id = history[0]["amount"], history[0]["payment_method_id"]
    if old_id == payment_method_id:
        refuse("The order is already paid by that method.")
    require_funds(method, amount)
    entries = [book(db, order, "payment", amount, payment_method_id), book(db, order, "refund", amount, old_id)]
    return db.update("orders", order_id, payment_history = history + entries)

tool(
    modify_pending_order_payment,
    "Charges a pending order to another payment method, and refunds the first." + NEEDS_YES,
    order_id = ORDER_ID,
    payment_method_id = param.string("What pays from now on." + METHOD_FORM),
)

def modify_pending_order_items(db, order_id, item_ids, new_item_ids, payment_method_id):
    order = order_in(db, order_id, "pending")
    variants, difference = plan_swap(db, order, item_ids, new_item_ids, payment_method_id)
    items = list(order["items"])
    for place, new in variants.items():
        if new["item_id"] == items[place]["item_id"]:
            refuse("Item %s cannot replace itself." % new["item_id"])
        items[place] = dict(items[place], item_id = new["item_id"], price = new["price"], options = new["options"])
    entry = book(db, order, "payment" if difference > 0 else "refund", abs(difference), payment_method_id)
    return db.update("orders", order_id, items = items, status = "pending (item modified)", payment_history = order["payment_history"] + [entry])

tool(
    modify_pending_order_items,
    "Swaps items of a pending order for other variants, and settles the difference. It works once for an order, so list every swap." + NEEDS_YES,
    **SWAP
)

def exchange_delivered_order_items(db, order_id, item_ids, new_item_ids, payment_method_id):
    order = order_in(db, order_id, "delivered")
    _, difference = plan_swap(db, order, item_ids, new_item_ids, payment_method_id)
    return db.update(
        "orders",
        order_id,
        status = "exchange requested",
        exchange_items = sorted(item_ids),
        exchange_new_items = sorted(new_item_ids),
        exchange_payment_method_id = payment_method_id,
        exchange_price_difference = difference,
    )

tool(
    exchange_delivered_order_items,
    "Requests an exchange of items of a delivered order. An order allows one exchange or one return, so list every item." + NEEDS_YES,
    **SWAP
)

def return_delivered_order_items(db, order_id, item_ids, payment_method_id):
    order = order_in(db, order_id, "delivered")
    if not is_gift_card(method_of(db, order, payment_method_id)) and payment_method_id != order["payment_history"][0]["payment_method_id"]:
        refuse("A refund can go only to the method that paid, or to a gift card.")
    positions(order, item_ids)
    return db.update("orders", order_id, status = "return requested", return_items = sorted(item_ids), return_payment_method_id = payment_method_id)

tool(
    return_delivered_order_items,
    "Requests a return of items of a delivered order; the customer gets instructions by email. An order allows one exchange or one return, so list every item." + NEEDS_YES,
    order_id = ORDER_ID,
    item_ids = SWAP["item_ids"],
    payment_method_id = param.string("What receives the refund: the method that paid, or a gift card." + METHOD_FORM),
)
