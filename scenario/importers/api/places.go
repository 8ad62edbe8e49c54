package api

import (
	_ "embed"
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"

	"github.com/wildgym/wildgym/internal/jsonv"
)

//go:embed places.yaml
var placesFile string

// A place is where an operation works. Asked for the Swiss weather in Montreal, a careful agent would object.
type place struct {
	// cities has the latitude and longitude of each city of the country. It is empty for the whole world.
	cities []jsonv.Member
	// centre is the city that coordinates lie in.
	centre jsonv.Value
	// local means that the operation serves that city alone.
	local bool
}

type placeName struct {
	name *regexp.Regexp
	place
}

// placeNames has every city, and then every country.
var placeNames = sync.OnceValue(func() []placeName {
	var cities, countries []placeName
	word := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`\b(` + pattern + `)(\W|$)`) }
	for _, country := range embedded("places.yaml", placesFile).Members() {
		own := country.Value.Members()
		countries = append(countries, placeName{word(country.Key), place{cities: own, centre: own[0].Value}})
		for _, city := range own {
			cities = append(cities, placeName{word(city.Key), place{cities: own, centre: city.Value, local: true}})
		}
	}
	return append(cities, countries...)
})

// travelsFar finds an operation whose destinations lie outside its own place.
var travelsFar = regexp.MustCompile(`(?i)flight|airport|global|world`)

// placeIn returns the place that a description's first sentence names, which may be the whole world.
func placeIn(description string) place {
	sentence := firstSentence(description)
	if !travelsFar.MatchString(sentence) {
		for _, known := range placeNames() {
			if known.name.MatchString(sentence) {
				return known.place
			}
		}
	}
	return place{}
}

// locate gives each operation its place. One that names none is in the country that the API's first one names.
func locate(title string, intents []*intent) {
	shared := placeIn(title)
	for _, in := range intents {
		if in.op != "" {
			in.place = placeIn(in.about())
		}
		if shared.cities == nil {
			shared = in.place
		}
	}
	shared.local = false
	for _, in := range intents {
		if in.place.cities == nil && !travelsFar.MatchString(in.about()) {
			in.place = shared
		}
	}
}

var (
	districts      = []string{"Downtown", "Central Station", "City Hall", "Main Square", "City Park", "University District"}
	longitudeFirst = regexp.MustCompile(`(?i)\b(longitude|lng|lon), ?lat`)
	latitudeFirst  = regexp.MustCompile(`(?i)\blat.*\b(lon|lng)`)
)

// confine keeps a field's cities and coordinates within the place. Any latitude that it gives goes with any longitude.
func (p place) confine(decl jsonv.Value, l leaf) jsonv.Value {
	const reach = 0.03 // in degrees
	centre := firstOf(p.centre, placeNames()[0].centre).Items()
	lat, lon := centre[0].Float(), centre[1].Float()
	around := func(middle float64) jsonv.Value {
		if typeOf(decl) == "text" {
			return object("values", []string{degrees(middle - reach), degrees(middle - reach/3), degrees(middle + reach/3), degrees(middle + reach)})
		}
		return object("min", math.Round((middle-reach)*100)/100, "max", math.Round((middle+reach)*100)/100)
	}
	point := func(north, east float64) string {
		if longitudeFirst.MatchString(l.about) || decl.Get("kind").Str() == "bounding box" && !latitudeFirst.MatchString(l.about) {
			return degrees(lon+east*reach) + "," + degrees(lat+north*reach)
		}
		return degrees(lat+north*reach) + "," + degrees(lon+east*reach)
	}
	switch kind := decl.Get("kind").Str(); {
	case l.Type() == "integer":
	case kind == "latitude":
		return merged(decl, around(lat))
	case kind == "longitude":
		return merged(decl, around(lon))
	case kind == "coordinates":
		return merged(decl, object("values", []string{point(-1, -0.4), point(-0.6, 0.9), point(0, 0.1), point(0.3, -1), point(0.7, 0.5), point(1, -0.2)}))
	case kind == "bounding box":
		box := func(size float64) string { return point(-size, -size) + "," + point(size, size) }
		return merged(decl, object("values", []string{box(0.3), box(0.6), box(1), box(2)}))
	case p.cities == nil:
	case decl.Get("draw").Str() == "city" && p.local && !strings.Contains(l.words(), "city"):
		return merged(without(decl, "draw"), object("values", districts, "kind", "district"))
	case decl.Get("draw").Str() == "city", kind == "station" && !p.local:
		var names []string
		for _, city := range p.cities {
			names = append(names, city.Key)
		}
		return merged(without(decl, "draw"), object("values", names, "kind", "city"))
	}
	return decl
}

func degrees(angle float64) string { return fmt.Sprintf("%.3f", angle) }
