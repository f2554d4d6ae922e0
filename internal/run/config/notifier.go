package config

// Notifier is a chat or a webhook that is told about each question. Its URL and
// its secret can each be kept out of the file, in a variable.
type Notifier struct {
	Kind        string `yaml:"kind"`
	URL         string `yaml:"url,omitempty"`
	URLEnv      string `yaml:"url_env,omitempty"`
	Secret      string `yaml:"secret,omitempty"` // Signs each message.
	SecretEnv   string `yaml:"secret_env,omitempty"`
	Screenshots bool   `yaml:"screenshots,omitempty"` // Send the screen with each question.
	Results     bool   `yaml:"results,omitempty"`     // Say how each run ended, scheduled or not.
}
