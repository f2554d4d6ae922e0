package setup

import (
	"context"
)

// guard offers a guard model on the main model's server, unless there is one already.
func (d *dialogue) guard(ctx context.Context) error {
	if d.stored.Guard.Model != "" {
		return nil
	}
	d.print("\n")
	d.tell("A guard model is a second opinion on what the safety rules cannot read, " +
		"such as an icon that sends or deletes. " +
		"It costs one more request for each such control. Any general vision model on the same server will do.")
	for {
		name, err := d.ask(ctx, d.say("A guard model's name. Enter goes on with none."))
		if err != nil || name == "" || declines(name) {
			return err
		}
		d.Settings.Guard.Model = name
		again, err := d.try(ctx, d.Guard)
		if err != nil {
			return err
		}
		if !again {
			d.set("guard", "", name)
			return nil
		}
	}
}

// declines reports whether an answer is a no, and not a name.
func declines(answer string) bool {
	switch fold(answer) {
	case "n", "no", "否", "不":
		return true
	}
	return false
}
