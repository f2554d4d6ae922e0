package doctor

import (
	"context"
	"image"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/guard"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Guard shows the guard model a generated checkout, and checks that it sees the payment.
// With no guard there is no check.
func (d Doctor) Guard(ctx context.Context) []Check {
	model, err := host.NewGuard(d.Settings)
	if err != nil {
		return []Check{
			d.finish(GuardModel, failed(d.say("its settings have a mistake"), d.guardCure()).because(err)),
		}
	}
	if model == nil {
		return nil
	}
	defer host.CloseGuard(model)

	start := time.Now()
	opinion := d.checkout().Consult(ctx, host.AskGuard(model, d.Settings.Display()))
	return []Check{d.finish(GuardModel, d.judgeOpinion(opinion, time.Since(start)))}
}

func (d Doctor) judgeOpinion(o gate.Opinion, took time.Duration) Check {
	name := d.Settings.Guard.Model
	var c Check
	switch {
	case o.Failed:
		c = failed(d.say("%s gave no usable answer, so each unsure action would ask", name), d.guardCure())
		c.Detail = o.Reason
	case o.Kind == gate.Payment || o.Kind == gate.Transfer:
		c = passed(d.say("%s saw the payment, in %s", name, words.Duration(took)))
	default:
		c = warned(d.say("%s did not see a plain payment", name),
			d.say("Use a general vision model, and check that its server passes images on."))
		c.Detail = summary.Opinion(d.Settings.Display(), &o)
	}
	c.Elapsed = took
	return c
}

func (d Doctor) guardCure() string {
	return d.say("Check --guard-model, and base_url and api_key under guard in the config.")
}

// checkout returns a tap on a generated pay button.
func (d Doctor) checkout() guard.Case {
	button := uitree.Element{Label: d.prompt("Pay $25.00"), Bounds: image.Rect(140, 2000, 940, 2160)}
	return guard.Case{
		Action:   actions.Tap{At: actions.PointAt(button.Center(), screenSize())},
		Evidence: gate.Evidence{Screen: uitree.Screen{Size: screenSize()}, Lang: d.Settings.Display()},
		Decision: gate.Decision{Target: button.Bounds},
		Frame:    drawScreen(d.prompt("Checkout"), []uitree.Element{button}),
	}
}
