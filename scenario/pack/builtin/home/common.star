"""What several templates need."""

def names(records):
    return [r["name"] for r in records]

def the(records):
    return spell(["the " + r["name"] for r in records])

def untold(t, kind, attribute):
    """Keeps the user from asking for what the agent has already said."""
    return lambda thing: t.told(kind, thing, attribute) == None

def decoys(t, kind, records, field):
    """Returns other things' values, which only an answer that quotes everything would have.

    One that an earlier answer gave is left out, as a good answer may compare with it.
    """
    return [r[field] for r in t.rand.sample(records, min(6, len(records))) if t.told(kind, r, field) == None]
