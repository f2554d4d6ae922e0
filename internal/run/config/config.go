// Package config gathers the user's settings. A flag beats a variable, which
// beats the config file, which beats the default. Start with [AddFlags] and
// [Resolve].
package config

import (
	"encoding/json"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Settings is everything that a user can set. The fields with a YAML key are
// the config file. What loosens the gate has none: it belongs in the policy
// file, or on the command line of the run that it is meant for.
type Settings struct {
	DeviceID   string   `yaml:"device_id,omitempty"`
	DeviceType string   `yaml:"-"`
	Reconnect  Duration `yaml:"reconnect,omitempty"` // Zero means not at all.

	BaseURL       string `yaml:"base_url,omitempty"`
	Model         string `yaml:"model,omitempty"`
	APIKey        string `yaml:"api_key,omitempty"`
	Dialect       string `yaml:"dialect,omitempty"`
	SystemPrompt  string `yaml:"system_prompt,omitempty"`  // A file.
	ContextTokens int    `yaml:"context_tokens,omitempty"` // Zero means the model package's default.
	Instructions  string `yaml:"instructions,omitempty"`   // A text, or @ and a file.

	Temperature *float64          `yaml:"temperature,omitempty"`
	MaxTokens   int               `yaml:"max_tokens,omitempty"`
	ExtraBody   json.RawMessage   `yaml:"extra_body,omitempty"`
	Headers     map[string]string `yaml:"headers,omitempty"`
	Guard       Guard             `yaml:"guard,omitempty"`

	Policy          string   `yaml:"policy,omitempty"` // A file; if empty, PolicyFile if it exists.
	ApprovalTimeout Duration `yaml:"approval_timeout,omitempty"`
	Trust           []string `yaml:"-"`
	OnlyApps        []string `yaml:"-"`
	MaxIrreversible *int     `yaml:"-"` // If nil, the policy decides.
	Yes             bool     `yaml:"-"`
	DryRun          bool     `yaml:"-"`
	Rehearse        bool     `yaml:"-"`
	Secrets         []string `yaml:"-"` // Names only.
	Unlock          string   `yaml:"-"` // The name of the secret that holds the lock screen's PIN.
	CodesFromPhone  bool     `yaml:"-"`

	// Lang is the language of the model's prompt.
	Lang prompts.Lang `yaml:"lang,omitempty"`
	// Locale is the language of help, errors and listings: Lang if the user set
	// it, or else the system's. With neither it is empty, which reads as English.
	Locale prompts.Lang `yaml:"-"`

	MaxSteps     int        `yaml:"max_steps,omitempty"`
	Timeout      Duration   `yaml:"timeout,omitempty"`        // Zero means none.
	MaxImageSide int        `yaml:"max_image_side,omitempty"` // Zero means the screen's own size.
	Observe      phone.View `yaml:"observe,omitempty"`        // If empty, the dialect decides.
	Verify       bool       `yaml:"verify,omitempty"`

	Attach  []string `yaml:"-"` // Files on this computer.
	Collect string   `yaml:"-"` // A folder on it.

	Apps      []apps.App `yaml:"apps,omitempty"`
	Notifiers []Notifier `yaml:"notifiers,omitempty"`
	Schedules []Schedule `yaml:"schedules,omitempty"`
	Console   Console    `yaml:"console,omitempty"`
	Runs      Runs       `yaml:"runs,omitempty"`
	NoRecord  bool       `yaml:"no_record,omitempty"`

	// Demo puts a simulated phone and model in the place of the real ones.
	Demo bool `yaml:"-"`
	// File is the config file that was read, or that would have been.
	File string `yaml:"-"`
}

// Guard names the model that gives a second opinion. Its address and key are
// the main model's by default.
type Guard struct {
	Model   string `yaml:"model,omitempty,short"` // Empty means no guard.
	BaseURL string `yaml:"base_url,omitempty"`
	APIKey  string `yaml:"api_key,omitempty"`
}

// Runs says where runs are recorded, and how much of that is kept. A zero
// limit is no limit.
type Runs struct {
	Dir     string   `yaml:"dir,omitempty"`
	MaxAge  Duration `yaml:"max_age,omitempty"`
	MaxSize Size     `yaml:"max_size,omitempty"`
}

// Console says where the web console listens, and how people reach it.
type Console struct {
	Listen    string `yaml:"listen,omitempty"`
	PublicURL string `yaml:"public_url,omitempty"`
	TLSCert   string `yaml:"tls_cert,omitempty"` // A file.
	TLSKey    string `yaml:"tls_key,omitempty"`  // A file.
	Insecure  bool   `yaml:"-"`
}

// Defaults returns the settings of a user who has set nothing.
func Defaults() Settings {
	return Settings{
		DeviceType:      "adb",
		Reconnect:       Duration(phone.DefaultReconnect),
		BaseURL:         "http://localhost:8000/v1",
		Model:           "autoglm-phone-9b",
		APIKey:          NoAPIKey,
		ApprovalTimeout: Duration(phone.DefaultApprovalTimeout),
		Lang:            prompts.Chinese,
		MaxSteps:        phone.DefaultMaxSteps,
		MaxImageSide:    phone.DefaultMaxImageSide,
		Runs: Runs{
			Dir:     filepath.Join(xdg.StateHome, "phoneagent", "runs"),
			MaxAge:  Duration(90 * 24 * time.Hour),
			MaxSize: 2e9,
		},
		File: filepath.Join(Dir(), "config.yaml"),
	}
}

// NoAPIKey is the key that is sent when the user has none, as vLLM expects.
const NoAPIKey = "EMPTY"

// Dir is the user's config folder.
func Dir() string { return filepath.Join(xdg.ConfigHome, "phoneagent") }

// PolicyFile is where the policy is looked for when no setting names one.
func PolicyFile() string { return filepath.Join(Dir(), "policy.yaml") }
