package phone

import (
	"cmp"
	"slices"
	"sync"

	"github.com/phoneagent/phoneagent/actions/gate"
)

// imageTurns is how many past screens a model may be shown again.
const imageTurns = 4

// ledger is what a run has done so far. It is safe for concurrent use, so that
// the state can be read while a step is under way.
type ledger struct {
	mu    sync.Mutex
	state State
	// These are as in state, but with the codes that the model needs.
	history []Turn
	notes   []string
	plan    Plan
}

func newLedger(from State) *ledger {
	return &ledger{
		state: from.clone(), history: slices.Clone(from.History), notes: slices.Clone(from.Notes), plan: from.Plan,
	}
}

func (l *ledger) snapshot() State {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.state.clone()
}

func (l *ledger) apply(r Record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.state.Apply(r)
}

func (l *ledger) setTask(task string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.state.Task = task
}

// remember keeps a turn for the model, and its note and plan unless they are empty.
func (l *ledger) remember(turn Turn, note string, plan Plan) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.history = appendTurn(l.history, turn)
	l.plan = cmp.Or(plan, l.plan)
	if note != "" {
		l.notes = append(l.notes, note)
	}
	if old := len(l.history) - 1 - imageTurns; old >= 0 {
		l.history[old].Image = nil
	}
}

func (l *ledger) memory() gate.Memory {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.state.Memory
}

// counts returns the number that the next step gets, and the steps spent.
func (l *ledger) counts() (next, spent int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.state.Last + 1, l.state.Steps
}

// addFeedback adds to what the model hears of the latest step, if it has that number.
func (l *ledger) addFeedback(number int, more string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if more != "" && number == l.state.Last {
		l.history[len(l.history)-1].Feedback += " " + more
	}
}

// remembered returns the history and the notes as the model may have them.
func (l *ledger) remembered() (history []Turn, notes []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.history), slices.Clone(l.notes)
}

// rememberedPlan returns the plan as the model may have it.
func (l *ledger) rememberedPlan() Plan {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.plan
}
