package console

import (
	"cmp"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

type answerRequest struct {
	Choice  gate.Choice       `json:"choice"`
	Values  map[string]string `json:"values"`
	Secrets map[string]string `json:"secrets"`
	Note    string            `json:"note"`
	By      string            `json:"by"`
}

func (c *Console) postAnswer(w http.ResponseWriter, r *http.Request, who caller) error {
	req, err := decode[answerRequest](w, r)
	if err != nil {
		return err
	}
	view, err := c.answer(r, who, phone.Answer{
		Choice: req.Choice, Values: req.Values, Secrets: req.Secrets, Note: req.Note,
		Channel: who.channel(), By: signature(req.By, r),
	})
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, view)
}

func (c *Console) answer(r *http.Request, who caller, a phone.Answer) (questionView, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	q, err := c.openQuestion(r.PathValue("id"))
	if err != nil {
		return questionView{}, err
	}
	if q.asked.Kind == phone.AskTakeOver {
		a.Choice = cmp.Or(a.Choice, gate.Yes)
	} else if len(a.Values)+len(a.Secrets) > 0 {
		return questionView{}, refuse(http.StatusBadRequest, "only a takeover takes values and secrets: send a choice")
	}
	if choices := q.choices(who); !slices.Contains(choices, a.Choice) {
		return questionView{}, refuse(http.StatusBadRequest,
			"the choice %q is not one that this question takes: %v", text.Clip(string(a.Choice), 20), choices)
	}
	if a.Choice != gate.Stop && onlyBlanks(a) {
		return questionView{}, refuse(http.StatusBadRequest, "the code is empty: fill it in, or leave it out")
	}
	q.answers <- a
	c.settle(q, questionAnswered, &a)
	return c.questionView(q, who, langOf(r)), nil
}

// onlyBlanks reports whether a names values and all of them are empty. To take
// it would close the question, and with it the link, for nothing.
func onlyBlanks(a phone.Answer) bool {
	values := slices.AppendSeq(slices.Collect(maps.Values(a.Values)), maps.Values(a.Secrets))
	return len(values) > 0 && strings.TrimSpace(strings.Join(values, "")+a.Note) == ""
}

// channel is how the journal names the way by which an answer came.
func (who caller) channel() string {
	if who.owner {
		return "console"
	}
	return "link"
}

// signature adds the address, which is known, to a name, which is only claimed.
func signature(name string, r *http.Request) string {
	address, _, _ := net.SplitHostPort(r.RemoteAddr)
	name = text.Line(name)
	if name == "" {
		return address
	}
	return text.Clip(name, 64) + " (" + address + ")"
}
