package setup

import (
	"github.com/phoneagent/phoneagent/phone/model"
	"github.com/phoneagent/phoneagent/prompts"
)

// provider is a place where a model is served.
type provider struct {
	label          string
	baseURL, model string // What Enter gives, on the person's own server.
	site           string // Where a key is had. It is empty for the person's own server.
	advice         string
}

func (p provider) hosted() bool { return p.site != "" }

// providers returns them with the likeliest for the person's language first.
func (d *dialogue) providers() []provider {
	all := []provider{
		{
			label:   d.say("z.ai: hosted AutoGLM, for apps in English"),
			baseURL: "https://api.z.ai/api/paas/v4", model: "autoglm-phone-multilingual", site: "https://z.ai",
		},
		{
			label:   d.say("BigModel: hosted AutoGLM, for apps in Chinese"),
			baseURL: "https://open.bigmodel.cn/api/paas/v4", model: "autoglm-phone", site: "https://open.bigmodel.cn",
		},
		{
			label:   d.say("ModelScope: hosted AutoGLM, with a daily quota"),
			baseURL: "https://api-inference.modelscope.cn/v1",
			model:   "ZhipuAI/AutoGLM-Phone-9B",
			site:    "https://modelscope.cn",
		},
		{
			label:   d.say("vLLM, on a machine of your own"),
			baseURL: model.DefaultBaseURL,
			model:   model.DefaultName,
		},
		{
			label:   d.say("Ollama, on a machine of your own"),
			baseURL: "http://localhost:11434/v1",
			model:   "qwen3-vl:8b-instruct",
			advice: d.say("Start Ollama with OLLAMA_CONTEXT_LENGTH=32768, " +
				"or it forgets earlier steps without a word."),
		},
		{label: d.say("Another OpenAI-compatible API")},
	}
	if d.Settings.Display() == prompts.Chinese {
		all[0], all[1] = all[1], all[0]
	}
	return all
}
