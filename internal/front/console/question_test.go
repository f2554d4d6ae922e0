package console

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
)

func TestAnApprovalWorksOnce(t *testing.T) {
	c := start(t, Options{})
	q, me := confirmation(), owner(t, c)
	answer := ask(t.Context(), t, c, q)
	var accepted atomic.Int32
	var clicks sync.WaitGroup
	for range 20 {
		clicks.Go(func() {
			if me.do(answerPath(q), `{"choice":"yes"}`).Code == 200 {
				accepted.Add(1)
			}
		})
	}
	clicks.Wait()
	if a := <-answer; accepted.Load() != 1 || a.Choice != gate.Yes || a.Channel != "console" {
		t.Errorf("%d accepted, answer %+v", accepted.Load(), a)
	}

	next := confirmation()
	ask(t.Context(), t, c, next)
	me.want(410, answerPath(q), `{"choice":"yes"}`)
	if got := me.question(); got.ID != next.ID {
		t.Errorf("open question = %+v", got)
	}
}

func TestAGetNeverAnswers(t *testing.T) {
	c := start(t, Options{})
	q := confirmation()
	ask(t.Context(), t, c, q)
	me := owner(t, c)
	for _, method := range []string{"GET", "HEAD"} {
		me.want(200, method+" /question?choice=yes", "")
		me.want(200, method+" /api/v1/questions/"+q.ID+"?choice=yes", `{"choice":"yes"}`)
		me.want(405, method+" /api/v1/questions/"+q.ID+"/answer?choice=yes", `{"choice":"yes"}`)
	}
	if got := me.question(); got.ID != q.ID {
		t.Errorf("open question = %+v", got)
	}
}

func TestAClosedQuestionSaysWhy(t *testing.T) {
	for want, cause := range map[questionStatus]error{
		questionAnswered:  &phone.AnsweredError{Answer: phone.Answer{Choice: gate.No, Channel: "terminal"}},
		questionWithdrawn: context.Canceled,
		questionExpired:   nil, // The deadline alone closes it, even if the asker is slow to.
	} {
		c := start(t, Options{})
		q := confirmation()
		if cause == nil {
			q.Deadline = time.Now()
		}
		ctx, cancel := context.WithCancelCause(t.Context())
		answer := ask(ctx, t, c, q)
		if cause != nil {
			cancel(cause)
		}
		link := follow(t, c, c.Link(q))
		link.want(410, answerPath(q), `{"choice":"yes"}`)
		cancel(nil)
		got := parse[questionView](t, link.want(200, "GET /api/v1/questions/"+q.ID, ""))
		a := <-answer
		if a.err == nil || a.Choice != "" || got.Status != want || (got.Answer != nil) != (want == questionAnswered) {
			t.Errorf("%s: Ask gave %+v, and the page has %+v", want, a, got)
		}
	}
}

func TestWhatATakeoverReturnsIsNotKept(t *testing.T) {
	c := start(t, Options{})
	q, me := confirmation(), owner(t, c)
	q.Kind = phone.AskTakeOver
	answer := ask(t.Context(), t, c, q)
	me.want(400, answerPath(q), `{"values":{"code":" "}}`) // An empty code leaves the question open.
	const body = `{"values":{"code":"mango"},"secrets":{"PIN":"tulip"},"note":"the blue one"}`
	shown := me.want(200, answerPath(q), body).Body.String()
	if a := <-answer; a.Values["code"] != "mango" || a.Secrets["PIN"] != "tulip" || a.Note != "the blue one" {
		t.Errorf("answer = %+v", a)
	}
	shown += me.want(200, "GET /api/v1/questions/"+q.ID, "").Body.String()
	if strings.Contains(shown, "mango") || strings.Contains(shown, "tulip") {
		t.Errorf("the API shows %s", shown)
	}
}

func TestANoticeTakesNoAnswer(t *testing.T) {
	c := start(t, Options{})
	q, me := confirmation(), owner(t, c)
	q.Kind = phone.AskNotify
	if _, err := c.Ask(t.Context(), q); !errors.Is(err, phone.ErrNobody) {
		t.Errorf("Ask = %v", err)
	}
	if got := me.question(); got.ID != q.ID || len(got.Choices) > 0 {
		t.Errorf("notice = %+v", got)
	}
	me.want(400, answerPath(q), `{"choice":"yes"}`)
}

func TestClosingTheConsoleIsNoYes(t *testing.T) {
	c := start(t, Options{})
	answer := ask(t.Context(), t, c, confirmation())
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}
	if a := <-answer; !errors.Is(a.err, phone.ErrNobody) {
		t.Errorf("Ask gave %+v", a)
	}
}
