package backend

import (
	"fmt"
	"strings"

	"github.com/wildgym/wildgym/internal/seed"
)

// pools holds the built-in kinds of text that are picked whole.
var pools = map[string][]string{
	"first_name": strings.Fields(`Aisha Alejandro Amara Anders Anika Beatriz Callum Camille Chidi Dalia Darius Dmitri Elena Emeka
		Esther Farid Fiona Gabriel Greta Hana Hassan Ines Isaac Jasmine Javier Jonas Kavya Keiko Kwame Laila Leon Lucia Malik Marta
		Mateo Mei Nadia Nikhil Noor Olga Omar Paolo Priya Quentin Rafael Rosa Samir Sienna Tariq Tessa Tomas Uma Viktor Wendy Yara Yusuf Zoe`),
	"last_name": strings.Fields(`Abara Alvarez Andersen Baptiste Bergman Bianchi Carvalho Chandra Costa Delgado Dubois Eriksen Farouk
		Fischer Gallagher Gupta Haddad Hoffman Ibrahim Ivanova Jansen Kaplan Kimura Kowalski Larsen Lindqvist Mbeki Mendoza Moreau
		Murphy Nakamura Nguyen Novak Okafor Oliveira Patel Petrov Quinn Rahman Romero Rossi Sandoval Schneider Silva Sokolov Tanaka
		Thompson Torres Varga Walsh Weber Yilmaz Zhang`),
	"city": strings.Fields(`Amsterdam Athens Atlanta Auckland Bangkok Barcelona Berlin Boston Brisbane Budapest Cairo Calgary Chicago
		Copenhagen Dallas Denver Dublin Edinburgh Geneva Hamburg Helsinki Houston Istanbul Jakarta Kyoto Lagos Lima Lisbon Lyon Madrid
		Manila Melbourne Miami Milan Montreal Mumbai Munich Nairobi Osaka Oslo Porto Prague Seattle Seoul Stockholm Taipei Toronto
		Vancouver Vienna Warsaw Zurich`),
	"country": strings.Fields(`Argentina Australia Austria Belgium Brazil Canada Chile Colombia Denmark Egypt Finland France Germany
		Ghana Greece India Indonesia Ireland Italy Japan Kenya Malaysia Mexico Morocco Nigeria Norway Peru Poland Portugal Spain Sweden
		Thailand Vietnam`),
	"word": strings.Fields(`amber anchor aspen atlas basalt beacon birch canyon cedar cobalt comet coral delta ember falcon fern fjord
		garnet glacier harbor hazel heron indigo juniper kestrel lagoon lantern linden maple meadow nimbus onyx orchid osprey pebble
		quartz raven saffron sequoia summit thistle tundra willow zephyr`),
	"sentence": {
		"Please call before noon", "Waiting on the paperwork", "Needs a second look", "Agreed over the phone",
		"Keep the receipt on file", "Follow up after the holidays", "Same as the previous arrangement", "Checked and approved",
		"Ask at the front desk", "Details to follow by email", "Requested by the regional team", "Handle with extra care",
	},
}

var (
	trades  = strings.Fields("Labs Logistics Foods Systems Partners Media Works Supply Health Energy Studio Robotics")
	places  = strings.Fields("Ridge Point Grove Field Bay Creek Gate Hill Valley Park Crossing Row")
	streets = strings.Fields("Street Avenue Road Lane Drive")
)

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// text draws one of the built-in kinds.
func (s Scope) text(r *seed.Rand, kind string) string {
	pick := func(kind string) string { return seed.Pick(r, pools[kind]) }
	switch kind {
	case "person":
		return pick("first_name") + " " + pick("last_name")
	case "username":
		return s.handle(r, "_") + fmt.Sprint(10+r.IntN(90))
	case "email":
		return s.handle(r, ".") + "@example." + seed.Pick(r, []string{"com", "org", "net"})
	case "phone":
		return fmt.Sprintf("%d-555-01%02d", 201+r.IntN(700), r.IntN(100))
	case "company":
		return capital(pick("word")) + " " + seed.Pick(r, trades)
	case "address":
		return fmt.Sprintf("%d %s %s", 110+r.IntN(880), capital(pick("word")), seed.Pick(r, streets))
	case "url":
		return "https://" + pick("word") + ".example.com/" + pick("word")
	case "title":
		return capital(pick("word")) + " " + seed.Pick(r, places)
	}
	return pick(kind)
}

// handle is the record's own name in lower case if that is a person's or a company's, and else a new one.
func (s Scope) handle(r *seed.Rand, joint string) string {
	var parts []string
	if s.Of != nil {
		for _, f := range s.Of.Fields {
			named := f == s.Of.Label && (f.Draw == "person" || f.Draw == "company")
			if named || f.Draw == "first_name" || f.Draw == "last_name" {
				parts = append(parts, strings.Fields(s.Record.Get(f.Name).Str())...)
			}
		}
	}
	if parts == nil {
		parts = strings.Fields(s.text(r, "person"))
	}
	return strings.ToLower(strings.Join(parts, joint))
}
