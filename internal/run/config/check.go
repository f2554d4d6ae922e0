package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// minImageSide is the size below which no text on a screen can be read.
const minImageSide = 200

var packageName = regexp.MustCompile(`^[A-Za-z]\w*(\.\w+)*$`)

// check reports the first setting that cannot be meant, by its key, and puts
// the language into its usual spelling.
func (s *Settings) check() (key string, err error) {
	if s.Lang != "" {
		if s.Lang, err = say.ParseLang(string(s.Lang)); err != nil {
			return "lang", err
		}
	}
	for i, app := range s.Apps {
		if !packageName.MatchString(app.Package) {
			key := fmt.Sprintf("apps[%d].package", i)
			return key, say.Errorf("%q is not a package name such as com.example.app", app.Package)
		}
	}
	if key, err := checkSchedules(s.Schedules); err != nil {
		return key, err
	}
	switch {
	case !strings.EqualFold(s.DeviceType, "adb"):
		return "device_type", say.Errorf("%q is not supported: phoneagent drives Android phones over adb", s.DeviceType)
	case s.MaxSteps < 1:
		return "max_steps", say.Errorf("it must be 1 or more, not %d", s.MaxSteps)
	case s.MaxImageSide != 0 && s.MaxImageSide < minImageSide:
		return "max_image_side", say.Errorf("it must be %d or more, or 0 for the full size, not %d",
			minImageSide, s.MaxImageSide)
	case !slices.Contains([]phone.View{"", phone.ViewImage, phone.ViewText, phone.ViewBoth}, s.Observe):
		return "observe", say.Errorf("it must be image, text or both, not %q", s.Observe)
	case s.ApprovalTimeout == 0:
		return "approval_timeout", say.Errorf("it must be more than 0")
	case s.Runs.Dir == "":
		return "runs.dir", say.Errorf("it must name a folder")
	case s.DryRun && s.Rehearse:
		return "rehearse", say.Errorf("it navigates for real, and --dry-run sends nothing: choose one")
	}
	return "", nil
}
