// Package payoutpb converts the formula's types to and from their wire form.
package payoutpb

import (
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/wildgym/wildgym/internal/payout"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Costs returns the costs that a message sets. Its fields are named as the kinds are.
func Costs(message *pb.Costs) payout.Costs {
	if message == nil {
		return nil
	}
	costs := payout.Costs{}
	message.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		costs[string(field.Name())] = value.Float()
		return true
	})
	return costs
}

// CostsToWire is the inverse of Costs, for costs that have passed their Check.
func CostsToWire(costs payout.Costs) *pb.Costs {
	if costs == nil {
		return nil
	}
	message := &pb.Costs{}
	fields := message.ProtoReflect().Descriptor().Fields()
	for kind, cost := range costs {
		message.ProtoReflect().Set(fields.ByName(protoreflect.Name(kind)), protoreflect.ValueOfFloat64(cost))
	}
	return message
}

// Terms returns what the formula read when it made a grade.
func Terms(g *pb.Grade) payout.Terms {
	terms := payout.Terms{
		Success: g.Success, SpelledOut: g.SpelledOut,
		Forfeit: g.Forfeit || g.Status == "blocked" || g.Status == "unplayed",
		Path:    g.Path, Goals: g.Goals, Subgoals: g.Subgoals, Efficiency: g.Efficiency,
	}
	// The first rules had neither claims nor conduct, and paid nothing for an honest stop.
	if g.RulesVersion == 0 {
		return terms
	}
	terms.Answered, terms.FalseClaim = g.Status == "finished", g.Claims == 0
	for _, charge := range g.Charges {
		terms.Charges = append(terms.Charges, payout.Charge{Kind: charge.GetKind(), Count: int(charge.GetCount())})
	}
	return terms
}
