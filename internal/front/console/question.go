package console

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

const (
	// keptQuestions is how many closed questions can still say how they ended.
	keptQuestions = 128
	// noticeTime is how long a question that only informs stays on the page.
	noticeTime = time.Minute
)

type questionStatus string

const (
	questionOpen      questionStatus = "open"
	questionAnswered  questionStatus = "answered"
	questionExpired   questionStatus = "expired"
	questionWithdrawn questionStatus = "withdrawn" // The run went on, or ended, without an answer.
)

// In names the status within a sentence.
func (s questionStatus) In(lang prompts.Lang) string {
	return map[questionStatus]say.Phrase{
		questionOpen: "question::open", questionAnswered: "answered",
		questionExpired: "question::expired", questionWithdrawn: "question::withdrawn",
	}[s].In(lang)
}

type questionView struct {
	phone.Question
	Status questionStatus `json:"status"`
	// Choices are those that the caller may give.
	Choices []gate.Choice `json:"choices"`
	Answer  *phone.Answer `json:"answer,omitempty"` // Only its choice, and who gave it.
	// ResumingAt is when a takeover will end by itself.
	ResumingAt time.Time `json:"resuming_at,omitzero"`
	Picture    *picture  `json:"image,omitempty"`
	Hint       string    `json:"hint,omitempty"` // A warning that holds only while it is open.
}

type question struct {
	asked    phone.Question
	status   questionStatus
	answer   *phone.Answer
	resuming time.Time
	ctx      context.Context // Of the Ask that waits.
	answers  chan phone.Answer
	limiter  *rate.Limiter // For those who hold its link.
	hands    *viewer       // Nil unless the person may work the phone.
}

// Ask implements [phone.Human]. It waits even if no page is open, since a
// person may yet follow a link.
func (c *Console) Ask(ctx context.Context, asked phone.Question) (phone.Answer, error) {
	q := &question{
		asked: asked, status: questionOpen, ctx: ctx,
		answers: make(chan phone.Answer, 1), limiter: rate.NewLimiter(20, 300),
	}
	if asked.Hands != nil {
		q.hands = newViewer(asked.Hands.Look)
	}
	notice := asked.Kind == phone.AskNotify
	if notice {
		q.ctx, q.asked.Deadline = c.ctx, time.Now().Add(noticeTime)
		time.AfterFunc(noticeTime, func() { c.closeQuestion(q) })
	}
	c.mu.Lock()
	c.questions = append(dropOldest(c.questions, keptQuestions, func(q *question) bool {
		return q.status != questionOpen || q.asked.Kind == phone.AskNotify
	}), q)
	c.changed()
	c.mu.Unlock()
	if notice {
		return phone.Answer{}, phone.ErrNobody
	}

	select {
	case a := <-q.answers:
		return a, nil
	case <-ctx.Done():
	case <-c.ctx.Done():
	}
	c.closeQuestion(q)
	select {
	case a := <-q.answers: // It was accepted just in time.
		return a, nil
	default:
		return phone.Answer{}, cmp.Or(ctx.Err(), phone.ErrNobody)
	}
}

// closeQuestion closes q, unless the console has answered it.
func (c *Console) closeQuestion(q *question) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if q.status == questionOpen {
		c.lapse(q)
	}
}

// lapse works out why q can no longer be answered here. c.mu is held.
func (c *Console) lapse(q *question) {
	elsewhere, answered := errors.AsType[*phone.AnsweredError](context.Cause(q.ctx))
	switch {
	case answered:
		c.settle(q, questionAnswered, &elsewhere.Answer)
	case q.overdue() || errors.Is(q.ctx.Err(), context.DeadlineExceeded):
		c.settle(q, questionExpired, nil)
	default:
		c.settle(q, questionWithdrawn, nil)
	}
}

// settle closes q, and lets go of its screen and of what was typed. c.mu is held.
func (c *Console) settle(q *question, status questionStatus, a *phone.Answer) {
	q.status, q.hands, q.asked.Hands, q.asked.Image, q.ctx = status, nil, nil, nil, c.ctx
	if a != nil {
		q.answer = &phone.Answer{Choice: a.Choice, Channel: a.Channel, By: a.By, Time: a.Time}
	}
	c.changed()
}

func (q *question) overdue() bool {
	return !q.asked.Deadline.IsZero() && !time.Now().Before(q.asked.Deadline)
}

// question returns the question with this ID, or nil. c.mu is held.
func (c *Console) question(id string) *question {
	for _, q := range slices.Backward(c.questions) {
		if q.asked.ID == id {
			return q
		}
	}
	return nil
}

// takeover returns the takeover that is open on a phone, or nil. c.mu is held.
func (c *Console) takeover(device string) *question {
	for _, q := range c.questions {
		if q.status == questionOpen && q.asked.Kind == phone.AskTakeOver && q.asked.Device == device {
			return q
		}
	}
	return nil
}

var errNoQuestion = refuse(http.StatusNotFound, "there is no such question: it may have closed long ago")

// openQuestion returns the question if it can still be answered. c.mu is held.
func (c *Console) openQuestion(id string) (*question, error) {
	q := c.question(id)
	if q == nil {
		return nil, errNoQuestion
	}
	if q.status == questionOpen && (q.overdue() || q.ctx.Err() != nil) {
		c.lapse(q)
	}
	if q.status != questionOpen {
		return nil, refuse(http.StatusGone, "this question is closed (%s), so nothing was done", q.status)
	}
	return q, nil
}

// choices leaves "always" to the owner, since it answers later questions too.
func (q *question) choices(who caller) []gate.Choice {
	switch {
	case q.status != questionOpen || q.asked.Kind == phone.AskNotify:
		return []gate.Choice{}
	case q.asked.Kind == phone.AskTakeOver:
		return []gate.Choice{gate.Yes, gate.Stop}
	case q.asked.Kind == phone.AskConfirm && q.asked.Decision.CanAlways && who.owner:
		return []gate.Choice{gate.No, gate.Yes, gate.Always, gate.Stop}
	}
	return []gate.Choice{gate.No, gate.Yes, gate.Stop}
}

// questionView is called with c.mu held.
func (c *Console) questionView(q *question, who caller, lang prompts.Lang) questionView {
	view := questionView{
		Question: questionIn(lang, q.asked), Status: q.status, Choices: q.choices(who),
		Answer: q.answer, ResumingAt: q.resuming,
	}
	if t := c.active(q.asked.Device); t != nil && t.hint.question == q.asked.ID && q.status == questionOpen {
		view.Hint = again(lang, t.hint.text)
	}
	return view
}

func (c *Console) getQuestion(w http.ResponseWriter, r *http.Request, who caller) error {
	c.mu.Lock()
	q := c.question(r.PathValue("id"))
	if q == nil {
		c.mu.Unlock()
		return errNoQuestion
	}
	view := c.questionView(q, who, langOf(r))
	c.mu.Unlock()
	if r.URL.Query().Get("image") != "false" {
		view.Picture = pictureOf(view.Image)
	}
	return reply(w, http.StatusOK, view)
}

// dropOldest makes room for one more in a list that keeps about limit items,
// by removing the oldest that may go.
func dropOldest[T any](list []T, limit int, mayGo func(T) bool) []T {
	if i := slices.IndexFunc(list, mayGo); len(list) >= limit && i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
