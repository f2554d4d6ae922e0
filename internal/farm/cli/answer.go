package cli

import (
	"io"
	"os"
	"os/user"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	// shortQuestion is how much of a question's id names it.
	shortQuestion = 8
	maxAnswer     = 16 << 10
)

// decide returns what approve and deny run.
func decide(choice gate.Choice, note *string) func(call) error {
	answer := func(phone.Question) (phone.Answer, error) { return phone.Answer{Choice: choice, Note: *note}, nil }
	return func(c call) error { return c.reply(answer, phone.AskConfirm, phone.AskCountdown) }
}

func (a *app) approve() *cobra.Command {
	return a.does(&cobra.Command{
		Use: "approve ID QUESTION", Short: "Allow the one action that a question is about", Args: taskAndQuestion(0),
	}, decide(gate.Yes, new("")))
}

func (a *app) deny() *cobra.Command {
	var note string
	cmd := a.does(&cobra.Command{
		Use: "deny ID QUESTION", Short: "Refuse an action, and let the task look for another way",
		Args: taskAndQuestion(0),
	}, decide(gate.No, &note))
	cmd.Flags().StringVar(&note, "note", "", "tell the model why, in `TEXT`")
	return cmd
}

func (a *app) answer() *cobra.Command {
	return a.does(&cobra.Command{
		Use:   "answer ID QUESTION [TEXT|-]",
		Short: "End a takeover, or say whether an unclear input took effect",
		Long: `Answer ends a takeover. TEXT is a code or a choice, or JSON with "values",
"secrets" and "note"; with - it is read from standard input. It is sealed for the
worker that asked, so Temporal cannot read it.

About an input whose result was never seen, look at the phone, and answer yes if
it took effect. After no, the task may send it again.`,
		Args: taskAndQuestion(1),
	}, func(c call) error { return c.reply(c.readAnswer, phone.AskTakeOver, phone.AskUnclear) })
}

func taskAndQuestion(optional int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < 2 || len(args) > 2+optional {
			return say.Errorf("write `%s`, as `phonefarm status` shows it", cmd.Root().Name()+" "+cmd.Use)
		}
		return nil
	}
}

func (c call) readAnswer(q phone.Question) (phone.Answer, error) {
	text := strings.Join(c.args[2:], "")
	if text == "-" {
		data, err := io.ReadAll(io.LimitReader(c.Stdin, maxAnswer+1))
		if err != nil {
			return phone.Answer{}, err
		}
		text = string(data)
	}
	if len(text) > maxAnswer {
		return phone.Answer{}, say.Errorf("the answer is longer than %d bytes", maxAnswer)
	}
	text = strings.TrimRight(text, "\r\n")
	if q.Kind != phone.AskUnclear {
		return phone.ParseAnswer(text)
	}
	if choice := gate.Choice(strings.ToLower(text)); choice == gate.Yes || choice == gate.No {
		return phone.Answer{Choice: choice}, nil
	}
	return phone.Answer{}, say.Errorf("look at phone %s, and add yes if the input took effect, or no if it did not",
		q.Device)
}

// answered is what --json prints for an answer that was taken.
type answered struct {
	ID       string      `json:"id"`
	Question string      `json:"question_id"`
	Choice   gate.Choice `json:"choice,omitempty"`
}

// reply answers the question that the arguments name, if it is open and of one of these kinds.
func (c call) reply(answer func(phone.Question) (phone.Answer, error), kinds ...phone.QuestionKind) error {
	e, err := c.entry()
	if err != nil {
		return err
	}
	// The argument is never quoted, since a code in its place is the likely mistake.
	q, named := e.Question, strings.ToUpper(c.args[1])
	switch {
	case q == nil || len(named) < shortQuestion || !strings.HasPrefix(q.ID, named):
		return say.Errorf("that question is not open, so nothing was answered\n%s", standing(e))
	case !slices.Contains(kinds, q.Kind):
		return exit.Misusef("that question is not one to %s\n%s", c.cmd.Name(), standing(e))
	}
	a, err := answer(q.Question)
	if err != nil {
		return exit.Misuse(err)
	}
	a.By = whoami()
	if err := c.farm.Answer(c.ctx, e.ID, *q, a); err != nil {
		return err
	}
	said := say.Phrase("%s: answered the takeover")
	switch a.Choice {
	case gate.Yes:
		said = "%s: answered yes"
	case gate.No:
		said = "%s: answered no"
	default:
	}
	line := text.Line(say.In(c.lang, said, e.ID))
	return c.print(answered{e.ID, q.ID, a.Choice}, line+"\n")
}

// whoami is who the journal names. It is this machine's word, and no proof.
func whoami() string {
	hostname, _ := os.Hostname()
	if u, err := user.Current(); err == nil {
		return u.Username + "@" + hostname
	}
	return hostname
}
