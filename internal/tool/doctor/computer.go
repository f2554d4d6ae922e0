package doctor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

func (d Doctor) computer(ctx context.Context) []Check {
	return []Check{
		d.finish(Config, d.config()), d.finish(Policy, d.policy()), d.finish(Records, d.records()), d.Reader(ctx),
	}
}

func (d Doctor) config() Check {
	s := d.Settings
	if d.SettingsErr != nil {
		return failed(
			d.say("the settings have a mistake", "设置有误"),
			d.say(
				"Correct it. Until then, the other checks use defaults for what could not be read.",
				"请改正。在此之前，读不到的设置在其余检查中按默认值处理。",
			),
		).because(d.SettingsErr).at(s.File)
	}
	if d.NotifiersErr != nil {
		return failed(
			d.say("a notifier is set up wrongly", "通知设置有误"),
			d.say("Correct it in %s.", "请在 %s 中改正。", s.File),
		).because(d.NotifiersErr).at(s.File)
	}
	if _, err := os.Stat(s.File); err != nil {
		return passed(d.say("no file at %s, so the defaults apply", "没有 %s，使用默认值", s.File)).at(s.File)
	}
	if d.System != Windows && exposesKey(s.File) {
		return warned(d.say("%s holds an API key that other users can read", "%s 中的 API 密钥可被其他用户读取", s.File),
			d.say("Run `chmod 600` on it.", "请对它运行 `chmod 600`。")).at(s.File)
	}
	return passed(s.File).at(s.File)
}

func exposesKey(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Mode().Perm()&0o044 == 0 {
		return false
	}
	var file config.File
	data, _ := yamlfile.ReadFile(path) // What cannot be read exposes nothing.
	return yamlfile.Decode(path, data, &file) == nil && file.APIKey != "" && file.APIKey != config.NoAPIKey
}

func (d Doctor) policy() Check {
	path := cmp.Or(d.Settings.Policy, config.PolicyFile())
	p, err := host.LoadPolicy(d.Settings)
	if err != nil {
		return failed(d.say("the policy cannot be used", "安全策略无法使用"),
			d.say("Correct it: no task runs with a broken policy.", "请改正：策略有误时不会执行任何任务。")).because(err).at(path)
	}
	for _, hook := range p.Hooks.Before {
		if _, err := exec.LookPath(hook[0]); err != nil {
			return failed(
				d.say("a hook cannot be run, so every input would be refused", "钩子无法运行，所有操作都会被拒绝"),
				d.say(
					"Install %s, or correct its name in %s.",
					"请安装 %s，或在 %s 中改正它的名称。",
					hook[0],
					path,
				),
			).because(err).at(path)
		}
	}
	if p.Yes {
		return warned(
			d.say("everything is approved unasked, payments too", "所有操作（包括付款）都会自动批准"),
			d.say(
				"On a phone with real money, leave out --yes and the policy's `yes`.",
				"若手机里有真实资金，请不要使用 --yes 或策略中的 `yes`。",
			),
		).at(path)
	}
	if _, err := os.Stat(path); err != nil {
		return passed(d.say("the built-in rules", "使用内置规则")).at(path)
	}
	return passed(
		d.say("%s (rules: %d, trusted apps: %d)", "%s（%d 条规则，%d 个受信任的应用）", path, len(p.Rules), len(p.Trusted)),
	).at(path)
}

func (d Doctor) records() Check {
	dir := d.Settings.Runs.Dir
	if d.Settings.NoRecord {
		return passed(d.say("runs are not recorded", "不保存运行记录"))
	}
	if err := tryWriting(dir); err != nil {
		return failed(
			d.say("%s cannot be written to", "无法写入 %s", dir),
			d.say(
				"Choose another folder with --runs-dir, or use --no-record.",
				"请用 --runs-dir 另选文件夹，或使用 --no-record。",
			),
		).because(err).at(dir)
	}
	return passed(dir).at(dir)
}

// tryWriting writes to dir, or to the folder in which it would be made, and
// leaves nothing behind.
func tryWriting(dir string) error {
	f, err := os.CreateTemp(dir, ".doctor-*")
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return tryWriting(parent)
	} else if err != nil {
		return errors.Unwrap(err) // Without the name of the temporary file.
	}
	_, err = f.WriteString("\n")
	return errors.Join(err, f.Close(), os.Remove(f.Name()))
}
