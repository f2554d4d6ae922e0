package schedule

import (
	"time"

	"github.com/robfig/cron/v3"

	"github.com/phoneagent/phoneagent/internal/run/config"
)

// calendar gives the moments at which a cron line is due in a time zone. It
// steps through readings of the wall clock and gives each one moment, so an hour
// that the clocks repeat is used once.
type calendar struct {
	line cron.Schedule
	zone *time.Location
}

func newCalendar(s config.Schedule) (calendar, error) {
	line, err := s.Line()
	if err != nil {
		return calendar{}, err
	}
	zone, err := s.Zone()
	return calendar{line, zone}, err
}

// next returns the first due time after t, or zero if there is none. If t was
// noted in another zone, what the clock read there is past as well.
func (c calendar) next(t time.Time) time.Time {
	reading := later(wallClock(t), wallClock(t.In(c.zone)))
	for {
		reading = c.line.Next(reading)
		if reading.IsZero() {
			return reading
		}
		if due := c.moment(reading); due.After(t) {
			return due
		}
	}
}

// moment returns when the clock shows a reading, or else when it jumps over it.
func (c calendar) moment(reading time.Time) time.Time {
	t := sameReading(reading, c.zone)
	start, end := t.ZoneBounds()
	switch shown := wallClock(t); {
	case shown.Before(reading):
		return end
	case shown.After(reading):
		return start
	}
	return t
}

// wallClock returns what the clock reads at t, in a zone whose clocks never change.
func wallClock(t time.Time) time.Time { return sameReading(t, time.UTC) }

func sameReading(t time.Time, zone *time.Location) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, zone)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
