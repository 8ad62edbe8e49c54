"""Evaluates + - * / and brackets with two stacks, so that no input can make it recurse."""

MAX_LENGTH = 2000
MAX_VALUE = 1e300
PRECEDENCE = {"(": 0, "+": 1, "-": 1, "*": 2, "/": 2, "negate": 3}

def tokens(text):
    if len(text) > MAX_LENGTH:
        refuse("The sum is longer than %d characters." % MAX_LENGTH)
    if text.strip("0123456789+-*/(). "):
        refuse("A sum may hold only digits, spaces and + - * / ( ) .")
    for mark in "+-*/()".elems():
        text = text.replace(mark, " %s " % mark)
    return text.split()

def malformed():
    refuse("The sum is not well formed.")

def number(token):
    if not token.replace(".", "", 1).isdigit():
        malformed()
    if len(token) > 300:
        refuse("A number is too long.")
    return float(token)

def apply(values, operator):
    right = values.pop()
    if operator == "negate":
        value = -right
    elif operator == "+":
        value = values.pop() + right
    elif operator == "-":
        value = values.pop() - right
    elif operator == "*":
        value = values.pop() * right
    else:
        value = values.pop() / (right or refuse("The sum divides by zero."))
    if abs(value) > MAX_VALUE:
        refuse("The result is too large.")
    values.append(value)

def evaluate(text):
    values, operators = [], []

    def reduce(down_to):
        while operators and PRECEDENCE[operators[-1]] >= down_to:
            apply(values, operators.pop())

    wants_value = True
    for token in tokens(text):
        if wants_value:
            if token in ("(", "-"):
                operators.append("negate" if token == "-" else token)
            elif token != "+":
                values.append(number(token))
                wants_value = False
        elif token in ("+", "-", "*", "/"):
            reduce(PRECEDENCE[token])
            operators.append(token)
            wants_value = True
        elif token == ")":
            reduce(1)
            if not operators:
                malformed()
            operators.pop()
        else:
            malformed()
    if wants_value:
        malformed()
    reduce(1)
    if operators:
        malformed()
    return values[0]
