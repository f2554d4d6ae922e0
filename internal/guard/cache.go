package guard

import (
	"hash/crc32"
	"image"
	"image/draw"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
)

// maxCached bounds a [Cache]. The oldest opinion makes way.
const maxCached = 200

// Cache keeps the opinions of one run, so that no control is asked about twice.
// The zero Cache is empty.
type Cache struct{ entries []entry }

type entry struct {
	control control
	area    image.Rectangle
	pixels  uint32 // A checksum of the area, where no tree says what is in it.
	page    uint32 // A checksum of the page's text.
	opinion gate.Opinion
}

// control tells one control from another that comes to be in its place.
type control struct {
	app, activity, title string
	verb, label, id      string
}

// Find returns the opinion that was given about the same control.
func (k *Cache) Find(c Case) (gate.Opinion, bool) {
	control := c.control()
	for _, e := range slices.Backward(k.entries) {
		if e.control != control || !c.isAt(e) {
			continue
		}
		o := e.opinion
		hasFacts := o.Amount != nil || o.Payee != ""
		if hasFacts && (c.Evidence.Tree == nil || e.page != c.pageSum()) {
			o = gate.Opinion{Kind: o.Kind} // The amount and the payee may have changed since.
		}
		return o, true
	}
	return gate.Opinion{}, false
}

// Keep remembers an opinion, unless the guard failed to give one.
func (k *Cache) Keep(c Case, o gate.Opinion) {
	if o.Failed {
		return
	}
	e := entry{control: c.control(), area: c.area(), page: c.pageSum(), opinion: o}
	if !c.knowsControl() {
		e.pixels = c.pixelSum(e.area)
	}
	k.entries = append(k.entries[max(len(k.entries)+1-maxCached, 0):], e)
}

func (c Case) isAt(e entry) bool {
	if c.knowsControl() {
		return e.area == c.target()
	}
	at, touches := c.point()
	nearby := !touches || at.In(e.area.Inset(e.area.Dx()/3))
	return nearby && e.pixels == c.pixelSum(e.area)
}

func (c Case) control() control {
	d := c.Decision
	id := control{app: d.Package, activity: d.Activity, verb: actions.Verb(c.Action), label: d.Label}
	if key, ok := c.Action.(actions.Key); ok {
		id.verb = key.Name
	}
	for n := range c.Evidence.Tree.All() {
		if id.title == "" && hasWords(n) && !n.Editable() {
			id.title = n.Text
		}
		if n.Bounds == d.Target {
			id.id += n.ID
		}
	}
	return id
}

func (c Case) pageSum() (sum uint32) {
	for n := range c.Evidence.Tree.All() {
		sum = crc32.Update(sum, crc32.IEEETable, []byte(n.Text+"\n"))
	}
	return sum
}

// pixelSum returns a checksum of an area, or of the whole frame if the area is empty.
func (c Case) pixelSum(area image.Rectangle) uint32 {
	area = c.toFrame(area)
	if area.Empty() {
		area = c.Frame.Bounds()
	}
	crop := image.NewRGBA(area)
	draw.Draw(crop, area, c.Frame, area.Min, draw.Src)
	return crc32.ChecksumIEEE(crop.Pix)
}
