package demo

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// loading is how long a screen that cannot be read is given.
const loading = 200 * time.Millisecond

// turn is all that is known when a move is chosen.
type turn struct {
	phone.Prompt
	screen uitree.Screen
	tree   *uitree.Tree // Nil if the screen cannot be read.
	last   phone.Turn
}

func (t turn) say(english, chinese string, args ...any) string {
	return fmt.Sprintf(t.Lang.Pick(english, chinese), args...)
}

// failed reports whether an action came to nothing, so that it can be tried again.
func failed(past phone.Turn) bool {
	return matches(`^(Failed|Dropped|失败|已取消)`, past.Feedback)
}

// just reports whether the last turn carried out an action of type A.
func just[A actions.Action](t turn) bool {
	_, ok := t.last.Action.Action.(A)
	return ok && !failed(t.last)
}

// done returns the actions of type A that this run has carried out.
func done[A actions.Action](t turn) (all []A) {
	for _, past := range t.History {
		if a, ok := past.Action.Action.(A); ok && !failed(past) {
			all = append(all, a)
		}
	}
	return all
}

// typed reports whether this run has typed text.
func (t turn) typed(text string) bool {
	return slices.ContainsFunc(done[actions.Type](t), func(a actions.Type) bool { return a.Text == text })
}

// ledHere reports whether this run's own tap or typing led to the page. A
// receipt that it merely finds open is an earlier task's.
func (t turn) ledHere() bool {
	for _, past := range slices.Backward(t.History) {
		if failed(past) {
			continue
		}
		switch past.Action.Action.(type) {
		case actions.Tap, actions.Type:
			return true
		case actions.Launch, actions.Back:
			return false
		}
	}
	return false
}

// on reports whether the named activity is in front.
func (t turn) on(activity string) bool { return strings.HasSuffix(t.screen.Activity, "."+activity) }

// all returns the nodes with the given resource id.
func (t turn) all(id string) (nodes []*uitree.Node) {
	for n := range t.tree.All() {
		if strings.HasSuffix(n.ID, ":id/"+id) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (t turn) has(id string) bool { return len(t.all(id)) > 0 }

// text returns what the node with the given resource id says.
func (t turn) text(id string) string {
	for _, n := range t.all(id) {
		return n.Text + n.Description
	}
	return ""
}

func (t turn) tap(label, english, chinese string, args ...any) Move {
	return t.tapNode(ui.Find(t.tree, label), english, chinese, args...)
}

func (t turn) tapNode(n *uitree.Node, english, chinese string, args ...any) Move {
	if n == nil {
		return t.lost()
	}
	return Move{t.say(english, chinese, args...), actions.Tap{At: actions.PointAt(ui.Middle(n), t.screen.Size)}}
}

// fill takes the next step towards having text in a field.
func (t turn) fill(id string, typing actions.Type, english, chinese string, args ...any) Move {
	if fields := t.all(id); len(fields) > 0 && fields[0].Focused {
		reasoning := t.say("The field is ready. I will type "+english+".", "输入框已就绪，输入"+chinese+"。", args...)
		return Move{reasoning, typing}
	}
	return t.tap(id, "This page wants "+english+". I will tap its field.",
		"这一页需要填写"+chinese+"，先点击输入框。", args...)
}

func (t turn) launch(pkg string) Move {
	app, _ := stock.Find(pkg)
	name := t.Lang.Pick(app.English, app.Chinese)
	reasoning := t.say("This task is done in %s, so I will open it.", "这个任务要在%s里完成，先打开它。", name)
	if _, again := t.last.Action.Action.(actions.Launch); again && failed(t.last) {
		return Move{reasoning, actions.Launch{App: pkg}}
	}
	return Move{reasoning, actions.Launch{App: name}}
}

func (t turn) back(english, chinese string) Move {
	return Move{t.say(english, chinese), actions.Back{}}
}

// lost is the move on a page that is of no use, or cannot be read.
func (t turn) lost() Move {
	if _, waited := t.last.Action.Action.(actions.Wait); t.tree == nil && waited {
		return t.takeOver("I cannot read this screen. Please take it from here.", "我读不到这个屏幕，请你接手。")
	}
	if t.tree == nil {
		reasoning := t.say("I cannot read the screen. It may still be loading.", "读不到屏幕内容，可能还在加载。")
		return Move{reasoning, actions.Wait{Duration: loading}}
	}
	return t.back("This is not the page that I need. I will go back.", "这不是我要找的页面，先返回。")
}

func (t turn) takeOver(english, chinese string) Move {
	reasoning := t.say("Only the user can do this part.", "这一步只能由用户来完成。")
	return Move{reasoning, actions.TakeOver{Message: t.say(english, chinese)}}
}

func (t turn) finish(english, chinese string, args ...any) Move {
	reasoning := t.say("The screen shows that the task is done.", "从屏幕上看，任务已经完成。")
	return Move{reasoning, actions.Finish{Message: t.say(english, chinese, args...)}}
}

func (t turn) giveUp(english, chinese string, args ...any) Move {
	reasoning := t.say("I cannot go on with this.", "我无法继续。")
	return Move{reasoning, actions.Finish{Message: t.say(english, chinese, args...), Failed: true}}
}

// passOnError gives up with the app's own complaint.
func (t turn) passOnError() Move {
	return t.giveUp("The app says: %s.", "应用提示：%s。", t.text("error"))
}
