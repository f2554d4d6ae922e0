package android

import (
	"strings"
	"testing"
	"time"
)

func TestOnlyTheAppsOwnFailuresAreCrashes(t *testing.T) {
	const system = "1760000001.000  900  950 I "
	for name, tt := range map[string]struct{ log, want string }{
		"stopped":         {system + "am_kill : [0,41,a.b,0,stop a.b]\n" + system + "am_proc_died: [0,41,a.b,0,2]", ""},
		"reclaimed":       {system + "am_proc_died: [0,41,a.b,905,19]", ""},
		"a helper ends":   {system + "am_proc_died: [0,41,a.b:sandbox,0,2]", ""},
		"a longer name":   {system + "am_anr  : [0,41,a.bc,0,slow]", ""},
		"died on 7":       {system + "am_proc_died: [0,41,a.b]", "a.b ended by itself"},
		"a service hangs": {system + "am_anr  : [0,41,a.b:c,0,x, y]", "a.b:c stopped responding (ANR): x, y"},
		"only the event": {
			system + "am_crash: [41,0,a.b,0,java.lang.Error,no\n" + system + "am_crash: more,A.java,3]\n" +
				system + "am_proc_died: [0,41,a.b,0,2]",
			"a.b crashed: java.lang.Error: no",
		},
		"two apps at once": {`--------- beginning of crash
  1760000001.000    41    41 E AndroidRuntime: Process: a.b, PID: 41
  1760000001.000    52    52 E AndroidRuntime: Process: c.d, PID: 52
  1760000001.001    52    52 E AndroidRuntime: java.lang.Theirs
  1760000001.001    41    41 E AndroidRuntime: java.lang.Ours: x: y`, "a.b crashed: java.lang.Ours: x: y"},
	} {
		var got []string
		for _, c := range findCrashes(parseLog(tt.log, 0), "a.b") {
			got = append(got, c.String())
		}
		if strings.Join(got, "|") != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestTheClockIsReadWithOrWithoutAFraction(t *testing.T) {
	for text, millis := range map[string]int64{"17.250000000": 17250, "17.%N": 17000, "17.N": 17000, "17.": 17000} {
		if got, ok := parseEpoch(text); !ok || !got.Equal(time.UnixMilli(millis)) {
			t.Errorf("%q is %v, %t", text, got, ok)
		}
	}
}
