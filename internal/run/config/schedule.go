package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no table of time zones.

	"github.com/robfig/cron/v3"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// Schedule is a task or a flow that serve runs whenever a cron line is due.
type Schedule struct {
	Name     string `yaml:"name"`
	Cron     string `yaml:"cron"`
	TimeZone string `yaml:"time_zone,omitempty"` // If empty, the computer's.
	Task     string `yaml:"task,omitempty"`
	Flow     string `yaml:"flow,omitempty"`      // A file.
	DeviceID string `yaml:"device_id,omitempty"` // If empty, the one in the settings, or the only one.
}

// Line parses the cron line. The result reads each time in that time's own zone.
func (s Schedule) Line() (cron.Schedule, error) {
	const form say.Phrase = `write MINUTE HOUR DAY MONTH WEEKDAY, such as "0 8 * * mon-fri"`
	if strings.Contains(s.Cron, "=") {
		return nil, say.Errorf("the time zone goes in time_zone")
	}
	line, err := cron.ParseStandard(strings.TrimSpace(s.Cron))
	if err != nil {
		return nil, say.Errorf("%s: %s", cronMistake(s.Cron), form)
	}
	if _, interval := line.(cron.ConstantDelaySchedule); interval {
		return nil, say.Errorf("@every names no time of day: %s", form)
	}
	if line.Next(time.Now().UTC()).IsZero() {
		return nil, say.Errorf("%q is never due: %s", s.Cron, form)
	}
	return line, nil
}

// cronMistake says what is wrong with a line that does not parse, since the parser's errors are in English alone.
func cronMistake(line string) say.Text {
	mistakes := []say.Phrase{
		"%q is not a minute", "%q is not an hour", "%q is not a day", "%q is not a month",
		"%q is not a weekday (Sunday is 0 or sun)",
	}
	if fields := strings.Fields(line); len(fields) == len(mistakes) {
		for i, field := range fields {
			alone := slices.Repeat([]string{"*"}, len(fields))
			alone[i] = field
			if _, err := cron.ParseStandard(strings.Join(alone, " ")); err != nil {
				return say.Textf(mistakes[i], field)
			}
		}
	}
	return say.Textf("%q is not a cron line", line)
}

// Zone returns the time zone in which the cron line is meant.
func (s Schedule) Zone() (*time.Location, error) {
	zone, err := time.LoadLocation(cmp.Or(s.TimeZone, "Local"))
	if err != nil {
		return nil, say.Errorf("%q is not a time zone such as Asia/Shanghai, Europe/Paris or UTC", s.TimeZone)
	}
	return zone, nil
}

// scheduleName matches a name that can stand in a route.
var scheduleName = text.Pattern(`^[\pL\pN][\pL\pM\pN _.-]{0,63}$`)

// checkSchedules reports the first mistake in the schedules, by its key.
func checkSchedules(all []Schedule) (key string, err error) {
	for i, s := range all {
		key, err := s.check()
		sameName := func(other Schedule) bool { return other.Name == s.Name }
		if err == nil && slices.ContainsFunc(all[:i], sameName) {
			key, err = ".name", say.Errorf("another schedule is called %q: give each its own name", s.Name)
		}
		if err != nil {
			return fmt.Sprintf("schedules[%d]%s", i, key), err
		}
	}
	return "", nil
}

func (s Schedule) check() (key string, err error) {
	if !scheduleName().MatchString(s.Name) {
		return ".name", say.Errorf("give it a name of up to 64 letters, digits, spaces and _ . -, such as check-in")
	}
	if _, err := s.Line(); err != nil {
		return ".cron", err
	}
	if _, err := s.Zone(); err != nil {
		return ".time_zone", err
	}
	switch {
	case s.Task == "" && s.Flow == "":
		return "", say.Errorf("it has nothing to run: give it a task or a flow")
	case s.Task != "" && s.Flow != "":
		return ".flow", say.Errorf("a flow has its own task: give task or flow, not both")
	case s.Task != "":
		return ".task", text.CheckTask(s.Task)
	}
	return "", nil
}
