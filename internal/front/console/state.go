package console

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/front/schedule"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

const (
	surveyEvery   = 2 * time.Second
	surveyTimeout = 5 * time.Second
	// shownEndings is how many of a phone's ended tasks the state has.
	shownEndings = 10
)

type stateView struct {
	Time time.Time `json:"time"` // Lets a reader with a wrong clock count down to a deadline.
	// CanStart means that tasks can be started, resumed and drilled from here.
	CanStart  bool           `json:"can_start"`
	Closed    bool           `json:"closed,omitempty"`
	Model     string         `json:"model,omitempty"`
	Problems  problems       `json:"problems"`
	Phones    []Phone        `json:"devices"`
	Tasks     []taskView     `json:"tasks"`
	Questions []questionView `json:"questions"`
	// Earlier has the endings before each phone's latest, oldest first.
	Earlier   []taskView        `json:"earlier_tasks"`
	Schedules []schedule.Status `json:"schedules,omitempty"`
}

// problems are the reasons why a task would fail, or its questions go unseen.
type problems struct {
	Phones string `json:"devices,omitempty"`
	Model  string `json:"model,omitempty"`
	// Notifier is the latest message that was not delivered, with its time.
	Notifier string `json:"notifier,omitempty"`
}

// Undelivered shows on the page that a notifier failed to pass a message on.
func (c *Console) Undelivered(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.survey.notifierErr = fmt.Errorf("%s %w", time.Now().Format(time.TimeOnly), err)
	c.changed()
}

// survey is what the backend last said. It is renewed only while somebody
// looks, so that an unwatched server leaves adb and the model alone.
type survey struct {
	phones []Phone
	model  string

	phonesErr, modelErr, notifierErr error
	phonesPoll, modelPoll            poll
}

func (s *survey) problems(lang prompts.Lang) problems {
	return problems{
		Phones:   errorIn(lang, s.phonesErr),
		Model:    errorIn(lang, s.modelErr),
		Notifier: text.Clip(errorIn(lang, s.notifierErr), keptText),
	}
}

// poll repeats one look at the world, never two at once.
type poll struct {
	due  time.Time
	done chan struct{} // Closed when the latest look is over.
	busy bool
}

// state is called with c.mu held.
func (c *Console) state(lang prompts.Lang) stateView {
	s := stateView{
		Time: time.Now(), CanStart: c.opts.Backend != nil, Closed: c.finished,
		Model: c.survey.model, Problems: c.survey.problems(lang), Phones: []Phone{},
		Tasks: []taskView{}, Earlier: []taskView{}, Questions: []questionView{},
	}
	for _, p := range c.survey.phones {
		p.Problem = errorIn(lang, p.problem())
		s.Phones = append(s.Phones, p)
	}
	for _, status := range c.schedules {
		s.Schedules = append(s.Schedules, scheduleIn(lang, status))
	}
	show := func(info phone.DeviceInfo, id string) {
		if id != "" && !slices.ContainsFunc(s.Phones, func(p Phone) bool { return p.ID == id }) {
			info.ID = id
			s.Phones = append(s.Phones, Phone{DeviceInfo: info})
		}
	}
	endings := map[string]int{}
	for _, t := range slices.Backward(c.tasks) {
		ended, device := t.view.Status == taskEnded, t.view.Device
		if t.removed || (ended && t.resumedSince()) {
			continue
		}
		if ended {
			endings[device]++
		}
		switch {
		case !ended || endings[device] == 1:
			s.Tasks = append(s.Tasks, t.summary(lang))
		case endings[device] <= shownEndings:
			s.Earlier = append(s.Earlier, t.summary(lang))
		}
		if !ended || !s.CanStart {
			show(t.phone, device)
		}
	}
	slices.Reverse(s.Tasks)
	slices.Reverse(s.Earlier)
	for _, q := range c.questions {
		if q.status == questionOpen {
			s.Questions = append(s.Questions, c.questionView(q, caller{owner: true}, lang))
			show(phone.DeviceInfo{}, q.asked.Device)
		}
	}
	return s
}

func (c *Console) getState(w http.ResponseWriter, r *http.Request, _ caller) error {
	c.awaitPhones(r.Context())
	c.mu.Lock()
	s := c.state(langOf(r))
	c.mu.Unlock()
	return reply(w, http.StatusOK, s)
}

// awaitPhones returns once the list of phones is recent.
func (c *Console) awaitPhones(ctx context.Context) {
	if done := c.refreshSurvey(); done != nil {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
}

// refreshSurvey starts the looks that are due. The channel, unless it is nil,
// closes when the phones are known.
func (c *Console) refreshSurvey() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	backend, s := c.opts.Backend, &c.survey
	if backend == nil {
		return nil
	}
	c.startPoll(&s.phonesPoll, surveyEvery, func(ctx context.Context) func() bool {
		phones, err := backend.Phones(ctx)
		return func() bool {
			same := slices.Equal(s.phones, phones) && sameWords(s.phonesErr, err)
			s.phones, s.phonesErr = phones, err
			return !same
		}
	})
	c.startPoll(&s.modelPoll, 5*surveyEvery, func(ctx context.Context) func() bool {
		name, err := backend.Model(ctx)
		return func() bool {
			same := s.model == name && sameWords(s.modelErr, err)
			s.model, s.modelErr = name, err
			return !same
		}
	})
	return s.phonesPoll.done
}

// startPoll runs look if p is due. What look returns is called with c.mu held,
// to store the findings and report whether they are news. c.mu is held.
func (c *Console) startPoll(p *poll, every time.Duration, look func(context.Context) (store func() bool)) {
	if p.busy || time.Now().Before(p.due) || c.ctx.Err() != nil {
		return
	}
	p.busy, p.done = true, make(chan struct{})
	c.work.Go(func() {
		ctx, cancel := context.WithTimeout(c.ctx, surveyTimeout)
		defer cancel()
		store := look(ctx)
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.ctx.Err() == nil && store() {
			c.changed()
		}
		p.busy, p.due = false, time.Now().Add(every)
		close(p.done)
	})
}

func sameWords(a, b error) bool { return errorIn(prompts.English, a) == errorIn(prompts.English, b) }
