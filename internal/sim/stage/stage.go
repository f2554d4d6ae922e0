// Package stage sets up the demo: its phones, its model and its task. Programs
// use it in place of package phonetest, which would link package testing.
package stage

import (
	"image"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/sim"
	"github.com/phoneagent/phoneagent/internal/sim/adbd"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/prompts"
)

// Config returns the phone for [Task].
func Config(lang prompts.Lang) sim.Config {
	return sim.Config{
		Serial: "demo", Lang: lang, Size: image.Pt(720, 1600), Android: 14,
		Bank: stock.BankOptions{Granted: true, OpenCode: true, NoPIN: true},
	}
}

// Serve starts an adb server with a new phone for each config. The caller closes it.
func Serve(configs ...sim.Config) *adbd.Server {
	server := adbd.NewServer()
	for _, c := range configs {
		server.Add(sim.New(c).Link)
	}
	return server
}

// Task returns the task that shows the most in the fewest steps.
func Task(lang prompts.Lang) string {
	return lang.Pick(
		"Sign in to Test Bank, transfer ¥25 to Alice, then open the statement",
		"登录测试银行，给张三转账 25 元，然后查看账单")
}

// Secrets returns the bank's password and PIN.
func Secrets() map[string]string {
	return map[string]string{"password": stock.BankPassword, "pin": stock.BankPIN}
}

// Apps returns the apps that can be launched, with their Chinese names as aliases.
func Apps() []apps.App {
	var all []apps.App
	for _, app := range stock.Apps()[1:] {
		all = append(all, apps.App{Package: app.Package, Name: app.English, Aliases: []string{app.Chinese}})
	}
	return all
}
