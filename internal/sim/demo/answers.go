package demo

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// balanceGoal reads the balance from the bank's first page.
func balanceGoal(task string) (goal, bool) {
	// An errand for the statement signs in, and passes the first page on its way.
	way := errand{user: User, statement: true}
	return goal{stock.BankPackage, func(t turn) Move {
		switch {
		case t.on("MainActivity") && t.has("balance"):
			return t.finish("Available balance: %s", "可用余额：%s", t.text("balance"))
		case t.on("StatementActivity"):
			return t.lost()
		}
		return way.next(t)
	}}, matches(`(?i)\bbalance\b|余额`, task) && len(transfersIn(task)) == 0
}

// pricesGoal searches the shop for each product that the task names. It remembers
// each price as a model does, by saying it in its reasoning.
func pricesGoal(task string) (goal, bool) {
	var wanted []stock.Product
	for _, p := range stock.Products() {
		names := append(strings.Fields(p.English), p.Chinese, strings.TrimSuffix(p.Chinese, "豆"))
		if matches(`(?i)(^|[^a-z])(`+strings.Join(names, "|")+`)`, task) {
			wanted = append(wanted, p)
		}
	}
	asks := matches(`(?i)\b(prices?|costs?)\b|价格|多少钱|比价`, task) && !matches(`(?i)\bbuy\b|买`, task)
	return goal{stock.ShopPackage, func(t turn) Move { return t.compare(wanted) }}, asks && wanted != nil
}

func (t turn) compare(wanted []stock.Product) Move {
	var found []string
	justRead := ""
	for _, p := range wanted {
		price := t.recalledPrice(p)
		if price == "" {
			price = t.listedPrice(p)
			justRead += price
		}
		if price == "" {
			move := t.search(t.Lang.Pick(p.English, p.Chinese))
			move.Reasoning = strings.TrimSpace(justRead + " " + move.Reasoning)
			return move
		}
		found = append(found, price)
	}
	return t.finish("%s", "%s", strings.Join(found, " "))
}

func (t turn) recalledPrice(p stock.Product) string {
	for _, past := range t.History {
		if m := match(`(`+p.English+`|`+p.Chinese+`): ¥[\d,.]+`, past.Reasoning); m != nil {
			return m[0]
		}
	}
	return ""
}

func (t turn) listedPrice(p stock.Product) string {
	titles, prices := t.all("title"), t.all("price")
	i := slices.IndexFunc(titles, func(n *uitree.Node) bool { return n.Text == p.English || n.Text == p.Chinese })
	if i < 0 || i >= len(prices) || !t.searched(t.Lang.Pick(p.English, p.Chinese)) {
		return ""
	}
	return titles[i].Text + ": " + prices[i].Text + "."
}

// pricedThing matches a name with its sum, as in "Green tea: ¥45.00".
var pricedThing = regexp.MustCompile(`([^.:：\n]+)[:：] ?(¥[\d,.]*\d)`)

// Summarize fills the schema in the instruction from the last note: a sum goes
// into each field that sounds like money, and the name of the thing into most others.
func Summarize(req phone.SummaryRequest) string {
	if len(req.Notes) == 0 {
		return ""
	}
	note := req.Notes[len(req.Notes)-1]
	var schema answer.Value
	rest := req.Instruction[max(strings.Index(req.Instruction, "{"), 0):]
	if json.NewDecoder(strings.NewReader(rest)).Decode(&schema.JSON) != nil {
		return note
	}
	return fill(schema, pricedThing.FindAllStringSubmatch(note, -1))
}

// fill returns a value for a schema. Each thing is a match of pricedThing.
func fill(schema answer.Value, things [][]string) string {
	var parts []string
	kind := string(member(schema, "type").JSON)
	switch {
	case strings.Contains(kind, "array"):
		for thing := range slices.Chunk(things, 1) {
			parts = append(parts, fill(member(schema, "items"), thing))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case strings.Contains(kind, "object"):
		for _, property := range member(schema, "properties").Parts() {
			parts = append(parts, answer.Quote(property.Key)+":"+fill(property, things))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case len(things) == 0:
		return "null"
	case strings.Contains(kind, "number"):
		return strings.NewReplacer("¥", "", ",", "").Replace(things[0][2])
	case matches(`(?i)price|balance|amount|total|价|额`, schema.Key):
		return answer.Quote(things[0][2])
	case matches(`(?i)currency|币`, schema.Key):
		return `"CNY"`
	case matches(`(?i)shop|app|store|店|应用`, schema.Key):
		return `"Shop"`
	}
	return answer.Quote(strings.TrimSpace(things[0][1]))
}

func member(object answer.Value, key string) answer.Value {
	for _, part := range object.Parts() {
		if part.Key == key {
			return part
		}
	}
	return answer.Value{}
}
