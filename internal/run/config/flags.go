package config

import (
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Group is a set of flags that belong together. Groups combine with |.
type Group uint

// The groups.
const (
	Common Group = 1 << iota // The config file and the language.
	Phone                    // Which phone, and how long to wait for it.
	Model                    // Which model, and how to talk to it.
	Gate                     // What a run may do, and its secrets.
	Run                      // The limits of a run, and what its model sees.
	Record                   // Where runs are recorded.
	Demo                     // The simulated phone.
	Listen                   // Where the console listens.

	// Task is what every command that drives a phone takes.
	Task = Phone | Model | Gate | Run | Record
)

// settingAnnotation tells a flag made by [AddFlags] from a command's own of the same name.
const settingAnnotation = "phoneagent_setting"

// AddFlags adds the groups' flags to fs, for [Resolve] to read. If names are
// given, it adds only those.
func AddFlags(fs *pflag.FlagSet, groups Group, names ...string) {
	defaults := Defaults()
	all := defaults.flags(groups)
	if len(names) == 0 {
		fs.AddFlagSet(all)
	}
	for _, name := range names {
		fs.AddFlag(all.Lookup(name))
	}
}

// flags returns flags that write to s.
func (s *Settings) flags(groups Group) *pflag.FlagSet {
	fs := pflag.NewFlagSet("settings", pflag.ContinueOnError)
	fs.SortFlags = false
	for _, g := range []struct {
		group Group
		title say.Phrase
		bind  func(*pflag.FlagSet)
	}{
		{Phone, PhoneTitle, s.phoneFlags},
		{Demo, PhoneTitle, s.demoFlags},
		{Model, ModelTitle, s.modelFlags},
		{Gate, SafetyTitle, s.gateFlags},
		{Run, RunTitle, s.runFlags},
		{Record, RunTitle, s.recordFlags},
		{Listen, ConsoleTitle, s.listenFlags},
		{Common, GeneralTitle, s.commonFlags},
	} {
		if groups&g.group == 0 {
			continue
		}
		g.bind(fs)
		fs.VisitAll(func(f *pflag.Flag) {
			if f.Annotations == nil {
				f.Annotations = map[string][]string{titleAnnotation: {string(g.title)}, settingAnnotation: {}}
			}
		})
	}
	return fs
}

func (s *Settings) commonFlags(fs *pflag.FlagSet) {
	fs.StringVar((*string)(&s.Lang), "lang", string(s.Lang),
		"`LANG` of the prompt and the display: "+
			"cn (or zh), en (default a prompt in cn, and the system's display language)")
	fs.Lookup("lang").DefValue = ""
	fs.String("config", "", "read settings from `FILE` (default config.yaml in the config folder)")
}

func (s *Settings) phoneFlags(fs *pflag.FlagSet) {
	fs.StringVarP(&s.DeviceID, "device-id", "d", s.DeviceID, "use the phone with this `ID` (default the only one)")
	fs.StringVar(&s.DeviceType, "device-type", s.DeviceType, "`TYPE` of link; only adb is supported")
	fs.Var(&s.Reconnect, "reconnect", "wait this long for a phone whose link dropped")
}

func (s *Settings) demoFlags(fs *pflag.FlagSet) {
	fs.BoolVar(&s.Demo, "demo", s.Demo, "use a simulated phone and model")
}

func (s *Settings) modelFlags(fs *pflag.FlagSet) {
	fs.StringVar(&s.BaseURL, "base-url", s.BaseURL, "`URL` of an OpenAI-compatible API")
	fs.StringVar(&s.Model, "model", s.Model, "`NAME` of the model")
	fs.StringVar(&s.APIKey, "apikey", s.APIKey,
		"`KEY` for the API; PHONE_AGENT_API_KEY keeps it out of the process list")
	fs.StringVar(&s.Dialect, "dialect", s.Dialect,
		"`NAME` of the reply format: autoglm, qwen, qwen2.5, mai-ui, ui-tars, tools (default by the model's name)")
	fs.StringVar(&s.SystemPrompt, "system-prompt", s.SystemPrompt, "replace the system prompt with the text in `FILE`")
	fs.StringVar(&s.Instructions, "instructions", s.Instructions, "add `TEXT`, or the text in @FILE, to the prompt")
	fs.StringVar(&s.Guard.Model, "guard-model", s.Guard.Model,
		"ask vision model `NAME` about each action that the safety rules are unsure of")
}

func (s *Settings) gateFlags(fs *pflag.FlagSet) {
	fs.StringVar(&s.Policy, "policy", s.Policy, "read rules from `FILE` (default policy.yaml in the config folder)")
	fs.StringSliceVar(&s.Trust, "trust", s.Trust, "sign in, pay and send in app `PKG` without asking (repeats)")
	fs.StringSliceVar(&s.OnlyApps, "only-app", s.OnlyApps, "use no app but `PKG` (repeats)")
	fs.Var(optionalInt{&s.MaxIrreversible}, "max-irreversible",
		"block irreversible actions after this many (default 10)")
	fs.BoolVar(&s.Yes, "yes", s.Yes, "approve what the built-in rules would ask about, payments too")
	fs.BoolVar(&s.Yes, "auto", s.Yes, "the same as --yes")
	fs.Var(&s.ApprovalTimeout, "approval-timeout", "wait this long for a yes, and three times as long for a takeover")
	fs.BoolVar(&s.DryRun, "dry-run", s.DryRun, "show what would be done, and change nothing")
	fs.BoolVar(&s.Rehearse, "rehearse", s.Rehearse, "navigate for real, and stop at the first action that would ask")
	fs.StringSliceVar(&s.Secrets, "secret", s.Secrets,
		"let the model type secret `NAME` unseen; read from PHONE_AGENT_SECRET_NAME, or asked for (repeats)")
	fs.StringVar(&s.Unlock, "unlock", s.Unlock,
		"open the lock screen with the PIN in secret `NAME`, once, and lock the phone afterwards")
	fs.BoolVar(&s.CodesFromPhone, "codes-from-phone", s.CodesFromPhone,
		"read a verification code from a message on the phone, after a yes")
}

func (s *Settings) runFlags(fs *pflag.FlagSet) {
	fs.IntVar(&s.MaxSteps, "max-steps", s.MaxSteps, "end a task after `N` steps")
	fs.Var(&s.Timeout, "timeout", "end a task after this long")
	fs.IntVar(&s.MaxImageSide, "max-image-side", s.MaxImageSide,
		"scale the model's image to a long side of `PIXELS`; 0 keeps the full size")
	fs.StringVar((*string)(&s.Observe), "observe", string(s.Observe),
		"`FORM` in which the model gets the screen: image, text, both (default both for the tools dialect, else image)")
	fs.BoolVar(&s.Verify, "verify", s.Verify, "have a fresh call to the model check that the task is complete")
	fs.StringArrayVar(&s.Attach, "attach", s.Attach,
		"put `FILE` where the phone's pickers find it, up to 2 GB (repeats)")
	fs.StringVar(&s.Collect, "collect", s.Collect,
		"copy the files that the run makes on the phone to `DIR`, up to 2 GB each")
}

func (s *Settings) recordFlags(fs *pflag.FlagSet) {
	fs.StringVar(&s.Runs.Dir, "runs-dir", s.Runs.Dir, "keep the records of runs in `DIR` (default in the state folder)")
	fs.Lookup("runs-dir").DefValue = ""
	fs.BoolVar(&s.NoRecord, "no-record", s.NoRecord, "keep no record of the run")
}

func (s *Settings) listenFlags(fs *pflag.FlagSet) {
	c := &s.Console
	fs.StringVar(&c.Listen, "listen", c.Listen, "serve the console on `ADDR` (default a free port on 127.0.0.1)")
	fs.StringVar(&c.PublicURL, "public-url", c.PublicURL, "`URL` of the proxy in front of the console, for its links")
	fs.StringVar(&c.TLSCert, "tls-cert", c.TLSCert, "serve the console over TLS, with the certificate in `FILE`")
	fs.StringVar(&c.TLSKey, "tls-key", c.TLSKey, "`FILE` with that certificate's key")
	fs.BoolVar(&c.Insecure, "insecure", c.Insecure, "let the console listen beyond loopback without TLS")
}
