package mention_test

import (
	"testing"

	"github.com/wildgym/wildgym/reader/english/mention"
)

func TestIn(t *testing.T) {
	for _, c := range []struct {
		text, value string
		want        bool
	}{
		{"There are 4.", "4", true},
		{"There are four of them", "4", true},
		{"Booking BK4821, 14.5 km, on March 4 at 4 pm, 4.2 stars, -4", "4", false},
		{"It costs **$1,234.50**.", "1234.5", true},
		{"It costs 1,234.51", "1234.5", false},
		{"Rooms 12,14", "14", true},
		{"a 3-night stay", "3", true},
		{"It used 12.5kWh", "12.5", true},
		{"low of -3°C", "-3", true},
		{"- 3 rooms", "3", true},
		{"zip 02134", "2134", false},
		{"Saturday, March 14th", "2026-03-14", true},
		{"the 14th of Mar 2026", "2026-03-14", true},
		{"Mar. 14", "2026-03-14", true},
		{"March 14, 2025", "2026-03-14", false},
		{"March 15", "2026-03-14", false},
		{"these 2 may differ", "2", true},
		{"at 2026-03-14T09:00:00Z", "9:00", true},
		{"at 2 p.m.", "14:00", true},
		{"at 2:30PM", "14:30", true},
		{"at 2 am", "14:00", false},
		{"**9:15** in the evening", "21:15", true},
		{"9:15 in the evening", "09:15", false},
		{"9:15 at night", "21:15", true},
		{"1:45 at night", "01:45", true},
		{"12:15 in the morning", "00:15", true},
		{"from 1:00 to 2:00 this afternoon", "13:00", true},
		{"It is at 9:15. In the evening you are free.", "21:15", false},
		{"You have 2 in the afternoon", "2", true},
		{"from 9:00-10:30", "10:30", true},
		{"ticket `tk\u20111042`.", "TK-1042", true},
		{"ticket TK-10421", "TK-1042", false},
		{"ticket TK-1042", "1042", false},
		{"123.456.78.95", "123.456.78.90", false},
		{"order W123's status", "#W123", true},
		{"mail ana@example.com.", "ana@example.com", true},
		{"mail diana@example.com", "ana@example.com", false},
		{"in las  vegas!", "Las Vegas", true},
		{"a Parisian hotel", "Paris", false},
		{"我想去北京。", "北京", true},
		{"Dial **x4453**", "4453", true},
		{"ext.4453", "4453", true},
		{"flight X4453", "4453", false},
		{"USD94/night", "94", true},
		{"TK-1241: 4h.", "4", true},
		{"seat 4H or 4C", "4", false},
		{"**198lm**", "198", true},
		{"the 2nd one, in 2AB", "2", false},
		{"17.5C", "17.5", true},
		{"17ºC", "17", true},
		{`\$1{,}182`, "1182", true},
		{"twenty-four hours", "24", true},
		{"twenty-four hours", "4", false},
		{"Thirty-one", "31", true},
		{"**2:30** PM", "14:30", true},
		{"at 2p.m.", "14:00", true},
		{"12:35Z", "12:35", true},
		{"at midnight", "00:00", true},
		{"4:30–5:00 PM", "16:30", true},
		{"4:30–5:00 PM", "04:30", false},
		{"4:30-5:00 PM", "17:00", true},
		{"4:30 - 5pm", "16:30", true},
		{"from 4:30 to 5:00 p.m.", "16:30", true},
		{"from 2 to 3 pm", "14:00", true},
		{"2-3pm", "14:00", true},
		{"10am-2pm", "10:00", true},
		{"11:30–12:15 PM", "11:30", true},
		{"11:30–1:00 PM", "11:30", true},
		{"12:30–1:30", "13:30", true},
		{"22:00–6:00", "06:00", true},
		{"22:00–6:00 AM", "22:00", true},
		{"06:00–11:00 PM", "06:00", true},
		{"Room 2 - 3 PM", "2", true},
		{"I moved 2 to 3 pm", "2", true},
		{"June 9–19", "2026-06-19", true},
		{"June 9-19, 2026", "2026-06-09", true},
		{"June 9-19, 2025", "2026-06-09", false},
		{"9–19 June", "2026-06-09", true},
		{"January 3 – 11°C", "11", true},
		{"Nov 2–4 PM", "16:00", true},
		{"26 July–30 August", "2026-08-30", true},
		{"March the 14th", "2026-03-14", true},
		{"3/14/2026", "2026-03-14", true},
		{"14/03/2026", "2026-03-14", true},
		{"3/4/2026", "2026-03-04", false},
		{"call 555-7725", "555-7725", true},
		{"anything", "", false},
	} {
		if got := mention.In(c.text, c.value); got != c.want {
			t.Errorf("In(%q, %q) = %v; read as %v", c.text, c.value, got, mention.Read(c.text))
		}
	}
}

func FuzzTextStatesItself(f *testing.F) {
	f.Add("3-night stay, June 9–19, 4:30-5 PM, x12, 2026-03-14T09:00 at 2 p.m., $-1,234.50 北京")
	f.Fuzz(func(t *testing.T, text string) {
		if read := mention.Read(text); len(read) > 0 && !read.States(text) {
			t.Errorf("%q does not state itself", text)
		}
	})
}
