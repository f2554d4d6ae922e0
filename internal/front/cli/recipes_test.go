package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/phoneagent/phoneagent/internal/command"
)

// TestRecipes runs each section of docs/jobs.md as a script of its own.
//
// A block that opens with "```LANGUAGE NAME" is a file. In a "```console" block, a
// line that begins with "$ " is a command that must succeed, and each line after
// it must be somewhere in what that prints. A line "<!-- test: COMMAND -->" adds
// any command of [TestScripts].
func TestRecipes(t *testing.T) {
	page, err := os.ReadFile("../../../docs/jobs.md")
	if err != nil {
		t.Fatal(err)
	}
	params := scriptParams(t.TempDir())
	for _, section := range strings.Split(string(page), "\n## ")[1:] {
		title, _, _ := strings.Cut(section, "\n")
		name := strings.Join(regexp.MustCompile(`\w+`).FindAllString(title, -1), "_")
		if err := os.WriteFile(filepath.Join(params.Dir, name+".txtar"), recipeScript(t, section), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, params)
}

var recipePart = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```|^<!-- test: (.*?) -->")

func recipeScript(t *testing.T, section string) []byte {
	var script, files strings.Builder
	for _, part := range recipePart.FindAllStringSubmatch(section, -1) {
		switch language, file, body, hidden := part[1], part[2], part[3], part[4]; {
		case hidden != "":
			fmt.Fprintln(&script, hidden)
		case file != "":
			fmt.Fprintf(&files, "-- %s --\n%s", file, body)
		case language == "console":
			for line := range strings.Lines(body) {
				fmt.Fprintln(&script, recipeLine(t, strings.TrimSpace(line)))
			}
		}
	}
	if script.Len() == 0 {
		t.Errorf("this recipe runs nothing: %.40q", section)
	}
	return []byte(script.String() + files.String())
}

func recipeLine(t *testing.T, line string) string {
	quote := func(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }
	typed, isCommand := strings.CutPrefix(line, "$ ")
	if !isCommand {
		return "prints " + quote(line)
	}
	args, err := command.Split(typed)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	script := args[0]
	if script != "cat" {
		script = "exec " + script
	}
	for _, arg := range args[1:] {
		script += " " + quote(arg)
	}
	return script
}

// prints checks that the last command wrote a text to either stream: prints TEXT
func prints(ts *testscript.TestScript, _ bool, args []string) {
	if !strings.Contains(ts.ReadFile("stdout")+ts.ReadFile("stderr"), args[0]) {
		ts.Fatalf("it did not print %q", args[0])
	}
}

// cat prints a file: cat FILE
func cat(ts *testscript.TestScript, _ bool, args []string) {
	fmt.Fprint(ts.Stdout(), ts.ReadFile(args[0]))
}
