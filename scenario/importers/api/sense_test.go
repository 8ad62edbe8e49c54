package api_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/compose"
	"github.com/wildgym/wildgym/scenario/importers/api"
)

// function writes one of a list. A parameter is "name: description", with * before a required one and its type before the colon.
func function(name, description string, params ...string) string {
	var properties, required []string
	for _, param := range params {
		head, about, _ := strings.Cut(param, ": ")
		own, kind, typed := strings.Cut(strings.TrimPrefix(head, "*"), " ")
		if !typed {
			kind = "string"
		}
		properties = append(properties, fmt.Sprintf(`%q:{"type":%q,"description":%q}`, own, kind, about))
		if param[0] == '*' {
			required = append(required, fmt.Sprintf("%q", own))
		}
	}
	return fmt.Sprintf(`{"name":%q,"description":%q,"parameters":{"properties":{%s},"required":[%s]}}`,
		name, description, strings.Join(properties, ","), strings.Join(required, ","))
}

func importedList(t *testing.T, functions ...string) (string, *domain.Domain) {
	t.Helper()
	return imported(write(t, "tools.json", "["+strings.Join(functions, ",")+"]"), api.Options{})
}

func TestValuesAreThoseThatADescriptionLeadsAnAgentToExpect(t *testing.T) {
	for _, c := range []struct{ description, param, want string }{
		{"Get a quote.", "*figi: The FIGI.", `^[A-Z]{2}-\d{4}$`},
		{"Get a player.", "*playerTag: The player's unique identifier", `^[A-Z]{2}\d+$`},
		{"Get orders.", "*type: Order type, 'buy' for buying and'sell' for selling.", `^(buy|sell)$`},
		{"Get cards.", "*rarity: The rarity, such as: Common, Rare, and Epic", `^(Common|Rare|Epic)$`},
		{"Get an address.", "*domain: The domain for which the IP address is wanted.", `\.example$`},
		{"Get an effort.", "*effort number: It ranges from 0.0 (easy) to 1.0 (hard).", `^(0|1|0\.\d+)$`},
		{"Get the weather in Switzerland.", "*city: The city.", `^(Bern|Zurich|Basel|Lausanne|Geneva)$`},
		{"Get stops near Ottawa.", "*latitude number: The latitude.", `^45\.[34]`},
		{"Get stops near Ottawa.", "*point: In the format 'longitude,latitude'.", `^-75\.\d+,45\.\d+$`},
	} {
		_, d := importedList(t, function("getThing", c.description, c.param))
		r := seed.New(0, "values")
		for range 20 {
			if v := (backend.Scope{}).Draw(r, &d.Tools[0].Params[0].Field); !regexp.MustCompile(c.want).MatchString(v.Text()) {
				t.Errorf("%s: %s", c.param, v)
				break
			}
		}
	}
}

func TestALookUpIsAskedForInWordsThatSayWhatItIs(t *testing.T) {
	for want, f := range map[string]string{
		"patent status":           function("getPatentStatus", "Query the API to obtain a patent's status.", "*patent_id: "),
		"U.S. holidays":           function("getHolidays", "Get U.S. holidays for a given year.", "*year integer: "),
		"DNS records":             function("retrieveDNSRecords", "A tool for DNS.", "*domain: "),
		"summarize {text}":        function("summarizeText", "Summarize long text content and extract key facts.", "*text: "),
		"stream tweets in Danish": function("streamTweets", "Streams tweets in Danish, as they come.", "*keyword: "),
		"process the payment":     function("processPayment", "Process requests for funds.", "*amount number: "),
	} {
		text, d := importedList(t, f)
		if got := append(d.Tools[0].Say, d.Tools[0].Lookup)[0]; got != want {
			t.Errorf("%q is not %q:\n%s", got, want, text)
		}
	}
}

func TestNoRequestFitsTwoLookUps(t *testing.T) {
	text, d := importedList(t,
		function("getCurrentWeather", "Get the current weather for a given city.", "*city: "),
		function("getWeatherDetails", "Get detailed weather conditions for a given city.", "*city: "),
		function("fetchCurrentWeatherInfo", "Fetch the current weather.", "*city: ", "units: "),
		function("manageAlerts", "Manage alerts.", "*action: One of 'add', 'drop'.", "alert_id: Needed for 'drop'."))
	if got := outline(d); got != "getCurrentWeather: lookup current weather; getWeatherDetails: lookup weather details" {
		t.Error(got)
	}
	for _, why := range []string{"fetchCurrentWeatherInfo: a request for it would fit getCurrentWeather", "manageAlerts: what it does and needs depends on"} {
		if !strings.Contains(text, why) {
			t.Errorf("no %q in:\n%s", why, text)
		}
	}
}

func TestARequestWithAValueLeftOutStillNamesItsLookUp(t *testing.T) {
	text, d := importedList(t,
		function("getTotalCases", "Get the total cases."),
		function("getStatisticsByAgeGroup", "Get flu statistics for different age groups.", "*ageGroup: "),
		function("geocodeAddress", "Geocode an address.", "*address: "),
		function("batchGeocodeAddresses", "Geocode multiple addresses.", "*addresses array: "))
	if d.Tool("getStatisticsByAgeGroup").Lookup != "statistics by age group" || d.Tool("batchGeocodeAddresses") != nil {
		t.Error(text)
	}
}

func TestNobodyAsksForAValueThatCouldBeAnotherRecordsName(t *testing.T) {
	text, d := imported(write(t, "s.yaml", `
openapi: 3.0.0
paths:
  /servers:
    get: {responses: {200: {content: {application/json: {schema: {items: {properties: {id: {}, hostname: {}, domain: {}}}}}}}}}`), api.Options{})
	if server := d.Entity("server"); server.NamedBy != "hostname" || !server.Field("domain").Quiet {
		t.Error(text)
	}
}

func TestOnlyWhatIsStillToComeCanBeCancelled(t *testing.T) {
	text, d := imported(write(t, "s.yaml", `
openapi: 3.0.0
paths:
  /emails:
    get: {responses: {200: {content: {application/json: {schema: {items: {properties: {id: {}, last_event: {enum: [scheduled, delivered, canceled]}}}}}}}}}
  /emails/{id}/cancel: {post: {operationId: cancel}}`), api.Options{})
	cancel := d.Tool("cancel")
	if cancel.Set.String() != `{"last_event":"canceled"}` || fmt.Sprint(cancel.Needs[0].Is) != `["scheduled"]` {
		t.Error(text)
	}
}

func TestAnAgentIsToldWhatACallNeedsAndMayLeaveOutADefault(t *testing.T) {
	_, d := importedList(t,
		function("createPlaylist", "Create a playlist.", "genre: The genre."),
		function("getForecast", "Get a forecast.", "*city: ", "days integer: How many. The default is 5.", "at: The time."),
		function("getVisits", "Get visits.", "*endDate: ", "*startDate: "))
	if got := d.Tool("createPlaylist").Parameters.Get("required").String(); got != `["genre"]` {
		t.Error("the schema requires", got)
	}
	if forecast := d.Tool("getForecast"); forecast.Param("days").Default.Text() != "5" || forecast.Param("at") != nil {
		t.Error("users may ask for the default, or give a moment that has many spellings")
	}
	if got := d.Tool("getForecast").Parameters.At("properties.days.default").Text(); got != "5" {
		t.Errorf("the schema's default is %q, so passing 5 would miss the golden call", got)
	}
	if trial := must(api.Try(d)); trial.Unused != nil {
		t.Error("no task calls", trial.Unused)
	}
}

func TestAQuestionInADescriptionsWordsIsAboutItsParameter(t *testing.T) {
	_, d := importedList(t, function("getTaxes", "Get a company's taxes.", "*cnpj: The national registry number of the company, such as 'X1'."))
	for seed := range uint64(10) {
		for _, task := range must(compose.New(d.Name, d).Generate(scenario.Options{Seed: seed})).Tasks {
			for _, fact := range task.Facts {
				if fact.Mode != scenario.Withheld {
					continue
				}
				if !slices.Contains(fact.Cues, "national registry number") || strings.Contains(strings.Join(fact.Cues, " "), "x1") {
					t.Error(fact.Cues)
				}
				return
			}
		}
	}
	t.Error("no user left the number out")
}

func TestAMadeUpResultAnswersTheRequest(t *testing.T) {
	_, d := importedList(t,
		function("getWordDefinition", "Get the definition of a word.", "*word: "),
		function("getWeatherAlerts", "Get weather alerts.", "*region: "),
		function("getArtistInfo", "Get facts on an artist.", "*artist: "),
		function("searchBooks", "Search for books.", "*query: "))
	for i, want := range []string{"definition_link", "alert until", "artist_link", "name link"} {
		var names []string
		for _, f := range d.Tools[i].Returns {
			names = append(names, f.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s returns %s", d.Tools[i].Name, got)
		}
	}
}

func TestSwaggerParametersKeepTheirTypes(t *testing.T) {
	text, d := imported(write(t, "s.yaml", `
swagger: "2.0"
paths:
  /misspelt: {get: {parameters: [{name: q, in: Query, type: string}]}}
  /forecast:
    get:
      parameters:
      - {name: days, in: query, required: true, type: integer, maximum: 9}
      - {name: unit, in: query, type: string, enum: [C, F]}`), api.Options{})
	if !strings.Contains(text, `get_misspelt: its parameter "q" is in "Query"`) {
		t.Error(text)
	}
	want := jsonv.MustParse(`{"days":{"type":"integer","maximum":9},"unit":{"type":"string","enum":["C","F"]}}`)
	if got := d.Tools[0].Parameters.Get("properties"); !jsonv.Equal(got, want) {
		t.Error(got)
	}
}

func TestRecordsAreFoundHoweverAPathHoldsThem(t *testing.T) {
	text, d := imported(write(t, "s.yaml", `
openapi: 3.0.0
paths:
  /stations:
    get:
      operationId: wrapped
      responses: {200: {content: {application/json: {schema: {allOf: [
        {properties: {data: {type: array, items: {type: object}}}}, {properties: {data: {items: {$ref: "#/x/Station"}}}}]}}}}}
  /station:
    get:
      operationId: byQuery
      parameters: [{name: uid, in: query, required: true, schema: {type: string}}]
      responses: {200: {content: {application/json: {schema: {$ref: "#/x/Station"}}}}}
  /stations/prune:
    post: {operationId: prune, summary: Delete unused stations, parameters: [{name: city, in: query, required: true, schema: {type: string}}]}
  /stations/{uid}/evacuate:
    post: {operationId: clear, summary: Evacuate a station}
  /hours:
    get:
      operationId: getHours
      parameters: [{name: from, in: query, schema: {type: string, format: date}}]
      responses: {200: {content: {application/json: {schema: {items: {properties: {date: {format: date}, opens: {example: "09:00"}}}}}}}}
x:
  Station: {properties: {uid: {type: string}, name: {type: string}}}`), api.Options{})
	want := "wrapped: search station; byQuery: get station; prune: create delete_station_prune_request; clear: action station; getHours: lookup hours"
	if got := outline(d); got != want || d.Tool("prune").Say[0] != "delete unused stations" || !d.Tool("getHours").Param("from").Needed {
		t.Errorf("%s\n%s", got, text)
	}
}
