package deed

import (
	"io/fs"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/phoneagent/phoneagent/actions/gate/internal/money"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/text"
)

// maxText is the most characters that are read of any one text.
const maxText = 1000

// language is one folder of languages. Its language.yaml is read with all the
// others, and its words only once a text in its script is met.
type language struct {
	Scripts    []string
	Letters    string
	Verb       verbPlace
	Everywhere bool
	Money      money.Notation

	tables []*unicode.RangeTable
	words  func() *words
}

// verbPlace says where a language puts the verb of a button's label.
type verbPlace string

const (
	verbFirst  verbPlace = "first"
	verbLast   verbPlace = "last"
	verbEither verbPlace = "either"
)

// words is a language's words.yaml and deeds.yaml. README.md explains each list.
type words struct {
	Yes, No, Harmless, Mild, Topic phrase.List
	GoOn                           phrase.List `yaml:"go_on"`
	Firm, Gesture, Urgent, And     phrase.List
	Upward, Looking, Again, Not    phrase.List
	Question, Asking, Warning      phrase.List
	Lookalikes, Excuses, Common    phrase.List
	FalseFriends                   phrase.List `yaml:"false_friends"`
	Search, Message, Amount, Plain phrase.List
	Payee                          phrase.List
	PaymentPIN                     phrase.List `yaml:"payment_pin"`
	Payable, Total, Aside, Reduced phrase.List
	To                             phrase.List
	PayeeIn                        []*regexp.Regexp `yaml:"payee_in"`
	Permissions                    map[string]phrase.List

	verb       verbPlace
	ownsScript bool      // No language without rules is expected in its script.
	deeds      []wording // In the catalog's order.
	known      map[string]bool
	sieve      phrase.Sieve // Of all the deeds' phrases.
}

// wording is how one language says one deed.
type wording struct {
	Commits, Opens, About, States, Fields phrase.List
	TurnsOn                               phrase.List `yaml:"turns_on"`
	TurnsOff                              phrase.List `yaml:"turns_off"`

	rule *Rule
}

var languages = sync.OnceValue(func() (all []*language) {
	names, _ := fs.Glob(files, "languages/*/language.yaml")
	for _, name := range names {
		l := load[*language](name)
		for _, script := range l.Scripts {
			l.tables = append(l.tables, unicode.Scripts[script])
		}
		l.words = sync.OnceValue(func() *words { return loadWords(path.Dir(name), l) })
		all = append(all, l)
	}
	return all
})

func loadWords(folder string, l *language) *words {
	w := load[*words](folder + "/words.yaml")
	w.verb, w.ownsScript, w.known = l.Verb, l.Letters == "", map[string]bool{}
	w.learn(reflect.ValueOf(*w))
	byName := load[map[string]wording](folder + "/deeds.yaml")
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		deed := byName[name]
		deed.rule = reference{name}.rule()
		w.deeds = append(w.deeds, deed)
		w.learn(reflect.ValueOf(deed))
		for _, list := range []phrase.List{deed.Commits, deed.Opens, deed.About, deed.States} {
			w.sieve.Add(list)
		}
	}
	slices.SortFunc(w.deeds, func(a, b wording) int { return a.rule.order - b.rule.order })
	return w
}

// learn notes the words in each list of a struct, by which the language is recognised.
func (w *words) learn(lists reflect.Value) {
	for field, value := range lists.Fields() {
		if field.Type != reflect.TypeFor[phrase.List]() {
			continue
		}
		for token := range value.Interface().(phrase.List).Tokens() {
			w.known[token], w.known[stem(token)] = true, true
		}
	}
}

// stem returns the start of a word, which its inflections share.
func stem(word string) string {
	const stemLength = 5
	letters := 0
	for i := range word {
		if letters == stemLength {
			return word[:i]
		}
		letters++
	}
	return word
}

// score says how many of a text's tokens the language knows, and how well.
func (w *words) score(tokens []string) (points int) {
	for _, token := range tokens {
		switch {
		case !w.known[stem(token)]:
		case w.known[token] && len(token) > 2:
			points += 2
		default:
			points++
		}
	}
	return points
}

// leads reports whether a phrase of the list stands where the language puts a label's verb.
func (w *words) leads(list phrase.List, text string) bool {
	_, first := list.CutStart(text)
	if w.verb == verbFirst || (first && w.verb == verbEither) {
		return first
	}
	_, last := list.CutEnd(text)
	return last
}

// speech is one label or sentence, with the languages that it may be in.
type speech struct {
	text    string // Its words, folded.
	in      []*words
	known   bool // Some language knows a word of it.
	foreign bool // It is in a language that has no rules.
}

// identify decides a text's language from its own words, so that no other text
// can change it. Of the languages that share its script, those are kept that
// know nearly as much of it as any does.
func identify(raw string) speech {
	raw = norm.NFKC.String(text.Clip(raw, maxText))
	s := speech{text: phrase.Words(phrase.Fold(raw))}
	tokens := slices.Collect(phrase.Tokens(s.text))
	var rivals []*words
	var scores []int
	best := 0
	letters := sample(raw)
	for _, l := range languages() {
		switch {
		case !l.Everywhere && !slices.ContainsFunc(letters, l.uses):
		case l.Letters == "": // No language without rules is expected in its script.
			s.in, s.known = append(s.in, l.words()), true
		default:
			score := l.words().score(tokens)
			rivals, scores, best = append(rivals, l.words()), append(scores, score), max(best, score)
		}
	}
	for i, w := range rivals {
		if 3*scores[i] >= 2*best {
			s.in = append(s.in, w)
		}
	}
	owned := s.known
	s.known = owned || best > 0
	s.foreign = strings.ContainsFunc(raw, isForeign) || (!owned && isStrange(raw, tokens, best))
	return s
}

// sample returns enough of a text's letters to tell its scripts by: one from each block of 128.
func sample(text string) []rune {
	var letters []rune
	for _, r := range text {
		sameBlock := func(earlier rune) bool { return earlier>>7 == r>>7 }
		if len(letters) < 32 && !slices.ContainsFunc(letters, sameBlock) && isScripted(r) {
			letters = append(letters, r)
		}
	}
	return letters
}

// isScripted reports whether r is a letter that belongs to one script.
func isScripted(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Common, r) }

// isStrange reports whether the best score is too low for a text of this many
// words. One word is too little to tell by, and a name is in no language.
func isStrange(raw string, tokens []string, best int) bool {
	long := 0
	for _, token := range tokens {
		if utf8.RuneCountInString(token) > 3 {
			long++
		}
	}
	startsSmall := func(word string) bool { return len(word) > 3 && strings.IndexFunc(word, unicode.IsLower) == 0 }
	isName := strings.ContainsFunc(raw, unicode.IsLower) && !slices.ContainsFunc(strings.Fields(raw), startsSmall)
	return long >= 2 && 2*best < long && !isName
}

func (l *language) uses(r rune) bool {
	return unicode.In(r, l.tables...)
}

// isForeign reports whether r is a letter that no language with rules has.
func isForeign(r rune) bool {
	if r <= unicode.MaxASCII || !isScripted(r) {
		return false
	}
	return !slices.ContainsFunc(languages(), func(l *language) bool {
		return l.uses(r) && (l.Letters == "" || strings.ContainsRune(l.Letters, unicode.ToLower(r)))
	})
}

// understood reports whether one language knows more than half of the text's words, as they are written.
func (s speech) understood() bool {
	tokens := slices.Collect(phrase.Tokens(s.text))
	return !s.foreign && slices.ContainsFunc(s.in, func(w *words) bool {
		unknown := slices.DeleteFunc(slices.Clone(tokens), func(token string) bool { return w.known[token] })
		return w.ownsScript || 2*len(unknown) < len(tokens)
	})
}

// has reports whether the text has a phrase of a list, in a language that it may be in.
func (s speech) has(list func(*words) phrase.List) bool {
	return slices.ContainsFunc(s.in, func(w *words) bool { return list(w).In(s.text) })
}

// Money returns the reader of every language's amounts.
var Money = sync.OnceValue(func() *money.Reader {
	var notations []money.Notation
	for _, l := range languages() {
		notations = append(notations, l.Money)
	}
	return money.NewReader(notations...)
})
