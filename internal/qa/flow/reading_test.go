package flow

import (
	"image"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// accounts is a page of labels with their values at the far end of the line, and no ids.
func accounts(pairs ...string) view {
	var nodes []*uitree.Node
	for i := 0; i < len(pairs); i += 2 {
		y := 100 + 30*i
		value := textNode(pairs[i+1], y)
		value.Bounds = image.Rect(800, y, 1000, y+40)
		nodes = append(nodes, textNode(pairs[i], y), value)
	}
	return page("Home", nodes...)
}

func TestAReplayReadsItsAnswerAfresh(t *testing.T) {
	first, last := accounts("Savings", "¥1,200.00", "Current", "¥35.10"), accounts("Card 7", "¥80.00", "Loan", "¥9.00")
	r := recorder{
		steps: []Step{{Key: "home"}, {Done: true, Screen: on("Home")}},
		views: map[int]view{0: first, 1: last},
	}
	r.markReadings("You have 35.1 yuan, and owe ¥80 on card 7.", "what do I have, and owe on card 7")
	saved := r.flow("ask", nil).Marshal()
	f, err := Parse("f.yaml", saved)
	if err != nil || strings.Contains(string(saved), "35") || strings.Contains(string(saved), "80") {
		t.Fatalf("%v in\n%s", err, saved)
	}

	p := player{steps: f.Steps}
	if _, err := p.answerOn(1, last); err == nil {
		t.Error("half of an answer was given")
	}
	for _, unready := range []view{accounts("Savings", "¥1.00", "Current", "****"), accounts("Savings", "¥1.00")} {
		if _, err := p.answerOn(0, unready); err == nil {
			t.Errorf("an answer was read from %v", unready.pieces())
		}
	}
	_, _ = p.answerOn(0, accounts("Current", "-¥2,000.00", "Savings", "¥1.00"))
	const want = "Current: -¥2,000.00\nCard 7: ¥95.00"
	if got, err := p.answerOn(1, accounts("Card 7", "¥95.00", "Loan", "¥80.00")); got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAFlowWithNothingToReadAnswersWithItsLastScreen(t *testing.T) {
	paid := []Step{{Key: "home", Irreversible: true}, {Done: true, Read: []Reading{{ID: "gone"}}}}
	for _, steps := range [][]Step{{{Done: true}}, paid} {
		p := player{steps: steps}
		if got, err := p.answerOn(len(steps)-1, accounts("Balance", "¥5.00")); !strings.HasSuffix(got, "Balance | ¥5.00") {
			t.Errorf("got %q, %v", got, err)
		}
	}
}
