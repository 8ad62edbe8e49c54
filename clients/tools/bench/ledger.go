package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// The ledger is a scenario whose state and length can be dialled. Each task is a
// write to another account, and then an answer, at which the task is graded.
const (
	ledgerTasks = 55
	ledgerHead  = `version: 1
script: |
  def credit(db, account):
      found = db.get("accounts", account) or refuse("No such account")
      return db.update("accounts", account, balance = found["balance"] + 1)
  tool(credit, "Add one to an account's balance.", account = param.string("The account's id."))
`
	ledgerLine = "Please credit the next account."
)

var answer = &pb.Message{Content: "The account is credited."}

func writeLedger(dir string, accounts int) (path string, err error) {
	var text strings.Builder
	text.WriteString(ledgerHead + "state:\n  accounts:\n")
	for i := range accounts {
		fmt.Fprintf(&text, "    A%d: {owner: Owner %[1]d, balance: 0}\n", i)
	}
	text.WriteString("tasks:\n")
	for i := range ledgerTasks {
		fmt.Fprintf(&text, "  - {line: %s, golden: [{tool: credit, args: {account: A%d}}]}\n", ledgerLine, i)
	}
	path = filepath.Join(dir, fmt.Sprintf("ledger-%d.yaml", accounts))
	return path, os.WriteFile(path, []byte(text.String()), 0o600)
}

// ledgerAction is the golden action of a step, counted from 0.
func ledgerAction(step int) *pb.Message {
	if step%2 == 1 {
		return answer
	}
	return &pb.Message{ToolCalls: []*pb.ToolCall{{Id: "call", Name: "credit", Arguments: fmt.Sprintf(`{"account": "A%d"}`, step/2)}}}
}
