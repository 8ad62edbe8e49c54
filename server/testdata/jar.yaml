version: 1
id: jar
state:
  jars:
    jar: {marbles: 0}
script: |
  def add(db, marbles):
      return db.update("jars", "jar", marbles = db.get("jars", "jar")["marbles"] + marbles)

  def shout(db, times):
      return "!" * times

  def cut(db, text):
      return text[:1]

  def spin(db):
      while True:
          pass

  tool(add, "Add marbles to the jar.", marbles = param.integer("How many."))
  tool(shout, "Return a long text.", times = param.integer("Its length."))
  tool(cut, "Return the first byte of a text.", text = param.string("The text."))
  tool(spin, "Never return.")
tasks:
  - line: Please put a couple of marbles in the jar.
    golden:
      - {tool: add, args: {marbles: 2}}
  - line: Now put a few more marbles in the jar.
    golden:
      - {tool: add, args: {marbles: 3}}
