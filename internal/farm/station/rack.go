package station

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/farm"
)

const (
	// holdFor is how long a phone is kept for a task that has not shown up.
	holdFor = 30 * time.Second
	// restFor is how long a phone that gave a task back is not offered.
	restFor = 15 * time.Second
)

// rack says which task has which phone. It is the one place that does, so a
// phone has one task however many queues it serves.
type rack struct {
	monitor // Each scan counts as a change, so that the end of a hold is noticed.
	bays    map[string]*bay
}

// bay is what the rack knows of one phone.
type bay struct {
	phone   *farm.OfferedPhone // Nil while adb does not list it.
	key     string             // It names the task that the phone is held for or is running.
	until   time.Time          // The hold ends then. If there is no key, the rest does.
	running bool
	// wantedUntil keeps the phone for a task that can run nowhere else, and keeps asking.
	wantedUntil time.Time
}

func (b *bay) taken() bool { return b.running || time.Now().Before(b.until) }

func (b *bay) offers(queue string) bool {
	return b.phone != nil && b.phone.Problem == "" && !b.taken() && time.Now().After(b.wantedUntil) &&
		slices.ContainsFunc(b.phone.Targets(), func(t farm.Target) bool { return t.Queue() == queue })
}

func newRack() *rack { return &rack{bays: map[string]*bay{}} }

// edit changes one bay.
func (r *rack) edit(id string, f func(*bay)) {
	r.update(func() { f(r.bay(id)) })
}

func (r *rack) bay(id string) *bay {
	if r.bays[id] == nil {
		r.bays[id] = &bay{}
	}
	return r.bays[id]
}

// setPhones replaces the list of phones, and returns the difference.
func (r *rack) setPhones(phones []farm.OfferedPhone) (came []farm.OfferedPhone, went []string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	listed := map[string]bool{}
	for _, p := range phones {
		b := r.bay(p.ID)
		if b.phone == nil || b.phone.Problem != p.Problem {
			came = append(came, p)
		}
		b.phone, listed[p.ID] = &p, true
	}
	for id, b := range r.bays {
		if !listed[id] && b.phone != nil {
			b.phone, went = nil, append(went, id)
		}
		if b.phone == nil && !b.taken() {
			delete(r.bays, id)
		}
	}
	r.wake()
	return came, went
}

func (r *rack) phones() []farm.OfferedPhone {
	r.lock.Lock()
	defer r.lock.Unlock()
	phones := []farm.OfferedPhone{}
	for _, id := range slices.Sorted(maps.Keys(r.bays)) {
		if b := r.bays[id]; b.phone != nil {
			p := *b.phone
			p.Busy = b.taken()
			phones = append(phones, p)
		}
	}
	return phones
}

func (r *rack) hold(id, key string) {
	r.edit(id, func(b *bay) { b.key, b.until = key, time.Now().Add(holdFor) })
}

// awaitFree returns once a phone that serves queue is free.
func (r *rack) awaitFree(ctx context.Context, queue string) error {
	return r.await(ctx, func() bool { return r.find(func(b *bay) bool { return b.offers(queue) }) != "" })
}

func (r *rack) find(fits func(*bay) bool) string {
	for id, b := range r.bays {
		if fits(b) {
			return id
		}
	}
	return ""
}

// claim holds a phone that serves queue for key, and returns its id, or "".
// Asking again gives the same phone.
func (r *rack) claim(queue, key string) string {
	r.lock.Lock()
	defer r.lock.Unlock()
	id := r.find(func(b *bay) bool { return b.key == key && b.taken() })
	if id == "" {
		id = r.find(func(b *bay) bool { return b.offers(queue) })
	}
	if id != "" {
		r.bays[id].key, r.bays[id].until = key, time.Now().Add(holdFor)
	}
	return id
}

// take gives key the phone until [rack.free], unless another task has it. If
// so, and key is to wait, no queue gets the phone for a while.
func (r *rack) take(id, key string, wait bool) (ok bool) {
	r.edit(id, func(b *bay) {
		ok = !b.taken() || b.key == key || b.key == ""
		if ok {
			b.key, b.running, b.wantedUntil = key, true, time.Time{}
		} else if wait {
			b.wantedUntil = time.Now().Add(5 * scanEvery)
		}
	})
	return ok
}

// free gives up what key holds of the phone.
func (r *rack) free(id, key string, rest bool) {
	r.edit(id, func(b *bay) {
		if b.key != key {
			return
		}
		b.key, b.running, b.until = "", false, time.Time{}
		if rest {
			b.until = time.Now().Add(restFor)
		}
	})
}
