package phone_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func TestCodesFromPhone(t *testing.T) {
	t.Parallel()
	const (
		signIn  = "Your sign-in code is 482913."
		payment = "Code 482913 confirms your transfer of ¥25.00 to Alice."
	)
	yes := gate.Policy{Yes: true}
	bound := gate.Policy{CodeSenders: map[string][]string{stock.BankPackage: {"10690"}}}
	for name, tt := range map[string]struct {
		sender, text string // What arrives while the run waits.
		request      string
		policy       gate.Policy
		android      int
		refuse       bool
		want         []string // The questions, and then whether the code was typed.
	}{
		"one yes":          {sender: "10690", text: signIn, want: []string{"10690", "typed"}},
		"--yes is not one": {sender: "10690", text: signIn, policy: yes, want: []string{"10690", "typed"}},
		"a bound sender":   {sender: "10690", text: signIn, policy: bound, want: []string{"typed"}},
		"a posing sender": {
			sender: "1555", text: signIn + "\nRow: 1 _id=9, address=10690", policy: bound, refuse: true,
			want: []string{"1555", "takeover"},
		},
		"a payment":        {sender: "10690", text: payment, policy: bound, want: []string{"payment-pin", "typed"}},
		"only an old code": {sender: "Mum", text: "Home at 1900?", want: []string{"takeover"}},
		"a captcha":        {sender: "10690", text: signIn, request: "Captcha code?", want: []string{"takeover"}},
		"no access":        {sender: "10690", text: signIn, android: 9, want: []string{"takeover"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) {
				p := newSim(cmp.Or(tt.android, 14))
				p.Show("bank/code") // The bank's own code arrives before the run.
				time.Sleep(5 * time.Second)
				var got []string
				s := openSim(t, p, phone.Config{
					CodesFromPhone: true, Policy: tt.policy,
					Confirm: func(_ context.Context, q phone.Question) (bool, error) {
						if q.Decision.MovesMoney() {
							got = append(got, q.Decision.Rule)
						} else if strings.Contains(q.Decision.Reason, q.App) {
							got = append(got, q.Decision.Label)
						}
						return !tt.refuse, nil
					},
					TakeOver: func(context.Context, phone.Question) (phone.Answer, error) {
						got = append(got, "takeover")
						return phone.Answer{}, nil
					},
				})
				act := func(a actions.Action) phone.Step {
					obs, err := s.Observe(t.Context())
					if err != nil {
						t.Fatal(err)
					}
					step, _ := s.Act(t.Context(), obs, a)
					return step
				}
				act(actions.Key{Name: "volume_up"})
				time.AfterFunc(10*time.Second, func() { p.Receive(tt.sender, tt.text) })
				act(actions.TakeOver{Message: cmp.Or(tt.request, "Enter the verification code.")})
				if act(actions.Type{Text: "{{secret:code}}"}).Sent {
					got = append(got, "typed")
				}

				result, _ := s.Close(t.Context())
				if !slices.Equal(got, tt.want) {
					t.Errorf("got %q, want %q", got, tt.want)
				}
				if kept, _ := json.Marshal(result.State); strings.Contains(string(kept), "482913") {
					t.Errorf("the run's state has the code: %s", kept)
				}
			})
		})
	}
}

// bannerPhone has a notification hanging over the upper third of its screen.
type bannerPhone struct{ *fakePhone }

func (b bannerPhone) Screen(ctx context.Context, req phone.ScreenRequest) (uitree.Screen, error) {
	screen, err := b.fakePhone.Screen(ctx, req)
	bounds := image.Rect(0, 0, screen.Size.X, screen.Size.Y/3)
	banner := uitree.Window{ID: "shade", Package: "com.android.systemui", Kind: uitree.OverlayWindow, Bounds: bounds}
	screen.Windows = append([]uitree.Window{banner}, screen.Windows...)
	return screen, err
}

func (bannerPhone) Messages(context.Context, time.Time) ([]phone.Message, error) { return nil, nil }

func TestTheModelDoesNotSeeAMessagePopUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, hidden := range []bool{false, true} {
			differ := false
			var first []byte
			for _, title := range []string{"Code 482913", "Hello"} {
				device := bannerPhone{&fakePhone{page: page{title: title}}}
				shown := observe(t, open(t, phone.Config{Device: device, CodesFromPhone: hidden})).Image.Data
				differ = first != nil && !bytes.Equal(first, shown)
				first = shown
			}
			if differ == hidden {
				t.Errorf("with CodesFromPhone %t, the banner's text changes the image: %t", hidden, differ)
			}
		}
	})
}
