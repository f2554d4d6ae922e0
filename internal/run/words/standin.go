package words

import "github.com/phoneagent/phoneagent/prompts"

// DeviceModel is a phone's model. Only that of the simulated phone is translated.
func DeviceModel(l prompts.Lang, model string) string {
	return names[string]{"Simulated phone": "Simulated phone"}.name(l, model)
}

// Model is the name of what chose a run's actions: a model, or a stand-in for one.
func Model(l prompts.Lang, name string) string {
	return names[string]{"simulated": "simulated", "replay": "model::replay"}.name(l, name)
}
