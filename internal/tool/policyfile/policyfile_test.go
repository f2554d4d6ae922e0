package policyfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/apps"
)

func TestAddTrust(t *testing.T) {
	pin := strings.Repeat("12", 32)
	expand := strings.NewReplacer("PIN", `sha256: "`+pin+`"`, "OTHER", "sha256: "+strings.Repeat("ab", 32)).Replace
	req := Request{Entry: apps.Trust{Package: "com.bank", SHA256: pin, See: true}, Signers: []string{pin}}
	const item = "  - package: com.bank\n    PIN\n    see: true\n"
	const lite = "trusted:\n  - package: com.bank.lite\n    see: true\n"
	for _, tt := range []struct{ name, before, want, wantErr string }{
		{name: "no file", want: "version: 1\n\ntrusted:\n" + item},
		{name: "no section", before: "# mine\nmax_irreversible: 2 # few",
			want: "# mine\nmax_irreversible: 2 # few\n\ntrusted:\n" + item},
		{name: "empty list", before: "trusted: [] # none yet\n", want: "trusted: # none yet\n" + item},
		{
			name: "a list at the margin", before: "trusted:\n# shop\n- package: com.shop\n  see: true\n",
			want: "trusted:\n- package: com.bank\n  PIN\n  see: true\n# shop\n- package: com.shop\n  see: true\n",
		},
		{
			name: "a list on one line", before: "trusted: [{package: com.shop, see: true}]\n",
			want: "trusted: [{package: com.bank, PIN, see: true}, {package: com.shop, see: true}]\n",
		},
		{name: "Notepad", before: "\ufefftrusted:\r\n",
			want: "\ufefftrusted:\r\n" + strings.ReplaceAll(item, "\n", "\r\n")},
		{
			name:   "unpinned",
			before: lite + "  - package: com.bank # ours\n    credentials: true\n",
			want:   lite + "  - package: com.bank # ours\n    PIN\n    credentials: true\n",
		},
		{name: "unpinned on one line", before: "trusted:\n  - {package: com.bank, see: true}\n",
			want: "trusted:\n  - {PIN, package: com.bank, see: true}\n"},
		{name: "pinned", before: "trusted:\n" + item, want: "trusted:\n" + item},
		{name: "a look-alike", before: "trusted:\n  - package: com.bank\n    OTHER\n    see: true\n",
			wantErr: "look-alike"},
		{name: "a broken file", before: "trustd: []\n", wantErr: "policy.yaml:1"},
		{name: "JSON", before: `{"max_irreversible": 2}`, wantErr: "add it yourself"},
	} {
		got, _, err := AddTrust("policy.yaml", expand(tt.before), req)
		if got != expand(tt.want) || !strings.Contains(fmt.Sprint(err), tt.wantErr) {
			t.Errorf("%s: got %q, %v\nwant %q, error with %q", tt.name, got, err, expand(tt.want), tt.wantErr)
		}
	}
}
